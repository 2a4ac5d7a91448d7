import type { CmaParameters } from "../../api/state.js";
import { type Cloud, cloudOf } from "../../layers/cloud.js";
import type { Moment } from "../../run/player.js";
import type { Point } from "../../scene/geometry.js";
import type { Race } from "./simulation.js";

export type Matrix = readonly (readonly number[])[];

/** The parts of a generation that is shown slowly, one a frame. */
export const phases = [
  "sample",
  "rank",
  "mean",
  "pathSigma",
  "pathC",
  "covariance",
  "sigma",
] as const;
export const phaseCount = phases.length;

/** What is kept of each generation of a run. A number that the method lacks is NaN. */
export interface Milestone {
  readonly frame: number;
  readonly generation: number;
  readonly evaluations: number;
  readonly score: number;
  readonly sigma: number;
  readonly axisRatio: number;
  readonly angle: number;
  readonly condition: number;
  readonly restarts: number;
  readonly last: boolean;
  /** About one standard deviation along each of the first two variables. */
  readonly reach: Point;
  /** In reaches. A view of a smaller radius would show the values' rounding error. */
  readonly closest: number;
  readonly mean: readonly number[];
  readonly axes: readonly number[];
}

/** An evolution path is what is `kept` of the old one, plus what this generation has `added`. */
export interface PathTerms {
  readonly kept: Point;
  readonly added: Point;
  readonly path: Point;
  readonly length: number;
  readonly oldLength: number;
}

/** One CMA-ES generation in two variables, as cpp/analysis/anatomy.h takes it apart. */
export interface Anatomy {
  readonly parameters: CmaParameters;
  readonly oldMean: Point;
  readonly oldSigma: number;
  readonly oldCovariance: Matrix;
  readonly steps: readonly Point[];
  readonly meanStep: Point;
  readonly pathSigma: PathTerms;
  readonly pathC: PathTerms;
  /** The new C is `decay` C + c₁ `rankOne` + c_μ `rankMu`. */
  readonly decay: number;
  readonly rankOne: Matrix;
  readonly rankMu: Matrix;
}

/** A search's state, with the points that it was last told. */
export interface RunState {
  readonly generation: number;
  readonly stop: string | null;
  readonly best: { readonly x: readonly number[]; readonly f: number } | null;
  readonly populationSize: number;
  readonly restarts: number;
  readonly confirming: boolean;
  readonly mean: readonly number[];
  readonly covariance?: Matrix;
  readonly simplex?: Matrix;
  readonly members?: Matrix;
  readonly move?: string;
  readonly points: readonly Point[];
  readonly values: readonly number[];
  readonly weights: readonly number[];
  /** σ C^½, in two variables. */
  readonly root?: readonly Point[];
  /** Of CMA-ES with a covariance matrix. */
  readonly parameters?: CmaParameters;
  /** Where a generation is shown slowly. */
  readonly anatomy?: Anatomy | null;
}

export interface Run extends RunState {
  readonly index: number;
  readonly now: Milestone;
  /** It may reach beyond `now`. */
  readonly past: readonly Milestone[];
}

export interface RaceFrame {
  readonly race: Race;
  readonly frame: number;
  /** The place in `phases`, and 0 in the other views. */
  readonly phase: number;
  /** In evaluations. */
  readonly clock: number;
  readonly runs: readonly Run[];
}

export type RaceMoment = Moment<RaceFrame, readonly Milestone[]>;

export function runCloud({ mean, covariance, now }: Run): Cloud | undefined {
  return covariance && cloudOf({ mean, covariance, sigma: now.sigma });
}

/** Each run, with what it was in the frame that is fading out. */
export function pairs({ previous, current }: RaceMoment): [before: Run, run: Run][] {
  return current.runs.map((run) => {
    const before = previous.runs[run.index];
    return [before?.now.restarts === run.now.restarts ? before : run, run];
  });
}
