// Finds a value in a text that shows it in another form: in another case, as a slug, or cut short.

const TOKEN = /[\p{L}\p{N}\p{M}]+/gu;
const ELLIPSIS = /^\s?(?:…|\.{3})/;
/** How much of a value must be left before an ellipsis, and before the end of a text that has none. */
const SHORTEST_CUT = { marked: 6, bare: 20 };

const bare = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Where the text has the value as whole words. A number has no other form, since its marks are part of it. */
export function formsOf(value: string, text: string): [start: number, end: number][] {
  const wanted = bare(value);
  if (!/\p{L}/u.test(wanted)) return [];
  const tokens = [...text.matchAll(TOKEN)].map(({ 0: token, index }) => ({
    letters: bare(token),
    start: index,
    end: index + token.length,
  }));
  const isCutAt = (end: number, length: number): boolean =>
    ELLIPSIS.test(text.slice(end)) ? length >= SHORTEST_CUT.marked : end === text.length && length >= SHORTEST_CUT.bare;
  return tokens.flatMap(({ start }, first): [number, number][] => {
    let read = '';
    for (const { letters, end } of tokens.slice(first)) {
      read += letters;
      if (!wanted.startsWith(read)) break;
      if (read === wanted || isCutAt(end, read.length)) return [[start, end]];
    }
    return [];
  });
}

/** The site's own words: the text less the values that it echoes. */
export function withoutValues(text: string, values: readonly string[]): string {
  const spans = values.flatMap((value) => formsOf(value, text));
  return spans.reduce((rest, [start, end]) => rest.slice(0, start).padEnd(end) + rest.slice(end), text);
}
