// Finds every source, other than a variable, from which the agent may have taken what it entered.
import { placeholdersIn } from '@engram/base';
import { routeOf } from '@engram/protocol';
import { isWorded, mentions, shortDigest, words } from '@engram/protocol/text';
import { type Doubt, isSameText } from '../../trace/doubts.js';
import type { Demonstration, ShownStep } from './demonstration.js';
import { listDoubts, visitsIn } from './lists.js';
import { enteredBy, literalsIn, sharedPart, soughtBy } from './literals.js';
import { pageDoubts } from './places.js';

const MOST_PLACES = 12;

/** Erasing follows from nothing, and nor does a variable among words that have nothing of the old content. */
function fieldDoubts({ step, held = '' }: ShownStep): Doubt[] {
  const literal = step.action === 'fill' && !step.adds ? literalsIn(step.values ?? []).join(' ') : '';
  if (literal === '' || !isWorded(held)) return [];
  const echoes = words(literal).some((word) => mentions(held, word)) || (/\d/.test(literal) && /\d/.test(held));
  return echoes || placeholdersIn(step.values?.[0] ?? '').length === 0
    ? [{ from: 'field', held: shortDigest(held) }]
    : [];
}

function leavesOf(data: unknown, path: string[] = []): { text: string; path: string[] }[] {
  if (typeof data !== 'object') return [{ text: String(data), path }];
  return Object.entries(data ?? {}).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

function extractDoubts(literal: string, index: number, { extracts, values }: Demonstration): Doubt[] {
  return extracts
    .filter(({ after }) => after <= index)
    .flatMap(({ as, data }) =>
      leavesOf(data).flatMap(({ text, path }): Doubt[] => {
        const part = sharedPart(literal, { text, kind: 'text' }, values);
        if (part === undefined) return [];
        return [{ from: 'extract', part, as, path, ...(isSameText(text, part) && { whole: true }) }];
      }),
    )
    .slice(0, MOST_PLACES);
}

export function doubtsOf(entering: ShownStep, demonstration: Demonstration): Doubt[] | undefined {
  const { step, index, url, facts } = entering;
  const screens = demonstration.steps.filter((each) => each.index <= index);
  // What was entered before has its doubts there, and the page may have echoed it since.
  const isNew = (literal: string): boolean =>
    !screens.slice(0, -1).some((each) => enteredBy(each.step).includes(literal));
  const entered = enteredBy(step).filter(isNew);
  // A record's name is of course on the screen on which the record is.
  const elsewhere =
    step.action === 'goto' ? screens : screens.filter((each) => routeOf(each.url).route !== routeOf(url).route);
  const copied = entered.flatMap((literal) => pageDoubts(literal, screens, index, demonstration.values));
  // A page's only card is known by the page's own heading.
  const followed = soughtBy(step)
    .filter((literal) => isNew(literal) && !mentions(facts?.headline ?? '', literal))
    .flatMap((literal) =>
      pageDoubts(literal, elsewhere, index, demonstration.values).filter(({ part }) => isSameText(part, literal)),
    );
  const doubts = [
    ...fieldDoubts(entering),
    ...[...copied, ...followed].sort((a, b) => b.part.length - a.part.length).slice(0, MOST_PLACES),
    ...(entered.length > 0
      ? visitsIn(screens).flatMap((visit) => listDoubts(visit, entering, copied, demonstration))
      : []),
    ...[...entered, ...soughtBy(step)].flatMap((literal) => extractDoubts(literal, index, demonstration)),
  ];
  return doubts.length > 0 ? doubts : undefined;
}
