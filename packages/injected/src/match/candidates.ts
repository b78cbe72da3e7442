// Gathers the elements that are worth comparing with a target.

import { familyOf } from '@engram/protocol';
import { squash } from '@engram/protocol/text';
import { gridCells } from '../actions/cells.js';
import { memo } from '../memo.js';
import { looksClickable } from '../read/names.js';
import { holdsValue, ownText } from '../read/pieces.js';
import { isControl, roleOf, selectorFor } from '../read/roles.js';
import { isRendered } from '../read/visibility.js';
import { childNodesOf, childrenOf, closest, contains, hasTextNode, queryAll } from '../tree.js';
import { inSample, sampledChildren } from './long-lists.js';

/** These take the focus or hear clicks on behalf of what is in them. */
const PAGE_PART = 'html,body,main,[role=dialog],[role=tabpanel],[role=region]';
const HEADING_LIKE = 'h1,h2,h3,h4,h5,h6,legend,caption,th,p,[role=heading],[role=alert],[role=status]';

/** Whether something in the markup or style says that this text can be clicked. */
export function isInClickable(element: Element): boolean {
  const isClickable = (at: Element): boolean => looksClickable(at) && !at.matches(PAGE_PART);
  return closest(element, isClickable) !== undefined;
}

export function isHeadingLike(element: Element): boolean {
  return closest(element, HEADING_LIKE) !== undefined;
}

/** Whether the element holds text, or is a picture or an empty element that asks to be clicked. */
export function isText(element: Element): boolean {
  if (hasTextNode(childNodesOf(element))) return ownText(element) !== '';
  const isPicture =
    element.matches('img[alt],[aria-label],[title]') || (isRendered(element) && looksClickable(element));
  if (!isPicture || squash(element.textContent ?? '')) return false;
  return childrenOf(element).every((child) => !isControl(child) && !child.shadowRoot);
}

/** Those outside any control. */
const texts = memo((scope: Element): Element[] => {
  const found: Element[] = [];
  const visit = (element: Element): void => {
    if (isControl(element) && roleOf(element) !== 'listbox') return;
    if (holdsValue(element) || element.matches('script,style,template,noscript,iframe')) return;
    if (isText(element) && (element !== scope || ownText(element))) found.push(element);
    if (element.localName !== 'svg' || element.textContent?.trim()) sampledChildren(element).forEach(visit);
  };
  visit(scope);
  return found;
});

/** The members of a family, hidden ones included. */
export function queryByRole(family: string, scope?: Element): Element[] {
  if (family === 'cell') return gridCells().filter((cell) => !scope || contains(scope, cell));
  const selector = selectorFor(family);
  if (!selector) return document.body ? texts(scope ?? document.body) : [];
  return membersAmong(family, queryAll(selector, scope));
}

export function membersAmong(family: string, elements: Element[]): Element[] {
  return inSample(elements).filter((element) => familyOf(roleOf(element)) === family);
}
