import {
  asRecord,
  createObjective,
  describeObjective,
  type ObjectiveLike,
} from "../../api/objective.js";
import { clamp, type Interval, mix } from "../../scene/geometry.js";
import { freedOnError } from "../../wasm/handle.js";
import type { Values } from "../figure/attributes.js";
import { authorsFunction, type Evaluate } from "../figure/objective.js";

/** An objective of one or two variables, on a box. */
export interface Problem {
  readonly variables: readonly string[];
  readonly box: readonly Interval[];
  readonly evaluate: Evaluate;
  /** Without noise, for drawing. */
  readonly exact: Evaluate;
  /** Known to have no noise, which cannot be said of an author's function. */
  readonly noiseless?: boolean;
  dispose(): void;
}

/** Half the width of the box, where neither the author nor the objective gives one. */
const reach = 5;

function readBox(values: Values, usual: readonly Interval[]): Interval[] {
  if (usual.length > 2)
    throw new Error(`objective has ${usual.length} variables; it must have 1 or 2`);
  const read = (name: string, index: number) => {
    const given = values[name] as number | number[] | undefined;
    if (typeof given !== "object") return given;
    if (given.length === usual.length) return given[index];
    throw new Error(`${name} has length ${given.length}; it must have length ${usual.length}`);
  };
  return usual.map(([from, to], index) => {
    const low = read("lower", index) ?? (Number.isFinite(from) ? from : -reach);
    const high = read("upper", index) ?? (Number.isFinite(to) ? to : reach);
    if (low < high && high - low < Infinity) return [low, high];
    throw new Error(`lower is ${low} and upper is ${high}; both must be finite, with lower less`);
  });
}

/** The problem on the objective's usual domain. */
async function usualProblem({ objective, lower, upper }: Values): Promise<Problem> {
  const evaluate = authorsFunction(objective);
  if (evaluate) {
    const dimension = [lower, upper].find(Array.isArray)?.length ?? 1;
    const box = Array<Interval>(dimension).fill([-reach, reach]);
    return { variables: ["x", "y"], box, evaluate, exact: evaluate, dispose() {} };
  }
  const source = describeObjective(objective as ObjectiveLike);
  const given = await createObjective(source);
  const record = asRecord(source);
  const quiet = record.noise ? await createObjective({ ...record, noise: 0 }) : given;
  return {
    variables: given.variables,
    box: given.lower.map((low, index): Interval => [low, given.upper[index] as number]),
    evaluate: given.evaluate,
    exact: quiet.evaluate,
    noiseless: quiet === given,
    dispose() {
      given.dispose();
      quiet.dispose();
    },
  };
}

export async function readProblem(values: Values): Promise<Problem> {
  const problem = await usualProblem(values);
  return { ...problem, box: freedOnError(problem, () => readBox(values, problem.box)) };
}

/** The point of the box that a point of the unit cube stands for. */
export function fromCube({ box }: Problem, shares: readonly number[]): number[] {
  return box.map((ends, index) => clamp(mix(...ends, shares[index] as number), ...ends));
}

export function toCube({ box }: Problem, point: readonly number[]): number[] {
  return box.map(([low, high], index) => ((point[index] as number) - low) / (high - low));
}

/** The objective on a grid with `side` nodes each way, the first variable running fastest. */
export function survey(problem: Problem, side: number): number[] {
  return Array.from({ length: side ** problem.box.length }, (_, index) => {
    const node = [index % side, Math.floor(index / side)].map((place) => place / (side - 1));
    return problem.exact(fromCube(problem, node));
  });
}
