// Lets one worker pay for what many have missed at once.
import type { Call } from '@engram/base';
import type { EntryStore } from './entry-store.js';
import type { Lease } from './shared/leases.js';
import type { Key } from './store.js';

const MOST_FUTILE = 1000;

/** By store, the keys for which a turn has brought nothing to share. Workers would only queue for them. */
const FUTILE = new WeakMap<EntryStore, Set<string>>();

/** One call's claim to be the one that asks the model, or runs the agent. */
export class SingleFlight {
  readonly #store: EntryStore;
  readonly #futile: Set<string>;
  #held: { lease: Lease; key: Key } | undefined;
  /** When it will wait no longer. */
  #until: number | undefined;
  #waits = 0;

  constructor(store: EntryStore) {
    this.#store = store;
    this.#futile = FUTILE.get(store) ?? new Set();
    FUTILE.set(store, this.#futile);
  }

  /**
   * Waits, for `patienceMs` in all, while another worker has the turn. True means that memory must be read again, and
   * this called again if it still has no answer. The first wait is for `general`. What was learned there may hold only
   * for other values, so any later one is for `particular`.
   */
  async wait(call: Call, general: Key, particular: Key, patienceMs: number): Promise<boolean> {
    this.#until ??= performance.now() + patienceMs;
    const key = this.#waits++ === 0 ? general : particular;
    const leftMs = Math.ceil(this.#until - performance.now());
    if (this.#held || leftMs <= 0 || this.#futile.has(JSON.stringify(key))) return false;
    const patience = new AbortController();
    const giveUp = (): void => patience.abort();
    const timer = setTimeout(giveUp, leftMs);
    call.signal.addEventListener('abort', giveUp);
    try {
      const lease = await this.#store.lease(key, patience.signal);
      this.#held = lease && { lease, key };
    } catch (error) {
      if (!patience.signal.aborted) throw error;
      this.#until = 0;
    } finally {
      clearTimeout(timer);
      call.signal.removeEventListener('abort', giveUp);
    }
    call.check();
    return true;
  }

  /** `futile`: the work was done, and could not be remembered. */
  async end(futile = false): Promise<void> {
    const held = this.#held;
    this.#held = undefined;
    this.#until = 0;
    if (this.#futile.size > MOST_FUTILE) this.#futile.clear();
    if (held && futile) this.#futile.add(JSON.stringify(held.key));
    await held?.lease.release();
  }
}
