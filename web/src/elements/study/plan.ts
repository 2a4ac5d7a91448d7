import { refusal } from "../../api/refusal.js";
import { driveOptionTable } from "../../generated/tables.js";
import {
  attributeName,
  type OptionRow,
  readAttributes,
  type Values,
} from "../figure/attributes.js";
import { type Configuration, labelOption, runElements } from "../figure/configuration.js";
import { pick, readEntries } from "../search/entries.js";
import { runOptions, searchOptions } from "../search/options.js";

/** What the markup asks to be studied. */
export interface Plan {
  readonly control: boolean;
  /** The options that a `<fogwalk-run>` may have. */
  readonly runOptions: readonly OptionRow[];
  /** Each rival's options. */
  readonly runs: readonly Values[];
  readonly sweep: { readonly name: string; readonly values: readonly number[] } | undefined;
  readonly seeds: number;
  /** All of the figure's options. */
  readonly values: Values;
}

const mostRuns = 12;
const mostValues = 8;
/** Summarizing more than this in one frame would hold up the page. */
const mostTrials = 1000;

const controlOptions: readonly OptionRow[] = [...driveOptionTable, labelOption];

function controlRuns(figure: Element, { values, given }: Configuration): Values[] {
  const shared = pick(values, driveOptionTable);
  const children = runElements(figure).map((child) => readAttributes(child, controlOptions));
  if (children.length > 0) return children.map((own) => ({ ...shared, ...own }));
  const chosen = "weighting" in given || "temperature" in given;
  return ((!chosen && (values.runs as Values[])) || [{}]).map((own) => ({ ...shared, ...own }));
}

function readSweep({ values, given }: Configuration, options: readonly OptionRow[]): Plan["sweep"] {
  const { sweep, values: steps = [] } = values as { sweep?: string; values?: number[] };
  if (sweep === undefined && !("values" in given)) return undefined;
  const numeric = options.filter(
    ({ name, type }) => /^(integer|number)/.test(type) && name !== "seed",
  );
  const option = numeric.find(({ name }) => sweep === name || sweep === attributeName(name));
  if (!option) {
    throw refusal(
      "sweep",
      sweep ?? "",
      `one of ${numeric.map(({ name }) => attributeName(name)).join(", ")}`,
    );
  }
  // An option that the author has fixed ends the preset's sweep of it.
  if (option.name in given && !("sweep" in given)) return undefined;
  if (steps.length === 0 || steps.length > mostValues) {
    throw refusal("values", steps.join(", "), `1 to ${mostValues} numbers`);
  }
  return { name: option.name, values: steps };
}

export function readPlan(figure: Element, configuration: Configuration): Plan {
  const { values, given } = configuration;
  const control = values.model !== undefined;
  const [own, other] = control
    ? [driveOptionTable, searchOptions]
    : [searchOptions, driveOptionTable];
  const foreign = [...other, ...(control ? [{ name: "objective" }, { name: "measure" }] : [])].find(
    ({ name }) => name in given && !own.some((row) => row.name === name),
  );
  if (foreign) {
    throw new Error(
      `${attributeName(foreign.name)} is for a study of ${control ? "searches, which must have no" : "controllers, which must have a"} model`,
    );
  }

  if (values.measure === "mean" && typeof values.objective === "function") {
    throw refusal("measure", "mean", '"best" for a function');
  }
  const runs = (control ? controlRuns : readEntries)(figure, configuration);
  const sweep = readSweep(configuration, own);
  const seeds = values.seeds as number;
  if (runs.length > mostRuns) {
    throw new Error(`there are ${runs.length} runs; there must be at most ${mostRuns}`);
  }
  const most = Math.floor(mostTrials / (runs.length * (sweep?.values.length ?? 1)));
  if (seeds > most) throw refusal("seeds", String(seeds), `at most ${most} for this many runs`);
  return { control, runOptions: control ? controlOptions : runOptions, runs, sweep, seeds, values };
}
