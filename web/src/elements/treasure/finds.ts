import { axes, plotArea } from "../../layers/axes.js";
import type { Moment } from "../../run/player.js";
import { Camera } from "../../scene/camera.js";
import { brief, degrees, fixed, significant } from "../../scene/format.js";
import {
  type Box,
  clamp,
  contains,
  type Interval,
  inset,
  mix,
  type Point,
  split,
} from "../../scene/geometry.js";
import type { Handle } from "../../scene/handles.js";
import { dot, faded, type Mark } from "../../scene/marks.js";
import type { Panel, Scene } from "../../scene/stage.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import type { TreasureWords } from "../words/index.js";
import { type Act, type Notes, type Stagehand, slides } from "./act.js";
import { areaPanel, type Survey, stepMarks, steps } from "./survey.js";

const maxFinds = 100;

function findHandles(
  { points }: Survey,
  { words, adjust }: Pick<Stagehand, "words" | "adjust">,
): Handle[] {
  return points.map((at, index) => ({
    id: `find-${index}`,
    label: words.find(index + 1),
    at,
    move: (to) => adjust({ points: points.with(index, to) }),
    remove: () => points.length > 1 && adjust({ points: points.toSpliced(index, 1) }),
  }));
}

function texts(survey: Survey | undefined, words: TreasureWords): string[] {
  const count = survey?.points.length ?? 4;
  const { meanCircle, enclosingCircle, ellipse } = survey ?? {};
  const share = ellipse && enclosingCircle ? ellipse.area / enclosingCircle.area : 0.17;
  const flat = survey !== undefined && survey.deviations[1] === 0;
  return [
    words.story.finds,
    words.story.mean,
    words.story.meanCircle(count - (meanCircle?.holds ?? 2), count),
    words.story.enclosingCircle,
    words.story.axes,
    flat
      ? words.story.flat(survey.deviations[0] === 0)
      : words.story.ellipse(ellipse?.holds ?? 4, count, fixed(100 * share, 0)),
  ];
}

/** A circle against a covariance ellipse, in six steps. */
export class FindsAct implements Act<Survey> {
  readonly aspect = { wide: 2, narrow: 0.8 };
  readonly framesPerSecond = 0.3;
  /** The finds that the map was framed for. It holds still while the reader moves them. */
  #framed: Survey | undefined;
  #readersPoints = "";

  simulate(core: Core, values: Values) {
    const survey: Survey = { ...core.surveyFinds(values), points: values.points };
    if (String(values.points) !== this.#readersPoints) this.#framed = survey;
    return slides(steps.ellipse, (step) => ({ ...survey, step }));
  }

  draw(
    scene: Scene,
    { previous, current, blend }: Moment<Survey>,
    { words, adjust }: Stagehand,
  ): Panel[] {
    const [mapBox, barBox] = scene.narrow
      ? split(scene.box, "rows", 0.66, 8)
      : split(scene.box, "columns", 0.65, 28);
    const camera = this.#camera(plotArea(mapBox, scene.theme), current);
    const shown = mix(previous.step, current.step, blend);
    const hand = {
      words,
      adjust: (values: Values) => {
        this.#readersPoints = String(values.points);
        adjust(values);
      },
    };

    const marks: Mark[] = axes(camera, scene.theme);
    for (const [step, { lasting, passing }] of stepMarks(current, camera, words).entries()) {
      const past = clamp(shown - step, 0, 1);
      const arrived = clamp(shown - step + 1, 0, 1);
      marks.push(...faded(lasting, arrived * (1 - 0.35 * past)), ...faded(passing, arrived - past));
    }
    marks.push(
      ...faded([dot(current.mean, { shape: "plus", radius: 4, width: 1.5 })], Math.min(shown, 1)),
    );
    marks.push(
      ...current.points.map((at) => dot(at, { shape: "diamond", radius: 3.6, halo: true })),
    );

    const add = (at: Point) =>
      current.points.length < maxFinds && hand.adjust({ points: [...current.points, at] });
    return [
      {
        camera,
        marks,
        handles: findHandles(current, hand),
        pick: { label: words.addFind, at: add },
      },
      areaPanel(inset(barBox, 0, 2, 0, 0), scene, current, shown, words),
    ];
  }

  notes(survey: Survey | undefined, words: TreasureWords): Notes {
    const from = (step: number) => (survey && survey.step >= step ? survey : undefined);
    const mean = from(steps.mean)?.mean.map((value) => brief(value, 3));
    const numbers = [
      { label: words.finds, value: fixed(survey?.points.length, 0) },
      { label: words.mean, value: mean?.join(", ") ?? fixed(null), wide: true },
      { label: words.axisRatio, value: significant(from(steps.axes)?.axisRatio) },
      { label: words.angle, value: degrees(from(steps.axes)?.angle) },
    ];
    return { story: texts(survey, words), shown: survey?.step ?? 0, lines: [[numbers]] };
  }

  fields(words: TreasureWords) {
    return [{ name: "points", label: words.finds }];
  }

  rows({ points, distances, mahalanobis }: Survey) {
    return points.map(([x, y], index) => ({
      x,
      y,
      distance: distances[index] ?? null,
      mahalanobis: mahalanobis[index] ?? null,
    }));
  }

  #camera(box: Box, current: Survey): Camera {
    const around = ({ mean, covariance, enclosingCircle }: Survey) => {
      const radius =
        enclosingCircle.radius || Math.max(1, ...mean.map((value) => Math.abs(value) / 100));
      const extent = (axis: 0 | 1): Interval => {
        const reach = 1.12 * Math.max(radius, 2 * Math.sqrt(covariance[axis]?.[axis] ?? 0));
        return [mean[axis] - reach, mean[axis] + reach];
      };
      return Camera.fit(box, extent(0), extent(1));
    };
    const camera = around(this.#framed ?? current);
    return current.points.every((at) => contains(box, camera.toPixel(at)))
      ? camera
      : around(current);
  }
}
