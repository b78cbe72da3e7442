// Checks that a recipe implements every word of the intent that could filter, rank or limit the records.

import { fill } from '@engram/base';
import type { JsonSchema } from '@engram/llm';
import { textOf } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import { elementOf, fieldOf, fieldsOf, type LearnContext, type SchemaField } from '../learn/examples.js';
import { ancestriesIn } from '../page/ancestry.js';
import { NAMING } from '../page/spots.js';
import { type ListReading, type PagePlace, type Reading, readingsIn, slotsIn } from '../recipe/recipe.js';
import { bestMatchingRuns } from '../run/lists.js';
import { ifReadable, Unreadable } from '../run/unreadable.js';
import { sameLabel } from '../words.js';
import { selectingWord, unexplainedWords } from './selection.js';

/** A schema can filter too, by a list's key or description, such as `cheapest`. A record's keys cannot. */
function schemaWords({ key, schema }: SchemaField, reading: Reading): string[] {
  if (reading.kind === 'object')
    return fieldsOf(schema).flatMap((field) => {
      const own = reading.fields.find(([name]) => name === field.key)?.[1];
      return own ? schemaWords(field, own) : [];
    });
  if (reading.kind !== 'list') return [];
  const inner = reading.gives ? [] : schemaWords({ ...elementOf(fieldOf('', schema)), key: '' }, reading.item);
  return [key, String(schema.description ?? ''), ...inner];
}

const mayChoose = (word: string): Unreadable =>
  new Unreadable('changed', `the intent may choose among records, with ${quote(word)}`);

function keysIn(reading: Reading): string[] {
  return readingsIn(reading).flatMap((each) =>
    each.kind === 'object' ? each.fields.flatMap(([key, { kind }]) => (kind === 'list' ? [] : key)) : [],
  );
}

/** The page's names for what is read, and the values that the filters look for. */
function namesOf(reading: Reading, context: LearnContext): string[] {
  const lists = readingsIn(reading).filter((each) => each.kind === 'list');
  const ofPlace = ({ needs = [], apart }: PagePlace = {}): string[] => [...needs, ...Object.values(apart ?? {})];
  const around = (list: ListReading): string[] =>
    (ifReadable(() => bestMatchingRuns(list, context.page, context)[0]) ?? [])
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
 * Throws `Unreadable` if the reading may not be what the intent means. When `strict`, every word must be explained,
 * except those for which `isHarmless` holds.
 */
export function checkCoverage(
  reading: Reading,
  schema: JsonSchema,
  context: LearnContext,
  strict: boolean,
  isHarmless?: (word: string) => boolean,
): void {
  const { selection, intent } = context;
  const lists = readingsIn(reading).filter((each) => each.kind === 'list');
  const choosing = lists.filter(({ where, take }) => where !== undefined || take !== undefined);
  const isParsed = selection.comparisons.length > 0 || selection.take !== undefined;
  // With nested or sibling lists, nothing says which of them the filter applies to.
  if (isParsed && (choosing.length === 0 || lists.some((list) => list.gives !== 'one' && lists.length > 1)))
    throw new Unreadable('changed', 'the intent filters or limits');
  const isByName =
    lists.length === 0
      ? slotsIn(reading).every(({ label, place }) => /\{\{/.test(JSON.stringify([label, place])))
      : lists.every(({ place }) => place.needs?.some((phrase) => phrase.startsWith('{{')));
  if (strict && !isHarmless && choosing.length === 0 && !isByName)
    throw new Unreadable('changed', 'the model filtered, ranked or limited');

  const names = namesOf(reading, context);
  const keys = keysIn(reading);
  const isStrict = strict || choosing.some(({ gives }) => gives !== 'one');
  const isHeading = (phrase: string): boolean =>
    !/\d/.test(context.fill(phrase)) &&
    lists.some(({ place }) => place.needs?.some((need) => sameLabel(context.fill(need), context.fill(phrase))));
  // "Under Kitchen" names a heading, and is no comparison.
  const rest = selection.rest.replace(/\bunder (?:the )?(\{\{[^{}]+\}\}|\p{L}+)/giu, (all, phrase) =>
    isHeading(phrase) ? phrase : all,
  );
  const unparsed = fill(rest, (name) => (isStrict ? (intent.params.get(name) ?? '') : ''));
  // In a record, a key names a field. At the top level, a key such as `lowestPrice` may ask for a comparison.
  const ownKeys =
    reading.kind === 'object' ? reading.fields.flatMap(([key, { kind }]) => (kind === 'value' ? key : [])) : [];
  const marks = slotsIn(reading).flatMap(({ finders = [] }) => finders.flat().filter((trait) => NAMING.test(trait)));
  const fieldKeys = keys.filter((key) => !ownKeys.includes(key));
  const bySchema = schemaWords(fieldOf('', schema), reading);
  const word =
    selectingWord([unparsed, ...bySchema].join(' | '), [
      ...names,
      ...fieldKeys,
      ...marks,
      ...(lists.length === 0 ? ownKeys.filter((key) => /name/i.test(key)) : []),
    ]) ?? (choosing.length > 0 ? /\bor\b/i.exec(unparsed)?.[0] : undefined);
  if (word !== undefined) throw mayChoose(word);
  if (!isStrict) return;

  const title = [...ancestriesIn(context.page).keys()].flatMap((part) => (part.heading === 1 ? textOf(part) : []));
  const made = lists.flatMap(({ record, columns = [] }) => [
    ...(record?.marks ?? []),
    ...(record?.within ?? []),
    ...columns,
  ]);
  const [unexplained] = unexplainedWords(unparsed, [
    ...names,
    ...keys,
    ...marks,
    ...made,
    ...title,
    ...bySchema,
  ]).filter((each) => !isHarmless?.(each));
  if (unexplained !== undefined) throw mayChoose(unexplained);
}
