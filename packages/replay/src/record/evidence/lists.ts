// What the agent may have counted, added up or put together from the lists that it saw.

import { placeholdersIn } from '@engram/base';
import { isRecordKind, routeOf } from '@engram/protocol';
import { words } from '@engram/protocol/text';
import { type Doubt, digestOfRecords, holdsPart, type PageDoubt, recordsIn } from '../../trace/doubts.js';
import { writes } from '../../trace/trace.js';
import { type Demonstration, type ShownStep, searchedIn } from './demonstration.js';
import { enteredBy, isDistinctive } from './literals.js';
import { pagesUpTo } from './sweeps.js';

const numbersIn = (text: string): string[] => words(text).filter((word) => /^\d[\d.,]*$/.test(word));

/** The steps, in runs that stayed at one route. */
export function visitsIn(steps: ShownStep[]): ShownStep[][] {
  const placeOf = (each: ShownStep | undefined): string | undefined =>
    each && `${each.step.tab} ${routeOf(each.url).route}`;
  const visits: ShownStep[][] = [];
  for (const each of steps)
    if (placeOf(each) === placeOf(visits.at(-1)?.[0])) visits.at(-1)?.push(each);
    else visits.push([each]);
  return visits;
}

function usesList({ step }: ShownStep): boolean {
  const { name = '', owners = [] } = step.target ?? {};
  return (
    writes(step) || placeholdersIn(name).length > 0 || owners.some(({ kind, binds }) => binds && isRecordKind(kind))
  );
}

/** What may have been counted or worked out from the lists of one visit. `copied` are the parts that were found on them. */
export function listDoubts(
  visit: ShownStep[],
  entering: ShownStep,
  copied: PageDoubt[],
  { values }: Demonstration,
): Doubt[] {
  const numbers = enteredBy(entering.step).flatMap(numbersIn);
  const backOf = ({ index }: ShownStep): number => entering.index - index;
  const unnamed = copied.filter(
    ({ back, record }) => typeof record !== 'object' && visit.some((each) => backOf(each) === back),
  );
  const parts = new Set(unnamed.map(({ part }) => part));
  if (numbers.length === 0 && parts.size < 2) return [];
  const recordsOn = (pages: ShownStep[], of?: string): string[][] =>
    pages.flatMap(({ contents: [content] }) => (content ? recordsIn(content, of && values.get(of)) : []));
  const pages = visit.filter(
    (each, at) => digestOfRecords(recordsOn([each])) !== digestOfRecords(recordsOn(visit.slice(at + 1, at + 2))),
  );
  if (pages.length === 0) return [];

  const naming = [...values.keys()].filter((name) => recordsOn(pages, name).length > 0);
  // The agent paged or searched, and then left with nothing but what it had read.
  const wasStudied =
    !visit.includes(entering) &&
    !visit.some(usesList) &&
    (pages.length > 1 ||
      naming.length > 0 ||
      [...values.values()].some((value) => visit.some(({ url }) => searchedIn(url, value))));

  const isWhole = (some: ShownStep[]): boolean => {
    const last = some.at(-1) as ShownStep;
    return !last.contents[0]?.hasMore && pagesUpTo(last, visit).length === some.length;
  };
  const counts = [pages, ...(pages.length > 1 ? [pages.slice(-1)] : [])].flatMap((some) =>
    [...naming, undefined].flatMap((of): Doubt[] => {
      const part = String(recordsOn(some, of).length);
      return numbers.includes(part) && (wasStudied || Number(part) > 1)
        ? [{ from: 'count', part, back: some.map(backOf), of, ...(isWhole(some) && { whole: true }) }]
        : [];
    }),
  );
  const listed = recordsOn(pages).filter((texts) => texts.some((text) => parts.has(text)));
  const isExplained = (number: string): boolean =>
    copied.some(({ part }) => isDistinctive(part) && holdsPart(part, number));
  const mayBeWorkedOut = wasStudied && !numbers.every(isExplained);
  if (!mayBeWorkedOut && (parts.size < 2 || listed.length < 2)) return counts;
  const [of] = naming;
  return [...counts, { from: 'list', back: pages.map(backOf), of, listed: digestOfRecords(recordsOn(pages, of)) }];
}
