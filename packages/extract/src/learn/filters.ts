// Turns the conditions in an intent into a recipe's filters.

import { templated } from '@engram/protocol/stored';
import { bareLabel } from '@engram/protocol/structure';
import { guessConversion } from '../convert/index.js';
import type { Comparison } from '../intent/selection.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { spotsIn } from '../page/spots.js';
import type { RecordFilter, ValueReading } from '../recipe/recipe.js';
import type { ReadScope } from '../run/scope.js';
import { tryPicks } from '../run/slots.js';
import { containsPhrase, formOf, isBlank, keywordsOf, similarity } from '../words.js';
import { type SlotCandidate, slotCandidatesIn, withEvidence } from './candidates.js';

interface FieldTexts extends SlotCandidate {
  texts: string[];
}

/** The values of `example` that fit, each with its texts in every record. */
function columnsOf(example: ListItem, scope: ReadScope, fits: (text: string) => boolean): FieldTexts[] {
  const { items } = scope;
  const columns = slotCandidatesIn(example, { ...scope, key: '', fits }).flatMap((candidates) => {
    for (const candidate of candidates) {
      const { slot, basis } = candidate;
      const picks = basis !== 'neighbour' && !slot.aspect && tryPicks(slot, scope);
      if (!picks) continue;
      const texts = picks.map((pick) => pick?.text ?? '');
      const isUsual = basis === 'mark' || picks.filter(Boolean).length * 2 > items.length;
      if (isUsual && fits(texts[items.indexOf(example)] ?? ''))
        return { ...candidate, slot: withEvidence(slot, picks, items), texts };
    }
    return [];
  });
  // A labelled value is found a second time without its label.
  const isRepeat = ({ texts, basis }: FieldTexts): boolean =>
    basis !== 'label' &&
    columns.some((other) => other.basis === 'label' && other.texts.every((text, at) => texts[at]?.endsWith(text)));
  return columns.filter((column) => !isRepeat(column));
}

/** `undefined` unless exactly one numeric field can be meant. */
export function comparisonFilter(
  comparison: Comparison,
  example: ListItem,
  scope: ReadScope,
): RecordFilter | undefined {
  const { is, than, unit, beside } = comparison;
  const hasUnit = ({ texts, name }: FieldTexts): boolean =>
    texts.every(
      (text) => isBlank(text) || (unit === '¤' ? formOf(text) === 'money' : `${name} ${text}`.includes(unit)),
    );
  const isNumeric = (text: string): boolean => /^(?:number|money|percent|amount)$/.test(formOf(text));
  const figures = columnsOf(example, scope, isNumeric).filter(hasUnit);
  const named = figures.filter(
    ({ name, texts }) => similarity(name, beside) > 0 || similarity(texts[0] ?? '', beside.replace(/\d/g, '')) > 0,
  );
  const [only, ...others] = named.length > 0 || unit === '' ? named : figures;
  if (!only || others.length > 0) return undefined;
  const label = `${only.name} ${beside}`;
  const conversion = guessConversion(only.texts, { key: '', type: 'number', label, lang: scope.lang });
  return conversion && { field: { kind: 'value', slots: [only.slot], conversion, optional: true }, is, than };
}

/** The texts that all these records share, and that the intent mentions, such as "Alice" or "Shipped". */
export function mentioned(items: ListItem[], spoken: string): string[] {
  const textsOf = (item: ListItem): string[] =>
    spotsIn(contentOf(item)).flatMap(({ text, leaf, tool, aspect }) =>
      leaf && !tool && aspect === 'text' ? text : [],
    );
  const [first, ...others] = items;
  return [...new Set(first ? textsOf(first) : [])].filter(
    (text) =>
      keywordsOf(text).length > 0 &&
      !bareLabel(text) &&
      containsPhrase(spoken, text) &&
      others.every((item) => textsOf(item).includes(text)),
  );
}

export function equalityFilter(text: string, example: ListItem, scope: ReadScope): RecordFilter | undefined {
  const slots = columnsOf(example, scope, (each) => each === text).map(({ slot }) => slot);
  const field: ValueReading = { kind: 'value', slots, conversion: { kind: 'text' }, optional: true };
  return slots.length > 0 ? { field, is: '=', than: templated(text, scope.intent.params).text } : undefined;
}
