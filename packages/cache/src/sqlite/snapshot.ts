import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Addon, Database } from './addon.js';
import { refuseStub, sizeOf } from './connection.js';

/** The header's two format bytes: 1 for a rollback journal, 2 for WAL. */
const FORMAT_BYTES: readonly number[] = [18, 19];

/** The bytes of a database that no process has open, with anything that its log still holds. */
export function imageOf(addon: Addon, path: string): Buffer {
  const size = sizeOf(path);
  refuseStub(path, size);
  if (size === 0) return Buffer.alloc(0);
  if (sizeOf(`${path}-wal`) === 0) return readFileSync(path);

  // A log that was copied without its index. SQLite needs to rebuild that somewhere, and it must not be here.
  const folder = mkdtempSync(join(tmpdir(), 'engram-'));
  let copy: Database | undefined;
  try {
    for (const suffix of ['', '-wal']) copyFileSync(path + suffix, join(folder, `copy${suffix}`));
    copy = new addon(join(folder, 'copy'), { readonly: true });
    return serialize(copy);
  } finally {
    copy?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

export function serialize(db: Database): Buffer {
  // `serialize` reports every failure as "out of memory", so a plain read goes first and gives the real one.
  return db.transaction(() => (db.pragma('page_count', { simple: true }) === 0 ? Buffer.alloc(0) : db.serialize()))();
}

/** A private database in memory that starts as `image`. */
export function openImage(addon: Addon, image: Buffer): Database {
  if (image.length === 0) return new addon(':memory:');
  // A database in memory cannot be in WAL mode.
  for (const at of FORMAT_BYTES) if (image[at] === 2) image[at] = 1;
  return new addon(image);
}
