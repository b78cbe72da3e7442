import { serialiseKey } from '../revision.js';
import type { Entry, Key } from '../store.js';

const MAX_ENTRIES = 2000;
const MAX_CHARACTERS = 16_000_000;

interface Cached {
  scope: string;
  site: string;
  /** The entry as JSON, so that no caller shares an object with the cache. Empty if the store had none. */
  json: string;
  /** When the read was sent. The entry may have changed at any time since. */
  askedAt: number;
}

/** An LRU cache of what this process has read. */
export class ReadCache {
  readonly #freshMs: number;
  readonly #entries = new Map<string, Cached>();
  readonly #reading = new Map<string, { askedAt: number; json: Promise<string> }>();
  #characters = 0;

  /** With a `freshMs` of 0 it holds nothing. */
  constructor(freshMs: number) {
    this.#freshMs = freshMs;
  }

  /** The entry as it was at most `freshMs` ago. One that is in steady use is refreshed in the background. */
  async get(key: Key, read: (key: Key) => Promise<Entry | undefined>): Promise<Entry | undefined> {
    if (this.#freshMs === 0) return read(key);
    const id = serialiseKey(key);
    const cached = this.#entries.get(id);
    const age = performance.now() - (cached?.askedAt ?? -Infinity);
    if (!cached || age >= this.#freshMs) return entryIn(await this.#read(id, key, read));

    this.#entries.delete(id);
    this.#entries.set(id, cached);
    // A failure here recurs, and is reported, in the first read that has to wait.
    if (age >= this.#freshMs / 2) this.#read(id, key, read).catch(() => {});
    return entryIn(cached.json);
  }

  /** The entry as it was last seen, however long ago. */
  last(key: Key): Entry | undefined {
    return entryIn(this.#entries.get(serialiseKey(key))?.json);
  }

  /** Notes what a write of this process left in the store. */
  set(key: Key, entry: Entry | undefined, askedAt: number): void {
    if (this.#freshMs === 0) return;
    const id = serialiseKey(key);
    this.#reading.delete(id);
    this.#keep(id, key, entry ? JSON.stringify(entry) : '', askedAt);
  }

  /** Makes the next read of this key go to the store. */
  expire(key: Key): void {
    const id = serialiseKey(key);
    const cached = this.#entries.get(id);
    if (cached) cached.askedAt = -Infinity;
    this.#reading.delete(id);
  }

  /** The same for every key of its site. */
  expireSite({ scope, site }: Key): void {
    for (const cached of this.#entries.values())
      if (cached.site === site && cached.scope === scope) cached.askedAt = -Infinity;
    this.#reading.clear();
  }

  #read(id: string, key: Key, read: (key: Key) => Promise<Entry | undefined>): Promise<string> {
    const askedAt = performance.now();
    const inFlight = this.#reading.get(id);
    if (inFlight && askedAt - inFlight.askedAt < this.#freshMs) return inFlight.json;

    // A write or an expiry removes the read from `#reading`, and its stale result is then not cached.
    const isListed = (): boolean => this.#reading.get(id)?.json === json;
    const json: Promise<string> = read(key)
      .then((entry) => {
        const text = entry ? JSON.stringify(entry) : '';
        if (isListed()) this.#keep(id, key, text, askedAt);
        return text;
      })
      .finally(() => isListed() && this.#reading.delete(id));
    this.#reading.set(id, { askedAt, json });
    return json;
  }

  #keep(id: string, { scope, site }: Key, json: string, askedAt: number): void {
    this.#drop(id);
    this.#entries.set(id, { scope, site, json, askedAt });
    this.#characters += json.length;
    for (const oldest of this.#entries.keys()) {
      if (this.#entries.size <= MAX_ENTRIES && this.#characters <= MAX_CHARACTERS) break;
      this.#drop(oldest);
    }
  }

  #drop(id: string): void {
    this.#characters -= this.#entries.get(id)?.json.length ?? 0;
    this.#entries.delete(id);
  }
}

function entryIn(json: string | undefined): Entry | undefined {
  return json ? JSON.parse(json) : undefined;
}
