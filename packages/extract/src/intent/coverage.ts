// Checks that a recipe implements every word of the intent that could filter, rank or limit the records.

import { fill } from '@engram/base';
import { textOf } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import type { LearnScope } from '../learn/examples.js';
import { ancestriesIn } from '../page/ancestry.js';
import { NAMING } from '../page/spots.js';
import { type ListReading, type PagePlace, type Reading, readingsIn, slotsIn } from '../recipe/recipe.js';
import { bestMatchingRuns } from '../run/lists.js';
import { changed, ifReadable } from '../run/unreadable.js';
import { elementOf, fieldOf, fieldsOf, type SchemaField } from '../schema/fields.js';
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

function keysIn(reading: Reading): string[] {
  return readingsIn(reading).flatMap((each) =>
    each.kind === 'object' ? each.fields.flatMap(([key, { kind }]) => (kind === 'list' ? [] : key)) : [],
  );
}

/** The page's names for what is read, and the values that the filters look for. */
function namesOf(reading: Reading, scope: LearnScope): string[] {
  const lists = readingsIn(reading).filter((each) => each.kind === 'list');
  const ofPlace = ({ needs = [], apart }: PagePlace = {}): string[] => [...needs, ...Object.values(apart ?? {})];
  const around = (list: ListReading): string[] =>
    (ifReadable(() => bestMatchingRuns(list, scope.page, scope)[0]) ?? [])
      .slice(0, 1)
      .flatMap(({ ancestry }) => ancestry.headings.map(({ text }) => text));
  const templates = [
    ...slotsIn(reading).flatMap(({ label = '', place }) => [label, ...ofPlace(place)]),
    ...lists.flatMap(({ where = [], place }) => [...where.map(({ than }) => than), ...ofPlace(place)]),
  ];
  const headers = slotsIn(reading).flatMap(({ column = [] }) => column);
  return [...templates.map(scope.fill), ...headers, ...lists.flatMap(around)];
}

/**
 * Throws `Unreadable` if the reading may not be what the intent means. When `strict`, every word must be explained,
 * except those for which `isHarmless` holds.
 */
export function checkCoverage(
  reading: Reading,
  scope: LearnScope,
  strict: boolean,
  isHarmless?: (word: string) => boolean,
): void {
  const { selection, intent } = scope;
  const lists = readingsIn(reading).filter((each) => each.kind === 'list');
  const choosing = lists.filter(({ where, take }) => where !== undefined || take !== undefined);
  const isParsed = selection.comparisons.length > 0 || selection.take !== undefined;
  // With nested or sibling lists, nothing says which of them the filter applies to.
  if (isParsed && (choosing.length === 0 || lists.some((list) => list.gives !== 'one' && lists.length > 1)))
    throw changed('the intent filters or limits');
  const isByName =
    lists.length === 0
      ? slotsIn(reading).every(({ label, place }) => /\{\{/.test(JSON.stringify([label, place])))
      : lists.every(({ place }) => place.needs?.some((phrase) => phrase.startsWith('{{')));
  if (strict && !isHarmless && choosing.length === 0 && !isByName)
    throw changed('the model filtered, ranked or limited');

  const names = namesOf(reading, scope);
  const keys = keysIn(reading);
  const isStrict = strict || choosing.some(({ gives }) => gives !== 'one');
  const isHeading = (phrase: string): boolean =>
    !/\d/.test(scope.fill(phrase)) &&
    lists.some(({ place }) => place.needs?.some((need) => sameLabel(scope.fill(need), scope.fill(phrase))));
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
  const bySchema = schemaWords(scope, reading);
  const nameKeys = lists.length === 0 ? ownKeys.filter((key) => /name/i.test(key)) : [];
  const refuseFor = (word: string | undefined): void => {
    if (word !== undefined) throw changed(`the intent may choose among records, with ${quote(word)}`);
  };
  refuseFor(selectingWord([unparsed, ...bySchema].join(' | '), [...names, ...fieldKeys, ...marks, ...nameKeys]));
  if (choosing.length > 0) refuseFor(/\bor\b/i.exec(unparsed)?.[0]);
  if (!isStrict) return;

  const title = [...ancestriesIn(scope.page).keys()].flatMap((part) => (part.heading === 1 ? textOf(part) : []));
  const markup = lists.flatMap(({ record, columns = [] }) => (record ? [...record.marks, ...record.within] : columns));
  const explained = [...names, ...keys, ...marks, ...markup, ...title, ...bySchema];
  refuseFor(unexplainedWords(unparsed, explained).find((word) => !isHarmless?.(word)));
}
