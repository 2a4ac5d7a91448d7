import { objectiveOptionTable, searchOptionTable } from "../../generated/tables.js";
import type { OptionRow } from "../figure/attributes.js";
import { type Definition, labelOption } from "../figure/configuration.js";
import { objectiveOption } from "../figure/objective.js";
import { presets } from "./presets.js";

const views = ["landscape", "generation", "optimizer", "fog"];

export const chartNames = ["score", "sigma", "axes", "coordinates", "condition"] as const;
export type ChartName = (typeof chartNames)[number];

/** The fields of an objective's record that are attributes too, so that a slider can move them. */
export const objectiveOptions: readonly OptionRow[] = objectiveOptionTable.filter(
  ({ name }) => !["name", "formula", "seed"].includes(name),
);

/** All that describes a search and its problem. */
export const searchOptions: readonly OptionRow[] = [...objectiveOptions, ...searchOptionTable];

/** What a `<fogwalk-run>` takes. */
export const runOptions: readonly OptionRow[] = [
  ...searchOptionTable.filter(({ name }) => name !== "target"),
  ...objectiveOptions.filter(({ name }) => name === "transform" || name === "noise"),
  labelOption,
];

const figureOptions: readonly OptionRow[] = [
  objectiveOption,
  { name: "view", type: "choice", choices: views, help: "How the run is shown." },
  {
    name: "follow",
    type: "choice",
    choices: ["auto", "all", "none", ..."12345678"],
    help: "What the camera follows: the first run and then all, all, nothing, or one run.",
  },
  {
    name: "score",
    type: "choice",
    choices: ["mean", "best"],
    help: "What is charted and held against the target: f(mean), or the best value so far.",
  },
  { name: "charts", type: "text", help: `Some of ${chartNames.join(", ")}; or none.` },
  { name: "xRange", type: "vector", help: "The ends of the first variable in the overview." },
  { name: "yRange", type: "vector", help: "The ends of the second variable in the overview." },
  { name: "xLabel", type: "text", help: "The title of the horizontal axis." },
  { name: "yLabel", type: "text", help: "The title of the vertical axis." },
  { name: "pace", type: "number", min: 0.1, max: 1000, help: "Frames a second at the start." },
];

export const definition: Definition = {
  options: [...figureOptions, ...searchOptions],
  presets,
  // A preset shows the textbook method, without the probes that confirm a result.
  defaults: ({ objective, preset = objective === undefined ? "banana-valley" : undefined }) => ({
    preset,
    confirm: preset === undefined,
  }),
};
