// A drag. Letting go proves nothing, so it counts only if the page shows that it took the drop.
import { type Actionable, type GestureResult, type Point, type Spot, showsMove } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { blockedError, noEffect } from '../errors.js';
import { pagePoint } from '../find/frames.js';
import { pollUntilSettled, yieldToPage } from '../wait/poll.js';
import type { Attempt } from './attempt.js';
import type { ElementRef, StepInput } from './plan.js';
import { approach, isReaction, MOVED } from './pointer.js';

/** Reads both ends' frames now, and gives a test of whether either has changed since. */
async function watchForMove({ context: { call }, located }: Attempt, to: ElementRef): Promise<() => Promise<boolean>> {
  const frames = [...new Set([located.scope.frame, to.located.scope.frame])];
  const read = () =>
    Promise.all(frames.map((frame, index) => frame.invoke(call, 'dragState', index === 0 ? located.handle : null)));
  const before = await read();
  return async () =>
    (await read()).some((now, index) => {
      const was = before[index];
      return !was || was === DETACHED || now === DETACHED || showsMove(was, now);
    });
}

/** `onLift` is called once the element is held, and before it is carried anywhere. */
async function carry(
  attempt: Attempt,
  first: Actionable,
  { located: { scope, handle, label } }: ElementRef,
  toSpot: Spot | undefined,
  onLift: () => void,
): Promise<void> {
  const { call, driver } = attempt.context;
  for (let ready = first; ; ready = await attempt.ready()) {
    const from = await approach(attempt, ready);
    if (!from) continue;
    let pressed: GestureResult | undefined;
    let end: Point | undefined;
    await driver.input.drag(call, from, async () => {
      pressed = await attempt.send(async () => {});
      const local =
        pressed.gesture === 'landed' ? await scope.frame.invoke(call, 'dropPoint', handle, toSpot ?? null) : undefined;
      const spot = local && local !== DETACHED ? await pagePoint(call, scope, local) : undefined;
      end = spot && 'point' in spot ? spot.point : undefined;
      onLift();
      return end;
    });
    if (end) return;
    if (pressed?.gesture !== 'cancelled') throw blockedError({ how: 'blocked', why: 'gone' }, label);
    await attempt.waitOut(MOVED);
  }
}

export async function drag(
  attempt: Attempt,
  first: Actionable,
  to: ElementRef,
  { toSpot, mayShowNothing }: StepInput,
): Promise<void> {
  const { call, driver } = attempt.context;
  const { scope, label } = to.located;
  const hasMoved = await watchForMove(attempt, to);
  let hasReacted = false;
  const stopListening = driver.listen((event) => {
    hasReacted ||= isReaction(event);
  });
  try {
    // What the press itself set off, such as loading the item's details, says nothing of the drop.
    await carry(attempt, first, to, toSpot, () => {
      hasReacted = false;
    });
    const isAnswered = async (): Promise<boolean> => {
      if (hasReacted || driver.closed) return true;
      const native = await scope.frame.invoke(call, 'nativeDrag');
      return native === 'none' ? mayShowNothing === true : native !== 'refused';
    };
    // A page moves an item while it is dragged, and may put it back, so its place counts only once the page has settled.
    if (!(await pollUntilSettled(call, driver, isAnswered, scope.frame)) && !(await hasMoved()))
      throw noEffect(label, 'did not accept the drop', 'Nothing moved. Name an area that takes what was dragged.');
  } finally {
    stopListening();
  }
  await yieldToPage(call, driver, attempt.located.scope.frame);
}
