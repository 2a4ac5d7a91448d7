import { tickStep, ticks } from "d3-array";
import type { Camera } from "../scene/camera.js";
import { brief, powerOfTen } from "../scene/format.js";
import { type Box, type Interval, inset, type Point } from "../scene/geometry.js";
import { label, line, type Mark, rectangle } from "../scene/marks.js";
import type { Theme } from "../scene/theme.js";

export interface AxisTitles {
  readonly x?: string | undefined;
  readonly y?: string | undefined;
  readonly xTicks?: readonly number[] | undefined;
  readonly yTicks?: readonly number[] | undefined;
}

const small = { color: "muted", size: 0.88, overflow: true } as const;
const hairline = { color: "muted", width: 0.75, overflow: true } as const;

const written = (value: number): [number, string] => [value, brief(value)];

/** About `count` round values in the interval, each with its text. */
function axisTicks([low, high]: Interval, log: boolean, count: number): [number, string][] {
  if (!log || high / low < 10) return ticks(low, high, count).map(written);
  const [first, last] = [Math.log10(low), Math.log10(high)];
  const plain = first >= -3 && last < 5;
  return ticks(first, last, Math.min(count, last - first))
    .filter(Number.isInteger)
    .map((power) => (plain ? written(10 ** power) : [10 ** power, powerOfTen(power)]));
}

/** What is left of a box once `axes` has room around it. */
export function plotArea(box: Box, { fontSize }: Theme, titles: AxisTitles = {}): Box {
  const lines = (count: number) => Math.round(count * fontSize);
  return inset(box, lines(titles.y ? 1.9 : 0.6), 2, lines(titles.x ? 2.9 : 1.6), lines(3));
}

/** Ticks and titles around the camera's box. `grid` rules it across, as a chart wants. */
export function axes(camera: Camera, theme: Theme, titles: AxisTitles = {}, grid = false): Mark[] {
  const { x, y, box } = camera;
  const { fontSize } = theme;
  const corner: Point = [x[0], y[0]];
  const marks = [line([corner, [x[1], y[0]]], hairline)];
  const across =
    titles.xTicks?.map(written) ?? axisTicks(x, camera.logX, Math.max(2, box.width / 90));
  for (const [value, text] of across) {
    const at: Point = [value, y[0]];
    marks.push(line([at, camera.shift(at, 0, 4)], hairline));
    marks.push(label(at, text, { ...small, align: "center", offset: [0, fontSize] }));
  }
  const up = titles.yTicks?.map(written) ?? axisTicks(y, camera.logY, Math.max(2, box.height / 55));
  for (const [value, text] of up) {
    const at: Point = [x[0], value];
    const rule = line([at, [x[1], value]], { color: "faint", width: 0.6 });
    marks.push(grid ? rule : line([at, camera.shift(at, -4, 0)], hairline));
    marks.push(label(at, text, { ...small, align: "right", offset: [-7, 0] }));
  }
  if (!grid) marks.push(line([corner, [x[0], y[1]]], hairline));
  return [...marks, ...axisTitles(camera, theme, titles)];
}

/** The titles alone, for a view whose ticks come and go. */
export function axisTitles({ x, y }: Camera, { fontSize }: Theme, titles: AxisTitles): Mark[] {
  const marks: Mark[] = [];
  if (titles.x) {
    const offset: Point = [0, 2.25 * fontSize];
    marks.push(label([x[1], y[0]], titles.x, { ...small, align: "right", offset }));
  }
  if (titles.y) {
    const offset: Point = [-3 * fontSize, -1.25 * fontSize];
    marks.push(label([x[0], y[1]], titles.y, { ...small, offset }));
  }
  return marks;
}

/** A hairline around the camera's box. */
export function border(camera: Camera): Mark {
  const [from, to] = camera.corners;
  return rectangle(camera.shift(from, 0.5, -0.5), camera.shift(to, -0.5, 0.5), {
    color: "faint",
    width: 1,
  });
}

/** A bar of round length in the bottom left corner, for a view that zooms too far for axes. */
export function scaleBar(camera: Camera): Mark[] {
  const length = tickStep(0, 64 * camera.pixelSize, 1);
  const from = camera.shift(camera.corners[0], 12, -12);
  const to: Point = [from[0] + length, from[1]];
  const points = [camera.shift(from, 0, -4), from, to, camera.shift(to, 0, -4)];
  return [
    line(points, { color: "muted", width: 1 }),
    label(from, brief(length), { color: "muted", size: 0.88, offset: [4, -11] }),
  ];
}
