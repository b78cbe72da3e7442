import { memo } from '../memo.js';
import { childNodesOf, closest, contains, elementAt, isElement, lineage, parentOf, queryAll } from '../tree.js';
import { surfaceOf } from './editors.js';
import { isInput, labelsOf } from './roles.js';

const NEVER_SHOWN = new Set(['script', 'style', 'template', 'noscript', 'head', 'title', 'datalist', 'defs', 'desc']);
export const DIALOG = 'dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]';

export const styleOf = memo((element: Element): CSSStyleDeclaration => getComputedStyle(element));
export const boxOf = memo((element: Element): DOMRect => element.getBoundingClientRect());
export const displayOf = memo((element: Element): string => styleOf(element).display);

/** Whether the element's own styles let it and its content be shown. */
export const isRendered = memo((element: Element): boolean => {
  if (NEVER_SHOWN.has(element.localName) || displayOf(element) === 'none') return false;
  const parent = element.parentElement;
  return !(parent?.localName === 'details' && element.localName !== 'summary' && !parent.hasAttribute('open'));
});

export function isFilled(element: Element): boolean {
  return styleOf(element).backgroundColor !== 'rgba(0, 0, 0, 0)';
}

export function isInline(element: Element): boolean {
  return displayOf(element) === 'inline' || displayOf(element) === 'contents';
}

/** A closed accordion hides its content by having no room for it. */
const isCollapsed = memo((element: Element): boolean => {
  if (element === document.body || element === document.documentElement) return false;
  const style = styleOf(element);
  if (style.overflow !== 'visible' && !isInline(element)) {
    const box = boxOf(element);
    if (box.width < 1 || box.height < 1) return true;
  }
  const parent = parentOf(element);
  return parent !== null && style.position !== 'fixed' && isCollapsed(parent);
});

/** Parked to the left or right of the page, where no scrolling reaches: a closed drawer, or text for screen readers. */
function isOffstage(element: Element, box: DOMRect): boolean {
  if (box.right > 0 && box.left < innerWidth) return false;
  for (const at of lineage(element)) {
    const style = styleOf(at);
    const scrolls = at === document.documentElement || style.overflowX !== 'visible';
    const backwards = style.direction === 'rtl' || at.scrollLeft > 0;
    if (scrolls && at.scrollWidth > at.clientWidth && (box.right > 0 || backwards)) return false;
    if (style.position === 'fixed') break;
  }
  return innerWidth > 0;
}

/** Whether the element itself takes up room that a person could see. Zero opacity counts, unless it cannot be clicked. */
export const hasVisibleBox = memo((element: Element): boolean => {
  if (displayOf(element) === 'contents') {
    return childNodesOf(element).some((node) => (isElement(node) ? hasVisibleBox(node) : node.textContent?.trim()));
  }
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const box = boxOf(element);
  if (box.width <= 1 && box.height <= 1) return false;
  if (box.width === 0 || box.height === 0) return [...element.children].some(hasVisibleBox);
  if (styleOf(element).pointerEvents === 'none' && !element.checkVisibility({ opacityProperty: true })) return false;
  return !isOffstage(element, box) && !isCollapsed(element);
});

/** The dropdown that the page draws in place of a select, which it keeps out of sight. That has the options. */
export function drawnControlOf(select: Element): Element | undefined {
  const drawing = select.localName === 'select' ? select.nextElementSibling : null;
  if (!drawing || (hasVisibleBox(select) && select.ariaHidden !== 'true')) return undefined;
  return [drawing, ...queryAll('[role=combobox]', drawing)].find(
    (each) => each.role === 'combobox' && hasVisibleBox(each),
  );
}

/** What a person sees of a control: itself, or the label or zone that a hidden input is dressed as. */
export function visibleProxyOf(element: Element): Element | undefined {
  if (drawnControlOf(element)) return undefined;
  const surface = surfaceOf(element);
  if (surface || hasVisibleBox(element)) return surface ?? element;
  const dressed =
    element.localName === 'select' || (isInput(element) && /^(?:checkbox|radio|file)$/.test(element.type));
  if (!dressed) return undefined;
  const parent = parentOf(element);
  const label = labelsOf(element).find(hasVisibleBox);
  if (!isInput(element))
    return element.nextElementSibling && hasVisibleBox(element.nextElementSibling) ? label : undefined;
  return label ?? (element.type === 'file' && parent && hasVisibleBox(parent) ? parent : undefined);
}

export function isVisible(element: Element): boolean {
  return visibleProxyOf(element) !== undefined;
}

/** Whether the element is a fixed layer over most of the viewport. */
export function isBackdrop(element: Element): boolean {
  const box = boxOf(element);
  return styleOf(element).position === 'fixed' && box.width * box.height >= innerWidth * innerHeight * 0.8;
}

function isModal(dialog: Element): boolean {
  return dialog.matches(':modal,[aria-modal=true]') || closest(dialog, isBackdrop) !== undefined;
}

export const openModal = memo((): Element | undefined => {
  const open = queryAll(DIALOG).filter((dialog) => hasVisibleBox(dialog) && isModal(dialog));
  const onTop = (dialog: Element): boolean => {
    const box = boxOf(dialog);
    const hit = elementAt(box.left + box.width / 2, box.top + box.height / 2);
    return hit !== null && contains(dialog, hit);
  };
  return open.length > 1 ? (open.findLast(onTop) ?? open.at(-1)) : open[0];
});

/** Shown, but put out of play by a modal dialog or by the page's own markup. */
export function isInert(element: Element): boolean {
  const modal = openModal();
  if (modal && contains(modal, element)) return false;
  // A dialog's dropdowns are often attached to the end of the body.
  if (modal && !closest(element, '[role=listbox],[role=menu]')) return true;
  return closest(visibleProxyOf(element) ?? element, '[inert],[aria-hidden=true]') !== undefined;
}

/** Those in play, if any are. */
export function preferNotInert(elements: Element[]): Element[] {
  const front = elements.length > 1 ? elements.filter((element) => !isInert(element)) : [];
  return front.length > 0 ? front : elements;
}
