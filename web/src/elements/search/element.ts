import { type CSSResultGroup, html, nothing } from "lit";
import type { Row } from "../../run/timeline.js";
import type { View } from "../../scene/camera.js";
import { type Point, toPoint } from "../../scene/geometry.js";
import type { Handle } from "../../scene/handles.js";
import type { Aspect, Panel, Scene } from "../../scene/stage.js";
import { freedOnError } from "../../wasm/handle.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import type { Configuration, Definition } from "../figure/configuration.js";
import { choiceRow } from "../figure/controls.js";
import { Figure } from "../figure/figure.js";
import type { Field } from "../figure/settings.js";
import { figureStyles } from "../figure/styles.js";
import { type SearchWords, searchMessages } from "../words/index.js";
import { readEntries, refuseUnused, takes } from "./entries.js";
import { fieldOf, searchFields } from "./fields.js";
import type { Matrix, Milestone, RaceFrame, RaceMoment } from "./frame.js";
import { Framing } from "./framing.js";
import { Ground } from "./ground.js";
import { aspectOf, searchPanels } from "./layout.js";
import { optionsInShort, runNames } from "./names.js";
import { generationNotes, noteStyles, runTable } from "./notes.js";
import { definition } from "./options.js";
import { paceAt } from "./pace.js";
import type { Preset } from "./presets.js";
import { firstLength, Race } from "./simulation.js";
import { rowsOf, stateOf, summaryOf } from "./state.js";

const scenery = new WeakMap<Race, { framing: Framing; ground: Ground }>();

/** `<fogwalk-search>`: one method, or several rivals, on a landscape. */
export class SearchFigure extends Figure<RaceFrame, never, readonly Milestone[]> {
  static override definition: Definition = definition;
  static override styles: CSSResultGroup = [figureStyles, noteStyles];

  #heldView: View | undefined;
  /** The setting that the reader has changed, until a run has started with it. */
  #changed: string | undefined;

