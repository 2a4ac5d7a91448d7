import type { Camera } from "../../scene/camera.js";
import { along, type Box, contains, inset, type Point, toPoint } from "../../scene/geometry.js";
import { arrow, label, type Mark, seriesStyle } from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Color } from "../../scene/theme.js";
import { type Drawing, isLabelled } from "./drawing.js";
import { pairs } from "./frame.js";
import { mapArea, mapPanels, overviewBox } from "./map.js";
import { meanAt, runMarks } from "./run-marks.js";

/** An arrow at the map's edge, clear of the overview, to a run that is out of sight. */
function signpost(camera: Camera, to: Point, name: string, color: Color): Mark[] {
  const { left, top, width, height } = inset(camera.box, 8);
  const centre: Point = [left + width / 2, top + height / 2];
  const way = along(camera.toPixel(to), centre, -1);
  const [x, y] = along(
    centre,
    way,
    Math.min(width / Math.abs(way[0]), height / Math.abs(way[1])) / 2,
  );
  const corner = inset(overviewBox(camera.box), -18);
  const tip: Point = [x, x > corner.left ? Math.min(y, corner.top) : y];
  const tail = camera.fromPixel(along(tip, way, -20 / Math.hypot(...way)));
  const side = way[0] < 0 ? 1 : -1;
  return [
    arrow(tail, camera.fromPixel(tip), { color, width: 1.5, halo: true }),
    label(tail, name, {
      color,
      dodge: true,
      align: side > 0 ? "left" : "right",
      offset: [6 * side, 0],
    }),
  ];
}

function nameMarks({ moment, names, words, handles }: Drawing, camera: Camera): Mark[] {
  const { frame, race } = moment.current;
  const marks = pairs(moment).flatMap(([before, run]) => {
    const { color } = seriesStyle(run.index);
    const [trial] = run.points;
    const move = run.confirming ? words.probing : words.moves[run.move ?? ""];
    const named =
      trial && move
        ? [label(trial, move, { color, italic: true, offset: [8, 10], dodge: true })]
        : [];
    if (!isLabelled(moment.current) || race.dimension > 2 || frame === 0) return named;
    const mean = meanAt(before, run, moment.blend);
    const name = names[run.index] ?? "";
    if (!contains(camera.box, camera.toPixel(mean))) return signpost(camera, mean, name, color);
    const right = run.index % 2 === 0 ? -1 : 1;
    const style = {
      color,
      dodge: true,
      align: right > 0 ? "left" : "right",
      offset: [12 * right, 14 * right],
    } as const;
    return [...named, label(mean, name, style)];
  });
  if (frame > 0) return marks;
  const note = { color: "muted", size: 0.92, offset: [12, 0], dodge: true } as const;
  const [minimum] = race.values.view === "fog" ? [] : race.facts.minima;
  if (minimum) marks.push(label(toPoint(minimum), words.minimum, { ...note, offset: [8, 8] }));
  const [start] = handles;
  if (start && handles.length === 1 && contains(camera.box, camera.toPixel(start.at))) {
    marks.push(label(start.at, words.start, note));
  }
  return marks;
}

/** All the runs on the landscape, under the camera that follows them. */
export function racePanels(drawing: Drawing, box: Box): Panel[] {
  const { framing, moment } = drawing;
  const area = mapArea(drawing, box);
  return mapPanels(drawing, area, drawing.steady(framing.at(area, moment)), (camera) => [
    ...pairs(moment).flatMap(([before, run]) =>
      runMarks(
        before,
        run,
        moment.blend,
        framing.follows === "none" ? Infinity : camera.x[1] - camera.x[0],
      ),
    ),
    ...nameMarks(drawing, camera),
  ]);
}
