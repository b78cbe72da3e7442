// A JSON Schema that is written in YAML or JSON.
import { closestName, EngramError } from '@engram/base';
import { compileSchema } from '@engram/extract';
import { isMap, isScalar, isSeq } from 'yaml';
import { readText } from './read-text.js';
import { YamlFile, type YamlNode } from './yaml-file.js';

export type SchemaObject = Record<string, unknown>;

/** What a position in a schema holds. In `text`, a word such as `007` or `null` is not converted. */
type SourcePosition = 'schema' | 'schemas by name' | 'text' | 'value';

const each = (part: SourcePosition, keywords: string): [string, SourcePosition][] =>
  keywords.split(' ').map((keyword) => [keyword, part]);

const KEYWORDS = new Map([
  ...each('text', 'type required description title format pattern $ref $schema $id $comment'),
  ...each('schemas by name', 'properties patternProperties $defs definitions'),
  ...each('schema', 'items prefixItems additionalItems additionalProperties propertyNames contains'),
  ...each('schema', 'anyOf oneOf allOf not if then else'),
  ...each('value', 'enum const default examples example nullable'),
  ...each('value', 'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength'),
  ...each('value', 'minItems maxItems uniqueItems minProperties maxProperties readOnly writeOnly deprecated id'),
]);
const TYPED_LIKE_SCHEMA = ['enum', 'const', 'default', 'examples'];

function toJson(file: YamlFile, given: YamlNode, part: SourcePosition, depth: number): unknown {
  const node = file.resolveAlias(given, depth);
  if (isSeq(node)) return (node.items as YamlNode[]).map((item) => toJson(file, item, part, depth + 1));
  if (!isMap(node))
    return part === 'text' || !isScalar(node) || typeof node.value === 'string'
      ? file.text(node, 'a value')
      : node.value;
  const fields = file.fields(node, 'a schema');
  const type = fields.get('type')?.value;
  const isText = isScalar(type) && file.text(type, 'a type') === 'string';
  const partOf = (name: string, key: YamlNode): SourcePosition => {
    if (part !== 'schema') return part === 'schemas by name' ? 'schema' : 'value';
    // JSON Schema ignores a keyword that it does not know, so a misspelt one would quietly mean nothing.
    if (!KEYWORDS.has(name) && !name.startsWith('x-') && name.length < 30 && closestName(name, [...KEYWORDS.keys()]))
      throw file.unknownKey(key, name, 'a schema', [...KEYWORDS.keys()]);
    return isText && TYPED_LIKE_SCHEMA.includes(name) ? 'text' : (KEYWORDS.get(name) ?? 'value');
  };
  return Object.fromEntries(
    [...fields].map(([name, { key, value }]) => [name, toJson(file, value, partOf(name, key), depth + 1)]),
  );
}

export async function schemaAt(file: YamlFile, node: YamlNode): Promise<SchemaObject> {
  const schema = toJson(file, node, 'schema', 0);
  try {
    await compileSchema(schema);
    return schema as SchemaObject;
  } catch (error) {
    if (!(error instanceof EngramError)) throw error;
    const remedy = 'Write a JSON Schema, such as { type: number } or { type: array, items: { type: string } }.';
    throw file.errorAt(node, error.summary, remedy);
  }
}

export async function readSchema(path: string): Promise<SchemaObject> {
  const file = new YamlFile(path, await readText(path));
  return schemaAt(file, file.root);
}
