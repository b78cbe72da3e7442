// The elements that a person could use right now, and what each is for.

import type { DefaultAction } from '@engram/protocol';
import { familyOf } from '@engram/protocol';
import { isInClickable, isText } from '../match/candidates.js';
import { suggests } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { ANY_CONTROL, isControl, roleOf } from '../read/roles.js';
import { checkedState, isDisabled, isReadOnly } from '../read/state.js';
import { isInert, isRendered, isVisible, styleOf } from '../read/visibility.js';
import { childNodesOf, childrenOf, isElement, parentOf } from '../tree.js';

/** An element with more children than this is a long list, and its items are not all read closely. */
export const LONG_LIST = 100;

export function isInPlay(element: Element): boolean {
  return isVisible(element) && !isInert(element);
}

/** `undefined` for what cannot be used as the page stands. */
export function useOf(element: Element): DefaultAction | undefined {
  if (!isInPlay(element) || isDisabled(element)) return undefined;
  if (!isControl(element)) return isInClickable(element) ? 'click' : undefined;
  switch (familyOf(roleOf(element))) {
    case 'textbox':
      return !isReadOnly(element) ? 'fill' : suggests(element) && opensPicker(element) ? 'click' : undefined;
    case 'slider':
      return 'fill';
    case 'combobox':
      return 'select';
    case 'file':
      return 'upload';
    case 'radio':
      return 'check';
    case 'checkbox':
      return checkedState(element) === undefined ? 'click' : checkedState(element) === true ? 'uncheck' : 'check';
    default:
      return 'click';
  }
}

function opensPicker(field: Element): boolean {
  return field.matches('[role=combobox],[aria-haspopup],[onclick]') || styleOf(field).cursor === 'pointer';
}

/** A tab stop alone is not enough: a scrolling pane has one too. */
function asksForClicks(element: Element): boolean {
  if (element.matches('label,body')) return false;
  if (element.matches('[onclick],a')) return true;
  const parent = parentOf(element);
  return styleOf(element).cursor === 'pointer' && (!parent || styleOf(parent).cursor !== 'pointer');
}

/** The text that stands for a clickable element with no role. A wrapper around a control adds nothing to it. */
function faceOfPlain(element: Element): Element | undefined {
  const [first] = piecesIn(element, 1);
  const wraps = element.querySelector(ANY_CONTROL) !== null;
  if (!first) return !wraps && isText(element) ? element : undefined;
  return first.control || first.holder.closest('label') ? undefined : first.holder;
}

/** In the order of rendering. `thin` is given the items of each long list, and says which of them to enter. */
export function offers(thin: (items: Element[]) => Element[]): Element[] {
  const found = new Set<Element>();
  const visit = (element: Element, inControl: boolean): void => {
    const control = isControl(element);
    // A hidden input may be dressed as its label.
    if (control) found.add(element);
    if (!isRendered(element) || element.matches('select,iframe')) return;
    const face = !control && !inControl && asksForClicks(element) ? faceOfPlain(element) : undefined;
    if (face) found.add(face);
    const children = childrenOf(element);
    for (const child of children.length > LONG_LIST ? thin(children.filter(isRendered)) : children)
      visit(child, inControl || control);
  };
  if (document.body) visit(document.body, false);
  return [...found].filter(useOf);
}

/** An item's text from its markup alone, which is quick enough for thousands. */
export function glanceAt(node: Node): string {
  if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node as Text).data : '';
  if (/^(?:script|style|textarea)$/.test(node.localName)) return '';
  return [node.getAttribute('aria-label') ?? '', ...childNodesOf(node).map(glanceAt)].join(' ');
}
