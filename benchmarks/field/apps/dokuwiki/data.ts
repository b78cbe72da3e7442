import assert from 'node:assert/strict';

export interface User {
  passwordHash: string;
  name: string;
  email: string;
  groups: string[];
}

export interface Data {
  /** The wiki text, by page id. */
  pages: Record<string, string>;
  /** The summary of each revision, oldest first, by page id. A deleted page keeps its own. */
  summaries: Record<string, string[]>;
  /** The content, by file id. */
  media: Record<string, string>;
  /** By login, in alphabetical order. */
  users: Record<string, User>;
  /** The level of permission, by scope and subject, such as `rooms:* @curators`. */
  rules: Record<string, number>;
  settings: Record<string, unknown>;
}

export function get<T>(records: Record<string, T>, key: string): T {
  const record = records[key];
  assert(record !== undefined, `There is no "${key}"`);
  return record;
}

/** Adds a revision to a page. One with no text deletes it. */
export function revise(data: Data, id: string, text: string, summary: string): void {
  if (text === '') delete data.pages[id];
  else data.pages[id] = text;
  data.summaries[id] = [...(data.summaries[id] ?? []), summary];
}

export function members({ users }: Data, group: string): (User & { login: string })[] {
  return Object.entries(users).flatMap(([login, user]) => (user.groups.includes(group) ? [{ login, ...user }] : []));
}
