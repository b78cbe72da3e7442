import type { AppliedChange, EntryChange, EntryStore } from './entry-store.js';
import { serialiseKey } from './revision.js';
import type { Lease } from './shared/leases.js';
import type { Entry, Key } from './store.js';

interface HeldWrite {
  entry: Entry;
  change: EntryChange;
}

/**
 * Buffers writes until `commit`. A test that fails or is killed then leaves nothing in the store, and no other test
 * comes to depend on what it learned.
 */
export class BufferedStore implements EntryStore {
  readonly #store: EntryStore;
  readonly #writes = new Map<string, HeldWrite[]>();

  constructor(store: EntryStore) {
    this.#store = store;
  }

  async get(key: Key): Promise<Entry | undefined> {
    return this.#writes.get(serialiseKey(key))?.at(-1)?.entry ?? this.#store.get(key);
  }

  /** Lists only what has been committed. */
  list(filter?: Partial<Key>): AsyncIterable<Entry> {
    return this.#store.list(filter);
  }

  hit(key: Key): void {
    this.#store.hit(key);
  }

  /** Takes no real lease: other workers cannot see buffered writes, so waiting would gain them nothing. */
  async lease(): Promise<Lease> {
    return { release: async () => {} };
  }

  async revise(key: Key, reason: string, change: EntryChange): Promise<AppliedChange | undefined> {
    const stored = await this.#store.get(key);
    const writes = this.#writes.get(serialiseKey(key)) ?? [];
    const old = writes.at(-1)?.entry ?? stored;
    const revision = (old?.revision ?? 0) + 1;
    const value = change(old?.value, revision);
    if (value === undefined) return undefined;
    const entry = { key, value, reason, revision, writtenAt: Date.now() };
    this.#writes.set(serialiseKey(key), [...writes, { entry, change }]);
    return { key, revision, before: old?.value };
  }

  async revert({ key, revision, before }: AppliedChange): Promise<void> {
    const writes = this.#writes.get(serialiseKey(key)) ?? [];
    if (writes.at(-1)?.entry.revision !== revision) return;
    writes.length = writes.findLastIndex(({ entry }) => entry.value === before) + 1;
  }

  discard(): void {
    this.#writes.clear();
  }

  /** Applies each change to the store, on top of whatever other workers have written meanwhile. */
  async commit(): Promise<void> {
    const writes = [...this.#writes.values()].flat();
    this.#writes.clear();
    for (const { entry, change } of writes) await this.#store.revise(entry.key, entry.reason, change);
  }
}
