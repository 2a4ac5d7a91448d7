import { axes, axisTitles, plotArea, scaleBar } from "../../layers/axes.js";
import { span } from "../../layers/chart.js";
import { sampleLayer } from "../../layers/cloud.js";
import { Camera } from "../../scene/camera.js";
import { type Box, type Interval, mix, type Point } from "../../scene/geometry.js";
import { dot, label, line, type Mark, polygon, seriesStyle } from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Drawing } from "./drawing.js";
import { pairs, type RaceFrame, type Run } from "./frame.js";
import { boundsMarks, clearingsOf, readout } from "./map.js";

const curvePoints = 400;
/** The height of a cloud's bell, in pixels. */
const bellHeight = 30;

function across([low, high]: Interval, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, index) => mix(low, high, index / count));
}

/** The cloud as a bell, or the simplex as a bar, on the bottom of the panel. */
function spreadMarks(camera: Camera, before: Run, run: Run, blend: number): Mark[] {
  const style = seriesStyle(run.index);
  const floor = camera.y[0];
  const mean = mix(before.mean[0] ?? 0, run.mean[0] ?? 0, blend);
  const marks = [
    line(
      [
        [mean, floor],
        [mean, camera.y[1]],
      ],
      { ...style, width: 0.8, opacity: 0.7 },
    ),
  ];
  if (run.covariance) {
    const reach = mix(before.now.reach[0], run.now.reach[0], blend);
    const bell = across([-3.5, 3.5], 50).map((z) =>
      camera.shift([mean + z * reach, floor], 0, -bellHeight * Math.exp((-z * z) / 2)),
    );
    marks.push(polygon(bell, { ...style, fill: 0.15 }));
  }
  const kept = (run.simplex ?? run.members ?? []).map(([x = 0]) => camera.shift([x, floor], 0, -6));
  if (run.simplex) marks.push(line(kept, { ...style, width: 2 }));
  return [...marks, ...kept.map((at) => dot(at, { ...style, shape: "diamond" }))];
}

/** The curve only near the points that have been evaluated. */
function cleared(curve: readonly Point[], [low, high]: Interval, frame: RaceFrame): Point[] {
  const pieces = 50;
  const pieceOf = (place: number) => Math.round((pieces * (place - low)) / (high - low));
  const seen = new Set(
    clearingsOf(frame)
      .filter((_, index) => index % 2 === 0)
      .map(pieceOf),
  );
  return curve.map(([place, height]) => [place, seen.has(pieceOf(place)) ? height : Number.NaN]);
}

/** A function of one variable, with each run's points on it. */
export function curvePanel(drawing: Drawing, box: Box): Panel {
  const { scene, moment, framing, ground, names } = drawing;
  const { race, runs } = moment.current;
  const variable = String(race.values.xLabel ?? race.facts.variables[0]);
  const titles = { x: variable, y: String(race.values.yLabel ?? `f(${variable})`) };
  const area = plotArea(box, scene.theme, titles);
  const square = { ...area, height: area.width };
  const view = drawing.steady(framing.at(square, moment));
  const { x } = framing.camera(square, view);
  const places = across(x, curvePoints);
  const heights = ground.heights(places);
  // A pole would flatten all the rest.
  const sorted = heights.filter(Number.isFinite).sort((a, b) => a - b);
  const [low, high] = span([sorted[0] ?? 0, sorted.at(-curvePoints / 100) ?? 0]);
  const camera = new Camera(area, x, [low - 0.18 * (high - low), high + 0.05 * (high - low)]);

  const zoomed = framing.overview(square).radius > 40 * view.radius;
  if (zoomed) titles.x += readout(drawing, camera, 0);
  const curve = places.map((place, index): Point => [place, heights[index] as number]);
  const marks = [
    ...(zoomed ? scaleBar(camera) : axes(camera, scene.theme)),
    ...axisTitles(camera, scene.theme, titles),
    line(race.values.view === "fog" ? cleared(curve, x, moment.current) : curve, {
      color: "muted",
      width: 1.4,
    }),
    ...boundsMarks(moment.current, camera),
  ];
  for (const [before, run] of pairs(moment)) {
    const style = seriesStyle(run.index);
    const samples = run.points.map(([place], index): Point => [place, run.values[index] as number]);
    marks.push(
      ...spreadMarks(camera, before, run, moment.blend),
      ...sampleLayer(samples, run.weights, style),
    );
    if (runs.length === 1) continue;
    const top: Point = [run.mean[0] ?? 0, camera.y[1]];
    marks.push(
      label(top, names[run.index] ?? "", { color: style.color, offset: [5, 10], dodge: true }),
    );
  }
  const handles = drawing.handles.map((handle) => ({
    ...handle,
    at: camera.shift([handle.at[0], camera.y[0]], 0, -12),
  }));
  return { camera, marks, handles };
}
