import {
  attributeName,
  formatAttribute,
  type OptionRow,
  optionAttributes,
  readAttributes,
  type Values,
} from "./attributes.js";

/** What a kind of figure can be told, as data. */
export interface Definition {
  /** Its attributes: rows of the generated tables, and its own. */
  readonly options: readonly OptionRow[];
  /** Named sets of options, which attributes override. */
  readonly presets?: Readonly<Record<string, Values>>;
  /** What lies under the preset, for these attributes. It may name a `preset`. The seed is 1. */
  defaults?(given: Values): Values;
}

/** The options of one run. */
export interface Configuration {
  /** The attributes and properties over the preset over the defaults. */
  readonly values: Values;
  /** Only what attributes and properties give. */
  readonly given: Values;
  /** The name of the preset in use. */
  readonly preset: string | undefined;
}

/** These steer the playback. They are no part of a run's options, and only `frame` moves it. */
export const playbackOptions: readonly OptionRow[] = [
  { name: "autoplay", type: "flag", help: "Plays once it is in sight." },
  { name: "loop", type: "flag", help: "Plays again from the start when it ends." },
  { name: "settings", type: "flag", help: "Opens with its settings on show." },
  { name: "speed", type: "number", min: 0.01, max: 1000, help: "A factor on the playback rate." },
  { name: "frame", type: "integer", min: 0, help: "The frame that it opens at." },
];

function runOptions({ options, presets }: Definition): readonly OptionRow[] {
  if (!presets) return options;
  const choices = Object.keys(presets);
  return [{ name: "preset", type: "choice", choices, help: "A named set of options." }, ...options];
}

/** Every attribute of a kind of figure. */
export function allOptions(definition: Definition): readonly OptionRow[] {
  return [...runOptions(definition), ...playbackOptions];
}

function inherited(definition: Definition, given: Values): Values {
  const seeded = definition.options.some(({ name }) => name === "seed");
  const defaults: Values = { ...(seeded && { seed: 1 }), ...definition.defaults?.(given) };
  const preset = (given.preset ?? defaults.preset) as string | undefined;
  return { ...defaults, ...(preset && definition.presets?.[preset]), preset };
}

/** `properties` are the options that no attribute can hold, such as a function. */
export function readConfiguration(
  element: Element,
  definition: Definition,
  properties: Values,
): Configuration {
  const all: Values = { ...readAttributes(element, runOptions(definition)), ...properties };
  const { preset: _, ...given } = all;
  const { preset, ...values }: Values = { ...inherited(definition, all), ...given };
  return { values, given, preset: preset as string | undefined };
}

/** The fewest attributes that give the element's options, as an author would write them. */
export function essentialAttributes(
  element: Element,
  definition: Definition,
): Record<string, string> {
  const options = allOptions(definition);
  const given = readAttributes(element, options);
  const attributes: Record<string, string> = {};
  for (const option of options) {
    const { [option.name]: value, ...others } = given;
    if (value === undefined) continue;
    const text = formatAttribute(option, value);
    const without = inherited(definition, others);
    // A preset's rivals have values of their own, which even a default value overrides.
    const fallback = without[option.name] ?? (without.runs ? undefined : option.default);
    // The preset stays, so that a snippet says what it shows.
    const redundant =
      option.name !== "preset" &&
      text === formatAttribute(option, fallback) &&
      JSON.stringify(without) === JSON.stringify(inherited(definition, given));
    if (!redundant) attributes[attributeName(option.name)] = text;
  }
  return attributes;
}

/** Changes whenever the markup asks for another run. */
export function fingerprint(element: Element): string {
  const describe = (one: Element) => [
    one.localName,
    Object.entries(optionAttributes(one)).filter(
      ([name]) => !playbackOptions.some((row) => row.name === name),
    ),
  ];
  return JSON.stringify([element, ...runElements(element)].map(describe));
}

export const labelOption: OptionRow = {
  name: "label",
  type: "text",
  help: "The run's name in the figure.",
};

/** The children that each describe a rival. HTML nests each `<fogwalk-run/>` in the one before. */
export function runElements(figure: Element): Element[] {
  return [...figure.children].flatMap((child) =>
    child.localName === "fogwalk-run" ? [child, ...runElements(child)] : [],
  );
}
