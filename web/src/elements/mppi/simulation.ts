import type { ControlSettings, Decision, Explanation } from "../../api/controller.js";
import type { Drive } from "../../generated/core.js";
import type { Simulation } from "../../run/timeline.js";
import { whole } from "../../scene/format.js";
import type { Point } from "../../scene/geometry.js";
import { freedOnError, Handle } from "../../wasm/handle.js";
import type { Core } from "../../wasm/load.js";
import type { Values } from "../figure/attributes.js";
import { ignoredBy, type Weighting } from "./definition.js";

/** A run so far. `effectiveSamples` is that of the step that led here. */
export interface Progress {
  readonly state: readonly number[];
  readonly cost: number;
  readonly costs: Readonly<Record<string, number>>;
  readonly effectiveSamples: number;
  readonly meanEffectiveSamples: number;
  readonly collisions: number;
  readonly arrived: boolean;
  readonly atGoal: boolean;
}

export interface Run extends Progress {
  readonly label: string | undefined;
  readonly weighting: Weighting;
  readonly samples: number;
  /** The update from this state, whose action the next step takes. */
  readonly next: Decision & Explanation;
}

export interface MppiFrame {
  readonly step: number;
  readonly lastStep: number;
  /** The options, with the reader's edits so far. */
  readonly values: Values;
  readonly task: ControlSettings;
  readonly runs: readonly Run[];
  /** The reader's push at this frame, in m/s. */
  readonly push: Point | undefined;
}

export type MppiEdit = { readonly changes: Values } | { readonly push: Point };
export type MppiNote = readonly Pick<Progress, "state" | "cost" | "effectiveSamples">[];

interface Checkpoint {
  readonly step: number;
  readonly lastStep: number;
  readonly values: Values;
  readonly drives: readonly unknown[];
}

/** More lines than this would show no more. The controllers share them. */
const drawnRollouts = 120;
/** A frame of this many rollout steps still leaves the page responsive. */
const mostWork = 2e6;

/** What the next step will decide, and why. The run goes on as if it had not been asked. */
function preview(drive: Drive, rollouts: number): Run["next"] {
  const saved = drive.save();
  drive.step();
  const next = { ...drive.summary(), ...drive.explain(rollouts) };
  drive.restore(saved);
  return next;
}

/** Closed-loop runs of rival controllers on one task, in step. */
export class MppiSimulation implements Simulation<MppiFrame, MppiEdit, MppiNote, Checkpoint> {
  readonly #rivals: readonly Values[];
  readonly #handles: Handle<Drive>[] = [];
  readonly #steps: number;
  #values: Values;
  #step = 0;
  #lastStep: number;
  #push: Point | undefined;

  constructor(core: Core, values: Values, rivals: readonly Values[]) {
    this.#values = values;
    this.#rivals = rivals;
    freedOnError(this, () => {
      for (const rival of rivals) {
        this.#handles.push(new Handle(core.createDrive(this.#options(rival)) as Drive, "figure"));
      }
      this.#requireModestWork();
    });
    this.#steps = this.#lastStep = this.#settings[0].steps;
  }

  get finished(): boolean {
    return this.#step >= this.#lastStep;
  }

  get expectedLength(): number {
    return this.#lastStep;
  }

  advance(): void {
    for (const drive of this.#drives) drive.step();
    this.#step++;
    this.#push = undefined;
  }

  apply(edit: MppiEdit): void {
    if ("push" in edit) {
      this.#push = edit.push;
      for (const drive of this.#drives) drive.push(edit.push);
    } else {
      this.#adopt({ ...this.#values, ...edit.changes });
      this.#requireModestWork();
    }
    // However late an edit comes, the reader gets to see what follows from it.
    this.#lastStep = Math.max(this.#lastStep, this.#step + Math.ceil(this.#steps / 2));
  }

  view(): MppiFrame {
    const settings = this.#settings;
    const runs = this.#drives.map((drive, index): Run => {
      const options = { weighting: "mppi", ...this.#values, ...this.#rivals[index] };
      const { label, weighting } = options as Pick<Run, "label" | "weighting">;
      const next = preview(drive, Math.max(drawnRollouts / settings.length, 48));
      return { ...drive.summary(), label, weighting, samples: settings[index]?.samples, next };
    });
    const [step, lastStep, values] = [this.#step, this.#lastStep, this.#values];
    return { step, lastStep, values, task: settings[0], runs, push: this.#push };
  }

  note(): MppiNote {
    return this.#drives.map((drive) => {
      const { state, cost, effectiveSamples }: Progress = drive.summary();
      return { state, cost, effectiveSamples };
    });
  }

  checkpoint(): Checkpoint {
    const drives = this.#drives.map((drive) => drive.save());
    return { step: this.#step, lastStep: this.#lastStep, values: this.#values, drives };
  }

  restore({ step, lastStep, values, drives }: Checkpoint): void {
    this.#adopt(values);
    for (const [index, drive] of this.#drives.entries()) drive.restore(drives[index]);
    this.#step = step;
    this.#lastStep = lastStep;
    this.#push = undefined;
  }

  dispose(): void {
    for (const handle of this.#handles) handle.dispose();
  }

  get #drives(): Drive[] {
    return this.#handles.map((handle) => handle.object);
  }

  get #settings() {
    type Settings = ControlSettings & { steps: number };
    return this.#drives.map((drive) => drive.describe()) as [Settings, ...Settings[]];
  }

  /** Rivals inherit only the options that mean something to them. */
  #options(rival: Values, values = this.#values): Values {
    const ignored = rival.weighting ? ignoredBy(rival.weighting) : {};
    const figureOnly = { compare: undefined, plot: undefined, view: undefined, label: undefined };
    return { ...values, ...ignored, ...rival, ...figureOnly };
  }

  #adopt(values: Values): void {
    for (const [index, drive] of this.#drives.entries()) {
      const rival = this.#rivals[index] ?? {};
      const [before, after] = [this.#options(rival), this.#options(rival, values)];
      const changed = Object.keys({ ...before, ...after }).filter(
        (key) => before[key] !== after[key],
      );
      if (changed.length === 0) continue;
      drive.update(Object.fromEntries(changed.map((key) => [key, after[key] ?? null])));
    }
    this.#values = values;
  }

  #requireModestWork(): void {
    const work = this.#settings.reduce((sum, { samples, horizon }) => sum + samples * horizon, 0);
    if (work <= mostWork) return;
    throw new Error(
      `samples × horizon is ${whole(work)} in all; a figure takes at most ${whole(mostWork)}`,
    );
  }
}
