// The text that was typed and is yet to be sent, and whether the page has put something else in its place.

import { type Blocked, type Handle, isRewording, isSameNumber, type Notation, type TypedCheck } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
import { cameAfter, changes } from '../changes.js';
import { handleOf, inWords } from '../handles.js';
import { decimalMarkFor } from '../read/decimal-mark.js';
import { drawsText } from '../read/editors.js';
import { textIn } from '../read/pieces.js';
import { typedText } from '../read/rich-text.js';
import { styleOf } from '../read/visibility.js';
import { closest, contains, focused } from '../tree.js';
import { forgetFields } from './history.js';
import { blocked } from './hit-test.js';

interface TypedField {
  handle: Handle;
  /** What it held once the typing was done, so with whatever a mask had added. */
  text: string;
  check: TypedCheck;
  /** `offered`: Node was told to type it again. `final`: it has been typed again, or a press has left it. */
  stage: 'typed' | 'offered' | 'final';
}

const typed = new Map<Element, TypedField>();
let versionAtTyping = Infinity;

export function beforeTyping(): void {
  versionAtTyping = changes().version;
}

export function noteTyped(field: Element, handle: Handle, check: TypedCheck): void {
  const [text, earlier] = [typedText(field), typed.get(field)];
  if (text === '' || !field.matches('input,textarea,:read-write') || drawsText(field)) typed.delete(field);
  else if (earlier?.stage === 'offered' && earlier.text === text) earlier.stage = 'final';
  else typed.set(field, { handle, text, check, stage: 'typed' });
}

function notationOf(field: Element): Notation {
  const language = /^[a-z]{2,3}\b/i.exec(field.closest('[lang]')?.getAttribute('lang') ?? '') ?? [];
  return { decimal: () => decimalMarkFor(field), languages: ['en', navigator.language, ...language] };
}

function isReplaced(field: Element, { text, check, stage }: TypedField): boolean {
  const now = typedText(field);
  if (now === text || !field.isConnected) return false;
  if (check === 'number') return isSameNumber(text, now, notationOf(field)) === false;
  if (now !== '') return !isRewording(text, now, notationOf(field));
  // A page also empties a field whose text it has taken: as a tag, or in a write, after which Node types nothing again.
  return stage !== 'offered' && !mentions(textIn(document.body, Infinity), text);
}

export function replacedFields(): Element[] {
  return [...typed].flatMap(([field, entry]) => (isReplaced(field, entry) ? field : []));
}

/** The fields that the page has changed, and that have not been typed a second time yet. Each is given once. */
export function takeFieldsToRetype(): Handle[] {
  const due = [...typed].flatMap(([field, entry]) =>
    entry.stage === 'typed' && isReplaced(field, entry) ? entry : [],
  );
  for (const entry of due) entry.stage = 'offered';
  return due.map(({ handle }) => handle);
}

/** A press is taking the focus from the field. What the press itself did before that, as a stepper's does, is meant. */
export function noteLeaving(field: Element): void {
  const entry = typed.get(field);
  if (entry?.text === typedText(field)) entry.stage = 'final';
  else typed.delete(field);
}

/** Whether the element may be one of a field's suggestions, which is there to change the field and may go once it is left. */
export function mayBeSuggestion(element: Element, field: Element): boolean {
  if (element.matches('input:not([type=submit],[type=button]),select,textarea')) return false;
  const { form, type } = element as HTMLButtonElement;
  if (type === 'submit' && form && form === (field as HTMLInputElement).form) return false;
  const isList = (at: Element): boolean =>
    !contains(at, field) &&
    (at.matches('li,[role=listbox],[role=option],[role=menu]') || styleOf(at).position === 'absolute');
  return cameAfter(element, versionAtTyping) || closest(element, isList) !== undefined;
}

export function typedValues(): Map<Element, string> {
  return new Map([...typed.keys()].map((field) => [field, typedText(field)]));
}

export function forgetTyped(): void {
  typed.clear();
}

export function forgetReplaced(except: Handle[]): void {
  for (const field of replacedFields()) if (!except.includes(handleOf(field))) typed.delete(field);
}

/** A key in a field, or one of its suggestions, is meant for whatever the field shows now. */
export function forgetTypedFor(element: Element): void {
  const field = focused();
  if (field && typed.has(field) && mayBeSuggestion(element, field)) typed.delete(field);
  if (replacedFields().includes(element)) typed.delete(element);
}

/** A choice may rightly change other fields. What the mere loss of the focus does to one is not its doing. */
export function forgetChangedBy(element: Element, before: Map<Element, string>, hadFocus: Element | null): void {
  for (const [field, text] of before)
    if (field === hadFocus ? mayBeSuggestion(element, field) : typedText(field) !== text) typed.delete(field);
}

/** Each field is refused once, so that the caller can still cancel, or send the page's value knowingly. */
export function refuseReplaced(): Blocked | undefined {
  const [field] = replacedFields();
  if (!field) return undefined;
  typed.delete(field);
  forgetFields([handleOf(field)]);
  return blocked('altered', `It is in ${inWords(field)}.`);
}
