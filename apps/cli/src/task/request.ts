// What `record` or `replay` is asked to do, from its flags. All of it is checked before any browser starts.
import { placeholdersIn, plainText, type Variables } from '@engram/base';
import type { TaskOptions } from '@engram/core';
import type { TaskFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { readSchema, type SchemaObject } from '../flow/schema.js';
import { howToGive, taskVariablesFrom, urlFrom } from '../job/variables.js';
import { terminalApprover } from './approve.js';

/** An extraction at the task's end. */
export interface ExtractRequest {
  intent: string;
  schema: SchemaObject;
  as: string;
  allowPartial?: true;
}

export interface TaskRequest {
  name: string;
  variables: Variables;
  lists: Record<string, string[]>;
  url: string | undefined;
  expect: TaskOptions['expect'];
  extract?: ExtractRequest;
  resume?: boolean;
  rehearse?: boolean;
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

export async function requestFrom(name: string, command: string[], flags: TaskFlags): Promise<TaskRequest> {
  // A name of several words that lost its quotes must not be run as a program.
  const afterDashes = process.argv.includes('--') ? process.argv.length - process.argv.indexOf('--') - 1 : 0;
  if (command.length > afterDashes)
    throw badInput(
      'there are more arguments than the task’s name',
      'Put quotes around a name or a value of several words, and -- before a program.',
    );
  if (name.trim() === '') throw badInput('the task has no name', 'Give it one, such as "log in".');
  const { extract: intent, schema, as, expectText: text, expectUrl } = flags;
  const { variables, lists } = taskVariablesFrom(flags);
  const templates = { '--url': flags.url, '--expect-text': text, '--expect-url': expectUrl, '--extract': intent };
  for (const [flag, template] of Object.entries(templates)) checkVariablesIn(flag, template, variables);
  const url = flags.url && urlFrom(flags.url, variables);
  if (flags.url && !url) throw badInput('--url is not a whole address', 'Start it with https://, http:// or file://.');

  const request = {
    name,
    variables,
    lists,
    url,
    expect: { text, url: expectUrl },
    approve: flags.approve && terminalApprover(),
  };
  if ((intent ?? schema ?? as) === undefined) return request;
  if (intent === undefined || schema === undefined)
    throw badInput('--extract and --schema go together', "Write them as in --extract 'the total' --schema total.json.");
  return { ...request, extract: { intent, schema: await readSchema(schema), as: as ?? 'answer' } };
}
