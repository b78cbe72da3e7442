// What the files of this folder share about JSON Schema.
import { EngramConfigError } from '@engram/base';
import type { JsonSchema } from '@engram/llm';

export type SchemaNode = Record<string, unknown>;

// In `extract` a record is one of a list, so the test goes by JSON's own word.
export { isRecord as isObject } from '@engram/base';

export function typeOfValue(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export function typesOf(schema: JsonSchema): string[] {
  return [schema.type ?? []].flat() as string[];
}

export function branchesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf ?? []) as JsonSchema[];
}

export function propertiesOf(schema: JsonSchema): Record<string, JsonSchema> {
  return (schema.properties ?? {}) as Record<string, JsonSchema>;
}

export function requiredOf(schema: JsonSchema): string[] {
  return (schema.required ?? []) as string[];
}

const USUAL_REMEDY =
  "Pass a Zod schema, such as z.object({ name: z.string() }), or a JSON Schema, such as { type: 'object', properties: { name: { type: 'string' } } }.";

export function badSchema(summary: string, remedy: string = USUAL_REMEDY, cause?: unknown): EngramConfigError {
  return new EngramConfigError('invalid_argument', summary, { remedy, cause });
}
