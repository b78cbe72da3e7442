// Keeps one page's calls in order.

export interface QueueHold {
  /** Lets calls that are made from now on run, since they are the agent's. Those that are queued go on waiting. */
  admitNewCalls(): void;
  release(): void;
}

export class CallQueue {
  #tail: Promise<unknown> = Promise.resolve();

  /** `work` starts at once, so that its deadline runs while it is queued, and is given the calls that it must wait for. */
  add<T>(work: (earlier: Promise<unknown>) => Promise<T>): Promise<T> {
    const earlier = this.#tail;
    const result = work(earlier);
    this.#tail = Promise.allSettled([earlier, result]).then(() => {});
    return result;
  }

  /** Keeps later calls waiting until a task has ended, so that they are not recorded as part of it. */
  hold(): QueueHold {
    let resolve: (after?: unknown) => void;
    let queued: Promise<unknown> | undefined;
    const released = new Promise((resolveReleased) => {
      resolve = resolveReleased;
    });
    void this.add(() => released);
    return {
      admitNewCalls: (): void => {
        [queued, this.#tail] = [this.#tail, Promise.resolve()];
      },
      release: (): void => {
        // The queued calls run after the agent's, and before any that are made later.
        resolve(queued && this.#tail);
        if (queued) void this.add(() => queued as Promise<unknown>);
      },
    };
  }
}
