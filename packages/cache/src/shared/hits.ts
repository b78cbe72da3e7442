import { serialiseKey } from '../revision.js';
import type { HitCount, Key } from '../store.js';
import { Batches } from './batches.js';

type Counted = HitCount & { key: Key };

const MOST_KEYS = 5000;

/** Counts hits in the process, until they are written. */
export class Hits {
  readonly #counted = new Map<string, Counted>();
  readonly #batches: Batches<Counted>;

  /** A hit renews an entry's TTL only once it is written, so a short TTL has them written sooner. */
  constructor(write: (hits: Counted[]) => Promise<void>, ttlSeconds = Infinity) {
    this.#batches = new Batches(() => this.#take(), write, (ttlSeconds * 1000) / 10);
  }

  add(key: Key): void {
    const slot = serialiseKey(key);
    this.#counted.set(slot, { key: { ...key }, hits: (this.#counted.get(slot)?.hits ?? 0) + 1, lastHitAt: Date.now() });
    if (this.#counted.size >= MOST_KEYS) void this.flush();
    else this.#batches.flushSoon();
  }

  flush(): Promise<void> {
    return this.#batches.flush();
  }

  #take(): Counted[] {
    const batch = [...this.#counted.values()];
    this.#counted.clear();
    return batch;
  }
}
