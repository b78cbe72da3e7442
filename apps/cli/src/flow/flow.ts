// A flow file, checked whole with its variables, so that no mistake in it is met halfway through a run.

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
import { urlFrom } from '../job/url.js';
import { howToGive } from '../job/variables.js';
import { type JsonSchema, schemaAt } from './schema.js';
import { isBlank, YamlFile, type YamlNode } from './source.js';
import { readText } from './text.js';

type Doing =
  | { kind: 'act'; instruction: string; dialog?: DialogAnswer }
  | { kind: 'goto'; url: string }
  | { kind: 'extract'; intent: string; schema: JsonSchema; as: string; allowPartial: boolean }
  | { kind: 'expect'; text?: string; url?: string };

/** Its password and its query stay out of sight. */
const gotoLabel = (url: string): string => `goto ${maskUrlPasswords(url).split('?')[0]}`;

/** `label` is the step as it was written, with no variable's value. */
export type FlowStep = Doing & { line: number; label: string };

export interface Flow {
  name: string;
  /** The first opens the flow's `url`. */
  steps: FlowStep[];
  variables: Variables;
  /** Variables that were given, and that no step uses. */
  unused: string[];
}

export const FLOW_KEYS = ['name', 'url', 'steps', 'variables', '$schema'];
export const STEP_KEYS = { act: ['dialog'], goto: [], extract: ['schema', 'as', 'allowPartial'], expect: [] };

type Kind = keyof typeof STEP_KEYS;
type Fields = ReturnType<YamlFile['fields']>;

const KINDS = Object.keys(STEP_KEYS) as Kind[];

class Reader {
  readonly #source: YamlFile;
  readonly #given: Variables;
  readonly #used = new Map<string, YamlNode>();
  readonly #names = new Set<string>();
  #variables: Variables = {};
  #home: string | undefined;

  constructor(source: YamlFile, given: Variables) {
    this.#source = source;
    this.#given = given;
  }

