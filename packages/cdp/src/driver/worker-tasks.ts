// Lets a worker run the tasks that it has queued, one of which may be about to write.
import type { Session } from '../protocol/session.js';

export class WorkerTasks {
  readonly #session: Session;
  #loaded: Promise<void>;
  #onLoaded = (): void => {};

  /** Create it as the session is attached, which is when a worker that is already running says that it has loaded. */
  constructor(session: Session) {
    this.#session = session;
    this.#loaded = this.#nextLoad();
    session.on('Inspector.workerScriptLoaded', () => this.#onLoaded());
    // A service worker stops when it is idle, and starts again in the same session.
    session.on('Inspector.targetCrashed', () => (this.#loaded = this.#nextLoad()));
  }

  /** To evaluate in a worker that is still fetching its script crashes the page. */
  async run(): Promise<unknown> {
    await this.#loaded;
    return this.#session.sendMayFail('Runtime.evaluate', {
      expression: 'new Promise((done) => setTimeout(done))',
      awaitPromise: true,
    });
  }

  #nextLoad(): Promise<void> {
    return new Promise((resolve) => (this.#onLoaded = resolve));
  }
}
