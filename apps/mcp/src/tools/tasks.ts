import { summaryOfTrace } from '@engram/replay';
import * as z from 'zod';
import { BLANK, checkScheme, withScheme } from '../guards/urls.js';
import { numbered, quoted, ToolRefusal } from '../reply.js';
import { asKnown, signInFrom, underKnownNames, variablesFrom, withoutSignIns } from './task-inputs.js';
import {
  doubtsInWords,
  NEAR_MISSES,
  taskInWords,
  tellHandover,
  tellRehearsed,
  tellReplayed,
  tellSkipped,
  tellTasks,
} from './task-words.js';
import { tool } from './tool.js';

const values = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean(), z.array(z.union([z.string(), z.number()]))]),
);

export const taskStart = tool({
  name: 'browser_task_start',
  description:
    'Call this first for any job that may come again. A remembered task is done in this one call, with the new values. Any other starts being recorded.',
  effect: 'acts',
  input: {
    task: z.string().trim().min(1).describe('A short name with no values in it, such as "pay an invoice"'),
    variables: values.optional().describe('Every value that may differ next time, exactly as it is typed or shown'),
    url: z.string().optional().describe('Where it starts; by default, the page as it is'),
    dry_run: z.boolean().optional().describe('Only list the steps'),
    rehearse: z.boolean().optional().describe('Replay up to the first write, show it, and send nothing'),
    approve: z.boolean().optional().describe('Ask the user before each write is sent'),
    sign_in: z.string().optional().describe('A remembered task that renews a lost login'),
    idempotency_key: z.string().trim().min(1).optional().describe('The job is done at most once for this key'),
  },
  async run(
    call,
    { task: called, variables = {}, url, dry_run: dryRun, rehearse, approve, sign_in, idempotency_key: idempotencyKey },
  ) {
    const { session, options, reply } = call;
    if ([dryRun, rehearse, approve].filter(Boolean).length > 1)
      throw new ToolRefusal('Nothing was done. Pass only one of dry_run, rehearse and approve.');
    if (approve && !session.approvals.canAsk)
      throw new ToolRefusal(
        'Nothing was done, since this client cannot ask the user (it has no elicitation). Pass rehearse, and show the user the write.',
      );
    const href = url?.trim() ? withScheme(url, session.current?.page.url()) : undefined;
    if (href && !href.startsWith('{{')) checkScheme(href.replace(/\{\{.*?\}\}/g, '0'));
    const browser = await session.browser();
    const tab = await (href ? session.tab(options) : call.tab());
    const here = await browser.tasksAt(href ?? tab.page.url(), options);
    const task = asKnown(called, here);
    const anywhere = await browser.tasks({ name: task }, options);
    if (!href && tab.page.url() === BLANK && anywhere.length > 0 && !anywhere.some((each) => each.opensItself)) {
      const known = anywhere.map((each) => taskInWords(call, each)).join('\n');
      throw new ToolRefusal(`No page is open, so nothing was done. Pass url. Remembered:\n${known}`);
    }
    const signIn = sign_in?.trim() ? await signInFrom(call, asKnown(sign_in.trim(), here), variables) : undefined;
    const unfinished = dryRun ? undefined : session.recording.detach();
    await unfinished?.release();
    if (unfinished?.name) reply.say(`The recording of ${quoted(unfinished.name)} was not finished, and is dropped.`);
    // A URL may name the variables as they were given.
    const named = href?.includes('{{') ? variables : underKnownNames(variables, task, here);
    const supervision = { rehearse, idempotencyKey, signIn, approve: approve ? session.approvals.approve : undefined };
    const given = {
      ...options,
      ...supervision,
      url: href,
      dryRun,
      variables: variablesFrom(call, withoutSignIns(named, signIn, anywhere), anywhere),
    };
    const older = browser.tabs();
    const started = await browser.startTask(tab, task, given);
    const { state } = started;
    // The task goes on, or has ended, in a tab that it opened.
    const opened = browser.tabs().findLast((each) => !older.includes(each));
    if (opened) session.switchTo(opened);
    if (state.kind === 'done' && dryRun)
      return void reply.say(`Nothing was done. A replay would take these steps:\n${numbered(state.result.steps)}`);
    if (state.kind === 'done' && state.result.source === 'skipped') return tellSkipped(call, state.result, task);
    if (state.kind === 'done') return (rehearse ? tellRehearsed : tellReplayed)(call, state.result, task);
    if (state.kind !== 'recording' || !state.handover) return;
    session.recording.task = started;
    await tellHandover(call, state.handover, task);
    // A replay may have diverged only because it began on another page.
    const { miss, wrote } = state.handover;
    if (miss.kind === 'diverged' && (href || wrote !== 'no')) return;
    // A client in a new conversation may word a task's name otherwise, or forget where it starts.
    await tellTasks(call, [tab.page.url(), ...(href ? [] : anywhere.map(({ start }) => start))], NEAR_MISSES);
  },
});

export const taskFinish = tool({
  name: 'browser_task_finish',
  description:
    'Save the recording once the page shows that the job is done, or drop it. With no browser_task_start, give task: what was done since the last browser_navigate or task is saved, and each typed value becomes a required variable.',
  effect: 'moves',
  input: {
    success: z.boolean(),
    task: z.string().optional().describe('The name, if there was no start'),
    variables: values.optional().describe('Names for values that were typed, chosen or clicked'),
  },
  async run(call, { success, task, variables = {} }) {
    const { session, options, reply } = call;
    const browser = session.running && (await session.browser());
    const { task: recorded, hasBegun } = session.recording;
    const name = recorded?.name ?? task?.trim();
    if (!browser || !recorded || !hasBegun) {
      const words =
        browser?.canSave === false
          ? 'Nothing is saved, since the user has set ENGRAM_MODE to frozen or off.'
          : 'There is nothing to save: no step has been recorded since the last browser_navigate or task.';
      // A client may well finish a task that was replayed.
      const isKnown = !name || (await browser?.tasks({ name }, options))?.length;
      return void (success && !isKnown
        ? reply.fail(words)
        : reply.say(`${words} A task that was done from memory stays remembered.`));
    }
    if (!success) {
      await session.recording.detach()?.finish({ ...options, success });
      return void reply.say('The recording is dropped. What was remembered before is unchanged.');
    }
    if (!name) throw new ToolRefusal('No task was started, so pass its name as task. The recording goes on.');
    recorded.addVariables(variablesFrom(call, variables, []));
    session.recording.detach();
    const { steps, unsaved, doubts } = await recorded.finish({ ...options, success, name });
    const { state } = recorded;
    if (state.kind !== 'done' || !state.trace) {
      // These tools take no `expect`.
      const why = unsaved?.replace(/\. If [^.]* with expect$/, '');
      return void reply.fail(`It was not saved: ${why}. Check on the page what was done before you repeat anything.`);
    }
    const summary = summaryOfTrace(recorded.name ?? name, state.trace);
    reply.say(`Saved ${taskInWords(call, summary)}. Next time, browser_task_start does it in one call.`);
    reply.say(numbered(steps));
    reply.say(doubtsInWords(doubts));
  },
});
