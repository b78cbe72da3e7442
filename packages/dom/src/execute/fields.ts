// Keeps fields as earlier steps set them. A page that is still starting may clear one, and a page may reject a value.
import { type Actionable, type Handle, holdsTyped } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { noEffect, untried } from '../errors.js';
import { type ActionContext, Attempt, awaitRequests } from './attempt.js';
import { perform } from './handlers.js';
import type { SetField } from './plan.js';

/** An attempt that sets one field again does not go on to refill the others. */
function attemptOn({ element, action }: SetField, context: ActionContext): Attempt {
  return new Attempt({ ...context, refill: undefined }, element, action);
}

async function setAgain(attempt: Attempt, field: SetField): Promise<void> {
  attempt.context.call.log.debug('setting again a field that the page changed');
  await perform(attempt, await attempt.ready(), field);
}

/** The fields that have been set on one page since the last step that may have sent them. */
export class SetFields {
  readonly #fields = new Map<Handle, SetField>();

  add(field: SetField): void {
    const { handle } = field.element.located;
    if (field.mayRepeat()) this.#fields.set(handle, field);
    else this.#fields.delete(handle);
  }

  clear(): void {
    this.#fields.clear();
  }

  /** Sets these fields once more. Each gets one such try. */
  async refill(
    context: ActionContext,
    { cleared = [], replaced = [] }: Pick<Actionable, 'cleared' | 'replaced'>,
  ): Promise<void> {
    for (const handle of [...cleared, ...replaced.filter((each) => this.#fields.get(each)?.mayRepeat())]) {
      const field = this.#fields.get(handle);
      if (!field) continue;
      this.#fields.delete(handle);
      const attempt = attemptOn(field, context);
      if (await attempt.isThere()) await setAgain(attempt, field);
    }
  }

  /** Asks the page which fields it has cleared, and refills those. Says whether there were any. */
  async restore(context: ActionContext): Promise<boolean> {
    const frames = new Set([...this.#fields.values()].map(({ element }) => element.located.scope.frame));
    const answers = await Promise.all([...frames].map((frame) => frame.invoke(context.call, 'takeClearedFields')));
    const cleared = answers
      .flatMap((handles) => (handles === DETACHED ? [] : handles))
      .filter((handle) => this.#fields.get(handle)?.mayRepeat());
    await this.refill(context, { cleared });
    return cleared.length > 0;
  }
}

/** `undefined` if the element is gone. */
async function isIntact(attempt: Attempt, { typed, shown }: SetField): Promise<boolean | undefined> {
  const { text, holds } = await attempt.readBack();
  if (!text) return holds;
  return typed === undefined ? shown === undefined || text.exact === shown : holdsTyped(typed, text);
}

/** An attempt on the field, if it holds something else. */
async function ifChanged(field: SetField, context: ActionContext): Promise<Attempt | undefined> {
  const attempt = attemptOn(field, context);
  const asItWas = await isIntact(attempt, field);
  if (asItWas) return undefined;
  // The page may have drawn the field anew, or given its node to another row.
  const now = (await attempt.isThere()) ? await isIntact(attempt, field) : asItWas;
  return now === false ? attempt : undefined;
}

/**
 * Checks the fields just before the gesture that sends them. One that has changed is set once more, and the step is
 * refused if that does not last. With `blurs`, the focus is in one of them, and a page may reject a value only as the
 * focus leaves. Resolves with the sender ready.
 */
export async function confirmFields(
  sender: Attempt,
  first: Actionable,
  fields: SetField[],
  blurs: boolean,
): Promise<Actionable> {
  const { context } = sender;
  const retried = new Set<SetField>();
  for (let ready = first; ; ready = await sender.ready()) {
    // Making a button ready for a key gives it the focus, as the click would.
    const movesFocus = sender.intent.action === 'click' && (blurs || retried.size > 0);
    const [, ...changed] = await Promise.all([
      movesFocus && sender.invoke('checkActionability', sender.located.handle, { action: 'press' }),
      ...fields.map((field) => ifChanged(field, context)),
    ]);
    const index = changed.findIndex(Boolean);
    const [field, attempt] = [fields[index], changed[index]];
    if (!field || !attempt) return movesFocus ? sender.ready() : ready;
    // Another node may be another field, such as a form's next empty line.
    if (retried.has(field) || !field.mayRepeat() || attempt.located.handle !== field.element.located.handle) {
      const what = `was changed by the page, so ${sender.located.label} was not used`;
      throw untried(noEffect(attempt.located.label, what, 'Give a value that the page keeps.'));
    }
    retried.add(field);
    await setAgain(attempt, field);
    await awaitRequests(context);
  }
}
