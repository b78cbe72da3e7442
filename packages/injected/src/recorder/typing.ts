// Records typing and choices. All the typing in one field is one gesture, which holds the field's latest text.

import type { Gesture } from '@engram/protocol';
import { boxesAround, isAssigned } from '../actions/actionability.js';
import { suggestions } from '../actions/dropdowns.js';
import { nextTask } from '../changes.js';
import { meaningOf } from '../handles.js';
import { drawsText, hasEditContext } from '../read/editors.js';
import { formattingIn, typedText } from '../read/rich-text.js';
import { isInput, isSelect } from '../read/roles.js';
import { isSecretField } from '../read/secret-fields.js';
import { checkedState, heldValue } from '../read/state.js';
import { drawnControlOf } from '../read/visibility.js';
import { closest, focused } from '../tree.js';
import { endReplacement, onTextInEditor } from './drawn-typing.js';
import { fieldAt } from './event-targets.js';
import { intactFieldsNow, trackAssigned, trackField } from './intact-fields.js';
import { openers } from './pointer.js';
import { amend, emit, report, reportBlur, unsupported } from './reports.js';
import { forgetSelection, watchSelection } from './selections.js';

const EDITING =
  /^(?:(?:\w+\+)*(?:Backspace|Delete|Home|End|ArrowLeft|ArrowRight|Insert)|(?:Control|Meta)\+(?:Shift\+)?[acvxyz])$/i;

interface Typing {
  /** One field, or the boxes of a code. */
  fields: Element[];
  meaning: string;
  gesture: Gesture;
  before: string;
  byKey: boolean;
  /** The text at the last input. */
  text: string;
  /** The formatting of a text that was replaced whole. The editor keeps it for a replay too. */
  inherited: string[];
  /** All of the field's text was selected at the last input. */
  replaces?: boolean;
  /** Enter in a field of several lines, until it is known whether it only made a new one. */
  enter?: Gesture;
  /** The page emptied the field in answer to an input. */
  wasTaken?: boolean;
  /** The focus has left since the last input. */
  left?: boolean;
}

let typing: Typing | undefined;
/** An input mask or an editor may cancel this event and write the text itself, so the field is read afterwards. */
let interceptable: Event | undefined;
let byKeyboard = false;

function textOf(fields: Element[]): string {
  return fields.map(typedText).join('');
}

function isAllSelected(field: Element): boolean {
  const { selectionStart, selectionEnd, value } = field as HTMLInputElement;
  if (typeof selectionStart === 'number') return selectionStart === 0 && selectionEnd === value.length;
  return String(getSelection()).trim() === textOf([field]).trim();
}

function isTypingIn(field: Element): boolean {
  if (!typing || typing.enter) return false;
  // A form that re-renders on every input replaces the field with an equivalent one.
  if (!typing.fields[0]?.isConnected && meaningOf(field) === typing.meaning)
    typing.fields = boxesAround(field) ?? [field];
  return typing.fields.includes(field);
}

/** `late`: the field has changed already, so what it held is not known. */
function typingIn(field: Element, late: boolean, scripted = false): Typing {
  if (typing && isTypingIn(field) && !scripted) return typing;
  const fields = boxesAround(field) ?? [field];
  const [first = field] = fields;
  const before = late || fields.length > 1 || isAllSelected(field) ? '' : textOf(fields);
  const inherited = before === '' && !late ? formattingIn(field) : [];
  if (!scripted && !field.matches('input,textarea,:read-write'))
    unsupported('it typed in an editor that keeps its text to itself');
  const secret = fields.length > 1 || isSecretField(field);
  const gesture = report('fill', first, { values: [textOf(fields)], secret, kept: before }, scripted);
  const begun = { fields, meaning: meaningOf(first), gesture, before, byKey: false, text: '', inherited };
  // A script may be the page's own, and must not take over what the agent is typing.
  if (!scripted) typing = begun;
  return begun;
}

function sendText(entry: Typing): void {
  const text = textOf(entry.fields);
  if (text === '' || entry.replaces) entry.before = '';
  Object.assign(entry, { text, left: false });
  forgetSelection();
  // A fill replaces all of an editor's content with plain text.
  const isFormatted = entry.fields.flatMap(formattingIn).some((tag) => !entry.inherited.includes(tag));
  const flaw = isFormatted ? 'it typed formatted text, and a replay types only plain text' : undefined;
  amend(entry.gesture, { values: [text], byKey: entry.byKey, kept: entry.before, flaw });
  if (entry.fields.length === 1) trackField(entry.gesture, entry.fields[0] as Element, text);
}

/** Whether the page has emptied the field since the last input. */
function wasTaken({ text, fields }: Typing): boolean {
  return text !== '' && textOf(fields) === '';
}

