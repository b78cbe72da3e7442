import type { Statement } from 'better-sqlite3';
import { DAYS_KEPT, dayBefore } from '../days.js';
import { KEY_PARTS, REVISIONS_KEPT, type Revision } from '../revision.js';
import type { HitCount, Key, Tally } from '../store.js';
import type { Database } from './addon.js';

const COLUMNS = 'scope, site, kind, id, revision, json, reason, written_at AS writtenAt, signature';
const OF_KEY = 'scope = @scope AND site = @site AND kind = @kind AND id = @id';
const HISTORY = `SELECT ${COLUMNS} FROM revisions WHERE ${OF_KEY} ORDER BY revision DESC`;
const NEWEST = `${HISTORY} LIMIT 1`;
const INSERT = `
  INSERT INTO revisions (scope, site, kind, id, revision, json, reason, written_at, signature)
  VALUES (@scope, @site, @kind, @id, @revision, @json, @reason, @writtenAt, @signature)`;
const TRIM = `DELETE FROM revisions WHERE ${OF_KEY} AND revision <= @revision - ${REVISIONS_KEPT}`;
const DELETE = `DELETE FROM revisions WHERE ${OF_KEY}`;

const USAGE = `SELECT hits, last_hit_at AS lastHitAt FROM usage WHERE ${OF_KEY}`;
const ADD_HITS = `
  INSERT INTO usage SELECT @scope, @site, @kind, @id, @hits, @lastHitAt
  WHERE EXISTS (SELECT 1 FROM revisions WHERE ${OF_KEY})
  ON CONFLICT DO UPDATE SET hits = hits + @hits, last_hit_at = max(last_hit_at, @lastHitAt)`;
const DELETE_USAGE = `DELETE FROM usage WHERE ${OF_KEY}`;

const TALLIES = 'SELECT scope, day, site, subject, name, amount FROM tallies WHERE scope = @scope';
const ADD_TALLY = `
  INSERT INTO tallies VALUES (@scope, @day, @site, @subject, @name, @amount)
  ON CONFLICT DO UPDATE SET amount = amount + @amount`;
const TRIM_TALLIES = 'DELETE FROM tallies WHERE scope = @scope AND day <= @day';

const EXPIRE = 'DELETE FROM leases WHERE expires_at <= @now';
const LEASE = `
  INSERT INTO leases VALUES (@scope, @site, @kind, @id, @holder, @expiresAt)
  ON CONFLICT DO UPDATE SET expires_at = @expiresAt WHERE holder = @holder`;
const RELEASE = `DELETE FROM leases WHERE ${OF_KEY} AND holder = @holder`;

const PAGE_SIZE = 256;

/** The SQL for revisions, usage, tallies and leases. Each statement is prepared once, when it is first needed. */
export class Queries {
  readonly #db: Database;
  readonly #statements = new Map<string, Statement<[object]>>();

  constructor(db: Database) {
    this.#db = db;
  }

  newest(key: Key): Revision | undefined {
    return this.#statement(NEWEST).get(partsOf(key));
  }

  history(key: Key): Revision[] {
    return this.#statement(HISTORY).all(partsOf(key));
  }

  /** The newest revisions of the next few keys that pass `filter`, in the order of the index. */
  page(filter: Partial<Key>, after: Key | undefined): Revision[] {
    const given = KEY_PARTS.filter((part) => filter[part] !== undefined);
    // The index finds the leading parts. For the rest, it is walked on from the last key.
    const firstFree = KEY_PARTS.findIndex((part) => !given.includes(part));
    const walked = firstFree < 0 ? [] : KEY_PARTS.slice(firstFree);
    if (after && walked.length === 0) return [];

    // The plus hides a part from the planner, which would otherwise sort the whole table for every page.
    const conditions = given.map((part) => `${walked.includes(part) ? '+' : ''}${part} = @${part}`);
    if (after) conditions.push(`(${walked.join()}) > (${walked.map((part) => `@${part}`).join()})`);
    // Beside max(), SQLite takes the other columns from the row that has the maximum.
    const sql = `
      SELECT ${COLUMNS.replace('revision', 'max(revision) AS revision')} FROM revisions
      WHERE ${conditions.join(' AND ') || 'true'}
      GROUP BY ${KEY_PARTS.join()} ORDER BY ${KEY_PARTS.join()} LIMIT ${PAGE_SIZE}`;
    return this.#statement(sql).all(partsOf(after ?? filter));
  }

  /** Adds `next` if it directly follows the newest revision. The caller holds the write lock. */
  append(next: Revision): boolean {
    if ((this.newest(next)?.revision ?? 0) !== next.revision - 1) return false;
    this.#statement(INSERT).run(next);
    this.#statement(TRIM).run(next);
    return true;
  }

  remove(key: Key, revision: number | undefined): boolean {
    if (revision !== undefined && this.newest(key)?.revision !== revision) return false;
    this.#statement(DELETE_USAGE).run(partsOf(key));
    return this.#statement(DELETE).run(partsOf(key)).changes > 0;
  }

  usage(key: Key): HitCount | undefined {
    return this.#statement<HitCount>(USAGE).get(partsOf(key));
  }

  addHits(key: Key, { hits, lastHitAt }: HitCount): void {
    this.#statement(ADD_HITS).run({ ...partsOf(key), hits, lastHitAt });
  }

  tallies(scope: string): Tally[] {
    return this.#statement<Tally>(TALLIES).all({ scope });
  }

  addTallies(tallies: readonly Tally[]): void {
    for (const tally of tallies) this.#statement(ADD_TALLY).run({ ...tally });
    for (const scope of new Set(tallies.map((each) => each.scope)))
      this.#statement(TRIM_TALLIES).run({ scope, day: dayBefore(DAYS_KEPT) });
  }

  lease(key: Key, holder: string, ms: number): boolean {
    const now = Date.now();
    this.#statement(EXPIRE).run({ now });
    return this.#statement(LEASE).run({ ...partsOf(key), holder, expiresAt: Math.ceil(now + ms) }).changes > 0;
  }

  release(key: Key, holder: string): void {
    this.#statement(RELEASE).run({ ...partsOf(key), holder });
  }

  #statement<Row = Revision>(sql: string): Statement<[object], Row> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#db.prepare<[object]>(sql);
      this.#statements.set(sql, statement);
    }
    return statement as Statement<[object], Row>;
  }
}

/** The addon binds only plain objects, and a caller's key may be any object. */
function partsOf({ scope, site, kind, id }: Partial<Key>): Partial<Key> {
  return { scope, site, kind, id };
}
