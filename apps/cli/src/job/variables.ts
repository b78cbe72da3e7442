// `--var`, `--secret`, `--totp` and `--ask`. A value is always text, as it was written.

import {
  closestName,
  EngramConfigError,
  fillUrl,
  isSecret,
  isVariableName,
  plainText,
  reveal,
  secret,
  type Variables,
} from '@engram/base';
import { totp } from '@engram/core';
import type { VariableFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { terminalSecret } from './questions.js';

export const HOW_TO_NAME = 'Start the name with a letter, and put no spaces in it.';

type Lists = Record<string, string[]>;

const LIST_MARK = '[]';
const isItem = ([name]: [string, string]): boolean => name.endsWith(LIST_MARK);

function fromPair(pair: string): [string, string] {
  const at = pair.indexOf('=');
  // It is not repeated, since it may be the value.
  if (at < 1) throw badInput('a --var is not in the form name=value', 'Write it as in --var city=Oslo.');
  return [pair.slice(0, at), pair.slice(at + 1)];
}

function fromEnvironment(flag: string, name: string): string {
  if (!isVariableName(name))
    throw badInput(
      `${flag} takes the name of an environment variable, and never a value`,
      `Set NAME in the environment, and pass ${flag} NAME.`,
    );
  const value = process.env[name];
  if (value) return value;
  const near = value === undefined ? closestName(name, Object.keys(process.env)) : undefined;
  const summary = `the environment variable ${name} is ${value === undefined ? 'not set' : 'empty'}`;
  const remedy = near ? `Did you mean ${near}?` : 'Export it before running this.';
  throw new EngramConfigError('missing_variable', summary, { remedy, facts: { variable: name } });
}

/** `tags[]=red` adds an item to a list, and `tags[]=` alone gives an empty one. `secrets` are given besides. */
export function taskVariablesFrom(
  flags: VariableFlags,
  secrets: Variables = {},
): { variables: Variables; lists: Lists } {
  const pairs = (flags.var ?? []).map(fromPair);
  const lists = new Map<string, string[]>();
  for (const [name, item] of pairs.filter(isItem)) {
    const list = name.slice(0, -LIST_MARK.length);
    lists.set(list, [...(lists.get(list) ?? []), ...(item === '' ? [] : [item])]);
  }
  const given = [
    ...pairs.filter((pair) => !isItem(pair)),
    ...Object.entries(secrets),
    ...(flags.secret ?? []).map((name) => [name, secret(fromEnvironment('--secret', name))] as const),
    ...(flags.totp ?? []).map((name) => [name, totp(fromEnvironment('--totp', name))] as const),
    ...(flags.ask ?? []).map((name) => [name, terminalSecret(name)] as const),
  ];
  const names = [...given.map(([name]) => name), ...lists.keys()];
  for (const [index, name] of names.entries()) {
    if (!isVariableName(name)) throw badInput(`${JSON.stringify(name)} cannot name a variable`, HOW_TO_NAME);
    if (names.indexOf(name) < index)
      throw badInput(
        `the variable "${name}" is given twice`,
        `Leave one out. For a task's list, write each item as --var '${name}[]=…'.`,
      );
  }
  return { variables: Object.fromEntries(given), lists: Object.fromEntries(lists) };
}

export function variablesFrom(flags: VariableFlags, secrets?: Variables): Variables {
  const { variables, lists } = taskVariablesFrom(flags, secrets);
  const [list] = Object.keys(lists);
  if (list === undefined) return variables;
  throw badInput(`"${list}" is a list, which only a recorded task takes`, 'Give each item a variable of its own.');
}

/** Each as its text, secrets too. None may be a function. */
export function revealed(variables: Variables): Record<string, string> {
  const textOf = (value: Variables[string]): string => String(isSecret(value) ? reveal(value) : value);
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, textOf(value)]));
}

/** The texts that `--var` or `--secret` gives. `undefined` if there are none. */
export function textsFrom(flags: Pick<VariableFlags, 'var' | 'secret'>): Record<string, string> | undefined {
  return (flags.var ?? flags.secret) && revealed(variablesFrom(flags));
}

/** A URL with its variables filled in, or `undefined` if it cannot be opened. */
export function urlFrom(template: string, variables: Variables, base?: string): string | undefined {
  const filled = fillUrl(template, (name) => plainText(variables[name]) ?? '');
  // Without its scheme, `example.com/a` would pass for a path on the flow's own site.
  const against = /^[/?#.]/.test(filled) ? base : undefined;
  if (!URL.canParse(filled, against)) return undefined;
  const { protocol, href } = new URL(filled, against);
  return /^(?:https?|file):$/.test(protocol) ? href : undefined;
}

/** `spare` are the names that were given and that nothing uses. */
export function howToGive(name: string, spare: string[], asSecret = false): string {
  const near = closestName(name, spare);
  const flags = asSecret
    ? `Set ${name} in the environment, and pass --secret ${name}.`
    : `Pass --var ${name}=… or --secret ${name}.`;
  return near ? `Did you mean "${near}", which is given and not used? ${flags}` : flags;
}
