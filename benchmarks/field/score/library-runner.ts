import { join } from 'node:path';
import { type Agent, Engram, type EngramError, type EngramPage, secret, type TaskVariables } from '@engram/core';
import type { Values } from '../app.js';
import { BROWSER_ARGS, BROWSER_PATH, VIEWPORT } from '../browser.js';
import { messageOf } from '../evidence.js';
import { runAsAgent } from './agent.js';
import {
  describeError,
  type Runner,
  type RunnerOptions,
  type RunOptions,
  type RunReport,
  readDownloads,
} from './runner.js';

/** What the script threw, as against what Engram did. */
class ScriptError extends Error {}

export function libraryRunner(options: RunnerOptions): Runner {
  let browser: { engram: Engram; page: EngramPage } | undefined;
  const close = async (): Promise<void> => {
    await browser?.engram.close();
    browser = undefined;
  };
  return {
    close,
    async run(values, run) {
      // A new browser is a new profile, without the login that the last run made.
      if (options.task.signedOut) await close();
      browser ??= await launch(options);
      return runTask(browser.page, options, values, run);
    },
  };
}

async function launch({ folder, login }: RunnerOptions): Promise<{ engram: Engram; page: EngramPage }> {
  const engram = await Engram.launch({
    browserPath: BROWSER_PATH,
    browserArgs: BROWSER_ARGS,
    viewport: VIEWPORT,
    storageState: login,
    cachePath: join(folder, 'memory.db'),
    downloadDir: join(folder, 'downloads'),
    logLevel: 'silent',
  });
  return { engram, page: await engram.newPage() };
}

async function runTask(
  page: EngramPage,
  runner: RunnerOptions,
  values: Values,
  { withAgent, wrongTurn }: RunOptions,
): Promise<RunReport> {
  const { site, task, timeoutMs } = runner;
  const agent: Agent = ({ cdpUrl }) =>
    runAsAgent(cdpUrl, task, values, site.version, wrongTurn).catch((error) => {
      throw new ScriptError(messageOf(error));
    });
  const options = { url: site.server.url + task.start, variables: variablesOf(values, task.secrets), timeoutMs };

  const started = performance.now();
  const result = await (withAgent ? page.task(task.name, agent, options) : page.task(task.name, options)).catch(
    (error: EngramError | ScriptError) => error,
  );
  const durationMs = performance.now() - started;

  if (result instanceof ScriptError)
    return { claim: { by: 'nobody', verdict: 'script failed', error: result.message } };
  if (result instanceof Error) return { claim: { by: 'nobody', verdict: 'refused', error: describeError(result) } };
  const { source, miss, unsaved, downloads } = result;
  const text = await page.evaluate<string>('document.body?.innerText ?? ""');
  return {
    claim: source === 'agent' ? { by: 'agent', miss, unsaved } : { by: 'memory' },
    screen: { url: page.url(), text, downloads: await readDownloads(downloads) },
    durationMs,
  };
}

function variablesOf(values: Values, secrets: string[] = []): TaskVariables {
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    secrets.includes(name) ? secret(String(value)) : value,
  ]);
  return Object.fromEntries(entries);
}
