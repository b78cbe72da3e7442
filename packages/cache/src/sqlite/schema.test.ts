import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { learnedFile } from '../../test/scratch.js';
import { MIGRATIONS, migrate, pendingMigrations } from './schema.js';

const ADD_HITS = 'ALTER TABLE revisions ADD COLUMN hits INTEGER NOT NULL DEFAULT 0';
const COUNT_HIT = 'UPDATE revisions SET hits = hits + 1';

async function learnedDatabase(): Promise<Database.Database> {
  const db = new Database(await learnedFile());
  onTestFinished(() => void db.close());
  return db;
}

describe('migrations', () => {
  it('run in order and once each, and keep the entries', async () => {
    const db = await learnedDatabase();
    const later = [...MIGRATIONS, ADD_HITS, COUNT_HIT];
    expect(pendingMigrations(db, db.name, later)).toEqual([ADD_HITS, COUNT_HIT]);
    migrate(db, db.name, later);
    migrate(db, db.name, later);
    expect(db.prepare('SELECT json, hits FROM revisions').all()).toEqual([{ json: '"learned"', hits: 1 }]);
    expect(() => pendingMigrations(db, db.name)).toThrow('written by a newer Engram');
  });

  it('leave the old schema whole when one of them fails', async () => {
    const db = await learnedDatabase();
    expect(() => migrate(db, db.name, [...MIGRATIONS, ADD_HITS, 'not SQL'])).toThrow('syntax error');
    expect(pendingMigrations(db, db.name)).toEqual([]);
    expect(db.prepare('SELECT * FROM revisions').get()).not.toHaveProperty('hits');
  });
});
