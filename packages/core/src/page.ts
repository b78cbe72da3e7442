import {
  type Call,
  type CallOptions,
  EngramConfigError,
  EngramError,
  isRecord,
  type OptionKind,
  type StepReport,
  type Variables,
  wroteBefore,
} from '@engram/base';
import { originBlocked } from '@engram/cdp';
import type { DialogAnswer, DialogReport, Download, Driver } from '@engram/dom';
import { flush } from '@engram/dom';
import type { Infer, Schema } from '@engram/extract';
import type { Usage } from '@engram/llm';
import { type ObservedAction, Resolver, type Source } from '@engram/resolve';
import { writeOutput } from './config/files.js';
import { boolean, text } from './config/kinds.js';
import { originChecker } from './config/sites.js';
import { EXTRACT_OPTIONS, type ExtractOptions, extract } from './extract.js';
import type { Instance } from './instance.js';
import { subjectOf } from './ledger.js';
import { type ActObservedOptions, type ObserveOptions, observeArguments, VALUE } from './observe.js';
import type { TaskBrowser } from './task/browser.js';
import { type FinishOptions, Halves } from './task/halves.js';
import {
  type Handoff,
  invalid,
  type TaskResult as Result,
  type TaskOptions,
  VARIABLES as variables,
} from './task/options.js';
import type { Outcome } from './task/run.js';
import { amidTasks } from './task/session.js';
import type { TaskHost } from './task/setting.js';
import { Turns } from './turns.js';

export interface ActOptions extends CallOptions {
  /** The values of the instruction's `{{placeholders}}`. */
  variables?: Variables;
  /** The answer to a confirm, prompt or leave-page dialog, or one for each in turn. Any other is dismissed. */
  dialog?: DialogAnswer | DialogAnswer[];
}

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
  /** The tabs and popups that it opened. */
  pages: EngramPage[];
}

export interface ExistsOptions extends CallOptions {
  variables?: Variables;
  /** Counts the element only if it is enabled (`true`) or disabled (`false`). */
  enabled?: boolean;
}

export type TaskResult = Result<EngramPage>;

export interface AgentContext extends Handoff {
  page: EngramPage;
}

/** Anything that drives the page, through `page` or through `cdpUrl`. What it returns is not used. */
export type Agent = (context: AgentContext) => unknown;

/** A task that has been replayed, or that is being recorded until `finish`. */
export type StartedTask = ({ replayed: true } | ({ replayed: false } & Handoff)) & {
  finish(options: FinishOptions): Promise<TaskResult>;
};

const isAnswer = (value: unknown): boolean =>
  value === 'accept' || value === 'dismiss' || (isRecord(value) && typeof value.text === 'string');

const ACT_OPTIONS = {
  variables,
  dialog: {
    wants: "'accept', 'dismiss' or { text }, or a list of those",
    accepts: (value: unknown) => [value].flat().every(isAnswer),
  },
};

