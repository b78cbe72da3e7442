// The tasks that are being recorded, and how that affects the calls that are made meanwhile.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Call, Variables } from '@engram/base';
import type { CdpContext } from '@engram/cdp';
import type { Driver } from '@engram/dom';
import type { Usage } from '@engram/llm';
import type { TaskRecording } from '@engram/replay';
import type { Journal } from '@engram/resolve';

/** A page's browser context. One that another library drives need only open tabs. */
export type HostedContext = Pick<CdpContext, 'newPage'> & Partial<Pick<CdpContext, 'lend' | 'tap' | 'policy'>>;

/** A task whose agent is at work. */
export interface ActiveTask {
  readonly context: HostedContext;
  /** Absent once the task has ended. */
  readonly recording: TaskRecording | undefined;
  readonly variables: Variables;
  /** What calls inside the task have learned, to be taken back if it fails. */
  readonly journal: Journal;
  /** Engram's own use of the model inside the task. */
  readonly usage: Usage;
  /** Whether an outside agent is connected through the relay. */
  readonly hasClients: boolean;
  /** Runs a call that stands still while a write waits for approval, and fails if that is declined. */
  supervise<T>(call: Call, work: () => Promise<T>): Promise<T>;
  release(): Promise<void>;
}

/** Calls whose effect on a page is part of a task. */
const RECORDED_CALLS: ReadonlySet<string> = new Set(['act', 'goto', 'task', 'extract']);

/** Async tracking slows every promise in the process, so it is on only while an agent runs. */
const agentContext = new AsyncLocalStorage<ActiveTask>();
let agentsRunning = 0;

export async function runAsAgentOf(task: ActiveTask, agent: () => unknown): Promise<void> {
  agentsRunning++;
  try {
    await agentContext.run(task, agent);
  } finally {
    if (--agentsRunning === 0) agentContext.disable();
  }
}

/** The task whose agent is making the present call. */
export function callingTask(): ActiveTask | undefined {
  const task = agentsRunning > 0 ? agentContext.getStore() : undefined;
  return task?.recording && task;
}

/** Runs one of a page's calls while some task is active. `owner` is the task that has this page, if one has. */
export async function duringTasks<T>(
  call: Call,
  owner: ActiveTask | undefined,
  page: Driver,
  name: string,
  work: () => Promise<T>,
): Promise<T> {
  const caller = callingTask();
  if (caller !== owner && RECORDED_CALLS.has(name))
    caller?.recording?.markUnrepeatable(
      'it used a page that was open before the task began, or that is in another context',
    );
  const run = (): Promise<T> => (owner && RECORDED_CALLS.has(name) ? owner.supervise(call, work) : work());
  if (!owner || owner.hasClients) return run();
  // A recording leaves dialogs for the agent to answer. With no outside agent connected, Engram must answer them.
  owner.recording?.releaseDialogs();
  const watcher = name === 'act' ? undefined : page.watch();
  return run().finally(() => watcher?.end());
}
