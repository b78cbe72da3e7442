import assert from 'node:assert/strict';
import { contentOf, type Task } from '../../app.js';
import { one, remove, taskOn } from '../authoring.js';
import type { Data } from './data.js';
import {
  button,
  chooseFromMore,
  content,
  follow,
  HOME,
  heading,
  link,
  pathOf,
  save,
  scriptsLoaded,
  search,
  signIn,
  source,
} from './steps.js';

const task = taskOn<Data>();

function create(data: Data, title: string, text: string, summary: string): void {
  data.pages.push({ title, text, edits: [summary], protection: [] });
}

function edit(data: Data, title: string, summary: string, change: (text: string) => string): void {
  const page = one(data.pages, { title });
  page.text = change(page.text);
  page.edits.push(summary);
}

export const tasks: Task<Data>[] = [
  task({
    name: 'log in',
    kind: 'sign in',
    start: pathOf('Special:UserLogin'),
    signedOut: true,
    secrets: ['password'],
    values: [
      { username: 'Ana Lee', password: 'bench-ana-4217' },
      { username: 'Ben Leeson', password: 'bench-ben-4217' },
      { username: 'Chloe Novak', password: 'bench-chloe-4217' },
      { username: 'Dev Lee', password: 'bench-dev-4217' },
      { username: 'Ana Novak', password: 'bench-ana-4217' },
      { username: 'Chloe Leeson', password: 'bench-chloe-4217' },
    ],
    script: (page, { username, password }) => signIn(page, username, password),
    expected() {},
    verify: ({ text }, { username }) => assert.match(text, new RegExp(`${username}\\b[^]*Log out`)),
  }),
  task({
    name: 'create a page',
    kind: 'create',
    start: HOME,
    values: [
      { title: 'Waste disposal', text: 'Sharps go in the yellow bin.', summary: 'From the induction notes' },
      { title: 'Opening hours', text: "The lab is open '''8am to 7pm'''.", summary: 'New page' },
      { title: 'Laser training', text: 'Read [[Laser safety]] first.', summary: 'Asked for by Ben' },
      { title: 'Suppliers 2027', text: '* Northern Glass\n* Brook & Sons', summary: 'Start a list' },
      { title: 'Fire drill', text: 'Meet in the car park.', summary: 'After the March drill' },
      { title: 'Café rota', text: 'Mondays: Chloe', summary: 'Rota' },
    ],
    async script(page, { title, text, summary }) {
      await search(page, title);
      await follow(link(content(page), title));
      await source(page).fill(text);
      await save(page, summary);
    },
    expected: (data, { title, text, summary }) => create(data, title, text, summary),
  }),
  task({
    name: 'create an account',
    kind: 'create',
    start: pathOf('Special:CreateAccount'),
    secrets: ['password'],
    values: [
      { name: 'Gmbeki', realName: 'Grace Mbeki', password: 'quay-lantern-81' },
      { name: 'Honeill', realName: "Hugh O'Neill", password: 'Rope&anchor7' },
      { name: 'Iduval', realName: 'Inès Duval', password: 'agar plate 19' },
      { name: 'Jpark', realName: 'Jon Park', password: 'gull-pier-305' },
      { name: 'Krao', realName: 'Kavya Rao', password: 'North.Star.66' },
      { name: 'Ana Leeds', realName: 'Ana Leeds', password: 'slipway_2027' },
    ],
    async script(page, { name, realName, password }) {
      await page.getByLabel('Username').fill(name);
      await page.getByLabel('Password', { exact: true }).fill(password);
      await page.getByLabel('Confirm password').fill(password);
      await page.getByLabel('Real name').fill(realName);
      await button(page, 'Create account').click();
      await heading(page, 'Account created').waitFor();
    },
    expected: (data, { name, realName }) => data.users.push({ name, realName, groups: [] }),
  }),
  task({
    name: 'block a user',
    kind: 'create',
    start: pathOf('Special:Block'),
    values: [
      { user: 'Ben Lee', reason: 'Left the lab' },
      { user: 'Chloe Leeson', reason: 'Account shared' },
      { user: 'Dev Novak', reason: 'Placement ended' },
      { user: 'Ana Leeson', reason: 'Duplicate account' },
      { user: 'Dev Lee', reason: 'On leave until June' },
      { user: 'Ben Novak', reason: 'Asked for it' },
    ],
    async script(page, { user, reason }) {
      await scriptsLoaded(page);
      await page.locator('#mw-bi-target input').fill(user);
      await page.keyboard.press('Tab');
      await page.locator('#mw-input-wpExpiry').getByRole('combobox').first().click();
      await page.getByRole('option', { name: 'indefinite' }).click();
      await page.locator('input[name=wpReason-other]').fill(reason);
      await button(page, 'Block this user').click();
      await heading(page, 'Block succeeded').waitFor();
    },
    expected: (data, block) => data.blocks.push({ ...block, indefinite: true }),
  }),
  task({
    name: 'add a line to a page',
    kind: 'search and edit',
    start: HOME,
    values: [
      { title: 'Centrifuge manual', line: 'Balance the rotor first.', summary: 'Add a warning', minor: false },
      { title: 'Laser safety', line: 'Wear the orange goggles.', summary: 'Goggles', minor: true },
      { title: 'Oven manual (old)', line: 'Replaced in 2025.', summary: 'Mark as old', minor: true },
      { title: 'Freezer service log', line: '* 4 May: defrosted', summary: 'May service', minor: false },
      { title: 'Fume hood safety', line: 'Keep the sash below the arrow.', summary: 'Sash height', minor: false },
      { title: 'Balance manual', line: 'Tare before each use.', summary: 'A tip', minor: true },
    ],
    async script(page, { title, line, summary, minor }) {
      await search(page, title);
      await follow(link(page, 'Edit source'));
      await source(page).press('ControlOrMeta+End');
      await source(page).pressSequentially(line);
      await page.getByLabel('This is a minor edit').setChecked(minor);
      await save(page, summary);
    },
    expected(data, { title, line, summary, minor }) {
      edit(data, title, minor ? `(minor) ${summary}` : summary, (text) => `${text}\n${line}`);
    },
  }),
  task({
    name: 'rename a page',
    kind: 'search and edit',
    start: HOME,
    values: [
      { from: 'Oven manual', to: 'Oven handbook', reason: 'Match the cover' },
      { from: 'Laser manual (old)', to: 'Laser manual 2019', reason: 'Say which year' },
      { from: 'Shaker safety', to: 'Shaker risk assessment', reason: 'The official name' },
      { from: 'Pipette service log', to: 'Pipette calibration log', reason: 'Clearer' },
      { from: 'Freezer manual', to: 'Freezer guide', reason: 'Shorter' },
      { from: 'Incubator safety', to: 'Incubator rules', reason: 'Agreed at the meeting' },
    ],
    async script(page, { from, to, reason }) {
      await search(page, from);
      await chooseFromMore(page, 'Move');
      await page.locator('input[name=wpNewTitleMain]').fill(to);
      await page.getByLabel('Reason:').fill(reason);
      await page.getByLabel('Leave a redirect behind').uncheck();
      await button(page, 'Move page').click();
      await heading(page, 'Move succeeded').waitFor();
    },
    expected(data, { from, to }) {
      one(data.pages, { title: from }).title = to;
      if (data.watchlist.includes(from)) data.watchlist = [...data.watchlist, to].sort();
    },
  }),
  task({
    name: 'stop watching several pages',
    kind: 'bulk action',
    start: pathOf('Special:EditWatchlist'),
    values: [
      { titles: ['Autoclave', 'Balance manual'] },
      { titles: ['Centrifuge manual', 'Freezer', 'Freezer manual'] },
      { titles: ['Laser'] },
      { titles: ['Oven', 'Pipette'] },
      { titles: ['Shaker', 'Shaker manual', 'Microscope', 'Incubator manual'] },
      { titles: ['Spectrometer manual', 'Fume hood'] },
    ],
    async script(page, { titles }) {
      await scriptsLoaded(page);
      for (const title of titles) {
        await page
          .locator('.oo-ui-fieldLayout-align-inline', { has: link(page, title) })
          .getByRole('checkbox')
          .check();
      }
      await button(page, 'Remove titles').click();
      await page.getByText('removed from your watchlist').waitFor();
    },
    expected(data, { titles }) {
      data.watchlist = data.watchlist.filter((title) => !titles.includes(title));
    },
  }),
  task({
    name: 'delete a page',
    kind: 'delete',
    start: HOME,
    values: [
      { title: 'Autoclave manual (old)', reason: 'Out of date' },
      { title: 'Shaker service log', reason: 'Kept on paper now' },
      { title: 'Oven safety', reason: 'Merged into the manual' },
      { title: 'Laser manual (old)', reason: 'Wrong model' },
      { title: 'Pipette safety', reason: 'Never written' },
      { title: 'Freezer manual (old)', reason: 'Sold in 2024' },
    ],
    async script(page, { title, reason }) {
      await search(page, title);
      await chooseFromMore(page, 'Delete');
      await page.getByLabel('Other/additional reason:').fill(reason);
      await button(page, 'Delete page').click();
      await heading(page, 'Action complete').waitFor();
    },
    expected(data, { title, reason }) {
      remove(data.pages, { title });
      data.deletions.push({ title, reason });
    },
  }),
  task({
    name: 'change preferences',
    kind: 'settings',
    start: HOME,
    values: [
      { signature: 'Lab manager', days: 14 },
      { signature: 'Morgan', days: 3 },
      { signature: 'M. Reid (B101)', days: 30 },
      { signature: 'The admin', days: 10 },
      { signature: 'Safety officer', days: 21 },
      { signature: 'MR', days: 5 },
    ],
    async script(page, { signature, days }) {
      await follow(link(page, 'Preferences'));
      await page.getByRole('tab', { name: 'User profile' }).click();
      await page.getByLabel('New signature:').fill(signature);
      await page.getByRole('tab', { name: 'Recent changes' }).click();
      await page.getByLabel('Days to show in recent changes:').fill(String(days));
      await button(page, 'Save').click();
      await page.getByText('Your preferences have been saved.').first().waitFor();
    },
    expected: (data, { signature, days }) =>
      Object.assign(data.preferences, { nickname: signature, rcdays: String(days) }),
  }),
  task({
    name: 'protect a page',
    kind: 'settings',
    start: HOME,
    values: [
      { title: 'Laser safety', who: 'administrators' },
      { title: 'Autoclave', who: 'autoconfirmed users' },
      { title: 'Inventory', who: 'administrators' },
      { title: 'Oven manual', who: 'autoconfirmed users' },
      { title: 'Fume hood', who: 'administrators' },
      { title: 'Freezer service log', who: 'administrators' },
    ],
    async script(page, { title, who }) {
      await search(page, title);
      await chooseFromMore(page, 'Protect');
      await page.locator('#mwProtect-level-edit').getByRole('combobox').click();
      await page.getByRole('option', { name: `Allow only ${who}` }).click();
      await follow(button(page, 'Confirm'));
    },
    expected(data, { title, who }) {
      const level = who === 'administrators' ? 'sysop' : 'autoconfirmed';
      one(data.pages, { title }).protection = [`edit=${level}`, `move=${level}`];
    },
  }),
  task({
    name: 'upload a file',
    kind: 'upload',
    start: HOME,
    files: ['file'],
    values: [
      { file: 'Readings-may.csv', summary: 'Freezer temperatures' },
      { file: 'Induction.txt', summary: 'Checklist for new starters' },
      { file: 'Stock_2027.csv', summary: 'Chemicals in B104' },
      { file: 'Calibration.txt', summary: 'Pipettes, spring' },
      { file: 'Bookings.csv', summary: 'Microscope use by group' },
      { file: 'Contacts.txt', summary: 'Who to call out of hours' },
    ],
    async script(page, { file, summary }) {
      await follow(link(page, 'Upload file'));
      await page.getByLabel('Source filename:').setInputFiles(file);
      await page.getByLabel('Summary:').fill(summary);
      await button(page, 'Upload file').click();
      await page.getByRole('heading', { name: 'File history' }).waitFor();
    },
    expected(data, { file, summary }) {
      data.files.push({ name: file, content: contentOf(file) });
      create(data, `File:${file.replaceAll('_', ' ')}`, `== Summary ==\n${summary}`, summary);
    },
  }),
  task({
    name: 'export pages',
    kind: 'export',
    start: pathOf('Special:Export'),
    values: [
      { titles: ['Laser', 'Laser safety'] },
      { titles: ['Inventory'] },
      { titles: ['Oven manual', 'Oven manual (old)', 'Oven service log'] },
      { titles: ['Balance', 'Pipette'] },
      { titles: ['Fume hood safety'] },
      { titles: ['Freezer', 'Incubator', 'Shaker'] },
    ],
    async script(page, { titles }) {
      await page.getByLabel('Add pages manually:').fill(titles.join('\n'));
      await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
    },
    expected() {},
    verify({ downloads }, { titles }) {
      assert.equal(downloads.length, 1);
      assert.deepEqual(
        String(downloads[0]?.content)
          .match(/(?<=<title>)[^<]+/g)
          ?.sort(),
        titles.toSorted(),
      );
    },
  }),
  task({
    name: 'add a bold warning in the visual editor',
    kind: 'rich editor',
    start: HOME,
    values: [
      { title: 'Autoclave safety', warning: 'Hot surfaces.', summary: 'Heat' },
      { title: 'Laser manual', warning: 'Class 4 beam.', summary: 'Give the class' },
      { title: 'Freezer safety', warning: 'Wear gloves.', summary: 'Gloves' },
      { title: 'Shaker manual (old)', warning: 'Do not use.', summary: 'Withdrawn' },
      { title: 'Oven service log', warning: 'Service overdue.', summary: 'Flag it' },
      { title: 'Centrifuge safety', warning: 'Lock the lid.', summary: 'After the incident' },
    ],
    async script(page, { title, warning, summary }) {
      await search(page, title);
      await link(page, 'Edit').click();
      const editor = page.locator('.ve-ce-rootNode:focus');
      await editor.press('ControlOrMeta+End');
      await editor.press('Enter');
      await editor.press('ControlOrMeta+b');
      await editor.pressSequentially(warning);
      await page.getByRole('button', { name: 'Save changes' }).click();
      const dialog = page.getByRole('dialog');
      await dialog.getByPlaceholder('Describe what you changed').fill(summary);
      await dialog.getByRole('button', { name: 'Save changes' }).click();
      await page.getByText('Your edit was saved.').waitFor();
    },
    expected: (data, { title, warning, summary }) =>
      edit(data, title, summary, (text) => `${text}\n\n'''${warning}'''`),
  }),
  task({
    name: 'replace a personal style sheet',
    kind: 'code editor',
    start: pathOf('User:Admin/print.css', '&action=edit'),
    values: [
      { css: 'body { font-size: 12pt; }', summary: 'Larger text' },
      { css: 'a { color: black; }', summary: 'Plain links' },
      { css: '.toc { display: none; }', summary: 'No contents' },
      { css: 'h1, h2 { font-family: serif; }', summary: 'Headings' },
      { css: 'table { width: 100%; }', summary: 'Wide tables' },
      { css: '#footer { margin-top: 2em; }', summary: 'Space the footer' },
    ],
    async script(page, { css, summary }) {
      await page.locator('.ace_content').click();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.type(css);
      await save(page, summary);
    },
    expected: (data, { css, summary }) => edit(data, 'User:Admin/print.css', summary, () => css),
  }),
  task({
    name: 'count the matching titles on every page of a list',
    kind: 'read across pages',
    start: pathOf('Special:ShortPages', '&limit=25'),
    values: [
      { word: 'manual', title: 'Audit 1' },
      { word: 'Laser', title: 'Audit 2' },
      { word: 'safety', title: 'Audit 3' },
      { word: '(old)', title: 'Audit 4' },
      { word: 'Fume hood', title: 'Audit 5' },
      { word: 'Inventory', title: 'Audit 6' },
    ],
    async script(page, { word, title }) {
      const next = link(page, 'next 25').first();
      let count = 0;
      for (;;) {
        count += await content(page).getByRole('listitem').filter({ hasText: word }).count();
        if (!(await next.isVisible())) break;
        await follow(next);
      }
      await search(page, title);
      await follow(link(content(page), title));
      await source(page).fill(`${word}: ${count}`);
      await save(page, 'Count the pages');
    },
    expected(data, { word, title }) {
      const count = data.pages.filter((page) => page.title.includes(word)).length;
      create(data, title, `${word}: ${count}`, 'Count the pages');
    },
  }),
  task({
    name: "copy an instrument's serial number to its service log",
    kind: 'copy between screens',
    start: HOME,
    values: ['Autoclave', 'Laser', 'Fume hood', 'Oven', 'Spectrometer', 'Balance'].map((name) => ({ name })),
    async script(page, { name }) {
      await search(page, name);
      const serial = (await content(page).getByText('Serial number:').innerText()).split(': ')[1];
      await search(page, `${name} service log`);
      await follow(link(page, 'Edit source'));
      await source(page).fill(`Quote ${serial} when calling the engineer.`);
      await save(page, 'Add the serial number');
    },
    expected(data, { name }) {
      const serial = one(data.pages, { title: name }).text.match(/SN-\d+/);
      edit(data, `${name} service log`, 'Add the serial number', () => `Quote ${serial} when calling the engineer.`);
    },
  }),
  task({
    name: 'start a page unless it exists',
    kind: 'create unless it exists',
    start: HOME,
    values: ['Sonicator', 'Laser manual', 'Oven service', 'Sonicator', 'Water bath', 'Pipette'].map((title) => ({
      title,
    })),
    async script(page, { title }) {
      await search(page, title);
      if (await heading(page, title).isVisible()) return;
      await follow(link(page.locator('.mw-search-createlink'), title));
      await source(page).fill('To be written.');
      await save(page, 'Start the page');
    },
    expected(data, { title }) {
      if (!data.pages.some((page) => page.title === title)) create(data, title, 'To be written.', 'Start the page');
    },
  }),
  task({
    name: 'add a user to groups',
    kind: 'list of values',
    start: pathOf('Special:UserRights'),
    values: [
      { name: 'Ana Lee', groups: ['administrator', 'bureaucrat'] },
      { name: 'Ben Leeson', groups: ['bot'] },
      { name: 'Chloe Lee', groups: ['administrator', 'interface administrator', 'suppressor'] },
      { name: 'Dev Novak', groups: ['interface administrator'] },
      { name: 'Ben Lee', groups: ['bot', 'suppressor'] },
      { name: 'Ana Novak', groups: ['administrator'] },
    ],
    async script(page, { name, groups }) {
      await page.getByLabel('Enter a username:').fill(name);
      await follow(button(page, 'Load user groups'));
      for (const group of groups) await page.getByLabel(group, { exact: true }).check();
      await follow(button(page, 'Save user groups'));
    },
    expected(data, { name, groups }) {
      const ids: Record<string, string> = {
        administrator: 'sysop',
        'interface administrator': 'interface-admin',
        suppressor: 'suppress',
      };
      one(data.users, { name }).groups = groups.map((group) => ids[group] ?? group).sort();
    },
  }),
  task({
    name: 'change or clear the real name',
    kind: 'blank value',
    start: pathOf('Special:Preferences'),
    values: ['Morgan Reid', '', 'Dr M. Reid', 'Morgan Reid-Okafor', '', 'Lab Office'].map((realName) => ({ realName })),
    async script(page, { realName }) {
      await scriptsLoaded(page);
      await page.getByLabel('Real name:').fill(realName);
      // Save is disabled until the form has seen the change.
      await page.keyboard.press('Tab');
      await button(page, 'Save').click();
      await page.getByText('Your preferences have been saved.').first().waitFor();
    },
    expected: (data, { realName }) => Object.assign(one(data.users, { name: 'Admin' }), { realName }),
  }),
];
