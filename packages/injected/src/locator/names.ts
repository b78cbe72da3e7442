// The ways to name an element inside its owners, best first.

import type { Target, TrailName, TrailSelector } from '@engram/protocol';
import { isFieldRole } from '@engram/protocol';
import { escaped, LONGEST_PATTERN, mentions, spelledAlike, squash } from '@engram/protocol/text';
import { isUnder } from '../describe/columns.js';
import { listedRecord } from '../match/places.js';
import { accessibleName } from '../read/accessible-name.js';
import { isGenerated, testIdOf } from '../read/icons.js';
import { nameOf, stemOf } from '../read/names.js';
import { roleOf } from '../read/roles.js';
import { recordOf } from '../structure/containers.js';
import { fieldsIn } from '../structure/fields.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { attribute, cssOf } from './css.js';
import { pathBetween } from './paths.js';
import { amongSiblings, boxShowing } from './scopes.js';
import { reads } from './xpath.js';

const LABEL_REACH = 4;
const PICTURE_MARKS = ['data-icon', 'data-testid', 'href', 'd', 'src'];

/** What the element's markup calls it. An id with a number may be only its place in a list. */
export function marksOf(element: Element): { css: string }[] {
  const read = (name: string): string[] =>
    element.getAttribute(name) ? [attribute(name, element.getAttribute(name) as string)] : [];
  const testId = [...element.attributes].find(({ name, value }) => /^data-/.test(name) && value === testIdOf(element));
  const isChoice = element.matches('[type=radio],[type=checkbox]');
  const marks = [
    ...(testId && !/\d/.test(testId.value) ? read(testId.name) : []),
    ...(element.id && !isGenerated(element.id) && !/\d/.test(element.id) ? [`#${CSS.escape(element.id)}`] : []),
    ...read('name').map((name) => name + (isChoice ? read('value').join('') : '')),
    ...['placeholder', 'title', 'aria-label', 'href', 'src'].flatMap(read),
  ];
  return marks.map((css) => ({ css: CSS.escape(element.localName) + css }));
}

function wordsOf(element: Element): TrailName[] {
  const [role, name] = [roleOf(element), accessibleName(element)];
  const text = element.matches('input,textarea,select,iframe') ? '' : squash(element.textContent ?? '');
  return [
    ...(role && name ? [{ role, name }] : []),
    ...(isFieldRole(role) && name ? [{ label: name }] : []),
    ...(text ? [{ text }, { css: cssOf(element), where: [reads(element.textContent ?? '')] }] : []),
  ];
}

/** A count that the description leaves out, as in `Inbox (3)`, is free to change. */
function uncounted(element: Element, { name, look }: Target, said: string): TrailName[] {
  const [role, stem, whole] = [roleOf(element), stemOf(element), nameOf(element)];
  if (!role || stem === whole || (look?.stem ?? name) !== stem || mentions(said, whole)) return [];
  if (stem.length > LONGEST_PATTERN) return [];
  return [{ role, pattern: `^${escaped(stem)}(?: ?[([]?\\d[\\d,.]*[+kK]?[)\\]]?)?$` }];
}

/** An element that has no name of its own, by the words that stand beside it. */
function besideWords(element: Element, name: string): TrailSelector | undefined {
  if (accessibleName(element) !== '' || mentions(element.textContent ?? '', name) || isUnder(name, element))
    return undefined;
  const line = lineage(element);
  const record = recordOf(element)?.element;
  for (const around of line.slice(1, 1 + LABEL_REACH).filter((each) => !record || contains(record, each))) {
    const key = fieldsIn([around]).find(({ text, holder }) => !contains(element, holder) && spelledAlike(text, name));
    if (!key) continue;
    const { box, where: [test] = [] } = amongSiblings(around, key, element, false) ?? boxShowing(around, [key]);
    return test
      ? { css: cssOf(element), where: [`ancestor-or-self::*[${line.indexOf(box) + 1}][${test}]`] }
      : undefined;
  }
  return undefined;
}

/** What tells one icon from another: the drawing itself, or else its classes. */
function pictureIn(element: Element): string {
  const parts = queryAll('*', element);
  for (const name of PICTURE_MARKS) {
    const value = parts.find((part) => part.hasAttribute(name))?.getAttribute(name);
    if (value) return `:has(${attribute(name, value)})`;
  }
  const classes = [...(parts.findLast((part) => part.classList.length > 0)?.classList ?? [])].filter(
    (name) => !isGenerated(name),
  );
  return classes.length > 0 ? `:has(${classes.map((name) => `.${CSS.escape(name)}`).join('')})` : '';
}

/** Where it sits in its record. */
function seatsOf(element: Element, record: Element | undefined): { xpath: string }[] {
  const row = closest(element, 'td,th')?.parentElement;
  const [inRecord, inRow] = [record, row].map((box) => box && box !== element && pathBetween(box, element));
  return inRecord ? [{ xpath: inRecord }] : inRow ? [{ xpath: `.//tr/${inRow}` }] : [];
}

/** `said` is the caller's description. Text that it does not mention is the element's value, which may change. */
export function namesOf(element: Element, target: Target, said: string): TrailName[] {
  const { place, twin, look } = target;
  const record = (place?.list ? listedRecord(element) : undefined) ?? recordOf(element)?.element;
  const [marks, seats, plain] = [marksOf(element), seatsOf(element, record), { css: cssOf(element) }];
  const words = [...uncounted(element, target, said), ...wordsOf(element)];
  const last = twin && 'attribute' in twin ? [{ css: plain.css + attribute(twin.attribute, twin.value) }] : [];
  if (place?.list && record === element) return [plain];
  if (place?.list?.seat) return seats;
  if (target.role === 'text' && !mentions(said, look?.stem ?? target.name))
    return [...marks, ...seats, ...(plain.css.includes('.') ? [plain] : []), ...words, ...last];
  const beside = besideWords(element, target.name);
  if (beside) return [beside, ...marks, ...last];
  const picture = squash(element.textContent ?? '') === '' ? pictureIn(element) : '';
  const bare = record || words.length === 0 ? (picture ? [{ css: plain.css + picture }] : [plain, ...seats]) : [];
  return [...words, ...marks, ...bare, ...last];
}
