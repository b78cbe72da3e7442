// Sees that fields still hold what earlier steps put in them, just before the gesture that sends them.

import type { Action, Actionable, GestureResult } from '@engram/protocol';
import { holdsTyped } from '@engram/protocol';
import { isNoise } from '../driver/noise.js';
import { DETACHED } from '../driver/port.js';
import { noEffect, untried } from '../errors.js';
import { Attempt, type Subject } from './attempt.js';

type Reading = Omit<GestureResult, 'gesture'>;

/** A field as a step left it. */
export interface Held {
  action: Action;
  subject: Subject;
  /** What was typed, or else the digest of what the control showed once it was set. */
  typed?: string;
  shown?: string;
  /** Whether nothing has been written since it was set, so that setting it again repeats nothing. */
  isUnsent(): boolean;
}

export interface Sending<Field extends Held> {
  fields: Field[];
  /** The focus is in one of them, and a page may reject a value only as the focus leaves it. */
  leaves: boolean;
  setAgain(field: Field, attempt: Attempt): Promise<unknown>;
}

async function read(attempt: Attempt): Promise<Reading> {
  const answer = await attempt.ask('readBack', attempt.located.handle, attempt.intent.action);
  return answer === DETACHED ? {} : answer;
}

/** Call when a step has set its field. An option may have been named by its value, so it is known by what it shows. */
export async function heldBy(attempt: Attempt, typed: string | undefined, isUnsent: () => boolean): Promise<Held> {
  const { action } = attempt.intent;
  const shown = typed === undefined && !action.endsWith('check') ? (await read(attempt)).text?.exact : undefined;
  return { action, subject: attempt.subject, typed, shown, isUnsent };
}

/** `undefined` if the element is gone. */
async function isIntact(attempt: Attempt, { typed, shown }: Held): Promise<boolean | undefined> {
  const { text, holds } = await read(attempt);
  if (!text) return holds;
  return typed === undefined ? shown === undefined || text.exact === shown : holdsTyped(typed, text);
}

/** The field's element, if it holds something else. */
async function changed({ stage: { call, driver } }: Attempt, field: Held): Promise<Attempt | undefined> {
  const attempt = new Attempt({ call, driver, refill: async () => {} }, field.subject, field.action);
  const asItWas = await isIntact(attempt, field);
  if (asItWas) return undefined;
  // The page may have drawn the field anew, or given its node to another row.
  const now = (await attempt.isThere()) ? await isIntact(attempt, field) : asItWas;
  return now === false ? attempt : undefined;
}

/** Sets a changed field once more, and refuses if that does not last. Resolves with the sender ready. */
export async function confirmHeld<Field extends Held>(
  sender: Attempt,
  first: Actionable,
  sending: Sending<Field>,
): Promise<Actionable> {
  const { call, aftermath } = sender.stage;
  const retried = new Set<Held>();
  for (let aim = first; ; aim = await sender.ready()) {
    // Making a button ready for a key gives it the focus, as the press would.
    const leaves = sender.intent.action === 'click' && (sending.leaves || retried.size > 0);
    const [, ...found] = await Promise.all([
      leaves && sender.ask('checkActionability', sender.located.handle, { action: 'press' }),
      ...sending.fields.map((field) => changed(sender, field)),
    ]);
    const index = found.findIndex(Boolean);
    const [field, attempt] = [sending.fields[index], found[index]];
    if (!field || !attempt) return leaves ? sender.ready() : aim;
    // Another node may be another field, such as a form's next empty line.
    if (retried.has(field) || !field.isUnsent() || attempt.located.handle !== field.subject.located.handle) {
      throw untried(
        noEffect(
          attempt.located.label,
          `was changed by the page, so ${sender.located.label} was not used`,
          'Give a value that the page keeps.',
        ),
      );
    }
    retried.add(field);
    call.log.debug('setting again a field that the page changed');
    await sending.setAgain(field, attempt);
    await aftermath?.settle(call, { only: (exchange) => !isNoise(exchange) });
  }
}
