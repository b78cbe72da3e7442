import type { Log } from '@engram/base';
import { checkFormat } from '../format.js';
import { checkedEntry } from '../record.js';
import { entryOf, revisionFor, serialiseKey } from '../revision.js';
import type { Entry, Key, Store, Write } from '../store.js';
import type { Signer } from './signer.js';

/** The part of a store that reads and writes entries. */
export type Entries = Pick<Store, 'get' | 'put' | 'history' | 'list' | 'delete'>;

const MOST_REPORTED = 1000;

/** Signs what is written, and hides each entry that is not well formed, not under its own key, or not rightly signed. */
export class VerifiedStore implements Entries {
  readonly #store: Entries;
  readonly #signer: Signer;
  readonly #log: Log | undefined;
  readonly #reported = new Set<string>();
  #toldOfNoKey = false;

  constructor(store: Entries, signer: Signer, log: Log | undefined) {
    this.#store = store;
    this.#signer = signer;
    this.#log = log;
  }

  async get(key: Key): Promise<Entry | undefined> {
    const entry = await this.#store.get(key);
    if (!entry || !this.#admits(key, entry)) return undefined;
    // A key that is read from an unset variable is no key, and nothing else would show that.
    if (entry.signature !== undefined && !this.#signer.hasKeys && !this.#toldOfNoKey) {
      this.#toldOfNoKey = true;
      this.#log?.warn(
        'the memory is signed, but no signingKey is set: nothing is checked, and workers with the key will not run what this one writes',
      );
    }
    return entry;
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    // What is signed is the value as it will be read: after its trip through JSON.
    const content = entryOf(revisionFor(key, write));
    const signed = { value: content.value, reason: write.reason, signature: this.#signer.sign(content) };
    const written = await this.#store.put(key, { ...signed, after: write.after });
    if (written || write.after !== 0) return written;

    // The writer found nothing, which may be because what is there was hidden from it.
    const hidden = await this.#store.get(key);
    if (!hidden || !this.#flawIn(key, hidden)) return undefined;
    const format = (content.value as { format?: unknown } | null)?.format;
    if (typeof format === 'number') checkFormat(hidden.value, format, 'the entry that this would replace');
    return this.#store.put(key, { ...signed, after: hidden.revision });
  }

  async history(key: Key): Promise<Entry[]> {
    return (await this.#store.history(key)).filter((entry) => this.#admits(key, entry));
  }

  async *list(filter?: Partial<Key>): AsyncIterable<Entry> {
    for await (const entry of this.#store.list(filter)) if (this.#admits(entry.key, entry)) yield entry;
  }

  delete(key: Key, revision?: number): Promise<boolean> {
    return this.#store.delete(key, revision);
  }

  #flawIn(key: Key, entry: Entry): string | undefined {
    if (!checkedEntry(entry)) return 'is not valid';
    if (serialiseKey(entry.key) !== serialiseKey(key)) return 'was moved from its own key';
    if (!this.#signer.hasKeys) return undefined;
    if (entry.signature === undefined) return 'is not signed';
    return this.#signer.signedBy(entry) < 0 ? 'was altered, moved, or signed with another key' : undefined;
  }

  #admits(key: Key, entry: Entry): boolean {
    const flaw = this.#flawIn(key, entry);
    if (!flaw) return true;
    const report = JSON.stringify([key, entry.revision, flaw]);
    if (!this.#reported.has(report)) {
      this.#log?.warn(`a stored entry ${flaw}, and was not run`, { ...key, revision: entry.revision });
    }
    if (this.#reported.size >= MOST_REPORTED) this.#reported.clear();
    this.#reported.add(report);
    return false;
  }
}
