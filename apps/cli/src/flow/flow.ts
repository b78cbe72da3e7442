// Parses a flow file and checks all of it, with its variables, so that no mistake is met halfway through a run.

import { basename } from 'node:path';
import {
  EngramError,
  fill,
  isLonePlaceholder,
  isVariableName,
  literal,
  maskUrlPasswords,
  placeholder,
  placeholdersIn,
  type Variables,
} from '@engram/base';
import type { DialogAnswer } from '@engram/core';
import type { StoredTask } from '@engram/core/jobs';
import { templateOf } from '@engram/resolve';
import { isMap, isSeq } from 'yaml';
import { HOW_TO_NAME, urlFrom } from '../job/variables.js';
import { type SchemaObject, schemaAt } from './schema.js';
import { VariableScope } from './scope.js';
import { isBlank, YamlFile, type YamlNode } from './yaml-file.js';

/** Each of its texts is a template. */
type FlowAction =
  | { kind: 'act'; instruction: string; dialog?: DialogAnswer }
  | { kind: 'goto'; url: string }
  | { kind: 'extract'; intent: string; schema: SchemaObject; as: string; allowPartial: boolean; pages?: number | 'all' }
  | { kind: 'expect'; text?: string; url?: string }
  | {
      kind: 'task';
      name: string;
      stored: StoredTask;
      variables: Record<string, string | string[]>;
      url?: string;
      as: string;
    };

/** Leaves out the password and the query, which may hold a token. */
const gotoLabel = (url: string): string => `goto ${maskUrlPasswords(url).split('?')[0]}`;

/** `label` is the step as it was written, with no variable's value. */
export type FlowStep = FlowAction & { line: number; label: string; condition?: { element: string; isShown: boolean } };

export interface Flow {
  path: string;
  name: string;
  /** The first opens the flow's `url`. */
  steps: [FlowStep & { kind: 'goto' }, ...FlowStep[]];
  /** Its defaults, and what was given. */
  variables: Variables;
  /** The variables that its steps use, but for what it extracts. */
  used: string[];
  /** The names of its data. */
  extracts: string[];
}

export interface FlowContext {
  variables: Variables;
  /** Takes the place of the file's own. */
  url?: string;
  /** The rows of a batch give the variables that have no value yet. */
  hasRows?: boolean;
  /** Throws if it is not remembered. `near` is where the flow starts. */
  taskNamed(name: string, near: string | undefined): Promise<StoredTask>;
}

export const FLOW_KEYS = ['name', 'url', 'steps', 'variables', '$schema'];
export const CONDITION_KEYS = ['if', 'unless'];
export const STEP_KEYS = {
  act: ['dialog'],
  goto: [],
  extract: ['schema', 'as', 'allowPartial', 'pages'],
  expect: [],
  task: ['variables', 'url', 'as'],
};

type StepKind = keyof typeof STEP_KEYS;
type Fields = ReturnType<YamlFile['fields']>;

const KINDS = Object.keys(STEP_KEYS) as StepKind[];

/** Stands for a URL that is known only once the flow runs. */
const SOME_URL = 'http://localhost/';

class FlowParser {
  readonly #file: YamlFile;
  readonly #context: FlowContext;
  readonly #scope: VariableScope;
  #baseUrl: string | undefined;

  constructor(file: YamlFile, context: FlowContext) {
    this.#file = file;
    this.#context = context;
    this.#scope = new VariableScope(file, context.variables);
  }

