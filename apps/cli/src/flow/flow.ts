// Parses a flow file and checks all of it, with its variables, so that no mistake is met halfway through a run.

import { basename } from 'node:path';
import {
  closestName,
  EngramError,
  fill,
  isVariableName,
  maskUrlPasswords,
  placeholdersIn,
  plainText,
  type Variables,
} from '@engram/base';
import type { DialogAnswer } from '@engram/core';
import { templateOf } from '@engram/resolve';
import { isMap } from 'yaml';
import { HOW_TO_NAME, howToGive, urlFrom } from '../job/variables.js';
import { readText } from './read-text.js';
import { type SchemaObject, schemaAt } from './schema.js';
import { isBlank, YamlFile, type YamlNode } from './yaml-file.js';

type FlowAction =
  | { kind: 'act'; instruction: string; dialog?: DialogAnswer }
  | { kind: 'goto'; url: string }
  | { kind: 'extract'; intent: string; schema: SchemaObject; as: string; allowPartial: boolean; pages?: number | 'all' }
  | { kind: 'expect'; text?: string; url?: string };

/** Leaves out the password and the query, which may hold a token. */
const gotoLabel = (url: string): string => `goto ${maskUrlPasswords(url).split('?')[0]}`;

/** `label` is the step as it was written, with no variable's value. */
export type FlowStep = FlowAction & { line: number; label: string };

export interface Flow {
  name: string;
  /** The first opens the flow's `url`. */
  steps: FlowStep[];
  variables: Variables;
  /** Variables that were given, and that no step uses. */
  unused: string[];
}

export const FLOW_KEYS = ['name', 'url', 'steps', 'variables', '$schema'];
export const STEP_KEYS = { act: ['dialog'], goto: [], extract: ['schema', 'as', 'allowPartial', 'pages'], expect: [] };

type StepKind = keyof typeof STEP_KEYS;
type Fields = ReturnType<YamlFile['fields']>;

const KINDS = Object.keys(STEP_KEYS) as StepKind[];

class FlowParser {
  readonly #file: YamlFile;
  readonly #given: Variables;
  readonly #used = new Map<string, YamlNode>();
  readonly #names = new Set<string>();
  #variables: Variables = {};
  #baseUrl: string | undefined;

  constructor(file: YamlFile, given: Variables) {
    this.#file = file;
    this.#given = given;
  }

