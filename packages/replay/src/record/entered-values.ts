// What a step puts into a field, where that is not simply the field's whole text.
import { placeholder, placeholdersIn } from '@engram/base';
import { LATIN_OR_DIGIT, mentions, occurrences } from '@engram/protocol/text';
import { itemOf } from '../program/lists.js';
import type { TraceStep } from '../trace/trace.js';
import { MIN_DISTINCTIVE_LENGTH } from '../trace/values.js';
import { type DraftStep, UnrepeatableError } from './draft.js';
import type { Parameterizer } from './parameterizer.js';

export type EnteredValue = Pick<TraceStep, 'values' | 'slice' | 'adds'>;

const MOST_BOXES = 16;
/** The last field takes the rest of the value, since another card number may have another length. */
const TO_THE_END = 1000;
const SHORTEST_KEPT = 8;

/** Finds runs of fields that each hold a part of one secret, such as the boxes of a card number. */
export function slicesIn(drafts: DraftStep[], parameters: Parameterizer): Map<DraftStep, EnteredValue> {
  const slices = new Map<DraftStep, EnteredValue>();
  const fields = drafts.filter(({ action }) => action === 'fill' || action === 'select');
  for (const from of fields.keys()) {
    for (let to = from + 2; to <= Math.min(fields.length, from + MOST_BOXES); to++) {
      const texts = fields.slice(from, to).map(({ values }) => values?.[0] ?? '');
      const name = texts.includes('') ? undefined : parameters.secretSpelledBy(texts);
      if (name === undefined) continue;
      for (const [index, text] of texts.entries()) {
        const start = texts.slice(0, index).join('').length;
        slices.set(fields[from + index] as DraftStep, {
          values: [placeholder(name)],
          slice: [start, index === texts.length - 1 ? TO_THE_END : start + text.length],
        });
      }
    }
  }
  return slices;
}

function sharedLength(a: string[], b: string[]): number {
  const end = a.findIndex((character, index) => character !== b[index]);
  return end < 0 ? a.length : end;
}

/** The field's old content, if the agent typed all of it again with a variable's value before or after it. */
function refilled({ action, seen, values: [text = ''] = [] }: DraftStep, { plain }: Parameterizer): string {
  const held = (action === 'fill' && seen?.held) || '';
  const at = occurrences(text, held, { apartFrom: LATIN_OR_DIGIT }).find(
    (each) => each === 0 || each + held.length === text.length,
  );
  const added = at === undefined ? '' : text.slice(0, at) + text.slice(at + held.length);
  const values = [...plain.values()];
  // Content that is a variable's value is typed as that variable.
  const addsValue =
    !values.includes(held) && values.some((value) => value.length >= MIN_DISTINCTIVE_LENGTH && mentions(added, value));
  return addsValue ? held : '';
}

/** A page gives the chosen options in its own order, which says nothing of the agent's. */
function inListOrder(templates: string[]): string[] {
  const numberOf = (template: string): number => itemOf(placeholdersIn(template)[0] ?? '')?.number ?? 0;
  return templates.toSorted((a, b) => numberOf(a) - numberOf(b));
}

/** If the agent added to a field's text, only the addition is stored, since the rest may differ next time. */
export function enteredValueOf(draft: DraftStep, parameters: Parameterizer, files: string[]): EnteredValue {
  if (draft.action === 'select') return { values: inListOrder(parameters.entered(draft, files)) };
  const { values: [text = ''] = [] } = draft;
  const kept = draft.kept || refilled(draft, parameters);
  const entered = (part: string): string[] => parameters.entered({ ...draft, values: [part] }, files);
  const isWhole = [...parameters.plain.values()].includes(text) || parameters.secretSpelledBy([text]) !== undefined;
  // Earlier content with no word in it is an input mask's prefix, and not text that the agent kept.
  if (draft.secret || isWhole || !/\p{L}|\d{4}/u.test(kept)) return { values: parameters.entered(draft, files) };
  if (text.startsWith(kept)) return { values: entered(text.slice(kept.length)), adds: 'after' };
  if (text.endsWith(kept)) return { values: entered(text.slice(0, -kept.length)), adds: 'before' };
  const untouched = sharedLength([...kept], [...text]) + sharedLength([...kept].reverse(), [...text].reverse());
  if (untouched >= Math.max(SHORTEST_KEPT, kept.length / 2) && parameters.plain.size > 0)
    throw new UnrepeatableError(
      `it edited the middle of the text in ${draft.element?.label}, which may be another text next time`,
    );
  return { values: entered(text) };
}
