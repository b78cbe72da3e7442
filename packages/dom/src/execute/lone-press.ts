// A press that no click followed. Menus and suggestions often act on the press and go; a button that just goes has done nothing.
import type { Press } from '@engram/protocol';
import type { Attempt } from './attempt.js';

const PRESS_EVENTS = ['pointerdown', 'mousedown'];
const RELEASE_EVENTS = ['pointerup', 'mouseup', 'click'];

/** `hadEffect`: the page has sent a request or opened something since the press. */
export async function wasTheAction(
  { context, located, intent }: Attempt,
  press: Press,
  hadEffect: boolean,
): Promise<boolean> {
  const { call, driver } = context;
  const { scope, handle } = located;
  if (press.effect === 'taken' || driver.network.has('navigation')) return true;
  // The press was all that the page had when the step was recorded, and it showed no more then.
  if (intent.lonePress === 'silent' || (intent.lonePress && press.effect)) return true;
  // Whatever else the press did, the element's own work was still to come.
  if (press.native || (await scope.frame.listens(call, handle, ['click'])) === 'self') return false;
  if (press.released) return true;

  const isHeard = async (events: string[]): Promise<boolean> => {
    for (const node of new Set([handle, press.survivor]))
      if (/^(?:self|near|root)$/.test(await scope.frame.listens(call, node, events))) return true;
    return false;
  };
  if (!(await isHeard(PRESS_EVENTS))) return false;
  // If nothing listens for the rest of the gesture, the page has had all that it wanted of it.
  return press.effect === 'changed' || hadEffect || !(await isHeard(RELEASE_EVENTS));
}
