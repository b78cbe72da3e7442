/** A JSON Schema as a plain object, with no `$ref`. */
export type JsonSchema = { readonly [keyword: string]: unknown };

export function typesOf(schema: JsonSchema): string[] {
  return [schema.type ?? (schema.properties ? 'object' : [])].flat() as string[];
}

export function branchesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf ?? []) as JsonSchema[];
}

/** A map, so that a property such as `constructor` is not found on the prototype. */
export function propertiesOf(schema: JsonSchema): Map<string, JsonSchema> {
  return new Map(Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>));
}

export function requiredOf(schema: JsonSchema): string[] {
  return (schema.required ?? []) as string[];
}

export function choicesOf(schema: JsonSchema): unknown[] | undefined {
  return schema.const === undefined ? (schema.enum as unknown[] | undefined) : [schema.const];
}

export function allowsNull(schema: JsonSchema): boolean {
  const types = typesOf(schema);
  const branches = branchesOf(schema);
  if (branches.length > 0) return branches.some(allowsNull);
  return choicesOf(schema)?.includes(null) ?? (types.length === 0 || types.includes('null'));
}
