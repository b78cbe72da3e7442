// A replay's variables, and the choice of the trace that holds for them.
import { EngramConfigError, existingFile, fill, MASK, placeholdersIn, plainText, type Variables } from '@engram/base';
import { namingParams } from '@engram/protocol/stored';
import type { PlainValues } from '../trace/stored-target.js';
import { type Expectation, isCaptured, type Trace, variablesIn } from '../trace/trace.js';
import { matchUrl, originOf } from '../trace/urls.js';
import { sha } from '../trace/values.js';

export class Inputs {
  /** Ids that this run has produced. */
  readonly captured: Record<string, string> = {};
  readonly #variables: Variables;
  readonly #secret: Set<string>;

  constructor(variables: Variables, trace: Trace) {
    this.#variables = variables;
    this.#secret = new Set(trace.variables.flatMap(({ name, secret }) => (secret ? name : [])));
  }

  get all(): Variables {
    return { ...this.#variables, ...this.captured };
  }

  /** The values that may name things on a page. */
  get plain(): PlainValues {
    return new Map(
      Object.keys(this.all).flatMap((name) =>
        this.textOf(name) === undefined ? [] : [[name, this.textOf(name) as string]],
      ),
    );
  }

  readonly textOf = (name: string): string | undefined =>
    this.captured[name] ??
    (Object.hasOwn(this.#variables, name) && !this.#secret.has(name) ? plainText(this.#variables[name]) : undefined);

  /** For people to read. */
  readonly shown = (name: string): string => this.textOf(name) ?? (isCaptured(name) ? '…' : MASK);

  readonly fill = (template: string): string => fill(template, this.shown);

  /** Fails, before anything is done, if a step would lack a value or a file. */
  check({ steps, readings }: Trace): void {
    const missing = variablesIn(steps, readings).filter((name) => !Object.hasOwn(this.#variables, name));
    const [first] = missing;
    if (first !== undefined) {
      throw new EngramConfigError(
        'missing_variable',
        `the task needs the variable${missing.length > 1 ? 's' : ''} ${missing.map((name) => `"${name}"`).join(', ')}`,
        {
          remedy: `Nothing was done. Pass it as { variables: { ${first}: ${this.#secret.has(first) ? 'secret(…)' : '…'} } }.`,
          facts: { variable: first, variables: missing },
        },
      );
    }
    const unfit = [...namingParams(steps), ...variablesIn([], readings)].find(
      (name) => !isCaptured(name) && this.textOf(name) === undefined,
    );
    if (unfit !== undefined) {
      throw new EngramConfigError(
        'invalid_argument',
        `the variable "${unfit}" names an element, and so cannot be a secret or a function`,
        {
          remedy: 'Nothing was done. Pass a plain string.',
          facts: { variable: unfit },
        },
      );
    }
    const paths = steps.flatMap(({ action, values = [] }) => (action === 'upload' ? values : []));
    for (const path of paths) {
      if (placeholdersIn(path).every((name) => plainText(this.all[name]) !== undefined))
        existingFile(fill(path, (name) => plainText(this.all[name]) ?? ''));
    }
  }
}

/** Why a trace does not hold for these values. */
function objectionTo(
  { variables: declared, start, steps, readings }: Trace,
  variables: Variables,
  address: string,
): string | undefined {
  for (const { name, pin } of declared) {
    const isWaiting = !Object.hasOwn(variables, name) && variablesIn(steps, readings).includes(name);
    if (pin && !isWaiting && sha(plainText(variables[name]) ?? null) !== pin.digest)
      return `the variable "${name}" is pinned to the value that it was recorded with, since ${pin.why}`;
  }
  const stranger = Object.keys(variables).find(
    (name) => plainText(variables[name]) !== undefined && !declared.some((each) => each.name === name),
  );
  if (stranger !== undefined) return `it was recorded without the variable "${stranger}"`;
  const [onlyInStart] = placeholdersIn(start).filter((name) => !variablesIn(steps, readings).includes(name));
  if (onlyInStart !== undefined && !matchUrl(start, address, originOf(address), (name) => plainText(variables[name])))
    return `the variable "${onlyInStart}" stood only in the first page's address, and this page's does not have its value`;
  return undefined;
}

export function startsAt({ start }: Trace, address: string): boolean {
  return matchUrl(start, address, originOf(address), () => undefined) !== undefined;
}

/** The trace for these values, by choice one that began on this page. Otherwise why there is none. */
export function choose(traces: Trace[], variables: Variables, address: string): Trace | string {
  const ordered = traces.toSorted((a, b) => Number(startsAt(b, address)) - Number(startsAt(a, address)));
  const objections = ordered.map((trace) => objectionTo(trace, variables, address));
  return ordered[objections.indexOf(undefined)] ?? objections[0] ?? 'not remembered yet';
}

/** What the caller expected when the trace was recorded, for today's values. A part that they cannot fill is left out. */
export function expectationOf(trace: Trace, variables: Variables): Expectation | undefined {
  const inputs = new Inputs(variables, trace);
  const [url, text] = [trace.end.expect?.url, trace.end.expect?.text].map((template) =>
    template && placeholdersIn(template).every((name) => inputs.textOf(name) !== undefined)
      ? inputs.fill(template)
      : undefined,
  );
  return (url ?? text) === undefined ? undefined : { url, text };
}
