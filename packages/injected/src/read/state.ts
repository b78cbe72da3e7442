import { DISABLED_CLASS, DISABLED_LINK_SELECTOR } from '@engram/protocol/words';
import { classOf, closest, queryAll } from '../tree.js';
import { dateInSegments } from './date-segments.js';
import { drawnText, surfaceOf } from './editors.js';
import { isInput, isSelect } from './roles.js';

export function isDisabled(element: Element): boolean {
  if (element.matches(':disabled') || closest(element, '[aria-disabled=true],button:disabled')) return true;
  if (DISABLED_CLASS.test(classOf(element)) && getComputedStyle(element).cursor === 'not-allowed') return true;
  return element.localName === 'a' && element.matches(DISABLED_LINK_SELECTOR);
}

export function isReadOnly(element: Element): boolean {
  return (element as HTMLInputElement).readOnly === true || element.getAttribute('aria-readonly') === 'true';
}

/** Whether a toggle is on. `undefined` for what is no toggle. */
export function checkedState(element: Element): boolean | 'mixed' | undefined {
  if (isInput(element) && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate && element.type === 'checkbox' ? 'mixed' : element.checked;
  }
  const given = element.getAttribute('aria-checked') ?? element.getAttribute('aria-pressed');
  if (given !== null) return given === 'mixed' ? given : given === 'true';
  if (!element.matches('[role=checkbox],[role=switch],[role=radio]')) return undefined;
  const [inner] = queryAll('input', element);
  return inner ? checkedState(inner) : false;
}

/** Whether a button that shows and hides a section has it shown. `undefined` for what is no such button. */
export function isUnfolded(element: Element): boolean | undefined {
  if (element.matches('details > summary')) return element.matches('[open] > *');
  const isButton = element.matches('button[aria-expanded]:not([role]),[role=button][aria-expanded]');
  if (!isButton || element.hasAttribute('aria-haspopup')) return undefined;
  return element.getAttribute('aria-expanded') === 'true';
}

/** Whether a click on it would close what it has opened. */
export function isOpen(element: Element): boolean {
  return isUnfolded(element) ?? element.matches('[aria-expanded=true]:not(a[href]:not([href^="#"]))');
}

/** What a field holds, as text. */
export function heldValue(element: Element): string {
  if (isSelect(element)) return [...element.selectedOptions].map((option) => option.label).join(', ');
  if (element.role === 'group') return dateInSegments(element);
  if (surfaceOf(element)) return drawnText(element);
  if (isInput(element) || element.localName === 'textarea') return (element as HTMLInputElement).value;
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks exist only in its rendered text
  return element.getAttribute('aria-valuenow') ?? (element as HTMLElement).innerText ?? '';
}

/** Whether a toggle is on, or what any other field holds, as text to compare with a later reading. */
export function fieldState(field: Element): string {
  return String(checkedState(field) ?? heldValue(field));
}
