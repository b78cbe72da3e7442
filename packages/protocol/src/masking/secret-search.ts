// Finds one secret in text. It builds no RegExp: one made from a long value fails to compile, and the error quotes it.
import { occurrences } from '../text/occurrences.js';
import { type Span, TextView } from './text-view.js';

/** Pages and messages truncate long text, so any run of this many characters of a secret counts as the secret. */
const FRAGMENT_LENGTH = 24;
/** A card number or a code, which a page may regroup with spaces and dashes. */
const GROUPABLE = /^(?=.*\d)[a-z\d][a-z\d -]{5,60}$/i;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;

const fold = (text: string): string => new TextView(text).folded().text;

export function spansOf(text: string, needle: string): Span[] {
  return occurrences(text, needle).map((start) => [start, start + needle.length]);
}

/**
 * Base64 encodes a value in three ways, depending on its offset in the data. Each form leaves out the characters that
 * also depend on neighbouring bytes.
 */
function base64Forms(value: string): string[] {
  const bytes = Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join('');
  const aligned = [0, 1, 2].map((skipped) => bytes.slice(skipped, bytes.length - ((bytes.length - skipped) % 3)));
  return [bytes, ...aligned.filter(({ length }) => length >= 6)]
    .map((form) => btoa(form).replace(/=+$/, ''))
    .flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
}

/** Widens a Base64 match by the group of four at each end, which may hold up to two more bytes of the value. */
function withEdgeGroups(text: string, [start, end]: Span): Span {
  const before = /[\w+/-]*$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? '';
  const after = /^[\w+/=-]*/.exec(text.slice(end, end + 4))?.[0] ?? '';
  return [start - before.length, end + after.length];
}

export class SecretSearch {
  readonly #plain: string[] = [];
  readonly #base64: string[] = [];
  readonly #fragments = new Set<string>();
  readonly #wholeWordOnly: boolean;
  readonly #ungrouped: string | undefined;

  constructor(value: string, wholeWordOnly: boolean) {
    this.#wholeWordOnly = wholeWordOnly;
    this.#ungrouped = GROUPABLE.test(value) ? new TextView(value).folded().ungrouped().text : undefined;
    // A single-line field drops line breaks, and a URL replaces a lone surrogate.
    const altered = wholeWordOnly ? [] : [value.replace(/[\r\n]/g, ''), value.toWellFormed()];
    const plain = new Set([value, ...altered].map(fold));
    for (const form of new Set([...plain, ...(wholeWordOnly ? [] : base64Forms(value).map(fold))])) {
      if (value.length <= FRAGMENT_LENGTH || form.length <= FRAGMENT_LENGTH)
        (plain.has(form) ? this.#plain : this.#base64).push(form);
      else
        for (let at = 0; at + FRAGMENT_LENGTH <= form.length; at++)
          this.#fragments.add(form.slice(at, at + FRAGMENT_LENGTH));
    }
  }

  /** Searches a folded view, and gives the secret's spans in the original text. */
  in(view: TextView): Span[] {
    const { text } = view;
    const spans = this.#fragmentsIn(text);
    for (const needle of this.#plain)
      for (const [start, end] of spansOf(text, needle))
        if (!this.#wholeWordOnly || !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end)))
          spans.push([start, end]);
    for (const needle of this.#base64) for (const span of spansOf(text, needle)) spans.push(withEdgeGroups(text, span));
    const found = view.inOriginal(spans);
    if (this.#ungrouped === undefined || text.length < this.#ungrouped.length) return found;
    const ungrouped = view.ungrouped();
    return found.concat(ungrouped.inOriginal(spansOf(ungrouped.text, this.#ungrouped)));
  }

  #fragmentsIn(text: string): Span[] {
    const spans: Span[] = [];
    for (let at = 0; this.#fragments.size > 0 && at + FRAGMENT_LENGTH <= text.length; at++) {
      if (!this.#fragments.has(text.slice(at, at + FRAGMENT_LENGTH))) continue;
      const last = spans.at(-1);
      if (last && last[1] > at) last[1] = at + FRAGMENT_LENGTH;
      else spans.push([at, at + FRAGMENT_LENGTH]);
    }
    return spans;
  }
}
