import { type Box, type Interval, mixPoint, type Point } from "./geometry.js";

/** Where a camera with equal scales looks: `radius` reaches the nearer edge of its box. */
export interface View {
  readonly centre: Point;
  readonly radius: number;
}

/** Maps problem coordinates, with y upwards, to a box of pixels. All of it is in double precision. */
export class Camera {
  readonly box: Box;
  readonly x: Interval;
  readonly y: Interval;
  readonly logX: boolean;
  readonly logY: boolean;

  constructor(box: Box, x: Interval, y: Interval, { logX = false, logY = false } = {}) {
    this.box = box;
    this.x = x;
    this.y = y;
    this.logX = logX;
    this.logY = logY;
  }

  /** Equal scales on both axes. */
  static at(box: Box, { centre: [x, y], radius }: View): Camera {
    const unit = radius / Math.min(box.width, box.height);
    const [halfWidth, halfHeight] = [unit * box.width, unit * box.height];
    return new Camera(box, [x - halfWidth, x + halfWidth], [y - halfHeight, y + halfHeight]);
  }

  /** Equal scales, and the closest view that shows both intervals. */
  static fit(box: Box, x: Interval, y: Interval): Camera {
    const unit = Math.max((x[1] - x[0]) / box.width, (y[1] - y[0]) / box.height);
    return Camera.at(box, {
      centre: [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2],
      radius: (unit * Math.min(box.width, box.height)) / 2,
    });
  }

  /** For legends and gauges: coordinates are pixels from the box's top left corner. */
  static pixels(box: Box): Camera {
    return new Camera(box, [0, box.width], [box.height, 0]);
  }

  /** The middle of the view, on linear axes. */
  get centre(): Point {
    const { x, y } = this;
    return [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];
  }

  /** The bottom left and the top right. */
  get corners(): [Point, Point] {
    return [
      [this.x[0], this.y[0]],
      [this.x[1], this.y[1]],
    ];
  }

  /** The width of one pixel, on a linear x axis. */
  get pixelSize(): number {
    return (this.x[1] - this.x[0]) / this.box.width;
  }

  pixelX(x: number): number {
    return this.box.left + this.box.width * shareOf(x, this.x, this.logX);
  }

  pixelY(y: number): number {
    return this.box.top + this.box.height * (1 - shareOf(y, this.y, this.logY));
  }

  toPixel(point: Point): Point {
    return [this.pixelX(point[0]), this.pixelY(point[1])];
  }

  fromPixel([x, y]: Point): Point {
    const { left, top, width, height } = this.box;
    return [
      valueAt((x - left) / width, this.x, this.logX),
      valueAt(1 - (y - top) / height, this.y, this.logY),
    ];
  }

  /** The point that lies some pixels to the right of and below another. */
  shift(point: Point, right: number, down: number): Point {
    return this.fromPixel([this.pixelX(point[0]) + right, this.pixelY(point[1]) + down]);
  }
}

function shareOf(value: number, interval: Interval, log: boolean): number {
  // Destructuring would cost an iterator for each of the many points of a drawing.
  const low = interval[0];
  const high = interval[1];
  if (!log) return (value - low) / (high - low);
  // Zero is far below any log axis, but a line to it must still be drawn.
  return (Math.log(Math.max(value, Number.MIN_VALUE)) - Math.log(low)) / Math.log(high / low);
}

function valueAt(share: number, [low, high]: Interval, log: boolean): number {
  return log ? low * (high / low) ** share : low + (high - low) * share;
}

/** Zooms at an even rate, and pans in step with the size so that the target stays in sight. */
export function mixView(from: View, to: View, blend: number): View {
  const radius = from.radius ** (1 - blend) * to.radius ** blend;
  const zooms = Math.abs(to.radius / from.radius - 1) > 1e-6;
  const share = zooms ? (radius - from.radius) / (to.radius - from.radius) : blend;
  return { centre: mixPoint(from.centre, to.centre, share), radius };
}
