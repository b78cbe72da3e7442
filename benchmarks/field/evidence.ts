// What a run left behind, and what is wrong with it.
import { readFile } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Download, Page } from 'playwright-core';
import type { Result, Task, Values } from './app.js';
import { diff, expectedData } from './judge.js';

/** What the browser has to show when a run ends. */
export type Screen = Omit<Result<unknown>, 'data'>;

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

/** How a result differs from what the task asked for. It is right if there is nothing to say. */
export async function taskProblems(
  task: Task<unknown>,
  values: Values,
  before: unknown,
  result: Result<unknown>,
): Promise<string[]> {
  const expected = expectedData(before, (data) => task.expected(data, values));
  return [...diff(expected, result.data), ...(await thrownBy(() => task.verify?.(result, values), 'verify'))];
}

/** What `attempt` throws, as a list of one problem or none. */
export async function thrownBy(attempt: () => unknown, label: string): Promise<string[]> {
  try {
    await attempt();
    return [];
  } catch (error) {
    return [`${label}: ${messageOf(error)}`];
  }
}

export function messageOf(error: unknown): string {
  return stripVTControlCharacters(error instanceof Error ? error.message : String(error)).trim();
}
