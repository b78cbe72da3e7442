// The learner's inputs: a model's answer, paired with the records that it came from.

import { isRecord } from '@engram/base';
import type { DataOutline } from '@engram/dom';
import { branchesOf, type JsonSchema, propertiesOf, requiredOf, typesOf } from '@engram/llm';
import { type Content, eachPart, type Part, textOf } from '@engram/protocol/snapshot';
import { couldGive, type FieldSpec, type Scalar } from '../convert/index.js';
import type { RecordSelection } from '../intent/selection.js';
import type { ListItem } from '../page/lists.js';
import { isPart } from '../page/parts.js';
import type { ReadContext } from '../run/context.js';

/** A page, with the filters and limits that the intent asks for. */
export interface LearnContext extends ReadContext {
  selection: RecordSelection;
}

/** Facts about the model's answer as a whole. */
export interface AnswerContext extends LearnContext {
  /** The model said that it filtered, ranked or limited. */
  selected: boolean;
  /** Whether a record was left out of the outline that the model saw. */
  isHidden(item: ListItem): boolean;
  /** Every value in the answer. These are data, so none can be a label. */
  answered: ReadonlySet<unknown>;
  /** Why each attempt failed. The first is reported. */
  failures: string[];
}

/** One part of a schema. */
export interface SchemaField {
  key: string;
  schema: JsonSchema;
  optional: boolean;
  /** The keys beside it. */
  siblings: string[];
}

export interface Examples extends SchemaField {
  items: ListItem[];
  /** The answer for each of them. */
  values: unknown[];
  /** Records of the same list that the model did not answer for. */
  rest: ListItem[];
  known: string[];
}

const MAX_WORDING = 250;

export const isScalar = (value: unknown): value is Scalar => /^(?:string|number|boolean)$/.test(typeof value);
export const isMissing = (value: unknown): value is null | undefined => value === null || value === undefined;

/** No conversion takes a value out of a text that is far longer. */
export function mayHold(text: string, value: Scalar): boolean {
  return text.length < String(value).length + MAX_WORDING && couldGive(text, value);
}

/** A schema, and whether it takes null. */
export function fieldOf(key: string, schema: JsonSchema, siblings: string[] = [], isRequired = true): SchemaField {
  const branches = branchesOf(schema).filter((branch) => typesOf(branch).join() !== 'null');
  const takesNull = typesOf(schema).includes('null') || branches.length < branchesOf(schema).length;
  const own = branches.length === 1 ? { description: schema.description, ...branches[0] } : schema;
  return { key, schema: own, siblings, optional: takesNull || !isRequired };
}

export function fieldsOf(schema: JsonSchema): SchemaField[] {
  const keys = [...propertiesOf(schema).keys()];
  return [...propertiesOf(schema)].map(([key, each]) =>
    fieldOf(
      key,
      each,
      keys.filter((other) => other !== key),
      requiredOf(schema).includes(key),
    ),
  );
}

export function elementOf({ key, schema }: SchemaField): SchemaField {
  return fieldOf(key, isRecord(schema.items) ? schema.items : {});
}

export function fieldSpecOf({ key, schema }: SchemaField, label: string, { lang }: ReadContext): FieldSpec {
  const [type, ...more] = typesOf(schema).filter((each) => each !== 'null');
  return {
    key,
    type:
      type && more.length === 0 && /^(?:string|number|integer|boolean)$/.test(type)
        ? (type as FieldSpec['type'])
        : 'any',
    format: schema.format as string | undefined,
    choices: (schema.enum as unknown[] | undefined)?.filter(isScalar),
    label: label || undefined,
    lang: lang || undefined,
  };
}

export function scalarsIn(value: unknown): Scalar[] {
  return isScalar(value) ? [value] : Object.values(value ?? {}).flatMap(scalarsIn);
}

export function hiddenIn({ hidden }: DataOutline): AnswerContext['isHidden'] {
  const all = new Set(hidden);
  const hide = (part: Part): void => {
    for (const each of [part, ...(part.table?.rows ?? [])]) all.add(each);
  };
  for (const candidate of hidden) if (!Array.isArray(candidate)) eachPart(candidate as Part, hide);
  const startsHidden = (content: Content | undefined): boolean =>
    isPart(content) && (all.has(content) || startsHidden(content.parts?.find(textOf)));
  return ({ cells, part }) => all.size > 0 && (cells ? all.has(cells) : startsHidden(part));
}
