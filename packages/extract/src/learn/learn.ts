// Works out a recipe from a model's answer, and keeps it only if it gives that answer and means what the intent says.

import type { JsonSchema } from '@engram/llm';
import { quote } from '@engram/protocol/text';
import { unaccounted } from '../account.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { piecesOf } from '../page/parts.js';
import { type ListReading, type Reading, type Recipe, readingsIn, slotsIn } from '../recipe.js';
import { knownIn } from '../run/novelty.js';
import { run } from '../run/read.js';
import { ifReadable, isWholePage } from '../run/sitting.js';
import { isObject } from '../schema/json.js';
import type { Alignment } from './align.js';
import { elementOf, type Field, fieldOf, fieldsOf, isMissing, isScalar, type Lesson, type Study } from './lesson.js';
import { learnList, learnNested } from './lists.js';
import { reproduces } from './reproduces.js';
import { learnAbsence, learnValue } from './values.js';

const isTable = ({ family }: Alignment): boolean =>
  family.kind === 'table' || (family.kind === 'columns' && (family.runs[0]?.items.length ?? 0) > 1);
/** Wrappers that happen to stand side by side are no records to choose among. */
const hasRecords = (alignment: Alignment): boolean =>
  isTable(alignment) || (alignment.family.kind === 'cards' && alignment.runs.flatMap(({ items }) => items).length > 1);

function learnFields(lesson: Lesson, fields: Field[], study: Study): Reading | undefined {
  const learned: [string, Reading][] = [];
  for (const field of fields) {
    const values = lesson.values.map((value) => (isObject(value) ? value[field.key] : undefined));
    const reading = learnReading({ ...lesson, ...field, optional: field.optional || lesson.optional, values }, study);
    if (!reading) return void study.setbacks.push(`nothing on the page gives ${quote(field.key)}`);
    learned.push([field.key, reading]);
  }
  return { kind: 'object', fields: learned };
}

/** An object whose keys are the page's own labels. */
function learnMap(lesson: Lesson, study: Study): ListReading | undefined {
  const entries = Object.entries(lesson.values[0] as object).map(([key, value]) => ({ key, value }));
  const { additionalProperties: value } = lesson.schema;
  const schema = {
    properties: { key: { type: 'string' }, value: isObject(value) ? value : {} },
    required: ['key', 'value'],
  };
  return learnList(lesson, entries, fieldOf('', schema), study, learnReading, 'map');
}

/** Reads the value from the one record that the intent means, in a list that `fits`. */
type OneOf = (fits: (alignment: Alignment) => boolean) => ListReading | undefined;

/** A record that the intent names comes before a label, and a label before anything else. */
function learnSingle(lesson: Lesson, study: Study, one: OneOf): Reading | undefined {
  const row = one((alignment) => isTable(alignment) && !alignment.items[0]?.summary);
  if (row?.where ?? row?.take) return row;
  const found = learnValue(lesson, study);
  const card = one(
    (alignment) => hasRecords(alignment) && piecesOf(contentOf(alignment.items[0] as ListItem)).length > 2,
  );
  const isOwner = card?.where?.some(({ than }) => than === found?.slots[0]?.label);
  return (isOwner ? card : onlyLabelled(found)) ?? card ?? row ?? found ?? one(hasRecords);
}

function learnOnPage(lesson: Lesson, study: Study): Reading | undefined {
  const [value] = lesson.values;
  const one: OneOf = (fits) => learnList(lesson, [value], lesson, study, learnReading, 'one', fits);
  if (Array.isArray(value)) {
    const plain = (): Reading | undefined => (value.every(isScalar) ? learnValue(lesson, study) : undefined);
    return learnList(lesson, value, elementOf(lesson), study, learnReading) ?? one(hasRecords) ?? onlyLabelled(plain());
  }
  if (isScalar(value)) return learnSingle(lesson, study, one);
  const fields = fieldsOf(lesson.schema);
  if (fields.length === 0) return learnMap(lesson, study);
  const record = one(hasRecords);
  return record && !isChosenByLabels(record) ? record : (learnFields(lesson, fields, study) ?? record);
}

/** The column of a layout that has "Author" in it is no record that the intent names. */
function isChosenByLabels({ where, item }: ListReading): boolean {
  return where?.every(({ than }) => slotsIn(item).some(({ label }) => label === than)) ?? false;
}

function onlyLabelled(reading: Reading | undefined): Reading | undefined {
  return reading?.kind === 'value' && reading.slots.every(({ label }) => label !== undefined) ? reading : undefined;
}

function learnReading(lesson: Lesson, study: Study): Reading | undefined {
  const given = lesson.values.filter((value) => !isMissing(value));
  const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && value.length === 0);
  const isPage = isWholePage(lesson.items, study.sitting);
  // An empty list of the page says nothing of what its records would be.
  if (given.every(isEmpty)) return isPage && given.some(Array.isArray) ? undefined : learnAbsence(lesson, study);
  if (isPage) return learnOnPage(lesson, study);
  if (given.every(isScalar)) return learnValue(lesson, study);
  if (given.every(Array.isArray))
    return (
      (given.flat().every(isScalar) ? learnValue(lesson, study) : undefined) ?? learnNested(lesson, study, learnReading)
    );
  if (!given.every(isObject)) return undefined;
  const fields = fieldsOf(lesson.schema);
  const keys = [...new Set(given.flatMap(Object.keys))];
  return learnFields(lesson, fields.length > 0 ? fields : keys.map((key) => fieldOf(key, {})), study);
}

/** The recipe, or else why there is none. */
export function learn(answer: unknown, schema: JsonSchema, folded: boolean, study: Study): Recipe | string {
  const items = [{ part: study.sitting.page }];
  const known = knownIn(items);
  const reading = learnReading({ ...fieldOf('', schema), items, values: [answer], rest: [], known }, study);
  if (!reading || !readingsIn(reading).some(({ kind }) => kind === 'value'))
    return study.setbacks[0] ?? 'nothing on the page gives that answer';
  const doubt = unaccounted(reading, schema, study, study.selected);
  if (doubt !== undefined) return doubt;
  const recipe: Recipe = { reading, known: reading.kind === 'list' ? undefined : known };
  return reproduces(
    ifReadable(() => run(recipe, study.sitting)),
    answer,
    folded,
  )
    ? recipe
    : 'the way that was found does not give that answer';
}
