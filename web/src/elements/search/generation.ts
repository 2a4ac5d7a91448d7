import {
  type Cloud,
  cloudLayer,
  cloudOf,
  cloudOutline,
  mixCloud,
  sampleLayer,
  trailLayer,
} from "../../layers/cloud.js";
import { type Camera, mixView, type View } from "../../scene/camera.js";
import { along, type Box, mixPoint, type Point, toPoint } from "../../scene/geometry.js";
import { arrow, circle, dot, faded, label, type Mark, type Style } from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Drawing } from "./drawing.js";
import type { Anatomy, PathTerms } from "./frame.js";
import { type Milestone, phases, type RaceFrame, type Run, runCloud } from "./frame.js";
import { mapArea, mapPanels } from "./map.js";
import { trailOf } from "./run-marks.js";

/** Each term keeps its colour in the map and beside it. */
export const inks = {
  cloud: { color: "hue1" },
  pathSigma: { color: "hue2" },
  pathC: { color: "hue3" },
  rankMu: { color: "hue4" },
} as const;

export const ghost = { width: 1, dash: [3, 3.5] } as const;
/** The view reaches this many standard deviations from the old mean. */
const reach = 2.5;
/** More ranks than this would cover each other. */
const mostRanks = 12;

/** A label past the tip of an arrow, where it does not cover the shaft. */
function labelBeyond(from: Point, tip: Point, text: string, style: Style): Mark {
  const [right, up] = along(tip, from, -1).map(Math.sign) as [number, number];
  const align = right < 0 ? "right" : "left";
  return label(tip, text, { ...style, align, offset: [5 * right, -8 * up], dodge: true });
}

/** The old path's remains and this generation's step, head to tail, and their sum. */
function pathMarks(
  terms: PathTerms,
  at: (vector: Point) => Point,
  name: string,
  ink: Style,
): Mark[] {
  const [origin, joint, tip] = [at([0, 0]), at(terms.kept), at(terms.path)];
  return [
    arrow(origin, joint, { color: "muted", width: 1 }),
    arrow(joint, tip, { ...inks.cloud, width: 1.25 }),
    arrow(origin, tip, { ...ink, width: 2.2, halo: true }),
    labelBeyond(origin, tip, name, ink),
  ];
}

function rankMarks({ points, values }: Run): Mark[] {
  const order = [...points.keys()].sort((a, b) => (values[a] as number) - (values[b] as number));
  return order
    .slice(0, mostRanks)
    .map((index, place) => label(points[index] as Point, `${place + 1}`, { offset: [7, -8] }));
}

/** The marks that one phase adds. */
function phaseMarks({ phase, runs }: RaceFrame, { words }: Drawing, camera: Camera): Mark[] {
  const run = runs[0] as Run;
  if (!run.anatomy) return [];
  const { oldMean, oldSigma, pathSigma, pathC, parameters } = run.anatomy;
  const mean = toPoint(run.mean);
  const unit = (camera.y[1] - camera.y[0]) / 2 / reach;
  const inSigmas = (vector: Point) => along(oldMean, vector, oldSigma);
  switch (phases[phase]) {
    case "rank":
      return rankMarks(run);
    case "mean":
      return [
        ...run.points.flatMap((point, index) =>
          (run.weights[index] ?? 0) > 0
            ? [arrow(oldMean, point, { color: "muted", width: 0.9 })]
            : [],
        ),
        arrow(oldMean, mean, { ...inks.cloud, width: 2.2, halo: true }),
        labelBeyond(oldMean, mean, words.newMean, inks.cloud),
      ];
    case "pathSigma":
      return [
        circle(oldMean, parameters.chiN * unit, { ...inks.pathSigma, ...ghost }),
        label(along(oldMean, [0, -unit], parameters.chiN), "χₙ", {
          ...inks.pathSigma,
          align: "center",
          offset: [0, 10],
        }),
        ...pathMarks(
          pathSigma,
          (vector) => along(oldMean, vector, unit),
          words.pathSigma,
          inks.pathSigma,
        ),
      ];
    case "pathC": {
      // What the path would have become, had every step had the opposite sign.
      const mirrored = inSigmas(along(pathC.kept, pathC.added, -1));
      return [
        arrow(oldMean, mirrored, { ...inks.pathC, ...ghost }),
        labelBeyond(oldMean, mirrored, words.ifMirrored, inks.pathC),
        ...pathMarks(pathC, inSigmas, words.pathC, inks.pathC),
      ];
    }
    default:
      return [];
  }
}

/** The cloud as it stands at the end of a phase: it moves with the C phase, and is scaled last. */
function cloudAfter(phase: number, run: Run, anatomy: Anatomy): Cloud {
  const { oldMean, oldCovariance, oldSigma: sigma } = anatomy;
  if (phases[phase] === "sigma") return runCloud(run) as Cloud;
  return phases[phase] === "covariance"
    ? cloudOf({ mean: run.mean, covariance: run.covariance ?? [], sigma })
    : cloudOf({ mean: oldMean, covariance: oldCovariance, sigma });
}

function stageOf({ phase, runs }: RaceFrame, drawing: Drawing): { cloud: Cloud; view: View } {
  const run = runs[0] as Run;
  return {
    cloud: run.anatomy ? cloudAfter(phase, run, run.anatomy) : (runCloud(run) as Cloud),
    view: drawing.framing.around([run.past[run.generation - 1] as Milestone], reach),
  };
}

/** The map of one generation, with the marks of its current phase. */
export function generationPanels(drawing: Drawing, box: Box): Panel[] {
  const { previous, current, blend } = drawing.moment;
  const { phase } = current;
  const run = current.runs[0] as Run;
  const [from, to] = [stageOf(previous, drawing), stageOf(current, drawing)];
  const oldMean = run.anatomy?.oldMean ?? to.cloud.mean;
  const drawn =
    phase === 0 ? run.points.map((point) => mixPoint(oldMean, point, blend)) : run.points;
  const reshaped = phase >= phases.indexOf("covariance");
  const past = { ...run, generation: run.generation - (reshaped ? 0 : 1) };
  const cloud = mixCloud(from.cloud, to.cloud, blend);
  const view = drawing.steady(mixView(from.view, to.view, blend));
  return mapPanels(drawing, mapArea(drawing, box), view, (camera) => [
    ...faded(trailLayer(trailOf(past, cloud.mean), inks.cloud), 0.5),
    ...(reshaped && run.anatomy
      ? [cloudOutline(cloudAfter(phase - 1, run, run.anatomy), 2, { color: "muted", ...ghost })]
      : []),
    ...faded(cloudLayer(cloud, inks.cloud), phases[phase]?.startsWith("path") ? 0.35 : 1),
    ...faded(sampleLayer(drawn, phase === 0 ? [] : run.weights, inks.cloud), phase > 2 ? 0.35 : 1),
    ...(reshaped ? [dot(oldMean, { color: "muted", radius: 1.5 })] : []),
    ...faded(phaseMarks(previous, drawing, camera), 1 - blend),
    ...faded(phaseMarks(current, drawing, camera), blend),
  ]);
}
