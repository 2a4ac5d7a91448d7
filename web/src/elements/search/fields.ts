import { methodTable } from "../../generated/tables.js";
import { attributeName, type Values } from "../figure/attributes.js";
import type { Configuration } from "../figure/configuration.js";
import type { Field } from "../figure/settings.js";
import type { SearchWords } from "../words/index.js";
import { methodOf, takes } from "./entries.js";
import type { RunState } from "./frame.js";
import { methodName, runNames } from "./names.js";

const sliders: Record<string, Partial<Field>> = {
  sigma: { slider: [0.01, 100], log: true },
  populationSize: { slider: [4, 200], log: true },
  condition: { slider: [1, 1000], log: true },
};

/** Options of a method that are for its specialists, or that the figure has a handle for. */
const unlisted = ["simplex", "c1", "cMu", "cC", "cSigma", "dSigma", "decomposition"];

export function fieldOf(name: string, values: Values, words: SearchWords): Field {
  const label = words.options[name] ?? attributeName(name).replaceAll("-", " ");
  return { name, label, ...(!Array.isArray(values[name]) && sliders[name]) };
}

/** What "Settings" offers. A preset keeps its problem, and rivals keep their methods. */
export function searchFields(
  { values, preset }: Configuration,
  entries: readonly Values[],
  words: SearchWords,
  run: RunState | undefined,
): Field[] {
  const field = (name: string, more?: Partial<Field>) => ({
    ...fieldOf(name, values, words),
    ...more,
  });
  const [first = values] = entries;
  const isFree = entries.length <= 1 && preset === undefined;
  const methods = Object.fromEntries(
    methodTable.map(({ name }) => [name, methodName(name, words)]),
  );
  const own = methodOf(first)?.options ?? [];
  const shared = entries.some((entry) => takes(entry, "populationSize")) ? ["populationSize"] : [];
  const tuning: readonly string[] = isFree
    ? own.filter((name) => !unlisted.includes(name) && takes(first, name))
    : shared;
  const runs =
    entries.length > 1 ? runNames(entries, words).map((name, index) => [index + 1, name]) : [];
  const views: Record<string, string> = { ...words.views };
  if (run && !run.root?.length) delete views.optimizer;
  if (run && !(views.optimizer && run.parameters)) delete views.generation;
  return [
    ...(preset === undefined && typeof values.objective !== "function" ? [field("objective")] : []),
    ...(isFree ? [field("method", { choices: methods, fallback: "cmaes" })] : []),
    ...(first.simplex ? [] : [field("sigma")]),
    ...tuning.map((name) => field(name)),
    ...(preset === undefined ? [field("confirm")] : []),
    field("view", { choices: views, fallback: "landscape" }),
    field("follow", {
      choices: { ...words.follows, ...Object.fromEntries(runs) },
      fallback: "auto",
    }),
  ];
}
