// The service workers and shared workers of a browser. Each may serve several tabs, and has its own requests.

import { type BaseDriver, originOf, ownerOf } from '@engram/dom/driver';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { PausedRequests } from './paused-requests.js';
import { CdpRequests } from './requests.js';
import { WorkerTasks } from './worker-tasks.js';

/** What a worker needs of a tab. */
export type WorkerClient = BaseDriver & {
  browserContextId: string | undefined;
  frameUrls: string[];
  isIntercepting: boolean;
};

interface SharedWorker {
  target: Protocol.Target.TargetInfo;
  tasks: WorkerTasks;
  paused: PausedRequests;
  isRunning: boolean;
}

export class SharedWorkers {
  readonly #all = new Map<string, SharedWorker>();
  readonly #tabs: () => WorkerClient[];

  constructor(tabs: () => WorkerClient[]) {
    this.#tabs = tabs;
  }

  /** Sets up a new target and resumes it, if it is a site's worker. Says whether it was. */
  adopt(session: Session, target: Protocol.Target.TargetInfo): boolean {
    const { type, url, targetId } = target;
    const isWorker = type === 'service_worker' || type === 'shared_worker';
    if (!isWorker || !/^(?:https?|blob|data):/.test(url) || this.#all.has(targetId)) return false;
    const source = { session, worker: target };
    const requests = new CdpRequests((outgoing) => ownerOf(this.#clientsOf(target), outgoing));
    const paused = new PausedRequests(source, requests);
    const worker = { target, tasks: new WorkerTasks(session), paused, isRunning: true };
    const resume = (): void => {
      worker.isRunning = true;
      void session.sendMayFail('Runtime.runIfWaitingForDebugger');
    };
    this.#all.set(targetId, worker);
    session.onEnd(() => this.#all.delete(targetId));
    session.on('Inspector.targetCrashed', () => (worker.isRunning = false));
    session.on('Inspector.targetReloadedAfterCrash', resume);
    requests.listen(source).catch(() => {});
    void this.#intercept(worker);
    resume();
    return true;
  }

  /** Starts or stops the pausing of requests, to follow the tabs. */
  intercept(): Promise<unknown> {
    return Promise.all([...this.#all.values()].map((worker) => this.#intercept(worker)));
  }

  /** The running workers of a tab's origins. */
  serving({ browserContextId, frameUrls }: WorkerClient): WorkerTasks[] {
    const serves = ({ target, isRunning }: SharedWorker): boolean =>
      isRunning &&
      target.browserContextId === browserContextId &&
      frameUrls.map(originOf).includes(originOf(target.url));
    return [...this.#all.values()].filter(serves).map(({ tasks }) => tasks);
  }

  #clientsOf({ browserContextId }: Protocol.Target.TargetInfo): WorkerClient[] {
    return this.#tabs().filter((tab) => tab.browserContextId === browserContextId);
  }

  /** A shared worker's requests can be paused only if they were from its start. */
  #intercept({ target, paused }: SharedWorker): Promise<unknown> {
    const isWanted = target.type === 'shared_worker' || this.#clientsOf(target).some((tab) => tab.isIntercepting);
    return paused.pause(isWanted ? 'data' : 'none');
  }
}
