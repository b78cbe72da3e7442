// Learns a recipe from a model's answer, and keeps it only if it reproduces that answer and covers the intent.

import { isRecord } from '@engram/base';
import type { JsonSchema } from '@engram/llm';
import { quote } from '@engram/protocol/text';
import { checkCoverage } from '../intent/coverage.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { piecesOf } from '../page/parts.js';
import { type ListReading, type Reading, type Recipe, readingsIn, slotsIn } from '../recipe/recipe.js';
import { isWholePage } from '../run/context.js';
import { knownIn } from '../run/novelty.js';
import { runRecipe } from '../run/read.js';
import { ifReadable, Unreadable } from '../run/unreadable.js';
import type { Alignment } from './align.js';
import {
  type AnswerContext,
  type Examples,
  elementOf,
  fieldOf,
  fieldsOf,
  isMissing,
  isScalar,
  type SchemaField,
} from './examples.js';
import { learnList, learnNested } from './lists.js';
import { reproduces } from './reproduces.js';
import { learnAbsence, learnValue } from './values.js';

const isTable = ({ family }: Alignment): boolean =>
  family.kind === 'table' || (family.kind === 'columns' && (family.runs[0]?.items.length ?? 0) > 1);
/** Sibling wrappers in a layout are not records to choose among. */
const hasRecords = (alignment: Alignment): boolean =>
  isTable(alignment) || (alignment.family.kind === 'cards' && alignment.runs.flatMap(({ items }) => items).length > 1);

function learnFields(examples: Examples, fields: SchemaField[], context: AnswerContext): Reading | undefined {
  const learned: [string, Reading][] = [];
  for (const field of fields) {
    const values = examples.values.map((value) => (isRecord(value) ? value[field.key] : undefined));
    const reading = learnReading(
      { ...examples, ...field, optional: field.optional || examples.optional, values },
      context,
    );
    if (!reading) return void context.failures.push(`nothing on the page gives ${quote(field.key)}`);
    learned.push([field.key, reading]);
  }
  return { kind: 'object', fields: learned };
}

/** An object whose keys are the page's own labels. */
function learnMap(examples: Examples, context: AnswerContext): ListReading | undefined {
  const entries = Object.entries(examples.values[0] as object).map(([key, value]) => ({ key, value }));
  const { additionalProperties: value } = examples.schema;
  const schema = {
    properties: { key: { type: 'string' }, value: isRecord(value) ? value : {} },
    required: ['key', 'value'],
  };
  return learnList(examples, entries, fieldOf('', schema), context, learnReading, 'map');
}

/** Reads the value from the one record that the intent means, in a list that `fits`. */
type OneOf = (fits: (alignment: Alignment) => boolean) => ListReading | undefined;

/** A record that the intent names comes before a label, and a label before anything else. */
function learnSingle(examples: Examples, context: AnswerContext, one: OneOf): Reading | undefined {
  const row = one((alignment) => isTable(alignment) && !alignment.items[0]?.summary);
  if (row?.where ?? row?.take) return row;
  const found = learnValue(examples, context);
  const card = one(
    (alignment) => hasRecords(alignment) && piecesOf(contentOf(alignment.items[0] as ListItem)).length > 2,
  );
  const isOwner = card?.where?.some(({ than }) => than === found?.slots[0]?.label);
  return (isOwner ? card : onlyLabelled(found)) ?? card ?? row ?? found ?? one(hasRecords);
}

function learnOnPage(examples: Examples, context: AnswerContext): Reading | undefined {
  const [value] = examples.values;
  const one: OneOf = (fits) => learnList(examples, [value], examples, context, learnReading, 'one', fits);
  if (Array.isArray(value)) {
    const plain = (): Reading | undefined => (value.every(isScalar) ? learnValue(examples, context) : undefined);
    return (
      learnList(examples, value, elementOf(examples), context, learnReading) ?? one(hasRecords) ?? onlyLabelled(plain())
    );
  }
  if (isScalar(value)) return learnSingle(examples, context, one);
  const fields = fieldsOf(examples.schema);
  if (fields.length === 0) return learnMap(examples, context);
  const record = one(hasRecords);
  return record && !isChosenByLabels(record) ? record : (learnFields(examples, fields, context) ?? record);
}

/** A layout column that contains the label "Author" is not a record that the intent names. */
function isChosenByLabels({ where, item }: ListReading): boolean {
  return where?.every(({ than }) => slotsIn(item).some(({ label }) => label === than)) ?? false;
}

function onlyLabelled(reading: Reading | undefined): Reading | undefined {
  return reading?.kind === 'value' && reading.slots.every(({ label }) => label !== undefined) ? reading : undefined;
}

function learnReading(examples: Examples, context: AnswerContext): Reading | undefined {
  const given = examples.values.filter((value) => !isMissing(value));
  const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && value.length === 0);
  const isPage = isWholePage(examples.items, context);
  // An empty list of the page says nothing of what its records would be.
  if (given.every(isEmpty)) return isPage && given.some(Array.isArray) ? undefined : learnAbsence(examples, context);
  if (isPage) return learnOnPage(examples, context);
  if (given.every(isScalar)) return learnValue(examples, context);
  if (given.every(Array.isArray))
    return (
      (given.flat().every(isScalar) ? learnValue(examples, context) : undefined) ??
      learnNested(examples, context, learnReading)
    );
  if (!given.every(isRecord)) return undefined;
  const fields = fieldsOf(examples.schema);
  const keys = [...new Set(given.flatMap(Object.keys))];
  return learnFields(examples, fields.length > 0 ? fields : keys.map((key) => fieldOf(key, {})), context);
}

/** Throws `Unreadable` if no recipe can be learned. */
export function learn(answer: unknown, schema: JsonSchema, folded: boolean, context: AnswerContext): Recipe {
  const items = [{ part: context.page }];
  const known = knownIn(items);
  const reading = learnReading({ ...fieldOf('', schema), items, values: [answer], rest: [], known }, context);
  if (!reading || !readingsIn(reading).some(({ kind }) => kind === 'value'))
    throw new Unreadable('changed', context.failures[0] ?? 'nothing on the page gives that answer');
  checkCoverage(reading, schema, context, context.selected);
  const recipe: Recipe = { reading, known: reading.kind === 'list' ? undefined : known };
  const data = ifReadable(() => runRecipe(recipe, context));
  if (reproduces(data, answer, folded)) return recipe;
  throw new Unreadable('changed', 'the way that was found does not give that answer');
}
