// Tasks in words: which are remembered, so that a client that knows nothing of them can run one, and how a start went.
import { type Handover, missInWords, type OpenDoubt, type TaskRunResult, type TaskSummary } from '@engram/replay';
import { dataInWords } from '../outputs.js';
import { numbered, quoted } from '../reply.js';
import type { ToolCall } from '../session/tool-call.js';
import { writeInFull, writesInWords } from '../writes.js';

const MAX_LISTED = 15;
const MAX_CONSTANTS = 6;
const MAX_MESSAGES = 3;
const THEN_FINISH = 'with the other tools, and then call browser_task_finish.';
export const NEAR_MISSES =
  'If the job is one of these remembered tasks, call browser_task_start with its name, variables and url:';
const KNOWN_HERE = 'Tasks remembered for this site. browser_task_start does one in a single call:';

/** Without these, "remove a user" with no variables would not show whom it removes. */
function constantsInWords({ constants }: TaskSummary): string {
  const shown = constants.slice(0, MAX_CONSTANTS).map((text) => quoted(text, 40));
  const rest = constants.length > MAX_CONSTANTS ? ' and more, which dry_run lists' : '';
  return shown.length > 0 ? ` (it always uses ${shown.join(', ')}${rest})` : '';
}

export function taskInWords({ session }: ToolCall, task: TaskSummary): string {
  const { name, start, variables, queried, opensItself } = task;
  // The server's own secrets need not be passed.
  const wanted = variables.filter((each) => !Object.hasOwn(session.settings.secrets, each.name));
  const names = wanted.map(({ name, secret, list }) => `${name}${secret ? ' (secret)' : list ? ' (a list)' : ''}`);
  const needs = names.length > 0 ? `with the variables ${names.join(', ')}` : 'with no variables';
  const from = `from the url ${start}${queried ? '?… (give its query too)' : ''}`;
  return `${quoted(name)} ${needs}, ${opensItself ? 'needing no url' : from}${constantsInWords(task)}`;
}

/** A site may send its visitors on to another, such as its login. */
export async function tellTasks(call: ToolCall, urls: string[], heading: string = KNOWN_HERE): Promise<void> {
  const browser = await call.session.browser();
  // The page has been opened, whatever the state of the store.
  const lists = urls.map((url) => browser.tasksAt(url, call.options).catch(() => []));
  const tasks = [...new Set((await Promise.all(lists)).flat().map((task) => `- ${taskInWords(call, task)}`))].sort();
  if (tasks.length === 0) return;
  const rest = tasks.length > MAX_LISTED ? [`- and ${tasks.length - MAX_LISTED} more, which cache_stats lists`] : [];
  call.reply.say([heading, ...tasks.slice(0, MAX_LISTED), ...rest].join('\n'));
}

export async function tellReplayed(
  call: ToolCall,
  { steps, writes, miss, data }: TaskRunResult,
  name: string,
): Promise<void> {
  const { reply, session } = call;
  session.lastStep = steps.at(-1)?.description;
  reply.say(
    `Done from memory: ${quoted(name)}, ${steps.length} step${steps.length === 1 ? '' : 's'}. Do not repeat them.`,
  );
  if (miss) reply.say(`The site had changed, and the task was mended: ${miss}`);
  await call.tellEvents();
  const tab = await call.tab();
  const glance = await tab.glance(call.options);
  reply.say(call.locationOf(tab, glance));
  const messages = glance?.messages.slice(-MAX_MESSAGES).map((text) => quoted(text)) ?? [];
  if (messages.length > 0) reply.say(`It says ${messages.join(', ')}`);
  reply.say(writesInWords(writes));
  if (Object.keys(data).length > 0) reply.body = `It read: ${await dataInWords(call, data)}`;
}

export async function tellSkipped(call: ToolCall, { data }: TaskRunResult, name: string): Promise<void> {
  call.reply.say(`Skipped: ${quoted(name)} has been done for this idempotency_key. Do not do it again.`);
  if (Object.keys(data).length > 0) call.reply.body = `It read then: ${await dataInWords(call, data)}`;
}

export function tellRehearsed(
  { reply }: ToolCall,
  { steps, writes, unreached = [], miss }: TaskRunResult,
  name: string,
): void {
  reply.say(`Rehearsed ${quoted(name)}, and it fits. Nothing was sent, so the job is not done. The tab is now blank.`);
  if (miss) reply.say(`The site had changed: ${miss}`);
  reply.body = [
    `Steps taken:\n${numbered(steps)}`,
    unreached.length > 0 && `Not reached:\n${numbered(unreached)}`,
    writes.length > 0
      ? `Its first write:\n<page>\n${writes.map(writeInFull).join('\n')}\n</page>`
      : 'It makes no write.',
  ]
    .filter(Boolean)
    .join('\n');
}

export function doubtsInWords(doubts: OpenDoubt[]): string {
  const lines = doubts.map(({ step, why }) => `- ${step > 0 ? `Step ${step}: ` : ''}${why}`);
  return lines.length > 0
    ? ['Where one of these doubts matters, you will be asked to do the task again:', ...lines].join('\n')
    : '';
}

export async function tellHandover(call: ToolCall, { miss, wrote, done }: Handover, name: string): Promise<void> {
  const { reply } = call;
  const why = [missInWords(miss), ...(miss.kind === 'diverged' ? miss.seen : [])].join('\n  ');
  if (miss.kind !== 'diverged')
    reply.say(
      `Not done, since ${miss.kind === 'unknown_task' ? 'it is ' : ''}${why}. Recording ${quoted(name)}: do it ${THEN_FINISH}`,
    );
  else if (wrote === 'no')
    reply.fail(
      `Not done: ${why}\nNothing was sent to the site. If a value was wrong, start again with another. Otherwise it is being recorded afresh: do all of it ${THEN_FINISH}`,
    );
  else
    reply.fail(
      `Not finished: ${why}\nSomething has been or may have been sent to the site. Check the page, do only the rest ${THEN_FINISH}\nThese steps are done, and must not be repeated:\n${numbered(done)}`,
    );
  await call.show();
}
