// Sources that take something from each record of a list, over all its pages.
import { listedTexts, type PageContent, type ShownText } from '@engram/protocol/screens';
import { mentions, shortDigest, spelledAlike } from '@engram/protocol/text';
import { type ListSource, recordsIn } from '../trace/doubts.js';

/** The number of the records, or of those that have the variable `of` as one of their texts. */
export interface CountSource {
  from: 'count';
  of?: string;
  /** What stands before and after the number, where the page shows all of that too. */
  within?: [string, string];
}

/** The list whose items are the records that a loop is over. It is read from the page, and is no variable. */
export const RECORDS = '@record';

export function gathers(source: { from: string }): source is CountSource | ListSource {
  return source.from === 'count' || source.from === 'list';
}

/** What one page adds: a text for each record that counts. */
export function gathered(
  source: CountSource | ListSource,
  content: PageContent,
  textOf: (name: string) => string,
): string[] {
  if (source.from === 'count') return recordsIn(content, source.of && textOf(source.of)).map(String);
  const { kind, mark, label, of, holds } = source;
  const texts = listedTexts(content);
  const named = of === undefined ? undefined : texts.filter(({ text }) => spelledAlike(text, textOf(of)));
  const fits = (each: ShownText): boolean =>
    each.kind === kind &&
    !each.fragment &&
    shortDigest(each.mark ?? '') === mark &&
    (label === undefined || shortDigest(each.label ?? '') === label) &&
    (holds === undefined || mentions(each.text, textOf(holds))) &&
    (named?.some(({ records }) => records[0] === each.records[0]) ?? true);
  return texts.filter(fits).map(({ text }) => text);
}

/** `undefined` for a list of nothing, since the agent was never seen to write one. */
export function totalOf(source: CountSource | ListSource, items: string[]): string | undefined {
  if (source.from === 'count') return source.within?.join(String(items.length)) ?? String(items.length);
  return items.length > 1 && source.joinedBy === undefined ? undefined : items.join(source.joinedBy) || undefined;
}
