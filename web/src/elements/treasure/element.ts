import { treasureOptionTable } from "../../generated/tables.js";
import type { Moment } from "../../run/player.js";
import type { Row } from "../../run/timeline.js";
import type { Point } from "../../scene/geometry.js";
import type { Scene } from "../../scene/stage.js";
import type { Core } from "../../wasm/load.js";
import type { Configuration, Definition } from "../figure/configuration.js";
import { caption, choiceRow, readouts } from "../figure/controls.js";
import { Figure } from "../figure/figure.js";
import { treasureMessages } from "../words/index.js";
import type { Act } from "./act.js";
import { FindsAct } from "./finds.js";
import { type Game, gameAct } from "./game.js";
import { stepsAct } from "./steps.js";

const views = ["finds", "steps", "game"] as const;
type View = (typeof views)[number];

/** A frame names its view, because the old run stays on show until the new one has started. */
interface TreasureFrame {
  readonly view: View;
  readonly data: object;
}

/** `<fogwalk-treasure>`: why a search learns a covariance, in three views. */
export class TreasureFigure extends Figure<TreasureFrame, Point> {
  static override definition: Definition = {
    options: [
      { name: "view", type: "choice", choices: views, default: "finds", help: "What it shows." },
      {
        name: "tabs",
        type: "flag",
        default: true,
        help: "Whether the reader can change the view.",
      },
      ...treasureOptionTable,
    ],
    defaults: () => ({
      points: [
        [2, 1],
        [4, 2.5],
        [6, 3],
        [8, 4.5],
      ],
      best: [
        [1, 0.8],
        [1.2, 1.1],
        [0.9, 1],
      ],
    }),
  };

  readonly #acts: Record<View, Act<object>> = {
    finds: new FindsAct(),
    steps: stepsAct,
    game: gameAct,
  };

  get #view(): View {
    return (this.configuration.values.view as View | undefined) ?? "finds";
  }

  get #words() {
    return this.say(treasureMessages);
  }

  protected tabulate({ view, data }: TreasureFrame): Row[] {
    return this.#acts[view].rows(data);
  }

  protected simulate(core: Core, { values }: Configuration) {
    const { view: _, tabs: __, ...options } = values;
    const view = this.#view;
    const simulation = this.#acts[view].simulate(core, options);
    const data = simulation.view;
    return Object.assign(simulation, { view: () => ({ view, data: data() }) });
  }

  protected draw(scene: Scene, moment: Moment<TreasureFrame>) {
    const { previous, current } = moment;
    return this.#acts[current.view].draw(
      scene,
      { ...moment, previous: previous.data, current: current.data },
      {
        words: this.#words,
        adjust: (values) => this.rearrange(values),
        dig: (at) => this.#dig(at),
      },
    );
  }

  protected describe({ view, data }: TreasureFrame) {
    return { view, ...data };
  }

  protected heading() {
    return `${this.#words.heading}: ${this.#words.views[this.#view]}`;
  }

  protected summarize({ view, data }: TreasureFrame) {
    const { story, shown, lines } = this.#acts[view].notes(data, this.#words);
    const sentences = lines.map(
      ([numbers, series]) =>
        `${series ? `${series.name}: ` : ""}${numbers.map(({ label, value }) => `${label} ${value}`).join(", ")}.`,
    );
    return [...sentences, story[shown]].join(" ");
  }

  protected override aspect() {
    return this.#acts[this.#view].aspect;
  }

  protected override framesPerSecond({ view }: TreasureFrame) {
    return this.#acts[view].framesPerSecond;
  }

  protected override isRandom() {
    return this.#view === "game";
  }

  protected override fields() {
    return this.#acts[this.#view].fields(this.#words);
  }

  protected override header() {
    if (this.configuration.values.tabs === false) return undefined;
    return choiceRow(this.#words.view, this.#words.views, this.#view, (view) => {
      this.pause();
      this.configure({ view, frame: undefined });
    });
  }

  protected override notes(current: TreasureFrame | undefined) {
    const data = current?.view === this.#view ? current.data : undefined;
    const { story, shown, lines } = this.#acts[this.#view].notes(data, this.#words);
    return [caption(story, shown), lines.map((line) => readouts(...line))];
  }

  #dig(at: Point): void {
    this.edit(at);
    const game = this.current?.data as Game | undefined;
    if (game && game.reader.digs.length === game.budget) this.play();
  }
}
