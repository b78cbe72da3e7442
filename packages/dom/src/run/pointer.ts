// Clicks, hovers and drags. Only a gesture that did not reach the page is ever sent again.
import { LOST } from '../driver.js';
import type { Outcome, Point, Ready } from '../messages.js';
import type { Action } from '../target/target.js';
import { Attempt, type Subject } from './attempt.js';
import { pagePoint } from './page-point.js';
import { blockedError, noEffect } from './refusals.js';
import { Wait } from './wait.js';

const RELEASES: Partial<Record<Action, number>> = { hover: 0, doubleClick: 2 };
const HOVER_TRIES = 4;
const TOGGLE_PATIENCE_MS = 3000;
const MOVED = { how: 'blocked', why: 'moving' } as const;

/** The point on the page, once the browser is known to deliver the pointer to the element there. */
async function approach(attempt: Attempt, { point: local, scrolled }: Ready): Promise<Point | undefined> {
  const { call, driver } = attempt.stage;
  const { scope } = attempt.located;
  const spot = local ? await pagePoint(call, scope, local) : MOVED;
  if ('point' in spot) {
    // The browser routes input between frames by the last picture that it drew, and a guard sees only its own frame.
    if (!scope.via && !(scrolled && driver.main.hasChildren)) return spot.point;
    for (let tries = 0; tries < HOVER_TRIES; tries++) {
      await driver.input.move(call, spot.point);
      if ((await attempt.ask('isHovered')) === true) return spot.point;
      await attempt.ask('nextFrame');
    }
  }
  await attempt.ask('standDown');
  await attempt.hold('point' in spot ? MOVED : spot);
  return undefined;
}

async function gesture(attempt: Attempt, first: Ready, send: (point: Point) => Promise<void>): Promise<Outcome> {
  for (let aim = first; ; aim = await attempt.ready()) {
    if (aim.how === 'done') return { gesture: 'landed', holds: true };
    const point = await approach(attempt, aim);
    if (!point) continue;
    const outcome = await attempt.perform(() => send(point), RELEASES[attempt.intent.action] ?? 1);
    if (outcome.gesture === 'landed') return outcome;
    const { label } = attempt.located;
    if (outcome.gesture === 'unseen' || (outcome.gesture === 'slipped' && attempt.intent.action === 'doubleClick')) {
      throw noEffect(
        label,
        'may not have received the click',
        'It was not sent again. Check what the page did before you repeat it.',
      );
    }
    if (outcome.gesture === 'slipped') {
      // The press itself may have been the action, and have taken the element away.
      if (!(await attempt.isThere())) return outcome;
      attempt.intent.resume = true;
    }
    await attempt.hold(MOVED);
  }
}

export async function click(attempt: Attempt, aim: Ready): Promise<Outcome> {
  const { call, driver } = attempt.stage;
  const { action } = attempt.intent;
  const options = {
    button: action === 'rightClick' ? 'right' : 'left',
    count: action === 'doubleClick' ? 2 : 1,
  } as const;
  return gesture(attempt, aim, (point) =>
    action === 'hover' ? driver.input.move(call, point) : driver.input.click(call, point, options),
  );
}

export async function clickOn(stage: Attempt['stage'], subject: Subject): Promise<Attempt> {
  const attempt = new Attempt(stage, subject, 'click');
  await click(attempt, await attempt.ready());
  return attempt;
}

/** Clicks a toggle that is in the other state, and sees that it changes. */
export async function toggle(attempt: Attempt, aim: Ready): Promise<void> {
  const { call, driver } = attempt.stage;
  let { holds } = await click(attempt, aim);
  // Some toggles change only once the server agrees.
  for (const wait = new Wait(call, driver); holds === false; ) {
    if (
      wait.settled ||
      wait.elapsedMs > Math.min(TOGGLE_PATIENCE_MS, call.remainingMs) * (driver.traffic.loading ? 3 : 1)
    ) {
      throw noEffect(
        attempt.located.label,
        'did not change when it was clicked',
        'It was not clicked again. The page may have refused the change.',
      );
    }
    await wait.next(attempt.located.scope.frame);
    const state = await attempt.ask('readBack', attempt.located.handle, attempt.intent.action);
    holds = state === LOST ? undefined : state.holds;
  }
}

export async function drag(attempt: Attempt, first: Ready, to: Subject): Promise<void> {
  const { call, driver } = attempt.stage;
  const { scope, handle, label } = to.located;
  for (let aim = first; ; aim = await attempt.ready()) {
    const from = await approach(attempt, aim);
    if (!from) continue;
    let pressed: Outcome | undefined;
    let end: Point | undefined;
    await driver.input.drag(call, from, async () => {
      pressed = await attempt.perform(async () => {});
      const local = pressed.gesture === 'landed' ? await scope.frame.ask(call, 'dropPoint', handle) : undefined;
      const spot = local && local !== LOST ? await pagePoint(call, scope, local) : undefined;
      end = spot && 'point' in spot ? spot.point : undefined;
      return end;
    });
    if (end) return;
    if (pressed?.gesture !== 'cancelled') throw blockedError({ how: 'blocked', why: 'gone' }, label);
    await attempt.hold(MOVED);
  }
}
