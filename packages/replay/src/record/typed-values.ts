// A run that nobody declared as a task has no variables. Any value that it entered may have been meant for that day
// alone, so each becomes one.
import { plainText, type Redactor, type Variables } from '@engram/base';
import { freeName } from '../trace/values.js';
import type { DraftStep } from './draft.js';
import { dropNoise, isSameElement } from './noise.js';
import { sharesWord, wordsForName } from './variable-matcher.js';

/** A shorter value may go into two fields by chance. */
const SHORTEST_REPEATED = 5;

function nameAfter(label: string, fallback: string): string {
  return wordsForName(label).join('_') || fallback;
}

function entriesOf({ action, values = [], element, secret, dialogs }: DraftStep): { text: string; name: string }[] {
  const label = element?.target.name ?? '';
  const own = action === 'upload' || (action === 'fill' && !secret) ? values : [];
  return [
    ...own.map((text) => ({ text, name: nameAfter(label, action === 'upload' ? 'file' : 'text') })),
    ...dialogs.flatMap(({ type, accepted, message, text }) =>
      type === 'prompt' && accepted ? { text, name: nameAfter(message, 'answer') } : [],
    ),
  ];
}

/** A variable for each text or file that `given` does not hold, named after its field. Secrets are named when the trace is compiled. */
export function typedValues(drafts: DraftStep[], given: Variables, redactor: Redactor): Record<string, string> {
  // A value that was overwritten at once was a mistake, and gets no variable.
  for (const [index, draft] of drafts.entries()) {
    const next = drafts[index + 1];
    if (draft.action === 'fill' && next?.action === 'fill' && isSameElement(draft, next)) draft.explicit = false;
  }
  const made = new Map<string, string>();
  const held = new Set(Object.values(given).map(plainText));
  for (const { text, name: stem } of dropNoise(drafts, false).flatMap(entriesOf)) {
    // As in "Email" and "Confirm email".
    const isRepeat =
      text.length >= SHORTEST_REPEATED && [...made].some(([name, value]) => value === text && sharesWord(name, stem));
    if (text === '' || held.has(text) || isRepeat || redactor.finds(text)) continue;
    const name = freeName(stem, (each) => made.has(each) || Object.hasOwn(given, each));
    made.set(name, text);
  }
  return Object.fromEntries(made);
}
