import type { Row } from "../../run/timeline.js";
import { significant, whole } from "../../scene/format.js";
import type { SearchWords } from "../words/index.js";
import { type Milestone, phases, type RaceFrame } from "./frame.js";
import { scoreName } from "./names.js";

/** The fields of a run that `figure.state` has as they are. */
const published = [
  "mean",
  "covariance",
  "simplex",
  "move",
  "best",
  "stop",
  "populationSize",
  "points",
  "values",
  "weights",
] as const;

function numbersOf({
  generation,
  evaluations,
  score,
  sigma,
  axisRatio,
  angle,
  condition,
  restarts,
}: Milestone) {
  return { generation, evaluations, f: score, sigma, axisRatio, angle, condition, restarts };
}

/** `figure.state`. The first run's numbers are at the top level too. */
export function stateOf({ race, clock, phase, runs }: RaceFrame, names: readonly string[]): object {
  const states = runs.map((run) => ({
    label: names[run.index],
    method: race.entries[run.index]?.method ?? "cmaes",
    ...numbersOf(run.now),
    axisLengths: run.now.axes,
    ...Object.fromEntries(published.map((name) => [name, run[name]])),
  }));
  const slow = race.values.view === "generation" && {
    phase: phases[phase],
    terms: runs[0]?.anatomy,
  };
  return { ...states[0], evaluations: clock, runs: states, ...slow };
}

/** A row for each generation of each run, up to this frame. */
export function rowsOf({ race, runs }: RaceFrame, names: readonly string[]): Row[] {
  const cell = (value: number) => (Number.isNaN(value) ? null : value);
  return runs.flatMap(({ index, past, generation }) =>
    past.slice(0, generation + 1).map((milestone) => ({
      run: names[index] ?? "",
      frame: milestone.frame,
      ...Object.fromEntries([
        ...Object.entries(numbersOf(milestone)).map(([name, value]) => [name, cell(value)]),
        ...milestone.mean.map((value, axis) => [`mean ${race.facts.variables[axis]}`, value]),
      ]),
    })),
  );
}

export function summaryOf(
  { race, phase, runs }: RaceFrame,
  names: readonly string[],
  words: SearchWords,
): string {
  const title = scoreName(race.values, race.entries, words);
  const sentences = runs.map(({ index, now, stop, move }) => {
    const place = now.mean.slice(0, 2).map((value) => significant(value));
    if (race.dimension > 2) place.push("…");
    const shape = now.axes.length > 1 && `${words.axisRatio} ${significant(now.axisRatio)}`;
    const clauses = [
      words.summary(
        names[index] ?? "",
        whole(now.evaluations),
        `${title} = ${significant(now.score)}`,
        place.join(", "),
      ),
      shape,
      words.moves[move ?? ""],
      words.stops[stop ?? ""],
    ];
    return `${clauses.filter(Boolean).join("; ")}.`;
  });
  return [
    ...(race.values.view === "generation" ? (words.phases[phase] ?? []) : []),
    ...sentences,
  ].join(" ");
}
