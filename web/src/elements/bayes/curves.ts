import { axes, plotArea } from "../../layers/axes.js";
import { span } from "../../layers/chart.js";
import type { Moment } from "../../run/player.js";
import { Camera } from "../../scene/camera.js";
import { clamp, type Interval, mix, type Point, split } from "../../scene/geometry.js";
import { label, line, polygon } from "../../scene/marks.js";
import type { Panel, Scene } from "../../scene/stage.js";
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

const truthStyle = { color: "muted", dash: [4, 4], width: 1 } as const;

/** One variable: the posterior over the objective, and the acquisition beneath it. */
export function curvePanels(
  { box, theme }: Scene,
  { previous, current, blend }: Moment<BayesFrame>,
  words: BayesWords,
): Panel[] {
  const { problem, truth } = current;
  const domain = problem.box[0] as Interval;
  const [low, high] = span(truth);
  const range: Interval = [mix(low, high, -0.35), mix(low, high, 1.2)];
  const [upper, lower] = split(box, "rows", 0.7, 0);
  const top = new Camera(plotArea(upper, theme, { y: words.objective }), domain, range);
  const bottom = new Camera(plotArea(lower, theme, { y: words.acquisition }), domain, [0, 1.05]);

  const curve = (grid: Grid) =>
    grid.map((value, index): Point => [mix(...domain, index / (grid.length - 1)), value]);
  const eased = (field: number, shape: (grid: Grid) => Grid) => {
    const to = shape(current.fields?.[field] ?? []);
    const from = shape(previous.fields?.[field] ?? []);
    return curve(to.map((value, index) => mix(from[index] ?? value, value, blend)));
  };
  const confined = (grid: Grid) =>
    grid.map((value) => clamp(value, mix(...range, -1), mix(...range, 2)));
  const worth = eased(4, normalized);
  const next = current.next[0] as number;
  const rule = ({ y }: Camera) =>
    line(
      y.map((end) => [next, end]),
      { color: acquisitionColor, width: 1, dash: [1, 3] },
    );
  const side = next > mix(...domain, 0.75) ? -1 : 1;

  return [
    {
      camera: top,
      marks: [
        ...axes(top, theme),
        title(top, `${words.objective} f(${problem.variables[0]})`, "muted"),
        title(top, `${words.mean}, ${words.band}`, modelColor, "right"),
        polygon([...eased(1, confined), ...eased(2, confined).reverse()], {
          color: modelColor,
          fill: 0.16,
          width: 0,
        }),
        line(curve(truth), truthStyle),
        line(eased(0, confined), { color: modelColor, width: 1.75 }),
        rule(top),
        label([next, range[0]], current.pick ? words.picked : words.next, {
          color: acquisitionColor,
          size: 0.88,
          align: side > 0 ? "left" : "right",
          offset: [9 * side, -theme.fontSize],
          halo: true,
        }),
        nextMark([next, range[0]]),
        ...observationMarks(current, ({ x, f }) => [
          x[0] as number,
          Number.isFinite(f) ? f : mix(...range, 0.04),
        ]),
      ],
    },
    {
      camera: bottom,
      marks: [
        ...axes(bottom, theme, { yTicks: [] }),
        title(bottom, words[current.acquisition], acquisitionColor),
        polygon([[domain[0], 0], ...worth, [domain[1], 0]], {
          color: acquisitionColor,
          fill: 0.18,
          width: 0,
        }),
        line(worth, { color: acquisitionColor, width: 1.5 }),
        rule(bottom),
      ],
    },
  ];
}
