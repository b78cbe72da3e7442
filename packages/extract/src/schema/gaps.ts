// Finds the values that are missing. A schema that coerces would make 0, "null" or 1970 of them.
import { isRecord } from '@engram/base';
import { allowsNull, branchesOf, type JsonSchema, propertiesOf, requiredOf, typesOf } from '@engram/llm';
import type { Issue } from './issues.js';
import type { SchemaNode } from './json.js';

export function gapsIn(schema: JsonSchema, value: unknown, path: PropertyKey[] = []): Issue[] {
  const types = typesOf(schema);
  const isBlank = value === '' && types.length > 0 && !types.includes('string');
  const isAbsent = (value === null || value === undefined) && !allowsNull(schema) && schema.default === undefined;
  if (isBlank || isAbsent) return [{ code: 'invalid_type', path, message: 'is missing', expected: types.join(' or ') }];
  const branches = branchesOf(schema).filter((branch) => !isRecord(value) || isTagged(branch, value));
  if (branches.length > 0) {
    const all = branches.map((branch) => gapsIn(branch, value, path));
    return all.some((gaps) => gaps.length === 0) ? [] : (all[0] ?? []);
  }
  const below = (inner: unknown, held: unknown, key: PropertyKey): Issue[] =>
    isRecord(inner) ? gapsIn(inner, held, [...path, key]) : [];
  if (Array.isArray(value))
    return value.flatMap((item, at) => below((schema.prefixItems as unknown[])?.[at] ?? schema.items, item, at));
  if (!isRecord(value)) return [];
  const properties = propertiesOf(schema);
  return [...new Set([...requiredOf(schema), ...Object.keys(value)])].flatMap((key) =>
    below(properties.get(key) ?? schema.additionalProperties, value[key], key),
  );
}

/** Whether this is a branch for objects, and none of its constants contradicts the value. */
function isTagged(branch: JsonSchema, value: SchemaNode): boolean {
  const fits = ([key, property]: [string, JsonSchema]): boolean =>
    value[key] === undefined || ((property.enum as unknown[] | undefined)?.includes(value[key]) ?? true);
  return typesOf(branch).includes('object') && [...propertiesOf(branch)].every(fits);
}
