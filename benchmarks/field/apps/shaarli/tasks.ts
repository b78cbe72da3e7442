import assert from 'node:assert/strict';
import type { Task } from '../../app.js';
import { follow, one, remove, taskOn } from '../authoring.js';
import type { Bookmark, Data } from './server.js';
import {
  acceptNextDialog,
  beginShaare,
  bookmark,
  button,
  edit,
  field,
  link,
  OWNER,
  saveNew,
  search,
  signIn,
} from './steps.js';

const task = taskOn<Data>();

function add(data: Data, fields: Partial<Bookmark>): void {
  data.bookmarks.push({ title: '', url: '', description: '', tags: [], private: false, pinned: false, ...fields });
}

export const tasks: Task<Data>[] = [
  task({
    name: 'sign in',
    kind: 'sign in',
    start: '/login',
    signedOut: true,
    secrets: ['password'],
    // Shaarli has one account.
    values: [true, false, true, true, false, false].map((remember) => ({ ...OWNER, remember })),
    script: (page, { username, password, remember }) => signIn(page, username, password, remember),
    expected() {},
    verify: ({ text }) => assert.match(text, /\d+ private links/),
  }),
  task({
    name: 'add a bookmark',
    kind: 'create',
    start: '/',
    values: [
      {
        url: 'https://sqlite.example.org/wal',
        title: 'SQLite WAL mode',
        description: 'Readers do not block',
        tag: 'sqlite',
        hidden: false,
      },
      {
        url: 'https://intranet.example.com/on-call',
        title: 'On-call rota',
        description: 'Who has the pager',
        tag: 'ops',
        hidden: true,
      },
      {
        url: 'https://blog.example.net/2024/caching',
        title: 'Caching, explained',
        description: 'ETags and all',
        tag: 'http',
        hidden: false,
      },
      {
        url: 'https://example.org/search?q=tls',
        title: "What's new in TLS 1.3",
        description: 'A short tour',
        tag: 'security',
        hidden: false,
      },
      {
        url: 'https://hr.example.com/leave',
        title: 'Leave policy',
        description: '25 days a year',
        tag: 'people',
        hidden: true,
      },
      {
        url: 'https://git.example.org/guide-2',
        title: 'Git guide, part 2',
        description: 'Rebasing',
        tag: 'git',
        hidden: false,
      },
    ],
    async script(page, { url, title, description, tag, hidden }) {
      await beginShaare(page, url);
      await field(page, 'Private').setChecked(hidden);
      await field(page, 'Tags').fill(tag);
      await saveNew(page, title, description);
    },
    expected: (data, { tag, hidden, ...fields }) => add(data, { ...fields, tags: [tag], private: hidden }),
  }),
  task({
    name: 'post a note',
    kind: 'create',
    start: '/',
    values: [
      { title: 'Retro actions', text: 'Shorten the build\nWrite the runbook' },
      { title: 'Wifi for guests', text: 'Ask at the front desk' },
      { title: 'Reading group', text: 'Thursdays at 4pm, in **room 2**' },
      { title: 'Release checklist', text: '- tag\n- build\n- announce' },
      { title: 'Café orders', text: '3 flat whites & 1 tea' },
      { title: 'Ideas for Q3', text: 'Move the docs\n\nRetire the old proxy' },
    ],
    async script(page, { title, text }) {
      await beginShaare(page, '');
      await saveNew(page, title, text);
    },
    // A form sends its line breaks as CRLF.
    expected: (data, { title, text }) => add(data, { title, description: text.replaceAll('\n', '\r\n') }),
  }),
  task({
    name: "change a bookmark's URL",
    kind: 'search and edit',
    start: '/',
    values: [
      { title: 'Postgres guide', url: 'https://postgres.example.org/16/tutorial' },
      { title: 'Java forum', url: 'https://talk.example.com/java' },
      { title: 'Redis guide for admins', url: 'https://redis.example.org/operate' },
      { title: 'Nginx cheat sheet', url: 'https://sheets.example.net/nginx.pdf' },
      { title: 'JavaScript release notes', url: 'https://javascript.example.org/changes?year=2024' },
      { title: 'Docker guide', url: 'https://docker.example.org/get-started' },
    ],
    async script(page, { title, url }) {
      await edit(page, title);
      await field(page, 'URL').fill(url);
      await follow(button(page, 'Apply Changes'));
    },
    expected: (data, { title, url }) => Object.assign(one(data.bookmarks, { title }), { url }),
  }),
  task({
    name: 'pin a bookmark',
    kind: 'search and edit',
    start: '/',
    values: [
      'Rust guide',
      'Java cheat sheet',
      'Git forum',
      'Python guide for admins',
      'Linux guide',
      'Redis release notes',
    ].map((title) => ({ title })),
    async script(page, { title }) {
      await search(page, title);
      await link(bookmark(page, title), 'Toggle sticky').click();
      await bookmark(page, title).getByText('Sticky').waitFor();
    },
    expected: (data, { title }) => Object.assign(one(data.bookmarks, { title }), { pinned: true }),
  }),
  task({
    name: 'make all matching bookmarks private',
    kind: 'bulk action',
    start: '/',
    values: ['Redis', 'forum', 'Docker', 'admins', 'Nginx', 'Python'].map((word) => ({ word })),
    async script(page, { word }) {
      await search(page, word);
      await link(page, 'Select all').first().click();
      // The app ignores a click on the link's icon, which is where Playwright aims.
      await follow(link(page, 'Set private'), { position: { x: 60, y: 10 } });
    },
    expected(data, { word }) {
      for (const bookmark of data.bookmarks) if (bookmark.title.includes(word)) bookmark.private = true;
    },
  }),
  task({
    name: 'delete several bookmarks',
    kind: 'bulk action',
    start: '/',
    values: [
      { titles: ['Linux forum', 'Git forum'] },
      { titles: ['Java guide', 'JavaScript guide', 'Git guide'] },
      { titles: ['Linux guide for admins'] },
      { titles: ['Git cheat sheet', 'Java cheat sheet'] },
      { titles: ['Linux release notes', 'Git release notes', 'Java release notes', 'Java forum'] },
      { titles: ['JavaScript forum', 'Linux guide'] },
    ],
    async script(page, { titles }) {
      for (const title of titles) await bookmark(page, title).getByRole('checkbox').check();
      acceptNextDialog(page);
      await follow(link(page.locator('#actions'), 'Delete'));
    },
    expected(data, { titles }) {
      for (const title of titles) remove(data.bookmarks, { title });
    },
  }),
  task({
    name: 'rename a tag everywhere',
    kind: 'bulk action',
    start: '/admin/tools',
    values: [
      { from: 'docs', to: 'manuals' },
      { from: 'java', to: 'jvm' },
      { from: 'postgres', to: 'postgresql' },
      { from: 'releases', to: 'changelog' },
      { from: 'docs-admin', to: 'operations' },
      { from: 'community', to: 'help' },
    ],
    async script(page, { from, to }) {
      await follow(link(page, 'Manage tags'));
      await page.locator('#changetag').getByLabel('Tag', { exact: true }).fill(from);
      // The list of suggestions covers the next field.
      await page.keyboard.press('Escape');
      await field(page, 'New name').fill(to);
      await button(page, 'Rename tag').click();
      await page.getByText('The tag was renamed').waitFor();
    },
    expected(data, { from, to }) {
      for (const bookmark of data.bookmarks) bookmark.tags = bookmark.tags.map((tag) => (tag === from ? to : tag));
    },
  }),
  task({
    name: 'delete a bookmark',
    kind: 'delete',
    start: '/',
    values: [
      'Redis guide',
      'Java forum',
      'Nginx guide for admins',
      'Rust cheat sheet',
      'Java guide',
      'Git release notes',
    ].map((title) => ({ title })),
    async script(page, { title }) {
      await search(page, title);
      acceptNextDialog(page);
      await follow(link(bookmark(page, title), 'Delete'));
    },
    expected: (data, { title }) => remove(data.bookmarks, { title }),
  }),
  task({
    name: 'delete a tag from the tag list',
    kind: 'delete',
    start: '/tags/cloud',
    values: ['java', 'docs', 'reference', 'nginx', 'git', 'community'].map((tag) => ({ tag })),
    async script(page, { tag }) {
      await follow(link(page, 'Alphabetical').first());
      const item = page.locator('.tag-list-item').filter({ has: link(page, tag) });
      acceptNextDialog(page);
      await link(item, 'Delete').click();
      await item.waitFor({ state: 'detached' });
    },
    expected(data, { tag }) {
      for (const bookmark of data.bookmarks) bookmark.tags = bookmark.tags.filter((other) => other !== tag);
    },
  }),
  task({
    name: 'change the title, time zone and privacy',
    kind: 'settings',
    start: '/admin/tools',
    values: [
      { title: 'Platform links', continent: 'Europe', city: 'Paris', hidden: true },
      { title: 'Reading list', continent: 'Asia', city: 'Tokyo', hidden: false },
      { title: 'Ops bookmarks', continent: 'America', city: 'Chicago', hidden: true },
      { title: 'Links 2027', continent: 'Africa', city: 'Nairobi', hidden: true },
      { title: 'Bibliothèque', continent: 'Europe', city: 'Lisbon', hidden: false },
      { title: 'Useful things', continent: 'Australia', city: 'Perth', hidden: false },
    ],
    async script(page, { title, continent, city, hidden }) {
      await follow(link(page, 'Configure your Shaarli'));
      await page.getByLabel('Shaarli title').fill(title);
      await page.locator('#continent').selectOption(continent);
      await page.locator('#city').selectOption(city);
      await page.getByLabel('Private links by default').setChecked(hidden);
      await button(page, 'Save').click();
      await page.getByText('Configuration was saved').waitFor();
    },
    expected({ settings }, { title, continent, city, hidden }) {
      settings['general.title'] = title;
      settings['general.timezone'] = `${continent}/${city}`;
      settings['privacy.default_private_links'] = hidden;
    },
  }),
  task({
    name: 'export the bookmarks',
    kind: 'export',
    start: '/admin/tools',
    values: ['private', 'public', 'all', 'public', 'private', 'all'].map((selection) => ({ selection })),
    async script(page, { selection }) {
      await follow(link(page, 'Export database'));
      await page.locator(`input[name=selection][value=${selection}]`).check();
      await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
    },
    expected() {},
    verify({ data, downloads }, { selection }) {
      assert.equal(downloads.length, 1);
      const wanted = data.bookmarks.filter((each) => selection === 'all' || each.private === (selection === 'private'));
      const urls = String(downloads[0]?.content).match(/(?<=HREF=")[^"]+/g);
      assert.deepEqual(urls?.sort(), wanted.map(({ url }) => url).sort());
    },
  }),
  task({
    name: 'list the matching titles from every page in a note',
    kind: 'read across pages',
    start: '/',
    values: ['forum', 'cheat sheet', 'Redis', 'release notes', 'admins', 'Java'].map((word, index) => ({
      word,
      title: `Reading list ${index + 1}`,
    })),
    async script(page, { word, title }) {
      const titles: string[] = [];
      const older = page.locator('.paging_older').first();
      for (;;) {
        titles.push(...(await page.locator('.linklist-link').allInnerTexts()));
        if (!(await older.isVisible())) break;
        await follow(older);
      }
      await beginShaare(page, '');
      await saveNew(page, title, titles.filter((other) => other.includes(word)).join(', '));
    },
    expected(data, { word, title }) {
      const titles = data.bookmarks.map(({ title }) => title).filter((other) => other.includes(word));
      add(data, { title, description: titles.reverse().join(', ') });
    },
  }),
  task({
    name: "cite one bookmark's URL in another",
    kind: 'copy between screens',
    start: '/',
    values: [
      { from: 'Postgres guide', to: 'Postgres forum' },
      { from: 'Redis release notes', to: 'Redis guide' },
      { from: 'Java guide', to: 'JavaScript guide' },
      { from: 'Linux cheat sheet', to: 'Docker guide for admins' },
      { from: 'Rust forum', to: 'Rust guide' },
      { from: 'Git guide for admins', to: 'Git cheat sheet' },
    ],
    async script(page, { from, to }) {
      await search(page, from);
      const url = await bookmark(page, from).locator('.linklist-item-infos-url').innerText();
      await edit(page, to);
      await field(page, 'Description').fill(`See also ${url.trim()}`);
      await follow(button(page, 'Apply Changes'));
    },
    expected({ bookmarks }, { from, to }) {
      one(bookmarks, { title: to }).description = `See also ${one(bookmarks, { title: from }).url}`;
    },
  }),
  task({
    name: 'add a bookmark unless its title exists',
    kind: 'create unless it exists',
    start: '/',
    values: [
      { title: 'Kafka guide', url: 'https://kafka.example.org/intro' },
      { title: 'Redis guide', url: 'https://redis.example.org/intro' },
      { title: 'Git cheat', url: 'https://git.example.org/cheat' },
      { title: 'Kafka guide', url: 'https://kafka.example.org/start' },
      { title: 'Go forum', url: 'https://go.example.org/forum' },
      { title: 'Java forum', url: 'https://java.example.org/talk' },
    ],
    async script(page, { title, url }) {
      await search(page, title);
      if (await bookmark(page, title).isVisible()) return;
      await beginShaare(page, url);
      await saveNew(page, title, 'To read');
    },
    expected(data, { title, url }) {
      if (!data.bookmarks.some((other) => other.title === title)) add(data, { title, url, description: 'To read' });
    },
  }),
  task({
    name: "replace a bookmark's tags",
    kind: 'list of values',
    start: '/',
    values: [
      { title: 'Postgres guide', tags: ['database', 'sql'] },
      { title: 'Nginx forum', tags: ['proxy'] },
      { title: 'Rust release notes', tags: ['compiler', 'news', 'monthly'] },
      { title: 'Java guide', tags: ['jvm', 'beginners'] },
      { title: 'Docker cheat sheet', tags: ['containers', 'cli', 'print', 'ops'] },
      { title: 'Linux guide for admins', tags: ['servers', 'ops'] },
    ],
    async script(page, { title, tags }) {
      await edit(page, title);
      await field(page, 'Tags').clear();
      for (const tag of tags) await field(page, 'Tags').pressSequentially(`${tag} `);
      await field(page, 'Tags').press('Escape');
      await follow(button(page, 'Apply Changes'));
    },
    expected: (data, { title, tags }) => Object.assign(one(data.bookmarks, { title }), { tags }),
  }),
  task({
    name: 'change or clear a description',
    kind: 'blank value',
    start: '/',
    values: [
      { title: 'Python guide', description: 'Start with chapter 3' },
      { title: 'Redis forum', description: '' },
      { title: 'Java release notes', description: 'Twice a year' },
      { title: 'Git guide', description: '' },
      { title: 'Nginx guide for admins', description: 'Covers TLS & rate limits' },
      { title: 'Rust cheat sheet', description: '' },
    ],
    async script(page, { title, description }) {
      await edit(page, title);
      await field(page, 'Description').fill(description);
      await follow(button(page, 'Apply Changes'));
    },
    expected: (data, { title, description }) => Object.assign(one(data.bookmarks, { title }), { description }),
  }),
];
