import { SecretSearch, spansOf } from './secret-search.js';
import { type Span, TextView } from './text-view.js';

/** What stands in for a secret in any text that leaves Engram. */
export const MASK = '[secret]';

/** Each run may bring a new one-time code. A secret that is still in use is added again, and so is never the oldest. */
const MAX_SECRETS = 500;
/** By default a shorter secret is masked only as a whole word, so that the PIN `12` leaves `2012` alone. */
const MIN_LENGTH_INSIDE_WORDS = 5;

/** Masks the secrets that it has been given, in any case or encoding. The page and Node both use it. */
export class Masker {
  readonly #secrets = new Map<string, SecretSearch>();

  get isEmpty(): boolean {
    return this.#secrets.size === 0;
  }

  add(value: string, minLengthInsideWords: number = MIN_LENGTH_INSIDE_WORDS): void {
    const text = value.normalize('NFC').trim();
    if (!text) return;
    const search = this.#secrets.get(text) ?? new SecretSearch(text, text.length < minLengthInsideWords);
    this.#secrets.delete(text);
    this.#secrets.set(text, search);
    const [oldest = ''] = this.#secrets.keys();
    if (this.#secrets.size > MAX_SECRETS) this.#secrets.delete(oldest);
  }

  /** A masker that ignores the secrets for which `keep` holds. It is this one if there are none. */
  except(keep: (value: string) => boolean): this {
    const copy = new (this.constructor as new () => this)();
    for (const [value, search] of this.#secrets) if (!keep(value)) copy.#secrets.set(value, search);
    return copy.#secrets.size === this.#secrets.size ? this : copy;
  }

  text(text: string): string {
    if (this.isEmpty) return text;
    let found: Span[] = [];
    for (const decoded of new TextView(text).decodings()) {
      const view = decoded.folded();
      for (const search of this.#secrets.values()) found = found.concat(search.in(view));
    }
    if (found.length === 0) return text;
    // Overlapping spans become one mask. An existing mask counts as a span, so that nothing inside it is masked again.
    let [clean, read] = ['', 0];
    for (const [start, end] of found.concat(spansOf(text, MASK)).sort(([a], [b]) => a - b)) {
      if (start >= read) clean += text.slice(read, start) + MASK;
      read = Math.max(read, end);
    }
    return clean + text.slice(read);
  }

  finds(text: string): boolean {
    return this.text(text) !== text;
  }

  /** Whether the text holds a secret, or held one that has been masked. */
  isSensitive(text: string): boolean {
    return text.includes(MASK) || this.finds(text);
  }

  /** A copy of plain data with every string masked. */
  data<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.data(item)) as T;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.data(item)])) as T;
  }
}

/** Masks the password of any URL in the text. It needs no `Masker`, and the URL need not be valid. */
export function maskUrlPasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/@]*:)(?!\d+[/?#])\S*@/g, `$1${MASK}@`);
}
