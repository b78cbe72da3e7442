// Decoded and case-folded views of a text. Each maps its positions back to the original, where the mask is written.

export type Span = [start: number, end: number];

/** Replaces each match of a fixed pattern. */
interface Rewrite {
  pattern: RegExp;
  replace(match: string): string;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const PERCENT_CHARACTER =
  /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|%[\da-f]{2}/gi;

const PERCENT: Rewrite = {
  pattern: PERCENT_CHARACTER,
  replace(match) {
    const bytes = Uint8Array.from(match.slice(1).split('%'), (hex) => Number.parseInt(hex, 16));
    // A page that declares no charset submits its forms in Latin-1.
    return bytes.length === 1
      ? String.fromCharCode(...bytes)
      : new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  },
};
const FORM: Rewrite = {
  pattern: new RegExp(`\\+|${PERCENT_CHARACTER.source}`, 'gi'),
  replace: (match) => (match === '+' ? ' ' : PERCENT.replace(match)),
};
const BACKSLASH: Rewrite = {
  pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[nrtbf"'`\\/])/g,
  replace: (match) =>
    match.length > 2
      ? String.fromCharCode(Number.parseInt(match.slice(2), 16))
      : (ESCAPES[match[1] ?? ''] ?? match.slice(1)),
};
const HTML: Rewrite = {
  pattern: /&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,6}|#x[\da-f]{1,5});/gi,
  replace: (match) =>
    ENTITIES[match.slice(1, -1).toLowerCase()] ?? String.fromCodePoint(Number(`0${match.slice(2, -1)}`)),
};
const CASE_AND_SPACE: Rewrite = {
  pattern: /\s{2,}|[^ -~]/gu,
  replace: (match) => (match.trim() ? match.toLowerCase().toUpperCase().toLowerCase().normalize('NFD') : ' '),
};
const GROUPING: Rewrite = { pattern: /[ +-]/g, replace: () => '' };

/** A URL inside JSON, or inside another URL, is escaped twice. */
const MAX_DECODINGS = 2;

/** A text after some rewrites, with the rewrites that led to it. */
export class TextView {
  readonly text: string;
  readonly #from: { source: TextView; rewrite: Rewrite } | undefined;

  constructor(text: string, from?: { source: TextView; rewrite: Rewrite }) {
    this.text = text;
    this.#from = from;
  }

  /** The text itself, and what it gives when URL, form, JavaScript or HTML escapes are decoded. */
  decodings(depth: number = MAX_DECODINGS): TextView[] {
    if (depth === 0 || !/[%+\\&]/.test(this.text)) return [this];
    const found = new Map<string, TextView>([[this.text, this]]);
    for (const rewrite of [PERCENT, FORM, BACKSLASH, HTML]) {
      const decoded = this.#rewritten(rewrite);
      if (found.has(decoded.text)) continue;
      for (const each of decoded.decodings(depth - 1)) if (!found.has(each.text)) found.set(each.text, each);
    }
    return [...found.values()];
  }

  /** In lower case, with accents decomposed and each run of white space as one space. */
  folded(): TextView {
    const { text } = this.#rewritten(CASE_AND_SPACE);
    // Only ASCII is left to lower, which keeps every position.
    return new TextView(text.toLowerCase(), { source: this, rewrite: CASE_AND_SPACE });
  }

  /** Without the spaces and dashes by which pages group cards, accounts and codes. */
  ungrouped(): TextView {
    return this.#rewritten(GROUPING);
  }

  /** Maps spans of this text to the original. */
  inOriginal(spans: Span[]): Span[] {
    if (!this.#from || spans.length === 0) return spans;
    const { source, rewrite } = this.#from;
    const [starts, ends] = [new Uint32Array(this.text.length), new Uint32Array(this.text.length)];
    let [read, written] = [0, 0];
    const copyUpTo = (index: number): void => {
      for (; read < index; read++, written++) [starts[written], ends[written]] = [read, read + 1];
    };
    for (const { 0: match, index } of source.text.matchAll(rewrite.pattern)) {
      copyUpTo(index);
      const end = written + rewrite.replace(match).length;
      read += match.length;
      starts.fill(index, written, end);
      ends.fill(read, written, end);
      written = end;
    }
    copyUpTo(source.text.length);
    return source.inOriginal(spans.map(([start, end]) => [starts[start] ?? 0, ends[end - 1] ?? 0]));
  }

  #rewritten(rewrite: Rewrite): TextView {
    return new TextView(this.text.replace(rewrite.pattern, rewrite.replace), { source: this, rewrite });
  }
}
