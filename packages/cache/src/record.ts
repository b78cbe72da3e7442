// The serialised form of an entry in the file store and in Redis: a JSON object with a format version.
import { EngramStoreError } from '@engram/base';
import { KEY_PARTS } from './revision.js';
import type { Entry } from './store.js';

export const RECORD_FORMAT = 1;

/** Throws for a value from a later release, so that nothing runs it or overwrites it. `what` is as in `this task`. */
export function checkFormat(value: unknown, readable: number, what: string): void {
  const format = (value as { format?: unknown } | null)?.format;
  if (typeof format !== 'number' || format <= readable) return;
  const summary = `${what} was stored in format ${format}, and this release reads format ${readable}`;
  const remedy = 'It was left as it is. Upgrade Engram, or use another scope or cachePath.';
  throw new EngramStoreError('store_too_new', summary, { remedy, facts: { format } });
}

/** A copy with only an entry's fields. `undefined` if one is missing or of the wrong type. */
export function checkedEntry(data: unknown): Entry | undefined {
  const { key, revision, value, reason, writtenAt, signature } = (data ?? {}) as Entry;
  const valid =
    KEY_PARTS.every((part) => typeof key?.[part] === 'string') &&
    Number.isSafeInteger(revision) &&
    revision > 0 &&
    value !== undefined &&
    typeof reason === 'string' &&
    Number.isFinite(writtenAt) &&
    (signature === undefined || typeof signature === 'string');
  if (!valid) return undefined;
  const { scope, site, kind, id } = key;
  const entry = { key: { scope, site, kind, id }, revision, value, reason, writtenAt };
  return signature === undefined ? entry : { ...entry, signature };
}

/**
 * The entry in a parsed record, or `undefined` if it is none. `known` has the fields that the store keeps elsewhere.
 * Throws for a later format, and `what` then names the record.
 */
export function entryInRecord(data: unknown, known: Partial<Entry>, what: string): Entry | undefined {
  checkFormat(data, RECORD_FORMAT, what);
  if ((data as { format?: unknown } | null | undefined)?.format !== RECORD_FORMAT) return undefined;
  return checkedEntry({ ...(data as object), ...known });
}
