import { entryOf, KEY_PARTS, REVISIONS_KEPT, type Revision, revisionFor, storeClosed } from './revision.js';
import type { Entry, Key, Store, Write } from './store.js';

/** A store that lives and dies with the process: the port's fake, held to the same suite as the real ones. */
export class MemoryStore implements Store {
  /** Each key's revisions, newest first. */
  #histories: Map<string, [Revision, ...Revision[]]> | undefined = new Map();

  async get(key: Key): Promise<Entry | undefined> {
    const newest = this.#open().get(slotOf(key))?.[0];
    return newest && entryOf(newest);
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    const next = revisionFor(key, write);
    const history = this.#open().get(slotOf(key)) ?? [];
    if ((history[0]?.revision ?? 0) !== write.after) return undefined;
    this.#open().set(slotOf(key), [next, ...history.slice(0, REVISIONS_KEPT - 1)]);
    return entryOf(next);
  }

  async history(key: Key): Promise<Entry[]> {
    return this.#open().get(slotOf(key))?.map(entryOf) ?? [];
  }

  async *list(filter: Partial<Key> = {}): AsyncIterable<Entry> {
    for (const [newest] of [...this.#open().values()]) {
      if (KEY_PARTS.every((part) => filter[part] === undefined || filter[part] === newest[part])) yield entryOf(newest);
    }
  }

  async delete(key: Key): Promise<boolean> {
    return this.#open().delete(slotOf(key));
  }

  async close(): Promise<void> {
    this.#histories = undefined;
  }

  #open(): Map<string, [Revision, ...Revision[]]> {
    if (!this.#histories) throw storeClosed();
    return this.#histories;
  }
}

function slotOf(key: Key): string {
  return JSON.stringify(KEY_PARTS.map((part) => key[part]));
}
