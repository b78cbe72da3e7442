// A person as a task's agent.
import { createInterface } from 'node:readline';
import { EngramReplayError, plainText } from '@engram/base';
import type { Job } from '../job/job.js';
import { note } from '../terminal.js';
import type { TaskRequest } from './request.js';

const WINDOW_CHECK_MS = 250;

export async function awaitPerson(
  { engram, page, call }: Job,
  { variables, lists }: Pick<TaskRequest, 'variables' | 'lists'>,
  unsaved: () => string | undefined,
): Promise<void> {
  note('Do the task in the browser, and leave its window open.');
  for (const [name, value] of Object.entries(variables))
    note(`  For ${name}, use ${plainText(value) === undefined ? 'the secret’s value' : JSON.stringify(value)}.`);
  for (const [name, items] of Object.entries(lists)) note(`  For ${name}, use ${JSON.stringify(items)}.`);
  note('Then press Enter here to save it, or Ctrl-C to drop it.', 'bold');

  const lines = createInterface({ input: process.stdin, terminal: false, signal: call.signal });
  let isWarned = false;
  let watch: NodeJS.Timeout | undefined;
  const givenUp = await new Promise<string | undefined>((resolve) => {
    lines
      .once('line', () => resolve(undefined))
      .once('close', () => resolve('the input ended before Enter was pressed'));
    watch = setInterval(() => {
      if (!engram.pages().includes(page)) resolve('the window was closed');
      if (isWarned || !unsaved()) return;
      isWarned = true;
      note(`This will not be saved: ${unsaved()}. Press Ctrl-C, and record it another way.`, 'yellow');
    }, WINDOW_CHECK_MS);
  });
  clearInterval(watch);
  lines.close();
  process.stdin.destroy();
  if (givenUp)
    throw new EngramReplayError('agent_failed', givenUp, {
      remedy: 'Nothing was remembered. Record from a terminal, and press Enter there while the window is open.',
    });
}
