import type { View } from "../../scene/camera.js";
import type { Handle } from "../../scene/handles.js";
import type { Scene } from "../../scene/stage.js";
import type { SearchWords } from "../words/index.js";
import type { RaceFrame, RaceMoment } from "./frame.js";
import type { Framing } from "./framing.js";
import type { Ground } from "./ground.js";

/** All that the panels of a search figure are drawn from. */
export interface Drawing {
  readonly scene: Scene;
  readonly moment: RaceMoment;
  readonly framing: Framing;
  readonly ground: Ground;
  readonly words: SearchWords;
  /** The runs' names. */
  readonly names: readonly string[];
  /** The start, or the vertices of the first simplex. */
  readonly handles: readonly Handle[];
  /** Gives the view that a drag began with for as long as it lasts, and else the one passed. */
  steady(view: View): View;
}

/** One run needs no name in the picture, and many would hide it: the table below names them. */
export function isLabelled({ runs }: RaceFrame): boolean {
  return runs.length === 2 || runs.length === 3;
}
