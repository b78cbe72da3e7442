// Turns what an intent says of its records into a recipe's tests.

import { templated } from '@engram/protocol/stored';
import { guessConversion } from '../convert/index.js';
import type { Comparison } from '../intent/selection.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { spotsIn } from '../page/spots.js';
import type { RecordFilter, ValueReading } from '../recipe/recipe.js';
import { ifReadable } from '../run/context.js';
import { picksFor } from '../run/slots.js';
import { formOf, isBlank, kinship, says, telling } from '../words.js';
import { type SlotCandidate, sourcesIn, witnessed } from './candidates.js';
import type { Goal } from './examples.js';

interface Column extends SlotCandidate {
  texts: string[];
}

/** The values of `example` that fit, each as it is found in every record. */
function columnsOf(example: ListItem, all: ListItem[], fits: (text: string) => boolean, goal: Goal): Column[] {
  const columns = sourcesIn(example, { ...goal, key: '', fits }).flatMap((sources) => {
    for (const source of sources) {
      const picks = ifReadable(() => picksFor(source.slot, all, goal.context, ''));
      if (
        source.ground === 'neighbour' ||
        source.slot.aspect ||
        !picks ||
        !fits(picks[all.indexOf(example)]?.text ?? '')
      )
        continue;
      if (picks.filter(Boolean).length * 2 > all.length || source.ground === 'mark')
        return { ...source, slot: witnessed(source.slot, picks, all), texts: picks.map((pick) => pick?.text ?? '') };
    }
    return [];
  });
  // A labelled value is found a second time without its label.
  const isRepeat = ({ texts, ground }: Column): boolean =>
    ground !== 'label' &&
    columns.some((other) => other.ground === 'label' && other.texts.every((text, at) => texts[at]?.endsWith(text)));
  return columns.filter((column) => !isRepeat(column));
}

/** `undefined` unless exactly one figure can be meant. */
export function comparisonTest(
  { is, than, unit, beside }: Comparison,
  example: ListItem,
  all: ListItem[],
  goal: Goal,
): RecordFilter | undefined {
  const hasUnit = ({ texts, name }: Column): boolean =>
    texts.every(
      (text) => isBlank(text) || (unit === '¤' ? formOf(text) === 'money' : `${name} ${text}`.includes(unit)),
    );
  const figures = columnsOf(
    example,
    all,
    (text) => /^(?:number|money|percent|amount)$/.test(formOf(text)),
    goal,
  ).filter(hasUnit);
  const named = figures.filter(
    ({ name, texts }) => kinship(name, beside) > 0 || kinship(texts[0] ?? '', beside.replace(/\d/g, '')) > 0,
  );
  const [only, ...others] = named.length > 0 || unit === '' ? named : figures;
  if (!only || others.length > 0) return undefined;
  const conversion = guessConversion(only.texts, {
    key: '',
    type: 'number',
    label: `${only.name} ${beside}`,
    lang: goal.context.lang,
  });
  return conversion && { field: { kind: 'value', slots: [only.slot], conversion, optional: true }, is, than };
}

/** The texts that all these records have, and that the intent speaks of: "Alice", or "Shipped". */
export function mentioned(items: ListItem[], spoken: string): string[] {
  const textsOf = (item: ListItem): string[] =>
    spotsIn(contentOf(item)).flatMap(({ text, leaf, tool, aspect }) =>
      leaf && !tool && aspect === 'text' ? text : [],
    );
  const [first, ...others] = items;
  return [...new Set(first ? textsOf(first) : [])].filter(
    (text) =>
      telling(text).length > 0 &&
      !/[:：]$/.test(text) &&
      says(spoken, text) &&
      others.every((item) => textsOf(item).includes(text)),
  );
}

export function equalityTest(text: string, example: ListItem, all: ListItem[], goal: Goal): RecordFilter | undefined {
  const slots = columnsOf(example, all, (each) => each === text, goal).map(({ slot }) => slot);
  const field: ValueReading = { kind: 'value', slots, conversion: { kind: 'text' }, optional: true };
  return slots.length > 0 ? { field, is: '=', than: templated(text, goal.intent.params).text } : undefined;
}
