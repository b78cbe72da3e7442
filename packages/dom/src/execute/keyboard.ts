// Typing and key presses. Focus is confirmed first, and a value is read back.

import type { Actionable, FieldFacts, GestureResult } from '@engram/protocol';
import { bareValue, holdsTyped, THRESHOLDS } from '@engram/protocol';
import { digest } from '@engram/protocol/text';
import { DETACHED } from '../driver/port.js';
import { noEffect, untried } from '../errors.js';
import type { Attempt } from './attempt.js';

const FOCUS_LOST = { how: 'blocked', why: 'unfocusable' } as const;
const LINE_BREAK = /[\r\n]/;
const MOST_ERASED = 200;
const MOST_SLIDES = 1000;
/** Nobody types a longer line, so a field that is meant for one takes it pasted. */
const MOST_KEYED = 1000;
/** Chrome lays a field out again for each line that is inserted. So the time goes with the square of their number. */
const MOST_INSERTED_LINES = 100;

function linesIn(text: string): number {
  return text.split(/\r\n?|\n/).length;
}

/** A mask keeps its own copy of the text, and may let go of one character for each key. */
async function erase(attempt: Attempt): Promise<void> {
  const { call, driver } = attempt.context;
  let last = '';
  for (let count = 0; count < MOST_ERASED; count++) {
    await driver.input.press(call, 'Backspace');
    const now = (await attempt.readBack('fill')).text?.exact;
    if (now === undefined || now === last || now === digest('')) return;
    last = now;
  }
}

/**
 * As a key, Enter would submit the form or send the message, so line breaks are inserted. Chrome then leaves the caret
 * short of the end in an editor made of paragraphs, so nothing may be typed after them. The real key is End.
 */
async function insertLines(attempt: Attempt, text: string): Promise<void> {
  const { call, driver } = attempt.context;
  // Only the last line of a long text need be real input.
  const cut = linesIn(text) > MOST_INSERTED_LINES ? text.lastIndexOf('\n', text.length - 2) + 1 : 0;
  const isPrefilled = cut > 0 && (await attempt.invoke('prefill', attempt.located.handle, text.slice(0, cut))) === true;
  await driver.input.type(call, isPrefilled ? text.slice(cut) : text, '');
  await driver.input.press(call, 'End');
}

async function typeByKey(attempt: Attempt, field: FieldFacts, text: string): Promise<void> {
  const { call, driver } = attempt.context;
  if (!field.empty && !field.boxes) await erase(attempt);
  const [line = ''] = text.split(LINE_BREAK);
  const keyed = [...line];
  const pasted = keyed.length > MOST_KEYED ? keyed.splice(0, keyed.length - 1).join('') : '';
  if (pasted !== '') await driver.input.type(call, pasted, '');
  for (const [index, character] of keyed.entries()) {
    if (field.boxes) await attempt.invoke('focusBox', attempt.located.handle, index);
    // As a key, Tab would leave the field.
    const isKey = character !== '\t';
    await driver.input.type(call, isKey ? '' : character, isKey ? character : '');
  }
  if (line !== text) await insertLines(attempt, text.slice(line.length));
}

function paste(attempt: Attempt, field: FieldFacts, text: string, endWithKey: boolean): Promise<GestureResult> {
  const { call, driver } = attempt.context;
  if (endWithKey && LINE_BREAK.test(text)) return attempt.send(() => insertLines(attempt, text), 1);
  const keys = endWithKey && /[ -~]$/.test(text) && !field.ignoresKeys ? 1 : 0;
  const cut = text.length - keys;
  const input = (): Promise<void> => driver.input.type(call, text.slice(0, cut), text.slice(cut), attempt.inputTarget);
  return attempt.send(input, keys || 'insertion', digest(text));
}

