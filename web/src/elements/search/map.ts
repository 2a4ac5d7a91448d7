import { axes, axisTitles, border, plotArea, scaleBar } from "../../layers/axes.js";
import { exactTile, roundedTile } from "../../layers/landscape.js";
import type { Camera, View } from "../../scene/camera.js";
import { fixed } from "../../scene/format.js";
import {
  type Box,
  clamp,
  contains,
  type Interval,
  inset,
  type Point,
  toPoint,
} from "../../scene/geometry.js";
import {
  dot,
  faded,
  fog,
  line,
  type Mark,
  polygon,
  rectangle,
  seriesStyle,
} from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Drawing } from "./drawing.js";
import { pairs, type RaceFrame } from "./frame.js";
import { boundsOf } from "./framing.js";
import { slicePlane } from "./ground.js";
import { meanAt, trailOf } from "./run-marks.js";

/** Past this zoom the ticks would need too many digits, and a scale bar takes over. */
const deepestTicks = 40;
/** Older clearings close again. */
const mostClearings = 1500;

/** Where a view has no ticks, " = 3.1416" after an axis's title says where the leading run is. */
export function readout({ moment, framing }: Drawing, { x, y }: Camera, axis: 0 | 1): string {
  const [low, high] = axis ? y : x;
  const decimals = clamp(Math.ceil(-Math.log10(high - low)) + 1, 0, 6);
  return ` = ${fixed(moment.current.runs[framing.leader]?.mean[axis], decimals)}`;
}

function titlesOf(drawing: Drawing, unticked?: Camera) {
  const { moment, words } = drawing;
  const { values, facts, dimension } = moment.current.race;
  const known = values.objective === "learning-rate-valley" ? words.tuningAxes : facts.variables;
  const title = (given: unknown, axis: 0 | 1) =>
    `${given ?? known[axis]}${unticked ? readout(drawing, unticked, axis) : ""}`;
  const y = title(values.yLabel, 1);
  return { x: title(values.xLabel, 0), y: dimension > 2 ? `${y} (${words.slice})` : y };
}

/** The part of a box that the map itself takes, inside its axes. */
export function mapArea(drawing: Drawing, box: Box): Box {
  return plotArea(box, drawing.scene.theme, titlesOf(drawing));
}

function groundMarks(drawing: Drawing, camera: Camera, moves: boolean): Mark[] {
  const { ground, framing, moment, scene } = drawing;
  const { race, runs } = moment.current;
  const through = race.external ? race.start : (runs[framing.leader]?.mean ?? []);
  const tile = moves ? roundedTile(camera) : exactTile(camera);
  return ground.marks(tile, slicePlane(through), camera, scene.theme);
}

/** Veils what lies outside the bounds. An author's function is unknown there. */
export function boundsMarks({ race }: RaceFrame, { x, y }: Camera): Mark[] {
  // Sides that are out of sight are kept near, where their numbers are finite.
  const near = ([low, high]: Interval, bounds: Interval) =>
    toPoint(bounds.map((end) => clamp(end, 2 * low - high, 2 * high - low)));
  const ring = ([left, right]: Interval, [bottom, top]: Interval): Point[] => [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
    [left, bottom],
  ];
  const inside = ring(near(x, boundsOf(race, 0)), near(y, boundsOf(race, 1)));
  const all = ring(near(x, [-Infinity, Infinity]), near(y, [-Infinity, Infinity]));
  return [
    polygon([...all, ...inside.toReversed()], {
      color: "paper",
      fill: race.external ? 1 : 0.7,
      width: 0,
    }),
    line(inside, { color: "muted", width: 1 }),
  ];
}

/** The points that have been evaluated, as x, y, x, y… */
export function clearingsOf({ race, runs }: RaceFrame): number[] {
  return runs.flatMap(({ index, now }) => {
    const first = Math.max(0, now.evaluations - Math.floor(mostClearings / runs.length));
    return race.probed[index]?.slice(2 * first, 2 * now.evaluations) ?? [];
  });
}

function fogMarks(frame: RaceFrame, radius: number): Mark[] {
  const style = { color: "land", fill: 0.36 } as const;
  return frame.race.values.view === "fog" ? [fog(clearingsOf(frame), radius, style)] : [];
}

function minimumMarks({ race }: RaceFrame, radius: number): Mark[] {
  if (race.values.view === "fog") return [];
  return race.facts.minima.map((minimum) =>
    dot(toPoint(minimum), { shape: "cross", radius, width: 1.1 }),
  );
}

export function overviewBox(map: Box): Box {
  const { width, height } = map;
  const side = Math.round(0.27 * Math.min(width, height));
  return inset(map, height - side - 6, 6, 6, width - Math.round(1.2 * side) - 6);
}

/** The whole field in a corner, with the trails and the place of the view. */
function overviewPanel(drawing: Drawing, main: Camera, opacity: number): Panel {
  const { framing, moment } = drawing;
  const box = overviewBox(main.box);
  const camera = framing.camera(box, framing.overview(box));
  const tiny = main.y[1] - main.y[0] < (7 * (camera.y[1] - camera.y[0])) / box.height;
  const marks = [
    rectangle(...camera.corners, { color: "paper", fill: 1, width: 0 }),
    ...groundMarks(drawing, camera, false),
    ...fogMarks(moment.current, 4),
    ...minimumMarks(moment.current, 2),
    ...pairs(moment).flatMap(([before, run]) => {
      const { color } = seriesStyle(run.index);
      const mean = meanAt(before, run, moment.blend);
      return [line(trailOf(run, mean), { color, width: 1 }), dot(mean, { color, radius: 2 })];
    }),
    tiny
      ? dot(main.centre, { shape: "square", radius: 4, fill: 0, width: 1 })
      : rectangle(...main.corners, { width: 1 }),
    rectangle(...camera.corners, { color: "muted", width: 0.75, overflow: true }),
  ];
  return { camera, marks: faded(marks, opacity) };
}

/** The landscape in a view, with `content` on it, and the overview once the view has left it. */
export function mapPanels(
  drawing: Drawing,
  area: Box,
  view: View,
  content: (camera: Camera) => Mark[],
): Panel[] {
  const { framing, moment, scene, handles } = drawing;
  const home = framing.overview(area);
  const camera = framing.camera(area, view);
  const zoom = home.radius / view.radius;
  const away =
    Math.hypot(view.centre[0] - home.centre[0], view.centre[1] - home.centre[1]) / home.radius;
  const ticked = Math.max(zoom, 1 / zoom, away) < deepestTicks;
  const marks = [
    ...groundMarks(drawing, camera, view.radius !== home.radius || away > 0),
    ...boundsMarks(moment.current, camera),
    ...fogMarks(moment.current, 15),
    border(camera),
    ...(ticked ? axes(camera, scene.theme) : []),
    ...axisTitles(camera, scene.theme, titlesOf(drawing, ticked ? undefined : camera)),
    ...minimumMarks(moment.current, 3.5),
    ...content(camera),
    ...(ticked ? [] : scaleBar(camera)),
  ];
  const insetOpacity = clamp(4 * (zoom - 2), 0, 1);
  if (insetOpacity === 0) return [{ camera, marks, handles }];
  const overview = overviewPanel(drawing, camera, insetOpacity);
  const inMain = handles.filter(({ at }) => contains(area, camera.toPixel(at)));
  return [
    { camera, marks, handles: inMain },
    { ...overview, handles: handles.filter((handle) => !inMain.includes(handle)) },
  ];
}
