import {
  asRecord,
  describeObjective,
  factsOf,
  type ObjectiveDescription,
  type ObjectiveLike,
} from "../../api/objective.js";
import { methodTable } from "../../generated/tables.js";
import { clamp, type Interval, toPoint } from "../../scene/geometry.js";
import type { Core } from "../../wasm/load.js";
import {
  attributeName,
  type OptionRow,
  readAttributes,
  refuseMisspelt,
  type Values,
} from "../figure/attributes.js";
import { type Configuration, runElements } from "../figure/configuration.js";
import type { Evaluate } from "../figure/objective.js";
import { definition, objectiveOptions, runOptions } from "./options.js";
import type { Preset } from "./presets.js";

export function pick(values: Values, rows: readonly Pick<OptionRow, "name">[]): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([name]) => rows.some((row) => row.name === name)),
  );
}

export function methodOf({ method = "cmaes" }: Values) {
  return methodTable.find(({ name }) => name === method);
}

/** A method that takes the bounds itself samples a whole region at first, and not around the start. */
export function fillsRegion(options: Values): boolean {
  return methodOf(options)?.keepsBounds ?? false;
}

/** Whether a run with these options would make any use of another. */
export function takes(options: Values, name: string): boolean {
  const lists = (method?: { options: readonly string[] }) => method?.options.includes(name);
  if (options.covariance === "none" && ["c1", "cMu", "cC", "active"].includes(name)) return false;
  return lists(methodOf(options)) || !methodTable.some(lists);
}

/** Maps the runs. An error says in which of several it lies. */
export function eachRun<Run, Result>(runs: readonly Run[], action: (run: Run) => Result): Result[] {
  return runs.map((run, index) => {
    try {
      return action(run);
    } catch (error) {
      throw runs.length > 1 ? new Error(`run ${index + 1}: ${(error as Error).message}`) : error;
    }
  });
}

/**
 * Each run's options. A child's own attributes come first, then the figure's, then the preset's. An
 * option of the figure's that no run takes is left in, for the core to refuse.
 */
export function readEntries(figure: Element, { values, given }: Configuration): Values[] {
  const [change] = Object.keys(pick(given, objectiveOptions));
  if (change && typeof given.objective === "function") {
    throw new Error(`${change} changes a formula or a built-in, and objective is a function`);
  }
  const children = eachRun(runElements(figure), (child) => readAttributes(child, runOptions));
  const chosen = children.length > 0 || "method" in given || "covariance" in given;
  const fromPreset = (!chosen && (values as Preset).runs) || [{}];
  const layers =
    children.length > 0
      ? children.map((own) => ({ own, shared: values }))
      : fromPreset.map((run) => ({ own: {}, shared: { ...values, ...run, ...given } }));
  const runs = values.view === "generation" ? layers.slice(0, 1) : layers;
  const taken = (name: string) =>
    runs.some(({ own, shared }) => takes({ ...shared, ...own }, name));

  return runs.map(({ own, shared }) => {
    const inherited = Object.entries(pick(shared, runOptions)).filter(
      ([name]) => takes({ ...shared, ...own }, name) || (name in given && !taken(name)),
    );
    const entry: Record<string, unknown> = { ...Object.fromEntries(inherited), ...own };
    const written: Values = { ...given, ...own };
    // A start that the author gave replaces a preset's simplex, and another size its start.
    if (written.x0 && !written.simplex) delete entry.simplex;
    const size = (entry.x0 as number[] | undefined)?.length;
    if (!written.x0 && written.dimension && written.dimension !== size) delete entry.x0;
    return entry;
  });
}

/** Refuses the attributes that would otherwise be passed over in silence. */
export function refuseUnused(
  figure: Element,
  suggest: (typed: string, names: string[]) => string,
): void {
  eachRun(runElements(figure), (child) => {
    const shared = definition.options.find(
      (row) => !runOptions.includes(row) && child.hasAttribute(attributeName(row.name)),
    );
    if (shared)
      throw new Error(`${attributeName(shared.name)} belongs on <fogwalk-search>, not on a run`);
    refuseMisspelt(child, runOptions, suggest);
  });
}

/** A run's bounds on a variable. */
export function boundsOn({ lower = -Infinity, upper = Infinity }: Values, axis: number): Interval {
  return toPoint([lower, upper].map((end) => (Array.isArray(end) ? end[axis] : end)));
}

/** A landscape reaches past the bounds, where the author's function must not be called. */
export function confined(objective: Evaluate, runs: readonly Values[]): Evaluate {
  const hull: Interval[] = [];
  const end = (axis: number, side: 0 | 1) => runs.map((run) => boundsOn(run, axis)[side]);
  return (point) =>
    objective(
      point.map((x, axis) => {
        hull[axis] ??= [Math.min(...end(axis, 0)), Math.max(...end(axis, 1))];
        return clamp(x, ...hull[axis]);
      }),
    );
}

/** The objective as the core reads it, with the attributes that reshape it. */
export function objectiveOf(core: Core, values: Values): ObjectiveDescription {
  const changes = pick(values, objectiveOptions);
  if (typeof changes.rotation === "string") {
    const text = changes.rotation;
    const rotation = { "": true, true: true, false: false }[text] ?? Number(text);
    Object.assign(changes, { rotation });
  }
  const objective = describeObjective(values.objective as ObjectiveLike);
  if (Object.keys(changes).length === 0) return objective;
  // In a record, a misspelt name would pass for a formula of one variable.
  if (typeof objective === "string") factsOf(core, objective);
  return { ...asRecord(objective), ...changes };
}
