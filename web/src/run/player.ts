import { nextSlice } from "./loop.js";
import type { Timeline } from "./timeline.js";

/** An instant of a run, on the way from one frame to the next. */
export interface Moment<Frame, Note = never> {
  readonly frame: number;
  readonly current: Frame;
  /** The frame that is fading out. At rest it is `current`. */
  readonly previous: Frame;
  /** From 0 at `previous` to 1 at `current`, already eased. */
  readonly blend: number;
  /** One note for each frame computed so far. Those up to `frame` are the past. */
  readonly history: readonly Note[];
}

/** A seek does this much at once, so that a near one is done when the call returns. Milliseconds. */
const firstSlice = 20;
/** How often a long seek shows where it has got to, in milliseconds. */
const reportGap = 80;
/** The longest that a single step takes to settle, in seconds. */
const settlingTime = 0.35;
/** A slow figure changes within this many seconds, and then holds still to be read. */
const longestFade = 0.9;
/** Above this many frames a second motion is even: slowing at each frame would stutter. */
const evenSpeed = 3;

/** Moves along a timeline in real time. */
export class Player<Frame, Edit = never, Note = never> {
  readonly timeline: Timeline<Frame, Edit, Note>;
  #previous: Frame | undefined;
  /** How much of the time for the current frame has passed. At 1 the next is due. */
  #phase = 1;
  /** The share of that time which the change from the previous frame takes. */
  #fade = 1;
  #even = false;
  #target: number | undefined;

  constructor(timeline: Timeline<Frame, Edit, Note>) {
    this.timeline = timeline;
  }

  /** The frame that a seek is heading for, else the current one. */
  get target(): number {
    return this.#target ?? this.timeline.frame;
  }

  get settled(): boolean {
    return this.#previous === undefined || this.#phase >= this.#fade;
  }

  moment(eased: boolean): Moment<Frame, Note> {
    const { frame, current, history } = this.timeline;
    const previous = eased && !this.settled ? this.#previous : undefined;
    if (previous === undefined) return { frame, current, previous: current, blend: 1, history };
    const phase = this.#phase / this.#fade;
    const blend = this.#even ? phase : phase * phase * (3 - 2 * phase);
    return { frame, current, previous, blend, history };
  }

  /** Plays for `elapsed` seconds at `speed` frames a second, or as far as `deadline` allows. */
  play(elapsed: number, speed: number, deadline: number): void {
    const { timeline } = this;
    if (this.#target !== undefined) return;
    this.#phase += elapsed * speed || 0;
    if (this.#phase < 1 || timeline.finished) return;

    const due = Math.floor(this.#phase);
    const previous = due === 1 ? timeline.current : undefined;
    const from = timeline.frame;
    const arrived = timeline.moveTo(from + due, deadline);
    this.#previous = timeline.frame === from + 1 ? previous : undefined;
    this.#phase = arrived ? this.#phase % 1 || 0 : 1;
    this.#fade = Math.min(1, speed * longestFade);
    this.#even = speed > evenSpeed;
  }

  /** Lets the frame that is coming in arrive, and goes no further. */
  settle(elapsed: number, speed: number): void {
    this.#phase = Math.min(1, this.#phase + elapsed * Math.max(speed, 1 / settlingTime));
  }

  /**
   * Goes to a frame, in slices of time if it is far, and calls `progress` now and then. A later
   * seek takes over from this one. `eased` fades from the frame that was there.
   */
  async seek(frame: number, eased: boolean, progress: () => void): Promise<void> {
    const previous = eased ? this.timeline.current : undefined;
    this.#previous = undefined;
    this.#phase = 1;
    this.#target = frame;
    let deadline = performance.now() + firstSlice;
    let reported = deadline;
    while (!this.timeline.moveTo(frame, deadline)) {
      if (deadline - reported > reportGap) {
        reported = deadline;
        progress();
      }
      deadline = await nextSlice();
      if (this.#target !== frame) return;
    }
    this.#target = undefined;
    if (previous !== undefined) {
      this.#previous = previous;
      this.#phase = 0;
      this.#fade = 1;
      this.#even = false;
    }
    progress();
  }

  /** Ends a seek where it has got to. */
  interrupt(): void {
    this.#target = undefined;
  }

  dispose(): void {
    this.interrupt();
    this.timeline.dispose();
  }
}
