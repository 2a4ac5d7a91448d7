import type { DriveOptions } from "../../generated/options.js";
import { driveOptionTable } from "../../generated/tables.js";
import { clamp } from "../../scene/geometry.js";
import type { Core } from "../../wasm/load.js";
import {
  type OptionRow,
  parseWords,
  readAttributes,
  refuseMisspelt,
  type Values,
} from "../figure/attributes.js";
import { type Definition, labelOption, runElements } from "../figure/configuration.js";

export type Weighting = NonNullable<DriveOptions["weighting"]>;

/** The three of the tutorials: one cycle, three weightings. */
export const sideBySide = "mppi, cem, best";

const mostRivals = 4;

export const definition: Definition = {
  options: [
    ...driveOptionTable,
    { name: "compare", type: "text", help: 'Weightings to show side by side: "mppi, cem, best".' },
    { name: "plot", type: "text", help: "One or two state variables to draw." },
    {
      name: "view",
      type: "choice",
      choices: ["time", "decision"],
      default: "time",
      help: "The charts that it opens with: J and K_eff, or the weights and the cost's terms.",
    },
  ],
  presets: {
    "point-mass": {},
    weightings: { compare: sideBySide },
    slalom: {
      obstacles: [
        { x: 1.2, y: 0.45, radius: 0.6 },
        { x: 1.5, y: -1.45, radius: 0.6 },
        { x: 3.1, y: -0.55, radius: 0.65 },
        { x: 3, y: 1.45, radius: 0.6 },
      ],
      samples: 1024,
    },
    car: { model: "car" },
    pendulum: { model: "pendulum" },
  },
};

/** Rivals share the task, so that one picture and one clock serve them all. */
const shared = ["model", "goal", "obstacles", "dt", "start", "steps"];
const rivalOptions: readonly OptionRow[] = [
  ...driveOptionTable.filter(({ name }) => !shared.includes(name)),
  labelOption,
];

/** The `<fogwalk-run>` children, else the words of `compare`. */
function rivalSources(figure: Element, { compare = "" }: Values): (Element | string)[] {
  const children = runElements(figure);
  return children.length > 0 ? children : parseWords(String(compare).toLowerCase());
}

/** It never throws, so that the figure takes its size whatever is wrong with it. */
export function countRivals(figure: Element, values: Values): number {
  return clamp(rivalSources(figure, values).length, 1, mostRivals);
}

/** The options that set each controller apart. */
export function readRivals(figure: Element, values: Values, core: Core): Values[] {
  const sources = rivalSources(figure, values);
  if (sources.length > mostRivals) {
    throw new Error(`there are ${sources.length} controllers; the limit is ${mostRivals}`);
  }
  if (sources.length === 0) return [{}];
  return sources.map((source) => {
    if (typeof source === "string") return { weighting: source };
    const stray = shared.find((name) => source.hasAttribute(name));
    if (stray) throw new Error(`${stray} belongs on <fogwalk-mppi>, since every run shares it`);
    refuseMisspelt(source, rivalOptions, core.didYouMean);
    return readAttributes(source, rivalOptions);
  });
}

/** The options that have no meaning for a weighting, each as undefined. */
export function ignoredBy(weighting: unknown = "mppi"): Values {
  return {
    ...(weighting !== "mppi" && { temperature: undefined }),
    ...(!String(weighting).endsWith("cem") && { eliteCount: undefined }),
  };
}
