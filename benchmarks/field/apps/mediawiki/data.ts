import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSqlite } from '../../setup/sqlite.js';

export interface WikiPage {
  title: string;
  text: string;
  /** The summary of each revision that changed the text. That of a minor edit begins with "(minor) ". */
  edits: string[];
  /** Such as "edit=sysop". */
  protection: string[];
}

export interface Data {
  pages: WikiPage[];
  deletions: { title: string; reason: string }[];
  files: { name: string; content: string }[];
  users: { name: string; realName: string; groups: string[] }[];
  blocks: { user: string; reason: string; indefinite: boolean }[];
  /** These two are those of the user whom the tasks run as. */
  watchlist: string[];
  preferences: Record<string, string>;
}

const NAMESPACES = ['', 'Talk:', 'User:', 'User talk:', 'Project:', 'Project talk:', 'File:'];
/** The editors and the search page remember these by themselves. */
const REMEMBERED = /^(visualeditor-|rcfilters-|wikieditor-|userjs-|watchlisttoken)/;

type Named = { namespace: number; name: string };

function titleOf({ namespace, name }: Named): string {
  return (NAMESPACES[namespace] ?? `${namespace}:`) + name.replaceAll('_', ' ');
}

export function readData(folder: string): Data {
  return readSqlite(join(folder, 'wiki.sqlite'), (blobQuery) => {
    // MediaWiki keeps much of its text as blobs.
    const query = <Row>(sql: string, ...parameters: unknown[]): Row[] =>
      blobQuery<object>(sql, ...parameters).map((row) => {
        const fields = Object.entries(row).map(([key, value]) => [key, Buffer.isBuffer(value) ? String(value) : value]);
        return Object.fromEntries(fields);
      });
    const list = (sql: string, id: number): string[] => query<{ item: string }>(sql, id).map(({ item }) => item);

    return {
      pages: query<Named & { id: number; text: string }>(
        `SELECT page_id AS id, page_namespace AS namespace, page_title AS name, old_text AS text FROM page
         JOIN slots ON slot_revision_id = page_latest JOIN content ON content_id = slot_content_id
         JOIN text ON old_id = CAST(substr(content_address, 4) AS INTEGER) ORDER BY page_id`,
      ).map((page) => ({
        title: titleOf(page),
        text: page.text,
        edits: list(
          `SELECT iif(r.rev_minor_edit, '(minor) ', '') || comment_text AS item FROM revision r
           JOIN revision_comment_temp ON revcomment_rev = r.rev_id JOIN comment ON comment_id = revcomment_comment_id
           LEFT JOIN revision parent ON parent.rev_id = r.rev_parent_id
           WHERE r.rev_page = ? AND r.rev_sha1 IS NOT parent.rev_sha1 ORDER BY r.rev_id`,
          page.id,
        ),
        protection: list(
          "SELECT pr_type || '=' || pr_level AS item FROM page_restrictions WHERE pr_page = ? ORDER BY 1",
          page.id,
        ),
      })),
      deletions: query<Named & { reason: string }>(
        `SELECT log_namespace AS namespace, log_title AS name, comment_text AS reason FROM logging
         JOIN comment ON comment_id = log_comment_id WHERE log_type = 'delete' ORDER BY log_id`,
      ).map((entry) => ({ title: titleOf(entry), reason: entry.reason })),
      files: query<{ name: string }>('SELECT img_name AS name FROM image ORDER BY rowid').map(({ name }) => {
        const hash = createHash('md5').update(name).digest('hex');
        return {
          name,
          content: readFileSync(join(folder, 'uploads', hash.slice(0, 1), hash.slice(0, 2), name), 'utf8'),
        };
      }),
      users: query<{ id: number; name: string; realName: string }>(
        'SELECT user_id AS id, user_name AS name, user_real_name AS realName FROM user ORDER BY user_id',
      ).map(({ id, ...user }) => ({
        ...user,
        groups: list('SELECT ug_group AS item FROM user_groups WHERE ug_user = ? ORDER BY 1', id),
      })),
      blocks: query<{ user: string; reason: string; expiry: string }>(
        `SELECT ipb_address AS user, comment_text AS reason, ipb_expiry AS expiry FROM ipblocks
         JOIN comment ON comment_id = ipb_reason_id WHERE NOT ipb_auto ORDER BY ipb_id`,
      ).map(({ expiry, ...block }) => ({ ...block, indefinite: expiry === 'infinity' })),
      // A page's talk page is always watched with it.
      watchlist: query<Named>(
        'SELECT wl_namespace AS namespace, wl_title AS name FROM watchlist WHERE wl_user = 1 AND wl_namespace % 2 = 0',
      )
        .map(titleOf)
        .sort(),
      preferences: Object.fromEntries(
        query<{ key: string; value: string }>(
          'SELECT up_property AS key, up_value AS value FROM user_properties WHERE up_user = 1',
        )
          .filter(({ key }) => !REMEMBERED.test(key))
          .map(({ key, value }) => [key, value]),
      ),
    };
  });
}
