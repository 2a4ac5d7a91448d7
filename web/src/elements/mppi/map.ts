import type { Obstacle } from "../../api/controller.js";
import { axes, border, plotArea, scaleBar } from "../../layers/axes.js";
import { span, thinned } from "../../layers/chart.js";
import { type Fan, planLayer, rolloutLayer } from "../../layers/rollouts.js";
import type { Moment } from "../../run/player.js";
import { Camera } from "../../scene/camera.js";
import {
  along,
  type Box,
  contains,
  mix,
  mixPoint,
  type Point,
  toPoint,
} from "../../scene/geometry.js";
import type { Handle } from "../../scene/handles.js";
import {
  arrow,
  circle,
  dot,
  faded,
  label,
  line,
  type Mark,
  seriesStyle,
} from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Theme } from "../../scene/theme.js";
import type { MppiWords } from "../words/index.js";
import type { Body } from "./bodies.js";
import type { MppiEdit, MppiFrame, MppiNote, Run } from "./simulation.js";

/** What every panel of the figure draws from. */
export interface Picture {
  readonly moment: Moment<MppiFrame, MppiNote>;
  readonly body: Body;
  readonly theme: Theme;
  readonly words: MppiWords;
  /** Each run's name. */
  readonly names: readonly string[];
}

const newObstacleRadius = 0.4;
/** The velocity that a push gives, for each metre that its arrow is long. */
const pushGain = 3;

/** A frame is drawn many times while it fades in and out. */
const fans = new WeakMap<Run, Fan>();

function fanOf(run: Run, body: Body): Fan {
  const known = fans.get(run);
  if (known) return known;
  const { path, rollouts, effectiveSamples } = run.next;
  const size = run.state.length;
  const horizon = path.length - 1;
  const state = new Float32Array(size);
  let read = 0;
  const paths = rollouts.weights.map(() => {
    const coordinates = new Float32Array(2 * path.length);
    for (let step = 0; step <= horizon; step++) {
      for (let i = 0; i < size; i++) state[i] = rollouts.paths[read++] as number;
      const point = body.place(state, step / horizon);
      coordinates[2 * step] = point[0];
      coordinates[2 * step + 1] = point[1];
    }
    return coordinates;
  });
  const plan = path.map((planned, step) => body.place(planned, step / horizon));
  const fan = { paths, weights: rollouts.weights, effectiveSamples, plan };
  fans.set(run, fan);
  return fan;
}

function pathDriven({ moment, body }: Picture, index: number): Point[] {
  const { frame, blend, history, current } = moment;
  const ahead = (step: number) => (step - (frame - 1 + blend)) / current.task.horizon;
  return thinned(frame - 1, (step) => body.place(history[step]?.[index]?.state ?? [], ahead(step)));
}

/** Stays at the model's home while that holds the goal, the obstacles and every path driven. */
export function mapCamera(box: Box, picture: Picture): Camera {
  const { body, theme, moment } = picture;
  const { task, runs } = moment.current;
  const points: Point[] = runs.flatMap((run, index) => [
    body.place(run.state, 0),
    ...pathDriven(picture, index),
    ...(body.home.length > 0 ? [] : fanOf(run, body).plan),
  ]);
  points.push(...task.obstacles.map(({ x, y }): Point => [x, y]));
  if (task.goal) {
    // The goal needs room for its circle, and for what passes through it.
    const goal = toPoint(task.goal);
    points.push(...[-2, 2].map((radii) => along(goal, [radii, radii], task.goalRadius)));
  }

  const range = (all: readonly Point[], axis: 0 | 1, margin = 0) => {
    const [low, high] = span(all.map((point) => point[axis]));
    return [mix(low, high, -margin), mix(high, low, -margin)] as const;
  };
  if (body.home.length === 0) {
    const [x, y] = [range(points, 0, 0.3), range(points, 1, 0.3)];
    return body.axes ? new Camera(plotArea(box, theme, body.axes), x, y) : Camera.fit(box, x, y);
  }
  const home = Camera.fit(box, range(body.home, 0), range(body.home, 1));
  if (points.every((point) => contains(box, home.toPixel(point)))) return home;
  const all = [...points, ...body.home];
  return Camera.fit(box, range(all, 0, 0.08), range(all, 1, 0.08));
}

