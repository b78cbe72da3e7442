import { Call } from '@engram/base';
import { SharedStore, type Store } from '@engram/cache';
import type { Driver } from '@engram/dom';
import type { TaskRecording } from '../record/task-recording.js';
import { TaskStore } from '../trace/task-store.js';
import type { TaskRunOptions, TaskServices } from './options.js';
import type { Handover, TaskRunResult } from './state.js';
import { TaskRun } from './task-run.js';

export interface RunTaskOptions extends Omit<TaskRunOptions, 'hasAgent'>, Omit<TaskServices, 'tasks'> {
  /** Any store. It is left open. */
  store: Store;
  /** Keeps one user's or project's tasks apart from another's. */
  scope?: string;
  /** Does the task on the page when memory cannot. Without it, a miss is an error. */
  agent?(handover: Handover, recording: TaskRecording): unknown;
}

/** Replays a task. If it is not remembered, or no longer fits the site, `agent` does it and is recorded. */
export async function runTask(page: Driver, name: string, options: RunTaskOptions): Promise<TaskRunResult> {
  const { store, scope = 'default', agent, signal, mode } = options;
  const shared = await SharedStore.open({ backend: { store }, frozen: mode === 'frozen' });
  try {
    const services = { ...options, tasks: new TaskStore(shared, scope) };
    const run = new TaskRun(page, { ...options, hasAgent: agent !== undefined }, services);
    return await Call.run('task', { signal, timeoutMs: Infinity }, async (call) => {
      const state = await run.start(call, name);
      if (state.kind === 'done') return state.result;
      const working = (async () => agent?.(state.handover as Handover, state.recording))();
      await call.race(working).catch((error: unknown) => run.fail(error));
      return Call.run('task', options, (saving) => run.save(saving));
    });
  } finally {
    await shared.close();
  }
}
