// The client knows a secret only by its name, and types it as `{{name}}`.
import {
  EngramError,
  fill,
  fillForTyping,
  literal,
  placeholder,
  placeholdersIn,
  plainText,
  Redactor,
  reveal,
  type Variables,
} from '@engram/base';
import { type Secret, secret, totp } from '@engram/core';
import { ToolRefusal } from '../reply.js';

export type Secrets = Readonly<Record<string, Secret>>;

const SECRET_VARIABLE = /^ENGRAM_(SECRET|TOTP)_([A-Z]\w*)$/i;

function codesOf(variable: string, seed: string): Secret {
  try {
    return totp(seed);
  } catch (error) {
    throw error instanceof EngramError ? error.amend({ summary: `${variable}: ${error.summary}` }) : error;
  }
}

/** Moves them out of the environment, which the browser would inherit. */
export function takeSecrets(env: NodeJS.ProcessEnv): Record<string, Secret> {
  const secrets: Record<string, Secret> = {};
  for (const [key, value] of Object.entries(env)) {
    const [, kind, name] = SECRET_VARIABLE.exec(key) ?? [];
    if (name === undefined) continue;
    if (value) secrets[name.toLowerCase()] = kind?.toUpperCase() === 'TOTP' ? codesOf(key, value) : secret(value);
    delete env[key];
  }
  return secrets;
}

export function namesSecret(value: unknown, secrets: Secrets): value is string {
  return typeof value === 'string' && placeholdersIn(value).some((name) => Object.hasOwn(secrets, name));
}

/** The value that a text with secrets' names in it stands for. */
export function asSecret(template: string, secrets: Secrets): Secret {
  const all = Object.fromEntries(
    placeholdersIn(template).map((name) => [
      name,
      Object.hasOwn(secrets, name) ? (secrets[name] as Secret) : secret(placeholder(name)),
    ]),
  );
  // A one-time code is made only as it is typed.
  if (Object.values(all).some((each) => typeof reveal(each) === 'function'))
    return secret(async () => (await fillForTyping(template, all, new Redactor())).text);
  return secret(fill(template, (name) => String(reveal(all[name] as Secret))));
}

/** What the client wants typed, as a template. A misspelt name must not reach the page as text. */
export function checkedTemplate(text: string, variables: Variables, secrets: Secrets): string {
  const unknown = placeholdersIn(text).find((name) => !Object.hasOwn(variables, name));
  if (unknown !== undefined) {
    const known = Object.keys(variables).map(placeholder).join(', ') || 'none';
    throw new ToolRefusal(
      `${placeholder(unknown)} is neither a secret nor a variable of the task, so nothing was typed. Known: ${known}. To type those very braces, write ${literal(placeholder(unknown))}.`,
    );
  }
  // A task's variable may have been given a secret's name as its value.
  return text.replace(/\{\{\{\{|\{\{[^{}]+\}\}/g, (part) => {
    const value = plainText(variables[placeholdersIn(part)[0] ?? '']);
    return namesSecret(value, secrets) ? value : part;
  });
}
