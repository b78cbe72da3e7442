// The serialised form of an entry in the file store and in Redis: a JSON object with a format version.
import { checkFormat } from './format.js';
import { KEY_PARTS } from './revision.js';
import type { Entry, Key } from './store.js';

export const RECORD_FORMAT = 1;

/** A copy with only an entry's fields. `undefined` if one is missing or of the wrong type. */
export function checkedEntry(data: unknown): Entry | undefined {
  const { key, revision, value, reason, writtenAt, signature } = (data ?? {}) as Entry;
  const valid =
    isKey(key) &&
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

function isKey(key: Key | undefined): boolean {
  return KEY_PARTS.every((part) => typeof key?.[part] === 'string');
}
