// What the agent may have gathered from every page of a list: a count, or one text of each record.

import { routeOf } from '@engram/protocol';
import { listedTexts, type PageContent, type ShownText } from '@engram/protocol/screens';
import { mentions, shortDigest } from '@engram/protocol/text';
import { LATER_LABEL } from '@engram/protocol/words';
import { gathered } from '../../program/gathering.js';
import type { ListSource } from '../../trace/doubts.js';
import { type Doubt, digestOfRecords, recordsIn } from '../../trace/doubts.js';
import { isGiven, writes } from '../../trace/trace.js';
import type { Demonstration, ShownStep } from './demonstration.js';
import { isDistinctive } from './literals.js';

/** Between two items stands no more than a line break and a bullet. */
const SEPARATOR = /^[^\p{L}\p{N}]{1,6}$/u;

const listingOf = ({ contents: [content] }: ShownStep): string => digestOfRecords(content ? recordsIn(content) : []);

/** The screens of a list's pages, of which `last` is the last. The step on each of the others turned the page. */
export function pagesUpTo(last: ShownStep, steps: ShownStep[]): ShownStep[] {
  const pages = [last];
  for (let at = steps.indexOf(last) - 1; at >= 0; at--) {
    const [page, next] = [steps[at], pages[0]] as [ShownStep, ShownStep];
    const isPager = LATER_LABEL.test(page.name ?? '') || page.name === page.contents[0]?.nextPage;
    // A click that sends what was typed is a search, which shows another list.
    const turns =
      page.step.action === 'click' &&
      (isPager || !page.step.holds) &&
      !writes(page.step) &&
      page.contents[0]?.hasMore &&
      routeOf(page.url).route === routeOf(next.url).route &&
      listingOf(page) !== listingOf(next) &&
      (next === last || page.name === next.name || isPager);
    if (!turns) break;
    pages.unshift(page);
  }
  return pages;
}

/** Each way to take one text from some of the records: which text, and whether a variable picks the records. */
export function listSourcesOn(content: PageContent, values: Demonstration['values']): ListSource[] {
  const isColumn = (label: string | undefined): boolean =>
    content.texts.some(({ kind, text }) => kind === 'label' && text === label);
  const placeOf = ({ kind, mark = '', label }: ShownText): ListSource => ({
    from: 'list',
    kind,
    mark: shortDigest(mark),
    ...(isColumn(label) && { label: shortDigest(label ?? ''), caption: label }),
  });
  const places = new Map(
    listedTexts(content)
      .map(placeOf)
      .map((place) => [JSON.stringify(place), place]),
  );
  const names = [...values].flatMap(([name, value]) => (isGiven(name) && value !== '' ? name : []));
  return [...places.values()].flatMap((place) => [
    place,
    ...names.flatMap((name) => [
      { ...place, of: name },
      { ...place, holds: name },
    ]),
  ]);
}

/** The stretch of a text that is these items, with one separator between them. A single item has any separator. */
function stretchOf(text: string, [first, ...rest]: string[]): { part: string; joinedBy?: string } | undefined {
  if (first === undefined || !text.includes(first)) return undefined;
  if (rest.length === 0) return isDistinctive(first) && mentions(text, first) ? { part: first } : undefined;
  const after = text.indexOf(first) + first.length;
  const joinedBy = text.slice(after, text.indexOf(rest[0] as string, after));
  const part = [first, ...rest].join(joinedBy);
  return SEPARATOR.test(joinedBy) && text.includes(part) ? { part, joinedBy } : undefined;
}

/** The lists that the agent saw to their end, and whose texts the step then entered one after the other. */
export function sweepDoubts(entering: ShownStep, screens: ShownStep[], { values }: Demonstration): Doubt[] {
  const { step, entered = '', index } = entering;
  if (step.action !== 'fill' || !/[\p{L}\p{N}]/u.test((step.values?.[0] ?? '').replace(/\{\{[^{}]+\}\}/g, '')))
    return [];
  const isNewList = (each: ShownStep, at: number): boolean =>
    at === 0 || listingOf(each) !== listingOf(screens[at - 1] as ShownStep);
  return screens.filter(isNewList).flatMap((last) => {
    if (!last.contents[0] || last.contents[0].hasMore) return [];
    const pages = pagesUpTo(last, screens);
    const contents = pages.flatMap(({ contents: [content] }) => content ?? []);
    const listed = digestOfRecords(contents.flatMap((content) => recordsIn(content)));
    const back = pages.map((page) => index - page.index);
    const sources = new Map(
      contents.flatMap((content) => listSourcesOn(content, values)).map((each) => [JSON.stringify(each), each]),
    );
    return [...sources.values()].flatMap((source): Doubt[] => {
      const items = contents.flatMap((content) => gathered(source, content, (name) => values.get(name) ?? ''));
      const { part, joinedBy } = stretchOf(entered, items) ?? {};
      const isGivenText = [...values.values()].includes(part ?? '');
      return part === undefined || isGivenText
        ? []
        : [{ from: 'list', back, listed, gives: { part, source: { ...source, joinedBy } } }];
    });
  });
}
