import type { EngramMemory, MemoryEntry } from '@engram/core';
import { configure } from '@engram/core/host';
import { summarise, type TaskSummary } from '@engram/replay';
import * as z from 'zod';
import { ToolRefusal } from '../reply.js';
import { taskInWords } from './task-words.js';
import { tool } from './tool.js';

/** Without `www.`, a port or a path. */
function hostOf(url: string): string | undefined {
  const whole = url.includes('://') ? url : `http://${url}`;
  return URL.canParse(whole) ? new URL(whole).hostname.replace(/^www\./, '') : undefined;
}

async function tasksAmong(memory: EngramMemory, entries: MemoryEntry[]): Promise<(TaskSummary & { id: string })[]> {
  const summaries = entries
    .filter(({ kind }) => kind === 'task')
    .map(async ({ id }) => summarise((await memory.get(id))?.value).map((task) => ({ ...task, id })));
  return (await Promise.all(summaries)).flat();
}

export const cacheStats = tool({
  name: 'cache_stats',
  description: 'Say what is remembered, how often it has been used, and where it is kept.',
  effect: 'reads',
  input: {},
  run: (call) =>
    call.session.withMemory(async (memory) => {
      const { settings, running } = call.session;
      const { hits = 0, heals = 0, misses = 0 } = running?.engram.stats() ?? {};
      const { cacheBackend, cachePath } = configure(settings.engram);
      const entries = await memory.list();
      const tasks = await tasksAmong(memory, entries);
      const lines = [
        `Memory: ${cacheBackend === 'redis' ? 'Redis' : cachePath}`,
        `Profile: ${settings.cdpUrl ? 'that of the browser that is joined' : (settings.profile ?? 'temporary')}`,
        `Entries: ${entries.length}. Sites: ${new Set(entries.map(({ site }) => site)).size}. Uses: ${entries.reduce((sum, each) => sum + each.hits, 0)}.`,
        `Since the browser was opened: hits ${hits}, heals ${heals}, misses ${misses}.`,
        `Tasks: ${tasks.length}`,
        ...tasks.map((task) => `- ${taskInWords(call, task)}`).sort(),
      ];
      call.reply.say(lines.join('\n'));
    }),
});

export const cacheInvalidate = tool({
  name: 'cache_invalidate',
  description: 'Forget all that is remembered for a domain, or one task of it. A changed site seldom needs this.',
  effect: 'acts',
  input: { domain: z.string().describe('Such as example.com'), task: z.string().optional() },
  run: ({ session, reply }, { domain, task }) =>
    session.withMemory(async (memory) => {
      const host = hostOf(domain.trim());
      if (!host) throw new ToolRefusal('That is not a domain, so nothing was forgotten. Give one such as example.com.');
      const entries = await memory.list(task === undefined ? {} : { kind: 'task', instruction: task });
      // A task that begins on a blank tab is filed under no site.
      const opening = (await tasksAmong(memory, entries)).filter(
        (each) => each.opensItself && hostOf(each.start) === host,
      );
      const removed = [...entries.filter(({ site }) => hostOf(site) === host), ...opening];
      for (const { id } of removed) await memory.forget(id);
      reply.say(
        `Entries forgotten for ${host}: ${removed.length}.${removed.length > 0 ? '' : ' cache_stats lists the tasks.'}`,
      );
    }),
});
