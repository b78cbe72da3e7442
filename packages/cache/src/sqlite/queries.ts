// The SQL for revisions, usage, tallies and leases.
import { KEY_PARTS, REVISIONS_KEPT } from '../revision.js';
import type { Key } from '../store.js';

const COLUMNS = 'scope, site, kind, id, revision, json, reason, written_at AS writtenAt, signature';
const OF_KEY = 'scope = @scope AND site = @site AND kind = @kind AND id = @id';
export const HISTORY = `SELECT ${COLUMNS} FROM revisions WHERE ${OF_KEY} ORDER BY revision DESC`;
export const NEWEST = `${HISTORY} LIMIT 1`;
export const INSERT = `
  INSERT INTO revisions (scope, site, kind, id, revision, json, reason, written_at, signature)
  VALUES (@scope, @site, @kind, @id, @revision, @json, @reason, @writtenAt, @signature)`;
export const TRIM = `DELETE FROM revisions WHERE ${OF_KEY} AND revision <= @revision - ${REVISIONS_KEPT}`;
export const DELETE = `DELETE FROM revisions WHERE ${OF_KEY}`;

export const USAGE = `SELECT hits, last_hit_at AS lastHitAt FROM usage WHERE ${OF_KEY}`;
export const ADD_HITS = `
  INSERT INTO usage SELECT @scope, @site, @kind, @id, @hits, @lastHitAt
  WHERE EXISTS (SELECT 1 FROM revisions WHERE ${OF_KEY})
  ON CONFLICT DO UPDATE SET hits = hits + @hits, last_hit_at = max(last_hit_at, @lastHitAt)`;
export const DELETE_USAGE = `DELETE FROM usage WHERE ${OF_KEY}`;

export const TALLIES = 'SELECT scope, day, site, subject, name, amount FROM tallies WHERE scope = @scope';
export const ADD_TALLY = `
  INSERT INTO tallies VALUES (@scope, @day, @site, @subject, @name, @amount)
  ON CONFLICT DO UPDATE SET amount = amount + @amount`;
export const TRIM_TALLIES = 'DELETE FROM tallies WHERE scope = @scope AND day <= @day';

export const EXPIRE = 'DELETE FROM leases WHERE expires_at <= @now';
export const LEASE = `
  INSERT INTO leases VALUES (@scope, @site, @kind, @id, @holder, @expiresAt)
  ON CONFLICT DO UPDATE SET expires_at = @expiresAt WHERE holder = @holder`;
export const RELEASE = `DELETE FROM leases WHERE ${OF_KEY} AND holder = @holder`;

const PAGE_SIZE = 256;

/**
 * Selects the newest revisions of the next few keys that pass `filter`, in the order of the index. Its parameters are
 * the parts of `after`, the last key of the page before, or else of `filter`. `undefined` if there can be no more.
 */
export function pageAfter(filter: Partial<Key>, after: Key | undefined): string | undefined {
  const given = KEY_PARTS.filter((part) => filter[part] !== undefined);
  // The index finds the leading parts. For the rest, it is walked on from the last key.
  const firstFree = KEY_PARTS.findIndex((part) => !given.includes(part));
  const walked = firstFree < 0 ? [] : KEY_PARTS.slice(firstFree);
  if (after && walked.length === 0) return undefined;

  // The plus hides a part from the planner, which would otherwise sort the whole table for every page.
  const conditions = given.map((part) => `${walked.includes(part) ? '+' : ''}${part} = @${part}`);
  if (after) conditions.push(`(${walked.join()}) > (${walked.map((part) => `@${part}`).join()})`);
  // Beside max(), SQLite takes the other columns from the row that has the maximum.
  return `
    SELECT ${COLUMNS.replace('revision', 'max(revision) AS revision')} FROM revisions
    WHERE ${conditions.join(' AND ') || 'true'}
    GROUP BY ${KEY_PARTS.join()} ORDER BY ${KEY_PARTS.join()} LIMIT ${PAGE_SIZE}`;
}
