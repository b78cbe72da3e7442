// Notes whether the last gesture asked a form to submit, and whether the browser's own validation refused.
import { listenAhead } from '../probe/client.js';
import { closest, focused } from '../tree.js';

const SUBMIT_BUTTON = 'form :is(button:not([type=button],[type=reset]),[type=submit],[type=image]),button[form]';

/** The last gesture, if it was a click or Enter. */
let activation: { submits: boolean; invalid: Set<EventTarget | null> } | undefined;

function onGesture(event: Event): void {
  const [target] = event.composedPath();
  const isEnter = (event as KeyboardEvent).key === 'Enter';
  const submits = target instanceof Element && target.closest(isEnter ? 'form input' : SUBMIT_BUTTON) !== null;
  activation = isEnter || event.type === 'click' ? { submits, invalid: new Set() } : undefined;
}

export function watchSubmissions(): void {
  listenAhead(['click', 'keydown', 'input'], (event) => event.isTrusted && onGesture(event));
  listenAhead(['invalid'], ({ target }) => activation?.invalid.add(target));
}

export function isInPostForm(element: Element): boolean {
  const form = (element as HTMLButtonElement).form ?? closest(element, 'form');
  return element.matches('[formmethod=post i]') || (form instanceof Element && form.matches('[method=post i]'));
}

export function wasSubmitted(): boolean {
  return activation?.submits === true || refusedField() !== undefined;
}

/** The field at which the browser shows its bubble. A script's silent `checkValidity` moves no focus. */
export function refusedField(): HTMLInputElement | undefined {
  const field = focused() as HTMLInputElement | null;
  return field && activation?.invalid.has(field) && !field.validity.valid ? field : undefined;
}
