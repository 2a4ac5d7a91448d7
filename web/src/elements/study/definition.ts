import { driveOptionTable } from "../../generated/tables.js";
import type { OptionRow, Values } from "../figure/attributes.js";
import type { Definition } from "../figure/configuration.js";
import { objectiveOption } from "../figure/objective.js";
import { searchOptions } from "../search/options.js";

const presets: Record<string, Values> = {
  "which-method": {
    objective: "ellipsoid",
    dimension: 20,
    condition: 1e6,
    rotation: "true",
    maxEvaluations: 30_000,
    confirm: false,
    target: 1e-8,
    runs: ["cmaes", "nelder-mead", "one-fifth", "cem", "de", "pso"].map((method) => ({ method })),
  },
  dimension: {
    objective: "sphere",
    sigma: 2,
    maxEvaluations: 15_000,
    target: 1e-8,
    sweep: "dimension",
    values: [2, 5, 10, 20],
    runs: [
      { method: "cmaes" },
      { method: "cem", populationSize: 100, eliteCount: 10, smoothing: 0.5 },
      { method: "one-fifth" },
    ],
  },
  rastrigin: {
    objective: "rastrigin",
    x0: [4, 4],
    sigma: 2,
    maxEvaluations: 20_000,
    target: 1e-6,
    confirm: false,
    seeds: 51,
    runs: [{ populationSize: 6 }, { populationSize: 50 }, { populationSize: 6, restarts: 9 }],
  },
  mppi: {
    model: "point-mass",
    gamma: 1,
    seeds: 16,
    sweep: "samples",
    values: [16, 64, 256],
    runs: [{ temperature: 0.1 }, { temperature: 1 }, { temperature: 10 }, { weighting: "cem" }],
  },
};

const ownOptions: readonly OptionRow[] = [
  objectiveOption,
  { name: "seeds", type: "integer", min: 1, max: 500, help: "How often each run is repeated." },
  { name: "sweep", type: "text", help: "An option that takes each of the values in turn." },
  { name: "values", type: "vector", help: "The values of the swept option." },
  {
    name: "measure",
    type: "choice",
    choices: ["best", "mean"],
    help: "What a search is judged by: its best value or, as under noise, the value at its mean.",
  },
];

export const definition: Definition = {
  options: [
    ...ownOptions,
    ...searchOptions,
    ...driveOptionTable.filter(({ name }) => !searchOptions.some((row) => row.name === name)),
  ],
  presets,
  defaults: ({ objective, model }) => ({
    seeds: 15,
    ...(objective === undefined && model === undefined && { preset: "which-method" }),
  }),
};
