// What a run of a task is given, the checks on it, and the defaults.
import { unescape as percentDecode } from 'node:querystring';
import {
  type CallOptions,
  EngramConfigError,
  fill,
  fillUrl,
  invalidArgument,
  isSecret,
  isVariableName,
  placeholdersIn,
  plainText,
  Redactor,
  reveal,
  siteOf,
  type Variables,
} from '@engram/base';
import type { Claim } from '@engram/cache';
import type { TaskEnvironment } from '../environment.js';
import { type TaskVariables, withItems } from '../program/lists.js';
import type { SupervisionOptions } from '../supervise/supervisor.js';
import { type Expectation, normalName } from '../trace/trace.js';
import { MIN_DISTINCTIVE_LENGTH } from '../trace/values.js';

/** `timeoutMs` bounds each step, and never the agent. */
export interface TaskRunOptions extends CallOptions, SupervisionOptions {
  /** The values that may differ from run to run. */
  variables?: TaskVariables;
  /** Where the task starts. By default, on the page as it is. */
  url?: string;
  /** Stores `url` with the recording, for replays that are given none. It is off by default, since a URL may be private. */
  keepUrl?: boolean;
  /** What shows that the task has worked. A recording is saved only if it holds. */
  expect?: Expectation;
  /** If a replay diverges after it has changed something, the agent carries on from there. */
  resume?: boolean;
  /** With `false`, a miss is an error, and nothing is recorded. */
  hasAgent?: boolean;
  /** With `false`, it does not wait while another worker's agent is recording the same task. */
  waitsForOthers?: boolean;
  /** `frozen` only replays and writes nothing, `refresh` only records, and `off` does not use the store. */
  mode?: 'auto' | 'frozen' | 'refresh' | 'off';
}

/** The part of the environment that a run supplies itself. */
type RunServices = 'inTime' | 'supervisor';

/** What the program around a task may supply. Without `tasks`, nothing is remembered. */
export interface TaskServices extends Partial<Omit<TaskEnvironment, RunServices>> {
  /** Throws if the task may not start at this URL. Returns it normalised. */
  checkUrl?(url: string): string;
  /** The job's entry in the ledger, if it must be done at most once. */
  claim?: Claim;
}

export type ResolvedServices = TaskServices & Omit<TaskEnvironment, RunServices>;

export function withDefaults(services: TaskServices): ResolvedServices {
  const lacking = (service: string, what: string) => () =>
    Promise.reject(invalidArgument(`the task ${what}, and no ${service} was given`, `Pass ${service}.`));
  return {
    ...services,
    heal: services.heal ?? true,
    redactor: services.redactor ?? new Redactor(),
    siteOf: services.siteOf ?? siteOf,
    extract: services.extract ?? lacking('extract', 'reads data'),
    openTab: services.openTab ?? lacking('openTab', 'opens a tab'),
  };
}

export function checkedName(name: string | undefined): string {
  if (typeof name === 'string' && name.trim() !== '') return normalName(name);
  throw invalidArgument('the task has no name', "Give it one, as in task('log in', agent).");
}

/** Drops the variables that have no value, gives each item of a list one of its own, and registers the secrets with `redactor`. */
export function checkedVariables(given: TaskVariables, redactor: Redactor): Variables {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of entries) {
    if (!isVariableName(name))
      throw invalidArgument(
        `${JSON.stringify(name)} cannot name a variable`,
        'Start the name with a letter, and put no spaces in it.',
      );
    if (typeof value === 'object' && !isSecret(value) && !Array.isArray(value))
      throw invalidArgument(
        `the variable "${name}" is an object`,
        'Pass a string, a number, a boolean, a list, a secret(), or a function that returns one.',
      );
    const source = isSecret(value) && reveal(value);
    if (typeof source === 'string') redactor.add(source);
  }
  return withItems(Object.fromEntries(entries));
}

/** Fills the placeholders of an option. A secret may stand in neither. */
export function fillOption(option: 'url' | 'expect', template: string, variables: Variables): string {
  return (option === 'url' ? fillUrl : fill)(template, (name) => {
    const value = Object.hasOwn(variables, name) ? plainText(variables[name]) : undefined;
    if (value !== undefined) return value;
    const summary = `the option "${option}" needs a plain value for the variable "${name}"`;
    const remedy = `Nothing was done. Pass it as { variables: { ${name}: '…' } }.`;
    throw new EngramConfigError('missing_variable', summary, { remedy, facts: { variable: name } });
  });
}

/** Those that the option `url` holds: as a placeholder, or as a whole segment or query value that is no chance. */
export function variablesInUrl(template: string, variables: Variables): string[] {
  const parts = template.split(/[/?&=#]/).map((part) => percentDecode(part.replaceAll('+', ' ')));
  const isWritten = (value = ''): boolean => value.length >= MIN_DISTINCTIVE_LENGTH && parts.includes(value);
  return [
    ...placeholdersIn(template),
    ...Object.keys(variables).filter((name) => isWritten(plainText(variables[name]))),
  ];
}

/** `undefined` if it expects nothing. */
export function fillExpectation({ url, text }: Expectation, variables: Variables): Expectation | undefined {
  if ((url ?? text) === undefined) return undefined;
  return {
    url: typeof url === 'string' ? fillOption('expect', url, variables) : url,
    text: text && fillOption('expect', text, variables),
  };
}
