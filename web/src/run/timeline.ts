/** One line of a run's table, for export. */
export type Row = Readonly<Record<string, number | string | null>>;

/** A run that moves one frame at a time. The same start and edits must give the same frames. */
export interface Simulation<Frame, Edit = never, Note = never, Checkpoint = unknown> {
  /** True when the current frame is the last. */
  readonly finished: boolean;
  /** About how many frames there will be. It sizes the scrubber until the end is known. */
  readonly expectedLength?: number;

  /** For slow frames: works towards the next until `deadline`, and says whether it is ready. */
  prepare?(deadline: number): boolean;
  advance(): void;
  apply?(edit: Edit): void;

  /** What is drawn for the current frame, as a copy. Frames that are skipped are never viewed. */
  view(): Frame;
  /** What the history keeps of every frame. */
  note?(): Note;

  /**
   * Plain data from which the run continues. It need not hold what only `view` and `note` read:
   * past frame 0, an `advance` always follows a `restore`.
   */
  checkpoint(): Checkpoint;
  restore(checkpoint: Checkpoint): void;
  dispose?(): void;
}

/** A run ends here at the latest, which bounds its history. */
export const frameLimit = 100_000;
/** All the checkpoints of a run, in characters of JSON. */
const checkpointBudget = 4e6;

/** A simulation that can be rewound: it keeps sparse checkpoints and the reader's edits. */
export class Timeline<Frame, Edit = never, Note = never> {
  /** One note for each frame computed so far, which may be past the current one. */
  readonly history: Note[] = [];

  readonly #simulation: Simulation<Frame, Edit, Note>;
  /** Entry i is from frame i × stride, before the edits of that frame. */
  #checkpoints: unknown[];
  #stride = 4;
  readonly #capacity: number;
  readonly #edits = new Map<number, { edit: Edit; key: string | undefined }[]>();
  #frame = 0;
  #computed = 0;
  #end: number | undefined;
  #view: Frame | undefined;

  constructor(simulation: Simulation<Frame, Edit, Note>) {
    this.#simulation = simulation;
    this.#checkpoints = [simulation.checkpoint()];
    const size = JSON.stringify(this.#checkpoints).length;
    this.#capacity = Math.max(4, Math.min(128, checkpointBudget / size));
    this.#record();
  }

  get frame(): number {
    return this.#frame;
  }

  get current(): Frame {
    this.#view ??= this.#simulation.view();
    return this.#view;
  }

  get finished(): boolean {
    return this.#frame === this.#end;
  }

  /** The last frame, or the best guess of it. */
  get length(): number {
    return this.#end ?? Math.max(this.#simulation.expectedLength ?? 100, this.#computed + 1);
  }

  /** Moves towards `target` until `deadline`. Returns true once there, or at the run's end. */
  moveTo(target: number, deadline: number): boolean {
    const goal = Math.min(target, this.#end ?? frameLimit);
    if (goal === this.#frame) return true;
    const before = Math.floor(Math.max(goal - 1, 0) / this.#stride);
    const nearest = Math.min(before, this.#checkpoints.length - 1);
    if (goal < this.#frame || nearest * this.#stride > this.#frame) this.#restore(nearest);

    while (this.#frame < goal && !this.finished) {
      if (this.#simulation.prepare?.(deadline) === false) return false;
      this.#advance();
      if (performance.now() > deadline) break;
    }
    return this.#frame === goal || this.finished;
  }

  /**
   * Changes the run from the current frame on, and forgets the future that it had. An edit replaces
   * the one before it if both have the same frame and `key`, so that a drag is kept only once.
   */
  edit(edit: Edit, key?: string): void {
    this.#simulation.apply?.(edit);
    const frame = this.#frame;
    for (const later of this.#edits.keys()) if (later > frame) this.#edits.delete(later);
    const edits = this.#edits.get(frame) ?? [];
    if (key !== undefined && edits.at(-1)?.key === key) edits.pop();
    this.#edits.set(frame, [...edits, { edit, key }]);

    this.#checkpoints.splice(Math.floor(frame / this.#stride) + 1);
    this.history.splice(frame);
    this.#view = undefined;
    this.#record();
  }

  dispose(): void {
    this.#simulation.dispose?.();
  }

  #advance(): void {
    this.#simulation.advance();
    this.#frame++;
    if (this.#frame === this.#checkpoints.length * this.#stride) this.#keepCheckpoint();
    this.#replayEdits();
    if (this.#frame > this.#computed) this.#record();
  }

  #restore(index: number): void {
    this.#simulation.restore(this.#checkpoints[index]);
    this.#frame = index * this.#stride;
    this.#replayEdits();
  }

  #replayEdits(): void {
    for (const { edit } of this.#edits.get(this.#frame) ?? []) this.#simulation.apply?.(edit);
    this.#view = undefined;
  }

  #keepCheckpoint(): void {
    this.#checkpoints.push(this.#simulation.checkpoint());
    if (this.#checkpoints.length <= this.#capacity) return;
    this.#checkpoints = this.#checkpoints.filter((_, index) => index % 2 === 0);
    this.#stride *= 2;
  }

  /** Makes the current frame the furthest one. */
  #record(): void {
    const simulation = this.#simulation;
    if (simulation.note) this.history.push(simulation.note());
    this.#computed = this.#frame;
    this.#end = simulation.finished || this.#frame === frameLimit ? this.#frame : undefined;
  }
}
