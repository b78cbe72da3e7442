// The values of one run of a flow: its variables, and what it has extracted so far.
import {
  EngramConfigError,
  fill,
  isLonePlaceholder,
  placeholdersIn,
  plainText,
  type Variable,
  type Variables,
} from '@engram/base';
import { badInput } from '../failure.js';
import { urlFrom } from '../job/variables.js';
import type { Flow } from './flow.js';
import { pathIn } from './scope.js';

export class FlowValues {
  readonly data = new Map<string, unknown>();
  readonly variables: Variables;
  readonly #start: string;

  constructor(flow: Flow, row: Variables = {}) {
    this.variables = { ...flow.variables, ...row };
    this.#start = flow.steps[0].url;
  }

  get startUrl(): string {
    return this.#urlOf(this.#start);
  }

  /** The variables, with what `template` names of the data. */
  for(template: string): Variables {
    return {
      ...this.variables,
      ...Object.fromEntries(placeholdersIn(template).map((name) => [name, this.#valueOf(name)])),
    };
  }

  text(template: string): string {
    return fill(template, (name) => this.#textOf(name));
  }

  /** A secret stays one. */
  value(template: string): Variable {
    const [name] = placeholdersIn(template);
    return name !== undefined && isLonePlaceholder(template) ? this.#valueOf(name) : this.text(template);
  }

  url(template: string): string {
    const url = this.#urlOf(template, this.startUrl);
    const [first = ''] = placeholdersIn(template);
    const isFromPage = template.startsWith('{{') && !Object.hasOwn(this.variables, first);
    if (isFromPage && url.startsWith('file:') && !this.startUrl.startsWith('file:'))
      throw badInput(
        `"${first}" is the address of a file on this machine`,
        'It came from a page, so it was not opened.',
      );
    return url;
  }

  #urlOf(template: string, base?: string): string {
    const texts = Object.fromEntries(placeholdersIn(template).map((name) => [name, this.#textOf(name)]));
    const url = urlFrom(template, texts, base);
    if (url !== undefined) return url;
    throw badInput(
      `${JSON.stringify(this.text(template).split('?')[0])} is not an address that can be opened`,
      'It must start with https://, http://, file:// or /.',
    );
  }

  #textOf(name: string): string {
    const text = plainText(this.#valueOf(name));
    if (text !== undefined) return text;
    throw badInput(`the secret "${name}" can only be typed`, 'Use it in an act, or give it another name.');
  }

  #valueOf(name: string): Variable {
    if (Object.hasOwn(this.variables, name)) return this.variables[name] as Variable;
    const [result = '', path = []] = pathIn(name, this.data.keys()) ?? [];
    const inside = (value: unknown, key: string): unknown =>
      Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined;
    const value = path.reduce(inside, this.data.get(result));
    if (['string', 'number', 'boolean'].includes(typeof value)) return value as Variable;
    throw new EngramConfigError('missing_variable', `the page gave no single value for "${name}"`, {
      remedy: 'This step did nothing. Check the step that extracts it.',
      facts: { variable: name },
    });
  }
}
