import type { Task } from '../../app.js';
import { follow, taskOn } from '../authoring.js';
import { type Data, get, members, revise } from './data.js';
import {
  beginPage,
  button,
  content,
  editor,
  editPage,
  findUsers,
  HOME,
  link,
  openPage,
  savePage,
  search,
  searchHit,
  submitWith,
  USER_MANAGER,
  usePageTool,
  userRow,
} from './steps.js';

const task = taskOn<Data>();

export const pageTasks: Task<Data>[] = [
  task({
    name: 'create a page',
    kind: 'create',
    start: HOME,
    values: [
      { id: 'lockers', title: 'Staff lockers', text: 'Bring your own padlock.', summary: 'For new starters' },
      { id: 'suppliers', title: 'Who we buy from', text: '  * Rope\n  * Varnish', summary: 'From the old binder' },
      { id: 'cafe', title: 'The café', text: 'Soup & bread until 14:00.', summary: 'Menu' },
      { id: 'alarms', title: 'Setting the alarm', text: 'You have **30 seconds**.', summary: 'After the drill' },
      { id: 'schools', title: 'School visits', text: 'Book ahead.\n\nOne adult to ten.', summary: 'Ratios' },
      { id: 'uniform', title: 'What to wear', text: "Navy, with the museum's badge.", summary: 'Agreed in May' },
    ],
    async script(page, { id, title, text, summary }) {
      await search(page, id);
      await beginPage(page, id);
      await editor(page).fill(`====== ${title} ======\n\n${text}`);
      await savePage(page, summary);
    },
    expected: (data, { id, title, text, summary }) => revise(data, id, `====== ${title} ======\n\n${text}`, summary),
  }),
  task({
    name: 'rewrite one section of a page',
    kind: 'search and edit',
    start: HOME,
    values: [
      { id: 'rooms:charts', section: 'Cleaning', text: 'Dry cloths only.' },
      { id: 'rooms:shipyard', section: 'Hours', text: 'Opens at noon on Sundays.' },
      { id: 'rooms:knots', section: 'Cleaning', text: 'Swept daily, after closing.' },
      { id: 'rooms:signals', section: 'Hours', text: 'Shut until 3 March.' },
      { id: 'rooms:lifeboats', section: 'Hours', text: 'Guided tours at 11:00 & 15:00.' },
      { id: 'rooms:fishing', section: 'Cleaning', text: "Don't move the nets." },
    ],
    async script(page, { id, section, text }) {
      await openPage(page, id);
      await follow(content(page).getByTitle(section, { exact: true }));
      await editor(page).fill(`===== ${section} =====\n\n${text}\n`);
      await savePage(page, 'Brought up to date');
    },
    expected(data, { id, section, text }) {
      const body = new RegExp(`(?<== ${section} =====\n\n).*`);
      revise(data, id, get(data.pages, id).replace(body, text), 'Brought up to date');
    },
  }),
  task({
    name: 'restore an old revision',
    kind: 'search and edit',
    start: HOME,
    values: [
      { id: 'rooms:lighthouse', revision: 'Summer hours' },
      { id: 'rooms:ropewalk', revision: 'First draft' },
      { id: 'rooms:charts', revision: 'Summer hours' },
      { id: 'rooms:knots', revision: 'Summer hours' },
      { id: 'rooms:shipyard', revision: 'First draft' },
      { id: 'rooms:signals', revision: 'First draft' },
    ],
    async script(page, { id, revision }) {
      await openPage(page, id);
      await usePageTool(page, 'Old revisions');
      await follow(link(content(page).getByRole('listitem').filter({ hasText: revision }), id));
      await usePageTool(page, 'Edit this page');
      await savePage(page, 'Back to the earlier hours');
    },
    expected(data, { id, revision }) {
      const opens = get({ 'First draft': '9:00', 'Summer hours': '8:30' }, revision);
      revise(data, id, get(data.pages, id).replace('10:00', opens), 'Back to the earlier hours');
    },
  }),
  task({
    name: 'delete a page',
    kind: 'delete',
    start: HOME,
    values: [
      { id: 'events:quiz', reason: 'Cancelled' },
      { id: 'policies:parking', reason: 'The car park is sold' },
      { id: 'events:boat_show', reason: 'Over for this year' },
      { id: 'rooms:knots', reason: 'Merged with the ropewalk' },
      { id: 'events:film_club', reason: 'No projector' },
      { id: 'policies:refunds', reason: 'Now printed on the ticket' },
    ],
    async script(page, { id, reason }) {
      await editPage(page, id);
      await editor(page).clear();
      await savePage(page, reason);
    },
    expected: (data, { id, reason }) => revise(data, id, '', reason),
  }),
  task({
    name: 'add a bold notice with the toolbar, and preview it',
    kind: 'rich editor',
    start: HOME,
    values: [
      { id: 'events:regatta', notice: 'Moved to Saturday' },
      { id: 'rooms:ropewalk', notice: 'Wet paint' },
      { id: 'policies:photography', notice: 'No flash, please' },
      { id: 'events:open_day', notice: 'Free entry until 16:00' },
      { id: 'rooms:lighthouse', notice: 'The lift is out of order' },
      { id: 'policies:loans', notice: 'Under review' },
    ],
    async script(page, { id, notice }) {
      await editPage(page, id);
      await editor(page).press('ControlOrMeta+End');
      await editor(page).press('Enter');
      await editor(page).press('Enter');
      // The button inserts a sample text and selects it.
      await page.getByRole('button', { name: 'Bold Text' }).click();
      await page.keyboard.type(notice);
      await follow(button(page, 'Preview'));
      await page.locator('.preview strong', { hasText: notice }).waitFor();
      // The page glides down to the preview, so a click on Save could miss.
      await submitWith(page.getByLabel('Edit summary'), 'Notice');
    },
    expected: (data, { id, notice }) => revise(data, id, `${get(data.pages, id)}\n\n**${notice}**`, 'Notice'),
  }),
  task({
    name: "list a group's members from every page of users",
    kind: 'read across pages',
    start: USER_MANAGER,
    values: [
      { group: 'guides', id: 'tour_rota' },
      { group: 'retail', id: 'till_rota' },
      { group: 'library', id: 'reading_rota' },
      { group: 'curators', id: 'store_rota' },
      { group: 'volunteers', id: 'weekend_rota' },
      { group: 'workshop', id: 'repair_rota' },
    ],
    async script(page, { group, id }) {
      const names: string[] = [];
      for (;;) {
        const rows = page.locator('.user_info').filter({ hasText: group });
        names.push(...(await rows.locator('td:nth-child(3)').allInnerTexts()));
        if (await button(page, 'next').isDisabled()) break;
        await follow(button(page, 'next'));
      }
      await search(page, id);
      await beginPage(page, id);
      await editor(page).fill(names.join(', '));
      await savePage(page, 'Rota');
    },
    expected(data, { group, id }) {
      const names = members(data, group).map(({ name }) => name);
      revise(data, id, names.join(', '), 'Rota');
    },
  }),
  task({
    name: "put a user's email address on a page",
    kind: 'copy between screens',
    start: USER_MANAGER,
    values: [
      { login: 'fokafor', id: 'events:regatta' },
      { login: 'jberg', id: 'policies:donations' },
      { login: 'bquinn', id: 'rooms:charts' },
      { login: 'eberger', id: 'events:book_sale' },
      { login: 'kokafor', id: 'policies:evacuation' },
      { login: 'cberg', id: 'events:shanty_night' },
    ],
    async script(page, { login, id }) {
      await findUsers(page, 'userid', login);
      const email = await userRow(page, login).getByRole('cell').nth(3).innerText();
      await editPage(page, id);
      await editor(page).press('ControlOrMeta+End');
      await editor(page).pressSequentially(` Write to ${email}`);
      await savePage(page, 'Contact');
    },
    expected(data, { login, id }) {
      revise(data, id, `${get(data.pages, id)} Write to ${get(data.users, login).email}`, 'Contact');
    },
  }),
  task({
    name: 'create a page unless it exists',
    kind: 'create unless it exists',
    start: HOME,
    values: [
      { id: 'events:craft_fair', text: 'Stalls on the quay.' },
      { id: 'events:regatta', text: 'Races from ten.' },
      { id: 'policies:loan', text: 'One object at a time.' },
      { id: 'events:craft_fair', text: 'Tables are provided.' },
      { id: 'rooms:engines', text: 'Ear defenders by the door.' },
      { id: 'rooms:charts', text: 'Maps of the estuary.' },
    ],
    async script(page, { id, text }) {
      await search(page, id);
      if (await searchHit(page, id).isVisible()) return;
      await beginPage(page, id);
      await editor(page).fill(text);
      await savePage(page, 'Stub');
    },
    expected(data, { id, text }) {
      if (!(id in data.pages)) revise(data, id, text, 'Stub');
    },
  }),
];
