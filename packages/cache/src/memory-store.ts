import { storeClosed } from './errors.js';
import { entryOf, passes, REVISIONS_KEPT, type Revision, revisionFor, serialiseKey } from './revision.js';
import type { Entry, HitCount, Key, Store, Tally, Write } from './store.js';

/** An in-memory store for tests. It passes the same conformance suite as the real ones. */
export class MemoryStore implements Store {
  /** Each key's revisions, newest first. */
  #histories: Map<string, [Revision, ...Revision[]]> | undefined = new Map();
  readonly #usage = new Map<string, HitCount>();
  readonly #tallies = new Map<string, Tally>();
  readonly #leases = new Map<string, { holder: string; expiresAt: number }>();

  async get(key: Key): Promise<Entry | undefined> {
    const newest = this.#open().get(serialiseKey(key))?.[0];
    return newest && entryOf(newest);
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    const next = revisionFor(key, write);
    const history = this.#open().get(serialiseKey(key)) ?? [];
    if ((history[0]?.revision ?? 0) !== write.after) return undefined;
    this.#open().set(serialiseKey(key), [next, ...history.slice(0, REVISIONS_KEPT - 1)]);
    return entryOf(next);
  }

  async history(key: Key): Promise<Entry[]> {
    return this.#open().get(serialiseKey(key))?.map(entryOf) ?? [];
  }

  async *list(filter: Partial<Key> = {}): AsyncIterable<Entry> {
    for (const [newest] of [...this.#open().values()]) {
      if (passes(newest, filter)) yield entryOf(newest);
    }
  }

  async delete(key: Key, revision?: number): Promise<boolean> {
    const slot = serialiseKey(key);
    if (revision !== undefined && this.#open().get(slot)?.[0].revision !== revision) return false;
    this.#usage.delete(slot);
    return this.#open().delete(slot);
  }

  async lease(key: Key, holder: string, ms: number): Promise<boolean> {
    this.#open();
    const held = this.#leases.get(serialiseKey(key));
    if (held && held.holder !== holder && held.expiresAt > Date.now()) return false;
    this.#leases.set(serialiseKey(key), { holder, expiresAt: Date.now() + ms });
    return true;
  }

  async release(key: Key, holder: string): Promise<void> {
    this.#open();
    if (this.#leases.get(serialiseKey(key))?.holder === holder) this.#leases.delete(serialiseKey(key));
  }

  async addHits(hits: readonly (HitCount & { key: Key })[]): Promise<void> {
    for (const added of hits) {
      const slot = serialiseKey(added.key);
      if (!this.#open().has(slot)) continue;
      const { hits = 0, lastHitAt = 0 } = this.#usage.get(slot) ?? {};
      this.#usage.set(slot, { hits: hits + added.hits, lastHitAt: Math.max(lastHitAt, added.lastHitAt) });
    }
  }

  async usage(key: Key): Promise<HitCount | undefined> {
    this.#open();
    return structuredClone(this.#usage.get(serialiseKey(key)));
  }

  async addTallies(tallies: readonly Tally[]): Promise<void> {
    this.#open();
    for (const added of tallies) {
      const slot = JSON.stringify([added.scope, added.day, added.site, added.subject, added.name]);
      this.#tallies.set(slot, { ...added, amount: added.amount + (this.#tallies.get(slot)?.amount ?? 0) });
    }
  }

  async tallies(scope: string): Promise<Tally[]> {
    this.#open();
    return structuredClone([...this.#tallies.values()].filter((each) => each.scope === scope));
  }

  async close(): Promise<void> {
    this.#histories = undefined;
  }

  #open(): Map<string, [Revision, ...Revision[]]> {
    if (!this.#histories) throw storeClosed();
    return this.#histories;
  }
}
