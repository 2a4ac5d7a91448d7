import { span } from "../../layers/chart.js";
import type { Camera } from "../../scene/camera.js";
import type { Point } from "../../scene/geometry.js";
import { dot, label, type Mark } from "../../scene/marks.js";
import type { Color } from "../../scene/theme.js";
import type { BayesFrame, Grid, Observation } from "./simulation.js";

export const modelColor = "hue1";
export const acquisitionColor = "hue2";

/** From 0 to 1, since only the acquisition's shape matters. */
export function normalized(grid: Grid): Grid {
  const [low, high] = span(grid);
  return grid.map((value) => (value - low) / (high - low) || 0);
}

/** Dots, with squares for the reader's points, crosses for failures and a ring round the best. */
export function observationMarks(frame: BayesFrame, place: (one: Observation) => Point): Mark[] {
  const marks = frame.observations.map((one) => {
    const shape = Number.isFinite(one.f) ? (one.picked ? "square" : "circle") : "cross";
    return dot(place(one), { shape, radius: 2.75, halo: true, overflow: true });
  });
  return frame.best
    ? [...marks, dot(place(frame.best), { radius: 7, fill: 0, overflow: true })]
    : marks;
}

/** Words above one of a panel's top corners. */
export function title(
  { x, y }: Camera,
  text: string,
  color: Color,
  align: "left" | "right" = "left",
): Mark {
  const corner: Point = [x[align === "left" ? 0 : 1], y[1]];
  return label(corner, text, { color, align, size: 0.88, offset: [0, -11], overflow: true });
}

export function nextMark(at: Point): Mark {
  return dot(at, {
    shape: "diamond",
    radius: 5,
    color: acquisitionColor,
    halo: true,
    overflow: true,
  });
}
