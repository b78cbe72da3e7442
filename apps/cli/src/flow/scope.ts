// The variables that each step of a flow may use: those that are given, and what earlier steps have extracted.
import { closestName, isRecord, plainText, type Variables } from '@engram/base';
import { howToGive } from '../job/variables.js';
import type { SchemaObject } from './schema.js';
import type { YamlFile, YamlNode } from './yaml-file.js';

interface Result {
  schema: SchemaObject;
  node: YamlNode;
  isConditional: boolean;
}

/** The result that `order.total` or `rows.0.name` begins with, and the path inside it. */
export function pathIn(name: string, results: Iterable<string>): [result: string, path: string[]] | undefined {
  const result = [...results].findLast((each) => name === each || name.startsWith(`${each}.`));
  return result === undefined ? undefined : [result, name.slice(result.length).split('.').slice(1)];
}

/** Why the path does not lead to one value, with the remedy. What the schema leaves open is checked when the step runs. */
function faultIn(schema: unknown, [key, ...rest]: string[], at: string): [problem: string, remedy: string] | undefined {
  if (!isRecord(schema)) return undefined;
  const [types, keys] = [[schema.type].flat(), Object.keys(schema.properties ?? {})];
  if (types.includes('array')) {
    if (key !== undefined && /^\d+$/.test(key)) return faultIn(schema.items, rest, `${at}.${key}`);
    return [`"${at}" is a list`, `Name one item, as in {{${at}.0}} for the first.`];
  }
  if (!types.includes('object'))
    return key === undefined || schema.type === undefined ? undefined : [`"${at}" has no fields`, `Write {{${at}}}.`];
  if (key === undefined) return [`"${at}" has several values`, `Name one, as in {{${at}.${keys[0] ?? 'name'}}}.`];
  if (keys.includes(key)) return faultIn((schema.properties as SchemaObject)[key], rest, `${at}.${key}`);
  return schema.properties
    ? [`"${at}" has no field "${key}"`, `Its fields are: ${keys.join(', ') || 'none'}.`]
    : undefined;
}

export class VariableScope {
  /** The step that is being read may be left out. */
  isConditional = false;
  variables: Variables;
  readonly #file: YamlFile;
  readonly #given: Variables;
  readonly #used = new Map<string, YamlNode>();
  readonly #results = new Map<string, Result>();

  constructor(file: YamlFile, given: Variables) {
    this.#file = file;
    this.#given = this.variables = given;
  }

  get used(): string[] {
    return [...this.#used.keys()];
  }

  get extracts(): string[] {
    return [...this.#results.keys()];
  }

  has(name: string): boolean {
    return Object.hasOwn(this.variables, name) || this.#results.has(name);
  }

  addDefaults(defaults: Variables): void {
    this.variables = { ...defaults, ...this.#given };
  }

  addResult(name: string, schema: SchemaObject, node: YamlNode): void {
    if (this.#results.has(name))
      throw this.#file.errorAt(node, `two results are named "${name}"`, 'Give each its own "as".');
    this.#results.set(name, { schema, node, isConditional: this.isConditional });
  }

  /** A variable comes before a result of the same name. */
  use(name: string, node: YamlNode, isTyped: boolean): void {
    const file = this.#file;
    const isVariable = Object.hasOwn(this.variables, name) || this.#used.has(name);
    const [root, path = []] = (isVariable ? undefined : pathIn(name, this.#results.keys())) ?? [];
    const result = root === undefined ? undefined : this.#results.get(root);
    if (result) {
      const fault = faultIn(result.schema, path, root ?? '');
      if (fault) throw file.errorAt(node, ...fault);
      if (result.isConditional && !this.isConditional)
        throw file.errorAt(
          node,
          `"${root}" is extracted by a step that may be left out`,
          'Give this step an "if" too.',
        );
    } else if (!this.#used.has(name)) this.#used.set(name, node);
    if (!isTyped && Object.hasOwn(this.variables, name) && plainText(this.variables[name]) === undefined)
      throw file.errorAt(node, `the secret "${name}" can only be typed`, 'Use it in an act, or pass it with --var.');
  }

  /** Fails if a variable is missing, unless rows will give it, or if a misspelt flag would leave it at its default. */
  check(hasRows = false): void {
    const [file, { variables }] = [this.#file, this];
    const spare = (among: Variables): string[] => Object.keys(among).filter((name) => !this.#used.has(name));
    const isMissing = (name: string): boolean =>
      Object.hasOwn(variables, name)
        ? !Object.hasOwn(this.#given, name) && closestName(name, spare(this.#given)) !== undefined
        : !hasRows;
    const [first, ...others] = [...this.#used].filter(([name]) => isMissing(name));
    if (!first) return;
    const [name, node] = first;
    const later = this.#results.get(pathIn(name, this.#results.keys())?.[0] ?? '');
    if (later && !Object.hasOwn(variables, name))
      throw file.errorAt(
        node,
        `"${name}" is used before it is extracted`,
        `Move this step below line ${file.lineOf(later.node)}.`,
        'missing_variable',
      );
    const problem = Object.hasOwn(variables, name) ? 'would keep its default' : 'has no value';
    const more = others
      .filter(([other]) => !Object.hasOwn(variables, other))
      .map(([other, at]) => `"${other}" (line ${file.lineOf(at)})`)
      .join(', ');
    const remedy = `${howToGive(name, [...spare(variables), ...this.extracts])}${more && ` Also needed: ${more}.`}`;
    throw file.errorAt(node, `the variable "${name}" ${problem}`, remedy, 'missing_variable');
  }
}
