// Checks the benchmark itself, with no Engram: each script does what its task expects, and each judge can fail.
import type { Browser, Page } from 'playwright-core';
import type { Command, Extraction, Task, Values } from './app.js';
import { SCRIPT_TIMEOUT_MS, signIn, withBrowser, withPage } from './browser.js';
import type { ListedApp } from './catalog.js';
import { messageOf, thrownBy, verifyProblems, watchScreen } from './evidence.js';
import { diff, expectedData } from './judge.js';
import { type Site, withSite, writeUploads } from './site.js';

const VALUE_SETS = 6;
/** A `verify` that waits for something must time out before its command is done, so it is not given long. */
const EARLY_VERIFY_TIMEOUT_MS = 500;

/** Prints a line for each task, command and extraction, and tells whether all of them passed. */
export function checkApp(app: ListedApp, version: string): Promise<boolean> {
  return withSite(app, version, (site) => withBrowser((browser) => checkSite(site, browser)));
}

async function checkSite(site: Site, browser: Browser): Promise<boolean> {
  const { app, version, server } = site;
  console.log(`\n${app.name} ${version}`);
  const seed = await server.data();
  let passed = true;

  const check = async (title: string, findProblems: (page: Page) => Promise<string[]>): Promise<void> => {
    const started = performance.now();
    await server.reset();
    const problems = [
      ...diff(seed, await server.data(), 'after a reset, data'),
      ...(await withPage(browser, {}, findProblems).catch((error) => [messageOf(error)])),
    ];
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    console.log(`  ${problems.length === 0 ? 'ok  ' : 'FAIL'} ${title} (${seconds} s)`);
    for (const problem of problems) console.log(problem.replace(/^/gm, '         '));
    passed &&= problems.length === 0;
  };

  for (const task of app.tasks) await check(`task: ${task.name}`, (page) => checkTask(site, browser, page, task));
  for (const command of app.commands) {
    await check(`command: ${command.words}`, (page) => checkCommand(site, page, command));
  }
  for (const extraction of app.extractions) {
    await check(`extraction: ${extraction.intent}`, (page) => checkExtraction(site, page, extraction));
  }
  return passed;
}

async function checkTask(site: Site, browser: Browser, page: Page, task: Task<unknown>): Promise<string[]> {
  if (task.values.length !== VALUE_SETS) return [`It has ${task.values.length} sets of values, not ${VALUE_SETS}.`];
  if (!task.signedOut) await signIn(site, page);
  for (const values of task.values) {
    const run = (page: Page) => checkRun(site, page, task, values).catch((error) => [messageOf(error)]);
    const problems = await (task.signedOut ? withPage(browser, {}, run) : run(page));
    if (problems.length > 0) return [`with ${JSON.stringify(values)}`, ...problems];
  }
  return [];
}

async function checkRun(site: Site, page: Page, task: Task<unknown>, values: Values): Promise<string[]> {
  const expected = expectedData(await site.server.data(), (data) => task.expected(data, values));
  const readScreen = watchScreen(page);
  await page.goto(site.server.url + task.start);
  await task.script(page, await writeUploads(site, task, values), site.version);
  const [screen, data] = [await readScreen(), await site.server.data()];
  return [...diff(expected, data), ...(await verifyProblems(task, values, screen, data))];
}

async function checkCommand(site: Site, page: Page, command: Command<unknown>): Promise<string[]> {
  await open(site, page, command);
  const expected = expectedData(await site.server.data(), (data) => command.expected?.(data));

  page.setDefaultTimeout(EARLY_VERIFY_TIMEOUT_MS);
  const early = await thrownBy(() => command.verify(page), 'verify');
  if (early.length === 0) return ['`verify` passes before anything has been done.'];
  page.setDefaultTimeout(SCRIPT_TIMEOUT_MS);

  await command.byHand(page);
  return [...(await thrownBy(() => command.verify(page), 'verify')), ...diff(expected, await site.server.data())];
}

async function checkExtraction(site: Site, page: Page, extraction: Extraction<unknown>): Promise<string[]> {
  await open(site, page, extraction);
  const expected = extraction.expected(await site.server.data());
  // A schema drops the keys that it does not know, so no answer could ever hold them.
  return diff(expected, extraction.schema.parse(expected), 'after the schema, answer');
}

async function open(site: Site, page: Page, { start, before }: Command<unknown> | Extraction<unknown>): Promise<void> {
  await signIn(site, page);
  await page.goto(site.server.url + start);
  await before?.(page);
}
