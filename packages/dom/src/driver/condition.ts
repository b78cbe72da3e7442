import type { Call } from '@engram/base';

/** Wakes whoever waits for some state to change. */
export class Condition {
  readonly #wakers = new Set<() => void>();

  notify(): void {
    for (const wake of [...this.#wakers]) wake();
  }

  /** Waits until `done` holds, but no longer than `limitMs` or the call. Says whether it holds. */
  async until(call: Call, done: () => boolean, limitMs = Infinity): Promise<boolean> {
    if (done() || limitMs <= 0) return done();
    const [giveUpAt, pausedMs] = [call.elapsedMs + limitMs, call.pausedMs];
    let wake = (): void => {};
    let timer: NodeJS.Timeout | undefined;
    try {
      await call.race(
        new Promise<void>((resolve) => {
          wake = () => done() && resolve();
          this.#wakers.add(wake);
          if (limitMs !== Infinity) timer = setTimeout(resolve, limitMs);
        }),
      );
    } finally {
      this.#wakers.delete(wake);
      clearTimeout(timer);
    }
    // A pause does not count against the limit.
    return call.pausedMs > pausedMs ? this.until(call, done, giveUpAt - call.elapsedMs) : done();
  }
}
