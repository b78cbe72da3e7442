// A frame checks its own typed fields before a gesture that may send them. This asks the other frames.
import { ACTION_SPECS, type Actionable, type Handle } from '@engram/protocol';
import { DETACHED, type Frame } from '../driver/port.js';
import { blockedError, untried } from '../errors.js';
import type { ActionContext, Attempt } from './attempt.js';

/** The frames of one page in which something has been typed and is yet to be sent. */
export class TypedFrames {
  readonly #frames = new Set<Frame>();

  clear(): void {
    this.#frames.clear();
  }

  /** Performs a step, unless it may send a value that the page has replaced in another frame. */
  async around<T>(attempt: Attempt, first: Actionable, perform: (ready: Actionable) => Promise<T>): Promise<T> {
    const { context, intent } = attempt;
    const { frame } = attempt.located.scope;
    const others = this.#besides(frame);
    const { click, setsField } = ACTION_SPECS[intent.action];
    if (intent.action === 'fill') this.#frames.add(frame);
    if (others.length === 0 || intent.action === 'fill' || !(click || setsField || intent.action === 'press'))
      return perform(first);

    const leave = (): Promise<unknown> => attempt.invoke('leaveOtherFrames', attempt.located.handle, intent.action);
    if ((await leave()) !== true) return this.#choosing(context, others, async () => perform(await attempt.ready()));
    for (const other of others) {
      const check = (): Promise<Handle[]> => this.#check(context, other, attempt.located.label);
      for (let replaced = await check(); replaced.length > 0; replaced = await check()) {
        frame.disarmGuard();
        await context.refill?.({ replaced });
        await leave();
      }
    }
    const result = await perform(await attempt.ready());
    this.#forget(context, others);
    return result;
  }

  /** For a key that goes wherever the focus is. No field is typed again, since that would move the focus. */
  async beforeKey(context: ActionContext, chord: string): Promise<void> {
    const others = this.#besides(context.driver.main);
    if (/(?:enter|return)$/i.test(chord))
      for (const other of others) while ((await this.#check(context, other, 'the key')).length > 0);
    if (!/tab$/i.test(chord)) this.#forget(context, others);
  }

  #besides(frame: Frame): Frame[] {
    return [...this.#frames].filter((other) => other !== frame);
  }

  /** The fields to type once more. Throws if one has had its second try. */
  async #check({ call }: ActionContext, frame: Frame, sender: string): Promise<Handle[]> {
    const answer = await frame.invoke(call, 'checkTypedFields');
    if (answer === DETACHED) return [];
    if (Array.isArray(answer)) return answer;
    throw untried(blockedError(answer, sender));
  }

  /** A choice may rightly change other fields. */
  async #choosing<T>({ call }: ActionContext, frames: Frame[], choose: () => Promise<T>): Promise<T> {
    const before = await Promise.all(frames.map((frame) => frame.invoke(call, 'replacedHandles')));
    const result = await choose();
    const kept = before.flatMap((handles) => (handles === DETACHED ? [] : handles));
    for (const frame of frames) frame.invoke(call, 'forgetReplaced', kept).catch(() => {});
    return result;
  }

  /** Nothing waits for this, since a held write may freeze the page. */
  #forget({ call }: ActionContext, frames: Frame[]): void {
    for (const frame of frames) {
      this.#frames.delete(frame);
      frame.invoke(call, 'forgetTyped').catch(() => {});
    }
  }
}
