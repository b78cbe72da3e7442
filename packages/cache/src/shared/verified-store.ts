import type { Log } from '@engram/base';
import { checkedEntry, checkFormat } from '../record.js';
import { entryOf, revisionFor, serialiseKey } from '../revision.js';
import type { Entry, Key, Store, Write } from '../store.js';
import { type Warn, warnOnce } from '../warn-once.js';
import type { Backend } from './backend.js';
import type { Signer } from './signer.js';

/** The part of a store that reads and writes entries. */
export type EntryAccess = Pick<Store, 'get' | 'put' | 'history' | 'list' | 'delete'>;

/** Signs what is written, and hides each entry that is not well formed, not under its own key, or not rightly signed. */
export class VerifiedStore implements EntryAccess {
  readonly #backend: Backend;
  readonly #signer: Signer;
  readonly #warn: Warn;

  constructor(backend: Backend, signer: Signer, log: Log | undefined) {
    this.#backend = backend;
    this.#signer = signer;
    this.#warn = warnOnce(log);
  }

  async get(key: Key): Promise<Entry | undefined> {
    const entry = await this.#backend.read((store) => store.get(key));
    if (!entry || !this.#verify(key, entry)) return undefined;
    // An unset environment variable gives no signing key, and nothing else would reveal that.
    if (entry.signature !== undefined && !this.#signer.hasKeys) {
      this.#warn(
        'the memory is signed, but no signingKey is set: nothing is checked, and workers with the key will not run what this one writes',
      );
    }
    return entry;
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    // Signs the value as it will be read back: after a round trip through JSON.
    const content = entryOf(revisionFor(key, write));
    const signed = { value: content.value, reason: write.reason, signature: this.#signer.sign(content) };
    const written = await this.#backend.write((store) => store.put(key, { ...signed, after: write.after }));
    if (written || write.after !== 0) return written;

    // The writer saw no entry, possibly because an existing one failed verification. That one may be replaced.
    const hidden = await this.#backend.read((store) => store.get(key));
    if (!hidden || !this.#problemWith(key, hidden)) return undefined;
    const format = (content.value as { format?: unknown } | null)?.format;
    if (typeof format === 'number') checkFormat(hidden.value, format, 'the entry that this would replace');
    return this.#backend.write((store) => store.put(key, { ...signed, after: hidden.revision }));
  }

  async history(key: Key): Promise<Entry[]> {
    return (await this.#backend.read((store) => store.history(key))).filter((entry) => this.#verify(key, entry));
  }

  async *list(filter?: Partial<Key>): AsyncIterable<Entry> {
    for await (const entry of this.#backend.list(filter)) if (this.#verify(entry.key, entry)) yield entry;
  }

  delete(key: Key, revision?: number): Promise<boolean> {
    return this.#backend.write((store) => store.delete(key, revision));
  }

  #problemWith(key: Key, entry: Entry): string | undefined {
    if (!checkedEntry(entry)) return 'is not valid';
    if (serialiseKey(entry.key) !== serialiseKey(key)) return 'was moved from its own key';
    if (!this.#signer.hasKeys) return undefined;
    if (entry.signature === undefined) return 'is not signed';
    return this.#signer.signedBy(entry) < 0 ? 'was altered, moved, or signed with another key' : undefined;
  }

  #verify(key: Key, entry: Entry): boolean {
    const problem = this.#problemWith(key, entry);
    if (problem) this.#warn(`a stored entry ${problem}, and was not run`, { ...key, revision: entry.revision });
    return !problem;
  }
}
