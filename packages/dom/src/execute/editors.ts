// Text for an editor that draws its own, and text that is added to what a field holds. Both go by the editor's own commands.
import { type Actionable, holdsTyped } from '@engram/protocol';
import { digest } from '@engram/protocol/text';
import { DETACHED } from '../driver/port.js';
import { noEffect, untried } from '../errors.js';
import { pollUntilSettled } from '../wait/poll.js';
import type { Attempt } from './attempt.js';

const NOT_RETYPED = 'It was not typed again. Check what it holds.';

async function wholeTextOf(attempt: Attempt): Promise<string> {
  const text = await attempt.invoke('wholeText', attempt.located.handle);
  if (text === undefined || text === DETACHED) throw noEffect(attempt.located.label, 'left the page', NOT_RETYPED);
  return text;
}

/** The text goes in at once, since a code editor closes brackets and indents lines for single keys. */
async function insert(attempt: Attempt, prepare: () => Promise<unknown>, text: string, wanted: string): Promise<void> {
  const { call, driver } = attempt.context;
  const input = async (): Promise<void> => {
    await prepare();
    if (attempt.drawsText && text !== '' && (await attempt.invoke('pasteInto', attempt.located.handle, text)) === true)
      return;
    if (text !== '') await driver.input.type(call, text, '');
    else if (wanted === '') await driver.input.press(call, 'Backspace');
  };
  await attempt.send(input);
  const holdsIt = async (): Promise<boolean> => {
    const value = await wholeTextOf(attempt);
    return attempt.drawsText
      ? value === wanted.replace(/\r\n?/g, '\n')
      : holdsTyped(wanted, { value, exact: digest(value), bare: '' });
  };
  if (!(await pollUntilSettled(call, driver, holdsIt, attempt.located.scope.frame)))
    throw noEffect(attempt.located.label, 'does not hold what was typed', NOT_RETYPED);
}

export function replaceDrawn(attempt: Attempt, text: string): Promise<void> {
  const { call, driver } = attempt.context;
  return insert(attempt, () => driver.input.press(call, 'ControlOrMeta+A'), text, text);
}

/** Gives what the field held before. Its formatting stays, since only the new text is typed. */
export async function append(attempt: Attempt, { how, field }: Actionable, text: string): Promise<string> {
  const { label, handle } = attempt.located;
  const refuse = (what: string): Error => untried(noEffect(label, what, 'Nothing was typed. Give it its whole value.'));
  if (how !== 'type' || !field || field.secret || field.holdsTypedSecret) throw refuse('holds no text to add to');
  if (!field.multiline && /[\r\n]/.test(text)) throw refuse('takes one line, and the value has several');
  const held = await wholeTextOf(attempt);
  if (held.length + text.length > (field.maxLength ?? Infinity))
    throw refuse(`takes at most ${field.maxLength} characters`);
  await insert(attempt, () => attempt.invoke('moveToEnd', handle), text, held + text);
  return held;
}
