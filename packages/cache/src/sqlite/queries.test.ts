import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { KEY } from '../../test/scratch.js';
import { KEY_PARTS } from '../revision.js';
import type { Key } from '../store.js';
import { NEWEST, pageAfter } from './queries.js';
import { migrate } from './schema.js';

function planOf(sql: string | undefined): string {
  const db = new Database(':memory:');
  migrate(db, db.name);
  const steps = db.prepare<[Key], { detail: string }>(`EXPLAIN QUERY PLAN ${sql}`).all(KEY);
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
    expect(planOf(NEWEST)).toMatch(ONE_SEEK);
  });

  it.each(FILTERS)('finds the next page of %j', (filter) => {
    expect(planOf(pageAfter(filter, KEY))).toMatch(ONE_SEEK);
  });
});
