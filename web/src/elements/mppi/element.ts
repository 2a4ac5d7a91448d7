import { html, nothing } from "lit";
import type { Moment } from "../../run/player.js";
import type { Row } from "../../run/timeline.js";
import type { Camera } from "../../scene/camera.js";
import { fixed, significant, whole } from "../../scene/format.js";
import { type Box, clamp } from "../../scene/geometry.js";
import { seriesStyle } from "../../scene/marks.js";
import type { Aspect, Panel, Scene } from "../../scene/stage.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import type { Configuration } from "../figure/configuration.js";
import { caption, choiceRow, type Readout, readouts } from "../figure/controls.js";
import { Figure } from "../figure/figure.js";
import type { Field } from "../figure/settings.js";
import { mppiMessages } from "../words/index.js";
import { bodyOf } from "./bodies.js";
import { type ViewName, views } from "./charts.js";
import { countRivals, definition, ignoredBy, readRivals, sideBySide } from "./definition.js";
import { aspectFor, layout } from "./layout.js";
import { mapCamera, mapControls, mapPanel, type Picture } from "./map.js";
import { type MppiEdit, type MppiFrame, type MppiNote, MppiSimulation } from "./simulation.js";

/** `<fogwalk-mppi>`: a sampling controller in a closed loop, which the reader can disturb. */
export class MppiFigure extends Figure<MppiFrame, MppiEdit, MppiNote> {
  static override definition = definition;

  /** The reader's choice of charts, and the attribute that it overrides. */
  #chosen: { view: ViewName; over: unknown } | undefined;
  /** They hold still during a drag. */
  #cameras: Camera[] = [];

  protected simulate(core: Core, { values }: Configuration): MppiSimulation {
    return new MppiSimulation(core, values, readRivals(this, values, core));
  }

