// An office's helpdesk.
import Database from 'better-sqlite3';

export const USER = 'dana';
export const PASSWORDS: Record<string, string> = {
  dana: 'tulip-Anchor-71',
  arjun: 'copper-Violin-28',
  beatriz: 'meadow-Rocket-93',
  chen: 'walnut-Harbor-46',
  emeka: 'saffron-Ladder-15',
  freya: 'pebble-Comet-62',
};

const COMPONENTS = {
  Accounts: 'arjun',
  Email: 'beatriz',
  Hardware: 'chen',
  Network: 'emeka',
  Printing: 'freya',
  Telephony: 'arjun',
};

const MILESTONES = {
  'Spring upgrade': 'Replace the oldest equipment.',
  'Office move': 'Everything that the new building needs.',
  'Security audit': 'Close the findings of the last audit.',
  'Autumn refresh': 'New laptops for sales.',
  'Winter freeze': 'Only urgent changes.',
  Backlog: 'Not planned yet.',
};

const TICKETS = [
  ['Printer jams on heavy paper', 'defect', 'major', 'Printing', 'Spring upgrade', 'beatriz'],
  ['VPN drops every hour', 'defect', 'critical', 'Network', 'Security audit', 'chen'],
  ['Shared calendar is read-only', 'defect', 'minor', 'Email', 'Backlog', 'arjun'],
  ['Laptop battery swells', 'defect', 'blocker', 'Hardware', 'Autumn refresh', 'freya'],
  ['Voicemail greeting is out of date', 'task', 'trivial', 'Telephony', 'Office move', 'emeka'],
  ['Password reset link expires too soon', 'defect', 'major', 'Accounts', 'Security audit', 'chen'],
  ['Guest wifi needs a landing page', 'enhancement', 'minor', 'Network', 'Office move', 'freya'],
  ['Printer toner runs out unnoticed', 'enhancement', 'minor', 'Printing', 'Backlog', 'arjun'],
  ['Projector flickers in room 4', 'defect', 'major', 'Hardware', 'Spring upgrade', 'emeka'],
  ['Spam filter blocks invoices', 'defect', 'critical', 'Email', 'Winter freeze', 'freya'],
  ['Headset echoes on calls', 'defect', 'minor', 'Telephony', 'Autumn refresh', 'beatriz'],
  ['Contractors keep access after leaving', 'task', 'critical', 'Accounts', 'Security audit', 'emeka'],
  ['Scanner saves blank pages', 'defect', 'major', 'Printing', 'Winter freeze', 'chen'],
  ['Label the switch cabinet', 'task', 'trivial', 'Network', 'Office move', 'arjun'],
  ['Docking station loses the second monitor', 'defect', 'minor', 'Hardware', 'Autumn refresh', 'beatriz'],
  ['Raise the mailbox quota', 'enhancement', 'major', 'Email', 'Spring upgrade', 'chen'],
] as const;

const PAGES = {
  OnCallRota: 'Arjun covers odd weeks.',
  PrinterSetup: 'Add the queue named office-colour.',
  RemoteAccess: 'Install the client and ask for a token.',
  NewStarters: 'Order a laptop two weeks ahead.',
  BackupPolicy: 'Backups run nightly.',
  MeetingRooms: 'Room 4 has the projector.',
  SupplierContacts: 'Toner comes from Inkwell.',
};

/** Trac counts in microseconds. */
const SEED_TIME = Date.UTC(2024, 2, 4, 9) * 1000;
const HOUR = 3_600_000_000;

export function seedDatabase(file: string): void {
  const database = new Database(file);
  const insert = (table: string, row: Record<string, string | number>): void => {
    const columns = Object.keys(row);
    database.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.map((name) => `@${name}`)})`).run(row);
  };

  database.exec('DELETE FROM component; DELETE FROM milestone');
  insert('permission', { username: USER, action: 'TRAC_ADMIN' });
  for (const [name, owner] of Object.entries(COMPONENTS)) insert('component', { name, owner, description: '' });
  for (const [name, description] of Object.entries(MILESTONES)) {
    insert('milestone', { name, description, due: 0, completed: 0 });
  }
  for (const [name, text] of Object.entries(PAGES)) {
    insert('wiki', { name, text, version: 1, time: SEED_TIME, author: USER, comment: '', readonly: 0 });
  }
  for (const [index, [summary, type, priority, component, milestone, reporter]] of TICKETS.entries()) {
    const time = SEED_TIME + index * HOUR;
    insert('ticket', {
      summary,
      type,
      priority,
      component,
      milestone,
      reporter,
      time,
      changetime: time,
      owner: COMPONENTS[component],
      status: 'new',
      version: '',
      keywords: 'triage',
      cc: '',
      description: `Reported at the front desk by ${reporter}.`,
    });
  }
  database.close();
}
