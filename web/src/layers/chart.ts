import { Camera } from "../scene/camera.js";
import { type Box, clamp, type Interval, inset, type Point } from "../scene/geometry.js";
import { dot, label, line, type Mark, polygon, type Style } from "../scene/marks.js";
import type { Panel } from "../scene/stage.js";
import type { Theme } from "../scene/theme.js";
import { axes, plotArea } from "./axes.js";

export interface Axis {
  readonly title?: string;
  readonly log?: boolean;
  /** Without it the axis spans the data. A fixed range keeps a running chart still. */
  readonly range?: Interval | undefined;
  /** Values to mark on the x axis, in place of round ones. */
  readonly ticks?: readonly number[];
}

export interface Series {
  readonly points: readonly Point[];
  readonly style?: Style;
  /** Written at the line's end, in place of a legend. */
  readonly label?: string | undefined;
  /** A tinted band, such as the quartiles. */
  readonly band?: { readonly lower: readonly Point[]; readonly upper: readonly Point[] };
}

export interface Chart {
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** Dotted horizontal lines, such as a target. */
  readonly levels?: readonly { readonly y: number; readonly label?: string }[];
  /** Room on the right, in pixels, for the labels of lines that run to the edge. */
  readonly margin?: number;
}

/** An interval that holds the values and has some width. A log axis ends on powers of ten. */
export function span(values: Iterable<number>, log = false): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value) || (log && value <= 0)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  if (low > high) return log ? [1, 10] : [0, 1];
  if (!log) return low < high ? [low, high] : [low, low + (Math.abs(low) || 1)];
  const first = clamp(Math.floor(Math.log10(low)), -150, 149);
  return [10 ** first, 10 ** clamp(Math.ceil(Math.log10(high)), first + 1, 150)];
}

/** At most about `count` points that `point` makes of frames 0 to `last`, the last among them. */
export function thinned<Item = Point>(
  last: number,
  point: (frame: number) => Item,
  count = 600,
): Item[] {
  // A stride that only doubles keeps the same frames from one drawing to the next.
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(last / count)));
  const points: Item[] = [];
  for (let frame = 0; frame < last; frame += stride) points.push(point(frame));
  return last < 0 ? [] : [...points, point(last)];
}

function rangeOf({ range, log }: Axis, series: readonly Series[], axis: 0 | 1): Interval {
  if (range) return range;
  const lines = series.flatMap(({ points, band }) => [points, band?.lower, band?.upper]);
  return span(
    lines.flatMap((points = []) => points.map((point) => point[axis])),
    log,
  );
}

/** A dot at each line's end, and its label. Labels in the margin keep the order of their lines. */
function endMarks(
  camera: Camera,
  series: readonly Series[],
  margin: number,
  pitch: number,
): Mark[] {
  const ends = series.flatMap(({ points, style, label: text }) => {
    const last = points.findLast(([x, y]) => Number.isFinite(x + y));
    if (!last) return [];
    const at: Point = [clamp(last[0], ...camera.x), clamp(last[1], ...camera.y)];
    const inMargin = margin > 0 && camera.pixelX(camera.x[1]) - camera.pixelX(at[0]) < 40;
    return [{ at, text, inMargin, color: style?.color ?? "ink" }];
  });
  const marks = ends.map(({ at, color }) => dot(at, { color, radius: 2.5, overflow: true }));
  // A label dodges those before it, so the higher line's must come first to stay the higher.
  const named = ends.filter(({ text }) => text).sort((a, b) => b.at[1] - a.at[1]);
  for (const { at, text = "", color } of named.filter(({ inMargin }) => !inMargin)) {
    marks.push(
      label(at, text, { color, offset: [7, -9], dodge: true, halo: true, overflow: margin > 0 }),
    );
  }
  const stacked = named.filter(({ inMargin }) => inMargin);
  let above = -Infinity;
  for (const [index, { at, text = "", color }] of stacked.entries()) {
    const lowest = camera.pixelY(camera.y[0]) - (stacked.length - 1 - index) * pitch;
    const y = camera.pixelY(at[1]);
    above = Math.min(Math.max(y, above + pitch), lowest);
    marks.push(
      label([camera.x[1], at[1]], text, { color, offset: [8, above - y], overflow: true }),
    );
  }
  return marks;
}

/** A line chart that fills `box`, with its axes inside it. */
export function chart(
  box: Box,
  theme: Theme,
  { x, y, series, levels = [], margin = 0 }: Chart,
): Panel {
  const titles = { x: x.title, y: y.title, xTicks: x.ticks };
  const camera = new Camera(
    plotArea(inset(box, 0, margin, 0, 0), theme, titles),
    rangeOf(x, series, 0),
    rangeOf(y, series, 1),
    { logX: x.log ?? false, logY: y.log ?? false },
  );
  const marks = axes(camera, theme, titles, true);
  for (const level of levels) {
    const from: Point = [camera.x[0], level.y];
    marks.push(
      line([from, [camera.x[1], level.y]], {
        color: "muted",
        width: 1,
        dash: [1, 3],
        avoided: true,
      }),
    );
    if (level.label) {
      marks.push(label(from, level.label, { color: "muted", size: 0.88, offset: [14, -8] }));
    }
  }
  for (const { band, style } of series) {
    if (!band) continue;
    const outline = [...band.lower, ...band.upper.toReversed()];
    marks.push(polygon(outline, { ...style, width: 0, fill: 0.15 }));
  }
  marks.push(
    ...series.map(({ points, style }) => line(points, { width: 1.6, avoided: true, ...style })),
  );
  // Names would cover a small chart.
  const roomy = camera.box.width > 12 * theme.fontSize;
  const named = series.map((one) => (roomy ? one : { ...one, label: undefined }));
  marks.push(...endMarks(camera, named, margin, 1.2 * theme.fontSize));
  return { camera, marks };
}
