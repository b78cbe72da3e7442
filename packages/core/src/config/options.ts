import type { RedisClient, Store } from '@engram/cache';
import type { ContextOptions as DriverContextOptions, StorageState } from '@engram/cdp';
import type { LanguageModelObject } from '@engram/llm';
import type { Mode } from '@engram/resolve';

export type LogLevel = 'debug' | 'info' | 'warn' | 'error' | 'silent';

export interface ProxyOptions {
  /** Such as `http://proxy.example:3128`. */
  server: string;
  /** Hosts to reach directly, separated by commas. */
  bypass?: string;
  username?: string;
  password?: string;
}

/** The options of one browser context. The names are Playwright's. */
export interface ContextOptions extends Omit<DriverContextOptions, 'storageState' | 'downloadDir'> {
  /** Cookies and local storage in Playwright's format, or the path of a file that holds them. */
  storageState?: StorageState | string;
}

/** An option beats its environment variable, which beats the default. `docs/configuration.md` lists all three. */
export interface EngramOptions extends ContextOptions {
  /** `provider/name`, or any AI SDK model. By default Claude Sonnet if its key is set, and otherwise rules only. */
  model?: string | LanguageModelObject;
  apiKey?: string;
  baseUrl?: string;
  temperature?: number;
  /** The most model calls in this instance's life. */
  maxModelCalls?: number;
  /** How often a bad answer goes back to the model with feedback. */
  maxRetries?: number;
  minConfidence?: number;
  maxOutlineChars?: number;
  rules?: boolean;
  heal?: boolean;
  /** `frozen` uses memory alone and writes nothing, `refresh` learns again, and `off` uses no memory. */
  mode?: Mode;
  /** By default `sqlite`, or `redis` if only a Redis is named. */
  cacheBackend?: 'sqlite' | 'redis' | 'files' | Store;
  /** SQLite's file, or the folder for `files`. */
  cachePath?: string;
  redisUrl?: string;
  /** An ioredis client of your own, in place of `redisUrl`. It is not closed. */
  redisClient?: RedisClient;
  redisKeyPrefix?: string;
  /** An entry that is neither used nor written for this long is dropped. */
  redisTtlSeconds?: number;
  /** Entries are signed, and only signed ones are run. Of a list, the first signs and all are accepted. */
  signingKey?: string | string[];
  /** Keeps one user's or project's memory apart from another's in the same store. */
  scope?: string;
  /** Lets other origins share an origin's memory: `{ 'https://example.com': ['https://*.staging.example.com'] }`. */
  siteAliases?: Record<string, string[]>;
  headless?: boolean;
  browserPath?: string;
  userDataDir?: string;
  proxy?: ProxyOptions | string;
  browserArgs?: string[];
  /** Sent with the requests that join a browser. */
  headers?: Record<string, string>;
  /** The origins that pages and frames may show, with `*` for any part of a host or for a port. */
  allowedOrigins?: string[];
  downloadDir?: string;
  /** Where a failed task leaves its page. By default `failures` beside the memory's file, or `.engram/failures`. */
  failureDir?: string | false;
  logLevel?: LogLevel;
  logJson?: boolean;
  /** Logs instructions as templates, and not as hashes. */
  logIntentsVerbatim?: boolean;
}
