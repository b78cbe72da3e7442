import type { CallOptions } from '@engram/base';
import type { CdpContext, StorageState } from '@engram/cdp';
import type { Driver } from '@engram/dom';
import type { BatchOptions, Row, RowResult } from './batch/options.js';
import { text } from './config/kinds.js';
import { writeStorageState } from './config/storage-state.js';
import { callingTask } from './host/active-tasks.js';
import type { Host } from './host/host.js';
import { PageHost } from './host/page-host.js';
import { HOSTS } from './hosts.js';
import { type EngramPage, pageOf } from './page.js';

/** Tabs with cookies and storage of their own, and so a login of their own. All contexts share the instance's memory. */
export class EngramContext implements AsyncDisposable {
  readonly #context: CdpContext;
  readonly #host: Host;

  /** @internal Use `engram.newContext()`. */
  constructor(context: CdpContext, host: Host) {
    this.#context = context;
    this.#host = host;
    HOSTS.set(this, host);
  }

  newPage(options: CallOptions = {}): Promise<EngramPage> {
    return this.#host.calls.run('newPage', options, {}, async (call) => {
      const driver = await this.#context.newPage(call);
      // A tab that a task's agent opens is part of the task, unless a replay could not open it with the same login.
      const task = callingTask();
      if (task?.recording && task.context === this.#context) await call.race(task.recording.addTab(driver));
      return pageOf(this.#pageHostOf(driver));
    });
  }

  /** Does a task once for each row, in tabs that share this context's login. A ledger keeps any row from being done twice. */
  async *batch<R extends Row>(
    name: string,
    rows: Iterable<R> | AsyncIterable<R>,
    options: BatchOptions<R> = {},
  ): AsyncGenerator<RowResult<R>> {
    yield* (await import('./batch/task-rows.js')).taskBatch(this.#host, this, name, rows, options);
  }

  /** The open tabs, oldest first. */
  pages(): EngramPage[] {
    return this.#context.pages().map(this.#pageHostOf).map(pageOf);
  }

  /** Cookies and local storage in Playwright's format. With `path`, they are also written there. */
  storageState(options: CallOptions & { path?: string } = {}): Promise<StorageState> {
    return this.#host.calls.run('storageState', options, { path: text }, async (call) => {
      const state = await this.#context.storageState(call);
      if (options.path !== undefined) await writeStorageState(options.path, state);
      return state;
    });
  }

  /** Closes its tabs, once what their last steps started has been sent, and discards its login. */
  close(options: CallOptions = {}): Promise<void> {
    return this.#host.calls.run('close', options, {}, async (call) => {
      await this.#host.drain(call, this.#context.pages().map(this.#pageHostOf), this.#context);
      await this.#context.close(call);
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  readonly #pageHostOf = (driver: Driver): PageHost => PageHost.of(driver, this.#host, this.#context);
}
