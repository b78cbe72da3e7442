import { badArgument } from './errors.js';
import type { Entry, Key, Write } from './store.js';

/** How many revisions of a key every store keeps. */
export const REVISIONS_KEPT = 10;

export const KEY_PARTS: readonly (keyof Key)[] = ['scope', 'site', 'kind', 'id'];

/** An entry as stores hold it. The value is JSON text, so no caller ever shares an object with a store. */
export interface Revision extends Key {
  revision: number;
  json: string;
  reason: string;
  writtenAt: number;
  signature: string | null;
}

/** A string that is unique to the key, for maps and signatures. */
export function serialiseKey({ scope, site, kind, id }: Key): string {
  return JSON.stringify([scope, site, kind, id]);
}

export function passes(key: Key, filter: Partial<Key>): boolean {
  return KEY_PARTS.every((part) => filter[part] === undefined || filter[part] === key[part]);
}

/** Validates a write, and gives the revision that it adds if it succeeds. */
export function revisionFor({ scope, site, kind, id }: Key, { value, reason, after, signature }: Write): Revision {
  const key = { scope, site, kind, id };
  if (![scope, site, kind, id, reason, signature ?? ''].every((part) => typeof part === 'string'))
    throw invalidWrite('its key or its reason is not text', 'Give scope, site, kind, id and reason as strings.');
  if (!Number.isSafeInteger(after) || after < 0)
    throw invalidWrite('"after" is not a revision', 'Pass the revision that you read, or 0 if you found none.');
  const json = jsonOf(value);
  if (!json) throw invalidWrite('its value is not JSON', 'Pass plain data, with no cycles and no BigInt.');
  return { ...key, revision: after + 1, json, reason, writtenAt: Date.now(), signature: signature ?? null };
}

export function entryOf({ scope, site, kind, id, revision, json, reason, writtenAt, signature }: Revision): Entry {
  const entry = { key: { scope, site, kind, id }, revision, value: JSON.parse(json), reason, writtenAt };
  return signature === null ? entry : { ...entry, signature };
}

function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

function invalidWrite(problem: string, remedy: string): Error {
  return badArgument(`the entry cannot be stored: ${problem}`, remedy);
}
