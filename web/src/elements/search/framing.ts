import { refusal } from "../../api/refusal.js";
import { span } from "../../layers/chart.js";
import { Camera, mixView, type View } from "../../scene/camera.js";
import { type Box, clamp, type Interval, type Point, toPoint } from "../../scene/geometry.js";
import { boundsOn } from "./entries.js";
import type { Milestone, RaceMoment } from "./frame.js";
import type { Race } from "./simulation.js";

/** A following view reaches this many standard deviations from the mean. */
const margin = 3.6;
/** The share of the way to its goal that the camera goes in a generation. */
const eagerness = 0.33;
/** It remembers this many generations, by when an older view has lost all its weight. */
const memory = 20;
/** The generations for which it stays with a run that has ended. */
const lingering = 14;
/** Views end where neighbouring pixels would be the same number. */
const finest = 2e-13;

/** The first run's bounds on a variable. */
export function boundsOf({ entries: [first], dimension }: Race, axis: 0 | 1): Interval {
  return boundsOn((axis < dimension && first) || {}, axis);
}

/** The author's range, else the bounds, else the objective's usual domain, else around the start. */
function overviewRange(race: Race, axis: 0 | 1): Interval {
  const { values, facts, pasts } = race;
  const given = values[axis === 0 ? "xRange" : "yRange"] as number[] | undefined;
  const starts = pasts.map(([start]) => start as Milestone);
  const places = starts.map(({ mean }) => mean[axis] ?? 0);
  if (given) {
    const [low, high] = toPoint(given);
    if (given.length === 2 && low < high && high - low < Infinity)
      return span([low, high, ...places]);
    throw refusal(`${"xy"[axis]}-range`, given.join(", "), "two numbers, the smaller first");
  }
  const reach = Math.max(...starts.map((start) => start.reach[axis])) || 1;
  const around = places.flatMap((place) => [place - 3 * reach, place + 3 * reach]);
  // The origin is a landmark, and keeps the view from shifting with each move of the start.
  const extent = Math.max(...around.map(Math.abs));
  const [low, high] = extent < 9 * reach ? [-extent, extent] : span(around);
  const [lower, upper] = boundsOf(race, axis);
  const [first, last] = span([
    [lower, facts.lower[axis]].find(Number.isFinite) ?? low,
    [upper, facts.upper[axis]].find(Number.isFinite) ?? high,
    ...places,
  ]);
  return [first - 0.04 * (last - first), last + 0.04 * (last - first)];
}

/**
 * Where the camera looks. That depends on the run's history alone, so seeking shows what playing
 * did. Views are measured in units of the first variable, to which the second is scaled.
 */
export class Framing {
  /** `auto`, `all`, `none`, or a run's number. */
  readonly follows: string;
  readonly #x: Interval;
  readonly #y: Interval;
  /** 1, unless the variables' ranges are too unlike to share a scale. */
  readonly #stretch: number;
  /** The widths of the bounds. A cloud may grow far wider, but its points fold back inside. */
  readonly #widths: Point;

  constructor(race: Race) {
    const { follow = race.external ? "none" : "auto" } = race.values;
    if (Number(follow) > race.entries.length) {
      throw refusal("follow", String(follow), `at most the number of runs, ${race.entries.length}`);
    }
    this.follows = String(follow);
    this.#x = overviewRange(race, 0);
    const y = race.dimension > 1 ? overviewRange(race, 1) : ([0, 0] as const);
    const ratio = (y[1] - y[0]) / (this.#x[1] - this.#x[0]);
    this.#stretch = ratio > 4 || (ratio > 0 && ratio < 0.25) ? ratio : 1;
    this.#y = [y[0] / this.#stretch, y[1] / this.#stretch];
    this.#widths = toPoint([boundsOf(race, 0), boundsOf(race, 1)].map(([low, high]) => high - low));
  }

  /** The run that the camera, and a slice, keep to. */
  get leader(): number {
    return (Number(this.follows) || 1) - 1;
  }

  overview(box: Box): View {
    const { centre, pixelSize } = Camera.fit(box, this.#x, this.#y);
    const radius = (pixelSize * Math.min(box.width, box.height)) / 2;
    return { centre, radius };
  }

  camera(box: Box, view: View): Camera {
    const { x, y } = Camera.at(box, view);
    return new Camera(box, x, [y[0] * this.#stretch, y[1] * this.#stretch]);
  }

  at(box: Box, moment: RaceMoment): View {
    const home = this.overview(box);
    if (this.follows === "none") return home;
    const { previous, current, blend, history } = moment;
    const view = this.#following(home, history, current.frame);
    return blend < 1 ? mixView(this.#following(home, history, previous.frame), view, blend) : view;
  }

  /** The closest view that holds the milestones' means, with `sigmas` to spare, and a landscape. */
  around(milestones: readonly Milestone[], sigmas: number): View {
    const ends = (axis: 0 | 1, scale: number) => {
      const [low, high] = [-1, 1].map((side) =>
        milestones.map(({ mean, reach, closest }) => {
          const room = Math.min(Math.max(sigmas, closest) * reach[axis], this.#widths[axis]);
          return ((mean[axis] ?? 0) + side * room) / scale;
        }),
      ) as [number[], number[]];
      return [Math.min(...low), Math.max(...high)] as const;
    };
    const [x, y] = [ends(0, 1), ends(1, this.#stretch)];
    const centre: Point = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];
    const radius = Math.max(x[1] - x[0], y[1] - y[0]) / 2;
    return { centre, radius: Math.max(radius, finest * Math.hypot(...centre), 1e-100) };
  }

  #following(home: View, history: RaceMoment["history"], frame: number): View {
    const { generation = 0, frame: since = 0 } = history[frame]?.[this.leader] ?? {};
    // Where a rival makes many steps to each of the leader's, the camera takes longer ones.
    const stride = Math.max(1, Math.round(since / Math.max(generation, 1)));
    const first = Math.max(0, frame - memory * stride);
    let view = first === 0 ? home : this.#goal(home, history, first, stride);
    for (
      let past = frame - Math.floor((frame - first - 1) / stride) * stride;
      past <= frame;
      past += stride
    ) {
      view = mixView(view, this.#goal(home, history, past, stride), eagerness);
    }
    return view;
  }

  #goal(home: View, history: RaceMoment["history"], frame: number, stride: number): View {
    const all = history[frame] ?? [];
    const leader = all[this.leader] as Milestone;
    const isOver = leader.last && frame > leader.frame + lingering * stride;
    const several = this.follows === "all" || (this.follows === "auto" && isOver);
    const { centre, radius: needed } = this.around(several ? all : [leader], margin);
    const radius = several && all.length > 1 ? 1.5 * needed : needed;

    const offset = (axis: 0 | 1) => Math.abs(centre[axis] - home.centre[axis]);
    if (Math.max(offset(0), offset(1)) > home.radius || needed > 4 * home.radius)
      return { centre, radius };
    // While the cloud is large the overview stays, and the view leaves it gradually.
    const slack = Math.max(home.radius - radius, 0);
    const near = (axis: 0 | 1) =>
      clamp(centre[axis], home.centre[axis] - slack, home.centre[axis] + slack);
    return slack > 0 ? { centre: [near(0), near(1)], radius } : home;
  }
}
