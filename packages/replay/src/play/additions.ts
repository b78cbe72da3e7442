// What a step types, where that hangs on what its field holds.
import { DETACHED, type Located, type StepValues } from '@engram/dom';
import { isWorded } from '@engram/protocol/text';
import type { TraceStep } from '../trace/trace.js';
import { mismatch } from './session.js';
import type { StepRun } from './step-run.js';

/** Whether something stands between the field's own text and what is added, which an empty field may not get. */
function hasSeparator({ adds, values: [text = ''] = [] }: TraceStep): boolean {
  return (adds === 'before' ? /[^\p{L}\p{N}}]$/u : /^[^\p{L}\p{N}{]/u).test(text);
}

/** `open` fills in a step's values. `typed` is what this replay has typed so far, which is nobody's loss. */
export async function valuesOverContent(
  { call, step }: StepRun,
  { scope, handle, label, actionability }: Located,
  open: (step: TraceStep) => Promise<StepValues>,
  typed: ReadonlySet<string>,
): Promise<StepValues> {
  const { adds, onEmpty } = step;
  const isKnownEmpty = actionability && 'field' in actionability && actionability.field?.empty;
  const state = isKnownEmpty ? DETACHED : await scope.frame.invoke(call, 'readBack', handle, 'fill');
  const { value: held = '', isFormatted } = (state !== DETACHED && state.text) || {};
  if (held === '' && onEmpty !== undefined) return open({ ...step, values: [onEmpty] });
  const { texts, secret } = await open(step);
  if (!adds) {
    if (isWorded(held) && !texts.includes(held) && !typed.has(held))
      throw mismatch(`${label} has content, and no demonstration has shown whether that is replaced or added to`);
    return { texts, secret };
  }
  if (isFormatted) throw mismatch(`${label} holds formatted text, which adding to it would make plain`);
  if (held === '' && hasSeparator(step))
    throw mismatch(`${label} is empty, and every demonstration has added to a text that it held`);
  return { texts: texts.map((text) => (adds === 'before' ? text + held : held + text)), secret };
}
