// Small tools for writing an app's tasks and commands.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import type { Locator } from 'playwright-core';
import type { Task, Values } from '../app.js';

/** Gives a function that infers the type of a task's values from its six sets. */
export function taskOn<Data>(): <V extends Values>(task: Task<Data, V>) => Task<Data, V> {
  return (task) => task;
}

/** The only record that has these fields. */
export function one<T>(records: T[], fields: Partial<NoInfer<T>>): T {
  const keys = Object.keys(fields) as (keyof T)[];
  const found = records.filter((record) => keys.every((key) => record[key] === fields[key]));
  assert.equal(found.length, 1, `${found.length} records have ${inspect(fields)}`);
  return found[0] as T;
}

export function remove<T>(records: T[], fields: Partial<NoInfer<T>>): void {
  records.splice(records.indexOf(one(records, fields)), 1);
}

/** Clicks something that loads another page, and waits for that page. */
export async function follow(target: Locator, options?: Parameters<Locator['click']>[0]): Promise<void> {
  await Promise.all([target.page().waitForEvent('load'), target.click(options)]);
}

export async function assertValue(input: Locator, value: string): Promise<void> {
  assert.equal(await input.inputValue(), value);
}

export async function assertChecked(checkbox: Locator, checked = true): Promise<void> {
  assert.equal(await checkbox.isChecked(), checked);
}
