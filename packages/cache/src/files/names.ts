// Maps keys to paths. A name is the same on every system, and no two differ only in case.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { serialiseKey } from '../revision.js';
import type { Key } from '../store.js';

const PLAIN = /^[a-z0-9][a-z0-9-]{0,47}$/;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;
const MAX_HINT = 32;

function digest(text: string, length: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}

/** A plain part is its own name. Any other becomes a hint for the reader and a digest, joined by `_`. */
export function nameOf(part: keyof Key, text: string): string {
  const extension = part === 'id' ? '.json' : '';
  if (PLAIN.test(text) && !RESERVED_ON_WINDOWS.test(text)) return text + extension;
  const words = text.replace(/^https?:\/\//, '').match(/[A-Za-z0-9]+/g) ?? [];
  return `${words.join('-').toLowerCase().slice(0, MAX_HINT)}_${digest(JSON.stringify(text), 12)}${extension}`;
}

export function fileOf(folder: string, { scope, site, kind, id }: Key): string {
  return join(folder, nameOf('scope', scope), nameOf('site', site), nameOf('kind', kind), nameOf('id', id));
}

/** The name of a key's lock, lease and history. */
export function localNameOf(key: Key): string {
  return digest(serialiseKey(key), 32);
}
