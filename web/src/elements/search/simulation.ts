import type { ObjectiveFacts } from "../../api/objective.js";
import { refusal } from "../../api/refusal.js";
import type { Race as CoreRace } from "../../generated/core.js";
import { searchOptionTable } from "../../generated/tables.js";
import type { ContourMap } from "../../layers/landscape.js";
import type { Simulation } from "../../run/timeline.js";
import { Handle } from "../../wasm/handle.js";
import type { Core } from "../../wasm/load.js";
import { parseWords, type Values } from "../figure/attributes.js";
import { authorsFunction, type Evaluate } from "../figure/objective.js";
import { confined, eachRun, objectiveOf, pick } from "./entries.js";
import { type Milestone, phaseCount, type RaceFrame, type RunState } from "./frame.js";
import { type ChartName, chartNames } from "./options.js";
import { withStart } from "./start.js";

type RawRecord = readonly [head: number[], mean: number[], axes: number[]];
interface Checkpoint {
  readonly race: unknown;
  readonly frame: number;
}

function readCharts({ charts }: Values): ChartName[] | undefined {
  if (typeof charts !== "string") return undefined;
  const names = parseWords(charts).filter((name) => name !== "none") as ChartName[];
  if (names.every((name) => chartNames.includes(name))) return [...new Set(names)];
  throw refusal("charts", charts, `none, or some of ${chartNames.join(", ")}`);
}

function toMilestone([head, mean, axes]: RawRecord, frame: number, generation: number): Milestone {
  const at = (index: number) => head[index] as number;
  return {
    frame,
    generation,
    evaluations: at(0),
    score: at(1),
    sigma: at(2),
    axisRatio: at(3),
    angle: at(4),
    condition: at(5),
    restarts: at(6),
    last: at(7) === 1,
    reach: [at(8), at(9)],
    closest: at(10),
    mean,
    axes,
  };
}

/** A generation is computed and drawn between two frames of the page. */
const mostPoints = 2000;

/** The frames that the scrubber has room for at the start. */
export const firstLength = 160;

/** The core's race as a timeline plays it. A note is each run's latest milestone. */
export class Race implements Simulation<RaceFrame, never, readonly Milestone[], Checkpoint> {
  readonly values: Values;
  readonly entries: readonly Values[];
  readonly facts: ObjectiveFacts;
  readonly charts: readonly ChartName[];
  /** The objective is the author's own function, which may be slow and is called sparingly. */
  readonly external: boolean;
  /** The first run's mean at the start, and each run's first population size. */
  readonly start: readonly number[];
  readonly firstSizes: readonly number[];
  /** For each run, a milestone for every generation that has been computed. */
  readonly pasts: readonly Milestone[][];
  /** In the fog, each run's points as x, y, x, y…, one pair for each evaluation. */
  readonly probed: readonly number[][];

  readonly #handle: Handle<CoreRace>;
  /** The frames that one step of the race takes. */
  readonly #span: number;
  #frame = 0;
  #furthest = 0;

  #failure: { cause: unknown } | undefined;

