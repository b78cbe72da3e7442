// Records typing in an editor that draws its own text. Only the input tells what it holds, so all of it must be replaced.

import type { Gesture } from '@engram/protocol';
import { nextFrame } from '../changes.js';
import { forgetReadings } from '../memo.js';
import { drawnText } from '../read/editors.js';
import { focused } from '../tree.js';
import { amend, report, unsupported } from './reports.js';

const SELECT_ALL = /^(?:Control|Meta)\+a$/i;
const PASTE = /^(?:Control|Meta)\+v$/i;
const MOVES_CARET = /(?:^|\+)(?:Arrow\w+|Home|End|Page\w+)$|^(?:Control|Meta)\+(?:Shift\+)?[xyz]$/i;

interface Replacement {
  field: Element;
  text: string;
  /** Absent while the old text is only selected. */
  gesture?: Gesture;
}

let replacement: Replacement | undefined;

/** The editor may have closed a bracket or indented a line by itself. It draws only the lines near the caret. */
async function prove({ field, text, gesture }: Replacement): Promise<void> {
  await nextFrame().then(nextFrame);
  if (!gesture || !field.isConnected || (replacement?.gesture === gesture && replacement.text !== text)) return;
  forgetReadings();
  const [typed = '', drawn = ''] = [text, drawnText(field)].map((each) => each.replace(/\n|\s+$/g, ''));
  const isAsTyped = typed.endsWith(drawn) && (drawn !== '' || typed === '');
  amend(gesture, { flaw: isAsTyped ? undefined : 'the editor changed the text as it was typed' });
}

function edit(field: Element, change: (text: string) => string): void {
  if (replacement?.field !== field && drawnText(field).trim() !== '')
    return void unsupported('it edited a part of the text in an editor that keeps its text to itself');
  const { text: before = '', gesture: begun } = replacement?.field === field ? replacement : {};
  const text = change(before);
  const gesture = begun ?? report('fill', field, { values: [text], kept: '' });
  replacement = { field, text, gesture };
  amend(gesture, { values: [text] });
  void prove(replacement);
}

/** Says whether the key was a part of typing, and no command. */
export function onKeyInEditor(field: Element, chord: string): boolean {
  if (SELECT_ALL.test(chord)) replacement = { field, text: '' };
  else if (chord === 'Enter') edit(field, (text) => `${text}\n`);
  else if (chord === 'Backspace') edit(field, (text) => [...text].slice(0, -1).join(''));
  else if (chord === 'Delete') edit(field, (text) => text);
  else if (MOVES_CARET.test(chord)) replacement = undefined;
  else return chord === 'Space' || [...chord].length === 1 || PASTE.test(chord);
  return true;
}

export function onTextInEditor(field: Element, added: string): void {
  edit(field, (text) => text + added.replaceAll('\r\n', '\n'));
}

/** Call when the pointer is pressed, or the recording ends. */
export function endReplacement(): void {
  replacement = undefined;
}

function onTextUpdate(event: Event): void {
  const field = focused();
  forgetReadings();
  if (field) onTextInEditor(field, (event as Event & { text: string }).text);
}

/** Text that goes to an `EditContext` causes no `input`, and not always a `beforeinput`. */
export function watchEditContext(element: Element | null, signal: AbortSignal | undefined): void {
  const { editContext } = (element ?? {}) as { editContext?: EventTarget | null };
  editContext?.addEventListener('textupdate', onTextUpdate, { signal, capture: true });
}
