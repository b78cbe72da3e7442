import type { Actionable, GestureResult, Point, Spot } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { blockedError, noEffect } from '../errors.js';
import { pagePoint } from '../find/frames.js';
import { pollUntilSettled, yieldToPage } from '../wait/poll.js';
import type { Attempt } from './attempt.js';
import type { ElementRef } from './plan.js';
import { approach, MOVED } from './pointer.js';

export async function drag(attempt: Attempt, first: Actionable, to: ElementRef, toSpot?: Spot): Promise<void> {
  const { call, driver } = attempt.context;
  const { scope, handle, label } = to.located;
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
      return end;
    });
    if (end) break;
    if (pressed?.gesture !== 'cancelled') throw blockedError({ how: 'blocked', why: 'gone' }, label);
    await attempt.waitOut(MOVED);
  }
  // A page that ignores the drop may still answer the end of the drag, so it is given until it settles.
  const isTaken = async (): Promise<boolean> =>
    driver.closed || (await scope.frame.invoke(call, 'wasDropRejected')) !== true;
  if (!(await pollUntilSettled(call, driver, isTaken, scope.frame)))
    throw noEffect(label, 'did not accept the drop', 'Nothing moved. Name an area that takes what was dragged.');
  await yieldToPage(call, driver, attempt.located.scope.frame);
}
