// `engram doctor` exercises each part for real, and reports each failure with its remedy.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { EngramStoreError } from '@engram/base';
import { configure, Host } from '@engram/core/host';
import type { BrowserFlags, JsonFlag, StoreFlags } from '../commands/declare.js';
import { EXIT, inTermsOfCommand } from '../failure.js';
import { openBrowser, optionsFrom, withMemory } from '../store.js';
import { counted, paint, print, printable, printJson } from '../terminal.js';

type DoctorFlags = BrowserFlags & StoreFlags & JsonFlag;

interface CheckDetail {
  detail: string;
  remedy?: string;
}

interface Check extends CheckDetail {
  name: string;
  ok: boolean;
  code?: string;
}

const MODEL_TIMEOUT_MS = 20_000;

/** So that a fault in the model's settings is not blamed on the browser and the store too. */
const WITHOUT_MODEL = { model: 'openai/none', baseUrl: 'http://localhost' };

async function browser(flags: DoctorFlags): Promise<CheckDetail> {
  const engram = await openBrowser(flags, { ...optionsFrom(flags), ...WITHOUT_MODEL, mode: 'off' });
  try {
    const page = await engram.newPage();
    const agent = await page.evaluate<string>('navigator.userAgent');
    await page.close();
    const version = /\w*Chrome\/\d+/.exec(agent)?.[0].replace('/', ' ') ?? agent;
    return { detail: `${version}, ${flags.cdpUrl ? 'joined' : 'launched'}` };
  } finally {
    await engram.close();
  }
}

function checkWritable(path: string): void {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
    if (nearest === path || statSync(nearest).isDirectory()) return;
  } catch {
    // Reported below.
  }
  throw new EngramStoreError('store_unavailable', `${path} cannot be written, so nothing would be remembered`, {
    remedy: `Check ${nearest}, or name another place with --store or ENGRAM_CACHE_PATH.`,
  });
}

async function store(flags: DoctorFlags): Promise<CheckDetail> {
  const { cacheBackend, cachePath, mode, scope } = configure(optionsFrom(flags));
  if (mode === 'off') return { detail: 'not used, since ENGRAM_MODE is off' };
  const isFile = cacheBackend !== 'redis';
  if (isFile && mode !== 'frozen') checkWritable(cachePath);
  const options = { ...optionsFrom(flags), ...WITHOUT_MODEL, mode: 'frozen', logLevel: 'error' } as const;
  const entries = counted((await withMemory(options, (memory) => memory.list())).length, 'entry', 'entries');
  const holds = isFile && !existsSync(cachePath) ? 'not made yet' : `${entries} in the scope ${scope}`;
  const where = isFile ? `${cacheBackend} at ${cachePath}` : cacheBackend;
  return { detail: `${where}, ${holds}${mode === 'auto' ? '' : `, mode ${mode}`}` };
}

const TEST_QUESTION = {
  system: 'This is a test of the connection.',
  prompt: 'Answer {"ok": true}.',
  schema: { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'] },
  check: (value: unknown) => ({ value }),
};

async function model(flags: DoctorFlags): Promise<CheckDetail> {
  const { calls, settings } = new Host(configure(optionsFrom(flags)));
  const { model } = settings;
  if (model) {
    await calls.run('doctor', { timeoutMs: MODEL_TIMEOUT_MS }, {}, (call) => model.ask(TEST_QUESTION, call));
    return { detail: `${model.name} answered` };
  }
  return {
    detail: 'none, so only plain instructions are understood',
    remedy: 'For any other, set ANTHROPIC_API_KEY, or ENGRAM_LLM_MODEL and ENGRAM_LLM_API_KEY.',
  };
}

async function settings(flags: DoctorFlags): Promise<CheckDetail> {
  configure(optionsFrom(flags));
  return { detail: `valid, on Node ${process.versions.node}` };
}

async function checked(name: string, finding: Promise<CheckDetail>): Promise<Check> {
  try {
    return { name, ok: true, ...(await finding) };
  } catch (thrown) {
    const { code, summary, seen, remedy } = inTermsOfCommand(thrown);
    return { name, ok: false, code, detail: [summary, ...seen].join('\n  '), remedy };
  }
}

function printCheck({ name, ok, detail, remedy }: Check): void {
  const lines = printable([detail, remedy ?? []].flat().join('\n')).replace(/\n */g, `\n${' '.repeat(16)}`);
  print(`${ok ? paint('green', 'ok  ') : paint('red', 'FAIL')}  ${name.padEnd(8)}  ${lines}`);
}

export async function doctor(flags: DoctorFlags): Promise<void> {
  const first = await checked('settings', settings(flags));
  // Every other check would fail in the same way.
  const others = first.ok
    ? [checked('browser', browser(flags)), checked('store', store(flags)), checked('model', model(flags))]
    : [];
  const checks = [first, ...(await Promise.all(others))];
  const ok = checks.every((check) => check.ok);
  if (flags.json) printJson({ ok, checks });
  else checks.forEach(printCheck);
  if (!ok) process.exitCode = EXIT.notSetUp;
}
