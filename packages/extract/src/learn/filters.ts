// Turns the conditions in an intent into a recipe's filters.

import { templated } from '@engram/protocol/stored';
import { guessConversion } from '../convert/index.js';
import type { Comparison } from '../intent/selection.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { spotsIn } from '../page/spots.js';
import type { RecordFilter, ValueReading } from '../recipe/recipe.js';
import { picksFor } from '../run/slots.js';
import { ifReadable } from '../run/unreadable.js';
import { containsPhrase, formOf, isBlank, keywordsOf, similarity } from '../words.js';
import { type SlotCandidate, slotCandidatesIn, withEvidence } from './candidates.js';
import type { LearnContext } from './examples.js';

interface Column extends SlotCandidate {
  texts: string[];
}

/** The values of `example` that fit, each with its texts in every record. */
function columnsOf(
  example: ListItem,
  all: ListItem[],
  fits: (text: string) => boolean,
  context: LearnContext,
): Column[] {
  const columns = slotCandidatesIn(example, { ...context, key: '', fits }).flatMap((candidates) => {
    for (const candidate of candidates) {
      const picks = ifReadable(() => picksFor(candidate.slot, all, context, ''));
      if (
        candidate.basis === 'neighbour' ||
        candidate.slot.aspect ||
        !picks ||
        !fits(picks[all.indexOf(example)]?.text ?? '')
      )
        continue;
      if (picks.filter(Boolean).length * 2 > all.length || candidate.basis === 'mark')
        return {
          ...candidate,
          slot: withEvidence(candidate.slot, picks, all),
          texts: picks.map((pick) => pick?.text ?? ''),
        };
    }
    return [];
  });
  // A labelled value is found a second time without its label.
  const isRepeat = ({ texts, basis }: Column): boolean =>
    basis !== 'label' &&
    columns.some((other) => other.basis === 'label' && other.texts.every((text, at) => texts[at]?.endsWith(text)));
  return columns.filter((column) => !isRepeat(column));
}

/** `undefined` unless exactly one numeric field can be meant. */
export function comparisonFilter(
  { is, than, unit, beside }: Comparison,
  example: ListItem,
  all: ListItem[],
  context: LearnContext,
): RecordFilter | undefined {
  const hasUnit = ({ texts, name }: Column): boolean =>
    texts.every(
      (text) => isBlank(text) || (unit === '¤' ? formOf(text) === 'money' : `${name} ${text}`.includes(unit)),
    );
  const figures = columnsOf(
    example,
    all,
    (text) => /^(?:number|money|percent|amount)$/.test(formOf(text)),
    context,
  ).filter(hasUnit);
  const named = figures.filter(
    ({ name, texts }) => similarity(name, beside) > 0 || similarity(texts[0] ?? '', beside.replace(/\d/g, '')) > 0,
  );
  const [only, ...others] = named.length > 0 || unit === '' ? named : figures;
  if (!only || others.length > 0) return undefined;
  const conversion = guessConversion(only.texts, {
    key: '',
    type: 'number',
    label: `${only.name} ${beside}`,
    lang: context.lang,
  });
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
      !/[:：]$/.test(text) &&
      containsPhrase(spoken, text) &&
      others.every((item) => textsOf(item).includes(text)),
  );
}

export function equalityFilter(
  text: string,
  example: ListItem,
  all: ListItem[],
  context: LearnContext,
): RecordFilter | undefined {
  const slots = columnsOf(example, all, (each) => each === text, context).map(({ slot }) => slot);
  const field: ValueReading = { kind: 'value', slots, conversion: { kind: 'text' }, optional: true };
  return slots.length > 0 ? { field, is: '=', than: templated(text, context.intent.params).text } : undefined;
}
