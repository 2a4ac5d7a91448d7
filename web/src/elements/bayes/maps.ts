import { axes, border, plotArea } from "../../layers/axes.js";
import { exactTile, type Landscape, landscapeLayer } from "../../layers/landscape.js";
import { Camera } from "../../scene/camera.js";
import { type Box, type Interval, inset, split, toPoint } from "../../scene/geometry.js";
import { type Mark, region } from "../../scene/marks.js";
import type { Panel, Scene } from "../../scene/stage.js";
import type { Color } from "../../scene/theme.js";
import type { Core } from "../../wasm/load.js";
import type { BayesWords } from "../words/index.js";
import {
  acquisitionColor,
  modelColor,
  nextMark,
  normalized,
  observationMarks,
  title,
} from "./marks.js";
import type { BayesFrame, Grid } from "./simulation.js";

const traced = new WeakMap<Grid, Landscape>();

/** Late in a run EI is nearly 0 everywhere, so its levels are shares of its peak. */
const shares = { stride: 1, levels: [-0.95, -0.85, -0.7, -0.55, -0.4, -0.25, -0.12, -0.05, -0.02] };

/** Contours crowd round a field's low ground, or with `sign` −1 round its peaks. */
function trace(
  core: Core,
  field: Grid,
  camera: Camera,
  sign: number,
  byShares: boolean,
): Landscape {
  let landscape = traced.get(field);
  if (!landscape) {
    const side = Math.sqrt(field.length);
    const heights = (byShares ? normalized(field) : field).map((value) => sign * value);
    const grid = Array.from({ length: side }, (_, row) =>
      heights.slice(row * side, (row + 1) * side),
    );
    const cells = { columns: 120, rows: 90, ...(byShares && shares) };
    landscape = { ...core.gridMap({ grid, ...cells }), tile: exactTile(camera) } as Landscape;
    traced.set(field, landscape);
  }
  return landscape;
}

/** Layers of colour that pile up towards the peaks. */
function peaks({ contours }: Landscape, { corners }: Camera, color: Color): Mark[] {
  return contours.map(({ loops, strength }) =>
    region([loops], ...corners, { color, fill: 0.09 * strength, width: 0 }),
  );
}

/** Two variables: the objective, the posterior's mean and deviation, and the acquisition. */
export function mapPanels({ box, theme }: Scene, frame: BayesFrame, words: BayesWords): Panel[] {
  const { core, problem, fields, next } = frame;
  const [across, up] = problem.box as [Interval, Interval];
  // The two maps of a row share one vertical axis.
  const boxes = split(inset(box, 0, 8, 0, 0), "rows", 0.5, 0).flatMap((row) =>
    split(plotArea(row, theme, { y: words.objective }), "columns", 0.5, 1.5 * theme.fontSize),
  );
  const views = [
    [`${words.objective} f(${problem.variables.join(", ")})`, frame.truth],
    [words.mean, fields?.[0]],
    [words.deviation, fields?.[3], modelColor],
    [words[frame.acquisition], fields?.[4], acquisitionColor],
  ] as const;

  return views.map(([name, field, color], index) => {
    const camera = new Camera(boxes[index] as Box, across, up);
    const landscape = field && trace(core, field, camera, color ? -1 : 1, name === words.ei);
    const ground =
      landscape &&
      (color ? peaks(landscape, camera, color) : landscapeLayer(landscape, camera, theme));
    const marks = [
      ...(ground ?? []),
      border(camera),
      ...axes(camera, theme, index % 2 ? { yTicks: [] } : {}),
      title(camera, name, color ?? "ink"),
      ...observationMarks(frame, ({ x }) => toPoint(x)),
      nextMark(toPoint(next)),
    ];
    return { camera, marks };
  });
}
