import type { Objective as CoreObjective } from "../generated/core.js";
import type { ObjectiveOptions } from "../generated/options.js";
import { objectiveTable } from "../generated/tables.js";
import { Handle } from "../wasm/handle.js";
import type { Core } from "../wasm/load.js";
import { coreForHandle } from "./pace.js";
import { checkNumbers, refusal } from "./refusal.js";

export type { ObjectiveOptions };

export type BuiltinName = (typeof objectiveTable)[number]["name"];

/** What the core reads: a formula, a built-in's name, or either with options. */
export type ObjectiveDescription = BuiltinName | (string & {}) | ObjectiveOptions;

/** An objective that runs wholly in the core. */
export type ObjectiveLike = ObjectiveDescription | Objective;

/** What the core's `facts()` gives. */
export interface ObjectiveFacts {
  /** The names of the variables, in the order in which a point lists them. */
  readonly variables: readonly string[];
  /** The usual start. A formula's is the origin. */
  readonly start: readonly number[];
  /** The usual domain, which is no constraint. A formula's is infinite. */
  readonly lower: readonly number[];
  readonly upper: readonly number[];
  /** The known global minima. A formula has none. */
  readonly minima: readonly (readonly number[])[];
  /** The value at the minima, without noise. */
  readonly minimum: number | null;
}

/** A compiled formula or a built-in test function. */
export interface Objective extends ObjectiveFacts {
  readonly dimension: number;
  evaluate(point: ArrayLike<number>): number;
  /** The values of a list of points, or of points that lie one after another in one array. */
  evaluateMany(points: readonly ArrayLike<number>[] | Float64Array): Float64Array;
  /** The second derivatives without noise, by central differences. */
  hessian(point: ArrayLike<number>): number[][];
  dispose(): void;
}

/** Points cross in batches of about this many numbers, which stay in the processor's cache. */
const batchNumbers = 4096;

const descriptions = new WeakMap<object, () => ObjectiveDescription>();
let view: Float64Array = new Float64Array();

/** The core's buffer for points and values. A view of it empties when the memory grows. */
function exchange(core: Core): Float64Array {
  if (view.length === 0) view = core.objectiveExchange();
  return view;
}

function flatten(points: readonly ArrayLike<number>[] | Float64Array, dimension: number) {
  if (points instanceof Float64Array && points.length % dimension === 0) return points;
  if (!Array.isArray(points)) {
    throw refusal(
      "points",
      points,
      `a list of points, or a Float64Array with ${dimension} numbers for each`,
    );
  }
  const flat = new Float64Array(points.length * dimension);
  for (let j = 0; j < points.length; j++) {
    checkNumbers(`points[${j}]`, points[j], dimension);
    flat.set(points[j], j * dimension);
  }
  return flat;
}

function evaluateFlat(core: Core, objective: CoreObjective, flat: Float64Array, dimension: number) {
  const values = new Float64Array(flat.length / dimension);
  const batch = Math.ceil(batchNumbers / (dimension + 1));
  for (let first = 0; first < values.length; first += batch) {
    const count = Math.min(batch, values.length - first);
    const size = count * dimension;
    exchange(core).set(flat.subarray(first * dimension, first * dimension + size));
    objective.evaluate(count);
    values.set(exchange(core).subarray(size, size + count), first);
  }
  return values;
}

/** The row of the built-in that has this name, if any has. */
export function builtinNamed(name: unknown) {
  return objectiveTable.find((row) => row.name === name);
}

/** A description in its long form, which can take more fields. */
export function asRecord(description: ObjectiveDescription): ObjectiveOptions {
  if (typeof description !== "string") return description;
  return builtinNamed(description) ? { name: description } : { formula: description };
}

/** It refuses a description that the core cannot read. */
export function factsOf(core: Core, description: ObjectiveDescription): ObjectiveFacts {
  const objective = core.createObjective(description, 0) as CoreObjective;
  const facts = objective.facts();
  objective.delete();
  return facts;
}

/** Compiles a formula, or sets up a built-in test function. */
export async function createObjective(source: ObjectiveLike): Promise<Objective> {
  const core = await coreForHandle();
  const description = describeObjective(source);
  const handle = new Handle(core.createObjective(description, 0) as CoreObjective, "objective");
  const facts: ObjectiveFacts = handle.object.facts();
  const dimension = facts.variables.length;
  // A private copy, with a built-in's size settled.
  const settled = { ...structuredClone(asRecord(description)), dimension };
  const objective: Objective = {
    ...facts,
    dimension,
    evaluate(point) {
      checkNumbers("point", point, dimension);
      const numbers = exchange(core);
      for (let i = 0; i < dimension; i++) numbers[i] = point[i] as number;
      handle.object.evaluate(1);
      return exchange(core)[dimension] as number;
    },
    evaluateMany: (points) =>
      evaluateFlat(core, handle.object, flatten(points, dimension), dimension),
    hessian(point) {
      checkNumbers("point", point, dimension);
      return handle.object.hessian(Array.from(point));
    },
    dispose: () => handle.dispose(),
  };
  descriptions.set(objective, () => handle.object && settled);
  return objective;
}

/** The plain description that the core reads. A disposed objective is an error. */
export function describeObjective(objective: ObjectiveLike): ObjectiveDescription {
  return descriptions.get(objective as object)?.() ?? (objective as ObjectiveDescription);
}
