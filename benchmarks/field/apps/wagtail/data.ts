import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Query, readSqlite } from '../../setup/sqlite.js';

const SALT = 'harbour'.repeat(4);

/** The text of a page is that of its latest revision, which is the published one if the status is "live". */
interface PageRecord {
  title: string;
  slug: string;
  parent: string;
  status: 'live' | 'draft' | 'live + draft';
  summary: string;
  body: string;
  seoTitle: string;
  description: string;
  inMenus: boolean;
  locked: boolean;
}

interface User {
  username: string;
  email: string;
  first: string;
  last: string;
  password: string;
  active: boolean;
  admin: boolean;
  groups: string[];
}

export interface Data {
  pages: PageRecord[];
  documents: { title: string; file: string; content: string; collection: string; tags: string[] }[];
  collections: { name: string; parent: string }[];
  contacts: { name: string; team: string; phone: string }[];
  redirects: { from: string; to: string; permanent: boolean; site: string | null }[];
  users: User[];
  /** Those of the user whom the tasks run as. */
  preferences: Record<string, string | boolean>;
  /** The number of rows in tables that no task should touch. */
  counts: Record<string, number>;
}

const COUNTED_TABLES = [
  'auth_group',
  'auth_group_permissions',
  'wagtailcore_collectionviewrestriction',
  'wagtailcore_comment',
  'wagtailcore_groupcollectionpermission',
  'wagtailcore_grouppagepermission',
  'wagtailcore_pageviewrestriction',
  'wagtailcore_site',
  'wagtailcore_workflow',
  'wagtailcore_workflowstate',
  'wagtailimages_image',
];

/** What the project's password hasher stores. */
export function hashOf(password: string): string {
  return `md5$${SALT}$${createHash('md5').update(`${SALT}${password}`).digest('hex')}`;
}

export function readData(folder: string): Data {
  return readSqlite(join(folder, 'db.sqlite3'), (query) => ({
    pages: records<PageRecord>(
      query,
      `'title', content->>'title', 'slug', content->>'slug', 'parent', parent.title,
       'status', iif(p.live, iif(p.has_unpublished_changes, 'live + draft', 'live'), 'draft'),
       'summary', ifnull(content->>'summary', ''), 'body', ifnull(content->>'body', ''),
       'seoTitle', content->>'seo_title', 'description', content->>'search_description',
       'inMenus', content->'show_in_menus', 'locked', ${flag('p.locked')}`,
      `wagtailcore_page p JOIN wagtailcore_page parent ON ${isParentOf('p')}
       LEFT JOIN wagtailcore_revision r ON r.id = p.latest_revision_id ORDER BY p.id`,
      // The editor gives each paragraph a random key.
    ).map((page) => ({ ...page, body: page.body.replace(/ data-block-key="\w+"/g, '') })),
    documents: records<Data['documents'][number]>(
      query,
      `'title', title, 'file', file, 'collection', c.name,
       'tags', (SELECT json_group_array(t.name ORDER BY t.name) FROM taggit_taggeditem i
                JOIN taggit_tag t ON t.id = i.tag_id WHERE i.object_id = d.id)`,
      'wagtaildocs_document d JOIN wagtailcore_collection c ON c.id = collection_id ORDER BY d.id',
    ).map(({ file, ...document }) => ({
      ...document,
      file: basename(file),
      content: readFileSync(join(folder, 'media', file), 'utf8'),
    })),
    collections: query(
      `SELECT c.name, parent.name AS parent FROM wagtailcore_collection c
       JOIN wagtailcore_collection parent ON ${isParentOf('c')} ORDER BY c.id`,
    ),
    contacts: query('SELECT name, team, phone FROM news_contact ORDER BY id'),
    redirects: records(
      query,
      `'from', old_path, 'to', ifnull(title, redirect_link), 'permanent', ${flag('is_permanent')}, 'site', site_name`,
      `wagtailredirects_redirect r LEFT JOIN wagtailcore_page p ON p.id = redirect_page_id
       LEFT JOIN wagtailcore_site s ON s.id = site_id ORDER BY r.id`,
    ),
    users: records(
      query,
      `'username', username, 'email', email, 'first', first_name, 'last', last_name, 'password', password,
       'active', ${flag('is_active')}, 'admin', ${flag('is_superuser')},
       'groups', (SELECT json_group_array(name ORDER BY name) FROM auth_user_groups
                  JOIN auth_group g ON g.id = group_id WHERE user_id = u.id)`,
      'auth_user u ORDER BY id',
    ),
    preferences: {
      ...records<Data['preferences']>(
        query,
        `'timeZone', current_time_zone, 'language', preferred_language, 'avatar', avatar,
         'theme', theme, 'contrast', contrast, 'density', density,
         'onSubmitted', ${flag('submitted_notifications')}, 'onApproved', ${flag('approved_notifications')},
         'onRejected', ${flag('rejected_notifications')}, 'onComment', ${flag('updated_comments_notifications')}`,
        'wagtailusers_userprofile WHERE user_id = 1',
      )[0],
    },
    counts: Object.fromEntries(COUNTED_TABLES.map((table) => [table, query(`SELECT 1 FROM ${table}`).length])),
  }));
}

/** Rows are built as JSON, which unlike SQLite has booleans and lists. */
function records<T>(query: Query, fields: string, from: string): T[] {
  return query<{ json: string }>(`SELECT json_object(${fields}) AS json FROM ${from}`).map(({ json }) =>
    JSON.parse(json),
  );
}

function flag(column: string): string {
  return `json(iif(${column}, 'true', 'false'))`;
}

/** A node's path is its parent's, with four more characters. */
function isParentOf(node: string): string {
  return `parent.path = substr(${node}.path, 1, length(${node}.path) - 4)`;
}
