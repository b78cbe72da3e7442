// What the ledger knows a job by, and how it tells that a key has come back with other values.

import { createHash } from 'node:crypto';
import { invalidArgument, isRecord, plainText, type Variable } from '@engram/base';
import { isSecretName } from '@engram/protocol/words';
import type { TaskVariables } from '@engram/replay';

/** No variable can have this name. */
const SITE = '@site';

const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

/** Such as `password`, `new_pin` or `cardNumber`. */
export function isSecretColumn(name: string): boolean {
  return isSecretName(name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' '));
}

/** Even a digest of a short secret would give it away. */
function withoutSecrets<T>(values: [name: string, value: T][]): [string, T][] {
  return values.filter(([name]) => !isSecretColumn(name));
}

/** By name, without what is marked as secret. */
function plainValues(variables: TaskVariables): [name: string, value: string | string[]][] {
  return Object.entries(variables)
    .flatMap(([name, value]): [string, string | string[]][] => {
      const text = Array.isArray(value) ? value.map(String) : plainText((value ?? undefined) as Variable | undefined);
      return text === undefined ? [] : [[name, text]];
    })
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The `columns` of `row`. Without any, a digest of the `variables` that its task is given. */
export function keyOfRow(row: TaskVariables, columns: string | string[] | undefined, variables: TaskVariables): string {
  if (!isRecord(row as unknown))
    throw invalidArgument('a row is not an object', "Pass rows such as { order: '1044' }.");
  // The row's own values are used, since a task may learn that one is secret, and that must not change the key.
  const asGiven = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, row[name] ?? value]));
  if (columns === undefined) return digestOf(withoutSecrets(plainValues(asGiven)));
  const values = new Map(plainValues(row));
  const parts = [columns].flat().map((column) => {
    if (isSecretColumn(column))
      throw invalidArgument(`the key column ${JSON.stringify(column)} holds secrets`, 'Keys are stored. Name another.');
    const text = String(values.get(column) ?? '').trim();
    if (text !== '') return text;
    const remedy = 'Each row needs a plain value there, by which it is known on the next run.';
    throw invalidArgument(`a row has nothing in its key column ${JSON.stringify(column)}`, remedy);
  });
  return parts.length === 1 ? (parts[0] as string) : parts.map((part) => part.replaceAll('/', '\\/')).join(' / ');
}

export function digestsOf(variables: TaskVariables, url: string | undefined): Record<string, string> {
  const site = url !== undefined && URL.canParse(url) ? [[SITE, new URL(url).origin] as const] : [];
  return Object.fromEntries(
    [...withoutSecrets(plainValues(variables)), ...site].map(([name, value]) => [name, digestOf(value)]),
  );
}

/** Such as `with another "amount"`, if a job that was done differs from today's. */
export function differenceFrom(done: Record<string, string> = {}, today: Record<string, string>): string | undefined {
  const name = Object.keys(today).find((each) => Object.hasOwn(done, each) && done[each] !== today[each]);
  return name && (name === SITE ? 'on another site' : `with another ${JSON.stringify(name)}`);
}
