// A replay's variables.
import {
  EngramConfigError,
  existingFile,
  fill,
  invalidArgument,
  MASK,
  placeholdersIn,
  plainText,
  type Variables,
} from '@engram/base';
import { namingParams } from '@engram/protocol/stored';
import { givenName, itemOf, listsIn } from '../program/lists.js';
import { readVariable, variablesOf } from '../program/sources.js';
import type { PlainValues } from '../trace/stored-target.js';
import { type Expectation, isGiven, type Trace, variablesIn } from '../trace/trace.js';

export class ReplayVariables {
  /** The ids that this run has produced, and the values that it has derived. */
  readonly captured: Record<string, string> = {};
  readonly #variables: Variables;
  readonly #secret = new Set<string>();

  constructor(variables: Variables, trace: Trace) {
    this.#variables = variables;
    this.adopt(trace);
  }

  /** Takes in what a trace says of the variables: which are secrets, and what is derived from them alone. */
  adopt({ variables, steps }: Trace): void {
    for (const { name, secret } of variables) if (secret) this.#secret.add(name);
    for (const { name, source } of steps.flatMap(({ derives = [] }) => derives)) {
      const text = source.from === 'variable' ? readVariable(source, this.#variables) : undefined;
      if (text !== undefined) this.captured[name] = text;
    }
  }

  get all(): Variables {
    return { ...this.#variables, ...this.captured };
  }

  /** The values that may name things on a page. */
  get plain(): PlainValues {
    const entries = Object.keys(this.all).map((name) => [name, this.textOf(name)]);
    return new Map(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  readonly textOf = (name: string): string | undefined =>
    this.captured[name] ??
    (Object.hasOwn(this.#variables, name) && !this.#secret.has(name) ? plainText(this.#variables[name]) : undefined);

  /** For people to read. */
  readonly shown = (name: string): string => this.textOf(name) ?? (isGiven(name) ? MASK : '…');

  readonly fill = (template: string): string => fill(template, this.shown);

  /** Fails, before anything is done, if a step would lack a value or a file. `checkFile` is the policy for uploads. */
  check({ steps, readings, variables }: Trace, checkFile?: (path: string) => void): void {
    const paths = steps.flatMap(({ action, values = [] }) => (action === 'upload' ? values : []));
    // The policy comes first, so that an error never tells whether a forbidden file exists.
    for (const path of paths)
      if (placeholdersIn(path).every((name) => Object.hasOwn(this.#variables, name))) checkFile?.(this.fill(path));
    const given = Object.keys(this.#variables).map(givenName);
    const needed = [...variablesIn(steps, readings).map(givenName), ...listsIn(variables.map(({ name }) => name))];
    const missing = [...new Set(needed)].filter((name) => !given.includes(name));
    const [first] = missing;
    if (first !== undefined) {
      const names = `variable${missing.length > 1 ? 's' : ''} ${missing.map((name) => `"${name}"`).join(', ')}`;
      throw new EngramConfigError('missing_variable', `the task needs the ${names}`, {
        remedy: `Nothing was done. Pass it as { variables: { ${first}: ${this.#secret.has(first) ? 'secret(…)' : '…'} } }.`,
        facts: { variable: first, variables: missing },
      });
    }
    const sources = steps.flatMap(({ derives = [] }) => derives.flatMap(({ source }) => variablesOf(source)));
    const unfit = [
      ...namingParams(steps),
      ...variablesIn([], readings),
      ...sources.filter((name) => !itemOf(name)),
    ].find((name) => isGiven(name) && this.textOf(name) === undefined);
    if (unfit !== undefined) {
      const summary = `the variable "${unfit}" names an element, and so cannot be a secret or a function`;
      throw invalidArgument(summary, 'Nothing was done. Pass a plain string.', { variable: unfit });
    }
    for (const path of paths) {
      if (placeholdersIn(path).every((name) => plainText(this.all[name]) !== undefined))
        existingFile(fill(path, (name) => plainText(this.all[name]) ?? ''));
    }
  }
}

/** What the caller expected when the trace was recorded, for today's values. A part that they cannot fill is left out. */
export function expectationOf(trace: Trace, variables: Variables): Expectation | undefined {
  const inputs = new ReplayVariables(variables, trace);
  const [url, text] = [trace.end.expect?.url, trace.end.expect?.text].map((template) =>
    template && placeholdersIn(template).every((name) => inputs.textOf(name) !== undefined)
      ? inputs.fill(template)
      : undefined,
  );
  return (url ?? text) === undefined ? undefined : { url, text };
}
