import type { CloudFit } from "../../api/cloud.js";
import { cloudOf, cloudOutline } from "../../layers/cloud.js";
import { Camera } from "../../scene/camera.js";
import { coordinates, fixed, significant } from "../../scene/format.js";
import { along, type Box, clamp, type Point } from "../../scene/geometry.js";
import { arrow, circle, faded, label, line, rectangle, seriesStyle } from "../../scene/marks.js";
import type { Panel, Scene } from "../../scene/stage.js";
import type { TreasureWords } from "../words/index.js";

export interface Region {
  readonly radius: number;
  readonly area: number;
  /** How many finds lie in it. */
  readonly holds: number;
}

/** What the core's `surveyFinds` gives, with the points and the step of the story. */
export interface Survey extends Readonly<CloudFit> {
  readonly step: number;
  readonly points: readonly Point[];
  readonly mean: [number, number];
  readonly axes: [[number, number], [number, number]];
  readonly deviations: Point;
  readonly axisRatio: number;
  readonly angle: number;
  readonly meanCircle: Region;
  readonly enclosingCircle: Region;
  readonly ellipse: Region;
}

export const steps = { finds: 0, mean: 1, meanCircle: 2, enclosingCircle: 3, axes: 4, ellipse: 5 };
const regions = ["meanCircle", "enclosingCircle", "ellipse"] as const;
const styles = {
  meanCircle: { ...seriesStyle(1), dash: [1, 3.5] },
  enclosingCircle: seriesStyle(1),
  ellipse: seriesStyle(0),
};

/** What each step draws: `lasting` stays for the later steps, and `passing` does not. */
export function stepMarks(survey: Survey, camera: Camera, words: TreasureWords) {
  const { points, mean, axes: directions, deviations } = survey;
  const spokes = points.map((at) => line([mean, at], { color: "muted", width: 0.75 }));
  // Labels stand off the long axis, where they cross the fewest lines.
  const across = along([0, 0], directions[1], directions[1][1] < 0 ? -1 : 1);
  const beside = (at: Point, text: string, color: "muted" | "hue1") =>
    label(at, text, {
      color,
      align: "center",
      offset: [30 * across[0], -24 * across[1]],
      dodge: true,
    });
  const each = (texts: string[], color: "muted" | "hue1") =>
    points.length > 16 ? [] : points.map((at, index) => beside(at, texts[index] ?? "", color));
  const ring = (name: "meanCircle" | "enclosingCircle", fill: number) =>
    circle(mean, survey[name].radius, { ...styles[name], fill, width: fill ? 0 : 1.4 });
  const distances = each(
    survey.distances.map((distance) => significant(distance)),
    "muted",
  );
  const missed = points.filter(
    (_, index) => (survey.distances[index] ?? 0) > survey.meanCircle.radius * (1 + 1e-12),
  );
  const tips = ([0, 1] as const).map((axis) => along(mean, directions[axis], deviations[axis]));
  const cloud = cloudOf(survey);
  const place = (at: Point) => `(${coordinates(at)})`;
  return [
    { lasting: [], passing: each(points.map(place), "muted") },
    {
      lasting: [],
      passing: [...spokes, label(mean, `${words.mean} ${place(mean)}`, { offset: [8, 18] })],
    },
    {
      lasting: [ring("meanCircle", 0)],
      passing: [
        ring("meanCircle", 0.1),
        ...spokes,
        ...distances,
        ...missed.map((at) =>
          label(at, words.missed, {
            color: "hue2",
            align: "center",
            offset: [-34 * across[0], 24 * across[1]],
            dodge: true,
          }),
        ),
      ],
    },
    {
      lasting: [ring("enclosingCircle", 0)],
      passing: [ring("enclosingCircle", 0.1), ...distances],
    },
    {
      lasting: tips.map((tip) => arrow(mean, tip, { color: "hue1", width: 1.6 })),
      passing: tips.flatMap((tip, axis) => {
        const direction = directions[axis] as Point;
        const far = 2000 * camera.pixelSize;
        const text = `σ${"₁₂"[axis]} = ${significant(deviations[axis])}`;
        return [
          line([along(mean, direction, -far), along(mean, direction, far)], {
            color: "hue1",
            width: 0.6,
            opacity: 0.6,
          }),
          label(tip, text, {
            color: "hue1",
            dodge: true,
            ...(axis ? { align: "right", offset: [-10, -10] } : { offset: [-4, 20] }),
          }),
        ];
      }),
    },
    {
      lasting: [cloudOutline(cloud, 2, { ...styles.ellipse, width: 1.6, fill: 0.16 })],
      passing: each(
        survey.mahalanobis.map((distance) => `${fixed(distance)}σ`),
        "hue1",
      ),
    },
  ];
}

/** How much ground each region asks the reader to dig, as bars. */
export function areaPanel(
  box: Box,
  scene: Scene,
  survey: Survey,
  shown: number,
  words: TreasureWords,
): Panel {
  const { fontSize } = scene.theme;
  const pitch = Math.min(4.4 * fontSize, (box.height - 1.8 * fontSize) / 3);
  const top = Math.max(0, (box.height - 3 * pitch - 2.4 * fontSize) / 2);
  const largest = Math.max(...regions.map((name) => survey[name].area)) || 1;
  const marks = [label([0, top + 0.8 * fontSize], words.groundToDig, { color: "muted" })];
  for (const [row, name] of regions.entries()) {
    const { area, holds } = survey[name];
    const { color } = styles[name];
    const arrived = clamp(shown - steps[name] + 1, 0, 1);
    const y = top + 2.6 * fontSize + row * pitch;
    const bar = y + 0.8 * fontSize;
    const length = ((box.width - 5 * fontSize) * arrived * area) / largest;
    marks.push(
      label([0, y], words[name], { color: arrived > 0 ? "ink" : "muted" }),
      line(
        [
          [3, bar + 4],
          [box.width, bar + 4],
        ],
        { color: "faint", width: 1, opacity: 1 - arrived },
      ),
      ...faded(
        [
          rectangle([3, bar], [3 + length, bar + 8], { color, fill: 0.75, width: 0 }),
          label([length + 9, bar + 4], significant(area), { color }),
          label([box.width, y], words.holds(holds, survey.points.length), {
            color: "muted",
            align: "right",
          }),
        ],
        arrived,
      ),
    );
  }
  return { camera: Camera.pixels(box), marks };
}
