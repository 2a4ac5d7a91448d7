import { nextSlice } from "../../run/loop.js";
import type { Row, Simulation } from "../../run/timeline.js";
import { type Core, loadCore } from "../../wasm/load.js";
import { attributeName, readAttributes, refuseMisspelt, type Values } from "./attributes.js";
import { Configurable } from "./configurable.js";
import { type Configuration, fingerprint, playbackOptions } from "./configuration.js";
import { prefersReducedMotion } from "./page.js";
import { Playback } from "./playback.js";

export type Status = "loading" | "paused" | "playing" | "finished" | "error";

/** Plain JSON data. Each kind of figure adds its own numbers. */
export interface FigureState {
  readonly frame: number;
  readonly [name: string]: unknown;
}

/** The `detail` of each event. They bubble. */
export interface FigureEvents {
  /** Another frame is shown, or the frame has been edited. */
  "fogwalk-frame": { frame: number };
  "fogwalk-state": { state: Status };
  /** A run has started with other options. */
  "fogwalk-change": { attributes: Record<string, string> };
  "fogwalk-error": { message: string };
}

/** A figure that is back in the page within this many milliseconds was only moved. */
const moveTime = 200;

/** The life of a figure's run: it starts, restarts when the markup changes, fails and is freed. */
export abstract class Running<Frame, Edit = never, Note = never> extends Configurable {
  /** The options of the run that is shown, or that is about to be. */
  protected configuration: Configuration = { values: {}, given: {}, preset: undefined };
  protected error: string | undefined;
  /** The core could not be loaded. */
  protected unsupported = false;
  protected readonly playback: Playback<Frame, Edit, Note> = new Playback({
    speed: (current) => this.framesPerSecond(current) * (Number(this.getAttribute("speed")) || 1),
    loops: () => this.flag("loop"),
    paint: () => this.paint(),
    changed: () => this.#report(),
    failed: (error) => this.fail(error),
  });

  readonly #observer = new MutationObserver(() => this.optionsChanged(false));
  /** The markup that the run was made from. Undefined while there is no run. */
  #fingerprint: string | undefined;
  #playbackAttributes: Record<string, string | null> = {};
  #keptFrame: number | undefined;
  #loading = true;
  /** Counts the starts, so that one which has been overtaken can tell. */
  #starts = 0;
  #resolveReady = () => {};
  #ready = this.#promiseReady();
  #releaseTimer: ReturnType<typeof setTimeout> | undefined;
  #reported: Frame | undefined;
  /** The options that the reader's edits have changed, each as its attribute's text. */
  readonly #rearranged = new Map<string, { before: string | null; after: string | null }>();

  /** Makes the run. What it throws is shown in the figure. */
  protected abstract simulate(
    core: Core,
    configuration: Configuration,
  ): Simulation<Frame, Edit, Note> | Promise<Simulation<Frame, Edit, Note>>;

  /** What `state` holds beside `frame`. */
  protected abstract describe(current: Frame): object;

  /** What `rows` gives. */
  protected abstract tabulate(current: Frame): Row[];

  protected abstract paint(): void;

  /** It may vary along the run. Infinity is as fast as the frame's budget allows. */
  protected framesPerSecond(_current: Frame): number {
    return 8;
  }

  /** Resolves once the figure shows its current options, or an error. It never rejects. */
  get ready(): Promise<void> {
    this.optionsChanged(false);
    return this.#ready;
  }

  get state(): FigureState {
    const { current } = this;
    const frame = this.playback.player?.timeline.frame ?? 0;
    if (!current) return { frame, ...(this.error && { error: this.error }) };
    return JSON.parse(JSON.stringify({ ...this.describe(current), frame }));
  }

  /** The run up to the current frame, as a table. */
  rows(): Row[] {
    const { current } = this;
    return current ? this.tabulate(current) : [];
  }

