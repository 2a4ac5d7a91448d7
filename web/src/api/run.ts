import type { SearchDriver } from "../wasm/search.js";
import { Pace } from "./pace.js";
import { show, wrongValue } from "./refusal.js";
import type { Progress } from "./state.js";

/** It gets a fresh array, which it may keep or change, and may declare as a tuple. */
export type ObjectiveFunction<Point extends readonly number[] = number[]> = (
  x: Point,
) => number | PromiseLike<number>;

export interface RunOptions {
  /** Aborting it ends the run, which resolves with the best so far. */
  signal?: AbortSignal | undefined;
  /** Called after each generation. If it returns a promise, the run waits for that. */
  onGeneration?: ((progress: Progress) => unknown) | undefined;
  /** How many calls of an async objective may be in flight. Default: 1. */
  concurrency?: number | undefined;
}

/** What went wrong in the caller's code. */
export interface Failure {
  message: string;
  cause?: unknown;
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/** Drives a search to its end, in slices of time, and stops early for an abort or a failure. */
export class Run {
  failure: Failure | undefined;
  readonly #driver: SearchDriver;
  readonly #options: RunOptions;
  readonly #target: number;
  #reported = 0;

  // The generation under way: its points, how many have been handed out, and whether to go on.
  #count = 0;
  #next = 0;
  #reachedTarget = false;

  constructor(driver: SearchDriver, options: RunOptions) {
    this.#driver = driver;
    this.#options = options;
    this.#target = driver.target;
  }

  get #interrupted(): boolean {
    return this.failure !== undefined || this.#options.signal?.aborted === true;
  }

  /** For a formula or a built-in, which the core evaluates. */
  async inCore(): Promise<void> {
    const pace = new Pace(this.#options.onGeneration ? 1 : 256);
    // x0 is evaluated even if the signal is aborted already, so that there is a result.
    do {
      this.#driver.run(pace.stride);
      const waiting = this.#report();
      if (waiting) await waiting;
      if (pace.isDue()) await pace.rest();
    } while (!this.#driver.stop && !this.#interrupted);
  }

  async withFunction(objective: ObjectiveFunction): Promise<void> {
    const pace = new Pace(64);
    this.#count = this.#driver.advance(0);
    do {
      const waiting = this.#evaluateSome(objective, pace.stride);
      if (waiting) await waiting;
      if (pace.isDue()) await pace.rest();
    } while (this.#count > 0 && !this.#interrupted);
    // What was evaluated before the interruption still counts.
    if (this.#next > 0) this.#driver.advance(this.#next);
  }

  /** The hot loop. It gives a promise when it has to wait for the caller's code. */
  #evaluateSome(objective: ObjectiveFunction, steps: number): Promise<void> | undefined {
    for (let step = 0; step < steps && this.#count > 0; step++) {
      const index = this.#next++;
      const value = this.#call(objective, index);
      if (typeof value !== "number" && isThenable(value)) {
        return this.#finishGeneration(objective, index, value);
      }
      this.#record(index, value);
      if (this.#next === this.#count || this.#reachedTarget) {
        const waiting = this.#endGeneration();
        if (waiting) return waiting;
      }
      if (this.#interrupted) break;
    }
    return undefined;
  }

  #call(objective: ObjectiveFunction, index: number): unknown {
    const point = this.#driver.point(index);
    try {
      return objective(point);
    } catch (cause) {
      return this.#fail("the objective", cause);
    }
  }

  #fail(who: string, cause: unknown): number {
    const reason = cause instanceof Error ? cause.message : show(cause);
    this.failure ??= { message: `${who} threw: ${reason}`, cause };
    return Number.NaN;
  }

  #record(index: number, value: unknown): void {
    if (typeof value === "number") {
      this.#driver.setValue(index, value);
      if (value <= this.#target) this.#reachedTarget = true;
      return;
    }
    this.#driver.setValue(index, Number.NaN);
    this.failure ??= wrongValue(value);
  }

  /** Evaluates the rest of the generation with up to `concurrency` calls in flight. */
  async #finishGeneration(
    objective: ObjectiveFunction,
    firstIndex: number,
    firstValue: PromiseLike<unknown>,
  ): Promise<void> {
    const { concurrency = 1, signal } = this.#options;
    const inFlight = new Set<number>();
    const hasMore = (): boolean =>
      this.#next < this.#count && !this.#reachedTarget && !this.#interrupted;
    const settle = async (index: number, promised: unknown): Promise<void> => {
      inFlight.add(index);
      const value = await Promise.resolve(promised).catch((cause) =>
        inFlight.has(index) ? this.#fail("the objective", cause) : Number.NaN,
      );
      if (inFlight.delete(index)) this.#record(index, value);
    };
    const work = async (first?: Promise<void>): Promise<void> => {
      if (first) await first;
      while (hasMore()) {
        const index = this.#next++;
        await settle(index, this.#call(objective, index));
      }
    };
    const workers = [work(settle(firstIndex, firstValue))];
    while (workers.length < concurrency && hasMore()) workers.push(work());

    // An abort does not wait for calls in flight, which may never answer.
    await untilAborted(Promise.all(workers), signal);
    for (const index of inFlight) this.#driver.setValue(index, Number.NaN);
    inFlight.clear();
    await this.#endGeneration();
  }

  #endGeneration(): Promise<void> | undefined {
    this.#count = this.#driver.advance(this.#next);
    this.#next = 0;
    return this.#report();
  }

  #report(): Promise<void> | undefined {
    const { onGeneration, signal } = this.#options;
    if (!onGeneration || this.failure || this.#driver.generation === this.#reported) return;
    this.#reported = this.#driver.generation;
    const fail = (cause: unknown): void => void this.#fail("onGeneration", cause);
    try {
      const answer = onGeneration(this.#driver.search.state(false));
      if (isThenable(answer)) return untilAborted(Promise.resolve(answer).catch(fail), signal);
    } catch (cause) {
      fail(cause);
    }
    return undefined;
  }
}

function untilAborted(work: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (): void => {
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    signal?.addEventListener("abort", finish);
    // A timer, so that a call which aborts and then answers at once is still heard.
    if (signal?.aborted) setTimeout(finish);
    work.then(finish, reject);
  });
}
