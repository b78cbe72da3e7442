// Merges options, environment variables and defaults.
import { dirname, join, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { badOption, checkOptions, DEFAULT_MODEL, invalidOption, isRecord, type OptionKind } from '@engram/base';
import { CONTEXT_OPTIONS } from './context-options.js';
import { boolean, fieldsOf, isString, listOf, number, oneOf, orJson, text } from './kinds.js';
import type { EngramOptions, ProxyOptions } from './options.js';
import { isOriginPattern } from './sites.js';

const origin: OptionKind = { wants: 'an origin', accepts: isOriginPattern };
const origins = listOf(origin, "a list of origins, such as ['https://example.com', 'https://*.example.com']");
const STORE_METHODS = ['get', 'put', 'history', 'list', 'delete', 'lease', 'release', 'close'];

const withScheme = (server: string): string => (server.includes('://') ? server : `http://${server}`);

function isProxyUrl(value: unknown): boolean {
  if (typeof value !== 'string' || !/^(?:(?:https?|socks[45]):\/\/)?[^\s/]+\/?$/.test(value)) return false;
  return URL.canParse(withScheme(value));
}

function isProxyOptions(value: unknown): boolean {
  const { server, bypass = '', username = '', password = '', ...others } = fieldsOf(value);
  return isProxyUrl(server) && [bypass, username, password].every(isString) && Object.keys(others).length === 0;
}

const OPTIONS: Record<keyof EngramOptions, OptionKind> = {
  model: {
    variable: 'ENGRAM_LLM_MODEL',
    wants: '"provider/name" or an AI SDK model',
    accepts: (value) => text.accepts(value) || isRecord(value),
  },
  apiKey: { variable: 'ENGRAM_LLM_API_KEY', ...text },
  baseUrl: { variable: 'ENGRAM_LLM_BASE_URL', ...text },
  temperature: { variable: 'ENGRAM_LLM_TEMPERATURE', ...number(0, 2) },
  maxModelCalls: { variable: 'ENGRAM_MAX_LLM_CALLS', ...number(0, Infinity, true) },
  maxRetries: { variable: 'ENGRAM_MAX_RESOLUTION_RETRIES', ...number(0, 100, true) },
  minConfidence: { variable: 'ENGRAM_MIN_CANDIDATE_CONFIDENCE', ...number(0, 1) },
  maxOutlineChars: { variable: 'ENGRAM_DOM_MAX_CHARS', ...number(200, Infinity, true) },
  rules: { variable: 'ENGRAM_RULES', ...boolean },
  heal: { variable: 'ENGRAM_HEAL', ...boolean },
  mode: { variable: 'ENGRAM_MODE', ...oneOf('auto', 'frozen', 'refresh', 'off') },
  cacheBackend: {
    variable: 'ENGRAM_CACHE_BACKEND',
    wants: `"sqlite", "redis", "files", or a Store with the methods ${STORE_METHODS.join(', ')}`,
    accepts: (value) =>
      oneOf('sqlite', 'redis', 'files').accepts(value) ||
      (isRecord(value) && STORE_METHODS.every((method) => typeof value[method] === 'function')),
  },
  cachePath: { variable: 'ENGRAM_CACHE_PATH', ...text },
  redisUrl: { variable: 'ENGRAM_REDIS_URL', ...text },
  redisClient: {
    wants: 'an ioredis client',
    written: 'a client, which only a program can do. Use redisUrl',
    accepts: (value) => isRecord(value) && typeof value.defineCommand === 'function',
  },
  redisKeyPrefix: { variable: 'ENGRAM_REDIS_KEY_PREFIX', ...text },
  redisTtlSeconds: { variable: 'ENGRAM_REDIS_TTL_SECONDS', ...number(1, 2 ** 31, true) },
  signingKey: {
    variable: 'ENGRAM_CACHE_SIGNING_KEY',
    wants: 'a key, or a list of keys such as ["new", "old"]',
    accepts: (value) => [value].flat().length > 0 && [value].flat().every(text.accepts),
    // A malformed list must be rejected, and not used as one long key.
    parse: (given) => (!given.startsWith('[') ? given : Array.isArray(orJson(given)) ? orJson(given) : []),
  },
  scope: { variable: 'ENGRAM_SCOPE', ...text },
  siteAliases: {
    variable: 'ENGRAM_SITE_ALIASES',
    wants: 'an object of origins, such as {"https://example.com": ["https://*.staging.example.com"]}',
    accepts: (value) =>
      isRecord(value) &&
      Object.entries(value).every(
        ([site, aliases]) => /^https?:\/\/[^*]+$/.test(site) && URL.canParse(site) && origins.accepts(aliases),
      ),
    parse: orJson,
  },
  headless: { variable: 'ENGRAM_HEADLESS', ...boolean },
  browserPath: { variable: 'ENGRAM_BROWSER', ...text },
  userDataDir: { variable: 'ENGRAM_USER_DATA_DIR', ...text },
  proxy: {
    variable: 'ENGRAM_PROXY',
    wants: 'an address such as http://user:password@host:3128, or { server, bypass, username, password }',
    accepts: (value) => isProxyUrl(value) || isProxyOptions(value),
    parse: (given) => (given.startsWith('{') ? orJson(given) : given),
  },
  ...CONTEXT_OPTIONS,
  browserArgs: {
    variable: 'ENGRAM_BROWSER_ARGS',
    wants: "a list of flags, such as ['--lang=de']",
    written: 'flags with spaces between them, or a list of them as JSON',
    accepts: (value) => Array.isArray(value) && value.every((flag) => typeof flag === 'string' && flag.startsWith('-')),
    // A flag's value may hold commas and spaces.
    parse: (given) => (given.startsWith('[') ? orJson(given) : given.split(/\s+(?=--)/)),
  },
  headers: {
    variable: 'ENGRAM_HEADERS',
    wants: 'an object of strings',
    written: 'an object of strings, as JSON',
    accepts: (value) => isRecord(value) && Object.values(value).every(isString),
    parse: orJson,
  },
  allowedOrigins: { variable: 'ENGRAM_ALLOWED_ORIGINS', ...origins },
  downloadDir: { variable: 'ENGRAM_DOWNLOAD_DIR', ...text },
  failureDir: {
    variable: 'ENGRAM_FAILURE_DIR',
    wants: 'a folder, or false',
    accepts: (value) => value === false || text.accepts(value),
    parse: (given) => boolean.parse?.(given) !== false && given,
  },
  logLevel: { variable: 'ENGRAM_LOG_LEVEL', ...oneOf('debug', 'info', 'warn', 'error', 'silent') },
  logJson: { variable: 'ENGRAM_LOG_JSON', ...boolean },
  logIntentsVerbatim: { variable: 'ENGRAM_LOG_INTENTS_VERBATIM', ...boolean },
};

const DEFAULTS = {
  minConfidence: 0.5,
  maxOutlineChars: 50_000,
  rules: true,
  heal: true,
  mode: 'auto',
  scope: 'default',
  siteAliases: {},
  headless: true,
  downloadDir: '.engram/downloads',
  logLevel: 'warn',
  logJson: false,
  logIntentsVerbatim: false,
} satisfies EngramOptions;

export type Config = Omit<EngramOptions, 'proxy'> &
  Required<Pick<EngramOptions, keyof typeof DEFAULTS | 'cacheBackend' | 'cachePath'>> & { proxy?: ProxyOptions };

function proxyOf(given: ProxyOptions | string): ProxyOptions {
  const proxy = typeof given === 'string' ? { server: given } : given;
  const url = new URL(withScheme(proxy.server));
  const username = proxy.username ?? (percentDecode(url.username) || undefined);
  if (username !== undefined && url.protocol.startsWith('socks'))
    throw badOption('proxy', 'has a password for a SOCKS proxy, which Chrome cannot send', 'Use an HTTP proxy.');
  const password = proxy.password ?? (percentDecode(url.password) || undefined);
  return { server: `${url.protocol}//${url.host}`, bypass: proxy.bypass, username, password };
}

/** The backend that the other options imply. An explicit option takes precedence over the environment. */
function impliedBackend(options: EngramOptions, merged: EngramOptions): 'redis' | 'sqlite' {
  if (!namesRedis(options)) return namesRedis(merged) && merged.cachePath === undefined ? 'redis' : 'sqlite';
  if (options.cachePath === undefined) return 'redis';
  const problem = 'is missing, and both a Redis and a cachePath are given';
  throw badOption('cacheBackend', problem, 'Set it to the one to use.');
}

function namesRedis({ redisClient, redisUrl }: EngramOptions): boolean {
  return (redisClient ?? redisUrl) !== undefined;
}

function backendOf(options: EngramOptions, merged: EngramOptions): Pick<Config, 'cacheBackend' | 'cachePath'> {
  const { cachePath, cacheBackend = impliedBackend(options, merged) } = merged;
  if (cacheBackend === 'sqlite' && /[/\\]$/.test(cachePath ?? ''))
    throw badOption('cachePath', 'names a folder', "Name a file in it, or set cacheBackend to 'files'.");
  if (cacheBackend === 'redis' && !namesRedis(merged))
    throw badOption('redisUrl', 'is missing', "Set it, or ENGRAM_REDIS_URL, as in 'redis://localhost:6379'.");
  const usualPath = cacheBackend === 'files' ? '.engram/memory' : '.engram/cache.db';
  return { cacheBackend, cachePath: resolve(cachePath ?? usualPath) };
}

function read(name: string, written: string, kind: OptionKind): unknown {
  const value = kind.parse ? kind.parse(written) : written;
  if (kind.accepts(value)) return value;
  throw badOption(name, 'is not valid', `Set it to ${kind.written ?? kind.wants}.`);
}

/** Options as a command line gives them: each is `name=value`, with the value written as in its variable. */
export function parseOptions(settings: readonly string[] = []): EngramOptions {
  const entries = settings.map((setting) => {
    const [, spelled, written] = /^([\w-]+)=(.*)$/s.exec(setting) ?? [];
    const remedy = 'Write it as in --option locale=de-DE, or --option ignoreHTTPSErrors=true.';
    if (spelled === undefined || written === undefined) throw invalidOption('--option takes name=value', remedy);
    const letters = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();
    const name = Object.keys(OPTIONS).find((known) => letters(known) === letters(spelled)) ?? spelled;
    checkOptions({ [name]: undefined }, OPTIONS);
    return [name, read(name, written.trim(), OPTIONS[name as keyof EngramOptions])];
  });
  return Object.fromEntries(entries);
}

export function configure(options: EngramOptions, env: NodeJS.ProcessEnv = process.env): Config {
  checkOptions(options, OPTIONS);
  const merged: Record<string, unknown> = { ...DEFAULTS };
  for (const [name, kind] of Object.entries(OPTIONS)) {
    const given = options[name as keyof EngramOptions];
    const written = kind.variable && env[kind.variable]?.trim();
    if (given !== undefined) merged[name] = given;
    else if (kind.variable && written) merged[name] = read(kind.variable, written, kind);
  }
  const config = merged as unknown as Config;
  // A key is sent only to a provider that it is known to be for.
  if (env.ENGRAM_LLM_API_BASE && config.baseUrl === undefined)
    throw badOption('ENGRAM_LLM_API_BASE', 'is not read', 'Rename it to ENGRAM_LLM_BASE_URL.');
  const isAnthropicKey =
    config.apiKey === undefined
      ? Boolean(env.ANTHROPIC_API_KEY)
      : config.apiKey.startsWith('sk-ant-') || config.baseUrl !== undefined;
  if (config.model === undefined && options.apiKey !== undefined && !isAnthropicKey)
    throw badOption('apiKey', 'is set, but no model is', 'Set the model option, as in "openai/gpt-4.1".');
  const backend = backendOf(options, config);
  const home = backend.cacheBackend === 'sqlite' ? dirname(backend.cachePath) : '.engram';
  const { failureDir = join(home, 'failures') } = config;
  return {
    ...config,
    failureDir: failureDir && resolve(failureDir),
    model: config.model ?? (isAnthropicKey ? DEFAULT_MODEL : undefined),
    proxy: config.proxy && proxyOf(config.proxy),
    ...backend,
    downloadDir: resolve(config.downloadDir),
  };
}
