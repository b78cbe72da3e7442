import assert from 'node:assert/strict';
import { contentOf, type Task } from '../../app.js';
import { follow, one, remove, taskOn } from '../authoring.js';
import { addTicket, type Data, openTickets } from './data.js';
import {
  account,
  applyToSelected,
  beginTicket,
  button,
  chooseTicketAction,
  DASHBOARD,
  emailOf,
  link,
  listLoaded,
  logIn,
  ME,
  openResponse,
  openTicket,
  pager,
  saveResponse,
  search,
  submitTicket,
  TICKET_LIST,
  ticketBox,
} from './steps.js';

const task = taskOn<Data>();

export const tasks: Task<Data>[] = [
  task({
    name: 'log in',
    kind: 'sign in',
    start: '/login/',
    signedOut: true,
    secrets: ['password'],
    values: ['kofi', 'lucia', 'marek', 'noor', 'oscar', 'ingrid'].map(account),
    script: (page, values) => logIn(page, values),
    expected() {},
    verify({ url, text }, { username }) {
      assert.equal(new URL(url).pathname, DASHBOARD);
      assert.match(text, new RegExp(`\\b${username}\\b`, 'i'));
    },
  }),

  task({
    name: 'submit a ticket',
    kind: 'create',
    start: DASHBOARD,
    values: [
      {
        queue: 'Plumbing',
        title: 'Bath plug is stuck',
        description: 'Flat 204, since Sunday.',
        priority: '4. Low',
        owner: 'kofi',
      },
      {
        queue: 'Heating',
        title: 'No hot water',
        description: 'The whole east wing.',
        priority: '1. Critical',
        owner: 'lucia',
      },
      {
        queue: 'Grounds',
        title: 'Fence panel blew down',
        description: 'Behind the garages.',
        priority: '2. High',
        owner: 'oscar',
      },
      {
        queue: 'Electrics',
        title: 'Porch sensor never fires',
        description: "It's dark by five.",
        priority: '3. Normal',
        owner: 'marek',
      },
      {
        queue: 'Carpentry',
        title: 'Shelf came off the wall',
        description: 'Needs 2 plugs & screws.',
        priority: '5. Very Low',
        owner: 'noor',
      },
      {
        queue: 'Cleaning',
        title: 'Oil on the car park',
        description: 'Bay 12, by the café.',
        priority: '2. High',
        owner: 'ingrid',
      },
    ],
    async script(page, { queue, title, description, priority, owner }) {
      await beginTicket(page, queue, title, description);
      await page.getByLabel('Priority').selectOption(priority);
      await page.getByLabel('Case owner').selectOption(owner);
      await submitTicket(page, title);
    },
    expected: (data, values) => addTicket(data, { ...values, submitter: emailOf(ME) }),
  }),

  task({
    name: 'save a search as a query',
    kind: 'create',
    start: DASHBOARD,
    values: [
      { keywords: 'boiler', title: 'Plant room', shared: true },
      { keywords: 'window', title: 'For the glazier', shared: true },
      { keywords: 'gutter', title: 'Roof jobs', shared: false },
      { keywords: 'alarm', title: 'Fire safety', shared: true },
      { keywords: 'damp', title: 'Survey notes', shared: false },
      { keywords: 'lift', title: 'Service contract', shared: true },
    ],
    async script(page, { keywords, title, shared }) {
      await search(page, keywords);
      await listLoaded(page);
      await page.locator('#queries').click();
      await page.getByLabel('Query Name').fill(title);
      await page.getByLabel('Share this query').setChecked(shared);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      await page.getByText('You are currently viewing saved query').waitFor();
    },
    expected(data, values) {
      data.savedQueries.push({ ...values, user: ME });
    },
  }),

  task({
    name: "change a ticket's queue and priority",
    kind: 'search and edit',
    start: DASHBOARD,
    values: [
      { title: 'Pipes knock at dawn', queue: 'Plumbing', priority: '2. High' },
      { title: 'Gate latch is rusted', queue: 'Carpentry', priority: '3. Normal' },
      { title: 'Thermostat shows an error', queue: 'Electrics', priority: '1. Critical' },
      { title: 'Moss on the front steps', queue: 'Cleaning', priority: '4. Low' },
      { title: 'Bin store smells', queue: 'Grounds', priority: '5. Very Low' },
      { title: 'Damp patch under the sink', queue: 'Heating', priority: '3. Normal' },
    ],
    async script(page, { title, queue, priority }) {
      await openTicket(page, title);
      await chooseTicketAction(page, 'Edit');
      await page.getByLabel('Queue', { exact: true }).selectOption(queue);
      await page.getByLabel('Priority').selectOption(priority);
      await follow(button(page, 'Save Changes'));
    },
    expected(data, { title, queue, priority }) {
      Object.assign(one(data.tickets, { title }), { queue, priority });
    },
  }),

  task({
    name: 'resolve a ticket with a comment',
    kind: 'search and edit',
    start: DASHBOARD,
    values: [
      { title: 'Kitchen tap drips', comment: 'Fitted a new cartridge.' },
      { title: 'Smoke alarm chirps', comment: 'Changed the battery.' },
      { title: 'Banister wobbles', comment: 'Tightened all four brackets.' },
      { title: 'Gutter overflows', comment: 'Cleared out the leaves.' },
      { title: 'Radiator stays cold', comment: 'Bled it and freed the valve.' },
      { title: 'Graffiti in the lift', comment: 'Came off with solvent.' },
    ],
    async script(page, { title, comment }) {
      await openTicket(page, title);
      await openResponse(page);
      await page.getByLabel('Comment / Resolution').fill(comment);
      await page.getByRole('radio', { name: 'Resolved' }).check();
      await saveResponse(page);
    },
    expected(data, { title, comment }) {
      const ticket = one(data.tickets, { title });
      Object.assign(ticket, { status: 'Resolved', resolution: comment });
      ticket.comments.push({ text: comment, isPublic: true });
    },
  }),

  task({
    name: 'close every open ticket in a queue',
    kind: 'bulk action',
    start: TICKET_LIST,
    values: ['Grounds', 'Heating', 'Cleaning', 'Plumbing', 'Carpentry', 'Electrics'].map((queue) => ({ queue })),
    async script(page, { queue }) {
      await listLoaded(page);
      await page.locator('#advanced-filters').click();
      await page.getByRole('button', { name: 'Queue', exact: true }).click();
      await page.getByRole('checkbox', { name: queue }).check();
      await follow(button(page, 'Apply Filters'));
      await listLoaded(page);
      await button(page, 'Actions').click();
      await page.locator('#select_all_btn').click();
      await applyToSelected(page, "Close (Don't Send E-Mail)");
    },
    expected(data, { queue }) {
      for (const ticket of openTickets(data)) if (ticket.queue === queue) ticket.status = 'Closed';
    },
  }),

  task({
    name: 'assign several tickets to a colleague',
    kind: 'list of values',
    start: TICKET_LIST,
    values: [
      { titles: ['Kitchen tap drips', 'Graffiti in the lift'], owner: 'marek' },
      { titles: ['Boiler loses pressure', 'Stairwell light is out'], owner: 'lucia' },
      { titles: ['Hedge blocks the footpath'], owner: 'noor' },
      { titles: ['Radiator stays cold', 'Shower drains slowly', 'Sash window will not shut'], owner: 'oscar' },
      { titles: ['Wardrobe door hangs loose', 'Intercom buzzes all night'], owner: 'kofi' },
      { titles: ['Graffiti in the lift'], owner: 'ingrid' },
    ],
    async script(page, { titles, owner }) {
      for (const title of titles) await ticketBox(page, title).check();
      await button(page, 'Actions').click();
      await applyToSelected(page, owner);
    },
    expected(data, { titles, owner }) {
      for (const title of titles) one(data.tickets, { title }).owner = owner;
    },
  }),

  task({
    name: 'delete a ticket',
    kind: 'delete',
    start: DASHBOARD,
    values: [
      'Skylight needs a wash',
      'Floorboard is cracked',
      'Shower drains slowly',
      'Intercom buzzes all night',
      'Carpet is stained on the landing',
      'Wardrobe door hangs loose',
    ].map((title) => ({ title })),
    async script(page, { title }) {
      await openTicket(page, title);
      await chooseTicketAction(page, 'Delete');
      await follow(button(page, 'Yes I Understand'));
    },
    expected: (data, { title }) => remove(data.tickets, { title }),
  }),

  task({
    name: 'change my page size and notifications',
    kind: 'settings',
    start: DASHBOARD,
    values: [
      { perPage: 50, mailOnChange: false },
      { perPage: 25, mailOnChange: true },
      { perPage: 100, mailOnChange: false },
      { perPage: 10, mailOnChange: false },
      { perPage: 50, mailOnChange: true },
      { perPage: 25, mailOnChange: false },
    ],
    async script(page, { perPage, mailOnChange }) {
      await page.locator('#userDropdown').click();
      await follow(link(page, 'User Settings'));
      await page.getByLabel('E-mail me on ticket change?').setChecked(mailOnChange);
      await page.getByLabel('Number of tickets to show per page').selectOption(String(perPage));
      await follow(button(page, 'Save Changes'));
    },
    expected(data, values) {
      Object.assign(one(data.preferences, { user: ME }), values);
    },
  }),

  task({
    name: 'attach a file to a ticket',
    kind: 'upload',
    start: DASHBOARD,
    files: ['file'],
    values: [
      { title: 'Socket sparks in the hall', file: 'circuit-test.txt', comment: 'Readings from this morning.' },
      { title: 'Floorboard is cracked', file: 'timber-quote.pdf', comment: 'The cheaper of two offers.' },
      { title: 'Boiler loses pressure', file: 'gauge-log.txt', comment: 'A week of figures.' },
      { title: 'Gate latch is rusted', file: 'parts-order.pdf', comment: 'Arrives on Thursday.' },
      { title: 'Pipes knock at dawn', file: 'diary.txt', comment: 'Kept by the tenant.' },
      { title: 'Skylight needs a wash', file: 'ladder-permit.doc', comment: 'Signed by the warden.' },
    ],
    async script(page, { title, file, comment }) {
      await openTicket(page, title);
      await openResponse(page);
      await page.getByLabel('Comment / Resolution').fill(comment);
      await button(page, 'Attach File(s)').click();
      await page.locator('#file0').setInputFiles(file);
      await saveResponse(page);
    },
    expected(data, { title, file, comment }) {
      const { comments, attachments } = one(data.tickets, { title });
      comments.push({ text: comment, isPublic: true });
      attachments.push({ name: file, content: contentOf(file) });
    },
  }),

  task({
    name: 'download the email attached to a ticket',
    kind: 'export',
    start: DASHBOARD,
    values: [
      'Radiator stays cold',
      'Gutter overflows',
      'Bin store smells',
      'Banister wobbles',
      'Hedge blocks the footpath',
      'Boiler loses pressure',
    ].map((title) => ({ title })),
    async script(page, { title }) {
      await openTicket(page, title);
      const [download] = await Promise.all([page.waitForEvent('download'), link(page, '.eml').first().click()]);
      await download.path();
    },
    expected() {},
    verify({ data, downloads }, { title }) {
      const saved = downloads.map(({ name, content }) => ({ name, content: String(content) }));
      assert.deepEqual(saved, one(data.tickets, { title }).attachments);
    },
  }),

  task({
    name: "open a ticket that lists a colleague's open jobs",
    kind: 'read across pages',
    start: TICKET_LIST,
    values: [
      { owner: 'kofi', queue: 'Plumbing', title: 'Cover for a week of leave' },
      { owner: 'marek', queue: 'Electrics', title: 'Jobs for the contractor' },
      { owner: 'oscar', queue: 'Grounds', title: 'Before the frost' },
      { owner: 'lucia', queue: 'Heating', title: 'Hand over to the night shift' },
      { owner: 'noor', queue: 'Carpentry', title: 'Plan the next round' },
      { owner: 'ingrid', queue: 'Cleaning', title: 'Share out among the team' },
    ],
    async script(page, { owner, queue, title }) {
      const jobs: string[] = [];
      const next = pager(page, 'Next');
      await listLoaded(page);
      // The list reopens at the page where it was left.
      if (await pager(page, 'First').isEnabled()) await pager(page, 'First').click();
      for (let first = 1; ; first += 10) {
        await page.getByText(`Showing ${first} to`).waitFor();
        const rows = page.getByRole('row').filter({ has: page.locator('td:nth-child(5)', { hasText: owner }) });
        jobs.push(...(await rows.getByRole('link').allInnerTexts()));
        if (await next.isDisabled()) break;
        await next.click();
      }
      await beginTicket(page, queue, title, jobs.join('; '));
      await submitTicket(page, title);
    },
    expected(data, { owner, queue, title }) {
      const jobs = openTickets(data).filter((ticket) => ticket.owner === owner);
      const description = jobs.map((job) => `${job.number}. ${job.title}`).join('; ');
      addTicket(data, { queue, title, description, submitter: emailOf(ME) });
    },
  }),

  task({
    name: 'open a second ticket for the same tenant',
    kind: 'copy between screens',
    start: DASHBOARD,
    values: [
      { source: 'Damp patch under the sink', queue: 'Carpentry', title: 'Replace the cupboard base' },
      { source: 'Socket sparks in the hall', queue: 'Cleaning', title: 'Wipe off the soot' },
      { source: 'Gutter overflows', queue: 'Plumbing', title: 'Rod the downpipe' },
      { source: 'Shower drains slowly', queue: 'Electrics', title: 'Test the extractor fan' },
      { source: 'Sash window will not shut', queue: 'Heating', title: 'Lend a spare heater' },
      { source: 'Bin store smells', queue: 'Grounds', title: 'Move the compost' },
    ],
    async script(page, { source, queue, title }) {
      await openTicket(page, source);
      const tenant = await page.getByLabel('Submitter email').inputValue();
      await beginTicket(page, queue, title, 'Found during a visit.');
      await page.getByLabel('Submitter E-Mail Address').fill(tenant);
      await submitTicket(page, title);
    },
    expected(data, { source, queue, title }) {
      const { submitter } = one(data.tickets, { title: source });
      addTicket(data, { queue, title, description: 'Found during a visit.', submitter });
    },
  }),

  task({
    name: 'ignore an address unless it is ignored already',
    kind: 'create unless it exists',
    start: '/ignore/',
    values: [
      { name: 'Bounces', address: 'daemon@mail.example' },
      { name: 'Meter readings', address: 'auto@energy.example' },
      { name: 'Courier', address: 'tracking@parcels.example' },
      { name: 'Estate agents', address: '*@lettings.example' },
      { name: 'Adverts', address: '*@offers.example' },
      { name: 'Surveys', address: 'feedback@polls.example' },
    ],
    async script(page, { name, address }) {
      const listed = page.getByRole('cell', { name: address, exact: true });
      if (await listed.isVisible()) return;
      await follow(link(page, 'Add an Email'));
      await page.getByLabel('Name').fill(name);
      await page.getByLabel('E-Mail Address').fill(address);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      await listed.waitFor();
    },
    expected({ ignored }, { name, address }) {
      if (!ignored.some((entry) => entry.address === address)) ignored.push({ name, address, keep: false, queues: [] });
    },
  }),

  task({
    name: "correct or remove a submitter's address",
    kind: 'blank value',
    start: DASHBOARD,
    values: [
      { title: 'Stairwell light is out', submitter: 'caretaker@example.net' },
      { title: 'Banister wobbles', submitter: 'e.varga@example.net' },
      { title: 'Graffiti in the lift', submitter: '' },
      { title: 'Smoke alarm chirps', submitter: 'ulrich+flat@example.org' },
      { title: 'Moss on the front steps', submitter: '' },
      { title: 'Kitchen tap drips', submitter: 'j.abbott@example.net' },
    ],
    async script(page, { title, submitter }) {
      await openTicket(page, title);
      await chooseTicketAction(page, 'Edit');
      await page.getByLabel('Submitter E-Mail').fill(submitter);
      await follow(button(page, 'Save Changes'));
    },
    expected(data, { title, submitter }) {
      one(data.tickets, { title }).submitter = submitter;
    },
  }),
];