/** Call before any other event is handled. */
export function flushTyping(): void {
  if (interceptable?.eventPhase !== Event.NONE) return;
  const event = interceptable;
  interceptable = undefined;
  if (typing && event.type === 'input') typing.wasTaken = wasTaken(typing);
  if (!typing || !event.defaultPrevented || !typing.fields[0]?.isConnected) return;
  // A field of tags takes its text out at a comma. That key is a command, as Enter is.
  const tookText = event instanceof KeyboardEvent && [...event.key].length === 1 && wasTaken(typing);
  if (!tookText) return void sendText(typing);
  report('press', typing.fields[0], {
    values: [event.key === ' ' ? 'Space' : event.key],
    element: typing.gesture.element,
  });
  typing = undefined;
}

function readAfter(event: Event): void {
  interceptable = event;
  void nextTask().then(flushTyping);
}

export function onKeyInField(event: KeyboardEvent, field: Element, chord: string): void {
  const isText = [...event.key].length === 1 && event.ctrlKey === event.altKey && !event.metaKey;
  const erases = /Backspace|Delete/.test(chord);
  // In an empty field, Backspace removes the tag before it.
  if (erases && heldValue(field) === '' && !isTypingIn(field))
    return void report('press', field, { values: [chord], sort: 'plain' });
  if (isText || erases) {
    typingIn(field, false).byKey ||= isText;
    readAfter(event);
  } else if (!EDITING.test(chord)) {
    watchSelection();
    const mayBreakLine = chord.endsWith('Enter') && !isInput(field);
    const entry = isTypingIn(field) || mayBreakLine ? typingIn(field, false) : undefined;
    const more = {
      values: [chord],
      ...(chord === 'Enter' && intactFieldsNow()),
      chooses: /^(?:Arrow|Enter)/.test(chord) && suggestions().length > 0,
      ...(entry?.fields.length === 1 && { element: entry.gesture.element }),
    };
    const gesture = report('press', field, more);
    typing = entry && mayBreakLine ? { ...entry, enter: gesture } : undefined;
  }
}

export function onBeforeInput(event: Event): void {
  const field = fieldAt(focused());
  if (!field || !event.isTrusted) return;
  // Keys and pastes have been heard of already.
  if (drawsText(field))
    return void (
      (event as InputEvent).inputType === 'insertText' &&
      !hasEditContext(field) &&
      onTextInEditor(field, (event as InputEvent).data ?? '')
    );
  if (typing?.enter && /insert(?:LineBreak|Paragraph)/.test((event as InputEvent).inputType)) {
    emit({ kind: 'cancelled', id: typing.enter.id });
    typing.enter = undefined;
  } else if (isInput(field) && (event as InputEvent).inputType === 'insertLineBreak') return;
  beforeInputIn(field, event);
}

/** `event` is about to change the field's text. */
export function beforeInputIn(field: Element, event: Event): Pick<Typing, 'fields' | 'gesture'> {
  const entry = typingIn(field, false);
  entry.replaces = isAllSelected(field);
  if (entry.wasTaken) unsupported('the page took the text out of a field while it was being typed');
  forgetSelection();
  readAfter(event);
  return entry;
}

/** An `input` or a `change`, or a value that a script has assigned. */
export function onValue(event: Event, node: Element): void {
  const scripted = !event.isTrusted;
  const element = closest(node, 'select') ?? node;
  const field = fieldAt(element);
  if (field) {
    // `change` comes late, on blur.
    if (drawsText(field) || (!scripted && event.type === 'change')) return;
    const entry = typingIn(field, true, scripted);
    if (scripted && entry.fields.length === 1) trackAssigned(entry.gesture, field);
    if (scripted) return;
    sendText(entry);
    readAfter(event);
  } else if (isSelect(element)) {
    const chosen = [...element.selectedOptions];
    const choice = { values: chosen.map(({ label }) => label), codes: chosen.map(({ value }) => value) };
    const control = drawnControlOf(element) ?? element;
    trackField(report('select', control, choice, scripted), control);
  } else if (isAssigned(element))
    trackField(report('fill', element, { values: [heldValue(element)] }, scripted), element);
  else if (isInput(element) && element.type === 'file') {
    const names = [...(element.files ?? [])].map(({ name }) => name);
    const opener = openers.get(element);
    if (names.length > 0 && opener) amend(opener, { action: 'upload', values: names }, scripted);
    else if (names.length > 0) report('upload', element, { values: names }, scripted);
  } else if (isInput(element) && checkedState(element) !== undefined) {
    if (scripted || (byKeyboard && element.type === 'radio'))
      trackField(report(element.checked ? 'check' : 'uncheck', element, {}, scripted), element);
  } else if (isInput(element) && element.type === 'hidden') unsupported('its script set a hidden field', true);
}

/** A `change` or a `blur` that no gesture caused. The page's reaction to it must not count as an effect of the typing. */
export function onScriptedBlur(node: Element): void {
  if (!typing || typing.left || !typing.fields.includes(node)) return;
  typing.left = true;
  reportBlur(typing.gesture);
}

/** Call when a key is pressed outside a field. */
export function leaveByKey(): void {
  [typing, byKeyboard] = [undefined, true];
}

/** Call when the pointer is pressed, or the recording ends. */
export function endTyping(): void {
  [typing, interceptable, byKeyboard] = [undefined, undefined, false];
  endReplacement();
}
