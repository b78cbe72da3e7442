// `startTask` and `finish`, and `task`, which is the two with an agent between them.
import {
  badOption,
  type Call,
  type CallOptions,
  checkOptions,
  EngramError,
  isRecord,
  lazily,
  type Variables,
} from '@engram/base';
import { CALL_OPTIONS } from '../calls.js';
import { boolean } from '../config/kinds.js';
import { checkedVariables, type Handoff, invalid, TASK_OPTIONS, type TaskOptions } from './options.js';
import type { Outcome, TaskRun } from './run.js';
import type { TaskHost } from './setting.js';

const loadRun = lazily(() => import('./run.js'));

export interface FinishOptions extends CallOptions {
  /** Whether the agent did the task. If not, nothing is saved. */
  success: boolean;
}

/** Runs work in the page's turn. */
export type InTurn = <T>(options: CallOptions, work: (call: Call) => Promise<T>) => Promise<T>;

export class Halves {
  readonly #host: TaskHost;
  readonly #inTurn: InTurn;
  readonly #name: string;
  readonly #options: TaskOptions & { variables: Variables };
  readonly #isInHalves: boolean;
  #run: TaskRun | undefined;
  #finished: Promise<Outcome> | undefined;

  constructor(host: TaskHost, inTurn: InTurn, name: string, options: TaskOptions, isInHalves: boolean) {
    checkOptions(options, { ...TASK_OPTIONS, ...CALL_OPTIONS });
    this.#host = host;
    this.#inTurn = inTurn;
    this.#name = name;
    this.#options = {
      ...options,
      variables: checkedVariables(options.variables ?? {}, host.instance.settings.redactor),
    };
    this.#isInHalves = isInHalves;
  }

  /** Gives what the agent needs, or nothing if the task is done already. */
  async start(hasAgent: boolean): Promise<Handoff | undefined> {
    // The timeout bounds each step, and not the whole.
    const whole = { signal: this.#options.signal, timeoutMs: Infinity };
    const begun = await this.#inTurn(whole, async (call) => {
      const { TaskRun } = await call.race(loadRun());
      this.#run = new TaskRun(this.#host, this.#name, this.#options, this.#isInHalves);
      return this.#run.begin(call, hasAgent);
    }).catch(this.#fail);
    if ('cdpUrl' in begun) return begun;
    await this.#run?.release();
    this.#finished = Promise.resolve(begun);
    return undefined;
  }

  /** The agent's own errors pass through as they are, but for any secret in them. */
  async runAgent(agent: () => unknown): Promise<void> {
    const working = Promise.resolve(this.#run?.session?.run(agent));
    const { signal } = this.#options;
    const failure = await this.#host.instance
      .call('task', { signal, timeoutMs: Infinity }, {}, (call) =>
        call.race(
          working.then(
            () => undefined,
            (error: unknown) => ({ error }),
          ),
        ),
      )
      .catch(this.#fail);
    if (!failure) return;
    await this.#fail(this.#host.instance.settings.redactor.error(failure.error));
  }

  /** It may be called more than once, and gives the first outcome. */
  async finish(options: FinishOptions): Promise<Outcome> {
    checkOptions(options ?? {}, { success: boolean, ...CALL_OPTIONS });
    if (!isRecord(options) || options.success === undefined)
      throw badOption(
        'success',
        'is missing',
        'Pass { success: true } to save the recording, or { success: false } to drop it.',
      );
    this.#finished ??= this.#finish(options);
    return this.#finished;
  }

  async #finish({
    success,
    signal = this.#options.signal,
    timeoutMs = this.#options.timeoutMs,
  }: FinishOptions): Promise<Outcome> {
    const run = this.#run;
    if (!run || !this.#host.instance.runs.has(run))
      throw invalid('the task has ended, since its browser was closed', 'Finish a task before closing.');
    const outcome = success
      ? await this.#inTurn({ signal, timeoutMs }, (call) => run.finish(call)).catch(this.#fail)
      : run.dropped();
    await run.release();
    return outcome;
  }

  readonly #fail = async (error: unknown): Promise<never> => {
    if (error instanceof EngramError) Object.assign(error, this.#run?.doneBefore(error) ?? { done: [], wrote: 'no' });
    await this.#run?.release().catch((other: unknown) => {
      if (!(other instanceof EngramError)) throw other;
    });
    throw error;
  };
}
