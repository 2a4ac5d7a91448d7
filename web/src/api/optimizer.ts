import type { SearchOptions } from "../generated/options.js";
import { SearchDriver } from "../wasm/search.js";
import { coreForHandle } from "./pace.js";
import { checkNumbers, refusal } from "./refusal.js";
import { seeded } from "./seed.js";
import type { OptimizerState, Pair, Progress, Stop } from "./state.js";

/** The most numbers in one `tell`, and the most characters in a saved optimizer. */
const maxNumbers = 1e7;
const maxSavedLength = 4e8;

/** Throws what is wrong with pairs that are known to be bad. */
function refusePairs(points: unknown, values: ArrayLike<number>, dimension: number): void {
  if (!Array.isArray(points) || typeof points[0] === "number") {
    throw refusal("points", points, "a list of points, as ask() gives");
  }
  if (points.length * dimension > maxNumbers) {
    throw refusal("points", points, `at most ${maxNumbers} numbers in all`);
  }
  checkNumbers("values", values, points.length);
  for (const [j, point] of points.entries()) checkNumbers(`points[${j}]`, point, dimension);
}

/** A search whose points the caller evaluates. */
export class Optimizer {
  readonly #driver: SearchDriver;
  #asked = 0;

  /** @internal Use `createOptimizer` or `restoreOptimizer`. */
  constructor(driver: SearchDriver) {
    this.#driver = driver;
    driver.weigh();
  }

  /** The points to evaluate next. They repeat until they are told. */
  ask(...none: never[]): number[][] {
    if (none.length > 0) throw new Error("ask() takes no count; set populationSize");
    this.#asked = this.#driver.ask();
    const points: number[][] = [];
    for (let j = 0; j < this.#asked; j++) points.push(this.#driver.point(j));
    return points;
  }

  /** Takes a generation's points and their values, in any order. */
  tell(points: readonly ArrayLike<number>[], values: ArrayLike<number>): void {
    const driver = this.#driver;
    const fits =
      Array.isArray(points) &&
      values?.length === points.length &&
      points.length * driver.dimension <= maxNumbers;
    if (!fits || !driver.tell(points, values, this.#asked)) {
      refusePairs(points, values, driver.dimension);
    }
  }

  /** Null while the search should go on. It is advice: going on is safe. */
  get stop(): Stop | null {
    return this.#driver.stop;
  }

  /** A snapshot. With a full covariance it costs n³ steps, where `progress` and `best` cost n. */
  get state(): OptimizerState {
    return this.#driver.search.state(true);
  }

  get progress(): Progress {
    return this.#driver.search.state(false);
  }

  get best(): Pair | null {
    return this.progress.best;
  }

  get seed(): number {
    return this.#driver.search.result().seed;
  }

  /** JSON text from which `restoreOptimizer` continues bit for bit. */
  save(): string {
    return JSON.stringify(this.#driver.search.save());
  }

  /** Frees the memory now. A forgotten optimizer is freed too, but later. */
  dispose(): void {
    this.#driver.dispose();
  }
}

export async function createOptimizer(options: SearchOptions): Promise<Optimizer> {
  const settled = seeded(options ?? {});
  const core = await coreForHandle();
  return new Optimizer(new SearchDriver(core, core.createSearch(settled)));
}

function parseSaved(text: string): { options?: object } | null {
  if (typeof text !== "string") {
    throw refusal("the saved optimizer", text, 'the text that save() gave; read a file as "utf8"');
  }
  if (text.length > maxSavedLength) {
    throw new Error(
      `the saved optimizer has ${text.length} characters; the limit is ${maxSavedLength}`,
    );
  }
  try {
    // trim() also takes off a byte order mark.
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new Error(`the saved optimizer is not valid JSON, or is cut short: ${cause}`, { cause });
  }
}

/** Continues from the text that `optimizer.save()` gave, if wanted with a new total budget. */
export async function restoreOptimizer(
  text: string,
  { maxEvaluations, ...others }: Pick<SearchOptions, "maxEvaluations"> = {},
): Promise<Optimizer> {
  const [other] = Object.keys(others);
  if (other) throw new Error(`${other} cannot change in a saved optimizer; maxEvaluations can`);
  const saved = parseSaved(text);
  if (saved?.options && maxEvaluations !== undefined) {
    saved.options = { ...saved.options, maxEvaluations };
  }
  const core = await coreForHandle();
  return new Optimizer(new SearchDriver(core, core.restoreSearch(saved)));
}
