// The places on the agent's screens that showed a part of what it entered.
import { isProse, type PageContent, type ShownText } from '@engram/protocol/screens';
import { shortDigest, spelledAlike } from '@engram/protocol/text';
import { surroundingsOf } from '../../program/sources.js';
import { distanceFrom, isAtEnd, isSameText, type PageDoubt, type PagePlace, sortOf } from '../../trace/doubts.js';
import { isDerived } from '../../trace/trace.js';
import type { Demonstration, ShownStep } from './demonstration.js';
import { isDistinctive, mayShareWith, sharedPart } from './literals.js';

type NamedRecord = Exclude<PagePlace['record'], string>;

/** Gives the nearest record around a text that one of the values names. */
export function recordNaming(content: PageContent, values: Demonstration['values']): (text: ShownText) => NamedRecord {
  const named = [...values].flatMap(([of, value]) => {
    const isWhole = content.texts.some(
      (each) => (isProse(each) || each.kind === 'label') && spelledAlike(each.text, value),
    );
    return isDerived(of)
      ? []
      : { record: { of, ...(!isWhole && { partly: true as const }) }, to: distanceFrom(content, value) };
  });
  return (text) =>
    named
      .map(({ record, to }) => ({ ...record, depth: to(text) }))
      .filter(({ depth }) => depth >= 0)
      .sort((a, b) => a.depth - b.depth)[0];
}

export function placeOf({ text, kind, label, mark }: ShownText, part: string): Omit<PageDoubt, 'back'> {
  const extent = isSameText(text, part) ? { whole: true as const } : { around: surroundingsOf(text, part) };
  return {
    from: 'page',
    part,
    ...extent,
    kind,
    sort: sortOf(part),
    label: label && shortDigest(label),
    mark: mark && shortDigest(mark),
  };
}

/** Only what the page itself marks as a label. Any other text before a value may be data. */
function captionOf({ label, kind }: ShownText, { texts }: PageContent): string | undefined {
  const caption = label?.replace(/\s*[:：]$/, '');
  const isMarked = (each: ShownText): boolean =>
    (each.kind === 'label' && each.text === label) || each.text.startsWith(`${caption}:`);
  return caption && /^[\p{L} ]{1,40}$/u.test(caption) && (kind === 'value' || texts.some(isMarked))
    ? caption
    : undefined;
}

/** Each place on one screen that shows a part of the literal. */
function placesOn(content: PageContent, literal: string, values: Demonstration['values']): Omit<PageDoubt, 'back'>[] {
  const hits = content.texts.flatMap((shown) => {
    const part = sharedPart(literal, shown, values);
    return part === undefined ? [] : { shown, part };
  });
  const namedRecord = recordNaming(content, hits.length > 0 ? values : new Map());

  const places = hits.flatMap(({ shown, part }) => {
    const place = { ...placeOf(shown, part), caption: captionOf(shown, content) };
    const record = namedRecord(shown);
    // A label that no other text has says which this is, wherever its line stands.
    const isLabelled =
      place.caption !== undefined &&
      content.texts.every((each) => each.label !== shown.label || each.text === shown.text || each.kind !== shown.kind);
    if (record || isLabelled || shown.records.length === 0) return { ...place, record };
    // In a record that nothing names, it is the value of the first or the last, or one that the list merely has.
    const others = hits.filter((hit) => hit.part === part && hit.shown.records.length > 0).map((hit) => hit.shown);
    if (others.some(namedRecord)) return [];
    const isAlone = others.every(({ records }) => records[0] === shown.records[0]);
    const end = isAlone ? (['first', 'last'] as const).find((each) => isAtEnd(content, shown, each)) : undefined;
    return end || isDistinctive(part) || isAlone ? { ...place, record: end } : [];
  });
  // Of a text that was too far down to be read, it is known only that the page has it.
  const unread = mayShareWith(literal, content.unread ?? []).flatMap((text) => {
    const part = sharedPart(literal, { text, kind: 'text' }, values);
    const isNew = part !== undefined && isDistinctive(part) && !hits.some((hit) => isSameText(hit.part, part));
    return isNew ? { from: 'page' as const, part, ...(isSameText(text, part) && { whole: true as const }) } : [];
  });
  return [...places, ...unread];
}

/** A place that stays on the screen for several steps is read at the last of them. */
export function pageDoubts(
  literal: string,
  screens: ShownStep[],
  index: number,
  values: Demonstration['values'],
): PageDoubt[] {
  const found = screens.map(({ contents, index: at }) => ({
    back: index - at,
    places: new Map(
      contents.flatMap((content) => placesOn(content, literal, values)).map((each) => [JSON.stringify(each), each]),
    ),
  }));
  return found.flatMap(({ back, places }, at) =>
    [...places].flatMap(([key, place]) => (found[at + 1]?.places.has(key) ? [] : { ...place, back })),
  );
}
