// The parts of a study, which `study` and the study figure both run: one trial, and a summary.
import type { Trial as CoreTrial } from "../generated/core.js";
import type { ControlOptions, SearchOptions } from "../generated/options.js";
import { Handle } from "../wasm/handle.js";
import type { Core } from "../wasm/load.js";
import type { ObjectiveDescription } from "./objective.js";
import type { Result } from "./state.js";

export interface Quartiles {
  q1: number;
  median: number;
  q3: number;
}

/** Quartiles over the seeds, after so many evaluations or control steps (`at`). */
export type Curves = Record<"at" | keyof Quartiles, number[]>;

/** What a trial gives beside its outcome. */
export interface Traced {
  /** A search without a target leaves it open: see `commonGoal`. */
  succeeded?: boolean | undefined;
  trace: { at: number[]; values: number[] };
}

export interface ControlOutcome {
  cost: number;
  effectiveSamples: number;
  collisions: number;
  arrived: boolean;
}

export interface Summary<Outcome> {
  /** The searches that reached their target, or the controllers that met their goal unharmed. */
  successes: number;
  successRate: number;
  curves: Curves;
  /** Each seed's own outcome. */
  trials: Outcome[];
}

export interface SearchSummary extends Summary<Result> {
  /** The evaluations that it took to succeed, or null if no seed did. */
  evaluations: Quartiles | null;
  /** The final values of all seeds. */
  f: Quartiles | null;
}

export interface ControlSummary extends Summary<ControlOutcome> {
  cost: Quartiles | null;
  effectiveSamples: Quartiles | null;
}

/** What a search is judged by: its best value, or the noiseless value at its mean. */
export type Measure = "best" | "mean";

/** One seed's run in the core. */
export class Trial<Outcome> {
  readonly #handle: Handle<CoreTrial>;

  constructor(trial: CoreTrial | null) {
    this.#handle = new Handle(trial as CoreTrial, "trial");
  }

  /** Takes up to `steps` generations or control steps. At the end it gives the outcome. */
  advance(steps: number): (Outcome & Traced) | undefined {
    return this.#handle.object.advance(steps) ? this.#handle.object.outcome() : undefined;
  }

  dispose(): void {
    this.#handle.dispose();
  }
}

/** The best of many noisy values is luck, so a noisy objective is judged at the mean by default. */
export function searchTrial(
  core: Core,
  objective: ObjectiveDescription,
  options: SearchOptions,
  measure: Measure = typeof objective === "object" && objective?.noise ? "mean" : "best",
): Trial<Result> {
  return new Trial(core.createSearchTrial(options, objective, measure === "mean"));
}

/** What makes a trial of a search on a function: `note` each value, and `conclude` the result. */
export function tracer({ target }: SearchOptions) {
  const trace: Traced["trace"] = { at: [], values: [] };
  let calls = 0;
  return {
    note(value: number): number {
      calls++;
      if (typeof value === "number" && value < (trace.values.at(-1) ?? Infinity)) {
        trace.at.push(calls);
        trace.values.push(value);
      }
      return value;
    },
    conclude(result: Result): Result & Traced {
      trace.at.push(result.evaluations);
      trace.values.push(result.f);
      const succeeded = target === undefined ? undefined : result.stop === "target";
      return { ...result, succeeded, trace };
    },
  };
}

export function controlTrial(core: Core, options: ControlOptions): Trial<ControlOutcome> {
  return new Trial(core.createControlTrial(options));
}

function summarize<Outcome>(
  core: Core,
  outcomes: readonly (Outcome & Traced)[],
  logarithmic: boolean,
): Summary<Outcome> {
  const successes = outcomes.filter(({ succeeded }) => succeeded).length;
  const traces = outcomes.map(({ trace }) => trace);
  return {
    successes,
    successRate: successes / Math.max(outcomes.length, 1),
    curves: core.quartileCurves(traces, logarithmic),
    trials: outcomes.map(({ trace: _, succeeded: __, ...outcome }) => outcome as Outcome),
  };
}

/** The trials of one run, and its options. */
export interface Series<Outcome> {
  readonly options: object;
  readonly outcomes: readonly (Outcome & Traced)[];
}

/** Values can be compared between the runs that agree in this. */
function problemOf({ options, outcomes }: Series<Result>): string {
  const { lower, upper, condition, shift, transform } = options as Record<string, unknown>;
  return [outcomes[0]?.x.length, lower, upper, condition, shift, transform].join(";");
}

/** What stands in for a target: a trial succeeds by ending within `margin` of the `best` value. */
export interface Goal {
  readonly best: number;
  readonly margin: number;
}

/**
 * The goal of a series that has no target. `study` is every series, `own` among them. The best value
 * counts once a trial has converged there or two have reached it, since some seed is always the best.
 */
export function commonGoal(
  own: Series<Result>,
  study: readonly Series<Result>[],
): Goal | undefined {
  if (own.outcomes[0]?.succeeded !== undefined) return undefined;
  const all = study
    .filter((series) => problemOf(series) === problemOf(own))
    .flatMap((series) => series.outcomes)
    .filter(({ f }) => Number.isFinite(f));
  const best = all.reduce((least, { f }) => Math.min(least, f), Infinity);
  const fall = all.reduce(
    (most, { trace }) => Math.max(most, (trace.values.find(Number.isFinite) ?? best) - best),
    0,
  );
  const margin = 1e-5 * Math.min(fall, 1) + 1e-10 * Math.abs(best);
  const [first, second] = all.filter(({ f }) => f - best <= margin);
  return second || first?.stop === "converged" ? { best, margin } : undefined;
}

export function summarizeSearch(
  core: Core,
  own: readonly (Result & Traced)[],
  goal: Goal | undefined,
): SearchSummary {
  const meets = (value: number) => !!goal && value - goal.best <= goal.margin;
  const outcomes = own.map((one) => ({ ...one, succeeded: one.succeeded ?? meets(one.f) }));
  const needed = outcomes
    .filter(({ succeeded }) => succeeded)
    .map(({ trace, evaluations }) => trace.at[trace.values.findIndex(meets)] ?? evaluations);
  return {
    evaluations: core.quartiles(needed),
    f: core.quartiles(outcomes.map(({ f }) => f)),
    ...summarize(core, outcomes, true),
  };
}

export function summarizeControl(
  core: Core,
  outcomes: readonly (ControlOutcome & Traced)[],
): ControlSummary {
  return {
    cost: core.quartiles(outcomes.map(({ cost }) => cost)),
    effectiveSamples: core.quartiles(outcomes.map(({ effectiveSamples }) => effectiveSamples)),
    ...summarize(core, outcomes, false),
  };
}
