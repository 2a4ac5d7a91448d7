import { asRecord, factsOf, type ObjectiveDescription } from "../../api/objective.js";
import type { Objective } from "../../generated/core.js";
import { clamp, mix } from "../../scene/geometry.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import { boundsOn, fillsRegion } from "./entries.js";

/**
 * The library starts a formula at the origin or amid its bounds, which is where authors put the
 * minimum. A figure starts aside, at no round number, if the formula has a value there.
 */
function startAside(core: Core, run: Values, formula: ObjectiveDescription): number[] | undefined {
  const objective = core.createObjective(formula, 0) as Objective;
  const start = (objective.facts().start as number[]).map((_, axis) => {
    const [low, high] = boundsOn(run, axis);
    const offset = axis % 2 ? 1.7 : 2.4;
    return high - low < 1e6 ? mix(low, high, 0.5 + offset / 10) : clamp(offset, low, high);
  });
  core.objectiveExchange().set(start);
  objective.evaluate(1);
  objective.delete();
  return Number.isFinite(core.objectiveExchange()[start.length]) ? start : undefined;
}

/**
 * A run's options, with the start and the spread that a picture needs. The library scales each
 * variable by its size in `x0`. On a map that is only a place, so the cloud starts round.
 */
export function withStart(core: Core, run: Values, objective: ObjectiveDescription | null): Values {
  if (run.simplex) return run;
  const isBuiltin = objective && asRecord(objective).name;
  const x0 = (run.x0 ?? (objective && !isBuiltin ? startAside(core, run, objective) : undefined)) as
    | number[]
    | undefined;
  // Bounds give the scale, and a built-in's domain gives the region.
  if ("sigma" in run || ("lower" in run && "upper" in run) || (isBuiltin && fillsRegion(run)))
    return { ...run, x0 };
  const start = x0 ?? (objective ? factsOf(core, objective).start : []);
  return { ...run, x0, sigma: start.reduce((size, x) => Math.max(size, Math.abs(x)), 1) };
}
