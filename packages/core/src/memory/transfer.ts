// What `memory.export` and `memory.import` do.
import { badOption, type Call, EngramReplayError } from '@engram/base';
import { type StoredTask, type TaskStore, taskFromVcr, taskToVcr } from '@engram/replay';
import type { Host } from '../host/host.js';
import { fromDump, type ImportResult, takeIn, toDump } from './dump.js';
import type { ScopeEntries } from './entries.js';
import type { MemoryFilter } from './filter.js';

async function taskNamed(
  call: Call,
  host: Host,
  name: string,
  url: string | undefined,
): Promise<{ site: string; task: StoredTask }> {
  const all = await ((await host.tasks()) as TaskStore).list(call, { name });
  const found = all.filter(({ site }) => url === undefined || site === host.settings.siteOf(url));
  if (found[0] && found.length === 1) return found[0];
  const [code, problem] =
    found.length > 1
      ? (['ambiguous', 'is remembered for several sites'] as const)
      : (['not_remembered', 'is not remembered'] as const);
  throw new EngramReplayError(code, `the task ${JSON.stringify(name)} ${problem}`, {
    seen: all.length > 0 ? [`It is remembered for ${all.map(({ site }) => site).join(', ')}.`] : [],
    remedy: 'Check its name and the scope, and pass site to say which one.',
  });
}

export async function exported(
  call: Call,
  host: Host,
  entries: ScopeEntries,
  { task, format, ...filter }: MemoryFilter & { task?: string; format?: 'json' | 'vcr' },
): Promise<string> {
  if (task === undefined && format === 'vcr')
    throw badOption('task', 'is missing', "Pass { task: 'log in', format: 'vcr' }.");
  if (task === undefined) return toDump(await entries.matching(call, filter));
  const found = await taskNamed(call, host, task, filter.site);
  if (format === 'vcr') return taskToVcr(found);
  const named = await entries.matching(call, { kind: 'task', instruction: task });
  return toDump(named.filter(({ key }) => key.site === found.site));
}

export async function imported(
  call: Call,
  host: Host,
  entries: ScopeEntries,
  file: string | Uint8Array,
): Promise<ImportResult> {
  const dumped = fromDump(file);
  if (dumped) return takeIn(call, entries, dumped);
  const { site, task } = taskFromVcr(file);
  const key = ((await host.tasks()) as TaskStore).keyOf(site, task.task);
  return { ...(await takeIn(call, entries, [{ ...key, value: task }])), task: task.task, site };
}
