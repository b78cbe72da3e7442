// Clicks and hovers. Only a gesture that did not reach the page is ever sent again.
import { ACTION_SPECS, type Actionable, type GestureResult, type Point } from '@engram/protocol';
import type { PageEvent } from '../driver/port.js';
import { isIncidental } from '../driver/writes.js';
import { noEffect } from '../errors.js';
import { pagePoint } from '../find/frames.js';
import { type ActionContext, Attempt } from './attempt.js';
import { wasTheAction } from './lone-press.js';
import type { ElementRef } from './plan.js';

const HOVER_TRIES = 4;
const NOT_RESENT = 'It was not sent again. Check what the page did before you repeat it.';

export const MOVED = { how: 'blocked', why: 'moving' } as const;

/** Whether the event shows that the page has acted on a gesture. */
export function isReaction(event: PageEvent): boolean {
  return event.kind === 'request' ? !isIncidental(event.request) : /^(?:dialog|popup|download)$/.test(event.kind);
}

/** The point on the page, once the browser is known to deliver the pointer to the element there. */
export async function approach(attempt: Attempt, { point: local, scrolled }: Actionable): Promise<Point | undefined> {
  const { call, driver } = attempt.context;
  const { scope } = attempt.located;
  const spot = local ? await pagePoint(call, scope, local) : MOVED;
  if ('point' in spot) {
    // The browser routes input between frames by the last picture that it drew, and a guard sees only its own frame.
    if (!scope.via && !(scrolled && driver.main.hasChildren)) return spot.point;
    for (let tries = 0; tries < HOVER_TRIES; tries++) {
      await driver.input.move(call, spot.point);
      if ((await attempt.invoke('isHovered')) === true) return spot.point;
      await attempt.invoke('nextFrame');
    }
  }
  await attempt.invoke('disarmGuard');
  await attempt.waitOut('point' in spot ? MOVED : spot);
  return undefined;
}

/** `releases` is how often the button comes up. */
async function gesture(
  attempt: Attempt,
  first: Actionable,
  releases: number,
  input: (point: Point) => Promise<void>,
): Promise<GestureResult> {
  for (let ready = first; ; ready = await attempt.ready()) {
    if (ready.how === 'done') return { gesture: 'landed', holds: true };
    const point = await approach(attempt, ready);
    if (!point) continue;
    let hadEffect = false;
    const stopListening = attempt.context.driver.listen((event) => {
      hadEffect ||= isReaction(event);
    });
    const result = await attempt.send(() => input(point), releases).finally(stopListening);
    const { label, handle } = attempt.located;
    const ifPressSufficed = async (): Promise<GestureResult> => {
      if (result.holds || (result.press && (await wasTheAction(attempt, result.press, hadEffect)))) return result;
      const what = 'was pressed, but was gone or covered before the click, and nothing shows that the press was enough';
      throw noEffect(label, what, NOT_RESENT);
    };
    if (result.gesture === 'landed') return result.press ? ifPressSufficed() : result;
    if (result.gesture === 'unseen' || (result.gesture === 'slipped' && releases > 1))
      throw noEffect(label, 'may not have received the click', NOT_RESENT);
    if (result.gesture === 'slipped') {
      // The press itself may have been the action, and have taken the element away.
      const isThere = await attempt.isThere();
      if (!isThere || (result.press?.hidden && attempt.located.handle === handle)) return ifPressSufficed();
      attempt.intent.resume = true;
    }
    await attempt.waitOut(MOVED);
  }
}

/** A plain click, unless the action's row says otherwise. */
export function click(attempt: Attempt, ready: Actionable): Promise<GestureResult> {
  const { call, driver } = attempt.context;
  const { button, count } = ACTION_SPECS[attempt.intent.action].click ?? { button: 'left', count: 1 };
  return gesture(attempt, ready, count, (at) =>
    driver.input.click(call, at, { button, count, modifiers: attempt.modifiers, on: attempt.inputTarget }),
  );
}

export function hover(attempt: Attempt, ready: Actionable): Promise<GestureResult> {
  const { call, driver } = attempt.context;
  return gesture(attempt, ready, 0, (at) => driver.input.move(call, at, attempt.inputTarget));
}

export async function clickOn(context: ActionContext, element: ElementRef): Promise<Attempt> {
  const attempt = new Attempt(context, element, 'click');
  await click(attempt, await attempt.ready());
  return attempt;
}
