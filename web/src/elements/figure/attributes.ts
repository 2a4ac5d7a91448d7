import { refusal } from "../../api/refusal.js";

/** A row of an option table, as the core exports it. A figure's own options take the same form. */
export interface OptionRow {
  readonly name: string;
  /** `flag`, `integer`, `number`, `choice`, `text`, `numbers`, `vector`, `matrix` or `data`. */
  readonly type: string;
  readonly help: string;
  /** For a figure's own options. The core checks the range of each of its own. */
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  readonly default?: string | number | boolean;
}

/** Options by their names in the library. */
export type Values = Readonly<Record<string, unknown>>;

/** `populationSize` is the attribute `population-size`. */
export function attributeName(option: string): string {
  return option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

function parseNumber(text: string): number | undefined {
  const plain = text
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/(∞|inf(inity)?)$/i, "Infinity");
  return /^[+-]?((\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?|Infinity)$/.test(plain)
    ? Number(plain)
    : undefined;
}

function unwrap(text: string): string {
  return text.trim().replace(/^\[(.*)\]$|^\((.*)\)$/s, "$1$2");
}

function everyOrNone<Item>(items: (Item | undefined)[]): Item[] | undefined {
  return items.includes(undefined) ? undefined : (items as Item[]);
}

/** "−1.2, 1", "-1.2 1", "(-1.2, 1)" or "[-1.2, 1]". */
function parseList(text: string): number[] | undefined {
  const entries = unwrap(text).trim().replace(/\s+/g, " ");
  return everyOrNone(entries.split(/ ?, ?| /).map(parseNumber));
}

/** "2, 1; 4, 2.5", "(2, 1), (4, 2.5)" or "[[2, 1], [4, 2.5]]". */
function parseRows(text: string): number[][] | undefined {
  const plain = text.trim().replace(/\s+/g, " ").replace(/ ?;$/, "");
  if (/^(\[ ?\])?$/.test(plain)) return [];
  const rows = /^[[(] ?[[(]/.test(plain) ? unwrap(plain) : plain;
  return everyOrNone(
    rows
      .replace(/([\])]) ?,? ?(?=[[(])/g, "$1;")
      .split(";")
      .map(parseList),
  );
}

/** JSON, also with the bare names and trailing commas of JavaScript, as messages write records. */
function parseData(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return text.trim();
  try {
    const token = /"(?:\\.|[^"\\])*"|\b(\w+)(?=\s*:)|(,)(?=\s*[\]}])/g;
    return JSON.parse(
      text.replace(token, (all, name, comma) => (name ? `"${name}"` : comma ? "" : all)),
    );
  } catch {
    return undefined;
  }
}

/** An attribute is on with no value, or with its own `name` as XHTML writes it. */
export function parseFlag(text: string, name = ""): boolean | undefined {
  const word = text.trim().toLowerCase();
  if (["", name, "true", "on", "yes", "1"].includes(word)) return true;
  return ["false", "off", "no", "0"].includes(word) ? false : undefined;
}

/** The words of a list, with commas or spaces between them. */
export function parseWords(text: string): string[] {
  return text.match(/[^\s,]+/g) ?? [];
}

/** Case and hyphens do not count: "CMA-ES" is `cmaes`. */
export function parseChoice({ choices }: OptionRow, text: string): string | undefined {
  const letters = (word: string) =>
    word
      .trim()
      .toLowerCase()
      .replace(/\b[-– ]|_/g, "");
  return choices?.find((choice) => letters(choice) === letters(text));
}

function parseBounded(option: OptionRow, text: string): number | undefined {
  const { type, min = -Infinity, max = Infinity } = option;
  const value = parseNumber(text);
  if (value === undefined || value < min || value > max) return undefined;
  return type === "number" || Number.isInteger(value) ? value : undefined;
}

/** How each type is read, which gives undefined for what cannot be, and how it is written. */
function read(option: OptionRow, text: string): [value: unknown, form: string] {
  const { type, min, max, choices = [] } = option;
  const range = (min === undefined ? "" : ` from ${min}`) + (max === undefined ? "" : ` to ${max}`);
  switch (type) {
    case "flag":
      return [parseFlag(text, attributeName(option.name)), "true or false"];
    case "integer":
    case "number":
      return [parseBounded(option, text), `a ${type === "integer" ? "whole " : ""}number${range}`];
    case "choice":
      return [parseChoice(option, text), `one of ${choices.join(", ")}`];
    case "numbers":
      return [parseNumber(text) ?? parseList(text), 'a number, or a list such as "0.5, 2"'];
    case "vector":
      return [parseList(text), 'a list of numbers such as "-1.2, 1"'];
    case "matrix":
      return [parseRows(text), 'rows of numbers such as "2, 1; 4, 2.5"'];
    case "data":
      return [parseData(text), `valid JSON${text.includes("'") ? ", with double quotes" : ""}`];
    default:
      return [text, "text"];
  }
}

/** The value that an attribute's text stands for. Text that stands for none is an error. */
export function parseAttribute(option: OptionRow, text: string): unknown {
  const [value, form] = read(option, text);
  if (value === undefined) throw refusal(attributeName(option.name), text, form);
  return value;
}

/** The text that `parseAttribute` reads back as `value`. */
export function formatAttribute(option: OptionRow, value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (!(Symbol.iterator in value) || option.type === "data") return JSON.stringify(value);
  const entries = [...(value as Iterable<unknown>)];
  if (option.type === "matrix") {
    return entries.map((row) => formatAttribute({ ...option, type: "vector" }, row)).join("; ");
  }
  // One bare number would be read back as the same value for every variable.
  return option.type === "numbers" && entries.length === 1 ? `[${entries}]` : entries.join(", ");
}

/** The options that an element's attributes give. */
export function readAttributes(element: Element, options: readonly OptionRow[]): Values {
  const values: Record<string, unknown> = {};
  for (const option of options) {
    const text = element.getAttribute(attributeName(option.name));
    if (text !== null) values[option.name] = parseAttribute(option, text);
  }
  return values;
}

/** The marks of frameworks, and what HTML allows on any element without a property for it. */
const foreign =
  /^([^a-z]|on[a-z]{4}|item|ng|app|cdk|mat|(data|aria|astro|defer|hx|phx|[bsv])-)|^(class|name|width|height|align|is|key|ref|exportparts|xmlns|markdown|jsaction)$/;

const properties = new Set<string>();
for (const key in globalThis.HTMLElement?.prototype) properties.add(key.toLowerCase());

/** An element's attributes, less those that HTML and frameworks put on any element. */
export function optionAttributes(element: Element): Record<string, string> {
  const own = [...element.attributes].filter(
    ({ name }) => !properties.has(name) && !foreign.test(name),
  );
  return Object.fromEntries(own.map(({ name, value }) => [name, value]));
}

/** What papers and other libraries call some options. */
const synonyms: Record<string, string> = {
  objective: "f formula function",
  x0: "start",
  lower: "bounds",
  "population-size": "lambda popsize",
  "max-evaluations": "generations iterations",
  temperature: "lambda",
  samples: "k",
  "x-range": "xlim",
  "y-range": "ylim",
};

/** Refuses an attribute that is no option. `suggest` is the core's. */
export function refuseMisspelt(
  element: Element,
  options: readonly OptionRow[],
  suggest: (typed: string, names: string[]) => string,
): void {
  const names = options.map(({ name }) => attributeName(name));
  for (const typed of Object.keys(optionAttributes(element))) {
    if (names.includes(typed)) continue;
    const meant = names.find((name) => synonyms[name]?.split(" ").includes(typed)) ?? typed;
    // A slip seldom changes the first letter, and without it unrelated words pass for alike.
    const hint = suggest(
      meant,
      names.filter((name) => name[0] === meant[0]),
    );
    // A name such as `x-data` or `wire:key` is some library's, unless it is nearly an option's.
    if (hint || !/^x-(?!label|range)|[^a-z\d-]/.test(typed)) {
      throw new Error(`${typed} is not an attribute of <${element.localName}>${hint}`);
    }
  }
}
