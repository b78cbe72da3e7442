import { serialiseKey } from '../revision.js';
import type { Entry, Key } from '../store.js';

const MOST_ENTRIES = 2000;
const MOST_CHARACTERS = 16_000_000;

interface Copied {
  scope: string;
  site: string;
  /** The entry as JSON, so that no caller shares an object with the copy. Empty if the store had none. */
  json: string;
  /** When the store was asked. What it said may have changed at any time since. */
  askedAt: number;
}

/** What this process last read, least recently used first. */
export class ReadCache {
  readonly #freshMs: number;
  readonly #held = new Map<string, Copied>();
  readonly #reading = new Map<string, { askedAt: number; json: Promise<string> }>();
  #characters = 0;

  /** With a `freshMs` of 0 it holds nothing. */
  constructor(freshMs: number) {
    this.#freshMs = freshMs;
  }

  /** The entry as it was at most `freshMs` ago. One that is in steady use is read again before anybody must wait. */
  async get(key: Key, read: (key: Key) => Promise<Entry | undefined>): Promise<Entry | undefined> {
    if (this.#freshMs === 0) return read(key);
    const slot = serialiseKey(key);
    const held = this.#held.get(slot);
    const age = performance.now() - (held?.askedAt ?? -Infinity);
    if (!held || age >= this.#freshMs) return entryIn(await this.#read(slot, key, read));

    this.#held.delete(slot);
    this.#held.set(slot, held);
    // A failure here is met again by the first read that has to wait.
    if (age >= this.#freshMs / 2) this.#read(slot, key, read).catch(() => {});
    return entryIn(held.json);
  }

  /** The entry as it was last seen, however long ago. */
  last(key: Key): Entry | undefined {
    return entryIn(this.#held.get(serialiseKey(key))?.json);
  }

  /** Notes what a write of this process left in the store. */
  set(key: Key, entry: Entry | undefined, askedAt: number): void {
    if (this.#freshMs === 0) return;
    const slot = serialiseKey(key);
    this.#reading.delete(slot);
    this.#keep(slot, key, entry ? JSON.stringify(entry) : '', askedAt);
  }

  /** Makes the next read of this key go to the store. */
  expire(key: Key): void {
    const slot = serialiseKey(key);
    const held = this.#held.get(slot);
    if (held) held.askedAt = -Infinity;
    this.#reading.delete(slot);
  }

  /** The same for every key of its site. */
  expireSite({ scope, site }: Key): void {
    for (const held of this.#held.values()) if (held.site === site && held.scope === scope) held.askedAt = -Infinity;
    this.#reading.clear();
  }

  #read(slot: string, key: Key, read: (key: Key) => Promise<Entry | undefined>): Promise<string> {
    const askedAt = performance.now();
    const underWay = this.#reading.get(slot);
    if (underWay && askedAt - underWay.askedAt < this.#freshMs) return underWay.json;

    // A read that a write has overtaken is no longer listed, and its answer is not kept.
    const isListed = (): boolean => this.#reading.get(slot)?.json === json;
    const json: Promise<string> = read(key)
      .then((entry) => {
        const text = entry ? JSON.stringify(entry) : '';
        if (isListed()) this.#keep(slot, key, text, askedAt);
        return text;
      })
      .finally(() => isListed() && this.#reading.delete(slot));
    this.#reading.set(slot, { askedAt, json });
    return json;
  }

  #keep(slot: string, { scope, site }: Key, json: string, askedAt: number): void {
    this.#drop(slot);
    this.#held.set(slot, { scope, site, json, askedAt });
    this.#characters += json.length;
    for (const oldest of this.#held.keys()) {
      if (this.#held.size <= MOST_ENTRIES && this.#characters <= MOST_CHARACTERS) break;
      this.#drop(oldest);
    }
  }

  #drop(slot: string): void {
    this.#characters -= this.#held.get(slot)?.json.length ?? 0;
    this.#held.delete(slot);
  }
}

function entryIn(json: string | undefined): Entry | undefined {
  return json ? JSON.parse(json) : undefined;
}
