// The order of one page's calls.

export interface Hold {
  /** Lets new calls run, since they are the agent's. Those that were made before go on waiting. */
  lend(): void;
  end(): void;
}

export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  /** `work` is given what it must wait for. */
  take<T>(work: (before: Promise<unknown>) => Promise<T>): Promise<T> {
    const before = this.#last;
    const result = work(before);
    this.#last = Promise.allSettled([before, result]).then(() => {});
    return result;
  }

  /** Keeps later calls waiting until a task has ended, so that they are not recorded as part of it. */
  hold(): Hold {
    let release: (after?: unknown) => void;
    let waiting: Promise<unknown> | undefined;
    const ended = new Promise((resolve) => {
      release = resolve;
    });
    void this.take(() => ended);
    return {
      lend: (): void => {
        [waiting, this.#last] = [this.#last, Promise.resolve()];
      },
      end: (): void => {
        release(waiting && this.#last);
        if (waiting) void this.take(() => waiting as Promise<unknown>);
      },
    };
  }
}
