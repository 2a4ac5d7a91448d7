import type { SearchOptions } from "../generated/options.js";
import { loadCore } from "../wasm/load.js";
import { SearchDriver } from "../wasm/search.js";
import { asRecord, describeObjective, factsOf, type ObjectiveLike } from "./objective.js";
import { refusal } from "./refusal.js";
import { type ObjectiveFunction, Run, type RunOptions } from "./run.js";
import { seeded } from "./seed.js";
import type { Result } from "./state.js";

export interface MinimizeOptions extends SearchOptions, RunOptions {}

/** What `minimize` rejects with when the objective throws: the best so far is not lost. */
export interface MinimizeError extends Error {
  result: Result;
}

function checkRunOptions({ signal, onGeneration, concurrency = 1 }: RunOptions): void {
  if (signal !== undefined && typeof signal?.aborted !== "boolean") {
    throw refusal("signal", signal, "an AbortSignal");
  }
  if (onGeneration !== undefined && typeof onGeneration !== "function") {
    throw refusal("onGeneration", onGeneration, "a function");
  }
  if (!(concurrency === Infinity || (Number.isInteger(concurrency) && concurrency >= 1))) {
    throw refusal("concurrency", concurrency, "an integer of at least 1");
  }
}

function conclude(driver: SearchDriver, { failure }: Run, parameters: number): Result {
  const result: Result = driver.search.result();
  result.stop ??= "aborted";
  if (failure) {
    const error = new Error(failure.message, "cause" in failure ? { cause: failure.cause } : {});
    throw Object.assign(error, { result }) satisfies MinimizeError;
  }
  if (Number.isNaN(result.f) && result.stop !== "aborted") {
    const hint =
      parameters > 0
        ? `; it gets one array of length ${result.x.length}, as in ([x, y]) => x * y`
        : "";
    throw new Error(
      `the objective gave no finite value in ${result.evaluations} evaluations${hint}`,
    );
  }
  return result;
}

/** Finds a minimum of a function, a formula or a built-in, without derivatives. */
export async function minimize<Point extends readonly number[] = number[]>(
  objective: ObjectiveFunction<Point> | ObjectiveLike,
  options: MinimizeOptions = {},
): Promise<Result> {
  if (typeof options !== "object" || options === null || Symbol.iterator in options) {
    throw refusal("options", options, "an object, such as { x0: [0, 0] }");
  }
  const { signal, onGeneration, concurrency, ...rest } = options;
  const runOptions = { signal, onGeneration, concurrency };
  checkRunOptions(runOptions);
  const isFunction = typeof objective === "function";
  const description = isFunction ? undefined : describeObjective(objective);
  const searchOptions = seeded(rest);

  const core = await loadCore();
  const driver = new SearchDriver(
    core,
    isFunction ? core.createSearch(searchOptions) : core.createSearchOn(searchOptions, description),
  );
  try {
    driver.search.evaluateStartFirst();
    const run = new Run(driver, runOptions);
    await (isFunction
      ? run.withFunction(objective as ObjectiveFunction<readonly number[]>)
      : run.inCore());
    const result = conclude(driver, run, isFunction ? objective.length : 0);
    if (description && asRecord(description).formula) {
      result.variables = factsOf(core, description).variables;
    }
    return result;
  } finally {
    driver.dispose();
  }
}
