// When many workers miss the same entry at once, one asks the model or runs the agent, and the rest wait for its
// result.

import type { Call } from '@engram/base';
import type { EntryStore } from './entry-store.js';
import { serialiseKey } from './revision.js';
import type { Lease } from './shared/leases.js';
import type { Key } from './store.js';

const MAX_UNSHAREABLE = 1000;

/** For each store, the keys whose result could not be stored. Waiting for those would only make workers queue. */
const UNSHAREABLE = new WeakMap<EntryStore, Set<string>>();

/** One call's attempt to be the worker that does the work. */
export class SingleFlight {
  readonly #store: EntryStore;
  readonly #unshareable: Set<string>;
  #held: { lease: Lease; key: Key } | undefined;
  #deadline: number | undefined;
  #waits = 0;

  constructor(store: EntryStore) {
    this.#store = store;
    this.#unshareable = UNSHAREABLE.get(store) ?? new Set();
    UNSHAREABLE.set(store, this.#unshareable);
  }

  /**
   * Waits, for `timeoutMs` in all, while another worker holds the lease. If it returns true, the caller reads memory
   * again, and calls this again after another miss. The first wait is on the `general` key. What was learned there may
   * hold only for other parameter values, so later waits are on the `particular` key.
   */
  async wait(call: Call, general: Key, particular: Key, timeoutMs: number): Promise<boolean> {
    this.#deadline ??= performance.now() + timeoutMs;
    const key = this.#waits++ === 0 ? general : particular;
    const leftMs = Math.ceil(this.#deadline - performance.now());
    if (this.#held || leftMs <= 0 || this.#unshareable.has(serialiseKey(key))) return false;
    const waiting = new AbortController();
    const giveUp = (): void => waiting.abort();
    const timer = setTimeout(giveUp, leftMs);
    call.signal.addEventListener('abort', giveUp);
    try {
      const lease = await this.#store.lease(key, waiting.signal);
      this.#held = lease && { lease, key };
    } catch (error) {
      if (!waiting.signal.aborted) throw error;
      this.#deadline = 0;
    } finally {
      clearTimeout(timer);
      call.signal.removeEventListener('abort', giveUp);
    }
    call.check();
    return true;
  }

  /** Releases the lease. `unshareable` means that the work was done but could not be stored. */
  async end(unshareable = false): Promise<void> {
    const held = this.#held;
    this.#held = undefined;
    this.#deadline = 0;
    if (this.#unshareable.size > MAX_UNSHAREABLE) this.#unshareable.clear();
    if (held && unshareable) this.#unshareable.add(serialiseKey(held.key));
    await held?.lease.release();
  }
}
