// Finds the places from which the agent may have taken what it entered. It needs no browser.
import { fill, placeholdersIn } from '@engram/base';
import { isRecordKind, routeOf } from '@engram/protocol';
import type { PageContent, ShownText } from '@engram/protocol/screens';
import { isWorded, mentions, shortDigest, words } from '@engram/protocol/text';
import {
  type Doubt,
  digestOfRecords,
  distanceFrom,
  holdsPart,
  isAtEnd,
  isSameText,
  type PageDoubt,
  recordsIn,
} from '../trace/doubts.js';
import { type TraceStep, writes } from '../trace/trace.js';
import { alphanumeric, MIN_DISTINCTIVE_LENGTH, withoutPlaceholders } from '../trace/values.js';
import { type Demonstration, type ShownStep, searchedIn } from './demonstration.js';

const MOST_PLACES = 12;
/** A text with a short number and more words than this has it by chance. */
const MOST_WORDS_BY_A_NUMBER = 3;
const PLACEHOLDER = '\0';

const isDistinctive = (text: string): boolean => alphanumeric(text).length >= MIN_DISTINCTIVE_LENGTH;
const numbersIn = (text: string): string[] => words(text).filter((word) => /^\d[\d.,]*$/.test(word));

/** A template's own text, in the stretches that its placeholders leave. */
function literalsIn(templates: string[]): string[] {
  const stretches = templates.flatMap((template) => fill(template, () => PLACEHOLDER).split(PLACEHOLDER));
  return stretches.map((text) => text.trim()).filter(isWorded);
}

/** What a step types or chooses, but for the variables. */
function enteredBy({ action, values = [], target, effects }: TraceStep): string[] {
  const answers = (effects?.dialogs ?? []).flatMap(({ text }) => text ?? []);
  if (action === 'fill' || action === 'select') return literalsIn([...values, ...answers]);
  const isChoice = /^(?:option|radio|menuitemradio)$/.test(target?.role ?? '') && !target?.place;
  return literalsIn([
    ...answers,
    ...(target && isChoice && placeholdersIn(target.name).length === 0 ? [target.name] : []),
  ]);
}

