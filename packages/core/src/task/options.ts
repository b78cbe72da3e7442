// What callers give a task and get from it, and the checks on what they give.
import {
  type CallOptions,
  EngramConfigError,
  fill,
  fillUrl,
  isRecord,
  isSecret,
  type OptionKind,
  placeholdersIn,
  plainText,
  type Redactor,
  reveal,
  type StepReport,
  type Variables,
} from '@engram/base';
import type { DialogReport, Download } from '@engram/dom';
import type { Usage } from '@engram/llm';
import type { Expectation, ListedStep, Request as TaskRequest } from '@engram/replay';
import type { Mode } from '@engram/resolve';
import { boolean, text } from '../config/kinds.js';

export interface TaskOptions extends CallOptions {
  /** The values that may differ from run to run. */
  variables?: Variables;
  /** Where the task starts. By default, on the page as it is. */
  url?: string;
  /** What shows that the task has worked. A recording is saved only if it holds. */
  expect?: Expectation;
  /** If a replay diverges after it has changed something, the agent carries on from there. */
  resume?: boolean;
  /** Lists the steps that would be replayed, and touches nothing. */
  dryRun?: boolean;
  /** A file to which the run's protocol messages are written as `.vcr`, without secrets. */
  cdpLog?: string;
}

/** A count of tokens, as the AI SDK, OpenAI or Anthropic report it. */
export type ReportedUsage = number | Partial<Record<(typeof USAGE_KEYS)[number][number], number | null>>;

/** What an agent needs in order to take over. */
export interface Handoff {
  /** A loopback address for any CDP client. It is open only until the task ends. */
  cdpUrl: string;
  /** The tab's id in the protocol. */
  targetId: string;
  /** With `resume`, the steps that have been done and must not be done again. Otherwise empty. */
  done: StepReport[];
  /** Adds to what the agent has cost, which each replay then counts as saved. */
  reportUsage(usage: ReportedUsage): void;
}

export interface TaskResult<Page> {
  source: 'agent' | 'memory' | 'healed';
  /** The steps that were replayed, recorded or, in a dry run, would be. */
  steps: ListedStep[];
  durationMs: number;
  /** Engram's own use of the model in this run. */
  usage: Usage;
  /** What the agent cost when the task was recorded. 0 unless it was replayed. */
  tokensSaved: number;
  /** Why memory could not do it as it was: for a heal, what had changed. */
  miss?: string;
  /** For an agent's run: whether its recording was saved, and if not, why. */
  saved?: boolean;
  unsaved?: string;
  /** Variables that a replay will need, since the agent typed a secret that none held. */
  asks?: string[];
  /** The fresh result of each `extract` in the task, as plain JSON, by its `as` or else its intent. */
  data: Record<string, unknown>;
  dialogs: DialogReport[];
  downloads: Download[];
  /** The tabs and popups that it opened, and that are still open. */
  pages: Page[];
}

const USAGE_KEYS = [
  ['totalTokens', 'total_tokens', 'tokens'],
  ['inputTokens', 'input_tokens', 'promptTokens', 'prompt_tokens'],
  ['outputTokens', 'output_tokens', 'completionTokens', 'completion_tokens'],
] as const;

const isExpectation = (value: unknown): boolean =>
  isRecord(value) &&
  Object.entries(value).every(
    ([key, wanted]) =>
      wanted === undefined ||
      (key === 'url' ? text.accepts(wanted) || wanted instanceof RegExp : key === 'text' && text.accepts(wanted)),
  );

/** Marks options whose `url` is stored with the recording. The library's own callers pass it each time, and it may be private. */
export const KEEP_URL = Symbol('keep the url');

export const VARIABLES: OptionKind = { wants: 'an object of names and values', accepts: isRecord };

export const TASK_OPTIONS: Record<string, OptionKind> = {
  variables: VARIABLES,
  url: text,
  expect: { wants: '{ url, text }, with a string or a RegExp for url and a string for text', accepts: isExpectation },
  resume: boolean,
  dryRun: boolean,
  cdpLog: text,
};

export function invalid(summary: string, remedy: string): EngramConfigError {
  return new EngramConfigError('invalid_argument', summary, { remedy });
}

/** A dry run lists what is remembered, even where a real one would learn afresh. */
export function accessIn(mode: Mode, dryRun: boolean | undefined): TaskRequest['access'] {
  if (mode === 'frozen') return 'read';
  return mode === 'refresh' && !dryRun ? 'write' : undefined;
}

export function tokensIn(usage: ReportedUsage): number {
  const isCount = (value: unknown): value is number =>
    typeof value === 'number' && Number.isFinite(value) && value >= 0;
  if (isCount(usage)) return usage;
  const [total, input, output] = USAGE_KEYS.map((keys) =>
    keys.map((key) => (isRecord(usage) ? usage[key] : undefined)).find(isCount),
  );
  // A provider may report no usage at all.
  const isBlank =
    isRecord(usage) && USAGE_KEYS.flat().some((key) => key in usage && (usage[key] ?? undefined) === undefined);
  if (total !== undefined || input !== undefined || output !== undefined || isBlank)
    return total ?? (input ?? 0) + (output ?? 0);
  throw invalid('reportUsage was given no count of tokens', 'Pass a number, or { inputTokens, outputTokens }.');
}

/** The variables that have a value. Their secrets are made known to `redactor`. */
export function checkedVariables(given: Variables, redactor: Redactor): Variables {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of entries) {
    if (placeholdersIn(`{{${name}}}`)[0] !== name || /^[\d@]/.test(name))
      throw invalid(
        `${JSON.stringify(name)} cannot name a variable`,
        'Start the name with a letter, and put no spaces in it.',
      );
    if (typeof value === 'object' && !isSecret(value))
      throw invalid(
        `the variable "${name}" is an object`,
        'Pass a string, a number, a secret(), or a function that returns one.',
      );
    const source = isSecret(value) && reveal(value);
    if (typeof source === 'string') redactor.add(source);
  }
  return Object.fromEntries(entries);
}

/** Fills the placeholders of `url` or `expect`. */
export function filledOption(option: 'url' | 'expect', template: string, variables: Variables): string {
  return (option === 'url' ? fillUrl : fill)(template, (name) => {
    const value = Object.hasOwn(variables, name) ? plainText(variables[name]) : undefined;
    if (value !== undefined) return value;
    throw new EngramConfigError(
      'missing_variable',
      `the option "${option}" needs a plain value for the variable "${name}"`,
      {
        remedy: `Nothing was done. Pass it as { variables: { ${name}: '…' } }.`,
        facts: { variable: name },
      },
    );
  });
}
