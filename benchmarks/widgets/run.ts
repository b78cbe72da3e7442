// Real widget libraries, judged by their own state: npm run bench -- widgets [--library TEXT] [--check TEXT] [--no-replay]
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { MemoryStore } from '@engram/cache';
import { Engram, EngramError, type EngramPage } from '@engram/core';
import { type Route, startSite } from '../../testing/site.js';
import { CHECKS, type Check, type Command, type Extraction } from './checks.js';
import type { WidgetState } from './data.js';
import { buildPages, LIBRARIES, type Library } from './libraries.js';

type Verdict = 'right' | 'not replayed' | 'refused' | 'WRONG' | '';

const TIMEOUT_MS = 15_000;
const { values: flags } = parseArgs({
  options: {
    library: { type: 'string', default: '' },
    check: { type: 'string', default: '' },
    'no-replay': { type: 'boolean' },
  },
});

class WrongResult extends Error {}

function demand(actual: unknown, expected: unknown): void {
  if (!isDeepStrictEqual(actual, expected)) throw new WrongResult(JSON.stringify(actual).slice(0, 400));
}

function stateOf(page: EngramPage): Promise<Required<WidgetState>> {
  return page.evaluate('JSON.parse(JSON.stringify(state()))') as Promise<Required<WidgetState>>;
}

async function tryExtraction(
  page: EngramPage,
  url: string,
  { intent, schema, expected }: Extraction,
): Promise<Verdict> {
  await page.goto(url);
  demand(await page.extract(intent, schema, { timeoutMs: TIMEOUT_MS }), expected(await stateOf(page)));
  return 'right';
}

/** The command is first given as a task's agent, and that task is then replayed with the other value. */
async function tryCommand(page: EngramPage, url: string, { name, words, values, change }: Command): Promise<Verdict> {
  await page.goto(url);
  const first = await stateOf(page);
  for (const [round, value] of values.slice(0, flags['no-replay'] ? 1 : 2).entries()) {
    const options = { variables: { value }, timeoutMs: TIMEOUT_MS };
    const { source, unsaved, miss } = await page.task(name, () => page.act(words, options), { ...options, url });
    const expected = structuredClone(first);
    change(expected, value);
    demand(await stateOf(page), expected);
    if (!unsaved && (round === 0 || source !== 'agent')) continue;
    console.error(`  ${name}: ${unsaved ?? miss}`);
    return 'not replayed';
  }
  return 'right';
}

async function verdictOf(engram: Engram, base: string, library: Library, check: Check): Promise<Verdict> {
  if (library.lacks?.includes(check.name) || !new RegExp(flags.check, 'i').test(check.name)) return '';
  const page = await engram.newPage();
  const url = `${base}/${library.page}${('query' in check && check.query) || (library.query ?? '')}`;
  try {
    return await ('words' in check ? tryCommand(page, url, check) : tryExtraction(page, url, check));
  } catch (error) {
    if (!(error instanceof EngramError || error instanceof WrongResult)) throw error;
    console.error(`  ${library.name}, ${check.name}: ${error.message.replace(/\s+/g, ' ')}`);
    return error instanceof WrongResult ? 'WRONG' : 'refused';
  } finally {
    await page.close();
  }
}

function routesOf(folder: string, { page }: Library): [string, Route][] {
  const file = (name: string, type: string): [string, Route] => [
    `/${name}`,
    async ({ response }) =>
      void response.writeHead(200, { 'content-type': type }).end(await readFile(join(folder, name)).catch(() => '')),
  ];
  const html = `<link rel="stylesheet" href="/${page}.css"><h1>Harbour</h1><div id="root"></div><script src="/${page}.js"></script>`;
  return [[`/${page}`, html], file(`${page}.js`, 'text/javascript'), file(`${page}.css`, 'text/css')];
}

const folder = await buildPages();
const site = await startSite(Object.fromEntries(LIBRARIES.flatMap((library) => routesOf(folder, library))));
for (const [kind, checks] of Object.entries(CHECKS)) {
  const rows = [
    ['Library', ...checks.map(({ name }) => name)],
    ['---', ...checks.map(() => '---')],
  ];
  for (const library of LIBRARIES.filter(
    (each) => each.kind === kind && new RegExp(flags.library, 'i').test(`${each.name} ${kind}`),
  )) {
    const engram = await Engram.launch({ cacheBackend: new MemoryStore(), logLevel: 'silent' });
    const verdicts = await Promise.all(checks.map((check) => verdictOf(engram, site.url, library, check))).finally(() =>
      engram.close(),
    );
    if (verdicts.includes('WRONG')) process.exitCode = 1;
    rows.push([library.name, ...verdicts]);
  }
  if (rows.length > 2) console.log(`\n${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}\n`);
}
await site.close();
