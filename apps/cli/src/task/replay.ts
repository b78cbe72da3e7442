import { EngramConfigError, EngramReplayError, plainText } from '@engram/base';
import type { EngramMemory, EntryDetails } from '@engram/core';
import { requirementsOf } from '@engram/replay';
import type { TaskFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { printResult, withJob } from '../job/job.js';
import { howToGive } from '../job/variables.js';
import { notRemembered, onlyOne } from '../memory/find.js';
import { readMemory } from '../store.js';
import { doubtInWords, note, printJson, printSteps } from '../terminal.js';
import { runProgram } from './program.js';
import { requestFrom, type TaskRequest } from './request.js';
import { doTask } from './task.js';

interface ReplayFlags extends TaskFlags {
  site?: string;
  dryRun?: true;
  rehearse?: true;
  resume?: true;
}

/** `undefined` if the task is known only for sites other than that of `--url`. */
async function recall(memory: EngramMemory, request: TaskRequest, site?: string): Promise<EntryDetails | undefined> {
  const { name, url } = request;
  const found = await memory.list({ kind: 'task', instruction: name, site: url ?? site });
  if (found.length > 0) return memory.get(onlyOne(name, found).id);
  // The URL may lead on to another site, where the task is remembered.
  if (url !== undefined && (await memory.list({ kind: 'task', instruction: name })).length > 0) return undefined;
  throw await notRemembered(memory, name, { kind: 'task', site });
}

/** Where the task starts. It fails if a variable is missing. */
function startOf(entry: EntryDetails | undefined, request: TaskRequest, hasProgram: boolean): string | undefined {
  const { name, lists, url } = request;
  if (!entry) return url;
  const variables = { ...request.variables, ...lists };
  const stored = requirementsOf(entry.value, variables);
  if (!stored)
    throw new EngramReplayError('not_remembered', `what is stored for ${JSON.stringify(name)} is not valid`, {
      remedy: 'Record it again.',
    });
  const missing = stored.required.filter((each) => !Object.hasOwn(variables, each.name) && !(each.onlyInUrl && url));
  const spare = Object.keys(variables).filter((each) => !stored.declared.includes(each));
  const names = missing.map((each) => each.name);
  if (missing.length > 0)
    throw new EngramConfigError('missing_variable', `the task needs ${names.map((each) => `"${each}"`).join(', ')}`, {
      remedy: missing.map((each) => howToGive(each.name, spare, each.secret)).join('\n  '),
      facts: { variables: names },
    });
  const unknown = spare.find((each) => Object.hasOwn(lists, each) || plainText(request.variables[each]) !== undefined);
  if (unknown !== undefined && !hasProgram)
    throw badInput(
      `the task was recorded without the variable "${unknown}"`,
      'Leave it out, or record the task again with it.',
    );
  if (url ?? stored.url) return url ?? stored.url;
  const problem = `the recording of ${JSON.stringify(name)} does not hold the whole address at which it starts`;
  throw badInput(problem, 'Pass --url.');
}

export async function replay(name: string, command: string[], flags: ReplayFlags): Promise<void> {
  const asked = { ...(await requestFrom(name, command, flags)), resume: flags.resume, rehearse: flags.rehearse };
  // A rehearsal is the real command with one more flag, so a program may be given. It is not run.
  const hasProgram = command.length > 0 && !flags.rehearse;
  if (flags.resume && !hasProgram) throw badInput('--resume needs a program to carry on', 'Give it after --.');
  // With a program and a URL, the job must be done even while the store is out.
  const url =
    hasProgram && asked.url !== undefined && !flags.dryRun
      ? asked.url
      : startOf(await readMemory(flags, (memory) => recall(memory, asked, flags.site)), asked, hasProgram);

  if (flags.dryRun) {
    const { steps, doubts } = await withJob(name, flags, { mode: 'frozen' }, ({ page, call }) =>
      page.task(name, { ...call, url, variables: { ...asked.variables, ...asked.lists }, dryRun: true }),
    );
    if (flags.json) return printJson({ url, steps, doubts });
    printSteps(steps);
    for (const doubt of doubts) note(doubtInWords(doubt), 'yellow');
    return;
  }
  await withJob(name, flags, flags.rehearse ? { mode: 'frozen' } : {}, async (job) => {
    const fallBack: Parameters<typeof doTask>[2] = (context, signal) => {
      note(`Memory cannot ${context.done.length > 0 ? 'finish' : 'do'} it, so ${command[0]} does.`, 'yellow');
      return runProgram(command, context, asked, signal);
    };
    const result = await doTask(job, { ...asked, url }, hasProgram ? fallBack : undefined);
    if (result.source === 'agent') note(`The miss: ${result.miss}`, 'dim');
    printResult(result);
  });
}
