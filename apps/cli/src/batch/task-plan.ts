// A task as what a batch does with each row.
import { isSecret, placeholdersIn, type Variables } from '@engram/base';
import type { EngramMemory, TaskVariables } from '@engram/core';
import { hostOf, pageOf } from '@engram/core/host';
import { StoredTask } from '@engram/core/jobs';
import { badInput } from '../failure.js';
import { signInFrom, withoutSignIns } from '../job/sign-in.js';
import { taskVariablesFrom, urlFrom } from '../job/variables.js';
import type { FileRow } from '../rows/rows-file.js';
import { runProgram } from '../task/program.js';
import { noWholeUrl, recall } from '../task/recall.js';
import { settingsFrom, startUrlFrom, templatesIn } from '../task/request.js';
import { doTask, type TaskAgent } from '../task/task.js';
import { note } from '../terminal.js';
import type { BatchPlan, BatchSource, PlanFlags } from './types.js';

export async function taskPlan(
  memory: EngramMemory,
  { name, extract, program }: BatchSource & { command: 'replay' },
  flags: PlanFlags,
  secrets: Variables,
): Promise<BatchPlan> {
  const { variables: plain, lists } = taskVariablesFrom(flags, secrets);
  const inFlags = Object.values(templatesIn(flags)).flatMap((template) => placeholdersIn(template ?? ''));
  const origin = flags.url && urlFrom(flags.url.replace(/^(\w+:\/\/[^/?#]*).*/s, '$1'), plain);
  if (!program || flags.url === undefined) await recall(memory, name, origin, flags.site);
  const stored = await StoredTask.find(hostOf(memory), name, origin ?? flags.site);
  const needs = stored.requirements({ ...plain, ...lists });
  const signIn = await signInFrom(memory, flags, plain, origin ?? needs?.url);
  const declared = [...(needs?.declared ?? []), ...inFlags];
  const given = withoutSignIns({ ...plain, ...lists }, signIn, declared);
  const spare = Object.keys(given).find(
    (each) => needs && !program && !declared.includes(each) && !isSecret(given[each]),
  );
  if (spare && flags.lookUp === undefined)
    throw badInput(
      `the task was recorded without the variable "${spare}"`,
      'Leave it out, or record the task again with it.',
    );
  const inSteps = needs?.required.flatMap((each) => (each.onlyInUrl && flags.url ? [] : each.name)) ?? [];
  const settings = settingsFrom(flags);
  const agent: TaskAgent | undefined =
    program &&
    ((context, signal, reveal) => {
      note(`Memory cannot do this row, so ${program[0]} does.`, 'yellow');
      return runProgram(program, context, reveal, signal);
    });

  const inputFor = (row: FileRow): { variables: TaskVariables; url: string } => {
    const inRow = Object.fromEntries(Object.entries(row).filter(([each]) => inFlags.includes(each)));
    const own = Object.fromEntries(Object.entries(given).filter(([each]) => !(each in row)));
    const { variables, url: start } = stored.inputFor(row, { ...own, ...inRow });
    const url = startUrlFrom(flags, variables as Variables) ?? start;
    if (url === undefined) throw noWholeUrl(name);
    return { variables, url };
  };
  return {
    ...{ name, signIn, inputFor, remarks: [] },
    required: [...new Set([...inSteps, ...inFlags])].filter((each) => !Object.hasOwn(given, each)),
    optional: needs && declared,
    given: Object.keys(withoutSignIns(given, signIn, [])),
    extracts: [...new Set([...(needs?.extracts ?? []), ...(extract ? [extract.as] : [])])],
    async perform(job, row, supervision) {
      const { variables: all, url } = inputFor(row);
      const among = <T>(isList: boolean): T =>
        Object.fromEntries(Object.entries(all).filter(([, value]) => Array.isArray(value) === isList)) as T;
      const request = {
        ...settings,
        ...supervision,
        name,
        url,
        extract,
        variables: among<Variables>(false),
        lists: among<Record<string, string[]>>(true),
      };
      const { pages, unsaved, ...result } = await doTask(job, request, agent);
      if (unsaved) note(`The row was done, but not remembered: ${unsaved}`, 'yellow');
      return { ...result, pages: pages.map((driver) => pageOf(hostOf(job.page).sibling(driver))) };
    },
  };
}
