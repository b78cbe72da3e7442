// The ways to select a live element inside its scopes, best first. The caller tries each on the page.
import { isFieldRole, type Target } from '@engram/protocol';
import {
  attributeCss,
  countPattern,
  type ElementPattern,
  type MatchPick,
  patternCss,
  type Selector,
  textEquals,
} from '@engram/protocol/locator';
import { mentions, spelledAlike, squash } from '@engram/protocol/text';
import { isUnder } from '../describe/columns.js';
import { listedRecord } from '../match/positions.js';
import { accessibleName } from '../read/accessible-name.js';
import { isGenerated } from '../read/icons.js';
import { nameOf, stemOf } from '../read/names.js';
import { roleOf } from '../read/roles.js';
import { recordOf } from '../structure/containers.js';
import { fieldsIn } from '../structure/fields.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { pathBetween } from './paths.js';
import { attributePatterns, kindCss } from './patterns.js';
import { boxSelector, siblingSelector } from './scopes.js';

/** How many ancestors up a label may stand. */
const LABEL_REACH = 4;
const ICON_ATTRIBUTES = ['data-icon', 'data-testid', 'href', 'd', 'src'];

const byCss = (css: string, ...where: string[]): Selector & { by: 'css' } => ({ by: 'css', css, where });

/** An id with a digit may be only the element's place in a list. */
function mayBePositional({ id = '', attributes = {} }: ElementPattern): boolean {
  const ids = Object.entries(attributes).flatMap(([name, value]) => (name.startsWith('data-') ? value : []));
  return /\d/.test(id + ids.join());
}

export function byAttributes(element: Element): (Selector & { by: 'css' })[] {
  return attributePatterns(element)
    .filter((pattern) => !mayBePositional(pattern))
    .map((pattern) => byCss(patternCss({ ...pattern, tag: element.localName })));
}

function byName(element: Element): Selector[] {
  const [role, name] = [roleOf(element), { text: accessibleName(element) }];
  const text = element.matches('input,textarea,select,iframe') ? '' : (element.textContent ?? '');
  const selectors: Selector[] = [];
  if (role && name.text) selectors.push({ by: 'role', role, name });
  if (isFieldRole(role) && name.text) selectors.push({ by: 'label', name });
  if (squash(text))
    selectors.push({ by: 'text', name: { text: squash(text) } }, byCss(kindCss(element), textEquals({ text })));
  return selectors;
}

/** A count that the description leaves out, as in `Inbox (3)`, is free to change. */
function byNameWithAnyCount(element: Element, { name, look }: Target, description: string): Selector[] {
  const [role, stem, whole] = [roleOf(element), stemOf(element), nameOf(element)];
  const pattern = role && (look?.stem ?? name) === stem && !mentions(description, whole) && countPattern(stem, whole);
  return pattern ? [{ by: 'role', role, pattern }] : [];
}

/** For an element with no name of its own, which is known by the text beside it. */
function byNearbyText(element: Element, name: string): Selector | undefined {
  if (accessibleName(element) !== '' || mentions(element.textContent ?? '', name) || isUnder(name, element))
    return undefined;
  const ancestors = lineage(element);
  const record = recordOf(element)?.element;
  for (const around of ancestors.slice(1, 1 + LABEL_REACH).filter((each) => !record || contains(record, each))) {
    const key = fieldsIn([around]).find(({ text, holder }) => !contains(element, holder) && spelledAlike(text, name));
    if (!key) continue;
    const { box, where: [test] = [] } = siblingSelector(around, key, element, false) ?? boxSelector(around, [key]);
    return test ? byCss(kindCss(element), `ancestor-or-self::*[${ancestors.indexOf(box) + 1}][${test}]`) : undefined;
  }
  return undefined;
}

/** What tells one icon from another: the drawing itself, or else its classes. */
function iconCss(element: Element): string | undefined {
  const parts = queryAll('*', element);
  for (const name of ICON_ATTRIBUTES) {
    const value = parts.find((part) => part.hasAttribute(name))?.getAttribute(name);
    if (value) return attributeCss(name, value);
  }
  const classes = [...(parts.findLast((part) => part.classList.length > 0)?.classList ?? [])];
  return patternCss({ classes: classes.filter((name) => !isGenerated(name)) }) || undefined;
}

function byPathInRecord(element: Element, record: Element | undefined): Selector[] {
  const row = closest(element, 'td,th')?.parentElement;
  const [inRecord, inRow] = [record, row].map((box) => box && box !== element && pathBetween(box, element));
  const xpath = inRecord || (inRow && `.//tr/${inRow}`);
  return xpath ? [{ by: 'xpath', xpath }] : [];
}

/** Text that the caller's `description` does not mention is the element's value, which may change. */
export function selectorsOf(
  element: Element,
  target: Target,
  pick: MatchPick | undefined,
  description: string,
): Selector[] {
  const { place, look } = target;
  const record = (place?.list ? listedRecord(element) : undefined) ?? recordOf(element)?.element;
  const [attributes, path, kind] = [byAttributes(element), byPathInRecord(element, record), byCss(kindCss(element))];
  if (place?.list && record === element) return [kind];
  if (place?.list?.seat) return path;

  const names = [...byNameWithAnyCount(element, target, description), ...byName(element)];
  const twin = pick?.by === 'trait' ? [byCss(kind.css + (pick.css ?? attributeCss(pick.trait, pick.value)))] : [];
  if (target.role === 'text' && !mentions(description, look?.stem ?? target.name))
    return [...attributes, ...path, ...(kind.css.includes('.') ? [kind] : []), ...names, ...twin];
  const nearby = byNearbyText(element, target.name);
  if (nearby) return [nearby, ...attributes, ...twin];
  const icon = squash(element.textContent ?? '') === '' && iconCss(element);
  const nameless = icon ? [byCss(`${kind.css}:has(${icon})`)] : [kind, ...path];
  return [...names, ...attributes, ...(record || names.length === 0 ? nameless : []), ...twin];
}
