export type Point = readonly [x: number, y: number];
export type Interval = readonly [low: number, high: number];

/** A rectangle of the canvas, in CSS pixels. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The first two entries of a list. */
export function toPoint(list: ArrayLike<number>): Point {
  return [list[0] ?? 0, list[1] ?? 0];
}

/** `point` + `scale` × `direction`. */
export function along(point: Point, direction: Point, scale = 1): Point {
  return [point[0] + scale * direction[0], point[1] + scale * direction[1]];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function mix(from: number, to: number, blend: number): number {
  return blend === 1 ? to : from + (to - from) * blend;
}

export function mixPoint(from: Point, to: Point, blend: number): Point {
  return [mix(from[0], to[0], blend), mix(from[1], to[1], blend)];
}

/** The box less margins, which are given as in CSS. */
export function inset(box: Box, top: number, right = top, bottom = top, left = right): Box {
  return {
    left: box.left + left,
    top: box.top + top,
    width: Math.max(box.width - left - right, 1),
    height: Math.max(box.height - top - bottom, 1),
  };
}

/** Cuts a box in two. The first part gets `share` of what the gap leaves. */
export function split(box: Box, into: "columns" | "rows", share: number, gap = 16): [Box, Box] {
  const room = (into === "columns" ? box.width : box.height) - gap;
  const first = Math.round(room * share);
  const second = room - first;
  return into === "columns"
    ? [inset(box, 0, second + gap, 0, 0), inset(box, 0, 0, 0, first + gap)]
    : [inset(box, 0, 0, second + gap, 0), inset(box, first + gap, 0, 0, 0)];
}

export function contains(box: Box, [x, y]: Point): boolean {
  return x >= box.left && x <= box.left + box.width && y >= box.top && y <= box.top + box.height;
}

/**
 * The path with whatever lies outside the box moved onto its edge (Sutherland-Hodgman). A canvas
 * works in single precision and lays out every dash, so it must not see a point 10¹² pixels away.
 */
export function confine(path: readonly Point[], box: Box, closed: boolean): readonly Point[] {
  if (path.every((point) => contains(box, point))) return path;
  const edges = [
    [0, box.left, 1],
    [0, box.left + box.width, -1],
    [1, box.top, 1],
    [1, box.top + box.height, -1],
  ] as const;
  let points = path;
  for (const [axis, limit, sign] of edges) {
    const depth = (point: Point) => sign * (point[axis] - limit);
    const kept: Point[] = [];
    let last = closed ? points.at(-1) : undefined;
    for (const point of points) {
      if (last && depth(last) >= 0 !== depth(point) >= 0) {
        const [inner, outer] = depth(last) >= 0 ? [last, point] : [point, last];
        kept.push(mixPoint(inner, outer, depth(inner) / (depth(inner) - depth(outer))));
      }
      if (depth(point) >= 0) kept.push(point);
      last = point;
    }
    points = kept;
  }
  return points;
}
