import assert from 'node:assert/strict';
import { contentOf, type Task } from '../../app.js';
import { one, remove, taskOn } from '../authoring.js';
import { type Data, hashOf } from './data.js';
import { button, CONTACTS, field, link, open, PAGES, publish, row, search, signIn, submit } from './steps.js';

const task = taskOn<Data>();

export const tasks: Task<Data>[] = [
  task({
    name: 'sign in as an editor',
    kind: 'sign in',
    start: '/admin/login/',
    signedOut: true,
    secrets: ['password'],
    values: [
      { username: 'ana.lee', password: 'tide-ana-42' },
      { username: 'ben.leeson', password: 'tide-ben-42' },
      { username: 'chloe.novak', password: 'tide-chloe-42' },
      { username: 'dev.okafor', password: 'tide-dev-42' },
      { username: 'erin.lee', password: 'tide-erin-42' },
      { username: 'farid.novak', password: 'tide-farid-42' },
    ],
    script: (page, { username, password }) => signIn(page, username, password),
    expected() {},
    verify({ data, text }, { username }) {
      const { first, last } = one(data.users, { username });
      assert.match(text, new RegExp(`${first} ${last}\\b`));
    },
  }),
  task({
    name: 'add a contact',
    kind: 'create',
    start: CONTACTS,
    values: [
      { name: 'Grace Mbeki', team: 'Parks', phone: '01632 960011' },
      { name: "Hugh O'Neill", team: 'Transport', phone: '01632 960458' },
      { name: 'Inès Duval', team: 'Housing', phone: '+44 1632 960772' },
      { name: 'Jon Park', team: 'Planning', phone: '01632 960305' },
      { name: 'Kavya Rao-Smith', team: 'Parks', phone: '01632 960940' },
      { name: 'Ana Leeds', team: 'Housing', phone: '07700 900126' },
    ],
    async script(page, { name, team, phone }) {
      await open(page, 'Add contact');
      await field(page, 'Name').fill(name);
      await page.getByRole('combobox', { name: 'Team' }).selectOption(team);
      await field(page, 'Phone').fill(phone);
      await submit(page, 'Save');
    },
    expected: (data, contact) => data.contacts.push(contact),
  }),
  task({
    name: 'publish a new article',
    kind: 'create',
    start: PAGES.news,
    values: [
      { title: 'Bin days change in May', summary: 'Collections move to Tuesdays' },
      { title: 'New cycle lane opens', summary: 'Two miles, from the docks to the station' },
      { title: 'Council tax 2027', summary: 'Bills rise by 2.9%' },
      { title: 'Swimming pool reopens', summary: 'Free entry for under-16s' },
      { title: 'Flood warning lifted', summary: 'All roads are open again' },
      { title: 'Ashgrove library cafe', summary: 'Tea & cake from 10am' },
    ],
    async script(page, { title, summary }) {
      await open(page, 'Add child page');
      await open(page, 'Article');
      await field(page, 'Title').fill(title);
      await field(page, 'Summary').fill(summary);
      // The slug is required, and is filled in a moment after the title is left.
      await page.waitForFunction("document.querySelector('#id_slug').value");
      await publish(page);
    },
    expected(data, { title, summary }) {
      const slug = title.toLowerCase().replaceAll(' ', '-');
      const blanks = { body: '', seoTitle: '', description: '', inMenus: false, locked: false };
      data.pages.push({ title, slug, summary, parent: 'News', status: 'live', ...blanks });
    },
  }),
  task({
    name: 'add a user with a role',
    kind: 'create',
    start: '/admin/users/',
    secrets: ['password'],
    values: [
      { username: 'gmbeki', first: 'Grace', last: 'Mbeki', password: 'quay-lantern-81', group: 'Editors' },
      { username: 'honeill', first: 'Hugh', last: "O'Neill", password: 'Rope&anchor7', group: 'Moderators' },
      { username: 'iduval', first: 'Inès', last: 'Duval', password: 'marée haute 19', group: 'Translators' },
      { username: 'jpark', first: 'Jon', last: 'Park', password: 'gull-pier-305', group: 'Authors' },
      { username: 'krao', first: 'Kavya', last: 'Rao', password: 'North.Star.66', group: 'Editors' },
      { username: 'lchen', first: 'Li', last: 'Chen', password: 'slipway_2027', group: 'Authors' },
    ].map((user) => ({ ...user, email: `${user.username}@example.org` })),
    async script(page, { username, email, first, last, password, group }) {
      await open(page, 'Add a user');
      await field(page, 'Username').fill(username);
      await field(page, 'Email').fill(email);
      await field(page, 'First Name').fill(first);
      await field(page, 'Last Name').fill(last);
      await field(page, 'Password*').fill(password);
      await field(page, 'Password confirmation').fill(password);
      await page.getByRole('tablist').getByRole('tab', { name: 'Roles' }).click();
      await page.getByRole('checkbox', { name: group }).check();
      await submit(page, 'Create');
    },
    expected(data, { password, group, ...user }) {
      data.users.push({ ...user, password: hashOf(password), groups: [group], active: true, admin: false });
    },
  }),
  task({
    name: 'redirect a path to a page',
    kind: 'create',
    start: '/admin/redirects/',
    values: [
      { from: '/books', to: 'Ashgrove library' },
      { from: '/opening-times', to: 'Bankside library hours' },
      { from: '/stalls', to: 'Dockyard market' },
      { from: '/closures', to: 'Elm Park roadworks' },
      { from: '/saturday', to: 'Castle Hill market day' },
      { from: '/traffic/latest', to: 'Ferry Road roadworks update' },
    ],
    async script(page, { from, to }) {
      await open(page, 'Add redirect');
      await field(page, 'Redirect from').fill(from);
      await button(page, 'Choose a page').click();
      const chooser = page.getByRole('dialog');
      await chooser.getByLabel('Search term').fill(to);
      await chooser.getByRole('link', { name: to, exact: true }).click();
      await submit(page, 'Create');
    },
    expected: (data, { from, to }) => data.redirects.push({ from, to, permanent: true, site: null }),
  }),
  task({
    name: "change a user's email",
    kind: 'search and edit',
    start: '/admin/users/',
    values: [
      { name: 'Ana Lee', email: 'ana@parks.example.org' },
      { name: 'Ben Leeson', email: 'b.leeson@example.com' },
      { name: 'Farid Okafor', email: 'farid+web@example.org' },
      { name: 'Chloe Lee', email: 'chloe@housing.example.org' },
      { name: 'Erin Novak', email: 'enovak@example.net' },
      { name: 'Dev Lee', email: 'dev.lee2@example.org' },
    ],
    async script(page, { name, email }) {
      await search(page, name.split(' ')[0] ?? name);
      await open(page, name);
      await field(page, 'Email').fill(email);
      await submit(page, 'Save');
    },
    expected(data, { name, email }) {
      one(data.users, { username: name.toLowerCase().replace(' ', '.') }).email = email;
    },
  }),
  task({
    name: 'describe a page for search engines',
    kind: 'search and edit',
    start: PAGES.news,
    values: [
      { title: 'Ashgrove library', description: 'Books, computers and study space', inMenus: true },
      { title: 'Dockyard roadworks', description: 'Diversions until June', inMenus: false },
      { title: 'Elm Park library hours', description: 'Open 9-5, Monday to Saturday', inMenus: true },
      { title: 'Bankside roadworks update', description: 'The bridge has reopened', inMenus: true },
      { title: 'Ferry Road library', description: "Children's story time & more", inMenus: false },
      { title: 'Castle Hill roadworks', description: 'Resurfacing at night', inMenus: true },
    ],
    async script(page, { title, description, inMenus }) {
      await search(page, title);
      await open(page, title);
      await page.getByRole('tab', { name: 'Promote' }).click();
      await field(page, 'Meta description').fill(description);
      await page.getByRole('checkbox', { name: 'Show in menus' }).setChecked(inMenus);
      await publish(page);
    },
    expected: (data, { title, ...changes }) => Object.assign(one(data.pages, { title }), changes),
  }),
  task({
    name: 'unpublish several pages',
    kind: 'bulk action',
    start: PAGES.news,
    values: [
      { titles: ['Ashgrove roadworks', 'Bankside roadworks'] },
      { titles: ['Dockyard library', 'Dockyard library hours', 'Dockyard roadworks update'] },
      { titles: ['Elm Park library'] },
      { titles: ['Ferry Road roadworks update', 'Castle Hill roadworks update'] },
      { titles: ['Ashgrove library hours', 'Bankside library hours', 'Elm Park library hours', 'Ferry Road library'] },
      { titles: ['Castle Hill library', 'Elm Park roadworks'] },
    ],
    async script(page, { titles }) {
      for (const title of titles) await row(page, title).getByRole('checkbox').check();
      await open(page, 'Unpublish selected pages');
      await submit(page, 'Yes, unpublish');
    },
    expected(data, { titles }) {
      for (const title of titles) one(data.pages, { title }).status = 'draft';
    },
  }),
  task({
    name: 'file all matching documents in a collection',
    kind: 'bulk action',
    start: '/admin/documents/',
    values: [
      { word: 'Ashgrove', collection: 'Minutes' },
      { word: 'survey', collection: 'Forms' },
      { word: 'Dockyard', collection: 'Minutes archive' },
      { word: 'draft', collection: 'Minutes' },
      { word: 'Ferry', collection: 'Forms' },
      { word: 'map', collection: 'Minutes archive' },
    ],
    async script(page, { word, collection }) {
      await search(page, word);
      for (const box of await page.getByRole('checkbox', { name: 'Select', exact: true }).all()) await box.check();
      await open(page, 'Add selected documents to collection');
      await page.getByRole('combobox', { name: 'Collection' }).selectOption({ label: collection });
      await submit(page, 'Yes, add');
    },
    expected(data, { word, collection }) {
      for (const document of data.documents) if (document.title.includes(word)) document.collection = collection;
    },
  }),
  task({
    name: 'delete an event',
    kind: 'delete',
    start: PAGES.events,
    values: [
      { title: 'Ashgrove market' },
      { title: 'Bankside market day' },
      { title: 'Ferry Road market' },
      { title: 'Dockyard market' },
      { title: 'Elm Park market day' },
      { title: 'Castle Hill market' },
    ],
    async script(page, { title }) {
      await button(page, `More options for '${title}'`).click();
      await page.getByRole('link', { name: /^Delete/ }).click();
      await submit(page, 'Yes, delete it');
    },
    expected: (data, { title }) => remove(data.pages, { title }),
  }),
  task({
    name: 'change account preferences',
    kind: 'settings',
    start: '/admin/',
    values: [
      { timeZone: 'Europe/London', theme: 'Dark', notify: false },
      { timeZone: 'Asia/Tokyo', theme: 'Light', notify: true },
      { timeZone: 'America/Chicago', theme: 'Dark', notify: true },
      { timeZone: 'Europe/Lisbon', theme: 'Light', notify: false },
      { timeZone: 'Africa/Nairobi', theme: 'Dark', notify: false },
      { timeZone: 'Australia/Perth', theme: 'Light', notify: true },
    ],
    async script(page, { timeZone, theme, notify }) {
      await page.getByRole('main').getByRole('link', { name: 'Account', exact: true }).click();
      await page.getByLabel('Current time zone').selectOption(timeZone);
      await page.getByLabel('Admin theme').selectOption({ label: theme });
      await page.getByRole('tab', { name: 'Notifications' }).click();
      // The checkbox lies under the drawing of a switch.
      await page.getByLabel('Approved notifications').setChecked(notify, { force: true });
      await submit(page, 'Save');
    },
    expected(data, { timeZone, theme, notify }) {
      Object.assign(data.preferences, { timeZone, theme: theme.toLowerCase(), onApproved: notify });
    },
  }),
  task({
    name: 'upload a document',
    kind: 'upload',
    start: '/admin/documents/',
    files: ['file'],
    values: [
      { file: 'minutes-january.txt', title: 'January minutes' },
      { file: 'fees.csv', title: 'Fees and charges' },
      { file: 'allotment_rules.txt', title: 'Allotment rules' },
      { file: 'bus-times-2027.csv', title: 'Bus times, 2027' },
      { file: 'notice.txt', title: 'Notice of election' },
      { file: 'grants.csv', title: 'Ashgrove grants' },
    ],
    async script(page, { file, title }) {
      await open(page, 'Add a document');
      await page.locator('input[type=file]').setInputFiles(file);
      await field(page, 'Title').fill(title);
      await button(page, 'Update').click();
      await page.getByRole('status').getByText('Document updated').waitFor();
    },
    expected(data, { file, title }) {
      data.documents.push({ title, file, content: contentOf(file), collection: 'Root', tags: [] });
    },
  }),
  task({
    name: 'export matching redirects',
    kind: 'export',
    start: '/admin/redirects/',
    values: ['ashgrove', 'permits', 'dockyard', 'elm-park', 'ferry', 'bankside'].map((word) => ({ word })),
    async script(page, { word }) {
      await search(page, word);
      await button(page, 'Actions').click();
      await Promise.all([page.waitForEvent('download'), link(page, 'Download CSV').click()]);
    },
    expected() {},
    verify({ data, downloads }, { word }) {
      assert.equal(downloads.length, 1);
      const wanted = data.redirects.map(({ from }) => from).filter((from) => from.includes(word));
      assert.deepEqual(
        String(downloads[0]?.content)
          .match(/^\/[^,]+/gm)
          ?.sort(),
        wanted.sort(),
      );
    },
  }),
  task({
    name: "rewrite an article's body",
    kind: 'rich editor',
    start: PAGES.events,
    values: [
      { title: 'Ashgrove market', text: 'Forty stalls of local food.', warning: 'No parking on site.' },
      { title: 'Bankside market day', text: 'Music starts at noon.', warning: 'Cash only.' },
      { title: 'Dockyard market', text: 'Fresh fish from 6am.', warning: 'Closed in high winds.' },
      { title: 'Elm Park market', text: 'Plants, seeds and tools.', warning: 'Keep dogs on a lead.' },
      { title: 'Ferry Road market day', text: 'Antiques and books.', warning: 'The road is shut all day.' },
      { title: 'Castle Hill market', text: 'Crafts in the courtyard.', warning: 'Steep steps.' },
    ],
    async script(page, { title, text, warning }) {
      await open(page, title);
      const editor = page.getByRole('region', { name: 'Body' }).getByRole('textbox');
      await editor.click();
      await editor.press('ControlOrMeta+a');
      await editor.pressSequentially(text);
      await editor.press('Enter');
      await editor.press('ControlOrMeta+b');
      await editor.pressSequentially(warning);
      // The editor copies its text into the form a moment after the last key.
      await page.locator(`input[name=body][value*="${warning}"]`).waitFor({ state: 'attached' });
      await publish(page);
    },
    expected(data, { title, text, warning }) {
      one(data.pages, { title }).body = `<p>${text}</p><p><b>${warning}</b></p>`;
    },
  }),
  task({
    name: 'page through the contacts and move one to another team',
    kind: 'read across pages',
    start: CONTACTS,
    values: [
      { name: 'Farid Lee', team: 'Transport' },
      { name: 'Ben Novak', team: 'Parks' },
      { name: 'Farid Okafor', team: 'Housing' },
      { name: 'Erin Lee', team: 'Planning' },
      { name: 'Farid Leeson', team: 'Planning' },
      { name: 'Farid Novak', team: 'Parks' },
    ],
    async script(page, { name, team }) {
      for (let next = 2; !(await link(page, name).isVisible()); next++) {
        await link(page, 'Next').click();
        await page.getByText(`Page ${next} of`).waitFor();
      }
      await open(page, name);
      await page.getByRole('combobox', { name: 'Team' }).selectOption(team);
      await submit(page, 'Save');
    },
    expected: (data, { name, team }) => Object.assign(one(data.contacts, { name }), { team }),
  }),
  task({
    name: "put a contact's phone number in an event's summary",
    kind: 'copy between screens',
    start: CONTACTS,
    values: [
      { name: 'Ana Lee', title: 'Ashgrove market' },
      { name: 'Ben Leeson', title: 'Bankside market day' },
      { name: 'Chloe Okafor', title: 'Dockyard market' },
      { name: 'Dev Lee', title: 'Elm Park market day' },
      { name: 'Erin Novak', title: 'Ferry Road market' },
      { name: 'Ana Leeson', title: 'Castle Hill market' },
    ],
    async script(page, { name, title }) {
      await open(page, name);
      const phone = await field(page, 'Phone').inputValue();
      await page.getByRole('complementary', { name: 'Sidebar' }).getByRole('textbox').fill(title);
      await page.keyboard.press('Enter');
      await open(page, title);
      await field(page, 'Summary').fill(`To book a stall, call ${phone}`);
      await publish(page);
    },
    expected(data, { name, title }) {
      one(data.pages, { title }).summary = `To book a stall, call ${one(data.contacts, { name }).phone}`;
    },
  }),
  task({
    name: 'add a collection unless it exists',
    kind: 'create unless it exists',
    start: '/admin/collections/',
    values: ['Agendas', 'Minutes', 'Form', 'Agendas', 'Press photos', 'Forms'].map((name) => ({ name })),
    async script(page, { name }) {
      if (await link(page, name).isVisible()) return;
      await open(page, 'Add a collection');
      await field(page, 'Name').fill(name);
      await page.getByLabel('Parent').selectOption({ label: 'Root' });
      await submit(page, 'Create');
    },
    expected(data, { name }) {
      if (!data.collections.some((other) => other.name === name)) data.collections.push({ name, parent: 'Root' });
    },
  }),
  task({
    name: 'tag a document',
    kind: 'list of values',
    start: '/admin/documents/',
    values: [
      { title: 'Ashgrove budget', tags: ['finance', 'approved'] },
      { title: 'Bankside map', tags: ['planning'] },
      { title: 'Dockyard survey', tags: ['consultation', 'residents', 'harbour'] },
      { title: 'Castle Hill budget draft', tags: ['finance', 'draft'] },
      { title: 'Elm Park map', tags: ['parks', 'trees', 'paths', 'planning'] },
      { title: 'Bankside budget', tags: ['audit', 'finance'] },
    ],
    async script(page, { title, tags }) {
      await open(page, title);
      const input = page.locator('.tagit-new input');
      for (const tag of tags) {
        await input.fill(tag);
        await input.press('Enter');
      }
      await submit(page, 'Save');
    },
    expected: (data, { title, tags }) => Object.assign(one(data.documents, { title }), { tags: tags.toSorted() }),
  }),
  task({
    name: "change or clear a contact's phone number",
    kind: 'blank value',
    start: CONTACTS,
    values: [
      { name: 'Ana Novak', phone: '01632 960555' },
      { name: 'Ben Lee', phone: '' },
      { name: 'Chloe Leeson', phone: '07700 900431' },
      { name: 'Dev Okafor', phone: '' },
      { name: 'Erin Lee', phone: '01632 960018' },
      { name: 'Chloe Lee', phone: '' },
    ],
    async script(page, { name, phone }) {
      await open(page, name);
      await field(page, 'Phone').fill(phone);
      await submit(page, 'Save');
    },
    expected: (data, { name, phone }) => Object.assign(one(data.contacts, { name }), { phone }),
  }),
];
