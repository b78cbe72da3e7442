import assert from 'node:assert/strict';
import type { Command } from '../../app.js';
import { assertChecked, assertValue, follow } from '../authoring.js';
import { type Data, revise } from './data.js';
import { ADMINISTRATION, button, editor, HOME, link, search, USER_MANAGER, usePageTool, userRow } from './steps.js';

const ROOM = '/doku.php?id=rooms:charts';
const EDITOR = '/doku.php?id=events:quiz&do=edit';

export const commands: Command<Data>[] = [
  {
    words: 'search for lifeboats',
    start: HOME,
    byHand: (page) => search(page, 'lifeboats'),
    verify: (page) => page.waitForURL(/q=lifeboats/),
  },
  {
    words: 'open the sitemap',
    start: HOME,
    byHand: (page) => link(page, 'Sitemap').click(),
    verify: (page) => page.waitForURL(/do=index/),
  },
  {
    words: 'click on Ticket prices',
    start: HOME,
    byHand: (page) => link(page, 'Ticket prices').click(),
    verify: (page) => page.waitForURL(/id=tickets/),
  },
  {
    words: 'log out',
    start: HOME,
    byHand: (page) => link(page, 'Log Out').click(),
    verify: (page) => button(page, 'Log In').waitFor(),
  },
  {
    words: 'edit this page',
    start: ROOM,
    byHand: (page) => usePageTool(page, 'Edit this page'),
    verify: async (page) => assert.match(await editor(page).inputValue(), /= Charts =.*= Access =/s),
  },
  {
    words: 'edit the Cleaning section',
    start: ROOM,
    byHand: (page) => follow(page.getByTitle('Cleaning', { exact: true })),
    verify: async (page) => assert.match(await editor(page).inputValue(), /^===== Cleaning/),
  },
  {
    words: 'show the old revisions',
    start: ROOM,
    byHand: (page) => usePageTool(page, 'Old revisions'),
    verify: (page) => page.waitForURL(/do=revisions/),
  },
  {
    words: 'type "Fixed a typo" in the summary',
    start: EDITOR,
    byHand: (page) => page.getByLabel('Edit summary').fill('Fixed a typo'),
    verify: (page) => assertValue(page.getByLabel('Edit summary'), 'Fixed a typo'),
  },
  {
    words: 'check Minor Changes',
    start: EDITOR,
    byHand: (page) => page.getByLabel('Minor Changes').check(),
    verify: (page) => assertChecked(page.getByLabel('Minor Changes')),
  },
  {
    words: 'save the page',
    start: EDITOR,
    before: (page) => editor(page).fill('Teams of four.'),
    byHand: (page) => follow(button(page, 'Save')),
    verify: (page) => page.getByRole('paragraph').filter({ hasText: 'Teams of four.' }).waitFor(),
    expected: (data) => revise(data, 'events:quiz', 'Teams of four.', ''),
  },
  {
    words: 'tick the box for Carmen Berger',
    start: USER_MANAGER,
    byHand: (page) => userRow(page, 'cberger').getByRole('checkbox').check(),
    async verify(page) {
      await assertChecked(userRow(page, 'cberger').getByRole('checkbox'));
      assert.equal(await page.getByRole('checkbox', { checked: true }).count(), 1);
    },
  },
  {
    words: 'go to the next page of users',
    start: USER_MANAGER,
    byHand: (page) => button(page, 'next').click(),
    verify: (page) => page.getByText('Displaying users 21-40').waitFor(),
  },
  {
    words: 'empty the tagline',
    start: `${ADMINISTRATION}&page=config`,
    byHand: (page) => page.getByLabel('Tagline').clear(),
    verify: (page) => assertValue(page.getByLabel('Tagline'), ''),
  },
  {
    words: 'choose fr as the interface language',
    start: `${ADMINISTRATION}&page=config`,
    byHand: async (page) => void (await page.getByLabel('Interface language').selectOption('fr')),
    verify: (page) => assertValue(page.getByLabel('Interface language'), 'fr'),
  },
];
