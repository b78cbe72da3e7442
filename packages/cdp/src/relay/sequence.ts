type QueuedWork = () => void | Promise<void>;

/** Runs steps in order. A step runs at once, unless an earlier one returned a promise that has not yet settled. */
export class Sequence {
  readonly #failed: (error: unknown) => void;
  #last: Promise<void> | undefined;

  constructor(failed: (error: unknown) => void) {
    this.#failed = failed;
  }

  push(step: QueuedWork): void {
    try {
      const outcome = this.#last ? this.#last.then(step) : step();
      if (!outcome) return;
      const last: Promise<void> = outcome.catch(this.#failed).then(() => {
        if (this.#last === last) this.#last = undefined;
      });
      this.#last = last;
    } catch (error) {
      this.#failed(error);
    }
  }
}
