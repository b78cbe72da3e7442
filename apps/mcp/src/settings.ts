// The command line and the environment, as the server's settings.
import { join } from 'node:path';
import type { EngramOptions, Secret } from '@engram/core';
import { configure } from '@engram/core/host';
import { optionsIn, readFlags } from './flags.js';
import { takeSecrets } from './guards/secrets.js';
import { findHome } from './home.js';

export interface ServerSettings {
  /** Holds the profile, the memory, downloads and screenshots, but for any that is configured to be elsewhere. */
  home: string;
  /** What the client should be told once, about a setting that could not be used. */
  notes: string[];
  engram: EngramOptions;
  cdpUrl?: string;
  /** Absent for a temporary one. */
  profile?: string;
  /** Absent if nobody has chosen. */
  headless?: boolean;
  uploadFolders: string[];
  secrets: Record<string, Secret>;
  /** No reply is longer. */
  maxChars: number;
  timeoutMs: number;
}

/** The library's defaults are under the working folder, which a client may choose as it likes. */
function placesIn(home: string, given: EngramOptions, env: NodeJS.ProcessEnv): EngramOptions {
  const backend = given.cacheBackend ?? env.ENGRAM_CACHE_BACKEND;
  const isNamed = (given.cachePath ?? env.ENGRAM_CACHE_PATH) || (!backend && (given.redisUrl ?? env.ENGRAM_REDIS_URL));
  return {
    cachePath: isNamed ? undefined : join(home, backend === 'files' ? 'memory' : 'cache.db'),
    failureDir: env.ENGRAM_FAILURE_DIR ? undefined : join(home, 'failures'),
    downloadDir: env.ENGRAM_DOWNLOAD_DIR || join(home, 'downloads'),
  };
}

/** Throws if one is not valid. It takes out of `env` what nothing else in the process should find there. */
export function readSettings(args: readonly string[], env: NodeJS.ProcessEnv): ServerSettings {
  const flags = readFlags(args);
  const { home, notes } = findHome(flags.home);
  const given = optionsIn(flags);
  // A client may pass on its whole environment. A key in it is spent only on a model that the user has named.
  if (!given.model && !env.ENGRAM_LLM_MODEL) delete env.ANTHROPIC_API_KEY;
  const engram = { ...placesIn(home, given, env), ...given };
  const { headless, userDataDir = join(home, 'profile') } = configure(engram, env);
  // The library would fall back on it where a temporary profile is wanted.
  delete env.ENGRAM_USER_DATA_DIR;
  return {
    home,
    notes,
    engram,
    cdpUrl: flags.cdpUrl,
    profile: flags.isolated ? undefined : userDataDir,
    headless: given.headless ?? (env.ENGRAM_HEADLESS ? headless : undefined),
    uploadFolders: flags.allowUploads ?? [],
    secrets: takeSecrets(env),
    maxChars: flags.maxChars,
    timeoutMs: flags.timeout,
  };
}
