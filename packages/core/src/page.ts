import {
  type CallOptions,
  EngramConfigError,
  EngramError,
  invalidArgument,
  isRecord,
  type StepReport,
  type WriteReport,
  wroteBefore,
} from '@engram/base';
import type { DialogReport, Download, Driver } from '@engram/dom';
import type { Infer, Schema } from '@engram/extract';
import type { Usage } from '@engram/llm';
import type { TaskRunResult } from '@engram/replay';
import type { ObservedAction, Source } from '@engram/resolve';
import { writeOutput } from './config/files.js';
import { boolean, text } from './config/kinds.js';
import type { PageHost } from './host/page-host.js';
import { PageTask } from './host/page-task.js';
import { HOSTS } from './hosts.js';
import { intentInLog } from './logging.js';
import {
  type ActObservedOptions,
  type ActOptions,
  type ExistsOptions,
  type ExtractOptions,
  type ObserveOptions,
  OPTION_KINDS,
} from './page-options.js';
import {
  type AgentAccess,
  checkFinishOptions,
  checkTaskOptions,
  type FinishOptions,
  type TaskOptions,
} from './task.js';

export interface ActResult {
  source: Source;
  steps: StepReport[];
  durationMs: number;
  /** This call's use of the model. */
  usage: Usage;
  /** Why memory could not do it as it was: for a heal, what had changed. */
  miss?: string;
  dialogs: DialogReport[];
  downloads: Download[];
  /** What it sent that may change something. */
  writes: WriteReport[];
  /** The tabs and popups that it opened. */
  pages: EngramPage[];
}

export interface TaskResult extends Omit<TaskRunResult, 'pages'> {
  /** Engram's own use of the model in this run. */
  usage: Usage;
  /** The tabs and popups that it opened, and that are still open. */
  pages: EngramPage[];
}

export interface AgentContext extends AgentAccess {
  page: EngramPage;
}

/** Anything that drives the page, through `page` or through `cdpUrl`. What it returns is not used. */
export type Agent = (context: AgentContext) => unknown;

/** A task that has been replayed, or that is being recorded until `finish`. */
export type StartedTask = ({ replayed: true } | ({ replayed: false } & AgentAccess)) & {
  finish(options: FinishOptions): Promise<TaskResult>;
};

const facades = new WeakMap<PageHost, EngramPage>();

/** The public page for a hosted one. It is the same object each time. */
export function pageOf(host: PageHost): EngramPage {
  const page = facades.get(host) ?? new EngramPage(host);
  facades.set(host, page);
  return page;
}

export function resultOf(page: PageHost, { usage }: PageTask, result: TaskRunResult): TaskResult {
  return { ...result, usage, pages: result.pages.map((driver) => pageOf(page.sibling(driver))) };
}

/** An expression that calls a function, given as source, with an argument. */
function callOf(source: string, argument: unknown): string {
  // Bundlers that keep names wrap inner functions in a helper that the page does not have.
  const withHelper = `((__name) => (${source}))((f) => f)`;
  return `${withHelper}(${argument === undefined ? '' : `JSON.parse(${JSON.stringify(asJson(argument))})`})`;
}

function asJson(argument: unknown): string {
  try {
    return JSON.stringify(argument) ?? 'null';
  } catch (cause) {
    throw new EngramConfigError('invalid_argument', 'the argument of evaluate cannot be written as JSON', {
      remedy: 'Pass plain data, with no BigInt and no cycle.',
      cause,
    });
  }
}

/** One tab. Its calls run one after another, in the order in which they were made. */
export class EngramPage implements AsyncDisposable {
  readonly #page: PageHost;

  /** @internal Use `engram.newPage()`. */
  constructor(page: PageHost) {
    this.#page = page;
    HOSTS.set(this, page);
  }

  /** Opens a URL, and waits until it has loaded. */
  goto(url: string, options: CallOptions = {}): Promise<void> {
    return this.#page.run('goto', options, {}, (call) => this.#page.goto(call, url));
  }

  /** Carries out an instruction, and waits for what that sets off. */
  act(instruction: string, options?: ActOptions): Promise<ActResult>;
  /** Does one of `observe`'s actions, to that very element or not at all. */
  act(observed: ObservedAction, options?: ActObservedOptions): Promise<ActResult>;
  act(instruction: string | ObservedAction, options: ActOptions & ActObservedOptions = {}): Promise<ActResult> {
    const kinds = isRecord(instruction) ? OPTION_KINDS.actObserved : OPTION_KINDS.act;
    const page = this.#page;
    const acting = page.run('act', options, kinds, async (call) => {
      const answers = [options.dialog ?? []].flat();
      const { variables, value, checkWrites } = options;
      const given = { ...page.inTask(variables), value, answers, checkWrites };
      const result = await page.counted('act', instruction, () => page.resolver.act(call, instruction, given));
      const { source, steps, usage, miss, dialogs, downloads, writes } = result;
      const durationMs = call.elapsedMs;
      const intent = intentInLog(page.host.config, result.intent);
      call.log.info('act', { intent, source, ms: Math.round(durationMs), modelCalls: usage.calls });
      if (dialogs.filter(({ type }) => type !== 'alert').length > answers.length)
        call.log.warn("dismissed a dialog that was not expected; to accept it, pass dialog: 'accept'");
      const pages = this.#pagesOf(result.popups);
      return { source, steps, durationMs, usage, ...(miss && { miss }), dialogs, downloads, writes, pages };
    });
    return acting.catch((error: unknown) => {
      if (!(error instanceof EngramError)) throw error;
      throw Object.assign(error, { done: error.done ?? [], wrote: wroteBefore(error), writes: error.writes ?? [] });
    });
  }

