import { type Chart, chart, type Series, span, thinned } from "../../layers/chart.js";
import { type Box, inset, mix, type Point } from "../../scene/geometry.js";
import { seriesStyle } from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import { type Drawing, isLabelled } from "./drawing.js";
import type { Milestone, Run } from "./frame.js";
import { scoreName } from "./names.js";
import type { ChartName } from "./options.js";

/** The evaluations that a chart has room for at the start, for each point of a generation. */
const firstGenerations = 40;
/** The points of all the lines of one chart. */
const detail = 700;

function lineOf(
  { past, generation }: Run,
  value: (milestone: Milestone) => number,
  count: number,
): Point[] {
  return thinned(generation, (at) => past[at] as Milestone, count).map((milestone) => [
    milestone.evaluations,
    value(milestone),
  ]);
}

function single(
  { moment, names }: Drawing,
  value: (milestone: Milestone) => number,
  named: boolean,
): Series[] {
  const { runs } = moment.current;
  return runs.map((run) => ({
    points: lineOf(run, value, detail / runs.length),
    style: seriesStyle(run.index),
    label: named && isLabelled(moment.current) && run.generation > 0 ? names[run.index] : undefined,
  }));
}

/** A thin line for each entry of a list. */
function bundle({ moment }: Drawing, list: "axes" | "mean"): Series[] {
  const { runs } = moment.current;
  return runs.flatMap((run) =>
    run.now[list].map((_, entry, { length }) => ({
      points: lineOf(
        run,
        (milestone) => milestone[list][entry] as number,
        Math.max(detail / runs.length / length, 40),
      ),
      style: { ...seriesStyle(run.index), width: length > 2 ? 0.8 : 1.25 },
    })),
  );
}

function scoreChart(drawing: Drawing): Omit<Chart, "x"> {
  const { values, entries, facts } = drawing.moment.current.race;
  const least = facts.minimum ?? 0;
  const series = single(drawing, ({ score }) => score - least, true);
  const target = Number(values.target) - least;
  const heights = [target, ...series.flatMap(({ points }) => points.map(([, y]) => y))];
  const log = facts.minimum !== null || !heights.some((height) => height < 0);
  const name = scoreName(values, entries, drawing.words);
  return {
    y: { title: least === 0 ? name : `${name} − f*`, log, range: span(heights, log) },
    series,
    levels: Number.isFinite(target) ? [{ y: target, label: drawing.words.target }] : [],
  };
}

function content(drawing: Drawing, name: ChartName): Omit<Chart, "x"> {
  const { words } = drawing;
  switch (name) {
    case "score":
      return scoreChart(drawing);
    case "sigma":
      return {
        y: { title: words.sigma, log: true },
        series: single(drawing, ({ sigma }) => sigma, false),
      };
    case "axes":
      return { y: { title: words.axisLengths, log: true }, series: bundle(drawing, "axes") };
    case "coordinates":
      return { y: { title: words.coordinates }, series: bundle(drawing, "mean") };
    case "condition":
      return {
        y: { title: words.conditionSeen, log: true },
        series: single(drawing, ({ condition }) => condition, false),
        levels: [{ y: 1 }],
      };
  }
}

/** The charts in a grid, all on the clock of evaluations. */
export function chartPanels(drawing: Drawing, box: Box): Panel[] {
  const { scene, moment, words } = drawing;
  const { previous, current, blend } = moment;
  const { race } = current;
  const firstRoom = firstGenerations * Math.max(...race.firstSizes, 5);
  const budget = Number(race.values.maxEvaluations) || Infinity;
  const clock = mix(previous.clock, current.clock, blend);
  const end = Math.max(
    Math.min(Math.max(firstRoom, (isLabelled(current) ? 1.3 : 1.1) * clock), 1.02 * budget),
    current.clock,
  );

  const charts = race.charts
    .map((name) => content(drawing, name))
    .filter(({ series }) => series.length > 0);
  const columns = charts.length > (scene.narrow ? 1 : 2) ? 2 : 1;
  const rows = Math.ceil(charts.length / columns);
  // Only the bottom row has a title below it, and is taller by that much.
  const titleRoom = 1.3 * scene.theme.fontSize;
  const [width, height] = [box.width / columns, (box.height - titleRoom) / rows];
  return charts.map((one, index) => {
    const row = Math.floor(index / columns);
    const bottom = row === rows - 1;
    const cell = {
      left: box.left + (index % columns) * width,
      top: box.top + row * height,
      width,
      height: height + (bottom ? titleRoom : 0),
    };
    const x = { range: [0, end], ...(bottom && { title: words.evaluations }) } as const;
    return chart(inset(cell, 0, 6, 0, 0), scene.theme, { ...one, x });
  });
}
