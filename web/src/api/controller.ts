import type { Controller as CoreController } from "../generated/core.js";
import type { ControlOptions } from "../generated/options.js";
import { Handle } from "../wasm/handle.js";
import { coreForHandle } from "./pace.js";
import { seeded } from "./seed.js";

export type { ControlOptions };

/** Options to change. `null` returns one to its default. */
export type ControlChanges = { [Name in keyof ControlOptions]?: ControlOptions[Name] | null };

export interface Obstacle {
  x: number;
  y: number;
  radius: number;
}

/** What one update decided. */
export interface Decision {
  /** The controls to apply now. */
  action: number[];
  /** K_eff = 1 / Σw²: how many equally weighted rollouts would be worth as much. */
  effectiveSamples: number;
  /** The λ that was given or solved for. Only `mppi` has one. */
  temperature: number | null;
}

/** Why the last update decided as it did. */
export interface Explanation {
  /** The controls for each step of the horizon. */
  plan: number[][];
  /** The state that the update started from, and the one after each step of the plan. */
  path: number[][];
  /** The plan's cost, by named term. */
  costs: Record<string, number>;
  /** The same for the average rollout. The plan avoids what is much dearer here. */
  meanCosts: Record<string, number>;
  /** The rollouts asked for, cheapest first: half are the best, and half spread over the rest. */
  rollouts: {
    ranks: number[];
    weights: number[];
    /** Their paths one after another, each laid out as `path.flat()`. */
    paths: Float32Array;
  };
}

/** A controller's settings, with the defaults filled in. */
export interface ControlSettings {
  /** The names of the state variables, in order. */
  state: string[];
  /** The names of the controls, in order. */
  controls: string[];
  dt: number;
  /** The range of each control. */
  lower: number[];
  upper: number[];
  goal: number[] | null;
  /** How near the goal counts as there. */
  goalRadius: number;
  obstacles: Obstacle[];
  samples: number;
  horizon: number;
  seed: number;
}

/** A sampling-based model-predictive controller. */
export class Controller {
  readonly #handle: Handle<CoreController>;

  /** @internal Use `createController`. */
  constructor(controller: CoreController) {
    this.#handle = new Handle(controller, "controller");
    const { samples, horizon, controls } = this.settings;
    this.#handle.weigh(samples * horizon * controls.length);
  }

  /** Improves the plan once from `state`, gives its first action, and shifts it by a step. */
  plan(state: ArrayLike<number>): Decision {
    return this.#handle.object.plan(state);
  }

  /** The model's state after one step of `action`, which is clamped to its range. */
  advance(state: ArrayLike<number>, action: ArrayLike<number>): number[] {
    return this.#handle.object.advance(state, action);
  }

  /** Changes any options mid-run, and keeps the plan. */
  update(changes: ControlChanges): void {
    this.#handle.object.update(changes);
  }

  /** The plan behind the last action, with its path and costs, and some of the rollouts. */
  explain(rollouts = 0): Explanation {
    return this.#handle.object.explain(rollouts);
  }

  get settings(): ControlSettings {
    return this.#handle.object.describe();
  }

  get seed(): number {
    return this.settings.seed;
  }

  dispose(): void {
    this.#handle.dispose();
  }
}

/** With no options, it steers the point mass round the demo's disc. */
export async function createController(options: ControlOptions = {}): Promise<Controller> {
  const settled = seeded(options);
  const core = await coreForHandle();
  return new Controller(core.createController(settled) as CoreController);
}
