import type { Result } from "../../api/state.js";
import {
  type ControlOutcome,
  type Curves,
  commonGoal,
  controlTrial,
  type Goal,
  type Measure,
  type Quartiles,
  type Series,
  searchTrial,
  summarizeControl,
  summarizeSearch,
  type Traced,
  type Trial,
} from "../../api/trials.js";
import { driveOptionTable, searchOptionTable } from "../../generated/tables.js";
import type { Simulation } from "../../run/timeline.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import { authorsFunction } from "../figure/objective.js";
import { objectiveOf, pick } from "../search/entries.js";
import { functionTrial } from "./function-trial.js";
import type { Plan } from "./plan.js";

type Outcome = (Result | ControlOutcome) & Traced;
type AnyTrial = Pick<Trial<Result | ControlOutcome>, "advance" | "dispose">;

/** One run at one value of the sweep, over the seeds so far: what `study` gives for a run. */
export interface Cell {
  readonly successes: number;
  readonly successRate: number;
  readonly curves: Curves;
  readonly trials: readonly (Result | ControlOutcome)[];
  readonly goal?: Goal | undefined;
  readonly evaluations?: Quartiles | null;
  readonly f?: Quartiles | null;
  readonly cost?: Quartiles | null;
  readonly effectiveSamples?: Quartiles | null;
}

export interface StudyFrame {
  readonly plan: Plan;
  /** The seeds that have finished. */
  readonly done: number;
  /** For each run, one cell for each value of the sweep, or just one. */
  readonly cells: readonly (readonly Cell[])[];
}

/** A study in which each frame is one more seed of every run. Outcomes are kept, so rewinding is free. */
export class Study implements Simulation<StudyFrame> {
  readonly #core: Core;
  readonly #plan: Plan;
  readonly #cells: { readonly options: Values; readonly outcomes: Outcome[] }[][];
  #trial: AnyTrial | undefined;
  #done = 0;

  constructor(core: Core, plan: Plan) {
    const { runs, sweep, values } = plan;
    const problem = pick(values, [{ name: "target" }]);
    const steps = sweep?.values.map((value) => ({ [sweep.name]: value })) ?? [{}];
    this.#core = core;
    this.#plan = plan;
    this.#cells = runs.map((run) =>
      steps.map((step) => ({ options: { ...problem, ...run, ...step }, outcomes: [] })),
    );
    // Wrong options are refused now, and not when their turn comes.
    for (const { options } of this.#cells.flat()) this.#begin(options, 0).dispose();
  }

  get finished(): boolean {
    return this.#done === this.#plan.seeds;
  }

  get expectedLength(): number {
    return this.#plan.seeds;
  }

  prepare(deadline: number): boolean {
    for (const { options, outcomes } of this.#cells.flat()) {
      while (outcomes.length <= this.#done) {
        this.#trial ??= this.#begin(options, outcomes.length);
        const outcome = this.#trial.advance(1);
        if (outcome) {
          const isJudged = outcome.succeeded !== undefined;
          outcomes.push(
            this.#plan.sweep && isJudged ? { ...outcome, trace: endsOf(outcome) } : outcome,
          );
          this.dispose();
        }
        if (performance.now() > deadline) return false;
      }
    }
    return true;
  }

  advance(): void {
    this.#done++;
  }

  view(): StudyFrame {
    const rows = this.#cells.map((row) =>
      row.map(({ options, outcomes }) => ({ options, outcomes: outcomes.slice(0, this.#done) })),
    );
    const summarize = (own: Series<Result | ControlOutcome>): Cell => {
      if (this.#plan.control)
        return summarizeControl(this.#core, own.outcomes as (ControlOutcome & Traced)[]);
      const goal = commonGoal(own as Series<Result>, rows.flat() as Series<Result>[]);
      return { ...summarizeSearch(this.#core, own.outcomes as (Result & Traced)[], goal), goal };
    };
    const cells = rows.map((row) => row.map(summarize));
    return { plan: this.#plan, done: this.#done, cells };
  }

  checkpoint(): number {
    return this.#done;
  }

  restore(done: number): void {
    this.#done = done;
  }

  dispose(): void {
    this.#trial?.dispose();
    this.#trial = undefined;
  }

  #begin(options: Values, index: number): AnyTrial {
    const { control, values } = this.#plan;
    const seeded = { ...options, seed: ((options.seed as number) + index) % 2 ** 32 };
    if (control) return controlTrial(this.#core, pick(seeded, driveOptionTable));
    const search = pick(seeded, searchOptionTable);
    const evaluate = authorsFunction(values.objective);
    if (evaluate) return functionTrial(this.#core, evaluate, search);
    const objective = objectiveOf(this.#core, { ...values, ...options });
    return searchTrial(this.#core, objective, search, values.measure as Measure);
  }
}

/** A sweep draws no curves, so of a trial that has been judged it keeps only the ends. */
function endsOf({ trace }: Traced): Traced["trace"] {
  const ends = (list: number[]) => list.toSpliced(1, list.length - 2);
  return { at: ends(trace.at), values: ends(trace.values) };
}

/** What a cell is ranked and charted by in a sweep: J, or the evaluations to succeed. */
export function scoreOf(cell: Cell | undefined): Quartiles | undefined {
  return cell?.cost ?? cell?.evaluations ?? undefined;
}

/**
 * The best run at the last value of the sweep: the one with the best score among those that mostly
 * succeed. If none does, it is the one that ends lowest. It is −1 while there is no contest.
 */
export function leaderOf({ cells, done }: StudyFrame): number {
  if (done === 0 || cells.length < 2) return -1;
  const last = cells.map((row) => row.at(-1) as Cell);
  const succeeds = last.some(({ successRate }) => successRate >= 0.5);
  const scores = last.map((cell) => {
    if (!succeeds) return (cell.f ?? cell.cost)?.median ?? Infinity;
    return cell.successRate >= 0.5 ? (scoreOf(cell)?.median ?? Infinity) : Infinity;
  });
  return scores.indexOf(Math.min(...scores));
}
