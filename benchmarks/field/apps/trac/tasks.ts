import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { contentOf, type Task } from '../../app.js';
import { taskOn } from '../authoring.js';
import { type Data, type Ticket, ticketOf } from './data.js';
import { PASSWORDS, USER } from './seed.js';

const task = taskOn<Data>();

function addTicket(data: Data, fields: Pick<Ticket, 'summary' | 'component'> & Partial<Ticket>): void {
  data.tickets.push({
    number: Math.max(...data.tickets.map(({ number }) => number)) + 1,
    description: '',
    type: 'defect',
    priority: 'major',
    milestone: '',
    version: '',
    keywords: '',
    cc: '',
    reporter: USER,
    owner: data.components[fields.component] ?? '',
    status: 'new',
    resolution: '',
    comments: [],
    attachments: [],
    ...fields,
  });
}

async function openTicket(page: Page, number: number): Promise<void> {
  await page.locator('#proj-search').fill(`#${number}`);
  await page.locator('#proj-search').press('Enter');
  await page.waitForURL(`**/ticket/${number}`);
}

async function submitTicketChanges(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Submit changes' }).click();
  await page.waitForURL(/#comment:\d+$/);
}

async function submitNewTicket(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Create ticket' }).click();
  await page.waitForURL(/\/ticket\/\d+/);
}

export const tasks: Task<Data>[] = [
  task({
    name: 'sign in',
    kind: 'sign in',
    start: '/wiki',
    signedOut: true,
    secrets: ['password'],
    values: Object.entries(PASSWORDS).map(([user, password]) => ({ user, password })),
    async script(page, { user, password }) {
      const { host } = new URL(page.url());
      await page.goto(`http://${user}:${password}@${host}/login`);
      await page.getByText(`logged in as ${user}`).waitFor();
    },
    expected() {},
    verify: ({ text }, { user }) => assert.ok(text.includes(`logged in as ${user}`), `${user} is not logged in`),
  }),

  task({
    name: 'create a ticket',
    kind: 'create',
    start: '/wiki',
    values: [
      {
        summary: 'Keyboard has sticky keys',
        description: 'Coffee was spilled on it.',
        priority: 'minor',
        component: 'Hardware',
      },
      {
        summary: 'Newsletter bounces',
        description: 'Half of the list never gets it.',
        priority: 'critical',
        component: 'Email',
      },
      {
        summary: 'Desk phone has no dial tone',
        description: 'Since the power cut on Monday.',
        priority: 'major',
        component: 'Telephony',
      },
      {
        summary: "Can't reach the file server",
        description: 'It times out from the 2nd floor.',
        priority: 'blocker',
        component: 'Network',
      },
      {
        summary: 'Plotter prints stripes',
        description: 'Only in cyan & magenta.',
        priority: 'trivial',
        component: 'Printing',
      },
      {
        summary: 'New starter needs a login',
        description: 'Zoë joins on the first.',
        priority: 'minor',
        component: 'Accounts',
      },
    ],
    async script(page, { summary, description, priority, component }) {
      await page.getByRole('link', { name: 'New Ticket' }).click();
      await page.getByLabel('Summary:').fill(summary);
      await page.locator('#field-description').fill(description);
      await page.getByLabel('Priority:').selectOption(priority);
      await page.getByLabel('Component:').selectOption(component);
      await submitNewTicket(page);
    },
    expected: (data, values) => addTicket(data, values),
  }),

  task({
    name: 'create a milestone',
    kind: 'create',
    start: '/roadmap',
    values: [
      { name: 'Summer cleanup', description: 'Retire what nobody uses.' },
      { name: 'Phone migration', description: 'Move every desk to VoIP.' },
      { name: 'Budget 2026', description: 'Quotes are due in October.' },
      { name: 'Warehouse wifi', description: 'Cover the loading bay.' },
      { name: 'Disaster drill', description: 'Restore from backups, against the clock.' },
      { name: 'Intranet relaunch', description: 'A new home page.' },
    ],
    async script(page, { name, description }) {
      await page.getByRole('button', { name: 'Add new milestone' }).click();
      await page.getByLabel('Name').fill(name);
      await page.locator('textarea[name=description]').fill(description);
      await page.getByRole('button', { name: 'Add milestone' }).click();
      await page.getByRole('heading', { name: `Milestone ${name}` }).waitFor();
    },
    expected(data, { name, description }) {
      data.milestones[name] = description;
    },
  }),

  task({
    name: 'find a ticket and change its priority',
    kind: 'search and edit',
    start: '/wiki',
    values: [
      { summary: 'VPN drops every hour', priority: 'blocker' },
      { summary: 'Scanner saves blank pages', priority: 'minor' },
      { summary: 'Headset echoes on calls', priority: 'critical' },
      { summary: 'Raise the mailbox quota', priority: 'trivial' },
      { summary: 'Label the switch cabinet', priority: 'major' },
      { summary: 'Printer jams on heavy paper', priority: 'critical' },
    ],
    async script(page, { summary, priority }) {
      await page.locator('#proj-search').fill(summary);
      await page.getByRole('button', { name: 'Search' }).click();
      await page.getByRole('link', { name: summary }).click();
      await page.getByRole('link', { name: 'Modify Ticket' }).click();
      await page.getByLabel('Priority:').selectOption(priority);
      await submitTicketChanges(page);
    },
    expected(data, { summary, priority }) {
      ticketOf(data, summary).priority = priority;
    },
  }),

  task({
    name: 'comment on a ticket by its number',
    kind: 'search and edit',
    start: '/wiki',
    values: [
      { number: 3, comment: 'The owner has to share it again.' },
      { number: 9, comment: 'A new cable is on order.' },
      { number: 1, comment: 'Use the rear tray for now.' },
      { number: 12, comment: 'HR will send a weekly list.' },
      { number: 7, comment: 'Legal has approved the wording.' },
      { number: 15, comment: 'Firmware 2.1 seems to help.' },
    ],
    async script(page, { number, comment }) {
      await openTicket(page, number);
      await page.locator('#comment').fill(comment);
      await submitTicketChanges(page);
    },
    expected(data, { number, comment }) {
      ticketOf(data, number).comments.push(comment);
    },
  }),

  task({
    name: 'close a ticket from the list of active ones',
    kind: 'search and edit',
    start: '/report/1',
    values: [
      { summary: 'Laptop battery swells', resolution: 'fixed' },
      { summary: 'Guest wifi needs a landing page', resolution: 'wontfix' },
      { summary: 'Projector flickers in room 4', resolution: 'worksforme' },
      { summary: 'Spam filter blocks invoices', resolution: 'fixed' },
      { summary: 'Printer toner runs out unnoticed', resolution: 'duplicate' },
      { summary: 'Shared calendar is read-only', resolution: 'invalid' },
    ],
    async script(page, { summary, resolution }) {
      await page.getByRole('link', { name: summary }).click();
      await page.getByRole('link', { name: 'Modify Ticket' }).click();
      await page.getByRole('radio', { name: 'resolve' }).check();
      await page.locator('#action_resolve_resolve_resolution').selectOption(resolution);
      await submitTicketChanges(page);
    },
    expected(data, { summary, resolution }) {
      Object.assign(ticketOf(data, summary), { status: 'closed', resolution });
    },
  }),

  task({
    name: "move all of a component's tickets to a milestone",
    kind: 'bulk action',
    start: '/report',
    values: [
      { component: 'Printing', milestone: 'Office move' },
      { component: 'Telephony', milestone: 'Backlog' },
      { component: 'Network', milestone: 'Winter freeze' },
      { component: 'Accounts', milestone: 'Spring upgrade' },
      { component: 'Email', milestone: 'Security audit' },
      { component: 'Hardware', milestone: 'Backlog' },
    ],
    async script(page, { component, milestone }) {
      await page.goto(new URL(`/query?status=!closed&component=${component}`, page.url()).href);
      await page.locator('table.tickets thead').getByRole('checkbox').check();
      await page.getByRole('link', { name: 'Batch Modify' }).click();
      await page.locator('#add_batchmod_field').selectOption('Milestone');
      await page.locator('#batchmod_form select[name=batchmod_value_milestone]').selectOption(milestone);
      await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Change tickets' }).click()]);
    },
    expected(data, { component, milestone }) {
      for (const ticket of data.tickets) if (ticket.component === component) ticket.milestone = milestone;
    },
  }),

  task({
    name: 'comment on several tickets at once',
    kind: 'list of values',
    start: '/query?status=!closed',
    values: [
      { summaries: ['VPN drops every hour', 'Label the switch cabinet'], comment: 'The electrician comes on Friday.' },
      { summaries: ['Laptop battery swells'], comment: 'Covered by the warranty.' },
      {
        summaries: ['Printer jams on heavy paper', 'Scanner saves blank pages', 'Printer toner runs out unnoticed'],
        comment: 'The lease ends in June.',
      },
      { summaries: ['Raise the mailbox quota', 'Spam filter blocks invoices'], comment: 'Asked the provider.' },
      { summaries: ['Headset echoes on calls'], comment: 'Try the spare one.' },
      { summaries: ['Projector flickers in room 4', 'Laptop battery swells'], comment: 'Waiting for parts.' },
    ],
    async script(page, { summaries, comment }) {
      for (const summary of summaries) await page.getByRole('row', { name: summary }).getByRole('checkbox').check();
      await page.getByRole('link', { name: 'Batch Modify' }).click();
      await page.locator('#batchmod_value_comment').fill(comment);
      await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Change tickets' }).click()]);
    },
    expected(data, { summaries, comment }) {
      for (const summary of summaries) ticketOf(data, summary).comments.push(comment);
    },
  }),

  task({
    name: 'delete a wiki page',
    kind: 'delete',
    start: '/wiki/TitleIndex',
    values: ['OnCallRota', 'PrinterSetup', 'RemoteAccess', 'NewStarters', 'BackupPolicy', 'MeetingRooms'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.getByRole('button', { name: 'Delete page' }).click();
      await page.getByText('Are you sure you want to completely delete this page?').waitFor();
      await page.getByRole('button', { name: 'Delete page' }).click();
      await page.getByText(`The page ${name} has been deleted.`).waitFor();
    },
    expected(data, { name }) {
      delete data.wiki[name];
    },
  }),

  task({
    name: 'delete a ticket',
    kind: 'delete',
    start: '/report/1',
    values: [
      'Voicemail greeting is out of date',
      'Label the switch cabinet',
      'Printer jams on heavy paper',
      'Headset echoes on calls',
      'Shared calendar is read-only',
      'Guest wifi needs a landing page',
    ].map((summary) => ({ summary })),
    async script(page, { summary }) {
      await page.getByRole('link', { name: summary }).click();
      await page.getByRole('button', { name: 'Delete' }).click();
      await page.getByRole('button', { name: 'Delete ticket' }).click();
      await page.getByText('and all associated data removed').waitFor();
    },
    expected(data, { summary }) {
      data.tickets = data.tickets.filter((ticket) => ticket.summary !== summary);
    },
  }),

  task({
    name: 'change my name and email address',
    kind: 'settings',
    start: '/wiki',
    values: [
      { name: 'Dana Whitfield', email: 'dana@example.com' },
      { name: 'Dana W. Okafor', email: 'd.okafor@example.org' },
      { name: 'Dana Müller', email: 'mueller@example.net' },
      { name: "Dana O'Neill", email: 'oneill+trac@example.com' },
      { name: 'D. Whitfield', email: 'helpdesk@example.org' },
      { name: 'Dana Reyes', email: 'reyes@example.net' },
    ],
    async script(page, { name, email }) {
      await page.getByRole('link', { name: 'Preferences' }).click();
      await page.getByLabel('Full name:').fill(name);
      await page.getByLabel('Email address:').fill(email);
      await page.getByRole('button', { name: 'Save changes' }).click();
      await page.getByText('Your preferences have been saved.').waitFor();
    },
    expected(data, { name, email }) {
      Object.assign(data.preferences, { [`${USER} name`]: name, [`${USER} email`]: email });
    },
  }),

  task({
    name: 'grant a permission',
    kind: 'settings',
    start: '/admin',
    values: [
      { user: 'arjun', action: 'MILESTONE_CREATE' },
      { user: 'beatriz', action: 'WIKI_DELETE' },
      { user: 'chen', action: 'REPORT_ADMIN' },
      { user: 'emeka', action: 'TICKET_BATCH_MODIFY' },
      { user: 'freya', action: 'WIKI_RENAME' },
      { user: 'arjun', action: 'CONFIG_VIEW' },
    ],
    async script(page, { user, action }) {
      await page.getByRole('link', { name: 'Permissions' }).click();
      const form = page.getByRole('group', { name: 'Grant Permission' });
      await form.getByLabel('Subject:').fill(user);
      await form.getByLabel('Action:').selectOption(action);
      await form.getByRole('button', { name: 'Add' }).click();
      await page.getByText(`The subject ${user} has been granted the permission ${action}.`).waitFor();
    },
    expected(data, { user, action }) {
      data.permissions.push(`${user} ${action}`);
    },
  }),

  task({
    name: 'attach a file to a ticket',
    kind: 'upload',
    start: '/wiki',
    files: ['file'],
    values: [
      { number: 2, file: 'vpn-client.log', description: 'From the last drop' },
      { number: 10, file: 'headers.txt', description: 'Of a blocked invoice' },
      { number: 14, file: 'ports.csv', description: 'What is plugged in where' },
      { number: 6, file: 'reset-mail.txt', description: 'The mail as it arrives' },
      { number: 13, file: 'scan-settings.ini', description: 'Exported from the panel' },
      { number: 4, file: 'battery-report.txt', description: 'Taken on Tuesday' },
    ],
    async script(page, { number, file, description }) {
      await openTicket(page, number);
      await page
        .getByRole('link', { name: /^Attachments/ })
        .last()
        .click();
      await page.getByRole('button', { name: 'Attach file' }).click();
      await page.locator('input[type=file]').setInputFiles(file);
      await page.getByLabel('Description of the file').fill(description);
      await page.getByRole('button', { name: 'Add attachment' }).click();
      await page.getByRole('button', { name: 'Attach another file' }).waitFor();
    },
    expected(data, { number, file, description }) {
      ticketOf(data, number).attachments.push({ name: file, description, content: contentOf(file) });
    },
  }),

  task({
    name: "export a milestone's tickets as CSV",
    kind: 'export',
    start: '/roadmap',
    values: ['Office move', 'Security audit', 'Backlog', 'Spring upgrade', 'Winter freeze', 'Autumn refresh'].map(
      (milestone) => ({ milestone }),
    ),
    async script(page, { milestone }) {
      await page.getByRole('link', { name: `Milestone: ${milestone}` }).click();
      await page.getByRole('link', { name: 'Total number of tickets' }).click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('link', { name: 'Comma-delimited Text' }).click(),
      ]);
      await download.failure();
    },
    expected() {},
    verify({ data, downloads }, { milestone }) {
      assert.equal(downloads.length, 1, `${downloads.length} files were downloaded`);
      const exported = String(downloads[0]?.content).match(/^\d+/gm) ?? [];
      const wanted = data.tickets.filter((ticket) => ticket.milestone === milestone).map(({ number }) => number);
      assert.deepEqual(new Set(exported.map(Number)), new Set(wanted));
    },
  }),

  task({
    name: 'add a bold warning to a wiki page',
    kind: 'rich editor',
    start: '/wiki/TitleIndex',
    values: [
      { name: 'BackupPolicy', warning: 'Never reuse a tape' },
      { name: 'RemoteAccess', warning: 'Tokens expire after a year' },
      { name: 'MeetingRooms', warning: 'Room 2 is closed' },
      { name: 'PrinterSetup', warning: 'Colour costs extra' },
      { name: 'OnCallRota', warning: 'Swaps need approval' },
      { name: 'NewStarters', warning: 'Check the start date' },
    ],
    async script(page, { name, warning }) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.getByRole('button', { name: 'Edit this page' }).click();
      await page.locator('#text').press('ControlOrMeta+End');
      await page.keyboard.press('Enter');
      await page.getByTitle('Bold text').click();
      await page.keyboard.type(warning);
      await page.getByRole('button', { name: 'Submit changes' }).click();
      await page.getByText('Your changes have been saved').waitFor();
    },
    expected(data, { name, warning }) {
      data.wiki[name]?.push(`${data.wiki[name].at(-1)}\n**${warning}**`);
    },
  }),

  task({
    name: "list a milestone's tickets on a wiki page",
    kind: 'read across pages',
    start: '/roadmap',
    values: [
      { milestone: 'Office move', name: 'MoveChecklist' },
      { milestone: 'Security audit', name: 'AuditChecklist' },
      { milestone: 'Backlog', name: 'SomedayList' },
      { milestone: 'Spring upgrade', name: 'SpringChecklist' },
      { milestone: 'Winter freeze', name: 'FreezeExceptions' },
      { milestone: 'Autumn refresh', name: 'RefreshChecklist' },
    ],
    async script(page, { milestone, name }) {
      await page.goto(new URL(`/query?milestone=${milestone}&order=id&max=2`, page.url()).href);
      const summaries: string[] = [];
      for (const next = page.getByRole('link', { name: '→' }).first(); ; ) {
        summaries.push(...(await page.locator('td.summary').allInnerTexts()));
        if (!(await next.isVisible())) break;
        await Promise.all([page.waitForEvent('load'), next.click()]);
      }
      await page.goto(new URL(`/wiki/${name}`, page.url()).href);
      await page.getByRole('button', { name: 'Create this page' }).click();
      await page.locator('#text').fill(summaries.map((summary) => `* ${summary.trim()}`).join('\n'));
      await page.getByRole('button', { name: 'Submit changes' }).click();
      await page.getByText('Your changes have been saved').waitFor();
    },
    expected(data, { milestone, name }) {
      const tickets = data.tickets.filter((ticket) => ticket.milestone === milestone);
      data.wiki[name] = [tickets.map(({ summary }) => `* ${summary}`).join('\n')];
    },
  }),

  task({
    name: "open a follow-up that copies in a ticket's reporter",
    kind: 'copy between screens',
    start: '/wiki',
    values: [
      { number: 2, summary: 'Replace the VPN gateway' },
      { number: 4, summary: 'Recall that batch of laptops' },
      { number: 9, summary: 'Service the other projectors' },
      { number: 1, summary: 'Stock lighter card' },
      { number: 8, summary: 'Order toner automatically' },
      { number: 16, summary: 'Archive old mail' },
    ],
    async script(page, { number, summary }) {
      await openTicket(page, number);
      const reporter = await page.locator('td[headers=h_reporter]').innerText();
      await page.getByRole('link', { name: 'New Ticket' }).click();
      await page.getByLabel('Summary:').fill(summary);
      await page.getByLabel('Cc:').fill(reporter.trim());
      await submitNewTicket(page);
    },
    expected(data, { number, summary }) {
      addTicket(data, { summary, component: 'Accounts', cc: ticketOf(data, number).reporter });
    },
  }),

  task({
    name: 'add a component unless it exists',
    kind: 'create unless it exists',
    start: '/admin/ticket/components',
    values: [
      { name: 'Storage', owner: 'chen' },
      { name: 'Licences', owner: 'beatriz' },
      { name: 'Network', owner: 'freya' },
      { name: 'Mobile', owner: 'emeka' },
      { name: 'Printing', owner: 'arjun' },
      { name: 'Website', owner: 'freya' },
    ],
    async script(page, { name, owner }) {
      if (await page.locator('#complist').getByRole('link', { name, exact: true }).isVisible()) return;
      await page.getByLabel('Name:').fill(name);
      await page.getByLabel('Owner:').fill(owner);
      await page.getByRole('button', { name: 'Add', exact: true }).click();
      await page.getByText(`The component "${name}" has been added.`).waitFor();
    },
    expected(data, { name, owner }) {
      data.components[name] ??= owner;
    },
  }),

  task({
    name: "set or clear a ticket's keywords",
    kind: 'blank value',
    start: '/wiki',
    values: [
      { number: 5, keywords: 'reception' },
      { number: 11, keywords: 'audio sales' },
      { number: 3, keywords: '' },
      { number: 7, keywords: 'visitors' },
      { number: 13, keywords: '' },
      { number: 2, keywords: 'remote urgent' },
    ],
    async script(page, { number, keywords }) {
      await openTicket(page, number);
      await page.getByRole('link', { name: 'Modify Ticket' }).click();
      await page.getByLabel('Keywords:').fill(keywords);
      await submitTicketChanges(page);
    },
    expected(data, { number, keywords }) {
      ticketOf(data, number).keywords = keywords;
    },
  }),
];
