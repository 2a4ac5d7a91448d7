import { along, type Box, clamp, contains, inset, mixPoint, type Point } from "./geometry.js";
import type { LabelStyle } from "./marks.js";

/** How far a label that dodges may move, in lines of text, the nearest first. */
const shifts = [0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, -3, 3, -4, 4];

/** A line is known by points this many pixels apart, which no label fits between. */
const grain = 4;

function overlaps(a: Box, b: Box): boolean {
  return contains(inset(a, -b.height, 0, 0, -b.width), [b.left, b.top]);
}

/** Finds room for the labels of one panel. All of it is in pixels. */
export class Lettering {
  readonly #labels: Box[] = [];
  readonly #ink: Point[] = [];

  /** Notes a line that later labels should keep off. */
  avoid(path: readonly Point[]): void {
    for (const [index, to] of path.entries()) {
      const from = path[index - 1] ?? to;
      const length = Math.hypot(...along(to, from, -1));
      for (let done = 0; done < length; done += grain) {
        this.#ink.push(mixPoint(from, to, done / length));
      }
    }
  }

  /** The nearest place in `room` that is clear of labels and lines, or else of labels alone. */
  place(anchor: Point, width: number, height: number, room: Box, style: LabelStyle): Box {
    const { align = "left", offset = [0, 0], dodge } = style;
    const start = offset[0] - width * { left: 0, center: 0.5, right: 1 }[align];
    // To get off a line, it may also go to the other side of its point.
    const starts = this.#ink.length > 0 ? [start, -start - width] : [start];
    const places = (dodge ? shifts : [0]).flatMap((shift) =>
      starts.map((left) => ({
        left: clamp(anchor[0] + left, room.left, room.left + room.width - width),
        top: clamp(
          anchor[1] + offset[1] + (shift - 0.5) * (height + 1),
          room.top,
          room.top + room.height - height,
        ),
        width,
        height,
      })),
    );
    const free = dodge
      ? places.filter((box) => !this.#labels.some((other) => overlaps(other, box)))
      : [];
    const isBare = (box: Box) => !this.#ink.some((point) => contains(box, point));
    const box = (free.find(isBare) ?? free[0] ?? places[0]) as Box;
    // Two labels on one line need a gap, or they read as one.
    this.#labels.push(inset(box, 0, -height / 2));
    return box;
  }
}