/** The text as this field can hold it. The browser would run two lines together, or cut a long value short. */
function fitted(value: string, field: FieldFacts, label: string, remainingMs: number): string {
  const unpadded = field.multiline ? value : value.replace(/^[\r\n]+|[\r\n]+$/g, '');
  const text = field.boxes ? value.replace(/[\s-]/g, '') : unpadded;
  const refuse = (what: string, remedy: string): never => {
    throw untried(noEffect(label, what, `Nothing was typed. ${remedy}`));
  };
  const lines = linesIn(text);
  if (!field.multiline && lines > 1) refuse('takes one line, and the value has several', 'Take out the line breaks.');
  if (field.rich && (lines / 1000) ** 2 > Math.max(remainingMs / THRESHOLDS.thousandLines, 1))
    refuse(`cannot take ${lines} lines in the time that is left`, 'Give it fewer lines, or raise timeoutMs.');
  const room = field.boxes ?? field.maxLength ?? Infinity;
  // A text that is set from within the page is not cut short, so all of it must fit.
  const { length } = lines > MOST_INSERTED_LINES ? text.replaceAll('\r\n', '\n') : bareValue(text);
  if (length > room) refuse(`takes at most ${room} characters, and the value is longer`, 'Shorten the value.');
  return text;
}

function hasRequestedSince({ context: { effects } }: Attempt): () => boolean {
  const before = effects.requests;
  return () => effects.requests > before;
}

/** Replaces a field's text. `isSent` tells if the page has acted on the value. */
export async function type(
  attempt: Attempt,
  first: Actionable,
  value: string,
  preferKeys: boolean,
  isSent: () => boolean = hasRequestedSince(attempt),
): Promise<void> {
  let byKey = preferKeys;
  let retried = false;
  let interrupted = false;
  for (let ready = first; ; ready = await attempt.ready()) {
    const { label } = attempt.located;
    const field = ready.field as FieldFacts;
    const text = fitted(value, field, label, attempt.context.call.remainingMs);
    const slowly = byKey || text === '' || field.boxes !== undefined;
    attempt.typed = byKey ? 'byKey' : 'atOnce';
    // An input mask reformats on the last key's event, so the read-back sees the value that the app holds.
    const result = await (slowly
      ? attempt.send(() => typeByKey(attempt, field, text))
      : paste(attempt, field, text, !interrupted));
    if (result.gesture === 'cancelled' && !(field.boxes && isSent())) {
      // The page may move the focus on at the first input, so the text goes in one piece from here.
      interrupted = true;
      await attempt.waitOut(FOCUS_LOST);
      continue;
    }
    // A field that the page replaced as we typed is read again in its new form.
    const state = result.text || isSent() || !(await attempt.isThere()) ? result : await attempt.readBack('fill');
    const held = state.text;
    if (!held && result.gesture === 'unseen' && text !== '')
      throw noEffect(label, 'left the page before anything was typed', 'Call again once the page is at rest.');
    if (!held || holdsTyped(text, held)) return;
    if (isSent() && held.exact === digest('')) return;
    if (retried || (field.boxes && isSent())) {
      const remedy =
        'It was typed twice, the second time key by key. Check that the value is in the form that the field takes.';
      throw noEffect(label, 'does not hold what was typed', remedy);
    }
    [byKey, retried] = [true, true];
  }
}

export async function press(attempt: Attempt, chord: string): Promise<void> {
  const { call, driver } = attempt.context;
  while ((await attempt.send(() => driver.input.press(call, chord, attempt.inputTarget))).gesture === 'cancelled') {
    await attempt.waitOut(FOCUS_LOST);
    await attempt.ready();
  }
}

/** Moves an ARIA slider with the arrow keys. */
export async function slide(attempt: Attempt, text: string): Promise<void> {
  const wanted = text.trim() === '' ? Number.NaN : Number(text);
  const read = async (): Promise<number> => {
    const state = await attempt.invoke('state', attempt.located.handle);
    return state && state !== DETACHED ? state.now : Number.NaN;
  };
  attempt.intent.action = 'press';
  let now = await read();
  const way = Math.sign(wanted - now);
  for (let count = 0; Math.sign(wanted - now) === way && way !== 0 && count < MOST_SLIDES; count++) {
    await attempt.ready();
    await press(attempt, way > 0 ? 'ArrowRight' : 'ArrowLeft');
    const before = now;
    now = await read();
    if (now === before) break;
  }
  const remedy = 'Give a number within its range and on one of its steps.';
  if (now !== wanted) throw noEffect(attempt.located.label, 'would not stop at that value', remedy);
}
