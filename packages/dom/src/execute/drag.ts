import type { Actionable, GestureResult, Point } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { blockedError, noEffect } from '../errors.js';
import type { Located } from '../find/locate.js';
import { pagePoint } from '../find/page-point.js';
import { poll, yieldToPage } from '../wait/poll.js';
import type { WorkTracker } from '../wait/work-tracker.js';
import type { ActionContext, Attempt } from './attempt.js';
import type { ElementRef } from './plan.js';
import { approach, MOVED } from './pointer.js';

/** A page that ignores the drop may still answer the end of the drag, so it is given until it settles. */
async function confirmDrop({ call, driver }: ActionContext, { scope: { frame }, label }: Located): Promise<void> {
  const isTaken = async (page: WorkTracker): Promise<true | undefined> => {
    if (driver.closed || (await frame.invoke(call, 'wasDropRejected')) !== true) return true;
    if (!page.settled) return undefined;
    throw noEffect(label, 'did not accept the drop', 'Nothing moved. Name an area that takes what was dragged.');
  };
  await poll(call, driver, isTaken, frame);
}

export async function drag(attempt: Attempt, first: Actionable, to: ElementRef): Promise<void> {
  const { call, driver } = attempt.context;
  const { scope, handle, label } = to.located;
  for (let ready = first; ; ready = await attempt.ready()) {
    const from = await approach(attempt, ready);
    if (!from) continue;
    let pressed: GestureResult | undefined;
    let end: Point | undefined;
    await driver.input.drag(call, from, async () => {
      pressed = await attempt.send(async () => {});
      const local = pressed.gesture === 'landed' ? await scope.frame.invoke(call, 'dropPoint', handle) : undefined;
      const spot = local && local !== DETACHED ? await pagePoint(call, scope, local) : undefined;
      end = spot && 'point' in spot ? spot.point : undefined;
      return end;
    });
    if (end) break;
    if (pressed?.gesture !== 'cancelled') throw blockedError({ how: 'blocked', why: 'gone' }, label);
    await attempt.waitOut(MOVED);
  }
  await confirmDrop(attempt.context, to.located);
  await yieldToPage(call, driver, attempt.located.scope.frame);
}
