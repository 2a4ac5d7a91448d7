import { border } from "../../layers/axes.js";
import { chart } from "../../layers/chart.js";
import { type Cloud, cloudLayer, cloudOf, mixCloud } from "../../layers/cloud.js";
import type { Simulation } from "../../run/timeline.js";
import { Camera } from "../../scene/camera.js";
import { fixed, whole } from "../../scene/format.js";
import { along, type Box, inset, mix, type Point, split } from "../../scene/geometry.js";
import {
  dot,
  ellipse,
  faded,
  label,
  type Mark,
  rectangle,
  seriesStyle,
} from "../../scene/marks.js";
import type { TreasureWords } from "../words/index.js";
import { type Act, slides } from "./act.js";

interface Dig {
  readonly at: Point;
  readonly reading: number;
}

interface Digger {
  readonly digs: readonly Dig[];
  /** The lowest reading. */
  readonly best: number | null;
}

/** The treasure, and the two half-axes of the ellipse on which the detector reads 1. */
interface Vein {
  readonly treasure: Point;
  readonly along: Point;
  readonly across: Point;
}

/** What the core's `huntTreasure` gives. */
interface Hunt extends Vein {
  readonly corner: Point;
  readonly budget: number;
  readonly generations: readonly {
    readonly mean: Point;
    readonly sigma: number;
    readonly covariance: number[][];
    readonly points?: readonly Point[];
    readonly readings?: readonly number[];
  }[];
}

export interface Game {
  readonly turn: (typeof turns)[number];
  readonly corner: Point;
  readonly budget: number;
  readonly reader: Digger;
  readonly cmaes: Digger & { readonly cloud: Cloud };
  /** Null until the fog lifts. */
  readonly vein: Vein | null;
}

const turns = ["reader", "cmaes", "revealed"] as const;
const styles = { reader: seriesStyle(1), cmaes: seriesStyle(0) };
const diggers = ["reader", "cmaes"] as const;

function digger(digs: readonly Dig[]): Digger {
  return { digs, best: digs.length > 0 ? Math.min(...digs.map(({ reading }) => reading)) : null };
}

function gameAt(frame: number, hunt: Hunt, digs: readonly Dig[]): Game {
  const { corner, budget, generations, treasure, along, across } = hunt;
  const past = generations.slice(0, frame + 1);
  const holes = past.flatMap(({ points = [], readings = [] }) =>
    points.map((at, index) => ({ at, reading: readings[index] ?? Number.NaN })),
  );
  const revealed = frame === generations.length;
  return {
    turn: revealed ? "revealed" : frame === 0 ? "reader" : "cmaes",
    corner,
    budget,
    reader: digger(digs),
    cmaes: { ...digger(holes), cloud: cloudOf(past.at(-1) as Hunt["generations"][number]) },
    vein: revealed ? { treasure, along, across } : null,
  };
}

/** Each hole clears a little of the fog, and is the darker the warmer it was. */
function holeMarks(game: Game, name: (typeof diggers)[number]): Mark[] {
  const { digs, best } = game[name];
  const { color } = styles[name];
  const shape = name === "reader" ? "square" : "circle";
  return digs.flatMap(({ at, reading }, index) => {
    const bold = reading === best;
    const hole = dot(at, { color, shape, radius: 4, width: 1, fill: 1 / (1 + (reading / 2) ** 2) });
    const recent = name === "reader" && index >= digs.length - 12;
    if (game.turn !== name || !(bold || recent)) return [hole];
    return [
      hole,
      label(at, fixed(reading, 1), { color, bold, size: 0.88, offset: [8, 0], dodge: true }),
    ];
  });
}

function veinMarks({ treasure, along: length, across }: Vein, words: TreasureWords): Mark[] {
  const band = (reading: number) =>
    ellipse(treasure, [along([0, 0], length, reading), along([0, 0], across, reading)], {
      color: "land",
      width: 0.5,
      fill: 0.06,
    });
  return [
    ...[32, 16, 8, 4, 2, 1, 0.5].map(band),
    dot(treasure, { shape: "cross", radius: 6, width: 2, halo: true }),
    label(treasure, words.treasure, { align: "center", offset: [0, -19] }),
  ];
}

function record({ digs }: Digger): Point[] {
  let best = Infinity;
  return digs.map(({ reading }, index) => {
    best = Math.min(best, reading);
    return [index + 1, best];
  });
}

