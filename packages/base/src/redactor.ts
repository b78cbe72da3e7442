import { unescape as percentDecode } from 'node:querystring';
import { inspect } from 'node:util';
import { EngramError } from './errors.js';
import { occurrences, SecretSearch } from './secret-search.js';
import { MASK } from './secrets.js';
import { Spelling } from './spellings.js';

/** Each run may bring a new one-time code. A secret that is still in use is added again, and so stays. */
const MOST_KEPT = 500;
/** The members of our own errors that can hold text from outside. */
const WORDED: readonly string[] = ['message', 'stack', 'summary', 'seen', 'remedy', 'facts', 'cause'];
const IN_FULL = { depth: 4, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };

/** Knows the secrets seen so far, and removes them from text in any case or encoding. */
export class Redactor {
  readonly #secrets = new Map<string, SecretSearch>();

  get isEmpty(): boolean {
    return this.#secrets.size === 0;
  }

  add(value: string): void {
    const text = value.normalize('NFC').trim();
    if (!text) return;
    const search = this.#secrets.get(text) ?? new SecretSearch(text);
    this.#secrets.delete(text);
    this.#secrets.set(text, search);
    const [oldest = ''] = this.#secrets.keys();
    if (this.#secrets.size > MOST_KEPT) this.#secrets.delete(oldest);
  }

  /** Adds the password of an address such as `https://user:password@host`. */
  addPasswordIn(url: string): void {
    if (url.includes('@') && URL.canParse(url)) this.add(percentDecode(new URL(url).password));
  }

  /** A copy that leaves alone the values for which `keep` holds. */
  except(keep: (value: string) => boolean): Redactor {
    const copy = new Redactor();
    for (const [value, search] of this.#secrets) if (!keep(value)) copy.#secrets.set(value, search);
    return copy.#secrets.size === this.#secrets.size ? this : copy;
  }

  text(text: string): string {
    if (this.isEmpty) return text;
    const spellings = new Spelling(text).decodings().map((spelling) => spelling.folded());
    const found = [...this.#secrets.values()].flatMap((search) => spellings.flatMap((each) => search.in(each)));
    if (found.length === 0) return text;
    // Ranges that overlap become one mask. A mask that is there already counts, so that it is not masked again.
    let [clean, read] = ['', 0];
    for (const [start, end] of found.concat(occurrences(text, MASK)).sort(([a], [b]) => a - b)) {
      if (start >= read) clean += text.slice(read, start) + MASK;
      read = Math.max(read, end);
    }
    return clean + text.slice(read);
  }

  finds(text: string): boolean {
    return this.text(text) !== text;
  }

  /** A copy of plain data with every string cleaned. */
  data<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.data(item)) as T;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.data(item)])) as T;
  }

  /** Cleans whatever was thrown, with its causes and all that they carry. An error is cleaned in place, unless it is frozen. */
  error<T>(thrown: T): T {
    return this.isEmpty ? thrown : (this.#cleaned(thrown, new Map()) as T);
  }

  /** Gives `value` itself if it needs no copy. `seen` ends the walk where causes form a ring. */
  #cleaned(value: unknown, seen: Map<object, unknown>): unknown {
    if (typeof value === 'string') return this.text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (seen.has(value)) return seen.get(value);
    const prototype = Object.getPrototypeOf(value);
    if (!(value instanceof Error || Array.isArray(value) || prototype === Object.prototype || prototype === null)) {
      // What an object of another class holds cannot be walked, but it can be seen as a log would print it.
      const printed = inspect(value, IN_FULL);
      return this.finds(printed) ? this.text(printed) : value;
    }
    const inPlace = value instanceof Error && !Object.isSealed(value);
    const result = inPlace ? value : Array.isArray(value) ? [...value] : Object.assign(Object.create(prototype), value);
    seen.set(value, result);
    let isChanged = false;
    for (const key of membersOf(value)) {
      const member: unknown = Reflect.get(value, key);
      const clean = this.#cleaned(member, seen);
      isChanged ||= !Object.is(clean, member);
      if (inPlace && Object.is(clean, member)) continue;
      const enumerable = Object.prototype.propertyIsEnumerable.call(value, key);
      Reflect.defineProperty(result, key, { value: clean, enumerable, configurable: true, writable: true });
    }
    return isChanged ? result : value;
  }
}

function membersOf(value: object): readonly string[] {
  if (value instanceof EngramError) return WORDED;
  if (!(value instanceof Error)) return Object.keys(value);
  // Programs branch on the code, and a secret may be a common word.
  return [...new Set(['message', ...Object.getOwnPropertyNames(value)])].filter((key) => key !== 'code');
}
