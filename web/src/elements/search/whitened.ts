import { border } from "../../layers/axes.js";
import { cloudLayer, trailLayer } from "../../layers/cloud.js";
import { exactTile } from "../../layers/landscape.js";
import { Camera } from "../../scene/camera.js";
import { along, type Box, mix, mixPoint, type Point, toPoint } from "../../scene/geometry.js";
import { dot, faded, label, seriesStyle } from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Drawing } from "./drawing.js";
import { pairs, type Run } from "./frame.js";
import { mapArea } from "./map.js";
import { meanAt, samplesOf, trailOf } from "./run-marks.js";

/** In standard deviations. */
const radius = 6;

/** The landscape in the leading cloud's own coordinates, where the cloud is always a unit circle. */
export function whitenedPanel(drawing: Drawing, box: Box): Panel {
  const { scene, moment, framing, ground, words } = drawing;
  const { blend } = moment;
  const [before, run] = pairs(moment)[framing.leader] as [Run, Run];
  const origin = meanAt(before, run, blend);
  const column = (axis: number) =>
    mixPoint(before.root?.[axis] ?? [1, 0], run.root?.[axis] ?? [0, 1], blend);
  const [first, second] = [column(0), column(1)];
  const area = first[0] * second[1] - first[1] * second[0];
  const whiten = (point: Point): Point => {
    const [x, y] = along(point, origin, -1);
    return [(x * second[1] - y * second[0]) / area, (y * first[0] - x * first[1]) / area];
  };

  const camera = Camera.at(mapArea(drawing, box), {
    centre: [0, 0],
    radius: Math.max(radius, mix(before.now.closest, run.now.closest, blend)),
  });
  // The plane moves in every frame, and is smooth at this scale: a coarse lattice will do.
  const fine = exactTile(camera);
  const tile = {
    ...fine,
    columns: Math.ceil(fine.columns / 2),
    rows: Math.ceil(fine.rows / 2),
    stride: 4,
  };
  const style = seriesStyle(run.index);
  const title = {
    color: "muted",
    size: 0.88,
    overflow: true,
    offset: [0, -1.25 * scene.theme.fontSize],
  } as const;
  const marks = [
    ...ground.marks(tile, { through: [], origin, axes: [first, second] }, camera, scene.theme),
    border(camera),
    label([camera.x[0], camera.y[1]], words.views.optimizer, title),
    ...moment.current.race.facts.minima.map((minimum) =>
      dot(whiten(toPoint(minimum)), { shape: "cross", radius: 3.5, width: 1.1 }),
    ),
    ...trailLayer(trailOf(run, origin, 3 * run.now.reach[0]).map(whiten), style),
    ...cloudLayer({ mean: [0, 0], covariance: [1, 0, 1] }, style),
    ...faded(samplesOf(before, whiten), 1 - blend),
    ...faded(samplesOf(run, whiten), blend),
  ];
  return { camera, marks };
}
