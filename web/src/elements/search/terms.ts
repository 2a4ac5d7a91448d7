import { span } from "../../layers/chart.js";
import { cloudOf, cloudOutline } from "../../layers/cloud.js";
import { Camera } from "../../scene/camera.js";
import { along, type Box, inset, mix, type Point, split, toPoint } from "../../scene/geometry.js";
import { arrow, dot, faded, label, line, type Mark, type Style } from "../../scene/marks.js";
import type { Panel } from "../../scene/stage.js";
import type { Drawing } from "./drawing.js";
import type { Anatomy } from "./frame.js";
import { type Matrix, type Milestone, phases, type RaceFrame, type Run } from "./frame.js";
import { ghost, inks } from "./generation.js";

type Phase = (typeof phases)[number];

const recentSteps = 6;
/** The end of the gauge, in units of χₙ. */
const gaugeEnd = 2.5;
/** How faint a panel is while its terms are not the subject. */
const resting = 0.55;
const origin: Point = [0, 0];
const note = { color: "muted", size: 0.88, overflow: true } as const;

function hasReached({ phase }: RaceFrame, name: Phase): boolean {
  return phase >= phases.indexOf(name);
}

function title(camera: Camera, text: string, style?: Style): Mark {
  return label([camera.centre[0], camera.y[1]], text, {
    ...note,
    ...style,
    align: "center",
    offset: [0, -9],
  });
}

/** The last steps of the mean, each in units of its own σ, head to tail, and their sum. */
function stepsPanel({ moment: { current }, words }: Drawing, box: Box): Panel {
  const { past, generation } = current.runs[0] as Run;
  const last = generation - (hasReached(current, "mean") ? 0 : 1);
  const joints = [origin];
  for (let at = Math.max(last - recentSteps, 0); at < last; at++) {
    const [from, to] = [past[at], past[at + 1]] as [Milestone, Milestone];
    joints.push(
      along(
        joints.at(-1) as Point,
        along(toPoint(to.mean), toPoint(from.mean), -1),
        1 / from.sigma,
      ),
    );
  }
  const extent = (axis: 0 | 1) =>
    span(joints.flatMap((joint) => [joint[axis] - 0.4, joint[axis] + 0.4]));
  const camera = Camera.fit(inset(box, 20, 4, 4), extent(0), extent(1));
  const marks = [
    title(camera, words.recentSteps),
    ...joints
      .slice(1)
      .map((joint, index) => arrow(joints[index] as Point, joint, { ...inks.cloud, width: 1.1 })),
    ...(joints.length > 2
      ? [arrow(origin, joints.at(-1) as Point, { ...inks.pathSigma, width: 2 })]
      : []),
    dot(origin, { radius: 2 }),
  ];
  return { camera, marks };
}

/** ‖p_σ‖ in units of χₙ, from the phase that updates it on. */
function pathLength(frame: RaceFrame): number {
  const { pathSigma, parameters } = frame.runs[0]?.anatomy ?? {};
  if (!pathSigma || !parameters) return 0;
  const length = hasReached(frame, "pathSigma") ? pathSigma.length : pathSigma.oldLength;
  return Math.min(length / parameters.chiN, gaugeEnd);
}

function gaugePanel({ moment: { previous, current, blend }, words }: Drawing, box: Box): Panel {
  const camera = new Camera(inset(box, 0, 6), [0, gaugeEnd], [-1, 1]);
  const length = mix(pathLength(previous), pathLength(current), blend);
  const below = { ...note, offset: [0, 15] } as const;
  const marks = [
    line([origin, [gaugeEnd, 0]], { color: "muted", width: 0.75 }),
    line([origin, [length, 0]], { ...inks.pathSigma, width: 4, overflow: true }),
    line([camera.shift([1, 0], 0, -6), camera.shift([1, 0], 0, 6)], { width: 1.25 }),
    label(origin, words.gauge, { ...note, ...inks.pathSigma, offset: [0, -15] }),
    label([1, 0], "χₙ", { ...below, color: "ink", align: "center" }),
    label(origin, words.shrink, below),
    label([gaugeEnd, 0], words.grow, { ...below, align: "right" }),
  ];
  return { camera, marks };
}

/** The rank-one term, the rank-μ term and the covariance that they make, all at one scale. */
function covariancePanels(
  { moment: { current }, words }: Drawing,
  run: Run,
  anatomy: Anatomy,
  box: Box,
): Panel[] {
  const { pathC, rankOne, rankMu, oldCovariance } = anatomy;
  const chosen = anatomy.steps.filter((_, index) => (run.weights[index] ?? 0) > 0);
  const longest = Math.max(
    pathC.length,
    (run.now.axes[0] ?? 0) / run.now.sigma,
    ...chosen.map((step) => Math.hypot(...step)),
  );
  const outline = (matrix: Matrix, style: Style) =>
    cloudOutline(cloudOf({ mean: origin, covariance: matrix }), 1, style);
  const bothWays = (step: Point, style: Style) => [
    arrow(origin, step, style),
    arrow(origin, along(origin, step, -1), { ...style, ...ghost }),
  ];
  const terms: [name: string, ink: Style, marks: Mark[]][] = [
    [
      words.rankOne,
      inks.pathC,
      [
        outline(rankOne, { ...inks.pathC, width: 6, opacity: 0.2 }),
        arrow(origin, pathC.path, inks.pathC),
      ],
    ],
    [
      words.rankMu,
      inks.rankMu,
      [
        outline(rankMu, { ...inks.rankMu, fill: 0.12 }),
        ...chosen.flatMap((step) => bothWays(step, { ...inks.rankMu, width: 1 })),
      ],
    ],
    [
      words.newCovariance,
      inks.cloud,
      [outline(run.covariance ?? [], { ...inks.cloud, fill: 0.12 })],
    ],
  ];
  const width = box.width / terms.length;
  return terms.map(([name, ink, marks], index) => {
    const cell = inset({ ...box, left: box.left + index * width, width }, 20, 2, 2);
    const camera = Camera.at(cell, { centre: origin, radius: 1.08 * longest });
    const old = outline(oldCovariance, { color: "muted", ...ghost });
    return {
      camera,
      marks: [title(camera, name, ink), old, ...(hasReached(current, "covariance") ? marks : [])],
    };
  });
}

/** What stands beside the map of one generation. The panels of the current phase stand out. */
export function termPanels(drawing: Drawing, box: Box): Panel[] {
  const { previous, current, blend } = drawing.moment;
  const run = current.runs[0] as Run;
  const lit = (subjects: readonly Phase[], panels: Panel[]) => {
    const light = ({ phase }: RaceFrame) =>
      subjects.includes(phases[phase] as Phase) ? 1 : resting;
    const opacity = mix(light(previous), light(current), blend);
    // Words fade less than shapes, so that they can still be read.
    const dim = (mark: Mark) =>
      faded([mark], mark.kind === "label" ? mix(opacity, 1, 0.6) : opacity);
    return panels.map((panel) => ({ ...panel, marks: panel.marks.flatMap(dim) }));
  };
  const [upper, lower] = split(box, "rows", 0.6, 8);
  const [steps, gauge] = drawing.scene.narrow
    ? split(upper, "columns", 0.42, 6)
    : split(upper, "rows", 0.72, 0);
  return [
    ...lit(["mean", "pathSigma", "pathC", "sigma"], [stepsPanel(drawing, steps)]),
    ...lit(["pathSigma", "sigma"], [gaugePanel(drawing, gauge)]),
    ...lit(["covariance"], run.anatomy ? covariancePanels(drawing, run, run.anatomy, lower) : []),
  ];
}
