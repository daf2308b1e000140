/** Frees what the game forgot to dispose of. */
const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Owns one of the runtime's objects. Once it is disposed of, the runtime refuses its value. */
export class Handle {
  #destroy: (() => void) | undefined;

  constructor(
    readonly value: number,
    destroy: (value: number) => void,
  ) {
    this.#destroy = destroy.bind(undefined, value);
    forgotten.register(this, this.#destroy, this);
  }

  dispose(): void {
    this.#destroy?.();
    this.#destroy = undefined;
    forgotten.unregister(this);
  }
}
