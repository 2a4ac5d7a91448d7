import type { Point } from "./geometry.js";
import { type Color, hues } from "./theme.js";

/** Positions are in problem coordinates. Widths, radii and offsets are in pixels. */
export interface Style {
  /** Default `ink`. */
  readonly color?: Color;
  readonly opacity?: number;
  /** Of the outline. Default 1.25, and 0 draws none. */
  readonly width?: number;
  readonly dash?: readonly number[];
  /** The opacity of the inside. Default 0, and for a dot 1. */
  readonly fill?: number;
  /** A rim in the page's colour, which sets the mark off from what is behind it. */
  readonly halo?: boolean;
  /** It may lie outside its panel, as an axis label does. */
  readonly overflow?: boolean;
  /** Labels that dodge keep off this line. */
  readonly avoided?: boolean;
}

export interface DotStyle extends Style {
  /** Default 3. */
  readonly radius?: number;
  readonly shape?: "circle" | "square" | "diamond" | "cross" | "plus";
}

export interface LabelStyle extends Style {
  readonly align?: "left" | "center" | "right";
  /** To the right and down, from the point to the middle of the line of text. */
  readonly offset?: Point;
  /** As a share of the figure's text size. */
  readonly size?: number;
  readonly bold?: boolean;
  readonly italic?: boolean;
  /** It moves to keep clear of the labels, and the `avoided` lines, before it. */
  readonly dodge?: boolean;
}

export type Mark =
  | ({ kind: "dot"; at: Point } & DotStyle)
  | ({ kind: "line" | "polygon"; points: readonly Point[] } & Style)
  | ({ kind: "arrow"; from: Point; to: Point } & Style)
  | ({ kind: "ellipse"; centre: Point; axes: readonly [Point, Point] } & Style)
  | ({ kind: "strokes"; coordinates: ArrayLike<number>; length: number } & Style)
  | ({ kind: "region"; outlines: readonly Float32Array[]; from: Point; to: Point } & Style)
  | ({ kind: "fog"; clearings: ArrayLike<number>; radius: number } & Style)
  | ({ kind: "label"; at: Point; text: string } & LabelStyle);

export function dot(at: Point, style?: DotStyle): Mark {
  return { kind: "dot", at, ...style };
}

/** A point that is not finite leaves a gap. */
export function line(points: readonly Point[], style?: Style): Mark {
  return { kind: "line", points, ...style };
}

export function polygon(points: readonly Point[], style?: Style): Mark {
  return { kind: "polygon", points, ...style };
}

export function rectangle(from: Point, to: Point, style?: Style): Mark {
  return polygon([from, [to[0], from[1]], to, [from[0], to[1]]], style);
}

export function arrow(from: Point, to: Point, style?: Style): Mark {
  return { kind: "arrow", from, to, ...style };
}

/** The points centre + a cos t + b sin t. The two `axes` need not be at right angles. */
export function ellipse(centre: Point, axes: readonly [Point, Point], style?: Style): Mark {
  return { kind: "ellipse", centre, axes, ...style };
}

export function circle(centre: Point, radius: number, style?: Style): Mark {
  const across: Point = [radius, 0];
  return ellipse(centre, [across, [0, radius]], style);
}

/**
 * Many lines of `length` points each, as x, y, x, y…: rollouts, or the segments of contours. This
 * is the fast way, for lines that lie in or near the view.
 */
export function strokes(coordinates: ArrayLike<number>, length: number, style?: Style): Mark {
  return { kind: "strokes", coordinates, length, ...style };
}

/**
 * What lies inside an odd number of closed loops. An outline holds its loops as u, v, u, v…, each
 * ended by a pair of NaN, in a unit square that is laid from `from` to `to`. It must never change:
 * it is traced once, and then costs next to nothing wherever the camera goes.
 */
export function region(
  outlines: readonly Float32Array[],
  from: Point,
  to: Point,
  style?: Style,
): Mark {
  return { kind: "region", outlines, from, to, ...style };
}

/** Hides the whole panel under a tint, but for soft discs at x, y, x, y…, of `radius` pixels. */
export function fog(clearings: ArrayLike<number>, radius: number, style?: Style): Mark {
  return { kind: "fog", clearings, radius, ...style };
}

export function label(at: Point, text: string, style?: LabelStyle): Mark {
  return { kind: "label", at, text, ...style };
}

/** The marks, fainter by a factor. */
export function faded(marks: readonly Mark[], opacity: number): Mark[] {
  if (opacity <= 0) return [];
  return marks.map((mark) => ({ ...mark, opacity: (mark.opacity ?? 1) * opacity }));
}

const dashes = [[], [6, 4], [1, 3.5], [8, 3.5, 1, 3.5], [3, 3.5], [12, 4]];

export interface SeriesStyle {
  readonly color: Color;
  readonly dash: readonly number[];
}

/** The look of the method at `index`: a hue, and a line style for readers who cannot see it. */
export function seriesStyle(index: number): SeriesStyle {
  const lap = Math.floor(index / hues.length);
  return {
    color: hues[index % hues.length] ?? "ink",
    dash: dashes[(index + lap) % dashes.length] ?? [],
  };
}
