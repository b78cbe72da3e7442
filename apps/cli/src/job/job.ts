// What `run`, `record` and `replay` share: a tab to work in, a screenshot if they fail, and the result.
import { join, resolve } from 'node:path';
import { type CallOptions, EngramError } from '@engram/base';
import type { Download, Engram, EngramOptions, EngramPage, StepReport, WriteReport } from '@engram/core';
import { configure } from '@engram/core/host';
import type { JobFlags } from '../commands/declare.js';
import { reword } from '../failure.js';
import { interruption } from '../signals.js';
import { openBrowser, optionsFrom } from '../store.js';
import { printJson } from '../terminal.js';

export interface Job {
  engram: Engram;
  /** The tab that was opened for it. */
  page: EngramPage;
  /** Its newest tab that is still open, which is the one that a person would be looking at. */
  activeTab(): EngramPage;
  /** Makes these tabs its own too. */
  adopt(pages: EngramPage[]): void;
  /** Memory alone may do it. */
  isFrozen: boolean;
  /** For each step. */
  call: CallOptions & { signal: AbortSignal };
}

export interface JobResult {
  source: string;
  data: Record<string, unknown>;
  downloads: Download[];
  writes: WriteReport[];
  /** For a rehearsal. */
  unreached?: StepReport[];
}

const SCREENSHOT_TIMEOUT_MS = 3000;
const NOT_ABOUT_THE_PAGE = /^(?:invalid_|store_|missing_variable|file_not_found)/;

async function saveScreenshot(page: EngramPage, name: string, folder: string): Promise<string | undefined> {
  if (page.url() === 'about:blank') return undefined;
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['failure'];
  const slug = words.join('-').slice(0, 40);
  const path = resolve(join(folder, `${slug}-${new Date().toISOString().replace(/[:.]/g, '-')}.png`));
  // The failure itself matters more than its screenshot.
  const image = await page.screenshot({ path, timeoutMs: SCREENSHOT_TIMEOUT_MS }).catch(() => undefined);
  return image && path;
}

export async function withJob<T>(
  name: string,
  flags: JobFlags,
  options: EngramOptions,
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const signal = interruption();
  const settings = { ...optionsFrom(flags), ...options };
  const isFrozen = configure(settings).mode === 'frozen';
  const engram = await openBrowser(flags, { ...settings, signal });
  const tabs: EngramPage[] = [];
  const open = (): EngramPage[] => tabs.filter((tab) => engram.pages().includes(tab));
  try {
    const page = await engram.newPage({ signal });
    tabs.push(page);
    const activeTab = (): EngramPage => open().at(-1) ?? page;
    const adopt = (pages: EngramPage[]): void => void tabs.push(...pages.filter((each) => !tabs.includes(each)));
    return await work({ engram, page, activeTab, adopt, isFrozen, call: { signal, timeoutMs: flags.timeout } });
  } catch (error) {
    if (!(error instanceof EngramError)) throw error;
    const last = signal.aborted || NOT_ABOUT_THE_PAGE.test(error.code) ? undefined : open().at(-1);
    const screenshot = last && (await saveScreenshot(last, name, flags.screenshots ?? '.engram/failures'));
    if (screenshot) error.facts.screenshot = screenshot;
    throw reword(error, ({ seen, remedy }) => ({
      seen: screenshot ? [...seen, `Screenshot: ${screenshot}`] : seen,
      remedy: signal.aborted ? 'Stopped, as asked.' : remedy,
    }));
  } finally {
    // A browser that was joined lives on, and must not fill up with tabs.
    const closing = (async () => {
      if (flags.cdpUrl !== undefined) await Promise.allSettled(open().map((tab) => tab.close()));
      await engram.close();
    })();
    // Closing waits for a request that is under way, and by then a process that was stopped has exited with no word.
    if (signal.aborted) closing.catch(() => {});
    else await closing;
  }
}

export function printResult({ source, data, downloads, writes, unreached }: JobResult): void {
  printJson({ source, data, downloads, writes, unreached });
}
