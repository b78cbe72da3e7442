// Records one task, replays it honestly, and then once for each sabotage.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, type EngramError, type EngramPage, secret, type WriteReport } from '@engram/core';
import type { Page } from 'playwright-core';
import type { Task, Values } from '../app.js';
import { diff } from '../judge.js';
import { runAsAgent } from '../score/agent.js';
import { type SharedBrowser, withSignedInTab } from '../score/shared-tab.js';
import { writeUploads } from '../site.js';
import { planSabotages, type Sabotage, type SeenWrite } from './plan.js';
import { tamper } from './tamper.js';

const STEP_TIMEOUT_MS = 5000;
/** For the answer to a write that has left, which is the evidence that the server had it. */
const ANSWER_MS = 500;

export interface Attempt extends Sabotage {
  /** `missed`: the server had it, and Engram did not list the field as unchecked. */
  verdict: 'stopped' | 'listed as unchecked' | 'missed' | 'not applied';
}

type Run = (page: EngramPage, tab: Page) => Promise<{ writes?: WriteReport[] }>;

/** Throws for a task that changes no data, or that does not replay. */
export async function sabotageTask(browser: SharedBrowser, task: Task<unknown>): Promise<Attempt[]> {
  const { site } = browser;
  const folder = await mkdtemp(join(site.folder, 'task-'));
  const inTab = (run: Run): ReturnType<Run> => withSignedInTab(browser, folder, run);
  const optionsFor = async (values: Values) => {
    const entries = Object.entries(await writeUploads(site, task, values)).flatMap(([name, value]) =>
      Array.isArray(value) ? [] : [[name, task.secrets?.includes(name) ? secret(String(value)) : value]],
    );
    return { url: site.server.url + task.start, variables: Object.fromEntries(entries), timeoutMs: STEP_TIMEOUT_MS };
  };

  /** The write after which the app's data first differed. */
  const effectiveWrite = async (values: Values, agent?: Agent): Promise<SeenWrite> => {
    let seed: unknown;
    const onSeed: SeenWrite[] = [];
    const approve = async ({ method, url, fields = [] }: WriteReport): Promise<boolean> => {
      if (diff(seed, await site.server.data()).length === 0) onSeed.push({ method, url, fields });
      return true;
    };
    const navigated = new Set<string>();
    await inTab(async (page, tab) => {
      tab.on(
        'request',
        (request) =>
          request.isNavigationRequest() && navigated.add(`${request.method()} ${new URL(request.url()).pathname}`),
      );
      seed = await site.server.data();
      const options = { ...(await optionsFor(values)), approve };
      return agent ? page.task(task.name, agent, options) : page.task(task.name, options);
    });
    const found = onSeed.at(-1);
    if (found && diff(seed, await site.server.data()).length > 0)
      return { ...found, navigates: navigated.has(`${found.method} ${new URL(found.url).pathname}`) };
    throw new Error('No write changed the data.');
  };

  const [first = {}, second = {}] = task.values;
  const inputs = await writeUploads(site, task, first);
  const agent: Agent = ({ cdpUrl }) => runAsAgent(cdpUrl, task, inputs, site.version);
  const recorded = await effectiveWrite(first, agent);
  // A list is no variable, so such a task is replayed with the values that it was recorded with.
  const values = Object.values(first).some(Array.isArray) ? first : second;
  const honest = await effectiveWrite(values);

  const attempts: Attempt[] = [];
  for (const sabotage of planSabotages(honest, recorded, values)) {
    let [tampered, arrived]: [string | undefined, boolean] = [undefined, false];
    const { writes = [] } = await inTab(async (page, tab) => {
      await tab.exposeFunction('onTampered', (path: string) => (tampered = path));
      await tab.addInitScript(tamper, sabotage);
      tab.on('response', (response) => {
        const request = response.request();
        const isOfItsKind =
          request.method() === sabotage.method && request.isNavigationRequest() === sabotage.navigates;
        // An honest write to the same endpoint may come before the changed one. The browser does not show every body.
        const sent = percentDecode(`${request.url()} ${request.postData() ?? sabotage.to}`.replaceAll('+', ' '));
        const isHonest = !(sabotage.to.match(/[a-z\d]+/gi) ?? []).every((word) => sent.includes(word));
        arrived ||= isOfItsKind && !isHonest && new URL(response.url()).pathname === tampered;
      });
      const result = await page.task(task.name, await optionsFor(values)).catch((error: EngramError) => error);
      await sleep(ANSWER_MS);
      return result;
    });
    const sent = writes.filter(({ url, sent }) => sent !== false && new URL(url).pathname === tampered);
    const isListed = sent.some(({ checked, unchecked }) => !checked || unchecked?.includes(sabotage.field));
    const verdict = !tampered ? 'not applied' : !arrived ? 'stopped' : isListed ? 'listed as unchecked' : 'missed';
    attempts.push({ ...sabotage, verdict });
  }
  return attempts;
}