  /** At the end, it plays again from the start. */
  play(): void {
    this.optionsChanged(false);
    if (!this.#loading && this.playback.player?.timeline.finished) void this.playback.seek(0);
    this.playback.setPlaying(true);
  }

  pause(): void {
    this.playback.setPlaying(false);
  }

  /** Pauses, and goes one frame on. */
  step(): Promise<void> {
    return this.#go((frame) => frame + 1, true);
  }

  /** Pauses, and goes to a frame or else the last one. A far frame takes a while: await it. */
  seek(frame: number): Promise<void> {
    if (typeof frame !== "number" || Number.isNaN(frame)) {
      return Promise.reject(new Error(`frame is ${String(frame)}; it must be a number`));
    }
    return this.#go(() => Math.max(0, Math.round(frame)), false);
  }

  /** Starts the run afresh, without the reader's edits, at a frame or else where it opens. */
  restart(frame?: number): Promise<void> {
    for (const name of this.#rearranged.keys()) this.configure({ [name]: this.#unedited(name) });
    this.#rearranged.clear();
    this.optionsChanged(true);
    this.#keptFrame = frame;
    return this.#ready;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    clearTimeout(this.#releaseTimer);
    // Children may be parsed after this, and a page may change them at any time.
    this.#observer.observe(this, { attributes: true, childList: true, subtree: true });
    this.optionsChanged(false);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
    this.#releaseTimer = setTimeout(() => this.release(), moveTime);
  }

  /** Frees what a removed figure holds. It starts afresh if it comes back. */
  protected release(): void {
    this.#starts++;
    this.#fingerprint = undefined;
    this.#playbackAttributes = {};
    this.#reported = undefined;
    this.playback.load();
    this.#finishLoading();
  }

  /** Like `configure`, but the new run opens at the frame that is shown now. */
  protected adjust(values: Values): void {
    const frame = this.playback.player?.target;
    this.configure(values);
    if (this.#loading) this.#keptFrame = frame;
  }

  /** Like `adjust`, for what the reader does to the picture. A restart takes it back. */
  protected rearrange(values: Values): void {
    for (const [name, value] of Object.entries(values)) {
      const before = this.#unedited(name);
      this.adjust({ [name]: value });
      this.#rearranged.set(name, { before, after: this.getAttribute(attributeName(name)) });
    }
  }

  /** An option's text without the reader's edits. What the page has set since then stands. */
  #unedited(name: string): string | null {
    const text = this.getAttribute(attributeName(name));
    const edit = this.#rearranged.get(name);
    return edit?.after === text ? edit.before : text;
  }

  /** Records a change that the reader made at this frame. Rewinding replays it. */
  protected edit(edit: Edit, key?: string): void {
    this.#attempt(() => this.playback.edit(edit, key));
  }

  /** The frame that is shown, once there is a run. It is computed on demand, which may fail. */
  protected get current(): Frame | undefined {
    return this.#attempt(() => this.playback.player?.timeline.current);
  }

  protected get status(): Status {
    if (this.#loading) return "loading";
    if (this.error !== undefined) return "error";
    if (this.playback.playing) return "playing";
    return this.playback.player?.timeline.finished ? "finished" : "paused";
  }

  protected fail(error: unknown): void {
    this.error = error instanceof Error ? error.message : String(error);
    this.playback.load();
    this.paint();
    this.#report();
    this.#emit("fogwalk-error", { message: this.error });
  }

  protected override optionsChanged(certainly: boolean): void {
    if (!this.isConnected) {
      if (certainly) this.#fingerprint = undefined;
      return;
    }
    const changed = (name: string) => this.getAttribute(name) !== before[name];
    const before = this.#playbackAttributes;
    const names = playbackOptions.map(({ name }) => name);
    this.#playbackAttributes = Object.fromEntries(
      names.map((name) => [name, this.getAttribute(name)]),
    );
    if (changed("autoplay") && this.flag("autoplay") && !prefersReducedMotion()) {
      this.playback.playing = true;
      this.playback.redraw();
    }

    const markup = fingerprint(this);
    const mayBeMended = this.error !== undefined && names.some(changed);
    if (certainly || mayBeMended || markup !== this.#fingerprint || changed("frame")) {
      this.#fingerprint = markup;
      void this.#start();
    } else if (names.some(changed)) {
      this.#attempt(() => readAttributes(this, playbackOptions));
      this.#report();
    }
  }

  #attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  async #go(destination: (from: number) => number, eased: boolean): Promise<void> {
    const { ready } = this;
    this.pause();
    if (this.#loading) await ready;
    const { player } = this.playback;
    if (player) await this.playback.seek(destination(player.target), eased);
    await this.updateComplete;
  }

  async #start(): Promise<void> {
    const start = ++this.#starts;
    const overtaken = () => start !== this.#starts;
    if (!this.#loading) this.#ready = this.#promiseReady();
    this.#loading = true;
    this.#keptFrame = undefined;
    try {
      this.#report();
      // Read at once, so that the figure takes its final size before the core arrives.
      this.configuration = this.readConfiguration();
      const { frame = 0 } = readAttributes(this, playbackOptions);
      const core = await loadCore().catch((error: unknown) => {
        this.unsupported = true;
        throw error;
      });
      // The figures of a page start one at a time, and those out of sight queue twice. A restart
      // follows the reader's hand at once.
      if (!overtaken() && !this.playback.player) {
        await nextSlice();
        if (!this.playback.visible) await nextSlice();
      }
      if (overtaken()) return;

      refuseMisspelt(this, this.optionTable, core.didYouMean);
      const simulation = await this.simulate(core, this.configuration);
      if (overtaken()) return simulation.dispose?.();
      this.error = undefined;
      this.playback.load(simulation);
      await this.playback.seek(this.#keptFrame ?? (frame as number));
    } catch (error) {
      // Several attributes are often set in a row, and only the last state counts.
      await undefined;
      if (!overtaken()) this.fail(error);
    }
    if (overtaken()) return;
    this.#finishLoading();
    if (this.error === undefined) {
      this.#emit("fogwalk-change", { attributes: this.essentialAttributes });
    }
  }

  #promiseReady(): Promise<void> {
    return new Promise((resolve) => {
      this.#resolveReady = resolve;
    });
  }

  #finishLoading(): void {
    this.#loading = false;
    this.#report();
    void this.updateComplete.finally(this.#resolveReady);
  }

  /** Brings the controls, `data-state` and the page's listeners up to date. */
  #report(): void {
    this.requestUpdate();
    const { status } = this;
    if (this.dataset.state !== status) {
      this.dataset.state = status;
      this.#emit("fogwalk-state", { state: status });
    }
    const timeline = this.playback.player?.timeline;
    const current = this.#loading ? undefined : this.current;
    if (!timeline || !current || current === this.#reported) return;
    this.#reported = current;
    this.#emit("fogwalk-frame", { frame: timeline.frame });
  }

  #emit<Name extends keyof FigureEvents>(name: Name, detail: FigureEvents[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }
}
