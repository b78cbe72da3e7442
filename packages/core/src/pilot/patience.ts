// A script's step watches for its element until the deadline. A model would rather hear at once, and look for itself.
import { Call } from '@engram/base';
import type { Driver } from '@engram/dom';
import { Wait } from '@engram/dom';

/** Longer than a step waits before it turns to a model. */
const STILL_FOR_MS = 2500;

/** While `work` lasts, ends each of `calls` that is held up on a page where nothing is happening any more. */
export async function unlessHopeless<T>(driver: Driver, calls: ReadonlySet<Call>, work: Promise<T>): Promise<T> {
  const done = new AbortController();
  const watch = async (own: Call): Promise<void> => {
    for (const wait = new Wait(own, driver); ; await wait.next()) {
      const { quietMs = 0, longTimersMs } = wait.activity ?? {};
      const isStill = quietMs >= STILL_FOR_MS && longTimersMs === 0 && !driver.network.loading;
      if (isStill) for (const call of calls) call.giveUp(STILL_FOR_MS);
    }
  };
  const options = { signal: done.signal, timeoutMs: Infinity };
  const timer = setTimeout(() => Call.run('watch', options, watch).catch(() => {}), STILL_FOR_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}
