import type { Curves } from "../../api/trials.js";
import { type Chart, chart, type Series, span } from "../../layers/chart.js";
import type { Camera } from "../../scene/camera.js";
import type { Point } from "../../scene/geometry.js";
import { dot, label, line, type Mark, seriesStyle } from "../../scene/marks.js";
import type { Panel, Scene } from "../../scene/stage.js";
import type { StudyWords } from "../words/index.js";
import { type StudyFrame, scoreOf } from "./simulation.js";

/** A median with its quartile band. Each of the three ends where it reaches `floor`. */
function quartileSeries(curves: Curves, floor: number): Series {
  const pointsOf = (values: number[]): Point[] => {
    const end = values.findIndex((value) => value <= floor);
    return curves.at
      .slice(0, end < 0 ? undefined : end + 1)
      .map((x, index) => [x, Math.max(values[index] ?? Number.NaN, floor)]);
  };
  const [lower, upper] = [pointsOf(curves.q1), pointsOf(curves.q3)];
  // The band follows the floor to where the upper quartile ends.
  const corner: Point = [upper.at(-1)?.[0] ?? Number.NaN, lower.at(-1)?.[1] ?? Number.NaN];
  return { points: pointsOf(curves.median), band: { lower: [...lower, corner], upper } };
}

function progressChart({ plan, cells }: StudyFrame, words: StudyWords): Chart {
  const { target: given, maxEvaluations } = plan.values as Record<string, number | undefined>;
  const all = cells.flat();
  // Rivals that end near one value can be told apart only by their distance from it.
  const goal = all.every((cell) => cell.goal?.best === all[0]?.goal?.best) && all[0]?.goal;
  const best = goal ? goal.best : 0;
  const target = goal ? goal.margin : (given ?? -Infinity);
  const above = (values: number[]) => values.map((value) => value - best);
  const curves = all.map(({ curves: { at, q1, median, q3 } }) => ({
    at,
    q1: above(q1),
    median: above(median),
    q3: above(q3),
  }));
  const series = curves.map((own) => quartileSeries(own, target));
  if (plan.control) return { x: { title: words.steps }, y: { title: words.cost }, series };

  const values = curves.flatMap(({ q1, q3 }) => [...q1, ...q3].map((y) => Math.max(y, target)));
  const log = !values.some((value) => value < 0);
  const last = Math.max(maxEvaluations ?? 10, ...curves.map(({ at }) => at.at(-1) ?? 1));
  return {
    x: { title: words.evaluations, log: true, range: [last >= 1000 ? 10 : 1, last] },
    y: {
      title: goal ? "f − f*" : "f",
      log,
      range: span([...values, target, log ? target / 10 : target, log ? 1 : target], log),
    },
    series,
    levels: target > -Infinity ? [{ y: target, label: words.target }] : [],
  };
}

function sweepChart(
  { plan, cells }: StudyFrame,
  at: readonly number[],
  title: string,
  words: StudyWords,
): Chart {
  const series = cells.map((row) => ({
    points: at.map((x, step): Point => [x, scoreOf(row[step])?.median ?? Number.NaN]),
  }));
  const ends = cells.flat().flatMap((cell) => Object.values(scoreOf(cell) ?? {}));
  const range = span(ends, !plan.control);
  const [low, high] = span(at);
  const log = low > 0 && high >= 8 * low;
  const margin = 0.05 * (high - low);
  return {
    x: {
      title,
      log,
      ticks: at,
      range: log ? [low / 1.15, high * 1.15] : [low - margin, high + margin],
    },
    y: plan.control ? { title: words.cost, range } : { title: words.toSucceed, log: true, range },
    series,
  };
}

/** The quartiles of a sweep, side by side. Bands that span so few values would only muddy each other. */
function whiskers(camera: Camera, { plan, cells }: StudyFrame): Mark[] {
  return cells.flatMap((row, run) =>
    (plan.sweep?.values ?? []).flatMap((x, step) => {
      const score = scoreOf(row[step]);
      if (!score) return [];
      const { color } = seriesStyle(run);
      const beside = (y: number) => camera.shift([x, y], 4 * (run - (cells.length - 1) / 2), 0);
      const bar = line([beside(score.q1), beside(score.q3)], { color, width: 3, opacity: 0.35 });
      return [bar, dot([x, score.median], { color, radius: 2.5 })];
    }),
  );
}

export function studyPanel(
  { box, theme, narrow }: Scene,
  frame: StudyFrame,
  names: readonly string[],
  sweepTitle: string,
  words: StudyWords,
): Panel {
  const { sweep, seeds } = frame.plan;
  const plain = sweep
    ? sweepChart(frame, sweep.values, sweepTitle, words)
    : progressChart(frame, words);
  // In a narrow column the table below is the legend.
  const series = plain.series.map((one, run) => ({
    ...one,
    style: seriesStyle(run),
    label: narrow ? undefined : names[run],
  }));
  const longest = Math.max(...names.map(({ length }) => length));
  const margin = narrow ? 0 : Math.min(box.width / 4, (1 + 0.55 * longest) * theme.fontSize);
  const { camera, marks } = chart(box, theme, { ...plain, series, margin });

  const { left, top, width, height } = camera.box;
  const middle = camera.fromPixel([left + width / 2, top + height / 2]);
  const prompt =
    frame.done === 0
      ? [label(middle, words.prompt(seeds), { color: "muted", align: "center" })]
      : [];
  return { camera, marks: [...marks, ...whiskers(camera, frame), ...prompt] };
}
