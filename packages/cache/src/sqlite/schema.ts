import type { Database } from './addon.js';
import { foreign, tooNew } from './errors.js';

/** "ENGR", in the header's field for the owning application. */
const APPLICATION_ID = 0x454e4752;

/** Each script takes the schema up one version. Add to the end, and never edit one that has been released. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE revisions (
     scope      TEXT    NOT NULL,
     site       TEXT    NOT NULL,
     kind       TEXT    NOT NULL,
     id         TEXT    NOT NULL,
     revision   INTEGER NOT NULL,
     json       TEXT    NOT NULL,
     reason     TEXT    NOT NULL,
     written_at INTEGER NOT NULL,
     signature  TEXT,
     PRIMARY KEY (scope, site, kind, id, revision)
   ) STRICT;
   CREATE TABLE usage (
     scope       TEXT    NOT NULL,
     site        TEXT    NOT NULL,
     kind        TEXT    NOT NULL,
     id          TEXT    NOT NULL,
     hits        INTEGER NOT NULL,
     last_hit_at INTEGER NOT NULL,
     PRIMARY KEY (scope, site, kind, id)
   ) STRICT, WITHOUT ROWID;
   CREATE TABLE leases (
     scope      TEXT    NOT NULL,
     site       TEXT    NOT NULL,
     kind       TEXT    NOT NULL,
     id         TEXT    NOT NULL,
     holder     TEXT    NOT NULL,
     expires_at INTEGER NOT NULL,
     PRIMARY KEY (scope, site, kind, id)
   ) STRICT, WITHOUT ROWID`,
  `CREATE TABLE tallies (
     scope   TEXT    NOT NULL,
     day     TEXT    NOT NULL,
     site    TEXT    NOT NULL,
     subject TEXT    NOT NULL,
     name    TEXT    NOT NULL,
     amount  INTEGER NOT NULL,
     PRIMARY KEY (scope, day, site, subject, name)
   ) STRICT, WITHOUT ROWID`,
];

type Identity = Record<'application' | 'version' | 'objects', number>;

// One statement, so that all three come from the same moment while another process is creating the file.
const IDENTITY = `
  SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
  FROM pragma_application_id, pragma_user_version`;

/** The scripts that this database still needs. It only reads, and throws if the database is not ours to use. */
export function pendingMigrations(db: Database, path: string, migrations: readonly string[] = MIGRATIONS): string[] {
  const { application, version, objects } = db.prepare(IDENTITY).get() as Identity;
  const blank = application === 0 && version === 0 && objects === 0;
  if (!blank && (application !== APPLICATION_ID || version < 1)) throw foreign(path);
  if (version > migrations.length) throw tooNew(path, version, migrations.length);
  return migrations.slice(version);
}

/** Brings the schema up to date, wholly or not at all. */
export function migrate(db: Database, path: string, migrations: readonly string[] = MIGRATIONS): void {
  db.transaction(() => {
    // Asked under the write lock, since another process may have just done the work.
    const pending = pendingMigrations(db, path, migrations);
    if (pending.length === 0) return;
    for (const script of pending) db.exec(script);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
