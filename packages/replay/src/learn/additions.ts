// On an empty field, adding a text looks like replacing it. So a step keeps on which kinds of field it has been shown.
import { placeholdersIn } from '@engram/base';
import { SEARCH_LABEL } from '@engram/protocol/words';
import type { ShownStep } from '../record/evidence/demonstration.js';
import { isGiven, type TraceStep, writes } from '../trace/trace.js';
import { hasSameIdentity } from './align.js';
import type { Comparison } from './derived-values.js';

/** Nothing is added to a search, to a user's name at a sign-in, or to a field of a type such as `email`. */
function mayTakeAddition({ step: { target, values = [] }, secret }: ShownStep, next: ShownStep | undefined): boolean {
  const isText = target?.role === 'textbox' && /^(?:text|textarea|)$/.test(target.look?.type ?? '');
  return isText && values[0] !== '' && !secret && !next?.secret && !SEARCH_LABEL.test(target.name);
}

/** Each demonstration names its own derived values, so only a text without any carries over. */
function portableText({ values: [text] = [] }: TraceStep): string | undefined {
  return text !== undefined && placeholdersIn(text).every(isGiven) ? text : undefined;
}

/** Changes today's trace in place. */
export function noteEmptyFields({ trace, demonstration: { steps }, pairs }: Comparison): void {
  for (const [at, shown] of steps.entries()) {
    const { step, held } = shown;
    const pair = pairs.get(step);
    const earlier = pair && hasSameIdentity(pair, step) ? pair : undefined;
    if (step.adds) step.onEmpty = earlier?.wasEmpty ? portableText(earlier) : earlier?.onEmpty;
    const isSaved = trace.steps.slice(trace.steps.indexOf(step)).some(writes);
    if (step.adds || held !== '' || !isSaved || !mayTakeAddition(shown, steps[at + 1])) continue;
    if (earlier?.adds && portableText(earlier) && portableText(step))
      Object.assign(step, { adds: earlier.adds, values: earlier.values, onEmpty: portableText(step) });
    else if (!earlier || earlier.wasEmpty || earlier.adds) step.wasEmpty = true;
  }
}
