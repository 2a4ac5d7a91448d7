import type { CoreStop } from "../wasm/search.js";

/** Why a search has ended. */
export type Stop = NonNullable<CoreStop> | "aborted";

/** A point and its value. */
export interface Pair {
  x: number[];
  f: number;
}

/** The part of the state that is cheap to make in every generation. */
export interface Progress {
  generation: number;
  evaluations: number;
  /** The best pair evaluated, or null while no value has been finite. */
  best: Pair | null;
  stop: Stop | null;
  restarts: number;
  populationSize: number;
  /** Whether the next points are probes around the best one, and not the method's own. */
  confirming: boolean;
  /** The centre of the search: a cloud's mean, or the best point that the method holds. */
  mean: number[];
  sigma?: number;
}

/** The constants of CMA-ES. */
export interface CmaParameters {
  weights: number[];
  mueff: number;
  chiN: number;
  cSigma: number;
  dSigma: number;
  cC: number;
  c1: number;
  cMu: number;
}

/** A snapshot of an optimizer. Each method has the fields that apply to it. */
export interface OptimizerState extends Progress {
  /** C, without σ². A diagonal one is left out above 100 variables. */
  covariance?: number[][];
  /** The diagonal of C. */
  variances?: number[];
  pathSigma?: number[];
  pathC?: number[];
  hSigma?: boolean;
  parameters?: CmaParameters;
  /** Nelder-Mead's vertices, the best first, and the name of its last move. */
  simplex?: number[][];
  move?: string;
  /** The points that a population keeps between generations. */
  members?: number[][];
  /** The smoothed share of the (1+1)-CMA-ES's steps that succeed. */
  successRate?: number;
  /** With `noiseHandling`, how many evaluations each value now averages. */
  repeats?: number;
}

export interface Result extends Pair {
  evaluations: number;
  generations: number;
  stop: Stop;
  seed: number;
  /** For a formula, the name of each entry of `x`. */
  variables?: readonly string[];
  /** With `noiseHandling`, the cloud's centre: a better estimate than the luckiest point `x`. */
  mean?: number[];
}
