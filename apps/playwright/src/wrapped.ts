import { type Call, invalidArgument, isRecord, type StepReport } from '@engram/base';
import type {
  ActObservedOptions,
  ActOptions,
  ActResult,
  Agent,
  AgentContext,
  CallOptions,
  EngramMemory,
  EngramPage,
  ExistsOptions,
  ObservedAction,
  ObserveOptions,
  Stats,
  TaskOptions,
  TaskResult,
  Variables,
} from '@engram/core';
import { boolean, hostOf, PageHost, pageOf, variables } from '@engram/core/host';
import type { Locator, Page } from 'playwright-core';
import type { PlaywrightPage } from './driver/page.js';
import type { EmbeddedEngram } from './embedded.js';
import { Locators } from './locate.js';

export interface LocateOptions extends CallOptions {
  /** The values of the description's `{{placeholders}}`. */
  variables?: Variables;
  /** Does not wait: if the element is not there, gives the one that is remembered. */
  allowAbsent?: boolean;
}

type WithPages<Result> = Omit<Result, 'pages'> & {
  /** The tabs and popups that it opened, wrapped with the same memory. */
  pages: WrappedPage[];
};

const LOCATE_OPTIONS = { variables, allowAbsent: boolean };
const CALLS = ['act', 'exists', 'extract', 'observe', 'locate'] as const;

export interface WrappedAgentContext extends Pick<AgentContext, 'reportUsage' | 'unsaved'> {
  /** The Playwright page, with Engram's calls as well as its own. */
  page: Page & Pick<WrappedPage, (typeof CALLS)[number]>;
  /** With `resume`, the steps that have been done and must not be done again. Otherwise empty. */
  done: StepReport[];
}

/** Does a task with Playwright's calls, or with Engram's. What it returns is not used. */
export type WrappedAgent = (context: WrappedAgentContext) => unknown;

/** Runs each call, and may give it a default timeout. The fixture makes it a step of the test. */
export type CallWrapper = <T>(
  name: string,
  subject: string | undefined,
  work: (timeoutMs?: number) => Promise<T>,
) => Promise<T>;

/** Engram's calls, on a Playwright page. */
export class WrappedPage implements AsyncDisposable {
  readonly page: Page;
  readonly memory: EngramMemory;
  /** Reads data from the page. The way to read it is remembered, so that later calls get today's data with no model. */
  readonly extract: EngramPage['extract'];
  /** What can be done on the page, best first. With an intent, only what serves it. */
  readonly observe: EngramPage['observe'];

  readonly #embedded: EmbeddedEngram;
  readonly #driver: PlaywrightPage;
  readonly #own: PageHost;
  readonly #locators: Locators;
  readonly #around: CallWrapper;

  /** @internal Use `wrap`. */
  constructor(embedded: EmbeddedEngram, driver: PlaywrightPage, around: CallWrapper) {
    this.page = driver.page;
    this.memory = embedded.memory;
    this.#embedded = embedded;
    this.#driver = driver;
    this.#own = embedded.pageHostOf(driver);
    this.#locators = new Locators(driver);
    this.#around = around;
    this.extract = (intent, schema, options) =>
      this.#run('extract', intent, options, (given) => this.#inner.extract(intent, schema, given));
    this.observe = (first?: string | ObserveOptions, second?: ObserveOptions) => {
      const [intent, options] = typeof first === 'object' ? [undefined, first] : [first, second];
      return this.#run('observe', intent, options, (given) => this.#inner.observe(intent, given));
    };
  }

