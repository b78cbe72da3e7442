import { isRecord } from '@engram/base';
import {
  allowsNull,
  branchesOf,
  choicesOf,
  type JsonSchema,
  propertiesOf,
  requiredOf,
  typesOf,
} from './json-schema.js';

/** A question's schema in the forms that providers take, and the way back from an answer in either form. */
export interface WireSchema {
  /** The caller's schema under an object, which is all that some providers accept at the root. */
  plain: JsonSchema;
  /** The same in the subset that strict providers share. Absent if that would lose answers, as it would a map's. */
  strict: JsonSchema | undefined;
  /** Gives an answer the shape that the caller's schema describes. It never judges the answer. */
  restore(answer: unknown): unknown;
}

const ROOT_KEY = 'result';

/** Keywords that some provider rejects. They tell the model something, so they move into the description. */
const HINTS: readonly string[] = [
  ...['format', 'pattern', 'minLength', 'maxLength'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minItems', 'maxItems', 'uniqueItems'],
];

/** Keywords that shape an answer, and that the strict subset has no way to say. */
const BEYOND_STRICT: readonly string[] = ['allOf', 'prefixItems', 'patternProperties', 'if', '$ref'];

export function toWire(schema: JsonSchema): WireSchema {
  const wrapped = schema.type !== 'object' || branchesOf(schema).length > 0;
  const plain = wrapped ? { type: 'object', properties: { [ROOT_KEY]: schema }, required: [ROOT_KEY] } : schema;
  return {
    plain,
    strict: fitsStrict(plain) ? toStrict(plain) : undefined,
    restore(answer: unknown): unknown {
      const inWrapper = wrapped && isRecord(answer) && Object.keys(answer).join() === ROOT_KEY;
      return dropStandInNulls(inWrapper ? answer[ROOT_KEY] : answer, schema);
    },
  };
}

/** Strict providers require every key, so for a key that may be left out they are told to write `null`. */
function nullMeansAbsent(parent: JsonSchema, key: string, property: JsonSchema): boolean {
  return !requiredOf(parent).includes(key) && !allowsNull(property);
}

function fitsStrict(schema: unknown): boolean {
  if (!isRecord(schema) || BEYOND_STRICT.some((keyword) => keyword in schema)) return false;
  const types = typesOf(schema);
  const branches = branchesOf(schema);
  if (branches.length > 0) return !schema.properties && branches.every(fitsStrict);
  if (types.includes('array') && !fitsStrict(schema.items)) return false;
  if (types.includes('object')) {
    const properties = [...propertiesOf(schema).values()];
    const { additionalProperties: others } = schema;
    const closed = others === false || (others === undefined && properties.length > 0);
    return closed && properties.every(fitsStrict);
  }
  return (
    types.length > 0 || (choicesOf(schema)?.every((choice) => choice === null || typeof choice !== 'object') ?? false)
  );
}

function toStrict(schema: JsonSchema): JsonSchema {
  const hints = HINTS.filter((hint) => hint in schema).map((hint) => `${hint}: ${schema[hint]}`);
  const description = [schema.description, hints.length > 0 && `(${hints.join(', ')})`].filter(Boolean).join(' ');
  const strict: Record<string, unknown> = description ? { description } : {};

  const branches = branchesOf(schema);
  if (branches.length > 0) return { ...strict, anyOf: branches.map(toStrict) };

  const choices = choicesOf(schema);
  const types = typesOf(schema);
  if (types.length === 0) types.push(...new Set(choices?.map((choice) => (choice === null ? 'null' : typeof choice))));
  strict.type = types.length === 1 ? types[0] : types;
  if (choices) strict.enum = choices;
  if (types.includes('array')) strict.items = toStrict(schema.items as JsonSchema);
  if (types.includes('object')) {
    const properties = [...propertiesOf(schema)].map(([key, property]): [string, JsonSchema] => [
      key,
      nullMeansAbsent(schema, key, property) ? orNull(toStrict(property)) : toStrict(property),
    ]);
    strict.properties = Object.fromEntries(properties);
    strict.required = properties.map(([key]) => key);
    strict.additionalProperties = false;
  }
  return strict;
}

function orNull(schema: JsonSchema): JsonSchema {
  return schema.anyOf
    ? { ...schema, anyOf: [...branchesOf(schema), { type: 'null' }] }
    : { anyOf: [schema, { type: 'null' }] };
}

function dropStandInNulls(value: unknown, schema: JsonSchema): unknown {
  const shape = branchFor(value, schema);
  if (!shape) return value;
  if (Array.isArray(value)) return value.map((item) => dropStandInNulls(item, shape.items as JsonSchema));

  const properties = propertiesOf(shape);
  const entries = Object.entries(value as object).flatMap(([key, item]) => {
    const property = properties.get(key);
    if (!property) return [[key, item]];
    return item === null && nullMeansAbsent(shape, key, property) ? [] : [[key, dropStandInNulls(item, property)]];
  });
  return Object.fromEntries(entries);
}

/** The part of `schema` that describes this list or object. In a union, keys and tags tell the objects apart. */
function branchFor(value: unknown, schema: JsonSchema): JsonSchema | undefined {
  const shapes = alternatives(schema);
  if (Array.isArray(value)) return shapes.find((shape) => isRecord(shape.items));
  if (!isRecord(value)) return undefined;

  const objects = shapes.filter((shape) => shape.properties);
  const fits = (shape: JsonSchema): boolean => {
    const properties = propertiesOf(shape);
    return Object.entries(value).every(([key, item]) => {
      const property = properties.get(key);
      return property && (item === null || (choicesOf(property)?.includes(item) ?? true));
    });
  };
  return objects.length === 1 ? objects[0] : objects.find(fits);
}

function alternatives(schema: JsonSchema): JsonSchema[] {
  return [schema, ...branchesOf(schema).flatMap(alternatives)];
}
