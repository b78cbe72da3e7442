// One interface for Zod 3 and Zod 4. Their converters are large, so they load on first use.
import { isRecord, lazily } from '@engram/base';
import { propertiesOf, requiredOf, typesOf } from '@engram/llm';
import type { $ZodType } from 'zod/v4/core';
import type { Issue } from './issues.js';
import { badSchema, type SchemaNode } from './json.js';

export type ParseResult = { success: true; data: unknown } | { success: false; error: { issues: Issue[] } };

export interface Parser {
  safeParse(value: unknown): ParseResult;
  safeParseAsync(value: unknown): Promise<ParseResult>;
}

/** Marks, until the schema is normalised, a string that the caller's schema wants as another thing. */
export const REVIVE = 'x-engram-revive';

export interface Described {
  json: SchemaNode;
  /** Whether the caller's own functions run in a parse. They may be async, and must not be run twice. */
  custom: boolean;
  coerces: boolean;
}

const DATE = { type: 'string', format: 'date-time', [REVIVE]: 'date' };
const BIGINT = { type: 'string', pattern: '^-?\\d+$', [REVIVE]: 'bigint' };
const ANY_VALUE = { type: ['object', 'array', 'string', 'number', 'boolean', 'null'] };
const NOT_JSON = /^(?:map|set|symbol|function|promise|file|nan)$/;

export function isZod(value: unknown): value is Parser & SchemaNode {
  return isRecord(value) && typeof value.safeParseAsync === 'function' && ('_zod' in value || '_def' in value);
}

export function describeZod(schema: Parser & SchemaNode): Promise<Described> {
  return '_zod' in schema ? describeZod4(schema as unknown as $ZodType) : describeZod3(schema);
}

function checkKind(kind: string): void {
  const remedy = 'Ask for plain data, and make it in a .transform().';
  if (NOT_JSON.test(kind)) throw badSchema(`the schema holds a ${kind}, which JSON cannot`, remedy);
}

const loadCore = lazily(() => import('zod/v4/core'));
const loadClassic = lazily(() => import('zod'));
const loadConverter = lazily(() => import('zod-to-json-schema'));

async function describeZod4(schema: $ZodType): Promise<Described> {
  const { toJSONSchema, globalRegistry } = await loadCore();
  let [custom, coerces] = [false, false];
  const json = toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      checkKind(def.type);
      custom ||= /^(?:pipe|transform|custom)$/.test(def.type);
      custom ||= def.checks?.some((check) => check._zod.def.check === 'custom') ?? false;
      coerces ||= 'coerce' in def && def.coerce === true;
      if (def.type === 'date') Object.assign(jsonSchema, DATE);
      if (def.type === 'bigint') Object.assign(jsonSchema, BIGINT, { format: undefined });
      // Zod's patterns for these run to hundreds of characters, and tell a model nothing more than the format does.
      if (/^(?:date|date-time|email|uuid)$/.test(jsonSchema.format ?? '')) delete jsonSchema.pattern;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // An older copy of Zod keeps descriptions in a registry of its own.
      const { description } = zodSchema as { description?: string };
      if (description && !globalRegistry.has(zodSchema)) jsonSchema.description ??= description;
    },
  });
  return { json: { ...json }, custom, coerces };
}

/** The parts of a Zod 3 definition that are read here. */
interface Def3 {
  description?: string;
  typeName?: string;
  coerce?: boolean;
  innerType?: { _def: Def3 };
  /** What a refinement or a transform wraps. */
  schema?: { _def: Def3 };
  in?: { _def: Def3 };
  shape?: () => Record<string, { _def: Def3 }>;
}

function isCoerced(def: Def3): boolean {
  const inner = def.schema ?? def.in;
  return inner ? isCoerced(inner._def) : def.coerce === true;
}

async function describeZod3(schema: Parser): Promise<Described> {
  const { zodToJsonSchema, ignoreOverride } = await loadConverter();
  let [custom, coerces] = [false, false];
  const json = zodToJsonSchema(schema as never, {
    pipeStrategy: 'input',
    removeAdditionalStrategy: 'strict',
    allowedAdditionalProperties: undefined,
    override(def) {
      const kind = ((def as Def3).typeName ?? '').replace('Zod', '').toLowerCase();
      checkKind(kind);
      custom ||= kind === 'effects' || kind === 'pipeline';
      coerces ||= isCoerced(def);
      // The converter does not look inside a nullable bigint.
      const isBig = kind === 'nullable' && (def as Def3).innerType?._def.typeName === 'ZodBigInt';
      const revived = kind === 'date' ? DATE : kind === 'bigint' ? BIGINT : isBig && { ...BIGINT, nullable: true };
      return revived ? ({ ...revived, description: def.description } as never) : ignoreOverride;
    },
    // The converter takes a field for optional if it parses `undefined`, as a coerced string does.
    postProcess(described, def) {
      const fields = Object.entries((def as Def3).shape?.() ?? {});
      const coerced = fields.flatMap(([key, field]) => (isCoerced(field._def) ? key : []));
      if (!described || coerced.length === 0) return described;
      return { ...described, required: [...new Set([...requiredOf(described as SchemaNode), ...coerced])] } as never;
    },
  });
  return { json: json as SchemaNode, custom, coerces };
}

/** Zod requires only the keys that are described. */
function withRequired(_: string, node: unknown): unknown {
  if (!isRecord(node) || !Array.isArray(node.required) || !typesOf(node).includes('object')) return node;
  const other = isRecord(node.additionalProperties) ? node.additionalProperties : ANY_VALUE;
  const missing = requiredOf(node).filter((key) => !propertiesOf(node).has(key));
  return { ...node, properties: Object.fromEntries([...propertiesOf(node), ...missing.map((key) => [key, other])]) };
}

/** JSON Schema is validated by Zod too: it is fast, and both kinds of schema then give the same messages. */
export async function parserOf(json: SchemaNode): Promise<Parser> {
  const { fromJSONSchema, registry } = await loadClassic();
  try {
    // Zod rejects a relative URL under this format.
    const lenient = JSON.stringify(json).replaceAll('"format":"uri-reference"', '"x-format":"uri-reference"');
    return fromJSONSchema(JSON.parse(lenient, withRequired), { registry: registry() }) as Parser;
  } catch (cause) {
    const remedy = 'Leave that out, or write the schema in Zod and use .refine().';
    throw badSchema(`the JSON Schema cannot be used: ${(cause as Error).message}`, remedy, cause);
  }
}
