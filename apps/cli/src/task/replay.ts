import { EngramConfigError, plainText } from '@engram/base';
import type { EntryDetails } from '@engram/core';
import { refuseBatchFlags } from '../batch/flags.js';
import type { BatchFlags, TaskFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { printResult, withJob } from '../job/job.js';
import { howToGive } from '../job/variables.js';
import { readMemory } from '../store.js';
import { doubtInWords, note, printJson, printSteps } from '../terminal.js';
import { runProgram } from './program.js';
import { noWholeUrl, recall, requirementsIn } from './recall.js';
import { checkArguments, extractFrom, requestFrom, type TaskRequest, withSignIn } from './request.js';
import { doTask, noteOutcome, type TaskAgent } from './task.js';

/** Where the task starts. It fails if a variable is missing. */
function startOf(entry: EntryDetails | undefined, request: TaskRequest, hasProgram: boolean): string | undefined {
  const { name, lists, url } = request;
  if (!entry) return url;
  const variables = { ...request.variables, ...lists };
  const stored = requirementsIn(entry, name, variables);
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
  throw noWholeUrl(name);
}

export async function replay(name: string, command: string[], flags: TaskFlags & BatchFlags): Promise<void> {
  checkArguments(name, command);
  refuseBatchFlags(flags);
  // A rehearsal is the real command with one more flag, so a program may be given. It is not run.
  const hasProgram = command.length > 0 && !flags.rehearse;
  if (flags.resume && !hasProgram) throw badInput('--resume needs a program to carry on', 'Give it after --.');
  if (flags.each !== undefined) {
    const source = {
      command: 'replay',
      name,
      extract: await extractFrom(flags),
      program: hasProgram ? command : undefined,
    } as const;
    return (await import('../batch/command.js')).runEach(source, flags);
  }
  const given = await requestFrom(name, flags);
  const recalled = (): Promise<EntryDetails | undefined> =>
    readMemory(flags, (memory) => recall(memory, name, given.url, flags.site));
  // With a program and a URL, the job must be done even while the store is out.
  const isSure = hasProgram && given.url !== undefined && !flags.dryRun;
  const entry = isSure
    ? flags.signIn === undefined
      ? undefined
      : await recalled().catch(() => undefined)
    : await recalled();
  const stored = entry && requirementsIn(entry, name, { ...given.variables, ...given.lists });
  const asked = await withSignIn({ ...given, url: given.url ?? stored?.url }, flags, stored?.declared ?? []);
  const url = isSure ? given.url : startOf(entry, { ...asked, url: given.url }, hasProgram);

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
    const fallBack: TaskAgent = (context, signal, reveal) => {
      note(`Memory cannot ${context.done.length > 0 ? 'finish' : 'do'} it, so ${command[0]} does.`, 'yellow');
      return runProgram(command, context, reveal, signal);
    };
    const result = await doTask(job, { ...asked, url }, hasProgram ? fallBack : undefined);
    noteOutcome(name, result);
    if (result.source === 'agent') note(`The miss: ${result.miss}`, 'dim');
    printResult(result);
  });
}
