import type { Camera } from "./camera.js";
import { along, type Box, clamp, confine, contains, inset, type Point } from "./geometry.js";
import { Lettering } from "./lettering.js";
import type { Mark, Style } from "./marks.js";
import { type Color, cssColor, type Theme } from "./theme.js";

type Of<Kind> = Extract<Mark, { kind: Kind }>;

const lineWidth = 1.25;
const haloWidth = 3;
/** Paths are cut this far outside the panel, where the cut cannot be seen. */
const bleed = 20;
const ellipseCorners = 120;

function isFinitePoint(point: Point): boolean {
  return Number.isFinite(point[0] + point[1]);
}

const tracedOutlines = new WeakMap<Float32Array, Path2D>();

function traced(outline: Float32Array): Path2D {
  const known = tracedOutlines.get(outline);
  if (known) return known;
  const path = new Path2D();
  for (let first = 0, index = 0; index < outline.length; index += 2) {
    const ends = Number.isNaN(outline[index]);
    // Back to the first point by a line: `closePath` slows down with each loop that a path has.
    const at = ends ? first : index;
    if (index === first) path.moveTo(outline[at] as number, outline[at + 1] as number);
    else path.lineTo(outline[at] as number, outline[at + 1] as number);
    if (ends) first = index + 2;
  }
  tracedOutlines.set(outline, path);
  return path;
}