  async read(path: string): Promise<Flow> {
    const [file, scope, { url, hasRows }] = [this.#file, this.#scope, this.#context];
    const fields = file.fields(file.root, 'a flow', FLOW_KEYS);
    scope.addDefaults(this.#variablesAt(fields.get('variables')?.value, (node, name) => file.text(node, `"${name}"`)));
    const items = file.items(this.#required(fields, 'steps', file.root, 'the flow'), '"steps"');
    if (items.length === 0)
      throw file.errorAt(file.root, 'the flow has no steps', 'Add one, such as `- act: click Save`.');

    this.#baseUrl = url;
    const steps: Flow['steps'] = [
      url
        ? { kind: 'goto', url: literal(url), line: 1, label: gotoLabel(url) }
        : this.#goto(this.#required(fields, 'url', file.root, 'the flow')),
    ];
    for (const item of items) steps.push(await this.#step(item));
    const named = fields.get('name')?.value;
    const name = (named && file.text(named, '"name"')) || basename(path);
    scope.check(hasRows);
    return { path, name, steps, variables: scope.variables, used: scope.used, extracts: scope.extracts };
  }

  #variablesAt<T>(node: YamlNode | undefined, read: (value: YamlNode, name: string) => T): Record<string, T> {
    const file = this.#file;
    const fields = node && !isBlank(node) ? file.fields(node, '"variables"') : [];
    return Object.fromEntries(
      [...fields].map(([name, { key, value }]) => {
        if (!isVariableName(name)) throw file.errorAt(key, `"${name}" cannot name a variable`, HOW_TO_NAME);
        if (isBlank(value))
          throw file.errorAt(key, `"${name}" has no value`, "Give it one, or leave it out. Empty text is ''.");
        return [name, read(value, name)];
      }),
    );
  }

  #required(fields: Fields, name: string, owner: YamlNode, what: string): YamlNode {
    const field = fields.get(name);
    if (field) return field.value;
    throw this.#file.errorAt(owner, `${what} has no "${name}"`, 'Add it. `engram run --help` has an example.');
  }

  /** Only what is typed may hold a secret, since a secret enters a page in no other way. */
  #template(node: YamlNode, key: string): string {
    const file = this.#file;
    const template = file.text(node, `"${key}"`).trim();
    if (template === '' && key !== 'variables')
      throw file.errorAt(node, `"${key}" is empty`, 'Write its value after the colon.');
    const hasStrayBraces = fill(template.replaceAll('{{{{', ''), () => '').includes('{{');
    if (hasStrayBraces || !placeholdersIn(template).every(isVariableName)) {
      const remedy = 'Write it as {{name}}: a letter first, and no spaces in the name.';
      throw file.errorAt(node, 'a {{variable}} is broken', remedy);
    }
    const isTyped = key === 'act' || (key === 'variables' && isLonePlaceholder(template));
    for (const name of placeholdersIn(template)) this.#scope.use(name, node, isTyped);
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

  #goto(node: YamlNode): FlowStep & { kind: 'goto' } {
    const { variables } = this.#scope;
    const template = this.#template(node, this.#baseUrl === undefined ? 'url' : 'goto');
    const isKnown = placeholdersIn(template).every((name) => Object.hasOwn(variables, name));
    const url =
      isKnown || !template.startsWith('{{')
        ? urlFrom(isKnown ? template : fill(template, () => '1'), variables, this.#baseUrl)
        : SOME_URL;
    const remedy = `Start it with https://, http:// or file://${this.#baseUrl ? ', or with / for a path' : ''}.`;
    if (url === undefined) throw this.#file.errorAt(node, 'this is not an address that can be opened', remedy);
    this.#baseUrl ??= url;
    return { kind: 'goto', url: template, line: this.#file.lineOf(node), label: gotoLabel(template) };
  }

  async #step(node: YamlNode): Promise<FlowStep> {
    const file = this.#file;
    const fields = file.fields(node, 'a step', [
      ...new Set([...KINDS, ...Object.values(STEP_KEYS).flat(), ...CONDITION_KEYS]),
    ]);
    const [kind, second] = [...fields.keys()].filter((key): key is StepKind => KINDS.includes(key as StepKind));
    const remedy = 'If this belongs to the step above, take its dash away.';
    if (!kind) throw file.errorAt(node, `a step needs one of ${KINDS.join(', ')}`, remedy);
    for (const [name, { key }] of fields) {
      if (name === second)
        throw file.errorAt(key, `one step has both "${kind}" and "${second}"`, 'Put a dash before each.');
      if (![kind, ...STEP_KEYS[kind], ...CONDITION_KEYS].includes(name))
        throw file.errorAt(key, `"${name}" does not go with "${kind}"`, 'Leave it out.');
    }
    const [key, another] = CONDITION_KEYS.filter((each) => fields.has(each));
    if (another) throw file.errorAt(node, 'one step has both "if" and "unless"', 'Leave one out.');
    this.#scope.isConditional = key !== undefined;
    const element = key && this.#words(this.#required(fields, key, node, 'the step'), key);
    const action = { ...(await this.#action(kind, fields, node)), line: file.lineOf(node) };
    if (!element) return action;
    return {
      ...action,
      label: `${action.label}, ${key} ${element} is shown`,
      condition: { element, isShown: key === 'if' },
    };
  }

  async #action(kind: StepKind, fields: Fields, node: YamlNode): Promise<FlowAction & { label: string }> {
    const value = this.#required(fields, kind, node, 'the step');
    if (kind === 'goto') return this.#goto(value);
    if (kind === 'expect') return this.#expect(value);
    if (kind === 'task') return this.#task(value, fields);
    const words = this.#words(value, kind);
    if (kind === 'extract') return this.#extract(words, fields, node);
    return { kind, label: words, instruction: words, dialog: this.#dialog(fields.get('dialog')?.value) };
  }

  /** Of the variables that the step does not set, the task takes the flow's. */
  async #task(node: YamlNode, fields: Fields): Promise<FlowAction & { label: string }> {
    const [file, scope] = [this.#file, this.#scope];
    const name = file.text(node, '"task"').trim();
    const start = fields.get('url')?.value;
    const url = start && this.#goto(start).url;
    const stored = await this.#context.taskNamed(name, this.#baseUrl).catch((error: unknown) => {
      throw error instanceof EngramError
        ? file.errorAt(node, error.summary, [...error.seen, error.remedy].join('\n  '), error.code)
        : error;
    });
    const { required = [], declared = [], extracts = [] } = stored.requirements() ?? {};
    const variables = this.#variablesAt(fields.get('variables')?.value, (value, key) => {
      if (!declared.includes(key)) throw file.unknownKey(value, key, `the task "${name}"`, declared);
      const textOf = (item: YamlNode): string => this.#template(item, 'variables');
      return isSeq(file.resolveAlias(value)) ? file.items(value, `"${key}"`).map(textOf) : textOf(value);
    });
    for (const each of declared.filter((key) => !Object.hasOwn(variables, key))) {
      const isNeeded = required.some((other) => other.name === each && !(other.onlyInUrl && url));
      if (!isNeeded && !scope.has(each)) continue;
      scope.use(each, node, true);
      variables[each] = placeholder(each);
    }
    const named = fields.get('as')?.value;
    const as = (named && file.text(named, '"as"')) || name;
    const schema = { type: 'object', properties: Object.fromEntries(extracts.map((each) => [each, {}])) };
    if (named || extracts.length > 0) scope.addResult(as, schema, named ?? node);
    return { kind: 'task', label: `task ${name}`, name, stored, variables, url, as };
  }

