interface Deletable {
  delete(): void;
}

const ballast = new WeakMap<object, ArrayBuffer>();
const forgotten = new FinalizationRegistry<Deletable>((object) => object.delete());

/** Owns a C++ object, and frees it on `dispose()` or once the handle itself is forgotten. */
export class Handle<T extends Deletable> {
  #object: T | undefined;
  readonly #noun: string;

  /** `noun` names the object in the error for a use after `dispose()`. */
  constructor(object: T, noun: string) {
    this.#object = object;
    this.#noun = noun;
    forgotten.register(this, object, this);
  }

  get object(): T {
    if (!this.#object) throw new Error(`this ${this.#noun} has been disposed`);
    return this.#object;
  }

  /**
   * The collector cannot see the core's memory, and would leave forgotten handles for a long time.
   * An untouched buffer of about the object's size tells it, and takes next to no real memory.
   */
  weigh(numbers: number): void {
    ballast.set(this, new ArrayBuffer(8 * numbers));
  }

  dispose(): void {
    ballast.delete(this);
    forgotten.unregister(this);
    this.#object?.delete();
    this.#object = undefined;
  }
}

/** Builds on something that holds memory, and frees that if the building fails. */
export function freedOnError<Result>(owner: { dispose(): void }, build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    owner.dispose();
    throw error;
  }
}
