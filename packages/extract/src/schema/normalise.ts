// Rewrites any dialect of JSON Schema into one plain form, so that nothing after it needs to know the dialects.

import { unescape as percentDecode } from 'node:querystring';
import { isRecord } from '@engram/base';
import { branchesOf, type JsonSchema, propertiesOf, requiredOf, typesOf } from '@engram/llm';
import { badSchema, type SchemaNode, typeOfValue } from './json.js';

const TYPES: readonly string[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

/** How many times a recursive schema is repeated inside itself, and how large that may make it. */
const MAX_DEPTH = 4;
const MAX_NODES = 5000;

const DROPPED = new Set('$schema $id id $anchor $comment $defs definitions $ref nullable discriminator'.split(' '));
const ONE = new Set('items additionalProperties propertyNames contains not if then else'.split(' '));
const LIST = new Set(['anyOf', 'oneOf', 'allOf', 'prefixItems']);
const MAP = new Set(['properties', 'patternProperties', 'dependentSchemas']);
const ANNOTATIONS = new Set(['description', 'title', 'default', 'examples', 'example', 'deprecated', 'readOnly']);

/** Keywords that imply a type that was left out. */
const TYPE_KEYWORDS: Record<string, string[]> = {
  object: ['properties', 'additionalProperties', 'patternProperties', 'required'],
  array: ['items', 'prefixItems', 'minItems', 'maxItems'],
  string: ['pattern', 'minLength', 'maxLength'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
};

interface SchemaWalk {
  root: SchemaNode;
  /** The ancestors of the schema that is being visited. */
  open: SchemaNode[];
  nodes: number;
}

export function normalise(root: SchemaNode): JsonSchema {
  const schema = visit(root, '', { root, open: [], nodes: 0 });
  if (!schema)
    throw badSchema('the schema contains itself without end', 'Make its recursive field optional, or a list.');
  return schema;
}

/** `undefined` where recursion is cut off. Whatever holds that place does without it, if it can. */
function visit(source: unknown, path: string, walk: SchemaWalk): SchemaNode | undefined {
  if (typeof source === 'boolean') return source ? {} : { not: {} };
  const where = path ? `the schema at ${path}` : 'the schema';
  if (!isRecord(source)) throw badSchema(`${where} is ${JSON.stringify(source)}, which is not a schema`);
  if ('_zod' in source || '_def' in source)
    throw badSchema(`${where} is a Zod schema inside a JSON Schema`, 'Write the whole schema in one or the other.');
  if (walk.open.filter((outer) => outer === source).length >= MAX_DEPTH) return undefined;
  if (++walk.nodes > MAX_NODES)
    throw badSchema('the schema is too large once its references are written out', 'Ask only for the fields you need.');
  walk.open.push(source);
  const own = children(modern(source), path, walk);
  const target = typeof source.$ref === 'string' ? visit(resolve(source.$ref, walk.root), path, walk) : {};
  walk.open.pop();
  if (!own || !target) return undefined;

  const { allOf = [], ...rest } = own;
  const node = typed(collapsed([target, ...(allOf as SchemaNode[]), rest].reduce(merged)), where);
  return source.nullable === true ? orNull(node) : node;
}

function resolve(ref: string, root: SchemaNode): unknown {
  const steps = ref.split('/').map((step) => percentDecode(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  const step = (at: unknown, key: string): unknown =>
    at && Object.hasOwn(at, key) ? (at as SchemaNode)[key] : undefined;
  const named = Object.values({ ...(root.definitions as SchemaNode), ...(root.$defs as SchemaNode) }).find(
    (each) => isRecord(each) && (each.$id === ref || `#${each.$anchor}` === ref),
  );
  const target =
    named ?? (steps[0] === '#' || steps[0] === `${root.$id}#` ? steps.slice(1).reduce(step, root) : undefined);
  if (target !== undefined) return target;
  throw badSchema(
    `the schema refers to "${ref}", which is not in it`,
    'Put that schema under $defs. Nothing is fetched.',
  );
}

/** The older drafts' ways to say the same thing. */
function modern(source: SchemaNode): SchemaNode {
  const { additionalItems, unevaluatedProperties, ...node } = source;
  if (Array.isArray(node.items)) Object.assign(node, { prefixItems: node.items, items: additionalItems });
  node.additionalProperties ??= unevaluatedProperties;
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (node[flag] === true) Object.assign(node, { [flag]: node[bound], [bound]: undefined });
    else if (node[flag] === false) node[flag] = undefined;
  }
  return node;
}

function children(source: SchemaNode, path: string, walk: SchemaWalk): SchemaNode | undefined {
  const node: SchemaNode = {};
  const below = (step: string): string => (path ? `${path}.${step}` : step);
  if (source.required !== undefined && !Array.isArray(source.required))
    throw badSchema(
      `${below('required')} is not a list`,
      "List the required keys on their object: required: ['name'].",
    );
  for (const [keyword, value] of Object.entries(source)) {
    if (value === undefined || DROPPED.has(keyword)) continue;
    if ((LIST.has(keyword) || keyword === 'enum') && !Array.isArray(value))
      throw badSchema(`${below(keyword)} is not a list`);
    if (MAP.has(keyword) && !isRecord(value)) throw badSchema(`${below(keyword)} is not an object`);
    if (ONE.has(keyword) && typeof value !== 'boolean') {
      const child = visit(value, below(keyword), walk);
      if (child) node[keyword] = child;
      else if (keyword === 'items') Object.assign(node, { items: {}, maxItems: 0 });
      else node[keyword] = false;
    } else if (LIST.has(keyword)) {
      const all = (value as unknown[]).map((each, at) => visit(each, below(`${keyword}[${at}]`), walk));
      const kept = all.filter(Boolean);
      if (kept.length < (keyword.endsWith('Of') && keyword !== 'allOf' ? 1 : all.length)) return undefined;
      node[keyword] = kept;
    } else if (MAP.has(keyword)) {
      const all = Object.entries(value as SchemaNode).map(
        ([key, each]) => [key, visit(each, below(`${keyword}.${key}`), walk)] as const,
      );
      if (all.some(([key, child]) => !child && requiredOf(source).includes(key))) return undefined;
      node[keyword] = Object.fromEntries(all.filter(([, child]) => child));
    } else if (!(keyword in node)) node[keyword] = value;
  }
  return node;
}

/** The intersection of two schemas. What cannot be merged stays in `allOf`. */
function merged(one: SchemaNode, other: SchemaNode): SchemaNode {
  const node = { ...one };
  for (const [keyword, value] of Object.entries(other)) {
    const held = node[keyword];
    if (held === undefined || ANNOTATIONS.has(keyword) || JSON.stringify(held) === JSON.stringify(value))
      node[keyword] = value;
    else if (keyword === 'required') node.required = [...new Set([...requiredOf(one), ...requiredOf(other)])];
    else if (keyword === 'items' && isRecord(held) && isRecord(value)) node.items = merged(held, value);
    else if (keyword === 'enum') node.enum = (held as unknown[]).filter((each) => (value as unknown[]).includes(each));
    else if (/^(?:min|exclusiveMin)/.test(keyword)) node[keyword] = Math.max(Number(held), Number(value));
    else if (/^(?:max|exclusiveMax)/.test(keyword)) node[keyword] = Math.min(Number(held), Number(value));
    else if (keyword === 'type') node.type = sharedTypes(typesOf(one), typesOf(other));
    else if (keyword === 'properties') {
      const first = propertiesOf(one);
      const second = [...propertiesOf(other)].map(([key, each]) => [key, merged(first.get(key) ?? {}, each)]);
      node.properties = Object.fromEntries([...first, ...second]);
    } else {
      // Zod checks nothing of a schema that has no type.
      const type = other.type ?? one.type;
      node.allOf = [...((node.allOf ?? []) as SchemaNode[]), { ...(type ? { type } : {}), [keyword]: value }];
    }
  }
  return node;
}

function sharedTypes(one: string[], other: string[]): string | string[] {
  const within = (types: string[], type: string): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  const shared = TYPES.filter(
    (type) => within(one, type) && within(other, type) && (one.includes(type) || other.includes(type)),
  );
  if (shared.length === 0) throw badSchema(`the schema asks for a value that is both ${one} and ${other}`);
  return shared.length === 1 ? (shared[0] as string) : shared;
}

/** A union of one schema and null, of constants, or of bare types, needs no branches. */
function collapsed(node: SchemaNode): SchemaNode {
  const keyword = node.anyOf ? 'anyOf' : 'oneOf';
  const { [keyword]: listed, ...rest } = node;
  if (!listed) return node;
  const branches = (listed as SchemaNode[])
    .flatMap((branch) =>
      branch.anyOf && keyword === 'anyOf' && hasOnly(branch, 'anyOf') ? (branch.anyOf as SchemaNode[]) : [branch],
    )
    .filter((branch) => JSON.stringify(branch) !== '{"not":{}}');
  const real = branches.filter((branch) => branch.type !== 'null');
  const nullable = (schema: SchemaNode): SchemaNode => (real.length < branches.length ? orNull(schema) : schema);
  if (real.length === 0) return merged(branches[0] ?? { not: {} }, rest);
  if (real.length === 1) return merged(nullable(real[0] as SchemaNode), rest);
  if (real.every((branch) => branch.enum && hasOnly(branch, 'enum', 'type')))
    return merged(nullable(typed({ enum: real.flatMap((branch) => branch.enum) }, '')), rest);
  if (real.every((branch) => branch.type && hasOnly(branch, 'type')))
    return merged({ type: branches.flatMap(typesOf) }, rest);
  return { ...rest, [keyword]: branches };
}

function hasOnly(node: SchemaNode, ...keywords: string[]): boolean {
  return Object.keys(node).every((keyword) => keywords.includes(keyword));
}

function orNull(node: SchemaNode): SchemaNode {
  const branches = branchesOf(node);
  const result = { ...node };
  if (node.type) result.type = [...new Set([...typesOf(node), 'null'])];
  if (node.enum) result.enum = [...new Set([...(node.enum as unknown[]), null])];
  if (node.allOf) result.allOf = (node.allOf as SchemaNode[]).map(orNull);
  if (branches.length > 0 && !branches.some((branch) => typesOf(branch).includes('null')))
    result[node.anyOf ? 'anyOf' : 'oneOf'] = [...branches, { type: 'null' }];
  return result;
}

function typed(source: SchemaNode, where: string): SchemaNode {
  const { const: constant, ...node } = source;
  if (constant !== undefined) node.enum = [constant];
  const wrong = typesOf(node).find((type) => !TYPES.includes(type));
  const remedy = `Use one of: ${TYPES.join(', ')}.`;
  if (wrong !== undefined)
    throw badSchema(`${where} has the type ${JSON.stringify(wrong)}, which JSON Schema does not have`, remedy);
  const implied = node.enum
    ? (node.enum as unknown[]).map(typeOfValue)
    : Object.keys(TYPE_KEYWORDS).filter((type) => TYPE_KEYWORDS[type]?.some((keyword) => keyword in node));
  const isFormatted = /^(?:date|date-time|time|email|uri|uuid)$/.test(String(node.format));
  if (implied.length === 0 && isFormatted) implied.push('string');
  const given = node.type ? typesOf(node) : node.anyOf || node.oneOf ? [] : implied;
  const types = TYPES.filter((type) => given.includes(type));
  if (node.required && requiredOf(node).length === 0) delete node.required;
  if (types.length === 0) return node;
  const { type: _, ...rest } = node;
  return { type: types.length === 1 ? types[0] : types, ...rest };
}
