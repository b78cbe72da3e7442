// A flow, with the remembered tasks that it and its flags name.

import { placeholdersIn, type Variables } from '@engram/base';
import type { TaskOptions } from '@engram/core';
import { configure } from '@engram/core/host';
import { commandsIn, templateOf } from '@engram/resolve';
import type { JobFlags } from '../commands/declare.js';
import { helperTask, signInFrom, withoutSignIns } from '../job/sign-in.js';
import { urlFrom } from '../job/variables.js';
import { optionsFrom, readMemory } from '../store.js';
import { type Flow, type FlowContext, parseFlow } from './flow.js';

interface LoadedFlow {
  flow: Flow;
  signIn: TaskOptions['signIn'];
  /** What may be a mistake. */
  remarks: string[];
}

/** Such a step fails unless it is remembered, and by then the steps before it have been done. */
function freeWordingIn({ path, steps }: Flow, flags: JobFlags): string[] {
  const { model, mode } = configure(optionsFrom(flags));
  if (model !== undefined || mode === 'frozen') return [];
  const problem = 'no model is configured, and the rules cannot read this step. It runs only if it is remembered.';
  const unreadable = steps.filter((step) => step.kind === 'act' && !commandsIn(templateOf(step.instruction)));
  return unreadable.map(({ line }) => `${path}:${line}: ${problem}`);
}

export async function loadFlow(
  { path, text }: { path: string; text: string },
  flags: JobFlags,
  variables: Variables,
  hasRows: boolean,
): Promise<LoadedFlow> {
  const taskNamed: FlowContext['taskNamed'] = (name, near) =>
    readMemory(flags, (memory) => helperTask(memory, name, near));
  const flow = await parseFlow(path, text, { variables, url: flags.url, hasRows, taskNamed });
  const { url } = flow.steps[0];
  const near = placeholdersIn(url).length > 0 && hasRows ? undefined : urlFrom(url, flow.variables);
  const signIn =
    (flags.signIn ?? flags.signInUrl) === undefined
      ? undefined
      : await readMemory(flags, (memory) => signInFrom(memory, flags, variables, near));
  const unused = Object.keys(withoutSignIns(variables, signIn, [])).filter((name) => !flow.used.includes(name));
  const remarks = [
    ...unused.map((name) => `The flow does not use the variable "${name}".`),
    ...freeWordingIn(flow, flags),
  ];
  return { flow, signIn, remarks };
}
