// Finds every source, other than a variable as it is, from which the agent may have taken what it entered.

import { isLonePlaceholder, placeholdersIn } from '@engram/base';
import { routeOf } from '@engram/protocol';
import { fold, isWorded, LATIN_OR_DIGIT, mentions, occurrences, shortDigest, words } from '@engram/protocol/text';
import { itemsOf, listsIn } from '../../program/lists.js';
import { LENGTH, readSum } from '../../program/sources.js';
import { formsOf, isDatePattern, isPart } from '../../program/transforms.js';
import { type Doubt, isSameText } from '../../trace/doubts.js';
import { isGiven, variablesIn } from '../../trace/trace.js';
import type { Demonstration, ShownStep } from './demonstration.js';
import { listDoubts, visitsIn } from './lists.js';
import { enteredBy, isDistinctive, literalsIn, literalsOf, sharedPart, soughtBy } from './literals.js';
import { pageDoubts, placeOf } from './places.js';
import { sweepDoubts } from './sweeps.js';

const MOST_PLACES = 12;

/** Erasing follows from nothing, and nor does a variable among words that have nothing of the old content. */
function fieldDoubts({ step, held = '', entered = '' }: ShownStep, { values }: Demonstration): Doubt[] {
  const literal = step.action === 'fill' && !step.adds ? literalsIn(step.values ?? []).join(' ') : '';
  // A number that replaces 0 may as well have been added to it.
  const isOverZero =
    step.action === 'fill' &&
    /^0(?:\.0+)?$/.test(held) &&
    isLonePlaceholder(step.values?.[0] ?? '') &&
    /^\d/.test(entered);
  if (isOverZero) return [{ from: 'field', held: shortDigest(held) }];
  if (literal === '' || !isWorded(held)) return [];
  const echoes = words(literal).some((word) => mentions(held, word)) || (/\d/.test(literal) && /\d/.test(held));
  if (!echoes && placeholdersIn(step.values?.[0] ?? '').length > 0) return [];
  const sums = [...values].flatMap(([name, value]) =>
    ([1, -1] as const).flatMap((sign) =>
      isGiven(name) && readSum({ sign }, held, value) === literal ? { name, sign } : [],
    ),
  );
  return [{ from: 'field', held: shortDigest(held), ...(sums.length > 0 && { sums }) }];
}

/** An element's name is compared with a variable whatever its case, so only a date has another form there. */
function variableDoubts({ step }: ShownStep, { values }: Demonstration): Doubt[] {
  const typed = step.action === 'goto' ? literalsOf(step) : enteredBy(step);
  const named = literalsIn([step.target?.name ?? '']);
  const isIn = (literals: string[], form: string): boolean =>
    literals.some(
      (literal) =>
        literal === form ||
        (isDistinctive(form) && occurrences(literal, form, { apartFrom: LATIN_OR_DIGIT }).length > 0),
    );
  return [...values].flatMap(([name, value]) => {
    const forms = (isGiven(name) && typed.length + named.length > 0 ? formsOf(value) : []).filter(
      ({ as, text }) => isIn(typed, text) || (isDatePattern(as) && !isPart(as) && isIn(named, text)),
    );
    const longest = forms.filter(
      ({ text }) => !forms.some((other) => other.text !== text && other.text.includes(text)),
    );
    return longest.map(({ as, text }): Doubt => ({ from: 'variable', part: text, name, as }));
  });
}

function lengthDoubts({ step }: ShownStep, { values }: Demonstration): Doubt[] {
  const variables = Object.fromEntries(values);
  return listsIn([...values.keys()]).flatMap((name): Doubt[] => {
    const part = String(itemsOf(variables, name).length);
    return enteredBy(step).some((literal) => mentions(literal, part))
      ? [{ from: 'variable', part, name, as: LENGTH }]
      : [];
  });
}

/** The agent typed a variable, and took the first of the suggestions for it. */
function suggestionDoubts(
  { step, contents: [content], name }: ShownStep,
  before: ShownStep | undefined,
  { values }: Demonstration,
): Doubt[] {
  const first = content?.texts.find(({ kind }) => kind === 'option');
  const wasTyped = before?.step.action === 'fill' && variablesIn([before.step]).length > 0;
  if (!first || !wasTyped || step.target?.role !== 'option' || first.text !== name || step.target.name !== name)
    return [];
  const begunBy = variablesIn([before.step]).find((each) => fold(name).startsWith(fold(values.get(each) ?? '')));
  return [{ ...placeOf(first, name), label: undefined, record: 'first', begunBy, back: 0 }];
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
    ...variableDoubts(entering, demonstration),
    ...lengthDoubts(entering, demonstration),
    ...fieldDoubts(entering, demonstration),
    ...suggestionDoubts(entering, screens.at(-2), demonstration),
    ...[...copied, ...followed]
      .sort((a, b) => b.part.length - a.part.length || Number(!a.record) - Number(!b.record))
      .slice(0, MOST_PLACES),
    ...(entered.length > 0
      ? visitsIn(screens).flatMap((visit) => listDoubts(visit, entering, copied, demonstration))
      : []),
    ...sweepDoubts(entering, screens, demonstration),
    ...[...entered, ...soughtBy(step)].flatMap((literal) => extractDoubts(literal, index, demonstration)),
  ];
  return doubts.length > 0 ? doubts : undefined;
}
