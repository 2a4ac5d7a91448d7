import type { Search } from "../generated/core.js";
import { stopTable } from "../generated/tables.js";
import { Handle } from "./handle.js";
import { type Core, throwIfFailed } from "./load.js";

export type CoreStop = (typeof stopTable)[number];

/** The fields of `Driver::Status` in cpp/wasm/search.cpp. */
const stop = 0;
const generation = 1;
const pointsPlace = 3;
const inboxPlace = 4;
const target = 5;

let heap: Float64Array = new Float64Array();

/** A C++ search, with the copying of points and values out of and into its memory. */
export class SearchDriver {
  readonly dimension: number;
  readonly #core: Core;
  readonly #handle: Handle<Search>;
  readonly #status: number;

  constructor(core: Core, search: Search | null) {
    this.#core = core;
    this.#handle = new Handle(search as Search, "optimizer");
    this.#status = this.search.statusPlace();
    this.dimension = this.search.dimension();
  }

  /** The calls that are not made in every generation. */
  get search(): Search {
    return this.#handle.object;
  }

  get stop(): CoreStop {
    return stopTable[this.#read(stop)] as CoreStop;
  }
  get generation(): number {
    return this.#read(generation);
  }

  /** NaN if there is none. */
  get target(): number {
    return this.#read(target);
  }

  /** Tells the first `count` values set, if any. Gives how many points are next: 0 at the end. */
  advance(count: number): number {
    return checked(this.#core._search_advance(this.#address(), count));
  }

  /** Gives the number of points asked. */
  ask(): number {
    return checked(this.#core._search_ask(this.#address()));
  }

  /** Runs up to `count` generations on the search's own objective. */
  run(count: number): void {
    checked(this.#core._search_run(this.#address(), count));
  }

  /** A fresh copy of an asked point. */
  point(index: number): number[] {
    const memory = this.#memory();
    const size = this.dimension;
    const first = ((memory[this.#status + pointsPlace] as number) | 0) + index * size;
    if (size === 2) return [memory[first] as number, memory[first + 1] as number];
    const point = new Array<number>(size);
    for (let i = 0; i < size; i++) point[i] = memory[first + i] as number;
    return point;
  }

  setValue(index: number, value: number): void {
    const memory = this.#memory();
    memory[((memory[this.#status + inboxPlace] as number) | 0) + index] = value;
  }

  /**
   * Tells pairs, of which there may be more than `asked`. Gives false, and tells nothing, if a
   * point has the wrong length or anything is not a number.
   */
  tell(points: readonly ArrayLike<number>[], values: ArrayLike<number>, asked: number): boolean {
    const address = this.#address();
    const count = points.length;
    const size = this.dimension;
    if (count > asked) this.search.reserve(count);
    const memory = this.#memory();
    const inbox = (memory[this.#status + inboxPlace] as number) | 0;
    for (let j = 0, next = inbox + count; j < count; j++) {
      const point = points[j];
      const value = values[j];
      if (typeof value !== "number" || point?.length !== size) return false;
      memory[inbox + j] = value;
      for (let i = 0; i < size; i++) {
        const number = point[i];
        if (typeof number !== "number") return false;
        memory[next++] = number;
      }
    }
    checked(this.#core._search_tell(address, count));
    return true;
  }

  /** For a search that may be forgotten. Up to 2,000 variables it may keep a few matrices. */
  weigh(): void {
    const size = this.dimension;
    this.#handle.weigh(1000 + size * (100 + (size <= 2000 ? 2 * size : 0)));
  }

  dispose(): void {
    this.#handle.dispose();
  }

  /** Reading the handle's object throws once it is disposed. */
  #address(): number {
    return this.#handle.object && this.#status * 8;
  }

  #read(field: number): number {
    return this.#handle.object && (this.#memory()[this.#status + field] as number);
  }

  /** A view of the memory empties when the memory grows, which any objective may cause. */
  #memory(): Float64Array {
    if (heap.length === 0) heap = this.#core.memory();
    return heap;
  }
}

function checked(result: number): number {
  if (result < 0) throwIfFailed();
  return result;
}
