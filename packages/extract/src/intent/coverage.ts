// Whether a reading accounts for everything in an intent that could choose among records.

import { fill } from '@engram/base';
import type { JsonSchema } from '@engram/llm';
import { textOf } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import { elementOf, fieldOf, fieldsOf, type Goal, type SchemaField } from '../learn/examples.js';
import { ancestriesIn } from '../page/ancestry.js';
import { NAMING } from '../page/spots.js';
import { type ListReading, type Place, type Reading, readingsIn, slotsIn } from '../recipe/recipe.js';
import { ifReadable } from '../run/context.js';
import { likeliest } from '../run/lists.js';
import { sameLabel } from '../words.js';
import { selectingWord, strangeWords } from './selection.js';

/** A schema can filter too: by the key `cheapest`, or by a list's description. Inside a record, keys only name fields. */
function saidBy({ key, schema }: SchemaField, reading: Reading): string[] {
  if (reading.kind === 'object')
    return fieldsOf(schema).flatMap((field) => {
      const own = reading.fields.find(([name]) => name === field.key)?.[1];
      return own ? saidBy(field, own) : [];
    });
  if (reading.kind !== 'list') return [];
  const inner = reading.gives ? [] : saidBy({ ...elementOf(fieldOf('', schema)), key: '' }, reading.item);
  return [key, String(schema.description ?? ''), ...inner];
}

const mayChoose = (word: string): string => `the intent may choose among records, with ${quote(word)}`;

function keysIn(reading: Reading): string[] {
  return readingsIn(reading).flatMap((each) =>
    each.kind === 'object' ? each.fields.flatMap(([key, { kind }]) => (kind === 'list' ? [] : key)) : [],
  );
}

/** What the page calls the things that are read, and the values that the tests look for. */
function namesOf(reading: Reading, { context }: Goal): string[] {
  const lists = readingsIn(reading).filter((each) => each.kind === 'list');
  const ofPlace = ({ needs = [], apart }: Place = {}): string[] => [...needs, ...Object.values(apart ?? {})];
  const around = (list: ListReading): string[] =>
    (ifReadable(() => likeliest(list, context.page, context)[0]) ?? [])
      .slice(0, 1)
      .flatMap(({ ancestry }) => ancestry.headings.map(({ text }) => text));
  const templates = [
    ...slotsIn(reading).flatMap(({ label = '', place }) => [label, ...ofPlace(place)]),
    ...lists.flatMap(({ where = [], place }) => [...where.map(({ than }) => than), ...ofPlace(place)]),
  ];
  return [
    ...templates.map(context.fill),
    ...slotsIn(reading).flatMap(({ column = [] }) => column),
    ...lists.flatMap(around),
  ];
}

/**
 * Why the reading may not be what the intent means, if it may not. When `strict`, every word must be accounted for,
 * but for those that `excuses` lets pass.
 */
export function unaccounted(
  reading: Reading,
  schema: JsonSchema,
  goal: Goal,
  strict: boolean,
  excuses?: (word: string) => boolean,
): string | undefined {
  const { selection, intent, context } = goal;
  const lists = readingsIn(reading).filter((each) => each.kind === 'list');
  const choosing = lists.filter(({ where, take }) => where !== undefined || take !== undefined);
  const isParsed = selection.comparisons.length > 0 || selection.take !== undefined;
  // With a list inside a list, or beside one, nothing says which of them was to be cut.
  if (isParsed && (choosing.length === 0 || lists.some((list) => list.gives !== 'one' && lists.length > 1)))
    return 'the intent filters or limits';
  const isByName =
    lists.length === 0
      ? slotsIn(reading).every(({ label, place }) => /\{\{/.test(JSON.stringify([label, place])))
      : lists.every(({ place }) => place.needs?.some((phrase) => phrase.startsWith('{{')));
  if (strict && !excuses && choosing.length === 0 && !isByName) return 'the model filtered, ranked or limited';

  const names = namesOf(reading, goal);
  const keys = keysIn(reading);
  const isStrict = strict || choosing.some(({ gives }) => gives !== 'one');
  const isHeading = (phrase: string): boolean =>
    !/\d/.test(context.fill(phrase)) &&
    lists.some(({ place }) => place.needs?.some((need) => sameLabel(context.fill(need), context.fill(phrase))));
  // "Under Kitchen" says where a list stands.
  const rest = selection.rest.replace(/\bunder (?:the )?(\{\{[^{}]+\}\}|\p{L}+)/giu, (all, phrase) =>
    isHeading(phrase) ? phrase : all,
  );
  const unparsed = fill(rest, (name) => (isStrict ? (intent.params.get(name) ?? '') : ''));
  // A key names a field of a record. Of the page itself, as `lowestPrice`, it may name a comparison.
  const ownKeys =
    reading.kind === 'object' ? reading.fields.flatMap(([key, { kind }]) => (kind === 'value' ? key : [])) : [];
  const marks = slotsIn(reading).flatMap(({ finders = [] }) => finders.flat().filter((trait) => NAMING.test(trait)));
  const fieldKeys = keys.filter((key) => !ownKeys.includes(key));
  const bySchema = saidBy(fieldOf('', schema), reading);
  const word =
    selectingWord([unparsed, ...bySchema].join(' | '), [
      ...names,
      ...fieldKeys,
      ...marks,
      ...(lists.length === 0 ? ownKeys.filter((key) => /name/i.test(key)) : []),
    ]) ?? (choosing.length > 0 ? /\bor\b/i.exec(unparsed)?.[0] : undefined);
  if (word !== undefined) return mayChoose(word);
  if (!isStrict) return undefined;

  const title = [...ancestriesIn(context.page).keys()].flatMap((part) => (part.heading === 1 ? textOf(part) : []));
  const made = lists.flatMap(({ record, columns = [] }) => [
    ...(record?.marks ?? []),
    ...(record?.within ?? []),
    ...columns,
  ]);
  const [strange] = strangeWords(unparsed, [...names, ...keys, ...marks, ...made, ...title, ...bySchema]).filter(
    (each) => !excuses?.(each),
  );
  return strange === undefined ? undefined : mayChoose(strange);
}