function sceneMarks({ task }: MppiFrame, camera: Camera, words: MppiWords): Mark[] {
  const marks = task.obstacles.flatMap(({ x, y, radius }) => [
    circle([x, y], radius, { color: "paper", fill: 0.55, width: 0 }),
    circle([x, y], radius, { color: "land", fill: 0.4, width: 1 }),
  ]);
  if (!task.goal) return marks;
  const goal = toPoint(task.goal);
  const offset: Point = [0, Math.max(task.goalRadius / camera.pixelSize, 9) + 10];
  return [
    ...marks,
    circle(goal, task.goalRadius, { width: 1, dash: [3, 3] }),
    dot(goal, { shape: "plus", radius: 3 }),
    label(goal, words.goal, { align: "center", offset }),
  ];
}

/** One controller's rollouts, plan and path. */
export function mapPanel(camera: Camera, picture: Picture, index: number): Panel {
  const { moment, body, theme, words, names } = picture;
  const { current, previous, blend } = moment;
  const [run, before] = [current.runs[index], previous.runs[index]] as [Run, Run];
  const { color } = seriesStyle(index);
  const [fan, oldFan] = [fanOf(run, body), fanOf(before, body)];
  const state = run.state.map((value, i) => mix(before.state[i] ?? value, value, blend));
  const at = body.place(state, 0);
  const plan = fan.plan.map((point, step) => mixPoint(oldFan.plan[step] ?? point, point, blend));
  const driven = [...pathDriven(picture, index), at];

  const marks = [
    ...(body.backdrop?.(words) ?? []),
    ...(blend < 1 ? faded(rolloutLayer(oldFan, color), 1 - blend) : []),
    ...faded(rolloutLayer(fan, color), blend),
    ...sceneMarks(current, camera, words),
    line(driven, { width: 1.5, halo: true }),
    dot(driven[0] ?? at, { radius: 2.5 }),
    ...planLayer(plan, color),
    ...body.draw(at, state, camera),
  ];
  // At the goal the plan curls up under the robot, and its name would only hide both.
  if (!run.atGoal) {
    marks.push(
      label(plan.at(-1) ?? at, words.plan, { color, bold: true, offset: [7, -9], dodge: true }),
    );
  }
  if (current.push) {
    marks.push(arrow(at, along(at, current.push, 1 / pushGain), { width: 2, halo: true }));
  }
  if (names.length > 1) {
    const corner: Point = [camera.x[0], camera.y[1]];
    marks.push(label(corner, names[index] ?? "", { color, bold: true, offset: [8, 14] }));
  }
  if (body.axes) marks.push(...axes(camera, theme, body.axes));
  if (body.hasMap) marks.push(border(camera), ...scaleBar(camera));
  return { camera, marks };
}

/** What the reader can move on one controller's map. An edit applies to every controller. */
export function mapControls(
  { moment, body, words }: Picture,
  index: number,
  edit: (edit: MppiEdit, key?: string) => void,
): Pick<Panel, "handles" | "pick"> {
  const { task, runs, push = [0, 0] } = moment.current;
  const { goal, obstacles } = task;
  const suffix = index > 0 ? `-in-${index}` : "";
  const setObstacles = (list: readonly Obstacle[], key?: string) =>
    edit({ changes: { obstacles: list } }, key);

  const handles = obstacles.map(
    ({ x, y, radius }, place): Handle => ({
      id: `obstacle-${place}${suffix}`,
      label: `${words.obstacle} ${place + 1}`,
      at: [x, y],
      move: ([x, y]) => setObstacles(obstacles.with(place, { x, y, radius }), "obstacles"),
      remove: () => setObstacles(obstacles.toSpliced(place, 1)),
    }),
  );
  if (body.pushable) {
    const robot = body.place(runs[index]?.state ?? [], 0);
    const pull = (to: Point) => along([0, 0], along(to, robot, -1), pushGain);
    handles.unshift({
      id: `push${suffix}`,
      label: words.push,
      at: along(robot, push, 1 / pushGain),
      color: "paper",
      move: (to) => edit({ push: pull(to) }, "push"),
    });
  }
  if (goal) {
    const move = (to: Point) => edit({ changes: { goal: to } }, "goal");
    handles.push({ id: `goal${suffix}`, label: words.goal, at: toPoint(goal), move });
  }
  const add = ([x, y]: Point) => setObstacles([...obstacles, { x, y, radius: newObstacleRadius }]);
  return { handles, pick: body.hasMap ? { label: words.addObstacle, at: add } : undefined };
}
