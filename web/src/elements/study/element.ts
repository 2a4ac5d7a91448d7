import { type CSSResultGroup, html, nothing } from "lit";
import { builtinNamed } from "../../api/objective.js";
import { objectiveTable } from "../../generated/tables.js";
import type { Moment } from "../../run/player.js";
import type { Row } from "../../run/timeline.js";
import type { Scene } from "../../scene/stage.js";
import type { Core } from "../../wasm/load.js";
import { refuseMisspelt, type Values } from "../figure/attributes.js";
import { type Configuration, type Definition, runElements } from "../figure/configuration.js";
import { caption } from "../figure/controls.js";
import { Figure } from "../figure/figure.js";
import type { Field } from "../figure/settings.js";
import { figureStyles } from "../figure/styles.js";
import { runNames } from "../search/names.js";
import { mppiMessages, type StudyWords, searchMessages, studyMessages } from "../words/index.js";
import { studyPanel } from "./charts.js";
import { definition } from "./definition.js";
import { type Plan, readPlan } from "./plan.js";
import { leaderOf, Study, type StudyFrame } from "./simulation.js";
import { headline, percent, studyTable, tableStyles } from "./table.js";

/** A controller's options as `runNames` reads those of a search. */
function asSearch(run: Values, weightings: Values): Values {
  const { weighting = "mppi", temperature, samples, ...rest } = run;
  const symbols = {
    ...(temperature !== undefined && { λ: temperature }),
    ...(samples !== undefined && { K: samples }),
  };
  return { method: weightings[String(weighting)], ...symbols, ...rest };
}

/** `<fogwalk-study>`: searches or controllers over many seeds, as quartile curves and a table. */
export class StudyFigure extends Figure<StudyFrame> {
  static override definition: Definition = definition;
  static override styles: CSSResultGroup = [figureStyles, tableStyles];

  get #words(): StudyWords {
    const [search, control] = [this.say(searchMessages), this.say(mppiMessages)];
    const own = this.say(studyMessages);
    const { samples, horizon } = control;
    return {
      ...control,
      ...search,
      ...own,
      options: { ...search.options, samples, horizon, ...own.options },
    };
  }

  /** What the markup asks for, which the layout needs before the core has loaded. */
  get #plan(): Plan | undefined {
    try {
      return readPlan(this, this.configuration);
    } catch {
      // Starting the run meets the same error, and shows it.
      return undefined;
    }
  }

  /** One row for each seed of each run. */
  protected tabulate(current: StudyFrame): Row[] {
    const { sweep, runs } = current.plan;
    return this.#names(current.plan).flatMap((run, index) =>
      (current.cells[index] ?? []).flatMap(({ trials }, step) =>
        trials.map((trial, repeat) => ({
          run,
          ...(sweep && { [sweep.name]: sweep.values[step] }),
          seed: Number(runs[index]?.seed) + repeat,
          ...Object.fromEntries(
            Object.entries(trial)
              .filter(([, value]) => typeof value !== "object")
              .map(([name, value]) => [name, typeof value === "boolean" ? Number(value) : value]),
          ),
        })),
      ),
    );
  }

  protected simulate(core: Core, configuration: Configuration): Study {
    const plan = readPlan(this, configuration);
    for (const child of runElements(this)) refuseMisspelt(child, plan.runOptions, core.didYouMean);
    return new Study(core, plan);
  }

  protected draw(scene: Scene, { current }: Moment<StudyFrame>) {
    const { plan } = current;
    return [
      studyPanel(scene, current, this.#names(plan), this.#label(plan.sweep?.name), this.#words),
    ];
  }

  protected describe(current: StudyFrame) {
    const { sweep, seeds } = current.plan;
    const names = this.#names(current.plan);
    const runs = current.cells.map((row, run) => {
      const brief = row.map(({ trials: _, curves: __, goal: ___, ...summary }) => summary);
      const steps = brief.map((summary, step) => ({ value: sweep?.values[step], ...summary }));
      return { label: names[run], ...(sweep ? { sweep: steps } : brief[0]) };
    });
    return { seeds, runs, leader: names[leaderOf(current)] ?? null };
  }

  protected heading(): string {
    return this.#words.heading;
  }

  protected summarize(current: StudyFrame): string {
    const { plan, done, cells } = current;
    const words = this.#words;
    if (done === 0) return words.prompt(plan.seeds);
    const lines = this.#names(plan).map((name, run) => {
      const cell = cells[run]?.at(-1);
      return `${name}: ${words.success} ${percent(cell)}, ${plan.control ? words.cost : words.evaluations} ${headline(cell)}.`;
    });
    return `${words.seedsDone} ${done} / ${plan.seeds}. ${lines.join(" ")}`;
  }

  protected override aspect() {
    return { wide: 2.3, narrow: 1.15 };
  }

  protected override framesPerSecond({ plan }: StudyFrame): number {
    return Math.max(12, plan.seeds / 2);
  }

  protected override fields(): Field[] {
    const plan = this.#plan;
    const { values, preset } = this.configuration;
    const { no, yes } = this.#words;
    const field = (name: string, more?: Partial<Field>) => ({
      name,
      label: this.#label(name),
      ...more,
    });
    const families = objectiveTable.filter(({ anyDimension }) => anyDimension);
    const resizable = builtinNamed(values.objective)?.anyDimension && !values.x0;
    const problem = [
      ...(resizable && preset
        ? [
            field("objective", {
              choices: Object.fromEntries(families.map(({ name, title }) => [name, title])),
            }),
          ]
        : []),
      ...(preset ? [] : [field("objective")]),
      ...(resizable ? [field("dimension", { slider: [2, 40], log: true, fallback: 2 })] : []),
      field("condition", { slider: [1, 1e6], log: true }),
      field("rotation", { choices: { false: no, true: yes }, fallback: "false" }),
      field("noise", { choices: { 0: no, 0.001: "0.001", 0.1: "0.1", 10: "10" } }),
    ];
    const search = [
      ...(typeof values.objective === "function" ? [] : problem),
      field("maxEvaluations", { slider: [100, 1e5], log: true }),
    ];
    const control = [field("samples"), field("horizon")];
    return [...(values.model === undefined ? search : control), field("seeds")].filter(
      ({ name }) => name !== plan?.sweep?.name,
    );
  }

  /** A study is live: it runs again as the reader changes it. */
  protected override changeSetting(name: string, text: string | undefined): void {
    super.changeSetting(name, text);
    this.play();
  }

  protected override notes(current: StudyFrame | undefined) {
    const plan = current?.plan ?? this.#plan;
    if (!plan) return nothing;
    const words = this.#words;
    const names = this.#names(plan);
    const legend = plan.sweep ? words.sweepLegend : words.legend;
    const captions = ["", ...names.map(words.leads)].map(
      (verdict) => html`${legend} <b>${verdict}</b>`,
    );
    return html`${studyTable(plan, current, names, this.#label(plan.sweep?.name), words)}
      <div>${words.seedsDone} ${current?.done ?? 0} / ${plan.seeds}</div>
      ${caption(captions, current ? leaderOf(current) + 1 : 0)}`;
  }

  #names({ control, runs }: Plan): string[] {
    const { weightings } = this.say(mppiMessages);
    return runNames(
      control ? runs.map((run) => asSearch(run, weightings)) : runs,
      this.say(searchMessages),
    );
  }

  #label(option = ""): string {
    return this.#words.options[option] ?? option;
  }
}
