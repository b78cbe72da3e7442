import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { readSqlite } from '../../setup/sqlite.js';

export interface Ticket {
  /** What users call it by. */
  number: number;
  summary: string;
  description: string;
  type: string;
  priority: string;
  component: string;
  milestone: string;
  version: string;
  keywords: string;
  cc: string;
  reporter: string;
  owner: string;
  status: string;
  resolution: string;
  comments: string[];
  attachments: Attachment[];
}

interface Attachment {
  name: string;
  description: string;
  content: string;
}

export interface Data {
  tickets: Ticket[];
  /** The text of each version of a page, oldest first. */
  wiki: Record<string, string[]>;
  /** Their owners. */
  components: Record<string, string>;
  /** Their descriptions. */
  milestones: Record<string, string>;
  versions: string[];
  /** Such as "dana TRAC_ADMIN". */
  permissions: string[];
  /** Such as "dana email". */
  preferences: Record<string, string>;
}

const TICKET_COLUMNS = ['summary', 'description', 'type', 'priority', 'component', 'milestone', 'version']
  .concat('keywords', 'cc', 'reporter', 'owner', 'status', 'resolution')
  .map((name) => `coalesce(${name}, '') AS ${name}`);

export function readData(environment: string): Data {
  return readSqlite(join(environment, 'db', 'trac.db'), (query) => {
    const list = (sql: string, ...parameters: unknown[]): string[] =>
      query<{ value: string }>(sql, ...parameters).map(({ value }) => value);
    const table = (sql: string): Record<string, string> =>
      Object.fromEntries(query<{ key: string; value: string }>(sql).map(({ key, value }) => [key, value]));

    const tickets = query<Omit<Ticket, 'comments' | 'attachments'>>(
      `SELECT id AS number, ${TICKET_COLUMNS} FROM ticket ORDER BY id`,
    ).map((ticket) => ({
      ...ticket,
      comments: list(
        "SELECT newvalue AS value FROM ticket_change WHERE ticket = ? AND field = 'comment' AND value != '' ORDER BY time",
        ticket.number,
      ),
      attachments: query<Omit<Attachment, 'content'>>(
        "SELECT filename AS name, description FROM attachment WHERE type = 'ticket' AND id = ? ORDER BY time",
        String(ticket.number),
      ).map((row) => ({ ...row, content: readAttachment(environment, ticket.number, row.name) })),
    }));

    const wiki: Data['wiki'] = {};
    for (const { name, text } of query<{ name: string; text: string }>('SELECT * FROM wiki ORDER BY version')) {
      // A browser posts a text area's line ends as CRLF.
      wiki[name] = [...(wiki[name] ?? []), text.replaceAll('\r\n', '\n')];
    }

    return {
      tickets,
      wiki,
      components: table("SELECT name AS key, coalesce(owner, '') AS value FROM component"),
      milestones: table("SELECT name AS key, coalesce(description, '') AS value FROM milestone"),
      versions: list('SELECT name AS value FROM version ORDER BY rowid'),
      permissions: list("SELECT username || ' ' || action AS value FROM permission ORDER BY rowid"),
      preferences: table(
        "SELECT sid || ' ' || name AS key, value FROM session_attribute WHERE name IN ('name', 'email', 'tz')",
      ),
    };
  });
}

export function ticketOf(data: Data, key: number | string): Ticket {
  const ticket = data.tickets.find(({ number, summary }) => number === key || summary === key);
  if (!ticket) throw new Error(`There is no ticket ${key}.`);
  return ticket;
}

function readAttachment(environment: string, ticket: number, name: string): string {
  const sha1 = (text: string): string => createHash('sha1').update(text).digest('hex');
  const parent = sha1(String(ticket));
  const folder = join(environment, 'files', 'attachments', 'ticket', parent.slice(0, 3), parent);
  return readFileSync(join(folder, sha1(name) + extname(name)), 'utf8');
}