  /** Replays a task from memory. If it is not remembered, or no longer fits the site, `agent` does it and is recorded. */
  task(name: string, agent: Agent, options?: TaskOptions): Promise<TaskResult>;
  /** Only replays. */
  task(name: string, options?: TaskOptions): Promise<TaskResult>;
  async task(name: string, second?: Agent | TaskOptions, third?: TaskOptions): Promise<TaskResult> {
    const agent = typeof second === 'function' ? second : undefined;
    const remedy = "Pass it as in task('log in', async ({ page, cdpUrl }) => { … }, options).";
    if (!agent && second && third) throw invalidArgument('the agent is not a function', remedy);
    const options = third ?? (agent ? undefined : (second as TaskOptions)) ?? {};
    checkTaskOptions(options);
    const task = new PageTask(this.#page, { ...options, hasAgent: agent !== undefined });
    return resultOf(
      this.#page,
      task,
      await task.perform(name, agent && (() => agent({ ...task.agentAccess, page: this }))),
    );
  }

  /** `task` in two halves, for an agent that is not a function: it works between this call and `finish`. */
  async startTask(name: string, options: TaskOptions = {}): Promise<StartedTask> {
    checkTaskOptions(options);
    // This caller may be the one that must finish another started task, so a wait for that one might never end.
    const task = new PageTask(this.#page, { ...options, waitsForOthers: this.#page.host.activeTasks.size === 0 });
    const finish = async (given: FinishOptions): Promise<TaskResult> => {
      checkFinishOptions(given);
      return resultOf(this.#page, task, await task.finish(given));
    };
    const { kind } = await task.start(name);
    return kind === 'done' ? { replayed: true, finish } : { replayed: false, ...task.agentAccess, finish };
  }

  /** Whether the page shows an element, such as `the Next button`. It answers as soon as the page is quiet. */
  exists(description: string, options: ExistsOptions = {}): Promise<boolean> {
    const page = this.#page;
    return page.run('exists', options, OPTION_KINDS.exists, (call) =>
      page.resolver.exists(call, description, { ...options, variables: page.inTask(options.variables).variables }),
    );
  }

  /** Reads data from the page. The way to read it is remembered, so that later calls get today's data with no model. */
  extract<S extends Schema>(intent: string, schema: S, options: ExtractOptions = {}): Promise<Infer<S>> {
    const page = this.#page;
    const extracting = page.run('extract', options, OPTION_KINDS.extract, (call) =>
      page.extract(call, intent, schema, options),
    );
    return extracting.then(({ value }) => value as Infer<S>);
  }

  /** What can be done on the page, best first. With an intent, only what serves it. */
  observe(intent?: string, options?: ObserveOptions): Promise<ObservedAction[]>;
  observe(options: ObserveOptions): Promise<ObservedAction[]>;
  observe(first?: string | ObserveOptions, second?: ObserveOptions): Promise<ObservedAction[]> {
    const [intent, options = {}] =
      isRecord(first) && !second ? [undefined, first as ObserveOptions] : [first as string, second];
    const page = this.#page;
    return page.run('observe', options, OPTION_KINDS.observe, async (call) => {
      const given = page.inTask(options.variables);
      const { actions, source } = await page.counted('observe', intent, () =>
        page.resolver.observe(call, intent, given),
      );
      call.log.info('observe', { source, found: actions.length, ms: Math.round(call.elapsedMs) });
      return actions;
    });
  }

  /** The page as a model is shown it, without secrets. */
  outline(options: CallOptions = {}): Promise<string> {
    return this.#page.run('outline', options, {}, (call) => this.#page.resolver.outline(call));
  }

  url(): string {
    return this.#page.url;
  }

  title(options: CallOptions = {}): Promise<string> {
    return this.#page.run('title', options, {}, async (call) =>
      String(await this.#page.driver.evaluate(call, 'document.title')),
    );
  }

  /** A PNG of the viewport, or of the whole page. With `path`, it is also written there. */
  screenshot(options: CallOptions & { path?: string; fullPage?: boolean } = {}): Promise<Buffer> {
    return this.#page.run('screenshot', options, { path: text, fullPage: boolean }, async (call) => {
      const image = Buffer.from(await this.#page.driver.screenshot(call, options));
      if (options.path !== undefined) await writeOutput('path', options.path, image);
      return image;
    });
  }

  /** Runs a function or an expression in the page. The argument and the result travel as JSON. */
  evaluate<Result = unknown, Argument = undefined>(
    script: string | ((argument: Argument) => Result),
    argument?: Argument,
    options: CallOptions = {},
  ): Promise<Awaited<Result>> {
    return this.#page.run<Awaited<Result>>('evaluate', options, {}, async (call): Promise<Awaited<Result>> => {
      if (typeof script !== 'string' && typeof script !== 'function')
        throw invalidArgument(
          'evaluate takes a function or a string',
          'Pass one, as in evaluate(() => document.title).',
        );
      this.#page.resolver.interrupted('script');
      const expression = typeof script === 'string' ? script : callOf(String(script), argument);
      return (await this.#page.driver.evaluate(call, expression)) as Awaited<Result>;
    });
  }

  /** Closes the tab, once what the last step started has been sent. */
  async close(options: CallOptions = {}): Promise<void> {
    await this.#page.host.calls.run('close', options, {}, async (call) => {
      await this.#page.flush(call);
      await this.#page.driver.close(call);
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #pagesOf(drivers: Driver[]): EngramPage[] {
    return drivers.map((driver) => pageOf(this.#page.sibling(driver)));
  }
}

export function pageHostOf(page: EngramPage): PageHost {
  return HOSTS.get(page) as PageHost;
}
