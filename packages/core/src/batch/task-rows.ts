// A task as the job of a batch.

import { invalidArgument } from '@engram/base';
import { checkedName, skippedResult } from '@engram/replay';
import type { Host } from '../host/host.js';
import { PageTask } from '../host/page-task.js';
import { StoredTask } from '../host/stored-task.js';
import { pageHostOf, resultOf, type TaskResult } from '../page.js';
import { runBatch } from './batch.js';
import { type BatchOptions, checkBatchOptions, type Row, type RowResult, taskOptionsIn } from './options.js';
import { type RowJob, RowRunner } from './row-runner.js';
import type { TabSource } from './tabs.js';

export async function* taskBatch<R extends Row>(
  host: Host,
  context: TabSource,
  given: string,
  rows: Iterable<R> | AsyncIterable<R>,
  options: BatchOptions<R>,
): AsyncGenerator<RowResult<R>> {
  checkBatchOptions(options);
  const [name, { agent, variables, url }] = [checkedName(given), options];
  const stored = await StoredTask.find(host, name, url);
  const unused = new Set([options.key ?? []].flat());

  const job: RowJob<R, TaskResult> = {
    name,
    inputFor(row) {
      const input = stored.inputFor(row, variables, url);
      for (const column of Object.keys(row).filter((each) => !(each in input.variables || unused.has(each)))) {
        unused.add(column);
        host.calls.logFor('batch').warn('the task was recorded without this column, which is left out', { column });
      }
      if (input.url !== undefined) return input;
      const problem = stored.isRemembered ? 'does not hold the whole address at which it starts' : 'is not remembered';
      throw invalidArgument(
        `the task ${JSON.stringify(name)} ${problem}`,
        'Pass url, and an agent if it must be taught.',
      );
    },
    async perform(tab, row, input) {
      const page = pageHostOf(tab);
      const task = new PageTask(page, { ...taskOptionsIn(options), ...input, hasAgent: agent !== undefined });
      return resultOf(
        page,
        task,
        await task.perform(name, agent && (() => agent({ ...task.agentAccess, page: tab, row }))),
      );
    },
    skipped: (data) => ({ ...skippedResult(data), pages: [], usage: { calls: 0, inputTokens: 0, outputTokens: 0 } }),
  };
  yield* runBatch(new RowRunner(host, context, job, options), rows, options);
}
