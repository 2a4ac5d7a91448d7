import type { ControlSettings } from "../../api/controller.js";
import type { AxisTitles } from "../../layers/axes.js";
import type { Camera } from "../../scene/camera.js";
import { along, type Point } from "../../scene/geometry.js";
import { circle, dot, label, line, type Mark, polygon } from "../../scene/marks.js";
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

/** A map if it has x and y, else the plane of its first two variables, or one over time. */
function formulas({ state: names, horizon, dt }: ControlSettings): Body {
  const lone = names.length === 1;
  const hasMap = names.includes("x") && names.includes("y");
  const [across, up] = hasMap ? [names.indexOf("x"), names.indexOf("y")] : [0, 1];
  return {
    place: (state, ahead) =>
      lone ? [ahead * horizon * dt, state[0] ?? 0] : [state[across] ?? 0, state[up] ?? 0],
    home: [],
    draw: bead,
    axes: hasMap ? undefined : { x: lone ? "Δt (s)" : names[0], y: names[lone ? 0 : 1] },
    hasMap,
    pushable: hasMap && names.includes("vx"),
  };
}

export function bodyOf(model: unknown, task: ControlSettings): Body {
  if (typeof model === "object") return formulas(task);
  if (model === "pendulum") return pendulum;
  return model === "car" ? car : pointMass;
}
