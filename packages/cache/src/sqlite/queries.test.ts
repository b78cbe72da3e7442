import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { KEY } from '../../test/scratch.js';
import { KEY_PARTS } from '../revision.js';
import type { Key } from '../store.js';
import { Queries } from './queries.js';
import { migrate } from './schema.js';

function planOf(query: (table: Queries) => unknown): string {
  let sql = '';
  const db = new Database(':memory:', { verbose: (ran) => (sql = String(ran)) });
  migrate(db, db.name);
  query(new Queries(db));
  const steps = db.prepare<[], { detail: string }>(`EXPLAIN QUERY PLAN ${sql}`).all();
  db.close();
  return steps.map(({ detail }) => detail).join('\n');
}

const ONE_SEEK = /^SEARCH revisions USING INDEX [^\n]*$/;

/** Every choice of parts but the whole key, which has no second page. */
const FILTERS: Partial<Key>[] = Array.from({ length: 15 }, (_, bits) =>
  Object.fromEntries(KEY_PARTS.filter((_, at) => bits & (1 << at)).map((part) => [part, KEY[part]])),
);

describe('however large the table, one seek in the index and no sort', () => {
  it('finds the newest revision', () => {
    expect(planOf((table) => table.newest(KEY))).toMatch(ONE_SEEK);
  });

  it.each(FILTERS)('finds the next page of %j', (filter) => {
    expect(planOf((table) => table.page(filter, KEY))).toMatch(ONE_SEEK);
  });
});