  async #extract(words: string, fields: Fields, node: YamlNode): Promise<FlowAction & { label: string }> {
    const file = this.#file;
    const named = fields.get('as')?.value;
    const as = (named && file.text(named, '"as"')) || words;
    const schema = await schemaAt(file, this.#required(fields, 'schema', node, 'this extract'));
    this.#scope.addResult(as, schema, named ?? node);
    const partial = fields.get('allowPartial')?.value;
    const allowPartial =
      partial !== undefined && /true|yes/.test(this.#choice(partial, 'allowPartial', ['true', 'false', 'yes', 'no']));
    const paged = fields.get('pages')?.value;
    const count = paged && file.text(paged, '"pages"').toLowerCase();
    if (paged && !/^(?:all|[1-9]\d*)$/.test(count ?? ''))
      throw file.errorAt(paged, '"pages" is not a number of pages', 'Give all, or a whole number above 0.');
    const pages = count === 'all' ? count : count ? Number(count) : undefined;
    return { kind: 'extract', label: `extract ${words}`, intent: words, schema, as, allowPartial, pages };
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
      text: text && this.#template(text, 'expect'),
      url: url && this.#template(url, 'expect'),
    };
  }

  #dialog(node: YamlNode | undefined): DialogAnswer | undefined {
    if (!node || !isMap(node)) return node && this.#choice(node, 'dialog', ['accept', 'dismiss'] as const);
    const fields = this.#file.fields(node, '"dialog"', ['text']);
    return { text: this.#template(this.#required(fields, 'text', node, '"dialog"'), 'text') };
  }

  #choice<Choice extends string>(node: YamlNode, key: string, choices: readonly Choice[]): Choice {
    const written = this.#file.text(node, `"${key}"`).toLowerCase();
    const choice = choices.find((each) => each === written);
    if (choice) return choice;
    throw this.#file.errorAt(node, `"${key}" cannot be "${written}"`, `Write one of ${choices.join(', ')}.`);
  }
}

export async function parseFlow(path: string, text: string, context: FlowContext): Promise<Flow> {
  return new FlowParser(new YamlFile(path, text), context).read(path);
}
