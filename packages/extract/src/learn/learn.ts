// Learns a recipe from a model's answer, and keeps it only if it reproduces that answer and covers the intent.

import { isRecord } from '@engram/base';
import type { DataOutline } from '@engram/dom';
import { quote } from '@engram/protocol/text';
import { checkCoverage } from '../intent/coverage.js';
import type { ModelAnswer } from '../model/ask.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { piecesOf } from '../page/parts.js';
import { type ListReading, type Reading, type Recipe, slotsIn } from '../recipe/recipe.js';
import { knownIn } from '../run/novelty.js';
import { runRecipe } from '../run/read.js';
import { isWholePage } from '../run/scope.js';
import { changed, ifReadable } from '../run/unreadable.js';
import { elementOf, fieldOf, fieldsOf, type SchemaField } from '../schema/fields.js';
import type { Alignment } from './align.js';
import { type Examples, hiddenIn, isMissing, isScalar, type LearnScope, scalarsIn } from './examples.js';
import { learnList, learnNested } from './lists.js';
import { reproduces } from './reproduces.js';
import { learnAbsence, learnValue } from './values.js';

const isTable = ({ family }: Alignment): boolean =>
  family.kind === 'table' || (family.kind === 'columns' && (family.runs[0]?.items.length ?? 0) > 1);
/** Sibling wrappers in a layout are not records to choose among. */
const hasRecords = (alignment: Alignment): boolean =>
  isTable(alignment) || (alignment.family.kind === 'cards' && alignment.runs.flatMap(({ items }) => items).length > 1);

function learnFields(examples: Examples, fields: SchemaField[]): Reading | undefined {
  const learned: [string, Reading][] = [];
  for (const field of fields) {
    const values = examples.values.map((value) => (isRecord(value) ? value[field.key] : undefined));
    const reading = learnReading({ ...examples, ...field, optional: field.optional || examples.optional, values });
    if (!reading) return void examples.failures.push(`nothing on the page gives ${quote(field.key)}`);
    learned.push([field.key, reading]);
  }
  return { kind: 'object', fields: learned };
}

/** An object whose keys are the page's own labels. */
function learnMap(examples: Examples): ListReading | undefined {
  const entries = Object.entries(examples.values[0] as object).map(([key, value]) => ({ key, value }));
  const { additionalProperties: value } = examples.schema;
  const schema = {
    properties: { key: { type: 'string' }, value: isRecord(value) ? value : {} },
    required: ['key', 'value'],
  };
  return learnList(examples, entries, fieldOf('', schema), learnReading, 'map');
}

/** Reads the value from the one record that the intent means, in a list that `fits`. */
type OneOf = (fits: (alignment: Alignment) => boolean) => ListReading | undefined;

/** A record that the intent names comes before a label, and a label before anything else. */
function learnSingle(examples: Examples, one: OneOf): Reading | undefined {
  const row = one((alignment) => isTable(alignment) && !alignment.items[0]?.summary);
  if (row?.where ?? row?.take) return row;
  const found = learnValue(examples);
  const card = one(
    (alignment) => hasRecords(alignment) && piecesOf(contentOf(alignment.items[0] as ListItem)).length > 2,
  );
  const isOwner = card?.where?.some(({ than }) => than === found?.slots[0]?.label);
  return (isOwner ? card : onlyLabelled(found)) ?? card ?? row ?? found ?? one(hasRecords);
}

function learnOnPage(examples: Examples): Reading | undefined {
  const [value] = examples.values;
  const one: OneOf = (fits) => learnList(examples, [value], examples, learnReading, 'one', fits);
  if (Array.isArray(value)) {
    const plain = (): Reading | undefined => (value.every(isScalar) ? learnValue(examples) : undefined);
    return learnList(examples, value, elementOf(examples), learnReading) ?? one(hasRecords) ?? onlyLabelled(plain());
  }
  if (isScalar(value)) return learnSingle(examples, one);
  const fields = fieldsOf(examples.schema);
  if (fields.length === 0) return learnMap(examples);
  const record = one(hasRecords);
  return record && !isChosenByLabels(record) ? record : (learnFields(examples, fields) ?? record);
}

/** A layout column that contains the label "Author" is not a record that the intent names. */
function isChosenByLabels({ where, item }: ListReading): boolean {
  return where?.every(({ than }) => slotsIn(item).some(({ label }) => label === than)) ?? false;
}

function onlyLabelled(reading: Reading | undefined): Reading | undefined {
  return reading?.kind === 'value' && reading.slots.every(({ label }) => label !== undefined) ? reading : undefined;
}

function learnReading(examples: Examples): Reading | undefined {
  const given = examples.values.filter((value) => !isMissing(value));
  const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && value.length === 0);
  const isPage = isWholePage(examples);
  // An empty list of the page says nothing of what its records would be.
  if (given.every(isEmpty)) return isPage && given.some(Array.isArray) ? undefined : learnAbsence(examples);
  if (isPage) return learnOnPage(examples);
  if (given.every(isScalar)) return learnValue(examples);
  if (given.every(Array.isArray))
    return (given.flat().every(isScalar) ? learnValue(examples) : undefined) ?? learnNested(examples, learnReading);
  if (!given.every(isRecord)) return undefined;
  const fields = fieldsOf(examples.schema);
  const keys = [...new Set(given.flatMap(Object.keys))];
  return learnFields(examples, fields.length > 0 ? fields : keys.map((key) => fieldOf(key, {})));
}

/** Learns from the answer that a model gave for `outline`. Throws `Unreadable` if no recipe can be learned. */
export function learn({ data, selected }: ModelAnswer, outline: DataOutline, page: LearnScope): Recipe {
  const known = knownIn(page.items);
  const failures: string[] = [];
  const answer = { values: [data], selected, isHidden: hiddenIn(outline), answered: new Set(scalarsIn(data)) };
  const reading = learnReading({ ...page, ...answer, rest: [], known, failures });
  if (!reading || slotsIn(reading).length === 0) throw changed(failures[0] ?? 'nothing on the page gives that answer');
  checkCoverage(reading, page, selected);
  const recipe: Recipe = { reading, known: reading.kind === 'list' ? undefined : known };
  const given = ifReadable(() => runRecipe(recipe, page));
  if (reproduces(given, data, !outline.whole)) return recipe;
  throw changed('the way that was found does not give that answer');
}
