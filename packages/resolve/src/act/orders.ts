// A step that the caller has decided, on an element of an outline that it was shown.

import type { Pointed } from '@engram/dom';
import type { Action } from '@engram/protocol';
import { resolveObserved } from '../observe/act-on.js';
import { elementInWords } from '../observe/inspect.js';
import type { Choice, Context } from './context.js';

export interface Order {
  action: Action;
  /** Absent for a key that goes where the focus is, and for scrolling the page. */
  pointed?: Pointed;
  /** Templates. */
  values: string[];
}

export async function choiceOf(context: Context, { action, pointed, values }: Order): Promise<Choice> {
  const source = 'rules';
  if (!pointed) return { source, action, values };
  // A click on a checkbox is remembered as the state that it was to bring about.
  const { defaultAction: use } = pointed.element;
  const meant = action === 'click' && (use === 'check' || use === 'uncheck') ? use : action;
  const label = elementInWords(pointed, context.redactor);
  return { ...(await resolveObserved(context, { ...pointed, label, source, action: meant })), values };
}
