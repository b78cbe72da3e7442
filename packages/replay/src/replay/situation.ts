// Checks that an element, though it is the right one, still does what it did.
import type { Call } from '@engram/base';
import type { Located } from '@engram/dom';
import { DETACHED, Wait } from '@engram/dom';
import { isDifferentQuestion } from '../trace/questions.js';
import type { TraceStep } from '../trace/trace.js';
import { mismatch, type Stage, type Tab } from './stage.js';

export async function checkSituation(
  call: Call,
  { inputs }: Stage,
  { page }: Tab,
  { question, about, chooses }: TraceStep,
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
  if (!chooses) return;
  for (const wait = new Wait(call, page); (await frame.invoke(call, 'suggests')) !== true; await wait.next(frame)) {
    if (wait.idle) throw refuse(`${label} offers nothing to choose from`);
  }
}