  constructor(core: Core, values: Values, entries: readonly Values[]) {
    const { view } = values;
    const evaluate = authorsFunction(values.objective);
    this.values = values;
    this.entries = entries;
    this.external = evaluate !== undefined;
    this.pasts = entries.map(() => []);
    this.probed = entries.map(() => []);
    this.#span = view === "generation" ? phaseCount : 1;

    const charts = readCharts(values);
    const described = (run: Values) =>
      this.external ? null : objectiveOf(core, { ...values, ...run });
    const setup = {
      objective: described({}),
      scoresBest: values.score === "best",
      target: values.target,
      curvature: view === "optimizer" || (charts?.includes("condition") ?? false),
      keepsPoints: view === "fog",
      dissects: view === "generation",
      zooms: !this.external || "follow" in values,
    };
    const callback = evaluate && this.#guard(confined(evaluate, entries));
    const create = (some: readonly Values[]) => {
      const runs = some.map((run) => {
        if (Number(run.populationSize) > mostPoints) {
          throw refusal("populationSize", run.populationSize, `at most ${mostPoints} in a figure`);
        }
        const objective = described(run);
        return { options: pick(withStart(core, run, objective), searchOptionTable), objective };
      });
      return core.createRace({ ...setup, runs }, callback) as CoreRace;
    };
    try {
      this.#handle = new Handle(create(entries), "race");
    } catch (error) {
      // Tried one by one, the runs show which is at fault.
      eachRun(entries, (run) => create([run]).delete());
      throw error;
    }
    try {
      this.facts = this.#call((race) => race.facts());
      this.charts = charts ?? (this.dimension > 2 ? chartNames.slice(0, 4) : ["score"]);
      this.#record();
      const { runs } = this.view();
      this.start = runs[0]?.mean ?? [];
      this.firstSizes = runs.map(({ populationSize }) => populationSize);
      if (view === "generation") this.#step();
      this.#checkView();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get dimension(): number {
    return this.facts.variables.length;
  }

  get finished(): boolean {
    const isOver = ({ last, frame }: Milestone) => last && frame + this.#span - 1 <= this.#frame;
    return this.note().every(isOver);
  }

  /** It grows in leaps, so that the scrubber's thumb keeps moving. */
  get expectedLength(): number {
    const leaps = Math.ceil(Math.log((this.#furthest + 1) / firstLength) / Math.log(3));
    return firstLength * 3 ** Math.max(0, leaps);
  }

  advance(): void {
    this.#frame++;
    if (this.#frame % this.#span === 0) this.#step();
    this.#furthest = Math.max(this.#furthest, this.#frame);
  }

  view(): RaceFrame {
    const { clock, runs }: { clock: number; runs: RunState[] } = this.#handle.object.view();
    return {
      race: this,
      frame: this.#frame,
      phase: this.#frame % this.#span,
      clock,
      runs: runs.map((state, index) => {
        const past = this.pasts[index] as Milestone[];

        return { ...state, index, past, now: past[state.generation] as Milestone };
      }),
    };
  }

  note(): readonly Milestone[] {
    return this.pasts.map((past) => past.at(-1) as Milestone);
  }

  checkpoint(): Checkpoint {
    return { race: this.#handle.object.save(), frame: this.#frame };
  }

  restore({ race, frame }: Checkpoint): void {
    this.#handle.object.restore(race);
    this.#frame = frame;
  }

  dispose(): void {
    this.#handle.dispose();
  }

  heights(points: readonly (readonly number[])[]): number[] {
    return this.#call((race) => race.heights(points));
  }

  map(request: object): ContourMap {
    return this.#call((race) => race.map(request));
  }

  #step(): void {
    this.#call((race) => race.step());
    if (this.#frame > this.#furthest || this.#furthest === 0) this.#record();
  }

  #record(): void {
    const records: (RawRecord | null)[] = this.#handle.object.records();
    const probing: RunState[] = this.values.view === "fog" ? this.#handle.object.view().runs : [];
    for (const [index, past] of this.pasts.entries()) {
      const record = records[index];
      if (!record) continue;
      past.push(toMilestone(record, this.#frame, past.length));
      for (const [x, y = 0] of probing[index]?.points ?? []) this.probed[index]?.push(x, y);
    }
  }

  #checkView(): void {
    const { view } = this.values;
    const [first] = this.view().runs;
    if (view === "generation" && !first?.anatomy) {
      throw refusal("view", view, "another: this one needs CMA-ES on two variables");
    }
    if (view === "optimizer" && !first?.root?.length) {
      throw refusal("view", view, "another: this one needs a Gaussian cloud on two variables");
    }
  }

  /** An exception must not unwind through the core, so it waits until the call is back. */
  #guard(objective: Evaluate): Evaluate {
    return (point) => {
      try {
        return this.#failure ? Number.NaN : objective(point);
      } catch (cause) {
        this.#failure = { cause };
        return Number.NaN;
      }
    };
  }

  #call<Result>(action: (race: CoreRace) => Result): Result {
    const result = action(this.#handle.object);
    if (this.#failure) throw this.#failure.cause;
    return result;
  }
}