/** The largest box of the field's shape, at the top left. */
function fieldCamera(box: Box, [width, height]: Point): Camera {
  const scale = Math.min(box.width / width, box.height / height);
  const field = inset(box, 0, box.width - scale * width, box.height - scale * height, 0);
  return new Camera(field, [0, width], [0, height]);
}

function verdict(game: Game | undefined, { story }: TreasureWords): string[] {
  const [reader, cmaes] = diggers.map((name) => game?.[name].best ?? Infinity) as [number, number];
  const outcome = reader === Infinity ? story.unplayed : reader <= cmaes ? story.won : story.lost;
  return [story.dig, story.watch, `${story.revealed} ${outcome}`];
}

/** The reader digs in fog on a budget, and then CMA-ES tries the same field. */
export const gameAct: Act<Game> = {
  aspect: { wide: 2.25, narrow: 0.8 },
  framesPerSecond: 0.9,

  simulate(core, values): Simulation<Game, Point> {
    const hunt: Hunt = core.huntTreasure(values);
    let digs: Dig[] = [];
    const show = slides(hunt.generations.length, (frame) => gameAt(frame, hunt, digs));
    const { restore } = show;
    return Object.assign(show, {
      apply(at: Point) {
        if (digs.length >= hunt.budget) return;
        digs = [...digs, { at, reading: core.detectorReading(values, at) }];
      },
      restore(frame: number) {
        restore(frame);
        // The digs are edits of frame 0, which the timeline replays.
        if (frame === 0) digs = [];
      },
    });
  },

  draw({ box, narrow, theme }, { previous, current, blend }, { words, dig }) {
    const [mapBox, chartBox] = narrow
      ? split(box, "rows", 0.58, 10)
      : split(box, "columns", 0.65, 14);
    const { turn, corner, budget, reader, cmaes, vein } = current;
    const camera = fieldCamera(mapBox, corner);
    const share = (name: Game["turn"]) => mix(+(previous.turn === name), +(turn === name), blend);
    const clearings = [...reader.digs, ...cmaes.digs].map(({ at }) =>
      dot(at, { color: "paper", radius: 15, opacity: 0.7 }),
    );
    const fog = [rectangle([0, 0], corner, { color: "land", fill: 0.24, width: 0 }), ...clearings];
    const cloud = mixCloud(previous.cmaes.cloud, cmaes.cloud, blend);
    const marks = [
      ...faded(fog, 1 - share("revealed")),
      ...faded(cloudLayer(cloud, styles.cmaes), share("cmaes")),
      ...faded(holeMarks(current, "reader"), 1 - 0.5 * share("cmaes")),
      ...holeMarks(current, "cmaes"),
      ...(vein ? faded(veinMarks(vein, words), share("revealed")) : []),
      border(camera),
    ];
    const digging = turn === "reader" && reader.digs.length < budget;
    if (digging && reader.digs.length === 0) {
      marks.push(
        label(along([0, 0], corner, 0.5), words.digHere, {
          color: "muted",
          align: "center",
          halo: false,
        }),
      );
    }
    const lowest = Math.min(reader.best ?? 1, cmaes.best ?? 1);
    return [
      { camera, marks, pick: digging ? { label: words.digHere, at: dig } : undefined },
      chart(chartBox, theme, {
        x: { title: words.digs, range: [0, budget] },
        y: {
          title: words.bestReading,
          log: true,
          range: [Math.max(Math.min(0.1, lowest / 2), 1e-9), 40],
        },
        series: diggers.map((name) => ({
          points: record(current[name]),
          style: styles[name],
          label: words[name],
        })),
      }),
    ];
  },

  notes(game, words) {
    return {
      story: verdict(game, words),
      shown: turns.indexOf(game?.turn ?? "reader"),
      lines: diggers.map((name) => [
        [
          { label: words.reading, value: fixed(game?.[name].digs.at(-1)?.reading) },
          { label: words.bestReading, value: fixed(game?.[name].best) },
          { label: words.digsLeft, value: whole(game && game.budget - game[name].digs.length) },
        ],
        { name: words[name], style: styles[name] },
      ]),
    };
  },

  fields: (words) => [{ name: "budget", label: words.digs, slider: [6, 60] }],

  rows: (game) =>
    diggers.flatMap((name) =>
      game[name].digs.map(({ at: [x, y], reading }) => ({ digger: name, x, y, reading })),
    ),
};
