// Finds given text in other text. A regular expression cannot: one that is built from a long value fails to compile,
// and its error quotes the value.

export interface Matching {
  ignoreCase?: boolean;
  /** Matches a character that may not stand next to the text. */
  apartFrom?: RegExp;
}

export const LETTER_OR_DIGIT: RegExp = /[\p{L}\p{N}]/u;
/** Other scripts may have no spaces between their words. */
export const LATIN_OR_DIGIT: RegExp = /[\p{sc=Latin}\p{N}]/u;

/** Lower case, with every character in its place. */
function lowered(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');
}

/** The characters on either side of a place in the text. */
export function around(text: string, at: number): [before: string, after: string] {
  return [[...text.slice(Math.max(0, at - 2), at)].at(-1) ?? '', [...text.slice(at, at + 2)][0] ?? ''];
}

/** Every index at which `wanted` stands in `text`, overlapping ones too. */
export function occurrences(text: string, wanted: string, { ignoreCase, apartFrom }: Matching = {}): number[] {
  if (wanted === '' || wanted.length > text.length) return [];
  const [all, part] = ignoreCase ? [lowered(text), lowered(wanted)] : [text, wanted];
  const found: number[] = [];
  for (let at = all.indexOf(part); at >= 0; at = all.indexOf(part, at + 1))
    if (!apartFrom?.test(around(text, at)[0]) && !apartFrom?.test(around(text, at + part.length)[1])) found.push(at);
  return found;
}

/** The text cut at the values, which are the parts with an odd index. The earliest wins, and then the longest. */
export function splitAtValues(text: string, values: readonly string[], matching?: Matching): string[] {
  const spans = values
    .flatMap((value) => occurrences(text, value, matching).map((start) => ({ start, end: start + value.length })))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of spans) {
    if (start < done) continue;
    parts.push(text.slice(done, start), text.slice(start, end));
    done = end;
  }
  return [...parts, text.slice(done)];
}

/** Whether the text is these parts in order, with at least `gap` characters of anything between each two. */
export function fitsParts(text: string, [first = '', ...rest]: readonly string[], gap = 0): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let done = first.length;
  for (const part of rest) {
    const at = text.indexOf(part, done + gap);
    if (at < done + gap) return false;
    done = at + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && done + gap <= text.length - last.length;
}
