// The places on the agent's screens that showed a part of what it entered.
import type { PageContent, ShownText } from '@engram/protocol/screens';
import { shortDigest } from '@engram/protocol/text';
import { distanceFrom, isAtEnd, isSameText, type PageDoubt } from '../../trace/doubts.js';
import type { Demonstration, ShownStep } from './demonstration.js';
import { isDistinctive, mayShareWith, sharedPart } from './literals.js';

/** Each place on one screen that shows a part of the literal. */
function placesOn(content: PageContent, literal: string, values: Demonstration['values']): Omit<PageDoubt, 'back'>[] {
  const hits = content.texts.flatMap((shown) => {
    const part = sharedPart(literal, shown, values);
    return part === undefined ? [] : { shown, part };
  });
  const distances = hits.length > 0 ? [...values].map(([of, value]) => ({ of, to: distanceFrom(content, value) })) : [];
  const namedRecord = (shown: ShownText): { of: string; depth: number } | undefined =>
    distances
      .map(({ of, to }) => ({ of, depth: to(shown) }))
      .filter(({ depth }) => depth >= 0)
      .sort((a, b) => a.depth - b.depth)[0];

  const places = hits.flatMap(({ shown, part }) => {
    const place = {
      from: 'page' as const,
      part,
      ...(isSameText(shown.text, part) && { whole: true as const }),
      label: shown.label && shortDigest(shown.label),
    };
    const record = namedRecord(shown);
    if (record || shown.records.length === 0) return { ...place, record };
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
