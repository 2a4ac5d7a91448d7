import type { Moment } from "../../run/player.js";
import type { Row, Simulation } from "../../run/timeline.js";
import type { Point } from "../../scene/geometry.js";
import type { Aspect, Panel, Scene } from "../../scene/stage.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import type { readouts } from "../figure/controls.js";
import type { Field } from "../figure/settings.js";
import type { TreasureWords } from "../words/index.js";

/** What an act may ask of its figure. */
export interface Stagehand {
  readonly words: TreasureWords;
  /** Changes options, and stays at this frame. */
  adjust(values: Values): void;
  dig(at: Point): void;
}

/** What stands under the picture, and is read out as its summary. */
export interface Notes {
  /** Every caption of the act, of which `shown` picks one. */
  readonly story: readonly string[];
  readonly shown: number;
  readonly lines: readonly Parameters<typeof readouts>[];
}

/** One view of the treasure hunt. Its frames are what `state` holds. */
export interface Act<Frame extends object> {
  readonly aspect: Aspect;
  readonly framesPerSecond: number;
  simulate(core: Core, values: Values): Simulation<Frame, Point>;
  draw(scene: Scene, moment: Moment<Frame>, hand: Stagehand): Panel[];
  /** It must have the same lines before there is a frame. */
  notes(current: Frame | undefined, words: TreasureWords): Notes;
  fields(words: TreasureWords): Field[];
  rows(current: Frame): Row[];
}

/** Frames 0 to `last` of something that has been computed already. */
export function slides<Frame>(last: number, view: (frame: number) => Frame) {
  let frame = 0;
  return {
    expectedLength: last,
    get finished() {
      return frame >= last;
    },
    advance: () => void frame++,
    view: () => view(frame),
    checkpoint: () => frame,
    restore(checkpoint: number) {
      frame = checkpoint;
    },
  } satisfies Simulation<Frame, never, never, number>;
}
