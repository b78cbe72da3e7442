import { configure } from '@engram/core/host';
import type { TaskFlags } from '../commands/declare.js';
import { badInput, EXIT } from '../failure.js';
import { printResult, withJob } from '../job/job.js';
import { optionsFrom } from '../store.js';
import { awaitPerson } from './person.js';
import { runProgram } from './program.js';
import { checkArguments, requestFrom, withSignIn } from './request.js';
import { doTask, noteOutcome } from './task.js';

export async function record(name: string, command: string[], flags: TaskFlags): Promise<void> {
  if (flags.approve && command.length === 0)
    throw badInput('--approve needs a program to record', 'Give it after --. A person sends each write by hand.');
  checkArguments(name, command);
  const request = await withSignIn(await requestFrom(name, flags), flags, []);
  const { mode } = configure(optionsFrom(flags));
  if (mode === 'frozen' || mode === 'off')
    throw badInput(`nothing can be recorded while ENGRAM_MODE is ${mode}`, 'Unset it for this command.');
  const isPerson = command.length === 0;
  await withJob(name, isPerson ? { ...flags, headed: true } : flags, { mode: 'refresh' }, async (job) => {
    const result = await doTask(job, request, (context, signal, reveal) =>
      isPerson ? awaitPerson(job, request, context.unsaved) : runProgram(command, context, reveal, signal),
    );
    noteOutcome(name, result);
    printResult(result);
    if (!result.saved) process.exitCode = EXIT.notSaved;
  });
}
