// What callers give a task and get from it, and the checks on what they give.
import {
  badOption,
  type CallOptions,
  checkOptions,
  invalidArgument,
  isRecord,
  type OptionKind,
  type StepReport,
} from '@engram/base';
import type { Pauser, TaskRunOptions } from '@engram/replay';
import { CALL_OPTIONS } from './call-runner.js';
import { boolean, fieldsOf, text } from './config/kinds.js';
import { variables } from './page-options.js';
import type { SignInOptions } from './sign-in/options.js';

export interface TaskOptions
  extends CallOptions,
    Pick<TaskRunOptions, 'variables' | 'url' | 'expect' | 'resume' | 'rehearse' | 'approve'> {
  /** Lists the steps that would be replayed, and touches nothing. */
  dryRun?: boolean;
  /** A file to which the run's protocol messages are written as `.vcr`, without secrets. */
  cdpLog?: string;
  /** The task that renews the login, should this one find it lost. */
  signIn?: SignInOptions;
  /** Lets a person help a replay that is stuck, as at a CAPTCHA. */
  pause?: Pauser;
  /** With the task's name, it names a job that must be done at most once. */
  idempotencyKey?: string;
}

export interface FinishOptions extends CallOptions {
  /** Whether the agent did the task. If not, nothing is saved. */
  success: boolean;
}

/** A count of tokens, as the AI SDK, OpenAI or Anthropic report it. */
export type ReportedUsage = number | Partial<Record<(typeof USAGE_KEYS)[number][number], number | null>>;

/** What an agent needs in order to take over. */
export interface AgentAccess {
  /** A loopback URL for any CDP client. It is open only until the task ends. */
  cdpUrl: string;
  /** The tab's id in the protocol. */
  targetId: string;
  /** With `resume`, the steps that have been done and must not be done again. Otherwise empty. */
  done: StepReport[];
  /** Why the run will not be saved, as soon as a step has been taken that no replay could repeat. */
  unsaved(): string | undefined;
  /** Adds to what the agent has cost, which each replay then counts as saved. */
  reportUsage(usage: ReportedUsage): void;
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

export const otherTask: OptionKind = {
  wants: "{ task, variables, url }, with a remembered task's name",
  accepts(value) {
    const { task, variables: given = {}, url = 'none', ...others } = fieldsOf(value);
    return text.accepts(task) && isRecord(given) && text.accepts(url) && Object.keys(others).length === 0;
  },
};

export const TASK_OPTIONS: Record<string, OptionKind> = {
  variables,
  url: text,
  expect: { wants: '{ url, text }, with a string or a RegExp for url and a string for text', accepts: isExpectation },
  resume: boolean,
  dryRun: boolean,
  rehearse: boolean,
  approve: {
    wants: 'a function that is given each write, and returns true to send it',
    accepts: (value) => typeof value === 'function',
  },
  cdpLog: text,
  signIn: otherTask,
  pause: { wants: 'a function that returns true to go on', accepts: (value) => typeof value === 'function' },
  idempotencyKey: text,
  ...CALL_OPTIONS,
};

/** Why each of these cannot go with `rehearse`. */
const NOT_IN_A_REHEARSAL = {
  resume: 'A rehearsal calls no agent.',
  approve: 'A rehearsal sends nothing, so there is nothing to approve.',
  dryRun: 'A dry run does not open the site, and a rehearsal does.',
};

export function checkTaskOptions(options: TaskOptions): void {
  checkOptions(options, TASK_OPTIONS);
  for (const [name, why] of Object.entries(options.rehearse ? NOT_IN_A_REHEARSAL : {}))
    if (options[name as keyof TaskOptions]) throw badOption(name, 'cannot go with "rehearse"', `${why} Leave one out.`);
}

export function checkFinishOptions(options: FinishOptions | undefined): void {
  checkOptions(options ?? {}, { success: boolean, ...CALL_OPTIONS });
  const remedy = 'Pass { success: true } to save the recording, or { success: false } to drop it.';
  if (options?.success === undefined) throw badOption('success', 'is missing', remedy);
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
  throw invalidArgument('reportUsage was given no count of tokens', 'Pass a number, or { inputTokens, outputTokens }.');
}
