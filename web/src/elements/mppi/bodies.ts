import type { ControlSettings } from "../../api/controller.js";
import { refusal } from "../../api/refusal.js";
import type { AxisTitles } from "../../layers/axes.js";
import type { Camera } from "../../scene/camera.js";
import { along, type Point } from "../../scene/geometry.js";
import { circle, dot, label, line, type Mark, polygon } from "../../scene/marks.js";
import { parseWords, type Values } from "../figure/attributes.js";
import type { MppiWords } from "../words/index.js";

/** How a model is drawn. */
export interface Body {
  /** Where a state lies. `ahead` is its time from now, in horizons. */
  place(state: ArrayLike<number>, ahead: number): Point;
  /** Two corners of what is always in view. */
  readonly home: readonly Point[];
  /** What lies under the rollouts. */
  backdrop?(words: MppiWords): Mark[];
  draw(at: Point, state: readonly number[], camera: Camera): Mark[];
  /** The names of the axes, if they are not those of a map. */
  readonly axes?: AxisTitles | undefined;
  readonly hasMap: boolean;
  readonly pushable: boolean;
}

const bead = (at: Point) => [dot(at, { radius: 5, halo: true })];

const pointMass: Body = {
  place: (state) => [state[0] ?? 0, state[1] ?? 0],
  home: [
    [-0.9, -1.5],
    [5.7, 1.5],
  ],
  draw: bead,
  hasMap: true,
  pushable: true,
};

const car: Body = {
  ...pointMass,
  draw(at, [, , heading = 0], camera) {
    const [x, y] = [Math.cos(heading) * camera.pixelSize, Math.sin(heading) * camera.pixelSize];
    const corner = (ahead: number, aside: number) =>
      along(along(at, [x, y], ahead), [-y, x], aside);
    const side = (sign: number) => [
      corner(-10, 5.5 * sign),
      corner(7, 5.5 * sign),
      corner(11, 3 * sign),
    ];
    const windscreen = [corner(1, 3), corner(4.5, 3.8), corner(4.5, -3.8), corner(1, -3)];
    return [
      polygon([...side(1), ...side(-1).reverse()], { fill: 1, halo: true }),
      polygon(windscreen, { color: "paper", fill: 1, width: 0 }),
    ];
  },
};

const reach = 2;
const pivot: Point = [0, 0];
const rule = { color: "muted", width: 0.75 } as const;

/** Every rollout of a pendulum lies on one circle, so the future is drawn further out. */
const pendulum: Body = {
  place(state, ahead) {
    const [angle, radius] = [
      state[0] ?? 0,
      ahead < 0 ? 1 / (1 - ahead / 3) : 1 + ahead * (reach - 1),
    ];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  },
  home: [
    [-2.25, -2.25],
    [2.25, 2.25],
  ],
  backdrop: (words) => [
    circle(pivot, 1, { ...rule, dash: [1, 3] }),
    circle(pivot, reach, { ...rule, dash: [1, 3] }),
    line(
      [
        [0, 1],
        [0, reach],
      ],
      { ...rule, dash: [3, 3] },
    ),
    label([0, reach], words.goal, { align: "center", offset: [0, -10] }),
  ],
  draw: (at) => [
    line([pivot, at], { width: 2.5, halo: true }),
    dot(pivot, { radius: 3 }),
    dot(at, { radius: 7 }),
  ],
  hasMap: false,
  pushable: true,
};

/** The variables in `plot`, else x and y as a map, else the first two. One is drawn over time. */
function formulas(
  { state: names, horizon, dt, goal, obstacles }: ControlSettings,
  plot: unknown,
): Body {
  const usual = names.includes("x") && names.includes("y") ? ["x", "y"] : names.slice(0, 2);
  const given = parseWords(String(plot || ""));
  const shown = given.length > 0 ? given : usual;
  if (shown.length > 2 || !shown.every((name) => names.includes(name))) {
    throw refusal("plot", plot, `one or two of ${names.join(", ")}`);
  }
  const lone = shown.length === 1;
  const hasMap = shown.join() === "x,y";
  if (!hasMap && (goal || obstacles.length > 0)) {
    throw refusal("plot", plot, '"x, y" where there is a goal or an obstacle');
  }
  const [across = 0, up = across] = shown.map((name) => names.indexOf(name));
  return {
    place: (state, ahead) => [lone ? ahead * horizon * dt : (state[across] ?? 0), state[up] ?? 0],
    home: [],
    draw: bead,
    axes: hasMap ? undefined : { x: lone ? "Δt (s)" : names[across], y: names[up] },
    hasMap,
    pushable: hasMap && names.includes("vx"),
  };
}

export function bodyOf({ model, plot }: Values, task: ControlSettings): Body {
  if (typeof model === "object") return formulas(task, plot);
  if (plot) throw refusal("plot", plot, "left out for a built-in model");
  if (model === "pendulum") return pendulum;
  return model === "car" ? car : pointMass;
}
