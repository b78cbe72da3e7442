// The elements that a person could use right now, and what each is for.

import { type DefaultAction, familyOf } from '@engram/protocol';
import { isInClickable, isText } from '../match/candidates.js';
import { suggests } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { ANY_CONTROL, isControl, roleOf } from '../read/roles.js';
import { checkedState, isDisabled, isReadOnly } from '../read/state.js';
import { isInert, isRendered, isVisible, styleOf } from '../read/visibility.js';
import { isAdvert } from '../structure/sections.js';
import { childNodesOf, childrenOf, closest, isElement, parentOf } from '../tree.js';

/** An element with more children than this is a long list, and only a sample of its items is read in full. */
export const LONG_LIST = 100;

export function inAdvert(element: Element): boolean {
  return closest(element, (at) => !at.matches('html,body') && isAdvert(at)) !== undefined;
}

export function isInteractable(element: Element): boolean {
  return isVisible(element) && !isInert(element);
}

/** `undefined` for what cannot be used as the page stands. */
export function defaultActionOf(element: Element): DefaultAction | undefined {
  if (!isInteractable(element) || isDisabled(element)) return undefined;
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

/** Stricter than `looksClickable`: a scrolling pane is a tab stop too, and takes no click. */
function takesClicks(element: Element): boolean {
  if (element.matches('label,body')) return false;
  if (element.matches('[onclick],a')) return true;
  const parent = parentOf(element);
  return styleOf(element).cursor === 'pointer' && (!parent || styleOf(parent).cursor !== 'pointer');
}

/** The text that stands for a clickable element with no role. A wrapper around a control adds nothing to it. */
function clickTargetIn(element: Element): Element | undefined {
  const [first] = piecesIn(element, 1);
  const wraps = element.querySelector(ANY_CONTROL) !== null;
  if (!first) return !wraps && isText(element) ? element : undefined;
  return first.control || first.holder.closest('label') ? undefined : first.holder;
}

/** In document order. `sample` is given the items of each long list, and returns those to read. */
export function usableElements(sample: (items: Element[]) => Element[]): Element[] {
  const found = new Set<Element>();
  const visit = (element: Element, inControl: boolean): void => {
    const control = isControl(element);
    // An input that is not rendered may still be usable through its label.
    if (control) found.add(element);
    if (!isRendered(element) || element.matches('select,iframe')) return;
    const plain = !control && !inControl && takesClicks(element) ? clickTargetIn(element) : undefined;
    if (plain) found.add(plain);
    const children = childrenOf(element);
    for (const child of children.length > LONG_LIST ? sample(children.filter(isRendered)) : children)
      visit(child, inControl || control);
  };
  if (document.body) visit(document.body, false);
  return [...found].filter(defaultActionOf);
}

/** An item's text from its markup alone, which is quick enough for thousands. */
export function skimText(node: Node): string {
  if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node as Text).data : '';
  if (/^(?:script|style|textarea)$/.test(node.localName)) return '';
  return [node.getAttribute('aria-label') ?? '', ...childNodesOf(node).map(skimText)].join(' ');
}