  /** Carries out an instruction, and waits for what that sets off. */
  act(instruction: string, options?: ActOptions): Promise<WithPages<ActResult>>;
  /** Does one of `observe`'s actions, to that very element or not at all. */
  act(observed: ObservedAction, options?: ActObservedOptions): Promise<WithPages<ActResult>>;
  act(instruction: string | ObservedAction, options?: ActOptions): Promise<WithPages<ActResult>> {
    const subject = typeof instruction === 'string' ? instruction : instruction?.description;
    return this.#run('act', subject, options, async (given) =>
      this.#withPages(await this.#inner.act(instruction as string, this.#withCheckWrites(given))),
    );
  }

  /** Whether the page shows an element, such as `the Next button`. It answers as soon as the page is quiet. */
  exists(description: string, options?: ExistsOptions): Promise<boolean> {
    return this.#run('exists', description, options, (given) => this.#inner.exists(description, given));
  }

  /** A locator for the element that a description means. It follows that element when the page is drawn anew or sorted. */
  locate(description: string, options?: LocateOptions): Promise<Locator> {
    return this.#run('locate', description, options, (given) => {
      const page = hostOf(this.#inner);
      return page.run('locate', given, LOCATE_OPTIONS, (call) => this.#locate(call, page, description, given));
    });
  }

  /** Replays a task from memory. If it is not remembered, or no longer fits the site, `agent` does it and is recorded. */
  task(name: string, agent: WrappedAgent, options?: TaskOptions): Promise<WithPages<TaskResult>>;
  /** Only replays. */
  task(name: string, options?: TaskOptions): Promise<WithPages<TaskResult>>;
  task(name: string, second?: WrappedAgent | TaskOptions, third?: TaskOptions): Promise<WithPages<TaskResult>> {
    const hasAgent = typeof second === 'function' || third !== undefined;
    const agent =
      typeof second === 'function'
        ? ({ done, reportUsage, unsaved }: AgentContext): unknown =>
            second({ page: this.#forAgent(), done, reportUsage, unsaved })
        : second;
    return this.#run('task', name, hasAgent ? third : second, async (given) => {
      const [page, whole] = [this.#inner, this.#withBaseUrl(given)];
      return this.#withPages(await (hasAgent ? page.task(name, agent as Agent, whole) : page.task(name, whole)));
    });
  }

  /** The page as a model is shown it, without secrets. */
  outline(options?: CallOptions): Promise<string> {
    return this.#run('outline', undefined, options, (given) => this.#inner.outline(given));
  }

  stats(): Stats {
    return this.#embedded.host.stats;
  }

  /** Another page, with the same memory and settings. It is released along with this one. */
  async wrap(page: Page): Promise<WrappedPage> {
    this.#checkOpen('wrap');
    const driver = this.#embedded.driverFor(checkedPage(page));
    await driver.ready;
    return new WrappedPage(this.#embedded, driver, this.#around);
  }

  /** Closes the memory and lets go of the page, which stays open. It may be called more than once. */
  close(): Promise<void> {
    return this.#embedded.hooks.buffersWrites ? this.#embedded.release() : this.#embedded.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** An overlay handler may call Engram, and must not queue behind the call that is waiting for that handler. */
  get #inner(): EngramPage {
    const own = this.#own;
    return pageOf(this.#driver.isRunningHandlers ? new PageHost(own.driver, own.host, own.context) : own);
  }

  async #locate(call: Call, page: PageHost, description: string, options: LocateOptions): Promise<Locator> {
    const given = { variables: page.inTask(options.variables).variables, allowAbsent: options.allowAbsent };
    // If the page redraws the element in between, there is no locator, and the element is looked for again.
    for (;;) {
      const found = await page.counted('locate', description, () => page.resolver.find(call, description, given));
      const locator = await this.#locators.for(call, found);
      if (locator) return locator;
    }
  }

  #checkOpen(name: string): void {
    if (this.#embedded.isClosed) throw invalidArgument(`${name} was called after close`, 'Wrap the page again.');
  }

  #withCheckWrites(options: ActOptions): ActOptions {
    if (!isRecord(options as unknown)) return options;
    return { ...options, checkWrites: options.checkWrites ?? this.#embedded.hooks.checkWrites };
  }

  #withBaseUrl(options: TaskOptions): TaskOptions {
    const { baseURL } = this.#embedded.hooks;
    const { url, signIn } = options;
    const resolved = (given: string | undefined): string | undefined => {
      if (!baseURL || typeof given !== 'string' || /^(?:[a-z][\w+.-]*:|\{\{)/i.test(given)) return given;
      // Resolving would encode a placeholder's braces.
      const [, path = '', rest] = /^(.*?)(\{\{.*)?$/s.exec(given) as RegExpExecArray;
      return new URL(path, baseURL).href + (rest ?? '');
    };
    return { ...options, url: resolved(url), ...(signIn?.url && { signIn: { ...signIn, url: resolved(signIn.url) } }) };
  }

  async #run<T, Options extends CallOptions>(
    name: string,
    subject: unknown,
    options: Options | undefined,
    work: (options: Options) => Promise<T>,
  ): Promise<T> {
    this.#checkOpen(name);
    const { redactor } = this.#embedded.host;
    const given = options ?? ({} as Options);
    return this.#around(name, typeof subject === 'string' ? redactor.text(subject) : undefined, (timeoutMs) =>
      work(timeoutMs && typeof given === 'object' ? { ...given, timeoutMs: given.timeoutMs ?? timeoutMs } : given),
    );
  }

  #withPages<Result extends { pages: EngramPage[] }>(result: Result): WithPages<Result> {
    const pages = result.pages.map(
      (page) => new WrappedPage(this.#embedded, hostOf(page).driver as PlaywrightPage, this.#around),
    );
    return { ...result, pages };
  }

  /** An agent that was written for either kind of page works with this one. */
  #forAgent(): WrappedAgentContext['page'] {
    return new Proxy(this.page, {
      get: (page, name) => {
        const owner = (CALLS as readonly unknown[]).includes(name) ? this : page;
        const value = Reflect.get(owner, name);
        return typeof value === 'function' && name !== 'constructor' ? value.bind(owner) : value;
      },
    }) as WrappedAgentContext['page'];
  }
}

export function checkedPage(page: Page): Page {
  if (typeof page?.addInitScript === 'function' && typeof page.mainFrame === 'function') return page;
  throw invalidArgument('wrap takes a Playwright page', 'Pass one, as in wrap(await browser.newPage()).');
}
