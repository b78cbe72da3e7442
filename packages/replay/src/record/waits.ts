// Marks the steps whose element could be found too early, on a page that is still answering the step before.
import { setsField } from '@engram/protocol';
import type { DraftStep } from './draft.js';

const framesOf = ({ element }: DraftStep): string | undefined => JSON.stringify(element?.target.frames);

/** Whether a step must wait for the timers and requests that the one before it set off. */
export function mustWait(draft: DraftStep, drafts: DraftStep[]): boolean {
  const earlier = drafts.slice(0, drafts.indexOf(draft)).filter(({ action }) => action !== 'hover');
  const last = earlier.at(-1);
  if (!last || draft.action === 'hover') return false;
  // A popup or a frame passes its result by a message, whose arrival may not show in the next element's document.
  if (last.tab !== draft.tab) return earlier.some(({ tab }) => tab === draft.tab);
  if (draft.element && framesOf(last) !== framesOf(draft))
    return setsField(last.action) || framesOf(last) !== undefined;
  // Suggestions come before an arrow key, and a dropdown's options may follow from the field before it.
  const follows =
    draft.action === 'press' ? last.action === 'fill' : draft.action === 'select' && setsField(last.action);
  return follows && draft.still === false;
}

/** Whether the click or key before a step replaced the screen without a navigation. The old screen may have a look-alike. */
export function isOnNewScreen(draft: DraftStep, drafts: DraftStep[]): boolean {
  const last = drafts.slice(0, drafts.indexOf(draft)).findLast(({ action }) => action !== 'hover');
  if (!draft.element || last?.tab !== draft.tab || !/^(?:click|press)$/.test(last.action)) return false;
  if (last.requests.some(({ request }) => request.navigates)) return false;
  return draft.isNew === true || (framesOf(last) === framesOf(draft) && draft.headings !== last.headings);
}