function addressFrom(url: string): string {
  if (typeof url === 'string' && /^(?:https?|file|data|about|chrome):/i.test(url.trim()) && URL.canParse(url))
    return new URL(url).href;
  throw new EngramConfigError('invalid_argument', 'goto takes a whole address', {
    remedy: 'Start it with https://, http:// or file://. If it holds a password, pass that as httpCredentials.',
  });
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
  readonly #driver: Driver;
  readonly #instance: Instance;
  readonly #browser: TaskBrowser;
  readonly #resolver: Resolver;
  readonly #pageFor: (driver: Driver) => EngramPage;
  readonly #turns = new Turns();
  #acted = false;

  /** @internal Use `engram.newPage()`. */
  constructor(driver: Driver, instance: Instance, browser: TaskBrowser, pageFor: (driver: Driver) => EngramPage) {
    this.#driver = driver;
    this.#instance = instance;
    this.#browser = browser;
    this.#pageFor = pageFor;
    this.#resolver = new Resolver(driver, instance.settings);
  }

  /** Opens an address, and waits until it has loaded. */
  goto(url: string, options: CallOptions = {}): Promise<void> {
    return this.#inTurn('goto', options, {}, async (call) => {
      const address = this.#checked(url);
      this.#resolver.interrupted('navigation');
      await this.#driver.goto(call, address);
      this.#acted = false;
    });
  }

  /** Carries out an instruction, and waits for what that sets off. */
  act(instruction: string, options?: ActOptions): Promise<ActResult>;
  /** Does one of `observe`'s actions, to that very element or not at all. */
  act(observed: ObservedAction, options?: ActObservedOptions): Promise<ActResult>;
  act(instruction: string | ObservedAction, options: ActOptions & ActObservedOptions = {}): Promise<ActResult> {
    const kinds = isRecord(instruction) ? { value: VALUE, dialog: ACT_OPTIONS.dialog } : ACT_OPTIONS;
    const acting = this.#inTurn('act', options, kinds, async (call) => {
      const answers = [options.dialog ?? []].flat();
      this.#acted = true;
      const { session, variables: inherited } = this.#instance.runOn(this.#driver) ?? {};
      const { source, steps, usage, miss, dialogs, downloads, popups, intent } = await this.#instance.counted(
        subjectOf('act', this.#driver, instruction),
        () =>
          this.#resolver.act(call, instruction, {
            variables: { ...inherited, ...options.variables },
            value: options.value,
            answers,
            ...session?.enclosing(this.#driver),
          }),
      );
      const durationMs = call.elapsedMs;
      session?.count(usage);
      call.log.info('act', {
        intent: this.#instance.logger.intent(intent),
        source,
        ms: Math.round(durationMs),
        modelCalls: usage.calls,
      });
      if (dialogs.filter(({ type }) => type !== 'alert').length > answers.length)
        call.log.warn("dismissed a dialog that was not expected; to accept it, pass dialog: 'accept'");
      return {
        source,
        steps,
        durationMs,
        usage,
        ...(miss && { miss }),
        dialogs,
        downloads,
        pages: popups.map(this.#pageFor),
      };
    });
    return acting.catch((error: unknown) => {
      throw error instanceof EngramError
        ? Object.assign(error, { done: error.done ?? [], wrote: wroteBefore(error) })
        : error;
    });
  }

  /** Replays a task from memory. If it is not remembered, or no longer fits the site, `agent` does it and is recorded. */
  task(name: string, agent: Agent, options?: TaskOptions): Promise<TaskResult>;
  /** Only replays. */
  task(name: string, options?: TaskOptions): Promise<TaskResult>;
  async task(name: string, second?: Agent | TaskOptions, third?: TaskOptions): Promise<TaskResult> {
    const agent = typeof second === 'function' ? second : undefined;
    if (!agent && second && third)
      throw invalid(
        'the agent is not a function',
        "Pass it as in task('log in', async ({ page, cdpUrl }) => { … }, options).",
      );
    const halves = this.#halves(name, third ?? (agent ? undefined : (second as TaskOptions)) ?? {});
    const starting = halves.start(agent !== undefined);
    const turn = this.#turns.hold();
    try {
      const handoff = await starting;
      if (handoff && agent) {
        turn.lend();
        await halves.runAgent(() => agent({ ...handoff, page: this }));
      }
      return this.#resultOf(await halves.finish({ success: true }));
    } finally {
      turn.end();
    }
  }

  /** `task` in two halves, for an agent that is not a function: it works between this call and `finish`. */
  async startTask(name: string, options: TaskOptions = {}): Promise<StartedTask> {
    const halves = this.#halves(name, options, true);
    const handoff = await halves.start(true);
    const finish = async (given: FinishOptions): Promise<TaskResult> => this.#resultOf(await halves.finish(given));
    return handoff ? { replayed: false, ...handoff, finish } : { replayed: true, finish };
  }

  /** Whether the page shows an element, such as `the Next button`. It answers as soon as the page is quiet. */
  exists(description: string, options: ExistsOptions = {}): Promise<boolean> {
    return this.#inTurn('exists', options, { variables, enabled: boolean }, (call) =>
      this.#resolver.exists(call, description, {
        ...options,
        variables: { ...this.#instance.runOn(this.#driver)?.variables, ...options.variables },
      }),
    );
  }

  /** Reads data from the page. The way to read it is remembered, so that later calls get today's data with no model. */
  extract<S extends Schema>(intent: string, schema: S, options: ExtractOptions = {}): Promise<Infer<S>> {
    const host = { driver: this.#driver, instance: this.#instance, resolver: this.#resolver };
    return this.#inTurn(
      'extract',
      options,
      EXTRACT_OPTIONS,
      async (call) => (await extract(call, host, intent, schema, options)).value,
    ) as Promise<Infer<S>>;
  }

  /** What can be done on the page, best first. With an intent, only what serves it. */
  observe(intent?: string, options?: ObserveOptions): Promise<ObservedAction[]>;
  observe(options: ObserveOptions): Promise<ObservedAction[]>;
  observe(first?: string | ObserveOptions, second?: ObserveOptions): Promise<ObservedAction[]> {
    const [intent, options] = observeArguments(first, second);
    return this.#inTurn('observe', options, { variables }, async (call) => {
      const { session, variables: inherited } = this.#instance.runOn(this.#driver) ?? {};
      const given = { variables: { ...inherited, ...options.variables }, journal: session?.journal };
      const { actions, source, usage } = await this.#instance.counted(subjectOf('observe', this.#driver, intent), () =>
        this.#resolver.observe(call, intent, given),
      );
      session?.count(usage);
      call.log.info('observe', { source, found: actions.length, ms: Math.round(call.elapsedMs) });
      return actions;
    });
  }

  /** The page as a model is shown it, without secrets. */
  outline(options: CallOptions = {}): Promise<string> {
    return this.#inTurn('outline', options, {}, (call) => this.#resolver.outline(call));
  }

  url(): string {
    return this.#driver.main.url || 'about:blank';
  }

  title(options: CallOptions = {}): Promise<string> {
    return this.#inTurn('title', options, {}, async (call) =>
      String(await this.#driver.evaluate(call, 'document.title')),
    );
  }

  /** A PNG of the viewport, or of the whole page. With `path`, it is also written there. */
  screenshot(options: CallOptions & { path?: string; fullPage?: boolean } = {}): Promise<Buffer> {
    return this.#inTurn('screenshot', options, { path: text, fullPage: boolean }, async (call) => {
      const image = Buffer.from(await this.#driver.screenshot(call, options));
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
    return this.#inTurn<Awaited<Result>>('evaluate', options, {}, async (call): Promise<Awaited<Result>> => {
      if (typeof script !== 'string' && typeof script !== 'function')
        throw new EngramConfigError('invalid_argument', 'evaluate takes a function or a string', {
          remedy: 'Pass one, as in evaluate(() => document.title).',
        });
      this.#resolver.interrupted('script');
      const expression = typeof script === 'string' ? script : callOf(String(script), argument);
      return (await this.#driver.evaluate(call, expression)) as Awaited<Result>;
    });
  }

  /** Closes the tab, once what the last step started has been sent. */
  async close(options: CallOptions = {}): Promise<void> {
    await this.#instance.call('close', options, {}, async (call) => {
      await this.finish(call);
      await this.#driver.close(call);
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal Waits briefly for what the last step still owes, such as a save behind a debounce. */
  async finish(call: Call): Promise<void> {
    if (!this.#acted) return;
    this.#acted = false;
    await flush(call, this.#driver);
  }

  /** @internal */
  get host(): TaskHost {
    return {
      driver: this.#driver,
      instance: this.#instance,
      browser: this.#browser,
      resolverFor: (driver: Driver): Resolver => this.#pageFor(driver).#resolver,
      address: (url: string): string => this.#checked(url),
    };
  }

  /** @internal Runs work as one of the page's calls. */
  inTurn<T>(name: string, options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    this.#acted ||= name === 'act' || name === 'task';
    return this.#inTurn(name, options, {}, work);
  }

  #checked(url: string): string {
    const address = addressFrom(url);
    this.#instance.settings.redactor.addPasswordIn(address);
    const { allowedOrigins } = this.#instance.config;
    if (allowedOrigins && !originChecker(allowedOrigins)(address)) throw originBlocked(address);
    return address;
  }

  #halves(name: string, options: TaskOptions, isInHalves = false): Halves {
    const halves = new Halves(
      this.host,
      (given, work) => this.#inTurn('task', given, {}, work),
      name,
      options,
      isInHalves,
    );
    this.#acted ||= !options.dryRun;
    return halves;
  }

  #resultOf(outcome: Outcome): TaskResult {
    return { ...outcome, pages: outcome.pages.map(this.#pageFor) };
  }

  #inTurn<T>(
    name: string,
    options: CallOptions,
    kinds: Record<string, OptionKind>,
    work: (call: Call) => Promise<T>,
  ): Promise<T> {
    return this.#turns.take((before) =>
      this.#instance.call(name, options, kinds, async (call) => {
        await call.race(before);
        // An agent, a link or a person may have opened it.
        this.#instance.settings.redactor.addPasswordIn(this.#driver.main.url);
        const inOrder = (): Promise<T> => this.#driver.catchUp(call).then(() => work(call));
        return this.#instance.runs.size > 0
          ? amidTasks(this.#instance.runOn(this.#driver)?.session, this.#driver, name, inOrder)
          : inOrder();
      }),
    );
  }
}
