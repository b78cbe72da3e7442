import { isRecord } from '@engram/base';
import { branchesOf, type JsonSchema, propertiesOf, requiredOf, typesOf } from '@engram/llm';

/** One part of a schema. */
export interface SchemaField {
  key: string;
  schema: JsonSchema;
  optional: boolean;
  /** The keys beside it. */
  siblings: string[];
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
  const siblingsOf = (key: string): string[] => keys.filter((other) => other !== key);
  const required = requiredOf(schema);
  return [...propertiesOf(schema)].map(([key, each]) => fieldOf(key, each, siblingsOf(key), required.includes(key)));
}

export function elementOf({ key, schema }: SchemaField): SchemaField {
  return fieldOf(key, isRecord(schema.items) ? schema.items : {});
}
