// What an instance's pages share.
import { type Call, EngramError, type Variables } from '@engram/base';
import { type EntryStore, SharedStore, type SharedStoreOptions } from '@engram/cache';
import type { Driver } from '@engram/dom';
import { Model } from '@engram/llm';
import type { Handover, Replayed } from '@engram/replay';
import { Memory, type Settings } from '@engram/resolve';
import { Calls } from './calls.js';
import type { Config } from './config/config.js';
import { siteResolver } from './config/sites.js';
import { amountsFor, type Lesson, type Measure, type Subject } from './ledger.js';
import type { Logger } from './logging.js';
import type { AgentSession } from './task/session.js';

/** Counts for the life of one instance. Tokens are what the provider reported, and are never estimated. */
export interface Stats {
  /** Calls of `act`, `extract`, `observe` and `task` done from memory as it was. */
  hits: number;
  /** Those done from memory after a heal that needed no model. */
  heals: number;
  /** Those that memory could not do. */
  misses: number;
  modelCalls: number;
  tokens: number;
  /** What the hits and heals cost when they were learned. */
  tokensSaved: number;
}

export interface AgentRun {
  session: AgentSession | undefined;
  variables: Variables;
  handover?: Handover;
  release(): Promise<void>;
}

/** Failures that mean that memory had no answer. */
const MISSES = new Set([
  'unreadable',
  'not_found',
  'owner_missing',
  'ambiguous',
  'not_remembered',
  'not_understood',
  'low_confidence',
  'bad_model_answer',
  'budget_exceeded',
  'diverged',
]);

function backendOf({
  cacheBackend,
  cachePath,
  redisUrl,
  redisClient,
  redisKeyPrefix,
  redisTtlSeconds,
}: Config): SharedStoreOptions['backend'] {
  if (cacheBackend === 'sqlite') return { sqlite: cachePath };
  if (cacheBackend === 'files') return { files: cachePath };
  if (cacheBackend !== 'redis') return { store: cacheBackend };
  return { redis: redisClient ?? (redisUrl as string), prefix: redisKeyPrefix, ttlSeconds: redisTtlSeconds };
}

export class Instance {
  readonly config: Config;
  readonly logger: Logger;
  readonly settings: Settings;
  /** The tasks whose agents are at work. */
  readonly runs = new Set<AgentRun>();
  /** The calls that are under way. */
  readonly calls: ReadonlySet<Call>;
  readonly call: Calls['run'];
  store: SharedStore | undefined;
  /** The store as memory sees it. */
  keeper: EntryStore | undefined;
  readonly #counts = { hits: 0, heals: 0, misses: 0, tokensSaved: 0 };

  constructor(config: Config, { logger, redactor, underWay, run }: Calls = new Calls(config)) {
    const {
      model,
      apiKey,
      baseUrl,
      temperature,
      maxModelCalls: maxCalls,
      maxRetries,
      mode,
      rules,
      heal,
      minConfidence,
      maxOutlineChars,
    } = config;
    this.config = config;
    this.logger = logger;
    this.calls = underWay;
    this.call = run;
    this.settings = {
      ...{ mode, rules, heal, minConfidence, maxOutlineChars, maxRetries, redactor },
      model: model === undefined ? undefined : new Model({ model, apiKey, baseUrl, temperature, maxCalls, maxRetries }),
      siteOf: siteResolver(config.siteAliases),
    };
  }

  get stats(): Stats {
    const { calls = 0, inputTokens = 0, outputTokens = 0 } = this.settings.model?.usage ?? {};
    const { tokensSaved, ...counts } = this.#counts;
    return { ...counts, modelCalls: calls, tokens: inputTokens + outputTokens, tokensSaved };
  }

  /** `over` puts something between the memory and its store. */
  async openMemory(over: (store: EntryStore) => EntryStore = (store) => store): Promise<void> {
    const { mode, scope, signingKey = [] } = this.config;
    if (mode === 'off') return;
    this.store = await SharedStore.open({
      backend: backendOf(this.config),
      signingKeys: [signingKey].flat(),
      frozen: mode === 'frozen',
      log: this.logger.forCall('store'),
    });
    this.keeper = over(this.store);
    this.settings.memory = new Memory(this.keeper, scope);
  }

  async closeMemory(): Promise<void> {
    await this.store?.close();
  }

  /** The task whose agent has this page. */
  runOn(page: Driver): AgentRun | undefined {
    return this.runs.size > 0 ? [...this.runs].find(({ session }) => session?.covers(page)) : undefined;
  }

  counted<T extends { source: string; tokensSaved: number }>(subject: Subject, work: () => Promise<T>): Promise<T> {
    return this.#count(subject, work, (result) => result);
  }

  countedTask(subject: Subject, replaying: () => Promise<Replayed | Handover>): Promise<Replayed | Handover> {
    return this.#count(subject, replaying, (result) =>
      'miss' in result
        ? { source: 'agent', tokensSaved: 0 }
        : { ...result, source: result.healed ? 'healed' : 'memory' },
    );
  }

  tallyLesson({ subject, began }: Lesson): void {
    this.#tally(subject, { lessons: 1, lessonMs: performance.now() - began });
  }

  #tally({ kind, address, name }: Subject, amounts: Partial<Record<Measure, number>>): void {
    const subject = `${kind} ${name}`;
    this.store?.tally({ scope: this.config.scope, site: this.settings.siteOf(address), subject }, amounts);
  }

  async #count<T>(
    subject: Subject,
    work: () => Promise<T>,
    read: (result: T) => { source: string; tokensSaved: number },
  ): Promise<T> {
    const started = performance.now();
    try {
      const result = await work();
      const { source, tokensSaved } = read(result);
      this.#counts[source === 'memory' ? 'hits' : source === 'healed' ? 'heals' : 'misses']++;
      this.#counts.tokensSaved += tokensSaved;
      this.#tally(subject, amountsFor(source, tokensSaved, performance.now() - started));
      return result;
    } catch (error) {
      if (error instanceof EngramError && MISSES.has(error.code)) {
        this.#counts.misses++;
        this.#tally(subject, { misses: 1 });
      }
      throw error;
    }
  }
}