  get #words(): SearchWords {
    return this.say(searchMessages);
  }

  /** The runs that the markup asks for, which the layout needs before the core has loaded. */
  get #entries(): readonly Values[] {
    try {
      return readEntries(this, this.configuration);
    } catch {
      // Starting the run meets the same error, and shows it.
      return [];
    }
  }

  #names({ race }: RaceFrame): string[] {
    return runNames(race.entries, this.#words);
  }

  protected simulate(core: Core, configuration: Configuration): Race {
    refuseUnused(this, core.didYouMean);
    const changed = this.#changed;
    this.#changed = undefined;
    let race: Race;
    try {
      race = new Race(core, configuration.values, readEntries(this, configuration));
    } catch (error) {
      if (changed) this.#giveWay(changed, error as Error);
      throw error;
    }
    freedOnError(race, () =>
      scenery.set(race, { framing: new Framing(race), ground: new Ground(race) }),
    );
    return race;
  }

  /**
   * Takes back the option that an error begins with, if the reader's change of another has ruled it
   * out: a view that the new method lacks, or a start of the wrong size. The run then starts again,
   * and the error is never shown.
   */
  #giveWay(changed: string, { message }: Error): void {
    const [, name = ""] = /^(?:run \d: )?(\w+) /.exec(message) ?? [];
    const isView = name === "view";
    if (!isView && ([changed, "objective"].includes(name) || !(name in this.configuration.given)))
      return;
    this.#changed = changed;
    this.configure({ [name]: isView ? "landscape" : undefined });
  }

  protected draw(scene: Scene, moment: RaceMoment): Panel[] {
    const { race } = moment.current;
    return searchPanels({
      ...(scenery.get(race) as { framing: Framing; ground: Ground }),
      scene,
      moment,
      words: this.#words,
      names: this.#names(moment.current),
      handles: this.#handles(race),
      steady: (view) => {
        if (!scene.dragging || !this.#heldView) this.#heldView = view;
        return this.#heldView;
      },
    });
  }

  #handles({ entries, start }: Race): Handle[] {
    const moved = (point: readonly number[], to: Point) =>
      point.map((value, axis) => to[axis] ?? value);
    const simplex = entries[0]?.simplex as Matrix | undefined;
    const move = (to: Point) => this.configure({ x0: moved(start, to) });
    if (!simplex) return [{ id: "start", label: this.#words.start, at: toPoint(start), move }];
    return simplex.map((vertex, index) => ({
      id: `vertex-${index}`,
      label: `${this.#words.vertex} ${index + 1}`,
      at: toPoint(vertex),
      move: (to) => this.configure({ simplex: simplex.with(index, moved(vertex, to)) }),
    }));
  }

  protected tabulate(current: RaceFrame): Row[] {
    return rowsOf(current, this.#names(current));
  }

  protected describe(current: RaceFrame): object {
    return stateOf(current, this.#names(current));
  }

  protected heading(): string {
    return this.#words.heading(runNames(this.#entries, this.#words).join(", "));
  }

  protected summarize(current: RaceFrame): string {
    return summaryOf(current, this.#names(current), this.#words);
  }

  protected override aspect(): Aspect {
    return aspectOf(this.configuration.values);
  }

  protected override framesPerSecond(current: RaceFrame): number {
    return paceAt(current);
  }

  /** A fast rival's whole run must stay within reach, beside one that takes thirty times as long. */
  protected override evenFrames(): number {
    return this.configuration.values.view === "generation" ? Infinity : firstLength;
  }

  protected override isRandom(): boolean {
    return this.#entries.some(({ method, noise }) => method !== "nelder-mead" || noise);
  }

  protected override fields(): Field[] {
    return searchFields(this.configuration, this.#entries, this.#words, this.current?.runs[0]);
  }

  protected override changeSetting(name: string, text: string | undefined): void {
    const { given, values } = this.configuration;
    const changes = { [name]: text };
    this.#changed = name;
    // These are compared at one frame. A generation shown slowly has other frames.
    const inPlace = ["follow", ...((values as Preset).knobs ?? [])];
    if (![text, values.view].includes("generation")) inPlace.push("view");
    if (inPlace.includes(name)) {
      this.adjust(changes);
      return;
    }
    // What only the method before took would now be refused.
    const unused = Object.keys(given).filter(
      (other) => takes(values, other) && !takes({ ...values, ...changes }, other),
    );
    this.configure({
      ...Object.fromEntries(unused.map((other) => [other, undefined])),
      ...changes,
    });
  }

  protected override header(): unknown {
    const { values, preset } = this.configuration;
    const { variants = [], knobs = [] }: Preset = values;
    const words = this.#words;
    const cleared = Object.fromEntries(
      variants.flatMap(Object.keys).map((name) => [name, undefined]),
    );
    const plain = definition.presets?.[preset ?? ""];
    const chosen = variants.findIndex((variant) =>
      Object.keys(cleared).every(
        (name) => `${values[name]}` === `${variant[name] ?? plain?.[name]}`,
      ),
    );
    const labels =
      preset === "one-generation"
        ? words.sigmaVariants
        : variants.map((variant) => optionsInShort(variant, words));
    const choose = (index: string) => this.configure({ ...cleared, ...variants[Number(index)] });
    return [
      variants.length > 0
        ? choiceRow(words.variants, Object.fromEntries(labels.entries()), `${chosen}`, choose)
        : nothing,
      knobs.length > 0
        ? html`<div class="knobs">${knobs.map((name) => this.setting(fieldOf(name, values, words)))}</div>`
        : nothing,
    ];
  }

  protected override notes(current: RaceFrame | undefined): unknown {
    const { values } = this.configuration;
    const words = this.#words;
    return values.view === "generation"
      ? generationNotes(current, values, words, (changes) => this.adjust(changes))
      : runTable(current, this.#entries, values, words);
  }
}
