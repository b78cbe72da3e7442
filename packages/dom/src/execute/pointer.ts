// Clicks, hovers and drags. Only a gesture that did not reach the page is ever sent again.

import type { Action, Actionable, GestureResult, Point } from '@engram/protocol';
import { isNoise } from '../driver/noise.js';
import { DETACHED } from '../driver/port.js';
import { blockedError, noEffect } from '../errors.js';
import { pagePoint } from '../find/page-point.js';
import { Wait } from '../wait/work-tracker.js';
import { Attempt, type Subject } from './attempt.js';
import { wasTheAction } from './lone-press.js';

const RELEASES: Partial<Record<Action, number>> = { hover: 0, doubleClick: 2 };
const HOVER_TRIES = 4;
const TOGGLE_PATIENCE_MS = 3000;
const MOVED = { how: 'blocked', why: 'moving' } as const;

/** The point on the page, once the browser is known to deliver the pointer to the element there. */
async function approach(attempt: Attempt, { point: local, scrolled }: Actionable): Promise<Point | undefined> {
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
  await attempt.ask('disarmGuard');
  await attempt.hold('point' in spot ? MOVED : spot);
  return undefined;
}

async function gesture(
  attempt: Attempt,
  first: Actionable,
  send: (point: Point) => Promise<void>,
): Promise<GestureResult> {
  for (let aim = first; ; aim = await attempt.ready()) {
    if (aim.how === 'done') return { gesture: 'landed', holds: true };
    const point = await approach(attempt, aim);
    if (!point) continue;
    let setOff = false;
    const stopListening = attempt.stage.driver.listen((event) => {
      setOff ||= event.kind === 'request' ? !isNoise(event.exchange) : /^(?:dialog|popup|download)$/.test(event.kind);
    });
    const outcome = await attempt
      .perform(() => send(point), RELEASES[attempt.intent.action] ?? 1)
      .finally(stopListening);
    const { label, handle } = attempt.located;
    const confirmed = async (): Promise<GestureResult> => {
      if (outcome.holds || (outcome.press && (await wasTheAction(attempt, outcome.press, setOff)))) return outcome;
      throw noEffect(
        label,
        'was pressed, but was gone or covered before the click, and nothing shows that the press was enough',
        'It was not sent again. Check what the page did before you repeat it.',
      );
    };
    if (outcome.gesture === 'landed') return outcome.press ? confirmed() : outcome;
    if (outcome.gesture === 'unseen' || (outcome.gesture === 'slipped' && attempt.intent.action === 'doubleClick')) {
      throw noEffect(
        label,
        'may not have received the click',
        'It was not sent again. Check what the page did before you repeat it.',
      );
    }
    if (outcome.gesture === 'slipped') {
      // The press itself may have been the action, and have taken the element away.
      const isThere = await attempt.isThere();
      if (!isThere || (outcome.press?.hidden && attempt.located.handle === handle)) return confirmed();
      attempt.intent.resume = true;
    }
    await attempt.hold(MOVED);
  }
}

export async function click(attempt: Attempt, aim: Actionable): Promise<GestureResult> {
  const { call, driver } = attempt.stage;
  const { action } = attempt.intent;
  const options = {
    button: action === 'rightClick' ? 'right' : 'left',
    count: action === 'doubleClick' ? 2 : 1,
  } as const;
  return gesture(attempt, aim, (point) =>
    action === 'hover'
      ? driver.input.move(call, point, attempt.aimed)
      : driver.input.click(call, point, { ...options, on: attempt.aimed }),
  );
}

export async function clickOn(stage: Attempt['stage'], subject: Subject): Promise<Attempt> {
  const attempt = new Attempt(stage, subject, 'click');
  await click(attempt, await attempt.ready());
  return attempt;
}

/** Whether the toggle is in the state that the action would leave it in. A partly checked one is in neither. */
async function isAs(attempt: Attempt, action: Action): Promise<boolean | undefined> {
  const state = await attempt.ask('readBack', attempt.located.handle, action);
  return state === DETACHED ? undefined : state.holds;
}

/** Waits for one of the states, since some toggles change only once the server agrees. A toggle that is gone has done so. */
async function comesTo(attempt: Attempt, states: Action[]): Promise<Action | undefined> {
  const { call, driver } = attempt.stage;
  for (const wait = new Wait(call, driver); ; ) {
    const patience = Math.min(TOGGLE_PATIENCE_MS, call.remainingMs) * (driver.network.loading ? 3 : 1);
    if (wait.settled || wait.elapsedMs > patience) return undefined;
    await wait.next(attempt.located.scope.frame);
    for (const state of states) if ((await isAs(attempt, state)) !== false) return state;
  }
}

/** Clicks a toggle that is not in the wanted state, and sees that it gets there. */
export async function toggle(attempt: Attempt, aim: Actionable): Promise<void> {
  if (aim.how === 'done') return;
  const wanted = attempt.intent.action;
  const other = wanted === 'check' ? 'uncheck' : 'check';
  const clickUntil = async (ready: Actionable, states: Action[]): Promise<Action | undefined> =>
    (await click(attempt, ready)).holds === false ? comesTo(attempt, states) : wanted;

  const wasMixed = aim.mixed === true;
  const first = await clickUntil(aim, wasMixed ? [wanted, other] : [wanted]);
  // The page chooses where a partly checked box goes first. A click from the new state is no repeat.
  if (first === wanted || (first === other && (await clickUntil(await attempt.ready(), [wanted])))) return;

  const isMixed = (await isAs(attempt, other)) === false;
  const what =
    isMixed && (first || !wasMixed)
      ? `is partly checked after ${first ? 'two clicks' : 'a click'}`
      : first
        ? `went from partly checked to ${other}ed, and a second click did not change it`
        : 'did not change when it was clicked';
  throw noEffect(attempt.located.label, what, 'It was not clicked again. The page may have refused the change.');
}

/** A page that ignores the drop may still answer the end of the drag, so it is given until it settles. */
async function confirmDrop({ call, driver }: Attempt['stage'], { scope, label }: Subject['located']): Promise<void> {
  const wait = new Wait(call, driver);
  while (!driver.closed && (await scope.frame.invoke(call, 'wasDropRejected')) === true) {
    if (wait.settled)
      throw noEffect(label, 'did not accept the drop', 'Nothing moved. Name an area that takes what was dragged.');
    await wait.next(scope.frame);
  }
}

export async function drag(attempt: Attempt, first: Actionable, to: Subject): Promise<void> {
  const { call, driver } = attempt.stage;
  const { scope, handle, label } = to.located;
  for (let aim = first; ; aim = await attempt.ready()) {
    const from = await approach(attempt, aim);
    if (!from) continue;
    let pressed: GestureResult | undefined;
    let end: Point | undefined;
    await driver.input.drag(call, from, async () => {
      pressed = await attempt.perform(async () => {});
      const local = pressed.gesture === 'landed' ? await scope.frame.invoke(call, 'dropPoint', handle) : undefined;
      const spot = local && local !== DETACHED ? await pagePoint(call, scope, local) : undefined;
      end = spot && 'point' in spot ? spot.point : undefined;
      return end;
    });
    if (end) return confirmDrop(attempt.stage, to.located);
    if (pressed?.gesture !== 'cancelled') throw blockedError({ how: 'blocked', why: 'gone' }, label);
    await attempt.hold(MOVED);
  }
}
