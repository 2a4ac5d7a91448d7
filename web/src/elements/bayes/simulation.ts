import type { Simulation } from "../../run/timeline.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import { fromCube, type Problem, survey, toCube } from "./problem.js";

export type Acquisition = "ei" | "ucb";

export interface Observation {
  readonly x: readonly number[];
  readonly f: number;
  /** The reader chose it. */
  readonly picked: boolean;
}

/** Values on a square grid or a line, the first variable running fastest. */
export type Grid = readonly number[];

/** What the core's `posterior` gives. */
interface Posterior {
  readonly next: readonly number[];
  /** It belongs to the first design, which does not follow the acquisition. */
  readonly spreading: boolean;
  /** The acquisition is highest on a point that has been evaluated, so `next` is elsewhere. */
  readonly peakIsKnown?: boolean;
  readonly lengthScales?: readonly number[];
  readonly fields?: readonly [mean: Grid, low: Grid, high: Grid, deviation: Grid, worth: Grid];
}

/** All that a frame depends on. */
interface Course {
  readonly observations: readonly Observation[];
  readonly acquisition: Acquisition;
  /** The point that the reader wants next. */
  readonly pick?: readonly number[] | undefined;
}

export type BayesEdit = Partial<Pick<Course, "acquisition" | "pick">>;

export interface BayesFrame extends Course, Posterior {
  readonly core: Core;
  readonly problem: Problem;
  readonly truth: Grid;
  readonly best: Observation | undefined;
}

/** Each frame is fitted afresh, which past this takes too long for an animation. */
export const mostEvaluations = 100;

/** One evaluation a frame. Frame 0 has the author's points, or else the method's first design. */
export class BayesSimulation implements Simulation<BayesFrame, BayesEdit, never, Course> {
  readonly expectedLength: number;
  readonly #core: Core;
  readonly #problem: Problem;
  readonly #values: Values;
  readonly #truth: Grid;
  readonly #budget: number;
  /** Every value so far, so that a replay sees the same noise and calls nobody's code again. */
  readonly #known = new Map<string, number>();
  #course: Course;

  constructor(core: Core, problem: Problem, values: Values) {
    const dimension = problem.box.length;
    this.#core = core;
    this.#problem = problem;
    this.#values = values;
    this.#truth = survey(problem, dimension === 1 ? 400 : 80);
    this.#budget = (values.maxEvaluations as number | undefined) ?? (dimension === 1 ? 14 : 30);
    this.#course = { observations: [], acquisition: values.acquisition as Acquisition };

    let points = values.points as number[][] | undefined;
    // In one variable, "0, 1, 2" is three points.
    if (dimension === 1 && points?.length === 1) points = points.flat().map((x) => [x]);
    for (const [index, point] of points?.entries() ?? []) {
      const inside = toCube(problem, point).every((share) => share >= 0 && share <= 1);
      if (!inside || point.length !== dimension || index >= mostEvaluations) {
        throw new Error(
          `points[${index}] is [${point.join(", ")}]; it must have length ${dimension}, lie within the bounds, and be among the first ${mostEvaluations}`,
        );
      }
      this.#evaluate(point, false);
    }
    while (!points && !this.finished && this.#posterior(0).spreading) this.advance();
    if (!this.#best() && !this.#truth.some(Number.isFinite)) {
      throw new Error("objective has no finite value between lower and upper");
    }
    this.expectedLength = this.#budget - this.#count;
  }

  get #count(): number {
    return this.#course.observations.length;
  }

  get finished(): boolean {
    return this.#count >= (this.#course.pick ? mostEvaluations : this.#budget);
  }

  advance(): void {
    const { pick } = this.#course;
    this.#evaluate(pick ?? fromCube(this.#problem, this.#posterior(0).next), pick !== undefined);
  }

  apply(edit: BayesEdit): void {
    this.#course = { ...this.#course, pick: undefined, ...edit };
  }

  view(): BayesFrame {
    const problem = this.#problem;
    const posterior = this.#posterior(problem.box.length === 1 ? 400 : 48);
    return {
      ...this.#course,
      ...posterior,
      next: this.#course.pick ?? fromCube(problem, posterior.next),
      core: this.#core,
      problem,
      truth: this.#truth,
      best: this.#best(),
    };
  }

  checkpoint(): Course {
    return this.#course;
  }

  restore(course: Course): void {
    this.#course = course;
  }

  dispose(): void {
    this.#problem.dispose();
  }

  #best(): Observation | undefined {
    const finite = this.#course.observations.filter(({ f }) => Number.isFinite(f));
    return finite.sort((a, b) => a.f - b.f)[0];
  }

  #evaluate(x: readonly number[], picked: boolean): void {
    const { observations, acquisition } = this.#course;
    const key = `${this.#count} ${x}`;
    const f = this.#known.get(key) ?? this.#problem.evaluate([...x]);
    this.#known.set(key, f);
    this.#course = { observations: [...observations, { x, f, picked }], acquisition };
  }

  #posterior(side: number): Posterior {
    const { observations, acquisition } = this.#course;
    return this.#core.posterior({
      dimension: this.#problem.box.length,
      points: observations.flatMap(({ x }) => toCube(this.#problem, x)),
      values: observations.map(({ f }) => f),
      exact: this.#problem.noiseless === true,
      rbf: this.#values.kernel === "rbf",
      ucb: acquisition === "ucb",
      seed: this.#values.seed,
      side,
    });
  }
}
