// The learner's inputs: a model's answer, paired with the records that it came from.

import type { DataOutline } from '@engram/dom';
import { typesOf } from '@engram/llm';
import { type Content, eachPart, type Part, textOf } from '@engram/protocol/snapshot';
import { couldGive, type FieldSpec, type Scalar } from '../convert/index.js';
import type { RecordSelection } from '../intent/selection.js';
import type { ListItem } from '../page/lists.js';
import { isPart } from '../page/parts.js';
import type { ReadScope } from '../run/scope.js';
import type { SchemaField } from '../schema/fields.js';

/** A field that is to be learned, with the filters and limits that the intent asks for. */
export interface LearnScope extends ReadScope, SchemaField {
  selection: RecordSelection;
}

/** The same, with a model's answer. */
export interface Examples extends LearnScope {
  /** The answer for each of the records. */
  values: unknown[];
  /** Records of the same list that the model did not answer for. */
  rest: ListItem[];
  /** The model said that it filtered, ranked or limited. */
  selected: boolean;
  /** Whether a record was left out of the outline that the model saw. */
  isHidden(item: ListItem): boolean;
  /** Every value in the whole answer. These are data, so none can be a label. */
  answered: ReadonlySet<unknown>;
  /** Why each attempt failed. The first is reported. */
  failures: string[];
}

const MAX_WORDING = 250;

export const isScalar = (value: unknown): value is Scalar => /^(?:string|number|boolean)$/.test(typeof value);
export const isMissing = (value: unknown): value is null | undefined => value === null || value === undefined;

/** No conversion takes a value out of a text that is far longer. */
export function mayHold(text: string, value: Scalar): boolean {
  return text.length < String(value).length + MAX_WORDING && couldGive(text, value);
}

export function fieldSpecOf({ key, schema, lang }: LearnScope, label: string): FieldSpec {
  const type = String(typesOf(schema).filter((each) => each !== 'null'));
  return {
    key,
    type: /^(?:string|number|integer|boolean)$/.test(type) ? (type as FieldSpec['type']) : 'any',
    format: schema.format as string | undefined,
    choices: (schema.enum as unknown[] | undefined)?.filter(isScalar),
    label: label || undefined,
    lang: lang || undefined,
  };
}

export function scalarsIn(value: unknown): Scalar[] {
  return isScalar(value) ? [value] : Object.values(value ?? {}).flatMap(scalarsIn);
}

export function hiddenIn({ hidden }: DataOutline): Examples['isHidden'] {
  const all = new Set(hidden);
  const hide = (part: Part): void => {
    for (const each of [part, ...(part.table?.rows ?? [])]) all.add(each);
  };
  for (const candidate of hidden) if (!Array.isArray(candidate)) eachPart(candidate as Part, hide);
  const startsHidden = (content: Content | undefined): boolean =>
    isPart(content) && (all.has(content) || startsHidden(content.parts?.find(textOf)));
  return ({ cells, part }) => all.size > 0 && (cells ? all.has(cells) : startsHidden(part));
}
