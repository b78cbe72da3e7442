// What `record` or `replay` is asked to do, from its flags. All of it is checked before any browser starts.

import { placeholdersIn, plainText, type Variables } from '@engram/base';
import type { TaskOptions } from '@engram/core';
import type { TaskFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { readSchema, type SchemaObject } from '../flow/schema.js';
import type { Supervision } from '../job/job.js';
import { terminalApprover, terminalPauser } from '../job/questions.js';
import { signInFrom, withoutSignIns } from '../job/sign-in.js';
import { howToGive, taskVariablesFrom, urlFrom } from '../job/variables.js';
import { readMemory } from '../store.js';

/** An extraction at the task's end. */
export interface ExtractRequest {
  intent: string;
  schema: SchemaObject;
  as: string;
  allowPartial?: true;
}

export interface TaskRequest extends Supervision {
  name: string;
  variables: Variables;
  lists: Record<string, string[]>;
  url: string | undefined;
  expect: TaskOptions['expect'];
  extract?: ExtractRequest;
  resume?: boolean;
  idempotencyKey?: string;
  approve?: TaskOptions['approve'];
}

function checkVariablesIn(flag: string, template: string | undefined, variables: Variables): void {
  if (template?.trim() === '') throw badInput(`${flag} is empty`, 'Give it a value, or leave it out.');
  const name = placeholdersIn(template ?? '').find((each) => plainText(variables[each]) === undefined);
  if (name === undefined) return;
  if (Object.hasOwn(variables, name))
    throw badInput(`the secret "${name}" can only be typed`, `Take it out of ${flag}.`);
  throw badInput(`${flag} has the variable "${name}", which has no value`, howToGive(name, Object.keys(variables)));
}

export function checkArguments(name: string, command: string[]): void {
  // A name of several words that lost its quotes must not be run as a program.
  const afterDashes = process.argv.includes('--') ? process.argv.length - process.argv.indexOf('--') - 1 : 0;
  if (command.length > afterDashes)
    throw badInput(
      'there are more arguments than the task’s name',
      'Put quotes around a name or a value of several words, and -- before a program.',
    );
  if (name.trim() === '') throw badInput('the task has no name', 'Give it one, such as "log in".');
}

/** By flag. */
export function templatesIn({ url, expectText, expectUrl, extract }: TaskFlags): Record<string, string | undefined> {
  return { '--url': url, '--expect-text': expectText, '--expect-url': expectUrl, '--extract': extract };
}

export function startUrlFrom(flags: TaskFlags, variables: Variables): string | undefined {
  for (const [flag, template] of Object.entries(templatesIn(flags))) checkVariablesIn(flag, template, variables);
  const url = flags.url && urlFrom(flags.url, variables);
  if (flags.url && !url) throw badInput('--url is not a whole address', 'Start it with https://, http:// or file://.');
  return url;
}

export async function extractFrom({ extract: intent, schema, as }: TaskFlags): Promise<ExtractRequest | undefined> {
  if ((intent ?? schema ?? as) === undefined) return undefined;
  if (intent === undefined || schema === undefined)
    throw badInput('--extract and --schema go together', "Write them as in --extract 'the total' --schema total.json.");
  return { intent, schema: await readSchema(schema), as: as ?? 'answer' };
}

/** What is the same for every row of a batch. */
export function settingsFrom(flags: TaskFlags): Omit<TaskRequest, 'name' | 'variables' | 'lists' | 'url' | 'extract'> {
  const { expectText: text, expectUrl: url, resume, rehearse, idempotencyKey } = flags;
  const asks = { approve: flags.approve && terminalApprover(), pause: flags.pause && terminalPauser(flags) };
  return { expect: { text, url }, resume, rehearse, idempotencyKey, ...asks };
}

export async function requestFrom(name: string, flags: TaskFlags): Promise<TaskRequest> {
  const { variables, lists } = taskVariablesFrom(flags);
  const url = startUrlFrom(flags, variables);
  return { name, variables, lists, url, ...settingsFrom(flags), extract: await extractFrom(flags) };
}

/** Adds `--sign-in`, which takes its variables from the task unless that `uses` them too. */
export async function withSignIn(request: TaskRequest, flags: TaskFlags, uses: string[]): Promise<TaskRequest> {
  if ((flags.signIn ?? flags.signInUrl) === undefined) return request;
  const signIn = await readMemory(flags, (memory) => signInFrom(memory, flags, request.variables, request.url));
  const inFlags = Object.values(templatesIn(flags)).flatMap((template) => placeholdersIn(template ?? ''));
  return { ...request, signIn, variables: withoutSignIns(request.variables, signIn, [...uses, ...inFlags]) };
}
