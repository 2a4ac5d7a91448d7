import type { Values } from "../figure/attributes.js";
import type { SearchWords } from "../words/index.js";
import { fillsRegion, methodOf } from "./entries.js";

const symbols: Record<string, string> = {
  populationSize: "λ",
  sigma: "σ",
  dimension: "n",
  covariance: "C",
};
const transforms: Record<string, string> = {
  log1p: "ln(1 + f)",
  sqrt: "√f",
  cube: "f³",
  affine: "1000f + 7",
};

export function methodName(method: unknown, words: SearchWords): string {
  return words.methods[String(method)] ?? methodOf({ method })?.title ?? String(method);
}

/** A method without a cloud has no mean, and stands at its best point. Beside a cloud, both are f. */
export function scoreName(
  { score }: Values,
  entries: readonly Values[],
  words: SearchWords,
): string {
  const isBest = (entry: Values) =>
    score === "best" || entry.method === "nelder-mead" || fillsRegion(entry);
  if (!entries.some(isBest)) return words.meanValue;
  return entries.every(isBest) ? words.bestValue : "f";
}

function baseName({ method = "cmaes", covariance }: Values, words: SearchWords): string {
  return (method === "cmaes" && words.forms[String(covariance)]) || methodName(method, words);
}

/** Options in short: "λ = 6, restarts = 9". */
export function optionsInShort(options: Values, words: SearchWords): string {
  const short = ([name, value]: [string, unknown]) => {
    if (name === "transform") return transforms[String(value)] ?? "f";
    if (name === "restartStrategy") return String(value).toUpperCase();
    if (name === "rotation") return value ? words.options.rotation : words.options.aligned;
    const title = symbols[name] ?? words.options[name] ?? name;
    return value === true ? title : `${title} = ${value}`;
  };
  return Object.entries(options).map(short).join(", ");
}

/** Each run's label, else its method's name with whatever tells it from another of that method. */
export function runNames(entries: readonly Values[], words: SearchWords): string[] {
  return entries.map((entry) => {
    if (entry.label) return String(entry.label);
    const base = baseName(entry, words);
    const twins = entries.filter((other) => baseName(other, words) === base);
    const own = Object.entries(entry).filter(
      ([name, value]) => name !== "method" && twins.some((twin) => `${twin[name]}` !== `${value}`),
    );
    return own.length > 0 ? `${base}, ${optionsInShort(Object.fromEntries(own), words)}` : base;
  });
}
