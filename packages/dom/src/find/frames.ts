// Goes into a page's frames. One that has crashed or frozen must not hold up a search of the others.

import type { Call } from '@engram/base';
import type { Handle } from '@engram/protocol';
import { TIMEOUTS } from '@engram/protocol';
import { Condition } from '../driver/condition.js';
import { DETACHED, type Frame } from '../driver/port.js';

/** Whether one frame's document is answering. */
class Pulse {
  readonly #answered = new Condition();
  #isAsking = false;
  #isSilent = false;
  #isAlive = false;

  async beats(call: Call, frame: Frame): Promise<boolean> {
    if (!this.#isAsking) void this.#ask(call, frame);
    const limitMs = this.#isSilent ? TIMEOUTS.silentFrame : Math.min(TIMEOUTS.frame, call.remainingMs / 3);
    this.#isSilent = !(await this.#answered.until(call, () => !this.#isAsking, limitMs));
    return !this.#isSilent && this.#isAlive;
  }

  async #ask(call: Call, frame: Frame): Promise<void> {
    this.#isAsking = true;
    const ping = (): Promise<boolean> => frame.invoke(call, 'ping').then((answer) => answer !== DETACHED);
    // A document may have given way to the next just then.
    this.#isAlive = await ping()
      .then((isAlive) => isAlive || ping())
      .catch(() => false);
    this.#isSilent &&= !this.#isAlive;
    this.#isAsking = false;
    this.#answered.notify();
  }
}

const pulses = new WeakMap<Frame, Pulse>();

/** The frames that these `iframe` elements show, with `undefined` for each that does not answer. They are asked together. */
export function answeringFrames(call: Call, parent: Frame, iframes: readonly Handle[]): Promise<(Frame | undefined)[]> {
  return Promise.all(
    iframes.map(async (iframe) => {
      const frame = await parent.child(call, iframe);
      if (!frame) return undefined;
      const pulse = pulses.get(frame) ?? new Pulse();
      pulses.set(frame, pulse);
      return (await pulse.beats(call, frame)) ? frame : undefined;
    }),
  );
}
