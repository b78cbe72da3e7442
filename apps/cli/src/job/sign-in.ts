// `--sign-in`: the task that renews a login, checked before any browser starts.
import { EngramConfigError } from '@engram/base';
import type { EngramMemory, TaskOptions, TaskVariables } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { StoredTask } from '@engram/core/jobs';
import type { JobFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { notRemembered, onlyOne } from '../memory/find.js';
import { howToGive } from './variables.js';

/** Throws unless it is remembered, for one site or for that of `near`. */
export async function helperTask(memory: EngramMemory, name: string, near: string | undefined): Promise<StoredTask> {
  const stored = await StoredTask.find(hostOf(memory), name, near);
  if (stored.requirements()) return stored;
  const found = await memory.list({ kind: 'task', instruction: name });
  if (found.length > 1) onlyOne(name, found);
  throw await notRemembered(memory, name, { kind: 'task' });
}

/** It takes those of the command's variables that it was recorded with. `near` is where the job starts. */
export async function signInFrom(
  memory: EngramMemory,
  { signIn: task, signInUrl: url }: JobFlags,
  given: TaskVariables,
  near: string | undefined,
): Promise<TaskOptions['signIn']> {
  if (task === undefined && url !== undefined)
    throw badInput('--sign-in-url needs --sign-in', 'Name the task that signs in.');
  if (task === undefined) return undefined;
  const stored = await helperTask(memory, task, url ?? near);
  const { variables } = stored.inputFor(given);
  const missing = stored.requirements(given)?.required.filter(({ name }) => !Object.hasOwn(given, name)) ?? [];
  if (missing.length === 0) return { task, variables, url };
  const spare = Object.keys(given).filter((name) => !Object.hasOwn(variables, name));
  const names = missing.map(({ name }) => name);
  throw new EngramConfigError(
    'missing_variable',
    `the task that signs in needs ${names.map((name) => `"${name}"`).join(', ')}`,
    {
      remedy: missing.map(({ name, secret }) => howToGive(name, spare, secret)).join('\n  '),
      facts: { variables: names },
    },
  );
}

/** The variables without those that are only there for signing in. */
export function withoutSignIns<T extends TaskVariables>(given: T, signIn: TaskOptions['signIn'], used: string[]): T {
  const isOwn = (name: string): boolean => used.includes(name) || !Object.hasOwn(signIn?.variables ?? {}, name);
  return Object.fromEntries(Object.entries(given).filter(([name]) => isOwn(name))) as T;
}
