import { entryOf, type Revision, revisionFor, serialiseKey } from '../revision.js';
import type { Entry, Key, Write } from '../store.js';
import { isOutage } from './backend.js';

const MAX_WRITES = 1000;

/** Writes that failed during an outage. This process reads them back, so that it learns nothing twice meanwhile. */
export class Backlog {
  /** Each key's revisions, oldest first. */
  readonly #queues = new Map<string, Revision[]>();

  get size(): number {
    return this.#queues.size;
  }

  has(key: Key): boolean {
    return this.#queues.size > 0 && this.#queues.has(serialiseKey(key));
  }

  /** The newest write for a key, unless the store's own entry is already newer than the one that they follow. */
  over(key: Key, stored: Entry | undefined): Entry | undefined {
    const queue = this.#queues.size > 0 ? this.#queues.get(serialiseKey(key)) : undefined;
    const newest = queue?.at(-1);
    if (!queue || !newest) return stored;
    if (!stored || stored.revision < (queue[0] as Revision).revision) return entryOf(newest);
    // The stored entry may be this process's own, from a write that was never confirmed.
    const json = JSON.stringify(stored.value);
    if (queue.some((held) => held.revision === stored.revision && held.json === json)) return entryOf(newest);
    this.drop(key);
    return stored;
  }

  /** Checks `write.after` as a store does. When the backlog is full, its oldest key is dropped. */
  add(key: Key, write: Write): Entry | undefined {
    const next = revisionFor(key, write);
    const queue = this.#queues.get(serialiseKey(key)) ?? [];
    if ((queue.at(-1)?.revision ?? write.after) !== write.after) return undefined;
    queue.push(next);
    this.#queues.set(serialiseKey(key), queue);
    const [oldest] = this.#queues.keys();
    if ([...this.#queues.values()].flat().length > MAX_WRITES) this.#queues.delete(oldest as string);
    return entryOf(next);
  }

  /** With `revision`, only if that is the newest. */
  drop(key: Key, revision?: number): boolean {
    const slot = serialiseKey(key);
    return (
      (revision === undefined || this.#queues.get(slot)?.at(-1)?.revision === revision) && this.#queues.delete(slot)
    );
  }

  /** For a key that the store no longer has: drops writes that revise an entry which has since been deleted. */
  dropIfRevising(key: Key): void {
    if (this.has(key) && this.#queues.get(serialiseKey(key))?.[0]?.revision !== 1) this.drop(key);
  }

  /** Writes each in order. If another worker has written first, its entry wins. Throws if the store is still down. */
  async drain(put: (key: Key, write: Write) => Promise<boolean>): Promise<void> {
    for (const [slot, queue] of this.#queues) {
      for (let next = queue[0]; next && this.#queues.get(slot) === queue; next = queue[0]) {
        const { key, value, reason, revision } = entryOf(next);
        const written = await put(key, { value, reason, after: revision - 1 }).catch((error) => {
          if (!isOutage(error)) return false;
          // Moved to the back, so that a write which the store will never accept does not block the others.
          if (this.#queues.get(slot) === queue && this.#queues.delete(slot)) this.#queues.set(slot, queue);
          throw error;
        });
        queue.splice(0, written ? 1 : queue.length);
        if (queue.length === 0 && this.#queues.get(slot) === queue) this.#queues.delete(slot);
      }
    }
  }
}
