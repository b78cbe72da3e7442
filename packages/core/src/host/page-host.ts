import { type Call, type CallOptions, invalidArgument, lazily, type OptionKind, type Variables } from '@engram/base';
import { type Driver, flush } from '@engram/dom';
import type { CallerAnswer, Extraction } from '@engram/extract';
import { addUsage, type Usage } from '@engram/llm';
import { type RecordingHooks, Resolver } from '@engram/resolve';
import type { ExtractOptions } from '../page-options.js';
import { type ActiveTask, duringTasks, type HostedContext } from './active-tasks.js';
import { CallQueue } from './call-queue.js';
import type { Host } from './host.js';
import { type CountedResult, nameOf } from './stats.js';

export const loadExtract = lazily(() => import('@engram/extract'));

const pageHosts = new WeakMap<Driver, PageHost>();

function wholeUrl(url: string): string {
  if (typeof url === 'string' && /^(?:https?|file|data|about|chrome):/i.test(url.trim()) && URL.canParse(url))
    return new URL(url).href;
  const remedy = 'Start it with https://, http:// or file://. If it holds a password, pass that as httpCredentials.';
  throw invalidArgument('goto takes a whole address', remedy);
}

/** One tab behind its `EngramPage`: the driver, the resolver, and the queue that its calls go through. */
export class PageHost {
  readonly driver: Driver;
  readonly host: Host;
  readonly context: HostedContext;
  readonly resolver: Resolver;
  readonly queue: CallQueue = new CallQueue();
  /** A step has been taken since the page was opened or last flushed. */
  #acted = false;

  /** Use `PageHost.of`, unless a call must not queue behind the tab's other calls. */
  constructor(driver: Driver, host: Host, context: HostedContext) {
    this.driver = driver;
    this.host = host;
    this.context = context;
    this.resolver = new Resolver(driver, host.settings);
  }

  /** The same one each time for a driver, which therefore serves only one host. */
  static of(driver: Driver, host: Host, context: HostedContext): PageHost {
    const page = pageHosts.get(driver) ?? new PageHost(driver, host, context);
    pageHosts.set(driver, page);
    return page;
  }

  get url(): string {
    return this.driver.main.url || 'about:blank';
  }

  /** The task that is being recorded in this tab. */
  get task(): ActiveTask | undefined {
    for (const task of this.host.activeTasks) if (task.recording?.covers(this.driver)) return task;
    return undefined;
  }

  /** A tab that this one has opened. */
  sibling(driver: Driver): PageHost {
    return PageHost.of(driver, this.host, this.context);
  }

  /** Runs `work` as a public call, after the tab's earlier calls. `kinds` lists its options besides `signal` and `timeoutMs`. */
  run<T>(
    name: string,
    options: CallOptions,
    kinds: Record<string, OptionKind>,
    work: (call: Call) => Promise<T>,
  ): Promise<T> {
    const { host, driver } = this;
    return this.queue.add((earlier) =>
      host.calls.run(name, options, kinds, async (call) => {
        await call.race(earlier);
        // An agent, a link or a person may have opened a URL with a password in it.
        host.redactor.addPasswordIn(driver.main.url);
        this.#acted ||= name === 'act' || name === 'task';
        const caughtUp = (): Promise<T> => driver.catchUp(call).then(() => work(call));
        return host.activeTasks.size > 0 ? duringTasks(call, this.task, driver, name, caughtUp) : caughtUp();
      }),
    );
  }

  /** A resolver's options inside the tab's task: its variables, which the call's `own` override, and what records the call. */
  inTask(own?: Variables): RecordingHooks & { variables: Variables } {
    const { variables, journal, recording } = this.task ?? {};
    return { variables: { ...variables, ...own }, journal, observer: recording?.observerFor(this.driver) };
  }

  /** Adds a resolver's work to the instance's counts, and its use of the model to the task's. */
  async counted<T extends CountedResult & { usage?: Usage }>(
    kind: string,
    instruction: unknown,
    work: () => Promise<T>,
  ): Promise<T> {
    const { counter } = this.host;
    const [counted, task, started] = [{ kind, url: this.url, name: nameOf(instruction) }, this.task, performance.now()];
    try {
      const result = await work();
      counter.countResult(counted, result, performance.now() - started);
      if (task && result.usage) addUsage(task.usage, result.usage);
      return result;
    } catch (error) {
      counter.countFailure(counted, error);
      throw error;
    }
  }

  /** Throws if the URL is not whole, or may not be opened. Returns it normalised. */
  checkUrl(given: string): string {
    const url = wholeUrl(given);
    this.host.redactor.addPasswordIn(url);
    this.host.checkOrigin(url);
    this.context.policy?.checkAddress(url);
    return url;
  }

  async goto(call: Call, url: string): Promise<void> {
    const checked = this.checkUrl(url);
    this.resolver.interrupted('navigation');
    await this.driver.goto(call, checked);
    this.#acted = false;
  }

  /** Extracts data, and makes that a step of the tab's task. `callerAnswer` is the caller's own answer, in place of a model's. */
  async extract(
    call: Call,
    given: string,
    schema: unknown,
    {
      as,
      allowPartial,
      pages = 1,
      variables: own = {},
      callerAnswer,
    }: ExtractOptions & { callerAnswer?: CallerAnswer },
  ): Promise<Extraction> {
    const { recording, journal, variables: inherited } = this.task ?? {};
    const intent = recording && typeof given === 'string' ? recording.intentTemplate(given, own) : given;
    const options = { variables: { ...own, ...inherited }, allowPartial, callerAnswer, journal };
    if (recording && pages !== 1)
      throw invalidArgument(
        'pages cannot be part of a task',
        'Call extract after the task, on the page that it has led to.',
      );
    const { extract, extractPages } = await call.race(loadExtract());
    const extraction = await this.counted('extract', intent, () =>
      pages === 1
        ? extract(call, this.resolver, intent, schema, options)
        : extractPages(call, this.resolver, intent, schema, { ...options, pages }),
    );
    const { source, usage, miss, recipe: way, whyNoRecipe } = extraction;
    // Without a recipe, a replay could not read it.
    if (recording && !whyNoRecipe) {
      const json = await extraction.asJson();
      recording.noteExtract(this.driver, { intent, as, way, allowPartial: allowPartial || undefined, ...json });
    }
    call.log.info('extract', { source, miss, ms: Math.round(call.elapsedMs), modelCalls: usage.calls });
    return extraction;
  }

  /** Waits briefly for what the last step has yet to send, such as a save behind a debounce. */
  async flush(call: Call): Promise<void> {
    if (!this.#acted) return;
    this.#acted = false;
    await flush(call, this.driver);
  }
}
