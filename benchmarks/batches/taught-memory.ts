// A folder in which a job has been taught, and the ways to run its batch from there.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type Agent, type BatchOptions, Engram, type EngramOptions, secret } from '@engram/core';
import { chromium, type Page } from 'playwright-core';
import { BROWSER_ARGS, BROWSER_PATH, VIEWPORT } from '../field/browser.js';
import { withTemporaryFolder } from '../field/setup/temporary-folder.js';
import type { Job, Row } from './jobs.js';

export const TASK = 'do a row';
export const CONCURRENCY = 4;
const ENGRAM = fileURLToPath(new URL('../../apps/cli/dist/bin.js', import.meta.url));

export interface Command {
  child: ChildProcess;
  /** Gives what it printed on stderr. */
  ended: Promise<string>;
}

function agentOf(script: (page: Page) => Promise<void>): Agent {
  return async ({ cdpUrl }) => {
    const browser = await chromium.connectOverCDP(cdpUrl);
    await script(browser.contexts()[0]?.pages()[0] as Page).finally(() => browser.close());
  };
}

export class TaughtMemory {
  readonly job: Job;
  readonly #folder: string;
  readonly #redisUrl: string | undefined;

  private constructor(job: Job, folder: string, redisUrl?: string) {
    this.job = job;
    this.#folder = folder;
    this.#redisUrl = redisUrl;
  }

  static with<T>(job: Job, redisUrl: string | undefined, use: (memory: TaughtMemory) => Promise<T>): Promise<T> {
    return withTemporaryFolder('batch', async (folder) => {
      const memory = new TaughtMemory(job, folder, redisUrl);
      await memory.#teach();
      return use(memory);
    });
  }

  get batchOptions(): BatchOptions<Row> {
    const { key, login } = this.job;
    const signIn = login && { task: 'sign in', variables: { user: login.user, password: secret(login.password) } };
    return { key, url: this.job.url, signIn, concurrency: CONCURRENCY };
  }

  launch(): Promise<Engram> {
    const store: EngramOptions = this.#redisUrl
      ? { cacheBackend: 'redis', redisUrl: this.#redisUrl }
      : { cachePath: join(this.#folder, 'memory.db') };
    const failureDir = join(this.#folder, 'failures');
    return Engram.launch({
      ...store,
      failureDir,
      browserPath: BROWSER_PATH,
      browserArgs: BROWSER_ARGS,
      viewport: VIEWPORT,
    });
  }

  async writeRows(rows: Row[]): Promise<void> {
    const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
    await writeFile(join(this.#folder, 'rows.csv'), lines.map((cells) => cells.join()).join('\n'));
  }

  startBatch(id: string, ...flags: string[]): Command {
    const { key, login } = this.job;
    const signIn = login ? ['--sign-in', 'sign in', '--var', `user=${login.user}`, '--secret', 'password'] : [];
    const files = ['--url', this.job.url, '--each', 'rows.csv', '--out', 'out.jsonl'];
    return this.#start('replay', TASK, '--id', id, '--key', key, ...files, ...signIn, ...flags);
  }

  startWorker(concurrency: number): Command {
    return this.#start(
      'worker',
      '--concurrency',
      String(concurrency),
      ...(this.job.login ? ['--secret', 'password'] : []),
    );
  }

  /** Of the latest command. */
  async results(): Promise<Row[]> {
    const lines = (await readFile(join(this.#folder, 'out.jsonl'), 'utf8')).trim().split('\n');
    return lines.map((line) => JSON.parse(line));
  }

  #start(...args: string[]): Command {
    const store = ['--store', this.#redisUrl ?? 'memory.db', '--option', `browserArgs=${JSON.stringify(BROWSER_ARGS)}`];
    const child = spawn(process.execPath, [ENGRAM, ...args, ...store], {
      cwd: this.#folder,
      env: { ...process.env, ENGRAM_BROWSER: BROWSER_PATH, password: this.job.login?.password },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    return { child, ended: Promise.all([text(child.stderr), once(child, 'close')]).then(([stderr]) => stderr) };
  }

  async #teach(): Promise<void> {
    const { job, batchOptions } = this;
    const engram = await this.launch();
    try {
      const page = await engram.newPage();
      if (job.login)
        await page.task('sign in', agentOf(job.login.script), {
          url: job.login.url,
          variables: batchOptions.signIn?.variables,
        });
      for (const row of [0, 1, 2].map(job.row))
        await page.task(
          TASK,
          agentOf((tab) => job.script(tab, row)),
          { url: job.url, variables: row },
        );
    } finally {
      await engram.close();
    }
    await job.reset();
  }
}