/** Paints the marks of one panel. */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #theme: Theme;
  readonly #camera: Camera;
  readonly #canvas: Box;
  readonly #lettering = new Lettering();

  constructor(context: CanvasRenderingContext2D, theme: Theme, camera: Camera, canvas: Box) {
    this.#context = context;
    this.#theme = theme;
    this.#camera = camera;
    this.#canvas = canvas;
  }

  paint(marks: readonly Mark[]): void {
    const context = this.#context;
    let bounds: Box | undefined;
    context.save();
    for (const mark of marks) {
      const wanted = this.#bounds(mark);
      if (wanted !== bounds) {
        bounds = wanted;
        context.restore();
        context.save();
        context.beginPath();
        context.rect(bounds.left, bounds.top, bounds.width, bounds.height);
        context.clip();
        context.lineJoin = context.lineCap = "round";
      }
      context.globalAlpha = clamp(mark.opacity ?? 1, 0, 1);
      context.strokeStyle = context.fillStyle = this.#color(mark.color);
      context.beginPath();
      this.#paintMark(mark);
    }
    context.restore();
  }

  #paintMark(mark: Mark): void {
    if (mark.kind === "dot") this.#dot(mark);
    else if (mark.kind === "label") this.#label(mark);
    else if (mark.kind === "arrow") this.#arrow(mark);
    else if (mark.kind === "ellipse") this.#ellipse(mark);
    else if (mark.kind === "strokes") this.#strokes(mark);
    else if (mark.kind === "region") this.#region(mark);
    else if (mark.kind === "fog") this.#fog(mark);
    else this.#path(mark.points, mark.kind === "polygon", mark);
  }

  #bounds(style: Style): Box {
    return style.overflow ? this.#canvas : this.#camera.box;
  }

  #color(color: Color = "ink"): string {
    return cssColor(this.#theme.colors[color]);
  }

  /** Fills and outlines the path that has been traced. */
  #ink(style: Style): void {
    const context = this.#context;
    const { width = lineWidth, fill = 0, dash = [] } = style;
    if (style.halo) {
      context.setLineDash([]);
      context.strokeStyle = this.#color("paper");
      context.lineWidth = width + haloWidth / 1.5;
      context.stroke();
      context.strokeStyle = context.fillStyle;
    }
    if (fill > 0) {
      const opacity = context.globalAlpha;
      context.globalAlpha *= fill;
      context.fill();
      context.globalAlpha = opacity;
    }
    if (width > 0) {
      context.setLineDash(dash as number[]);
      context.lineWidth = width;
      context.stroke();
    }
  }

  #trace(pixels: readonly Point[], style: Style, closed = false): void {
    const path = confine(pixels, inset(this.#bounds(style), -bleed), closed);
    for (const [index, [x, y]] of path.entries()) {
      if (index === 0) this.#context.moveTo(x, y);
      else this.#context.lineTo(x, y);
    }
    if (closed) this.#context.closePath();
    if (style.avoided) this.#lettering.avoid(path);
  }

  #path(points: readonly Point[], closed: boolean, style: Style): void {
    let piece: Point[] = [];
    for (const point of points) {
      const pixel = this.#camera.toPixel(point);
      const last = piece.at(-1);
      if (!isFinitePoint(pixel)) {
        if (closed) continue;
        this.#trace(piece, style);
        piece = [];
      } else if (!last || Math.abs(pixel[0] - last[0]) + Math.abs(pixel[1] - last[1]) > 0.4) {
        piece.push(pixel);
      }
    }
    this.#trace(piece, style, closed);
    this.#ink(style);
  }

  #ellipse(mark: Of<"ellipse">): void {
    const [first, second] = mark.axes;
    const points = Array.from({ length: ellipseCorners }, (_, corner) => {
      const angle = (2 * Math.PI * corner) / ellipseCorners;
      return along(along(mark.centre, first, Math.cos(angle)), second, Math.sin(angle));
    });
    this.#path(points, true, mark);
  }

  #strokes(mark: Of<"strokes">): void {
    const { coordinates, length } = mark;
    for (let index = 0; 2 * index + 1 < coordinates.length; index++) {
      const x = this.#camera.pixelX(coordinates[2 * index] as number);
      const y = this.#camera.pixelY(coordinates[2 * index + 1] as number);
      if (index % length === 0) this.#context.moveTo(x, y);
      else this.#context.lineTo(x, y);
    }
    this.#ink(mark);
  }

  #region({ outlines, from, to, width = lineWidth, fill = 0 }: Of<"region">): void {
    const context = this.#context;
    const [left, bottom] = this.#camera.toPixel(from);
    const [right, top] = this.#camera.toPixel(to);
    const placement = { a: right - left, d: top - bottom, e: left, f: bottom };
    const path = new Path2D();
    for (const outline of outlines) path.addPath(traced(outline), placement);
    context.setLineDash([]);
    context.lineWidth = width;
    if (width > 0) context.stroke(path);
    context.globalAlpha *= fill;
    if (fill > 0) context.fill(path, "evenodd");
  }

  /** Painted small and enlarged, which softens the edges at no cost. */
  #fog({ clearings, radius, color, fill = 0 }: Of<"fog">): void {
    const { left, top, width, height } = this.#camera.box;
    const grain = radius / 6;
    const [columns, rows] = [Math.ceil(width / grain), Math.ceil(height / grain)];
    const sheet = new OffscreenCanvas(columns, rows);
    const context = sheet.getContext("2d") as OffscreenCanvasRenderingContext2D;
    for (const style of [
      this.#color("paper"),
      cssColor(this.#theme.colors[color ?? "ink"], fill),
    ]) {
      context.fillStyle = style;
      context.fillRect(0, 0, columns, rows);
    }
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = "black";
    const cleared = new Set<number>();
    for (let index = 0; index < clearings.length; index += 2) {
      const x = (this.#camera.pixelX(clearings[index] as number) - left) / grain;
      const y = (this.#camera.pixelY(clearings[index + 1] as number) - top) / grain;
      // Late in a run the points lie on top of each other.
      const cell = Math.round(x / 3) + columns * Math.round(y / 3);
      if (cleared.has(cell) || !(Math.abs(x) + Math.abs(y) < columns + rows)) continue;
      cleared.add(cell);
      context.beginPath();
      context.arc(x, y, radius / grain, 0, 2 * Math.PI);
      context.fill();
    }
    this.#context.drawImage(sheet, left, top, columns * grain, rows * grain);
  }

  #arrow(mark: Of<"arrow">): void {
    const from = this.#camera.toPixel(mark.from);
    const to = this.#camera.toPixel(mark.to);
    const span = along(to, from, -1);
    const length = Math.hypot(...span);
    if (!(length > 0.5 && length < Infinity)) return;
    const head = Math.min(5 + 2 * (mark.width ?? lineWidth), length * 0.6) / length;
    const neck = along(to, span, -head);
    const across: Point = [-span[1], span[0]];
    this.#trace([from, neck], mark);
    this.#ink(mark);
    this.#context.beginPath();
    const barbs = [0.38, -0.38].map((side) => along(neck, across, side * head));
    this.#trace([to, ...barbs], mark, true);
    this.#context.fill();
  }

  #dot(mark: Of<"dot">): void {
    const { radius = 3, shape = "circle", fill = 1 } = mark;
    const [x, y] = this.#camera.toPixel(mark.at);
    if (!contains(inset(this.#bounds(mark), -radius), [x, y])) return;
    const context = this.#context;
    const open = shape === "cross" || shape === "plus";
    if (shape === "circle") {
      context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    } else {
      const turn = shape === "square" || shape === "cross" ? 0.5 : 0;
      for (let corner = 0; corner < 4; corner++) {
        const angle = ((corner + turn) * Math.PI) / 2;
        if (open) context.moveTo(x, y);
        context.lineTo(x + 1.25 * radius * Math.cos(angle), y + 1.25 * radius * Math.sin(angle));
      }
      if (!open) context.closePath();
    }
    this.#ink({ width: fill === 1 && !open ? 0 : lineWidth, ...mark, fill, dash: [] });
  }

  #label(mark: Of<"label">): void {
    const { text, halo = !mark.overflow } = mark;
    const bounds = this.#bounds(mark);
    const anchor = this.#camera.toPixel(mark.at);
    if (!contains(inset(bounds, -1), anchor)) return;

    const context = this.#context;
    const size = this.#theme.fontSize * (mark.size ?? 1);
    const face = `${mark.italic ? "italic " : ""}${mark.bold ? "600 " : ""}`;
    context.font = `${face}${size}px ${this.#theme.fontFamily}`;
    const { width } = context.measureText(text);
    const room = inset(bounds, mark.overflow ? 0 : 3);
    const box = this.#lettering.place(anchor, width, size * 1.15, room, mark);

    const baseline = box.top + size * 0.92;
    if (halo) {
      context.setLineDash([]);
      context.strokeStyle = cssColor(this.#theme.colors.paper, 0.8);
      context.lineWidth = haloWidth;
      context.strokeText(text, box.left, baseline);
    }
    context.fillText(text, box.left, baseline);
  }
}
