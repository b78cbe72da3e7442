// Gathers the elements that are worth comparing with a target.
import { familyOf } from '../../target/families.js';
import { squash } from '../../target/text.js';
import { memo } from '../memo.js';
import { looksClickable } from '../read/names.js';
import { holdsValue, ownText } from '../read/pieces.js';
import { isControl, roleOf, selectorFor } from '../read/roles.js';
import { isRendered } from '../read/visibility.js';
import { childNodesOf, childrenOf, closest, queryAll, roots } from '../tree.js';

/** Whether something in the markup or style says that this text can be clicked. */
export function isAffordant(element: Element): boolean {
  return (
    closest(
      element,
      (at) =>
        at !== document.body &&
        at.localName !== 'html' &&
        looksClickable(at) &&
        !at.matches('main,[role=dialog],[role=tabpanel],[role=region]'),
    ) !== undefined
  );
}

export function isHeadingLike(element: Element): boolean {
  return (
    closest(element, 'h1,h2,h3,h4,h5,h6,legend,caption,th,p,[role=heading],[role=alert],[role=status]') !== undefined
  );
}

/** Outside any control: the elements that hold text, pictures, and empty elements that ask to be clicked. */
const texts = memo((scope: Element): Element[] => {
  const found: Element[] = [];
  const visit = (element: Element): void => {
    if (
      (isControl(element) && roleOf(element) !== 'listbox') ||
      holdsValue(element) ||
      element.matches('script,style,template,noscript,iframe')
    )
      return;
    const hasText = childNodesOf(element).some(
      (node) => node.nodeType === Node.TEXT_NODE && (node as Text).data.trim(),
    );
    const isPicture = (): boolean =>
      element.matches('img[alt],[aria-label],[title]') || (isRendered(element) && looksClickable(element));
    const isEmpty = (): boolean =>
      !squash(element.textContent ?? '') &&
      childrenOf(element).every((child) => !isControl(child) && !child.shadowRoot);
    if (hasText ? ownText(element) : element !== scope && isPicture() && isEmpty()) found.push(element);
    if (element.localName !== 'svg' || element.textContent?.trim()) childrenOf(element).forEach(visit);
  };
  visit(scope);
  return found;
});

/** The members of a family, hidden ones included. */
export function membersOf(family: string, scope?: Element): Element[] {
  const selector = selectorFor(family);
  if (!selector) return document.body ? texts(scope ?? document.body) : [];
  return queryAll(selector, scope).filter((element) => familyOf(roleOf(element)) === family);
}

/** False only if a glance proves that the element has another name. It spares computing thousands of names. */
export function mayBeNamed(element: Element, name: string): boolean {
  if (element.childElementCount > 0 || element.hasAttribute('aria-labelledby') || element.hasAttribute('aria-label'))
    return true;
  if (element.localName !== 'a' && (element.localName !== 'button' || element.id !== '')) return true;
  return name.includes(squash(element.textContent ?? ''));
}

function compact(text: string): string {
  return text.replace(/\s+/g, '');
}

/** The smallest elements whose text holds `text`, found by descending only where it is. */
export function holdersOf(text: string): Element[] {
  const wanted = compact(text);
  const longest = text
    .split(' ')
    .reduce((best, word) => (/\d/.test(word) || (word.length > best.length && !/\d/.test(best)) ? word : best), '');
  const holds = (element: Element): boolean => {
    const content = element.textContent ?? '';
    return content.includes(longest) && (content.includes(text) || compact(content).includes(wanted));
  };
  const found: Element[] = [];
  const descend = (element: Element): void => {
    const before = found.length;
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      if (holds(child)) descend(child);
    const isOwn = (): boolean =>
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && (node as Text).data.includes(text));
    if (found.length === before || (element.childElementCount < 20 && isOwn())) found.push(element);
  };
  if (document.body && holds(document.body)) descend(document.body);
  return found;
}

/**
 * The members of a family that stand nearest to some text: in a long table, those of one row and not of all.
 * `undefined` where the short cut does not apply.
 */
export function membersNear(text: string, family: string, fits: (element: Element) => boolean): Element[] | undefined {
  if (roots().length > 1 || !selectorFor(family)) return undefined;
  const near = new Set<Element>();
  const searched = new Set<Element>();
  for (const holder of holdersOf(text)) {
    // "User 1" is in "User 10" too, which is no match.
    if (/\d$/.test(text) && !new RegExp(`${text.match(/\d+$/)}(?!\\d)`).test(holder.textContent ?? '')) continue;
    if (holder.localName === 'script') continue;
    for (let scope: Element | null = holder; scope && !searched.has(scope); scope = scope.parentElement) {
      searched.add(scope);
      const members = membersOf(family, scope).filter(fits);
      for (const member of members) near.add(member);
      if (members.length > 0 || scope.localName === 'tr') break;
    }
  }
  return [...near];
}
