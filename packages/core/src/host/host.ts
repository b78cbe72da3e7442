import { type Call, lazily, type Redactor } from '@engram/base';
import {
  BufferedStore,
  type Claim,
  type EntryStore,
  type JobDetails,
  type JobKey,
  Ledger,
  SharedStore,
  type SharedStoreOptions,
} from '@engram/cache';
import { originBlocked } from '@engram/cdp';
import { Model } from '@engram/llm';
import type { TaskStore } from '@engram/replay';
import { Memory, type Settings } from '@engram/resolve';
import { CallRunner } from '../call-runner.js';
import type { Config } from '../config/config.js';
import { originChecker, siteResolver } from '../config/sites.js';
import type { ActiveTask, HostedContext } from './active-tasks.js';
import { type Stats, StatsCounter } from './stats.js';

export const loadReplay = lazily(() => import('@engram/replay'));

function backendOf(config: Config): SharedStoreOptions['backend'] {
  const { cacheBackend, cachePath, redisUrl, redisClient, redisKeyPrefix, redisTtlSeconds } = config;
  if (cacheBackend === 'sqlite') return { sqlite: cachePath };
  if (cacheBackend === 'files') return { files: cachePath };
  if (cacheBackend !== 'redis') return { store: cacheBackend };
  return { redis: redisClient ?? (redisUrl as string), prefix: redisKeyPrefix, ttlSeconds: redisTtlSeconds };
}

/** What the pages of one instance share: the configuration, the store, the model and the counts. It needs no browser. */
export class Host {
  readonly config: Config;
  readonly calls: CallRunner;
  readonly redactor: Redactor;
  /** What every page's resolver works with. */
  readonly settings: Settings;
  readonly counter: StatsCounter;
  readonly activeTasks: Set<ActiveTask> = new Set();
  /** Absent until `openStore`, and in the mode `off`. */
  store: SharedStore | undefined;
  /** A failure's picture is also saved by itself. */
  savesScreenshots = false;
  /** The store, or the buffer in front of it. */
  #entries: EntryStore | undefined;
  #tasks: TaskStore | undefined;
  #ledger: Ledger | undefined;

  constructor(config: Config, calls: CallRunner = new CallRunner(config)) {
    const { model, apiKey, baseUrl, temperature, maxModelCalls: maxCalls, maxRetries } = config;
    const { mode, rules, heal, minConfidence, maxOutlineChars, scope } = config;
    const siteOf = siteResolver(config.siteAliases);
    this.config = config;
    this.calls = calls;
    this.redactor = calls.redactor;
    this.settings = {
      ...{ mode, rules, heal, minConfidence, maxOutlineChars, maxRetries, siteOf },
      redactor: calls.redactor,
      model: model === undefined ? undefined : new Model({ model, apiKey, baseUrl, temperature, maxCalls, maxRetries }),
    };
    this.counter = new StatsCounter(({ kind, url, name }, amounts) =>
      this.store?.tally({ scope, site: siteOf(url), subject: `${kind} ${name}` }, amounts),
    );
  }

  get stats(): Stats {
    const { calls = 0, inputTokens = 0, outputTokens = 0 } = this.settings.model?.usage ?? {};
    const { tokensSaved, ...counts } = this.counter.totals;
    return { ...counts, modelCalls: calls, tokens: inputTokens + outputTokens, tokensSaved };
  }

  async openStore(): Promise<void> {
    const { mode, signingKey = [] } = this.config;
    if (mode === 'off') return;
    this.store = await SharedStore.open({
      backend: backendOf(this.config),
      signingKeys: [signingKey].flat(),
      frozen: mode === 'frozen',
      log: this.calls.logFor('store'),
    });
    this.#use(this.store);
  }

  /** From now on, what is learned reaches the store only when the buffer is committed. */
  bufferWrites(): Pick<BufferedStore, 'commit' | 'discard'> | undefined {
    return this.store && this.#use(new BufferedStore(this.store));
  }

  /** Settings whose memory reads the store, and keeps to itself what it learns. */
  scratchSettings(): Settings {
    return {
      ...this.settings,
      memory: this.#entries && new Memory(new BufferedStore(this.#entries), this.config.scope),
    };
  }

  /** The remembered tasks. Their code is loaded on first use. */
  async tasks(): Promise<TaskStore | undefined> {
    const { TaskStore } = await loadReplay();
    this.#tasks ??= this.#entries && new TaskStore(this.#entries, this.config.scope);
    return this.#tasks;
  }

  /** Throws if `allowedOrigins` does not allow the URL. */
  checkOrigin(url: string): void {
    const { allowedOrigins } = this.config;
    if (allowedOrigins && !originChecker(allowedOrigins)(url)) throw originBlocked(url);
  }

  /** Call before pages are closed. Ends the tasks, of one context or of all, and lets the pages send what they still owe. */
  async drain(call: Call, pages: { flush(call: Call): Promise<void> }[], context?: HostedContext): Promise<void> {
    const tasks = [...this.activeTasks].filter((task) => !context || task.context === context);
    await Promise.allSettled(tasks.map((task) => task.release()));
    await Promise.all(pages.map((page) => page.flush(call)));
  }

  get ledger(): Ledger {
    this.#ledger ??= new Ledger(backendOf(this.config), this.config.scope, this.calls.logFor('ledger'));
    return this.#ledger;
  }

  /** Reads a job's entry in the ledger, for an attempt at it. */
  claim({ id, key }: JobKey, details: Omit<JobDetails, 'id' | 'key'>): Promise<Claim> {
    const shown = this.redactor.data({ id, key });
    return this.ledger.claim({ id: shown.id, key }, { ...shown, ...details });
  }

  async closeStore(): Promise<void> {
    await Promise.all([this.store?.close(), this.#ledger?.close()]);
  }

  #use<Entries extends EntryStore>(entries: Entries): Entries {
    this.#entries = entries;
    this.#tasks = undefined;
    this.settings.memory = new Memory(entries, this.config.scope);
    return entries;
  }
}
