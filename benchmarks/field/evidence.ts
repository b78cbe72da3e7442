// What a run left behind, and what is wrong with it.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Download, Page } from 'playwright-core';
import type { Result, Server, Task, Values } from './app.js';
import { diff } from './judge.js';

const SETTLE_TIMEOUT_MS = 1000;
const POLL_INTERVAL_MS = 200;

/** What the browser has to show when a run ends. */
export type Screen = Omit<Result<unknown>, 'data'>;

/** The page was closed before it could be read, which says nothing of the run. */
export class ScreenUnavailable extends Error {}

/** Starts to collect downloads. The function that it gives reads the page, and stops collecting. */
export function watchScreen(page: Page): () => Promise<Screen> {
  const downloads: Download[] = [];
  const collect = (download: Download): number => downloads.push(download);
  page.on('download', collect);
  return async () => {
    const text = await page.locator('body').innerText();
    page.off('download', collect);
    return { url: page.url(), text, downloads: await Promise.all(downloads.map(readDownload)) };
  };
}

async function readDownload(download: Download): Promise<Screen['downloads'][number]> {
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}

/** The app's data, once it is as expected or a write that was on its way has had time to land. */
export async function dataOnceSettled(server: Server<unknown>, expected: unknown): Promise<unknown> {
  const deadline = performance.now() + SETTLE_TIMEOUT_MS;
  for (;;) {
    const data = await server.data();
    if (diff(expected, data).length === 0 || performance.now() > deadline) return data;
    await sleep(POLL_INTERVAL_MS);
  }
}

export function verifyProblems(task: Task<unknown>, values: Values, screen: Screen, data: unknown): Promise<string[]> {
  // Copied by descriptor, since a screen that is gone throws when it is read.
  const result = Object.defineProperties({ data }, Object.getOwnPropertyDescriptors(screen)) as Result<unknown>;
  return thrownBy(() => task.verify?.(result, values), 'verify');
}

/** What `attempt` throws, as a list of one problem or none. */
export async function thrownBy(attempt: () => unknown, label: string): Promise<string[]> {
  try {
    await attempt();
    return [];
  } catch (error) {
    if (error instanceof ScreenUnavailable) throw error;
    return [`${label}: ${messageOf(error)}`];
  }
}

export function messageOf(error: unknown): string {
  return stripVTControlCharacters(error instanceof Error ? error.message : String(error)).trim();
}
