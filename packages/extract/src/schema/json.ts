// What the files of this folder share about JSON Schema.
import { EngramConfigError } from '@engram/base';

export type SchemaNode = Record<string, unknown>;

export function typeOfValue(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

const USUAL_REMEDY =
  "Pass a Zod schema, such as z.object({ name: z.string() }), or a JSON Schema, such as { type: 'object', properties: { name: { type: 'string' } } }.";

export function badSchema(summary: string, remedy: string = USUAL_REMEDY, cause?: unknown): EngramConfigError {
  return new EngramConfigError('invalid_argument', summary, { remedy, cause });
}
