import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fill, placeholdersIn } from '@engram/protocol/templates';
import { EngramConfigError } from './errors.js';
import type { Redactor } from './redactor.js';
import { isSecret, reveal, type Secret } from './secrets.js';

/** The value of a `{{variable}}`. A function is called at the moment of typing. */
export type Variable =
  string | number | boolean | Secret | (() => string | number | Secret | Promise<string | number | Secret>);

export type Variables = Readonly<Record<string, Variable>>;

/** A name that starts with a digit or `@` is kept for Engram's own placeholders. */
export function isVariableName(name: string): boolean {
  return placeholdersIn(`{{${name}}}`)[0] === name && !/^[\d@]/.test(name);
}

/** The text of a variable that is neither a secret nor a function. Only such a variable may identify an element. */
export function plainText(variable: Variable | undefined): string | undefined {
  return variable === undefined || typeof variable === 'function' || isSecret(variable) ? undefined : String(variable);
}

/** Fills a template for typing: calls functions, reveals secrets, and registers each secret with `redactor`. */
export async function fillForTyping(
  template: string,
  variables: Variables,
  redactor: Redactor,
): Promise<{ text: string; secret: boolean }> {
  const texts = new Map<string, string>();
  let anySecret = false;
  for (const name of new Set(placeholdersIn(template))) {
    let value: unknown = variables[name];
    let secret = false;
    while (isSecret(value) || typeof value === 'function') {
      secret ||= isSecret(value);
      value = isSecret(value) ? reveal(value) : await supply(name, value as () => unknown);
    }
    if (!['string', 'number', 'boolean'].includes(typeof value)) {
      throw new EngramConfigError('missing_variable', `the variable "${name}" gave no text`, {
        remedy: 'Pass a string, a number, a secret(), or a function that returns one.',
        facts: { variable: name },
      });
    }
    if (secret) redactor.add(String(value));
    anySecret ||= secret;
    texts.set(name, String(value));
  }
  return { text: fill(template, (name) => texts.get(name) ?? ''), secret: anySecret };
}

async function supply(name: string, supplier: () => unknown): Promise<unknown> {
  try {
    return await supplier();
  } catch (cause) {
    throw new EngramConfigError('missing_variable', `the function for the variable "${name}" threw`, {
      remedy: 'Its error is this error’s cause. Fix the function and call again.',
      facts: { variable: name },
      cause,
    });
  }
}

/** The absolute path of a file to upload. Throws if there is no such file. */
export function existingFile(path: string): string {
  const absolute = resolve(path);
  if (statSync(absolute, { throwIfNoEntry: false })?.isFile()) return absolute;
  throw new EngramConfigError('file_not_found', `there is no file at ${absolute}`, {
    remedy: 'Nothing was uploaded. A relative path starts from the working folder.',
    facts: { path: absolute },
  });
}
