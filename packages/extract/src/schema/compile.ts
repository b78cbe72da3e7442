// A caller's schema, of whichever kind, as the three things that `extract` needs of it.

import { createHash } from 'node:crypto';
import { EngramError, isRecord, memoised } from '@engram/base';
import type { JsonSchema } from '@engram/llm';
import { gapsIn } from './gaps.js';
import { linesOf } from './issues.js';
import { badSchema, type SchemaNode } from './json.js';
import { normalise } from './normalise.js';
import { type Prepare, preparerOf } from './prepare.js';
import { describeZod, isZod, type ParseResult, parserOf, REVIVE } from './zod.js';

/** A Zod 4 schema (classic or mini), a Zod 3 schema, or a JSON Schema. */
export type Schema =
  | { readonly _zod: { readonly output: unknown } }
  | { readonly _output: unknown; readonly _def: unknown }
  | { readonly [keyword: string]: unknown }
  // An interface, such as JSONSchema7, has no index signature.
  | { readonly type?: unknown; readonly $ref?: unknown };

/** Zod's output type, or `unknown` for a JSON Schema. */
export type Infer<S extends Schema> = S extends { readonly _zod: { readonly output: infer Output } }
  ? Output
  : S extends { readonly _output: infer Output }
    ? Output
    : unknown;

export interface CompiledSchema {
  /** The input side, with no references, `const` as `enum`, and null in type lists wherever it can be. */
  json: JsonSchema;
  /** Equal for equal schemas, whatever the order of their keys. */
  fingerprint: string;
  /** Takes plain JSON. Gives the caller's value, or short messages such as `[3].price: expected number, got string`. */
  validate(value: unknown): Promise<{ value: unknown } | { issues: string[] }>;
}

type Parse = (value: unknown) => ParseResult | Promise<ParseResult>;

const STRUCTURAL_KEYWORDS =
  'type properties items prefixItems additionalProperties enum const anyOf oneOf allOf $ref'.split(' ');
const ANNOTATIONS = /^(?:\$schema|description|title|default|examples)$/;

const BY_ZOD_SCHEMA = new WeakMap<object, Promise<CompiledSchema>>();
/** By their text, since JSON Schemas are often built anew for each call, and one that is kept may be changed. */
const fromJsonText = memoised((text) => fromJson(JSON.parse(text)));

export async function compileSchema(schema: unknown): Promise<CompiledSchema> {
  if (!isZod(schema)) return fromJsonText(JSON.stringify(normalise(checked(schema))));
  const compiled = BY_ZOD_SCHEMA.get(schema) ?? fromZod(schema);
  BY_ZOD_SCHEMA.set(schema, compiled);
  return compiled;
}

function checked(schema: unknown): SchemaNode {
  if (Array.isArray(schema))
    throw badSchema('the schema is an array', "Write z.array(item), or { type: 'array', items }.");
  if (!isRecord(schema))
    throw badSchema(`the schema is ${schema == null ? schema : `a ${typeof schema}`}, not an object`);
  if (Object.values(schema).some(isZod))
    throw badSchema('the schema is a plain object of Zod fields', 'Wrap it: z.object({ … }).');
  const keys = Object.keys(schema);
  const shown = keys.slice(0, 5).map((key) => `"${key}"`);
  if (!keys.some((key) => STRUCTURAL_KEYWORDS.includes(key)) && !keys.every((key) => ANNOTATIONS.test(key)))
    throw badSchema(`the schema has no "type", only ${shown.join(', ')}`);
  const prototype = Object.getPrototypeOf(schema);
  const foreign = '~standard' in schema && (schema['~standard'] as SchemaNode).vendor !== 'zod';
  if (foreign || (prototype !== null && Object.getPrototypeOf(prototype) !== null))
    throw badSchema('the schema is neither from Zod nor a JSON Schema', 'Convert it to a JSON Schema, and pass that.');
  return schema;
}

async function fromZod(schema: Parameters<typeof describeZod>[0]): Promise<CompiledSchema> {
  const { json, custom, coerces } = await describeZod(schema).catch((cause: unknown) => {
    if (cause instanceof EngramError) throw cause;
    throw badSchema(`the Zod schema cannot be described in JSON: ${(cause as Error).message}`, undefined, cause);
  });
  const marked = normalise(json);
  const text = JSON.stringify(marked, (key, value) =>
    key === REVIVE ? undefined : typeof value === 'bigint' ? String(value) : value,
  );
  // An async parse is several times slower, so it is kept for the schemas that may need it.
  const parse: Parse = custom ? (value) => schema.safeParseAsync(value) : (value) => schema.safeParse(value);
  const guarded: Parse = (value) => {
    const issues = gapsIn(marked, value);
    return issues.length > 0 ? { success: false, error: { issues } } : parse(value);
  };
  return assemble(JSON.parse(text), preparerOf(marked), coerces ? guarded : parse);
}

async function fromJson(json: SchemaNode): Promise<CompiledSchema> {
  const parser = await parserOf(json);
  return assemble(json, preparerOf(json), (value) => parser.safeParse(value));
}

function assemble(json: JsonSchema, prepare: Prepare | undefined, parse: Parse): CompiledSchema {
  return {
    json,
    fingerprint: createHash('sha256').update(canonical(json)).digest('hex').slice(0, 32),
    async validate(value) {
      const outcome = await parse(prepare ? prepare(value) : value);
      return outcome.success ? { value: outcome.data } : { issues: linesOf(outcome.error.issues, value) };
    },
  };
}

function canonical(value: unknown, keyword?: string): string {
  if (Array.isArray(value)) {
    const items = value.map((item) => canonical(item));
    return `[${keyword === 'required' || keyword === 'enum' ? items.sort() : items}]`;
  }
  if (!isRecord(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key], key)}`)}}`;
}
