// Follows a toggle after its click, which the page may cancel, or answer with a question.
import type { Gesture } from '@engram/protocol';
import { readBack } from '../actions/actionability.js';
import { nextFrame, nextTask } from '../changes.js';
import { forgetReadings } from '../memo.js';
import { tickedIn } from '../writes/boxes.js';
import { amend, isLatest } from './reports.js';

let followed: { gesture: Gesture; element: Element; unchanged: boolean } | undefined;

/** Reports whether the toggle has yet to change. What it does after the next gesture is not its own click's doing. */
export function checkToggle(): void {
  if (!followed) return;
  const { gesture, element, unchanged: before } = followed;
  if (!isLatest(gesture)) return void forgetToggle();
  forgetReadings();
  const unchanged = readBack(element, gesture.action).holds === false;
  if (unchanged !== before) amend(gesture, { unchanged });
  followed = unchanged ? { gesture, element, unchanged } : undefined;
}

/** Some toggles change only once the server agrees. */
export async function followToggle(gesture: Gesture, element: Element | undefined): Promise<void> {
  if (!element || !gesture.action.endsWith('check')) return;
  followed = { gesture, element, unchanged: false };
  const before = tickedIn(document.body).length;
  await nextTask();
  if (tickedIn(document.body).length > before + 1) amend(gesture, { ticksOthers: true });
  for (; followed?.gesture === gesture; await nextFrame()) checkToggle();
}

export function forgetToggle(): void {
  followed = undefined;
}
