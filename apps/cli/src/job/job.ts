// What `run`, `record` and `replay` share: a browser and a tab to work in, a page about a failure, and the result.
import { type CallOptions, EngramError } from '@engram/base';
import type { Download, Engram, EngramOptions, EngramPage, StepReport, WriteReport } from '@engram/core';
import { hostOf, loadReport, type PageTaskOptions } from '@engram/core/host';
import type { JobFlags } from '../commands/declare.js';
import { interruption } from '../signals.js';
import { openBrowser, optionsFrom } from '../store.js';
import { printJson } from '../terminal.js';

export interface Job {
  engram: Engram;
  /** The tab that was opened for it. */
  page: EngramPage;
  /** Its tabs that are still open, oldest first. */
  tabs(): EngramPage[];
  /** The newest of those, which is the one that a person would be looking at. */
  activeTab(): EngramPage;
  /** Makes these tabs its own too. */
  adopt(pages: EngramPage[]): void;
  /** For each step. */
  call: CallOptions & { signal: AbortSignal };
}

/** How a task or a flow gets past obstacles, and what holds its writes. */
export type Supervision = Pick<PageTaskOptions, 'signIn' | 'pause' | 'throttle' | 'exclusively' | 'claim' | 'rehearse'>;

export interface JobResult {
  source: string;
  data: Record<string, unknown>;
  downloads: Download[];
  writes: WriteReport[];
  /** For a rehearsal. */
  unreached?: StepReport[];
}

export function jobOn(engram: Engram, page: EngramPage, call: Job['call']): Job {
  const all = new Set([page]);
  const tabs = (): EngramPage[] => [...all].filter((tab) => !hostOf(tab).driver.closed);
  const adopt = (pages: EngramPage[]): void => {
    for (const each of pages) all.add(each);
  };
  return { engram, page, tabs, activeTab: () => tabs().at(-1) ?? page, adopt, call };
}

export function launch(flags: JobFlags, options: EngramOptions & CallOptions): Promise<Engram> {
  const given = optionsFrom(flags);
  const failureDir =
    flags.screenshots ?? given.failureDir ?? (process.env.ENGRAM_FAILURE_DIR ? undefined : '.engram/failures');
  return openBrowser(flags, { ...given, failureDir, ...options });
}

export async function withJob<T>(
  name: string,
  flags: JobFlags,
  options: EngramOptions,
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const signal = interruption();
  const engram = await launch(flags, { ...options, signal });
  const { host } = hostOf(engram);
  host.savesScreenshots = true;
  let job: Job | undefined;
  try {
    job = jobOn(engram, await engram.newPage({ signal }), { signal, timeoutMs: flags.timeout });
    return await work(job);
  } catch (error) {
    if (!(error instanceof EngramError)) throw error;
    if (signal.aborted) throw error.amend({ remedy: 'Stopped, as asked.' });
    const page = job && hostOf(job.activeTab());
    if (page && page.url !== 'about:blank')
      await (await loadReport()).reportFailure(host, name, error, { page: page.driver });
    throw error;
  } finally {
    // A browser that was joined lives on, and must not fill up with tabs.
    const closing = (async () => {
      if (flags.cdpUrl !== undefined) await Promise.allSettled(job?.tabs().map((tab) => tab.close()) ?? []);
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