  async read(fileName: string, url: string | undefined): Promise<Flow> {
    const source = this.#source;
    const fields = source.fields(source.root, 'a flow', FLOW_KEYS);
    const defaults = this.#defaults(fields.get('variables')?.value);
    this.#variables = { ...defaults, ...this.#given };
    const items = source.items(this.#needed(fields, 'steps', source.root, 'the flow'), '"steps"');
    if (items.length === 0)
      throw source.mistake(source.root, 'the flow has no steps', 'Add one, such as `- act: click Save`.');

    this.#home = url;
    const steps: FlowStep[] = [
      url
        ? { kind: 'goto', url, line: 1, label: gotoLabel(url) }
        : this.#goto(this.#needed(fields, 'url', source.root, 'the flow')),
    ];
    for (const item of items) steps.push(await this.#step(item));
    const named = fields.get('name')?.value;
    const name = (named && source.text(named, '"name"')) || fileName;
    const unused = this.#checkVariables();
    return { name, steps, variables: this.#variables, unused };
  }

  #defaults(node: YamlNode | undefined): Variables {
    const source = this.#source;
    const fields = node && !isBlank(node) ? source.fields(node, '"variables"') : [];
    return Object.fromEntries(
      [...fields].map(([name, { key, value }]) => {
        if (!isVariableName(name))
          throw source.mistake(
            key,
            `"${name}" cannot name a variable`,
            'Start the name with a letter, and put no spaces in it.',
          );
        if (isBlank(value))
          throw source.mistake(key, `"${name}" has no value`, "Give it a default, or leave it out. Empty text is ''.");
        return [name, source.text(value, `"${name}"`)];
      }),
    );
  }

  /** Fails if a variable is missing, or if a misspelt flag would leave it at its default. Gives those that are not used. */
  #checkVariables(): string[] {
    const spare = (variables: Variables): string[] => Object.keys(variables).filter((name) => !this.#used.has(name));
    const unused = spare(this.#given);
    const lacking = [...this.#used].filter(
      ([name]) =>
        !Object.hasOwn(this.#variables, name) || (!Object.hasOwn(this.#given, name) && closestName(name, unused)),
    );
    const [first, ...others] = lacking;
    if (!first) return unused;
    const [name, node] = first;
    const problem = Object.hasOwn(this.#variables, name) ? 'would keep its default' : 'has no value';
    const more = others
      .filter(([other]) => !Object.hasOwn(this.#variables, other))
      .map(([other, at]) => `"${other}" (line ${this.#source.lineOf(at)})`)
      .join(', ');
    const remedy = `${howToGive(name, spare(this.#variables))}${more && ` Also needed: ${more}.`}`;
    throw this.#source.mistake(node, `the variable "${name}" ${problem}`, remedy, 'missing_variable');
  }

  #needed(fields: Fields, name: string, owner: YamlNode, what: string): YamlNode {
    const field = fields.get(name);
    if (field) return field.value;
    throw this.#source.mistake(owner, `${what} has no "${name}"`, 'Add it. `engram run --help` has an example.');
  }

  /** Only an instruction may hold a secret, since a secret enters a page only by being typed. */
  #template(node: YamlNode, key: string): string {
    const source = this.#source;
    const template = source.text(node, `"${key}"`).trim();
    if (template === '') throw source.mistake(node, `"${key}" is empty`, 'Write its value after the colon.');
    if (
      fill(template.replaceAll('{{{{', ''), () => '').includes('{{') ||
      !placeholdersIn(template).every(isVariableName)
    )
      throw source.mistake(
        node,
        'a {{variable}} is broken',
        'Write it as {{name}}: a letter first, and no spaces in the name.',
      );
    for (const name of placeholdersIn(template)) {
      if (!this.#used.has(name)) this.#used.set(name, node);
      if (key !== 'act' && Object.hasOwn(this.#variables, name) && plainText(this.#variables[name]) === undefined)
        throw source.mistake(
          node,
          `the secret "${name}" can only be typed`,
          'Use it in an act, or pass it with --var.',
        );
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
      throw error instanceof EngramError ? this.#source.mistake(node, error.summary, error.remedy) : error;
    }
  }

  #filled(node: YamlNode, key: string): string {
    return fill(this.#template(node, key), (name) => plainText(this.#variables[name]) ?? '');
  }

  #goto(node: YamlNode): FlowStep {
    const template = this.#template(node, this.#home === undefined ? 'url' : 'goto');
    // A missing variable is reported at the end, with all the others.
    const isComplete = placeholdersIn(template).every((name) => Object.hasOwn(this.#variables, name));
    const url = isComplete ? urlFrom(template, this.#variables, this.#home) : 'http://localhost/';
    if (url === undefined)
      throw this.#source.mistake(
        node,
        'this is not an address that can be opened',
        `Start it with https://, http:// or file://${this.#home ? ', or with / for a path' : ''}.`,
      );
    this.#home ??= url;
    return { kind: 'goto', url, line: this.#source.lineOf(node), label: gotoLabel(template) };
  }

  async #step(node: YamlNode): Promise<FlowStep> {
    const source = this.#source;
    const fields = source.fields(node, 'a step', [...KINDS, ...Object.values(STEP_KEYS).flat()]);
    const [kind, second] = [...fields.keys()].filter((key): key is Kind => KINDS.includes(key as Kind));
    if (!kind)
      throw source.mistake(
        node,
        `a step needs one of ${KINDS.join(', ')}`,
        'If this belongs to the step above, take its dash away.',
      );
    for (const [name, { key }] of fields) {
      if (name === second)
        throw source.mistake(key, `one step has both "${kind}" and "${second}"`, 'Put a dash before each.');
      if (name !== kind && !(STEP_KEYS[kind] as string[]).includes(name))
        throw source.mistake(key, `"${name}" does not go with "${kind}"`, 'Leave it out.');
    }
    const value = this.#needed(fields, kind, node, 'the step');
    if (kind === 'goto') return this.#goto(value);
    const line = source.lineOf(node);
    if (kind === 'expect') return { line, ...this.#expect(value) };
    const words = this.#words(value, kind);
    if (kind === 'act')
      return { kind, line, label: words, instruction: words, dialog: this.#dialog(fields.get('dialog')?.value) };

    const named = fields.get('as')?.value;
    const as = (named && source.text(named, '"as"')) || words;
    if (this.#names.has(as))
      throw source.mistake(named ?? node, `two results are named "${as}"`, 'Give each its own "as".');
    this.#names.add(as);
    const schema = await schemaAt(source, this.#needed(fields, 'schema', node, 'this extract'));
    const partial = fields.get('allowPartial')?.value;
    const allowPartial =
      partial !== undefined && /true|yes/.test(this.#choice(partial, 'allowPartial', ['true', 'false', 'yes', 'no']));
    return { kind, line, label: `extract ${words}`, intent: words, schema, as, allowPartial };
  }

  #expect(node: YamlNode): Doing & { label: string } {
    const source = this.#source;
    const fields = isMap(node) ? source.fields(node, '"expect"', ['text', 'url']) : undefined;
    const [text, url] = fields ? [fields.get('text')?.value, fields.get('url')?.value] : [node];
    if (!text && !url) throw source.mistake(node, '"expect" is empty', 'Give the words that the page must show.');
    const written = [text, url].flatMap((each) => (each ? source.text(each, '"expect"') : []));
    return {
      kind: 'expect',
      label: `expect ${written.join(' at ')}`,
      text: text && this.#filled(text, 'expect'),
      url: url && this.#filled(url, 'expect'),
    };
  }

  #dialog(node: YamlNode | undefined): DialogAnswer | undefined {
    if (!node || !isMap(node)) return node && this.#choice(node, 'dialog', ['accept', 'dismiss'] as const);
    return {
      text: this.#filled(
        this.#needed(this.#source.fields(node, '"dialog"', ['text']), 'text', node, '"dialog"'),
        'text',
      ),
    };
  }

  #choice<Choice extends string>(node: YamlNode, key: string, choices: readonly Choice[]): Choice {
    const written = this.#source.text(node, `"${key}"`).toLowerCase();
    const choice = choices.find((each) => each === written);
    if (choice) return choice;
    throw this.#source.mistake(node, `"${key}" cannot be "${written}"`, `Write one of ${choices.join(', ')}.`);
  }
}

/** `url` takes the place of the file's own. */
export async function readFlow(path: string, variables: Variables, url?: string): Promise<Flow> {
  return new Reader(new YamlFile(path, await readText(path)), variables).read(basename(path), url);
}
