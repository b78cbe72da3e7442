// A step that the caller has decided, on an element of an outline that it was shown.

import type { ResolvedRef } from '@engram/dom';
import type { Action } from '@engram/protocol';
import type { InstructionContext, ResolvedStep } from '../context.js';
import { resolveObserved } from '../observe/act-on.js';
import { displayTargetOf } from '../observe/inspect.js';

export interface DirectStep {
  action: Action;
  /** Absent for a key that goes where the focus is, and for scrolling the page. */
  pointed?: ResolvedRef;
  /** Templates. */
  values: string[];
}

export async function resolveDirectStep(
  context: InstructionContext,
  { action, pointed, values }: DirectStep,
): Promise<ResolvedStep> {
  const source = 'rules';
  if (!pointed) return { source, action, values };
  // A click on a checkbox is remembered as the state that it was to bring about.
  const { defaultAction } = pointed.element;
  const meant =
    action === 'click' && (defaultAction === 'check' || defaultAction === 'uncheck') ? defaultAction : action;
  const displayTarget = displayTargetOf(pointed, context.redactor);
  return { ...(await resolveObserved(context, { ...pointed, displayTarget, source, action: meant })), values };
}
