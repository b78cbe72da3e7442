import type { Call, CallOptions } from '@engram/base';
import type { CdpContext, StorageState } from '@engram/cdp';
import type { Driver } from '@engram/dom';
import { text } from './config/kinds.js';
import { writeStorageState } from './config/storage-state.js';
import type { Instance } from './instance.js';
import type { EngramPage } from './page.js';
import { AgentSession } from './task/session.js';

/** Tabs with cookies and storage of their own, and so a login of their own. All contexts share the instance's memory. */
export class EngramContext implements AsyncDisposable {
  readonly #context: CdpContext;
  readonly #instance: Instance;
  readonly #pageFor: (driver: Driver) => EngramPage;

  /** @internal Use `engram.newContext()`. */
  constructor(context: CdpContext, instance: Instance, pageFor: (driver: Driver) => EngramPage) {
    this.#context = context;
    this.#instance = instance;
    this.#pageFor = pageFor;
  }

  newPage(options: CallOptions = {}): Promise<EngramPage> {
    return this.#instance.call('newPage', options, {}, async (call) => {
      const driver = await this.#context.newPage(call);
      // A tab that a task's agent opens is part of the task, unless a replay could not open it with the same login.
      const session = AgentSession.current;
      const isRunning = [...this.#instance.runs].some((run) => run.session === session);
      if (session && isRunning && this.#holds(session)) await call.race(session.take.recorder.add(driver));
      return this.#pageFor(driver);
    });
  }

  /** The open tabs, oldest first. */
  pages(): EngramPage[] {
    return this.#context.pages().map(this.#pageFor);
  }

  /** Cookies and local storage in Playwright's format. With `path`, they are also written there. */
  storageState(options: CallOptions & { path?: string } = {}): Promise<StorageState> {
    return this.#instance.call('storageState', options, { path: text }, async (call) => {
      const state = await this.#context.storageState(call);
      if (options.path !== undefined) await writeStorageState(options.path, state);
      return state;
    });
  }

  /** Closes its tabs, once what their last steps started has been sent, and discards its login. */
  close(options: CallOptions = {}): Promise<void> {
    return this.#instance.call('close', options, {}, async (call: Call) => {
      const runs = [...this.#instance.runs].filter(({ session }) => session && this.#holds(session));
      await Promise.allSettled(runs.map((run) => run.release()));
      await Promise.all(this.pages().map((page) => page.finish(call)));
      await this.#context.close(call);
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #holds(session: AgentSession): boolean {
    return session.browser === this.#context;
  }
}