  protected draw(scene: Scene, moment: Moment<MppiFrame, MppiNote>): Panel[] {
    const { values, task, runs } = moment.current;
    const picture: Picture = {
      moment,
      body: bodyOf(values, task),
      theme: scene.theme,
      words: this.say(mppiMessages),
      names: this.#names(moment.current),
    };
    const { maps, charts } = layout(scene.box, scene.narrow, runs.length);
    if (!scene.dragging) this.#cameras = maps.map((box) => mapCamera(box, picture));
    return [
      ...this.#cameras.map((camera, index) => ({
        ...mapPanel(camera, picture, index),
        ...mapControls(picture, index, (edit, key) => this.#disturb(edit, key)),
      })),
      ...views[this.#view].map((chart, index) => chart(charts[index] as Box, picture)),
    ];
  }

  protected describe({ step, task, runs }: MppiFrame): object {
    const described = runs.map(({ next, ...run }) => {
      const { action, effectiveSamples, temperature = null, costs, meanCosts } = next;
      return { ...run, action, effectiveSamples, temperature, planCosts: costs, meanCosts };
    });
    const { goal, obstacles, dt } = task;
    return { ...described[0], time: step * dt, goal, obstacles, runs: described };
  }

  protected tabulate(current: MppiFrame): Row[] {
    const history = this.playback.player?.timeline.history ?? [];
    const names = this.#names(current);
    return history.slice(0, current.step + 1).flatMap((runs, step) =>
      runs.map(({ state, cost, effectiveSamples }, index) => ({
        ...Object.fromEntries(current.task.state.map((name, i) => [name, state[i] ?? null])),
        frame: step,
        run: names[index] ?? null,
        cost,
        effectiveSamples: step > 0 ? effectiveSamples : null,
      })),
    );
  }

  protected heading(): string {
    return this.say(mppiMessages).heading;
  }

  protected summarize(current: MppiFrame): string {
    const words = this.say(mppiMessages);
    const { step, task, runs } = current;
    const names = this.#names(current);
    const reports = runs.flatMap(({ state, cost, next, collisions, atGoal }, index) => {
      const where = task.state.map((name, i) => `${name} = ${fixed(state[i])}`).join(", ");
      const numbers = `${words.cost} = ${fixed(cost, 1)}; ${words.effective}: ${fixed(next.effectiveSamples, 1)}`;
      const hits = this.#canCollide ? `; ${words.collisions}: ${collisions}` : "";
      const report = `${names[index]}: ${where}; ${numbers}${hits}.`;
      return atGoal ? [report, words.atGoal] : report;
    });
    return [words.after(fixed(step * task.dt)), ...reports].join(" ");
  }

  protected override aspect(): Aspect {
    return aspectFor(this.#count);
  }

  /** A little slower than life, and neither a blur nor a slide show whatever the step. */
  protected override framesPerSecond({ task }: MppiFrame): number {
    return clamp(0.7 / task.dt, 2, 60);
  }

  protected override header(): unknown {
    const { charts, views: names } = this.say(mppiMessages);
    return choiceRow(charts, names, this.#view, (view) => {
      this.#chosen = { view, over: this.configuration.values.view };
      this.requestUpdate();
      this.redraw();
    });
  }

  protected override notes(current: MppiFrame | undefined): unknown {
    const words = this.say(mppiMessages);
    const names = current ? this.#names(current) : [];
    const lines = Array.from({ length: this.#count }, (_, index) => {
      const run = current?.runs[index];
      const numbers: Readout[] = [
        { label: "J", value: fixed(run?.cost, 1) },
        { label: html`K<sub>eff</sub>`, value: significant(run?.next.effectiveSamples) },
        { label: "λ", value: significant(run?.next.temperature, 2), wide: true },
      ];
      if (this.#canCollide) {
        numbers.push({ label: words.collisions, value: whole(run?.collisions) });
      }
      return readouts(numbers, { name: names[index] ?? "", style: seriesStyle(index) });
    });
    const { model } = this.configuration.values;
    const hint = model === "pendulum" ? words.swingHint : words.mapHint;
    return [lines, typeof model === "object" ? nothing : caption([hint], 0)];
  }

  protected override fields(): Field[] {
    const words = this.say(mppiMessages);
    const values = this.#values;
    const compared = this.#count > 1;
    const field = (name: "model" | "weighting" | "samples" | "temperature" | "horizon") => ({
      name,
      label: words[name],
      current: values[name] === undefined ? undefined : String(values[name]),
    });
    const choices = { ...words.weightings, [sideBySide]: words.sideBySide };
    const model = { ...field("model"), choices: words.models, fallback: "point-mass" };
    const weighting = { ...field("weighting"), choices, ...(compared && { current: sideBySide }) };
    const temperature = { ...field("temperature"), current: String(values.temperature ?? "") };
    const fields: (Field | false)[] = [
      typeof values.model !== "object" && model,
      !this.querySelector("fogwalk-run") && weighting,
      { ...field("samples"), slider: [4, 4000], log: true },
      (compared || !("temperature" in ignoredBy(values.weighting))) && {
        ...temperature,
        slider: [0.01, 100],
        log: true,
        automatic: true,
      },
      { ...field("horizon"), slider: [2, 60] },
    ];
    return fields.filter((one) => one !== false);
  }

  protected override changeSetting(name: string, text: string | undefined): void {
    const compared = this.#count > 1;
    if (name === "weighting" && text === sideBySide) {
      this.configure({ compare: text, weighting: undefined });
    } else if (name === "weighting") {
      const changes = { weighting: text, ...ignoredBy(text) };
      if (compared) this.configure({ ...changes, compare: "" });
      else this.#change(changes);
    } else if (name === "model") {
      // The task of one model means nothing to another.
      const task = [
        "preset",
        "goal",
        "obstacles",
        "start",
        "sigma",
        "limit",
        "lower",
        "upper",
        "noiseCovariance",
        "plot",
      ];
      const cleared = Object.fromEntries(task.map((option) => [option, undefined]));
      this.configure({ ...cleared, model: text, compare: this.#values.compare });
    } else if (name === "seed") {
      super.changeSetting(name, text);
    } else {
      const value = text === undefined ? undefined : Number(text);
      const tooFew = name === "samples" && Number(this.#values.eliteCount) > Number(value);
      this.#change({ [name]: value, ...(tooFew && { eliteCount: undefined }) });
    }
  }

  /** A setting changes the run from here on. At either end of the run, it changes all of it. */
  #change(changes: Values): void {
    const timeline = this.playback.player?.timeline;
    if (timeline && timeline.frame > 0 && !timeline.finished) this.edit({ changes });
    else this.configure(changes);
  }

  /** Before the first step the scene becomes attributes. After the last, the run goes on. */
  #disturb(edit: MppiEdit, key?: string): void {
    const timeline = this.playback.player?.timeline;
    const finished = timeline?.finished;
    if ("changes" in edit && timeline?.frame === 0) this.rearrange(edit.changes);
    else this.edit(edit, key);
    if (finished) this.play();
  }

  /** The options at this frame. */
  get #values(): Values {
    const shown = this.status === "loading" ? undefined : this.current;
    return (shown ?? this.configuration).values;
  }

  get #canCollide(): boolean {
    const { model, obstacles } = this.#values;
    return typeof model === "object" ? obstacles !== undefined : model !== "pendulum";
  }

  get #count(): number {
    return countRivals(this, this.configuration.values);
  }

  get #view(): ViewName {
    const { view } = this.configuration.values;
    if (this.#chosen && this.#chosen.over === view) return this.#chosen.view;
    return view === "decision" ? view : "time";
  }

  #names({ runs }: MppiFrame): string[] {
    const { weightings } = this.say(mppiMessages);
    return runs.map(({ label, weighting }) => label ?? weightings[weighting]);
  }
}
