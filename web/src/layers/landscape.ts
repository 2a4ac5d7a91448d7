import type { Camera } from "../scene/camera.js";
import { along, type Point } from "../scene/geometry.js";
import { type Mark, region, strokes } from "../scene/marks.js";
import type { Theme } from "../scene/theme.js";

/** What the core traces. Loops lie in the unit square. */
export interface ContourMap {
  /** The lowest first. `strength` fades a level in and out as the view changes. */
  readonly contours: readonly { level: number; strength: number; loops: Float32Array }[];
  /** Around all that has a finite value. */
  readonly defined: Float32Array;
}

/** A rectangle of the plane, `centre` ± `half`, and the cells that it is traced on. */
export interface Tile {
  readonly centre: Point;
  readonly half: Point;
  readonly columns: number;
  readonly rows: number;
  /** Contours are looked for on every so many rows. More is quicker, and may miss small loops. */
  readonly stride?: number;
}

export interface Landscape extends ContourMap {
  readonly tile: Tile;
}

/** In CSS pixels. Contours are interpolated within a cell, so they are far finer than this. */
const cellSize = 2.5;
const mostCells = 600;
/** The opacity of the tint on the highest ground. The valley floor is bare paper. */
const deepestTint = 0.3;
const hatchSpacing = 7;

function tile(centre: Point, half: Point, camera: Camera, reach: number): Tile {
  const cells = (pixels: number) => Math.min(Math.ceil((reach * pixels) / cellSize), mostCells);
  return { centre, half, columns: cells(camera.box.width), rows: cells(camera.box.height) };
}

function halfOf({ x, y }: Camera): Point {
  return [(x[1] - x[0]) / 2, (y[1] - y[0]) / 2];
}

/** Exactly what a camera sees, for one that stays where it is. */
export function exactTile(camera: Camera): Tile {
  return tile(camera.centre, halfOf(camera), camera, 1);
}

/**
 * A little more than a camera sees, rounded so that it stays the same while the camera moves a
 * little. It depends on the camera alone, so a frame looks the same however it was reached.
 */
export function roundedTile(camera: Camera): Tile {
  const { centre } = camera;
  const half = halfOf(camera);
  const size = 2 ** (Math.ceil(4 * Math.log2(1.12 * half[1])) / 4);
  const reach: Point = [size * Number((half[0] / half[1]).toPrecision(2)), size];
  const round = (axis: 0 | 1) => (Math.round((8 * centre[axis]) / reach[axis]) * reach[axis]) / 8;
  return { ...tile([round(0), round(1)], reach, camera, 1.2), stride: 5 };
}

/** Keeps the last few landscapes of one field. */
export class Atlas {
  readonly #kept = new Map<string, Landscape>();

  /** `key` is whatever else the picture depends on, such as the place of a slice. */
  get(tile: Tile, trace: () => ContourMap, key: unknown = null): Landscape {
    const name = JSON.stringify([tile, key]);
    const landscape = this.#kept.get(name) ?? { ...trace(), tile };
    this.#kept.delete(name);
    this.#kept.set(name, landscape);
    for (const oldest of this.#kept.keys()) if (this.#kept.size > 8) this.#kept.delete(oldest);
    return landscape;
  }
}

/** Diagonal lines over the whole view. */
function hatching(camera: Camera): Mark {
  const { left, top, width, height } = camera.box;
  const ends: number[] = [];
  for (let x = left - height; x < left + width; x += hatchSpacing) {
    ends.push(...camera.fromPixel([x, top + height]), ...camera.fromPixel([x + height, top]));
  }
  return strokes(ends, 2, { color: "land", width: 0.5, opacity: 0.6 });
}

/** Whether a loop passes through the square, and not only around it. */
function entersSquare(loops: Float32Array): boolean {
  const inner = (index: number) => Math.abs((loops[index] as number) - 0.5) < 0.5;
  return loops.some((_, index) => index % 2 === 0 && inner(index) && inner(index + 1));
}

/** Quiet bands that deepen with height, hairline contours, and hatching where there is no value. */
export function landscapeLayer(landscape: Landscape, camera: Camera, theme: Theme): Mark[] {
  const { contours, defined, tile } = landscape;
  const from = along(tile.centre, tile.half, -1);
  const to = along(tile.centre, tile.half);
  const marks: Mark[] = [];
  if (defined.length === 0 || entersSquare(defined)) {
    marks.push(
      hatching(camera),
      region([defined], from, to, { color: "paper", fill: 1, width: 0 }),
    );
  }

  const total = contours.reduce((sum, { strength }) => sum + strength, 0);
  let climbed = 0;
  for (const [index, { strength, loops }] of theme.forcedColors ? [] : contours.entries()) {
    climbed += strength;
    const band = [loops, contours[index + 1]?.loops ?? defined];
    const fill = deepestTint * (climbed / total) ** 1.4;
    marks.push(region(band, from, to, { color: "land", fill, width: 0 }));
  }
  for (const { strength, loops } of contours) {
    marks.push(region([loops], from, to, { color: "land", width: 0.5, opacity: 0.6 * strength }));
  }
  return marks;
}
