// One run of a task, for `record` and `replay`.
import { EngramError, fill, plainText, type Variables } from '@engram/base';
import type { AgentContext, TaskResult } from '@engram/core';
import { KEEP_URL, readingsOfTask, shapeOf, tabsOfTask } from '@engram/core/internal';
import { reword } from '../failure.js';
import type { Job } from '../job/job.js';
import { counted, duration, note, SOURCE_STYLES } from '../terminal.js';
import type { Reading, Request } from './request.js';

/** The library's remedies speak of its options. */
function inTermsOfFlags(error: unknown, isFrozen: boolean): unknown {
  if (!(error instanceof EngramError) || (error.code !== 'diverged' && error.code !== 'not_remembered')) return error;
  const remedy =
    error.wrote === 'no' || error.wrote === undefined
      ? `Nothing was changed on the site. ${isFrozen ? 'No program is run while ENGRAM_MODE is frozen.' : 'Record the task again, or give a program to fall back on after --.'}`
      : `A step ${error.wrote === 'yes' ? 'has' : 'may have'} changed something on the site, so nothing was repeated. Check what was done. With --resume, the program after -- carries on from there.`;
  return reword(error, ({ seen }) => ({
    seen: [
      ...seen.map((line) => line.replace('Open a page there first, or pass url.', 'Check --url.')),
      ...(error.done ?? []).map(({ description }) => `Done: ${description}`),
    ],
    remedy,
  }));
}

/** The task may have been recorded without this step, or with another intent or schema under the same name. */
async function hasRead(
  { source, steps, data }: TaskResult,
  { intent, schema, as }: Reading,
  variables: Variables,
): Promise<boolean> {
  if (!Object.hasOwn(data, as)) return false;
  if (source === 'agent') return true;
  const asked = `extract ${fill(intent, (name) => plainText(variables[name]) ?? '')}`;
  return (
    steps.some(({ description }) => description === asked) &&
    'value' in (await (await shapeOf(schema)).validate(data[as]))
  );
}

export async function doTask(
  job: Job,
  request: Request,
  agent?: (context: AgentContext) => Promise<void>,
): Promise<TaskResult> {
  const { name, variables, url, expect, resume, reading } = request;
  const { engram, page, call } = job;
  const options = { ...call, variables, url, expect, resume, [KEEP_URL]: true };
  const read = ({ intent, schema, as, allowPartial }: Reading): Promise<unknown> =>
    job.front().extract(intent, schema, { ...call, variables, as, allowPartial });
  const running = agent
    ? page.task(
        name,
        async (context) => {
          await agent(context).finally(() => job.adopt(tabsOfTask(engram, page)));
          for (const each of reading ? [reading] : readingsOfTask(engram, page)) await read(each);
        },
        options,
      )
    : page.task(name, options);
  const result = await running.catch((error: unknown) => {
    throw inTermsOfFlags(error, job.isFrozen);
  });
  job.adopt(result.pages);
  noteOutcome(name, result);
  if (reading && !(await hasRead(result, reading, variables)))
    result.data[reading.as] = await read(reading).catch((error: unknown) => {
      throw Object.assign(error as Error, { done: result.steps, wrote: 'maybe' });
    });
  return result;
}

function noteOutcome(name: string, { source, steps, miss, unsaved, asks = [], durationMs }: TaskResult): void {
  for (const [index, { description }] of steps.entries()) note(`  ${index + 1}. ${description}`);
  const size = `${JSON.stringify(name)}: ${counted(steps.length, 'step')} in ${duration(durationMs)}.`;
  if (unsaved) note(`${JSON.stringify(name)} was done, but not remembered: ${unsaved}`, 'yellow');
  else note(`${source === 'agent' ? 'Recorded' : 'Replayed'} ${size}`, SOURCE_STYLES[source]);
  if (source === 'healed') note(`Healed ${miss}`, 'cyan');
  if (asks.length > 0) note(`A replay needs ${asks.map((each) => `--secret ${each}`).join(' ')}.`, 'yellow');
}
