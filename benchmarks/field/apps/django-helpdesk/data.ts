import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Query, readSqlite } from '../../setup/sqlite.js';

export const DATABASE = 'db.sqlite3';
export const MEDIA = 'media';

const STATUSES = ['Open', 'Reopened', 'Resolved', 'Closed', 'Duplicate'];
const PRIORITIES = ['1. Critical', '2. High', '3. Normal', '4. Low', '5. Very Low'];

export interface Ticket {
  /** Shown beside its title. */
  number: number;
  title: string;
  description: string;
  queue: string;
  status: string;
  priority: string;
  owner: string;
  submitter: string;
  resolution: string;
  /** Such as "2031-05-14". */
  due: string;
  onHold: boolean;
  comments: { text: string; isPublic: boolean }[];
  attachments: { name: string; content: string }[];
}

interface Preferences {
  user: string;
  perPage: number;
  listOnLogin: boolean;
  mailOnChange: boolean;
  mailOnAssign: boolean;
  submitAsSelf: boolean;
  layout: string;
}

export interface Data {
  tickets: Ticket[];
  queues: { title: string; slug: string }[];
  ignored: { name: string; address: string; keep: boolean; queues: string[] }[];
  savedQueries: { title: string; user: string; shared: boolean; keywords: string }[];
  preferences: Preferences[];
}

/** A record as SQLite gives it, with numbers for its booleans. */
type Row<T> = { [K in keyof T]: T[K] extends boolean ? number : T[K] };
type TicketRow = Row<Omit<Ticket, 'status' | 'priority' | 'comments' | 'attachments'>> &
  Record<'status' | 'priority', number>;

export function readData(state: string): Data {
  return readSqlite(join(state, DATABASE), (query) => ({
    tickets: readTickets(query, join(state, MEDIA)),
    queues: query<Data['queues'][number]>('SELECT title, slug FROM helpdesk_queue ORDER BY id'),
    ignored: readIgnored(query),
    savedQueries: readSavedQueries(query),
    preferences: readPreferences(query),
  }));
}

function readTickets(query: Query, media: string): Ticket[] {
  const rows = query<TicketRow>(`
    SELECT t.id AS number, t.title, q.title AS queue, status, priority, on_hold AS onHold,
      coalesce(description, '') AS description, coalesce(username, '') AS owner,
      coalesce(submitter_email, '') AS submitter, coalesce(resolution, '') AS resolution,
      coalesce(date(due_date), '') AS due
    FROM helpdesk_ticket t JOIN helpdesk_queue q ON q.id = queue_id LEFT JOIN auth_user u ON u.id = assigned_to_id
    ORDER BY t.id`);
  return rows.map((row) => ({
    ...row,
    status: STATUSES[row.status - 1] ?? String(row.status),
    priority: PRIORITIES[row.priority - 1] ?? String(row.priority),
    onHold: Boolean(row.onHold),
    comments: query<{ comment: string; public: number }>(
      "SELECT comment, public FROM helpdesk_followup WHERE ticket_id = ? AND comment != '' ORDER BY id",
      row.number,
    ).map((followUp) => ({ text: followUp.comment, isPublic: Boolean(followUp.public) })),
    attachments: query<{ filename: string; file: string }>(
      `SELECT filename, file FROM helpdesk_followupattachment a JOIN helpdesk_followup f ON f.id = followup_id
       WHERE ticket_id = ? ORDER BY a.id`,
      row.number,
    ).map(({ filename, file }) => ({ name: filename, content: readFileSync(join(media, file), 'utf8') })),
  }));
}

function readIgnored(query: Query): Data['ignored'] {
  return query<{ id: number; name: string; address: string; keep: number }>(
    'SELECT id, name, email_address AS address, keep_in_mailbox AS keep FROM helpdesk_ignoreemail ORDER BY id',
  ).map(({ id, name, address, keep }) => ({
    name,
    address,
    keep: Boolean(keep),
    queues: query<{ title: string }>(
      `SELECT title FROM helpdesk_ignoreemail_queues JOIN helpdesk_queue q ON q.id = queue_id
       WHERE ignoreemail_id = ? ORDER BY title`,
      id,
    ).map(({ title }) => title),
  }));
}

function readSavedQueries(query: Query): Data['savedQueries'] {
  return query<{ title: string; user: string; shared: number; encoded: string }>(
    `SELECT title, username AS user, shared, query AS encoded
     FROM helpdesk_savedsearch s JOIN auth_user u ON u.id = user_id ORDER BY s.id`,
  ).map(({ title, user, shared, encoded }) => {
    const search: { search_string?: string } = JSON.parse(Buffer.from(encoded, 'base64').toString());
    return { title, user, shared: Boolean(shared), keywords: search.search_string ?? '' };
  });
}

function readPreferences(query: Query): Preferences[] {
  return query<Row<Preferences>>(`
    SELECT username AS user, tickets_per_page AS perPage, login_view_ticketlist AS listOnLogin,
      email_on_ticket_change AS mailOnChange, email_on_ticket_assign AS mailOnAssign,
      use_email_as_submitter AS submitAsSelf, ticket_respond_layout AS layout
    FROM helpdesk_usersettings JOIN auth_user u ON u.id = user_id ORDER BY u.id`).map((row) => ({
    ...row,
    listOnLogin: Boolean(row.listOnLogin),
    mailOnChange: Boolean(row.mailOnChange),
    mailOnAssign: Boolean(row.mailOnAssign),
    submitAsSelf: Boolean(row.submitAsSelf),
  }));
}

/** Those that the ticket list shows until it is filtered. */
export function openTickets({ tickets }: Data): Ticket[] {
  return tickets.filter(({ status }) => status === 'Open' || status === 'Reopened');
}

export function addTicket(
  data: Data,
  fields: Pick<Ticket, 'title' | 'description' | 'queue' | 'submitter'> & Partial<Ticket>,
): void {
  data.tickets.push({
    number: Math.max(...data.tickets.map(({ number }) => number)) + 1,
    status: 'Open',
    priority: '3. Normal',
    owner: '',
    resolution: '',
    due: '',
    onHold: false,
    // The app repeats the description as the first follow-up.
    comments: [{ text: fields.description, isPublic: true }],
    attachments: [],
    ...fields,
  });
}
