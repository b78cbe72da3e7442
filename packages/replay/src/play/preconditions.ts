// Checks that an element, though it is the right one, still does what it did.

import { DETACHED, type Located, poll, type WorkTracker } from '@engram/dom';
import { isDifferentQuestion } from '../trace/questions.js';
import { mismatch } from './session.js';
import type { StepRun } from './step-run.js';

export async function checkPreconditions(
  { call, session: { inputs }, tab: { page }, step: { question, about, chooses, selectsList } }: StepRun,
  { scope: { frame }, handle, label }: Located,
): Promise<void> {
  const refuse = (summary: string): Error => {
    frame.disarmGuard();
    return mismatch(summary);
  };
  if (question) {
    const layer = await frame.invoke(call, 'overlayOf', handle);
    if (layer && layer !== DETACHED && isDifferentQuestion(layer, { question, about }, inputs.plain))
      throw refuse(`${label} answers another question than the one that was recorded`);
  }
  const content = selectsList && (await frame.invoke(call, 'content', []));
  if (content && content !== DETACHED && content.hasMore)
    throw refuse(`${label} selected a whole list when the task was recorded, and the list now has a further page`);
  if (!chooses) return;
  const hasSuggestions = async ({ idle }: WorkTracker): Promise<true | undefined> => {
    if ((await frame.invoke(call, 'suggests')) === true) return true;
    if (idle) throw refuse(`${label} offers nothing to choose from`);
    return undefined;
  };
  await poll(call, page, hasSuggestions, frame);
}