  async read(fileName: string, url: string | undefined): Promise<Flow> {
    const file = this.#file;
    const fields = file.fields(file.root, 'a flow', FLOW_KEYS);
    const defaults = this.#defaults(fields.get('variables')?.value);
    this.#variables = { ...defaults, ...this.#given };
    const items = file.items(this.#required(fields, 'steps', file.root, 'the flow'), '"steps"');
    if (items.length === 0)
      throw file.errorAt(file.root, 'the flow has no steps', 'Add one, such as `- act: click Save`.');

    this.#baseUrl = url;
    const steps: FlowStep[] = [];
    if (url) steps.push({ kind: 'goto', url, line: 1, label: gotoLabel(url) });
    else steps.push(this.#goto(this.#required(fields, 'url', file.root, 'the flow')));
    for (const item of items) steps.push(await this.#step(item));
    const named = fields.get('name')?.value;
    const name = (named && file.text(named, '"name"')) || fileName;
    const unused = this.#checkVariables();
    return { name, steps, variables: this.#variables, unused };
  }

  #defaults(node: YamlNode | undefined): Variables {
    const file = this.#file;
    const fields = node && !isBlank(node) ? file.fields(node, '"variables"') : [];
    return Object.fromEntries(
      [...fields].map(([name, { key, value }]) => {
        if (!isVariableName(name)) throw file.errorAt(key, `"${name}" cannot name a variable`, HOW_TO_NAME);
        if (isBlank(value))
          throw file.errorAt(key, `"${name}" has no value`, "Give it a default, or leave it out. Empty text is ''.");
        return [name, file.text(value, `"${name}"`)];
      }),
    );
  }

  /** Fails if a variable is missing, or if a misspelt flag would leave it at its default. Gives those that are not used. */
  #checkVariables(): string[] {
    const spare = (variables: Variables): string[] => Object.keys(variables).filter((name) => !this.#used.has(name));
    const unused = spare(this.#given);
    const missing = [...this.#used].filter(
      ([name]) =>
        !Object.hasOwn(this.#variables, name) || (!Object.hasOwn(this.#given, name) && closestName(name, unused)),
    );
    const [first, ...others] = missing;
    if (!first) return unused;
    const [name, node] = first;
    const problem = Object.hasOwn(this.#variables, name) ? 'would keep its default' : 'has no value';
    const more = others
      .filter(([other]) => !Object.hasOwn(this.#variables, other))
      .map(([other, at]) => `"${other}" (line ${this.#file.lineOf(at)})`)
      .join(', ');
    const remedy = `${howToGive(name, spare(this.#variables))}${more && ` Also needed: ${more}.`}`;
    throw this.#file.errorAt(node, `the variable "${name}" ${problem}`, remedy, 'missing_variable');
  }

  #required(fields: Fields, name: string, owner: YamlNode, what: string): YamlNode {
    const field = fields.get(name);
    if (field) return field.value;
    throw this.#file.errorAt(owner, `${what} has no "${name}"`, 'Add it. `engram run --help` has an example.');
  }

  /** Only an instruction may hold a secret, since a secret enters a page only by being typed. */
  #template(node: YamlNode, key: string): string {
    const file = this.#file;
    const template = file.text(node, `"${key}"`).trim();
    if (template === '') throw file.errorAt(node, `"${key}" is empty`, 'Write its value after the colon.');
    const hasStrayBraces = fill(template.replaceAll('{{{{', ''), () => '').includes('{{');
    if (hasStrayBraces || !placeholdersIn(template).every(isVariableName)) {
      const remedy = 'Write it as {{name}}: a letter first, and no spaces in the name.';
      throw file.errorAt(node, 'a {{variable}} is broken', remedy);
    }
    for (const name of placeholdersIn(template)) {
      if (!this.#used.has(name)) this.#used.set(name, node);
      if (key !== 'act' && Object.hasOwn(this.#variables, name) && plainText(this.#variables[name]) === undefined)
        throw file.errorAt(node, `the secret "${name}" can only be typed`, 'Use it in an act, or pass it with --var.');
    }
    return template;
  }

  /** An instruction or an intent, which the library must be able to read. */
  #words(node: YamlNode, key: string): string {
    const words = this.#template(node, key);
    try {
      templateOf(words);
      return words;
    } catch (error) {
      throw error instanceof EngramError ? this.#file.errorAt(node, error.summary, error.remedy) : error;
    }
  }

  #filled(node: YamlNode, key: string): string {
    return fill(this.#template(node, key), (name) => plainText(this.#variables[name]) ?? '');
  }

  #goto(node: YamlNode): FlowStep {
    const template = this.#template(node, this.#baseUrl === undefined ? 'url' : 'goto');
    // A missing variable is reported at the end, with all the others.
    const isComplete = placeholdersIn(template).every((name) => Object.hasOwn(this.#variables, name));
    const url = isComplete ? urlFrom(template, this.#variables, this.#baseUrl) : 'http://localhost/';
    const remedy = `Start it with https://, http:// or file://${this.#baseUrl ? ', or with / for a path' : ''}.`;
    if (url === undefined) throw this.#file.errorAt(node, 'this is not an address that can be opened', remedy);
    this.#baseUrl ??= url;
    return { kind: 'goto', url, line: this.#file.lineOf(node), label: gotoLabel(template) };
  }

  async #step(node: YamlNode): Promise<FlowStep> {
    const file = this.#file;
    const fields = file.fields(node, 'a step', [...KINDS, ...Object.values(STEP_KEYS).flat()]);
    const [kind, second] = [...fields.keys()].filter((key): key is StepKind => KINDS.includes(key as StepKind));
    const remedy = 'If this belongs to the step above, take its dash away.';
    if (!kind) throw file.errorAt(node, `a step needs one of ${KINDS.join(', ')}`, remedy);
    for (const [name, { key }] of fields) {
      if (name === second)
        throw file.errorAt(key, `one step has both "${kind}" and "${second}"`, 'Put a dash before each.');
      if (name !== kind && !(STEP_KEYS[kind] as string[]).includes(name))
        throw file.errorAt(key, `"${name}" does not go with "${kind}"`, 'Leave it out.');
    }
    const value = this.#required(fields, kind, node, 'the step');
    if (kind === 'goto') return this.#goto(value);
    const line = file.lineOf(node);
    if (kind === 'expect') return { line, ...this.#expect(value) };
    const words = this.#words(value, kind);
    if (kind === 'act')
      return { kind, line, label: words, instruction: words, dialog: this.#dialog(fields.get('dialog')?.value) };

    const named = fields.get('as')?.value;
    const as = (named && file.text(named, '"as"')) || words;
    if (this.#names.has(as))
      throw file.errorAt(named ?? node, `two results are named "${as}"`, 'Give each its own "as".');
    this.#names.add(as);
    const schema = await schemaAt(file, this.#required(fields, 'schema', node, 'this extract'));
    const partial = fields.get('allowPartial')?.value;
    const allowPartial =
      partial !== undefined && /true|yes/.test(this.#choice(partial, 'allowPartial', ['true', 'false', 'yes', 'no']));
    const paged = fields.get('pages')?.value;
    const count = paged && file.text(paged, '"pages"').toLowerCase();
    if (paged && !/^(?:all|[1-9]\d*)$/.test(count ?? ''))
      throw file.errorAt(paged, '"pages" is not a number of pages', 'Give all, or a whole number above 0.');
    const pages = count === 'all' ? count : count ? Number(count) : undefined;
    return { kind, line, label: `extract ${words}`, intent: words, schema, as, allowPartial, pages };
  }

  #expect(node: YamlNode): FlowAction & { label: string } {
    const file = this.#file;
    const fields = isMap(node) ? file.fields(node, '"expect"', ['text', 'url']) : undefined;
    const [text, url] = fields ? [fields.get('text')?.value, fields.get('url')?.value] : [node];
    if (!text && !url) throw file.errorAt(node, '"expect" is empty', 'Give the words that the page must show.');
    const written = [text, url].flatMap((each) => (each ? file.text(each, '"expect"') : []));
    return {
      kind: 'expect',
      label: `expect ${written.join(' at ')}`,
      text: text && this.#filled(text, 'expect'),
      url: url && this.#filled(url, 'expect'),
    };
  }

  #dialog(node: YamlNode | undefined): DialogAnswer | undefined {
    if (!node || !isMap(node)) return node && this.#choice(node, 'dialog', ['accept', 'dismiss'] as const);
    const fields = this.#file.fields(node, '"dialog"', ['text']);
    return { text: this.#filled(this.#required(fields, 'text', node, '"dialog"'), 'text') };
  }

  #choice<Choice extends string>(node: YamlNode, key: string, choices: readonly Choice[]): Choice {
    const written = this.#file.text(node, `"${key}"`).toLowerCase();
    const choice = choices.find((each) => each === written);
    if (choice) return choice;
    throw this.#file.errorAt(node, `"${key}" cannot be "${written}"`, `Write one of ${choices.join(', ')}.`);
  }
}

/** `url` takes the place of the file's own. */
export async function readFlow(path: string, variables: Variables, url?: string): Promise<Flow> {
  return new FlowParser(new YamlFile(path, await readText(path)), variables).read(basename(path), url);
}
