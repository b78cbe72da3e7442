// Which button "submit" means.
import { spelledAlike } from '@engram/protocol/text';
import { nameOf } from '../read/names.js';
import { ANY_CONTROL } from '../read/roles.js';
import { isInert, isVisible, preferNotInert } from '../read/visibility.js';
import { closest, contains, focused, queryAll } from '../tree.js';
import { isInClickable, queryByRole } from './candidates.js';

/** The focus would not do, since a search box may have it from the start. */
let edited: { field: Element; form: Element | undefined } | undefined;

function formOf(element: Element): Element | undefined {
  return (element as HTMLInputElement).form ?? closest(element, 'form');
}

export function noteEdit(field: Element): void {
  edited = { field, form: formOf(field) };
}

function onInput(event: Event): void {
  // A listener on the window is not shown what lies in a closed root.
  const [origin] = event.composedPath();
  if (!event.isTrusted || !(origin instanceof Element)) return;
  const active = focused();
  noteEdit(active && contains(origin, active) ? active : origin);
}

export function watchEdits(): void {
  addEventListener('input', onInput, true);
}

function isInPlay(element: Element): boolean {
  return element.isConnected && isVisible(element) && !isInert(element);
}

function isOnShow(form: Element): boolean {
  return form.isConnected && queryAll(ANY_CONTROL, form).some(isInPlay);
}

function sends(button: Element): boolean {
  return button.matches('button,input') && /^(?:submit|image)$/.test((button as HTMLButtonElement).type);
}

export interface Submitters {
  buttons: Element[];
  /** How many forms could be meant. */
  forms: number;
  /** An edit or the button's name says so, and not only that nothing else is there yet. */
  sure: boolean;
}

/** The buttons of the form that was just filled, or else of any form. Among them, one that is called Submit wins. */
export function submitters(): Submitters {
  const pressed = [...queryByRole('button'), ...queryByRole('link')];
  const isCalled = (element: Element): boolean => spelledAlike(nameOf(element), 'Submit') && isVisible(element);
  const named = pressed.some(isCalled)
    ? pressed.filter(isCalled)
    : queryByRole('text').filter(isCalled).filter(isInClickable);
  const called = preferNotInert(named);
  const sending = (form: Element): Element[] =>
    pressed.filter((button) => sends(button) && formOf(button) === form && isVisible(button));
  const calledIn = (form: Element | undefined): Element[] => called.filter((button) => formOf(button) === form);

  if (edited && (edited.form ? isOnShow(edited.form) : isInPlay(edited.field))) {
    // A widget of the page's own sends no input event, so the focus may be the only sign of a later edit.
    const active = focused();
    const forms = [...new Set([edited.form, (active && formOf(active)) ?? edited.form])];
    const buttonsOf = (form: Element | undefined): Element[] =>
      [calledIn(form), form ? sending(form) : [], calledIn(undefined)].find((found) => found.length > 0) ?? [];
    return { buttons: [...new Set(forms.flatMap(buttonsOf))], forms: forms.length, sure: true };
  }
  const forms = queryAll('form').filter(isOnShow);
  if (called.length > 0 && (forms.length === 0 || !called.every(isInert)))
    return { buttons: called, forms: 1, sure: true };
  return { buttons: forms.flatMap(sending), forms: forms.length, sure: false };
}

/** Whether "submit" means this button now. With the focus in another frame, it may mean a form there. */
export function isSubmitter(button: Element): boolean {
  const active = focused();
  const isElsewhere =
    active?.localName === 'iframe' ? formOf(active) !== formOf(button) : window !== top && !document.hasFocus();
  const { buttons, forms } = submitters();
  return !isElsewhere && forms === 1 && buttons.length === 1 && buttons[0] === button;
}
