// The names and values that a client gives for a task, as the memory knows them.
import type { TaskOptions, TaskVariables } from '@engram/core';
import type { TaskSummary } from '@engram/replay';
import { asSecret, namesSecret } from '../guards/secrets.js';
import { quoted, ToolRefusal } from '../reply.js';
import type { ToolCall } from '../session/tool-call.js';

type Given = Record<string, string | number | boolean | (string | number)[]>;

/**
 * A value may be a secret's name. A task that types the variable is given the secret. To any other it stays plain
 * text, for which alone the task holds, so that naming another secret can never replay the first.
 */
export function variablesFrom({ session }: ToolCall, given: Given, known: TaskSummary[]): TaskVariables {
  const { secrets } = session.settings;
  const typed = known.flatMap(({ variables }) =>
    variables.flatMap(({ name, unexplained }) => (unexplained ? [] : name)),
  );
  const entries = Object.entries(given).flatMap(([name, value]): [string, TaskVariables[string]][] => {
    if (Array.isArray(value) && value.some((item) => namesSecret(item, secrets)))
      throw new ToolRefusal(`Nothing was done, since a secret cannot be an item of the list ${quoted(name)}.`);
    if (Array.isArray(value) || !namesSecret(value, secrets)) return [[name, value]];
    if (value === `{{${name}}}`) return [];
    return [[name, typed.includes(name) ? asSecret(value, secrets) : value]];
  });
  return Object.fromEntries(entries);
}

/** The known name that is meant, if only case or separators differ. */
export function asKnown(called: string, known: { name: string }[]): string {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, '');
  const [alike, another] = new Set(known.map(({ name }) => name).filter((name) => plain(name) === plain(called)));
  return alike !== undefined && another === undefined ? alike : called;
}

/** Two names that mean the same variable stay as they are, so that neither value is lost. */
export function underKnownNames(given: Given, task: string, tasks: TaskSummary[]): Given {
  const known = tasks.flatMap(({ name, variables }) => (name === task ? variables : []));
  const renamed = Object.fromEntries(Object.entries(given).map(([name, value]) => [asKnown(name, known), value]));
  return Object.keys(renamed).length === Object.keys(given).length ? renamed : given;
}

/** The task that signs in takes the server's secrets, and those of the `given` values that it was recorded with. */
export async function signInFrom(call: ToolCall, task: string, given: Given): Promise<TaskOptions['signIn']> {
  const known = await (await call.session.browser()).tasks({ name: task }, call.options);
  if (known.length === 0)
    throw new ToolRefusal(
      `Nothing was done, since ${quoted(task)} is not remembered. Record it first, by browser_task_start.`,
    );
  const own = Object.entries(given).filter(([name]) => declares(known, name));
  return {
    task,
    variables: { ...call.session.settings.secrets, ...variablesFrom(call, Object.fromEntries(own), known) },
  };
}

/** Without the values that are only there for signing in. */
export function withoutSignIns(given: Given, signIn: TaskOptions['signIn'], known: TaskSummary[]): Given {
  const isOwn = (name: string): boolean => !Object.hasOwn(signIn?.variables ?? {}, name) || declares(known, name);
  return Object.fromEntries(Object.entries(given).filter(([name]) => isOwn(name)));
}

function declares(tasks: TaskSummary[], variable: string): boolean {
  return tasks.some(({ variables }) => variables.some(({ name }) => name === variable));
}
