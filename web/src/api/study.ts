import type { ControlOptions, SearchOptions } from "../generated/options.js";
import { type Core, loadCore } from "../wasm/load.js";
import { type MinimizeOptions, minimize } from "./minimize.js";
import { describeObjective, type ObjectiveLike } from "./objective.js";
import { Pace } from "./pace.js";
import { refusal } from "./refusal.js";
import type { ObjectiveFunction } from "./run.js";
import type { Result } from "./state.js";
import {
  type ControlSummary,
  commonGoal,
  controlTrial,
  type Measure,
  type SearchSummary,
  searchTrial,
  summarizeControl,
  summarizeSearch,
  type Traced,
  type Trial,
  tracer,
} from "./trials.js";

interface CommonOptions {
  /** Each run is repeated with the seeds from its `seed`, or 1, upward. Default: 51. */
  seeds?: number | undefined;
  /** Aborting it resolves with the seeds that have finished. */
  signal?: AbortSignal | undefined;
  /** Called after each seed of each run. */
  onProgress?: ((finished: number, total: number) => void) | undefined;
}

export interface StudyOptions<Point extends readonly number[] = number[]> extends CommonOptions {
  objective: ObjectiveFunction<Point> | ObjectiveLike;
  runs: readonly SearchOptions[];
  /** The target of each run that has none of its own. Default: 1e-8 above a built-in's minimum. */
  target?: number | undefined;
  /** Default: "best", or "mean" for an objective with `noise`. */
  measure?: Measure | undefined;
}

export interface ControlStudyOptions extends CommonOptions {
  /** The options that all the controllers share. */
  control: ControlOptions;
  runs: readonly ControlOptions[];
}

const maxTrials = 100_000;
const names = [
  "objective",
  "control",
  "runs",
  "seeds",
  "target",
  "measure",
  "signal",
  "onProgress",
];

function check(options: Partial<StudyOptions & ControlStudyOptions>): void {
  const demand = (holds: boolean, name: string, rule: string): void => {
    if (!holds) throw refusal(name, Reflect.get(options, name), rule);
  };
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) {
    throw new Error(
      `"${unknown}" is not an option of study, which takes ${names.join(", ")}. ` +
        "The options of a search go in each entry of runs",
    );
  }
  const { runs, seeds = 51, objective, control, measure = "best", onProgress } = options;
  const isList = Array.isArray(runs) && runs.length > 0;
  const areRecords = isList && runs.every((run) => Object(run) === run && !Array.isArray(run));
  demand(areRecords, "runs", 'a list of options, such as [{ method: "cem" }]');
  const most = Math.floor(maxTrials / (runs?.length ?? 1));
  demand(
    Number.isInteger(seeds) && seeds >= 1 && seeds <= most,
    "seeds",
    `a count from 1 to ${most}`,
  );
  demand(!objective !== !control, "objective", "given for a search, and left out with control");
  const canBeMean = measure === "mean" && typeof objective !== "function" && !control;
  demand(measure === "best" || canBeMean, "measure", '"best", or "mean" for a formula or built-in');
  demand(!onProgress || typeof onProgress === "function", "onProgress", "a function");
}

/** Takes the seeds in turn over all runs, so that an aborted study is still a fair one. */
async function repeat<Run extends { seed?: number | undefined }, Outcome>(
  runs: readonly Run[],
  { seeds = 51, signal, onProgress }: CommonOptions,
  attempt: (run: Run) => Promise<Outcome | undefined>,
): Promise<Outcome[][]> {
  const outcomes = runs.map((): Outcome[] => []);
  for (let done = 0; done < seeds * runs.length; done++) {
    const run = runs[done % runs.length] as Run;
    const seed = (run.seed ?? 1) + Math.floor(done / runs.length);
    const outcome = await attempt({ ...run, seed });
    if (!outcome || signal?.aborted) break;
    outcomes[done % runs.length]?.push(outcome);
    onProgress?.(done + 1, seeds * runs.length);
  }
  return outcomes;
}

async function finish<Outcome>(
  trial: Trial<Outcome>,
  pace: Pace,
  signal: AbortSignal | undefined,
): Promise<(Outcome & Traced) | undefined> {
  try {
    // Runs differ in how long a step takes.
    pace.stride = 1;
    while (!signal?.aborted) {
      const outcome = trial.advance(pace.stride);
      if (pace.isDue()) await pace.rest();
      if (outcome) return outcome;
    }
    return undefined;
  } finally {
    trial.dispose();
  }
}

async function traceFunction(
  core: Core,
  objective: ObjectiveFunction,
  { concurrency, onGeneration, signal: _, ...options }: MinimizeOptions,
  pace: Pace,
  signal: AbortSignal | undefined,
): Promise<Result & Traced> {
  const { note, conclude } = tracer(options);
  const noting: ObjectiveFunction = (x) => {
    const value = objective(x);
    return typeof value === "object" && value?.then ? value.then(note) : note(value as number);
  };
  const result = await minimize(noting, {
    ...core.scatterStart(options),
    concurrency,
    onGeneration,
    signal,
  });

  // A short `minimize` ends before it has to yield.
  if (pace.isDue()) await pace.rest();
  return conclude(result);
}

async function studySearch(core: Core, options: StudyOptions): Promise<SearchSummary[]> {
  const { objective, target, measure, signal } = options;
  const runs = options.runs.map((run) => ({ target, ...run }));
  const pace = new Pace(256);
  const outcomes = await repeat(runs, options, (run) =>
    typeof objective === "function"
      ? traceFunction(core, objective, run, pace, signal)
      : finish(searchTrial(core, describeObjective(objective), run, measure), pace, signal),
  );
  const all = runs.map((run, index) => ({ options: run, outcomes: outcomes[index] ?? [] }));
  return all.map((own) => summarizeSearch(core, own.outcomes, commonGoal(own, all)));
}

async function studyControl(core: Core, options: ControlStudyOptions): Promise<ControlSummary[]> {
  const runs = options.runs.map((run) => ({ ...options.control, ...run }));
  const pace = new Pace(16);
  const outcomes = await repeat(runs, options, (run) =>
    finish(controlTrial(core, run), pace, options.signal),
  );
  return outcomes.map((own) => summarizeControl(core, own));
}

/** Repeats each run over many seeds, and gives one summary for each run. */
export function study<Point extends readonly number[] = number[]>(
  options: StudyOptions<Point>,
): Promise<SearchSummary[]>;
export function study(options: ControlStudyOptions): Promise<ControlSummary[]>;
export async function study(
  options: StudyOptions<never> | ControlStudyOptions,
): Promise<unknown[]> {
  check({ ...options } as Partial<StudyOptions & ControlStudyOptions>);
  const core = await loadCore();
  return "control" in options && options.control
    ? studyControl(core, options)
    : studySearch(core, options as StudyOptions);
}
