// One run of a task, for `record` and `replay`.
import { EngramError, fill, fillForTyping, placeholder, plainText, secret } from '@engram/base';
import { hostOf, PageTask, pageOf } from '@engram/core/host';
import type { Driver } from '@engram/dom';
import { compileSchema } from '@engram/extract';
import type { TaskRunResult } from '@engram/replay';
import { inTermsOfOptions } from '../failure.js';
import type { Job } from '../job/job.js';
import { noteRehearsal, noteWrites } from '../job/writes.js';
import { counted, doubtInWords, duration, note, SOURCE_STYLES } from '../terminal.js';
import type { ExtractRequest, TaskRequest } from './request.js';

/** `reveal` gives the variables as text, secrets too. */
export type TaskAgent = (
  access: PageTask['agentAccess'],
  signal: AbortSignal,
  reveal: () => Promise<Record<string, string | string[]>>,
) => Promise<void>;

/** The library's remedies speak of its options. */
function inTermsOfFlags(error: unknown, isFrozen: boolean, isRehearsal = false): unknown {
  if (!(error instanceof EngramError) || (error.code !== 'diverged' && error.code !== 'not_remembered')) return error;
  const next =
    error.facts.asksPassword || error.facts.reason === 'signed_out'
      ? 'Sign in, and run the task again. With --sign-in, Engram does that itself.'
      : isRehearsal
        ? 'Record the task again.'
        : isFrozen
          ? 'No program is run while ENGRAM_MODE is frozen.'
          : 'Record the task again, or give a program to fall back on after --.';
  const remedy =
    error.wrote === 'no' || error.wrote === undefined
      ? `Nothing was changed on the site. ${next}`
      : `A step ${error.wrote === 'yes' ? 'has' : 'may have'} changed something on the site, so nothing was repeated. Check what was done. With --resume, the program after -- carries on from there.`;
  const { sites } = error.facts;
  const seen = Array.isArray(sites) ? [`It is remembered for ${sites.join(', ')}. Check --url.`] : error.seen;
  return error.amend({
    seen: [...seen, ...(error.done ?? []).map(({ description }) => `Done: ${description}`)],
    remedy,
  });
}

/** The task may have been recorded without this extraction, or with another intent or schema under the same name. */
async function hasExtracted(task: PageTask, { intent, schema, as }: ExtractRequest): Promise<boolean> {
  const { state, variables } = task;
  if (state.kind !== 'done' || !Object.hasOwn(state.result.data, as)) return false;
  if (state.result.source === 'agent') return true;
  const filled = (template: string): string => fill(template, (name) => plainText(variables[name]) ?? '');
  if (!state.trace?.readings?.some((step) => filled(step.intent) === filled(intent))) return false;
  return 'value' in (await (await compileSchema(schema)).validate(state.result.data[as]));
}

export async function doTask(job: Job, request: TaskRequest, agent?: TaskAgent): Promise<TaskRunResult> {
  const { name, variables, lists, extract: wanted, ...options } = request;
  const { rehearse } = options;
  const page = hostOf(job.page);
  const task = new PageTask(page, {
    ...job.call,
    ...options,
    variables: { ...variables, ...lists },
    keepUrl: true,
    hasAgent: !!agent,
  });
  // In a joined browser, any other tab is someone else's.
  const adopt = (tabs: Driver[] = []): void => job.adopt(tabs.map((tab) => pageOf(page.sibling(tab))));
  const extract = ({ intent, schema, as, allowPartial }: ExtractRequest): Promise<unknown> =>
    job.activeTab().extract(intent, schema, { ...job.call, variables, as, allowPartial });
  const stopAgent = new AbortController();
  const reveal: Parameters<TaskAgent>[2] = async () => {
    const texts: Record<string, string> = {};
    for (const key of Object.keys(variables)) {
      const { text, secret: isSecret } = await fillForTyping(placeholder(key), variables, page.host.redactor);
      // The recording must know a one-time code when the program types it.
      if (isSecret) task.addVariables({ [key]: secret(text) });
      texts[key] = text;
    }
    return { ...texts, ...lists };
  };
  const runAgent = async (): Promise<void> => {
    await agent?.(task.agentAccess, AbortSignal.any([stopAgent.signal, job.call.signal]), reveal).finally(() =>
      adopt(task.recording?.pages),
    );
    const { state } = task;
    // A program cannot extract, so what the last recording extracted at its end is extracted again for the new one.
    const inherited = (state.kind === 'recording' && state.handover?.extracts) || [];
    for (const each of wanted ? [wanted] : inherited) await extract(each);
  };
  const result = await task.perform(name, runAgent).catch((error: unknown) => {
    // A program that has not given up by itself would keep the command from exiting.
    if (task.isStopped) stopAgent.abort();
    throw inTermsOfFlags(error, page.host.config.mode === 'frozen', rehearse);
  });
  adopt(result.pages);
  // A rehearsal has left the page.
  if (wanted && !rehearse && result.source !== 'skipped' && !(await hasExtracted(task, wanted)))
    result.data[wanted.as] = await extract(wanted).catch((error: unknown) => {
      throw Object.assign(error as Error, { done: result.steps, wrote: 'maybe', writes: result.writes });
    });
  return result;
}

export function noteOutcome(name: string, result: TaskRunResult): void {
  const { source, steps, writes, unreached, miss, unsaved, asks = [], doubts, durationMs } = result;
  for (const [index, { description }] of steps.entries()) note(`  ${index + 1}. ${description}`);
  if (unreached) noteRehearsal(writes, unreached, steps.length);
  else if (writes.length > 0) {
    note('Writes:');
    noteWrites(writes);
  }
  const size = `${JSON.stringify(name)}: ${counted(steps.length, 'step')} in ${duration(durationMs)}.`;
  if (unsaved) note(`${JSON.stringify(name)} was done, but not remembered: ${inTermsOfOptions(unsaved)}`, 'yellow');
  else if (source === 'skipped') note(`${JSON.stringify(name)} was skipped, since it has been done for this key.`);
  else if (unreached) note(`Rehearsed ${size} Nothing was sent.`, SOURCE_STYLES[source]);
  else note(`${source === 'agent' ? 'Recorded' : 'Replayed'} ${size}`, SOURCE_STYLES[source]);
  if (source === 'healed') note(`Healed ${miss}`, 'cyan');
  if (source === 'agent' && doubts.length > 0) {
    for (const doubt of doubts) note(doubtInWords(doubt), 'yellow');
    note('Another run of the agent, with other values, settles that. So does `engram settle`.', 'dim');
  }
  if (asks.length > 0) note(`A replay needs ${asks.map((each) => `--secret ${each}`).join(' ')}.`, 'yellow');
}