/** The ids in an address that a step opens, or the name of the record that it acts on. */
function soughtBy({ action, values = [], target }: TraceStep): string[] {
  if (action === 'goto') {
    const path = withoutPlaceholders(values[0] ?? '').replace(/^\w+:\/\/[^/]*/, '');
    return path.split(/[ /?&=#]/).filter((part) => /\d/.test(part) && isDistinctive(part));
  }
  const keys = target?.owners.flatMap(({ kind, binds, keys }) => (binds && isRecordKind(kind) ? keys : [])) ?? [];
  return keys.flatMap(({ text }) => (placeholdersIn(text).length === 0 ? text : []));
}

/** The stretches of a literal that are worth looking for inside the page's texts: all of it, lines, codes and names. */
function stretchesOf(literal: string): string[] {
  const codes = literal.split(/\s+/).filter((word) => /[\d@]|\w[./]\w/.test(word));
  const names = literal.match(/\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+/gu) ?? [];
  return [...new Set([literal, ...literal.split('\n'), ...names, ...codes])].filter(isWorded);
}

/** The longest part that a literal and a text have in common, unless that may well be chance. */
function sharedPart(literal: string, { text, kind }: Pick<ShownText, 'text' | 'kind'>): string | undefined {
  if (kind === 'control' || kind === 'label') return undefined;
  const mayBeShort = kind === 'text' || kind === 'value' || kind === 'heading';
  const counts = (part: string): boolean =>
    isDistinctive(part) ||
    (mayBeShort && (isSameText(text, literal) || /\d/.test(part)) && words(text).length <= MOST_WORDS_BY_A_NUMBER);
  const inLiteral = kind !== 'attribute' || words(text).length > 1 || /\d/.test(text);
  if (inLiteral && counts(text) && holdsPart(literal, text)) return text;
  return stretchesOf(literal).find((part) => counts(part) && holdsPart(text, part));
}

/** Each place on one screen that shows a part of the literal. */
function placesOn(content: PageContent, literal: string, values: Demonstration['values']): Omit<PageDoubt, 'back'>[] {
  const hits = content.texts.flatMap((shown) => {
    const part = sharedPart(literal, shown);
    return part === undefined || [...values.values()].some((value) => isSameText(value, part)) ? [] : { shown, part };
  });
  const distances = hits.length > 0 ? [...values].map(([of, value]) => ({ of, to: distanceFrom(content, value) })) : [];
  const namedRecord = (shown: ShownText): { of: string; depth: number } | undefined =>
    distances
      .map(({ of, to }) => ({ of, depth: to(shown) }))
      .filter(({ depth }) => depth >= 0)
      .sort((a, b) => a.depth - b.depth)[0];

  return hits.flatMap(({ shown, part }) => {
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
}

/** A place that stays on the screen for several steps is read at the last of them. */
function pageDoubts(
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

/** The steps, in runs that stayed at one route. */
function visitsIn(steps: ShownStep[]): ShownStep[][] {
  const placeOf = (each: ShownStep | undefined): string | undefined =>
    each && `${each.step.tab} ${routeOf(each.url).route}`;
  const visits: ShownStep[][] = [];
  for (const each of steps)
    if (placeOf(each) === placeOf(visits.at(-1)?.[0])) visits.at(-1)?.push(each);
    else visits.push([each]);
  return visits;
}

/** What may have been counted or worked out from the lists of one visit. `copied` are the parts that were found on them. */
function listDoubts(visit: ShownStep[], entering: ShownStep, copied: PageDoubt[], { values }: Demonstration): Doubt[] {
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
  const usesList = ({ step }: ShownStep): boolean =>
    writes(step) ||
    (step.target?.owners.some(({ kind, binds }) => binds && isRecordKind(kind)) ?? false) ||
    placeholdersIn(step.target?.name ?? '').length > 0;
  // The agent paged or searched, and then left with nothing but what it had read.
  const wasStudied =
    !visit.includes(entering) &&
    !visit.some(usesList) &&
    (pages.length > 1 ||
      naming.length > 0 ||
      [...values.values()].some((value) => visit.some(({ url }) => searchedIn(url, value))));

  const counts = [pages, ...(pages.length > 1 ? [pages.slice(-1)] : [])].flatMap((some) =>
    [...naming, undefined].flatMap((of): Doubt[] => {
      const part = String(recordsOn(some, of).length);
      return numbers.includes(part) && (wasStudied || Number(part) > 1)
        ? [{ from: 'count', part, back: some.map(backOf), of }]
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
        const part = sharedPart(literal, { text, kind: 'text' });
        if (part === undefined || [...values.values()].some((value) => isSameText(value, part))) return [];
        return [{ from: 'extract', part, as, path, ...(isSameText(text, part) && { whole: true }) }];
      }),
    )
    .slice(0, MOST_PLACES);
}

export function doubtsOf(entering: ShownStep, demonstration: Demonstration): Doubt[] | undefined {
  const { step, index, url } = entering;
  const screens = demonstration.steps.filter((each) => each.index <= index);
  // What was entered before has its doubts there, and the page may have echoed it since.
  const isNew = (literal: string): boolean =>
    !screens.slice(0, -1).some((each) => enteredBy(each.step).includes(literal));
  const entered = enteredBy(step).filter(isNew);
  // A record's name is of course on the screen on which the record is.
  const elsewhere =
    step.action === 'goto' ? screens : screens.filter((each) => routeOf(each.url).route !== routeOf(url).route);
  const copied = entered.flatMap((literal) => pageDoubts(literal, screens, index, demonstration.values));
  const followed = soughtBy(step)
    .filter(isNew)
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
