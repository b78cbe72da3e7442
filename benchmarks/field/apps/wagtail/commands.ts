import assert from 'node:assert/strict';
import type { Command } from '../../app.js';
import { assertChecked, assertValue, one } from '../authoring.js';
import type { Data } from './data.js';
import { button, CONTACTS, field, link, open, PAGES, row, search, submit } from './steps.js';

const EDITOR = '/admin/pages/7/edit/';

export const commands: Command<Data>[] = [
  {
    words: 'go to Documents',
    start: PAGES.news,
    byHand: (page) => open(page, 'Documents'),
    verify: (page) => page.waitForURL('**/admin/documents/'),
  },
  {
    words: 'open the Settings menu',
    start: '/admin/',
    byHand: (page) => button(page, 'Settings').click(),
    verify: (page) => page.getByRole('button', { name: 'Settings', expanded: true }).waitFor(),
  },
  {
    words: 'search the documents for budget',
    start: '/admin/documents/',
    byHand: (page) => search(page, 'budget'),
    verify: (page) => page.waitForURL(/documents\/\?.*q=budget/),
  },
  {
    words: 'open the Promote tab',
    start: EDITOR,
    byHand: (page) => page.getByRole('tab', { name: 'Promote' }).click(),
    verify: (page) => field(page, 'Slug').waitFor(),
  },
  {
    words: 'untick Permanent',
    start: '/admin/redirects/add/',
    byHand: (page) => page.getByRole('checkbox', { name: 'Permanent' }).uncheck(),
    verify: (page) => assertChecked(page.getByRole('checkbox', { name: 'Permanent' }), false),
  },
  {
    words: "type 'grace@example.org' in the email field",
    start: '/admin/users/new/',
    byHand: (page) => field(page, 'Email').fill('grace@example.org'),
    verify: (page) => assertValue(field(page, 'Email'), 'grace@example.org'),
  },
  {
    words: 'set the team to Planning',
    start: `${CONTACTS}add/`,
    byHand: async (page) => void (await page.getByRole('combobox', { name: 'Team' }).selectOption('Planning')),
    verify: (page) => assertValue(page.getByRole('combobox', { name: 'Team' }), 'Planning'),
  },
  {
    words: 'next page',
    start: '/admin/users/',
    byHand: (page) => link(page, 'Next').click(),
    verify: (page) => page.getByText('Page 2 of 2').waitFor(),
  },
  {
    words: 'tick the checkbox next to Bankside map',
    start: '/admin/documents/',
    byHand: (page) => row(page, 'Bankside map').getByRole('checkbox').check(),
    async verify(page) {
      await assertChecked(row(page, 'Bankside map').getByRole('checkbox'));
      assert.equal(await page.getByRole('checkbox', { checked: true }).count(), 1);
    },
  },
  {
    words: 'click Add a user',
    start: '/admin/users/',
    byHand: (page) => open(page, 'Add a user'),
    verify: (page) => page.waitForURL('**/admin/users/new/'),
  },
  {
    words: 'open Dockyard library',
    start: PAGES.news,
    byHand: (page) => open(page, 'Dockyard library'),
    verify: (page) => assertValue(field(page, 'Title'), 'Dockyard library'),
  },
  {
    words: 'sort by title',
    start: PAGES.events,
    byHand: (page) => link(page, 'Title').click(),
    verify: (page) => page.waitForURL(/ordering=title/),
  },
  {
    words: 'show the filters',
    start: '/admin/users/',
    byHand: (page) => button(page, 'Show filters').click(),
    verify: (page) => page.getByRole('button', { name: 'Show filters', expanded: true }).waitFor(),
  },
  {
    words: 'clear the last name',
    start: '/admin/account/',
    byHand: (page) => field(page, 'Last Name').clear(),
    verify: (page) => assertValue(field(page, 'Last Name'), ''),
  },
  {
    words: 'save the changes',
    start: '/admin/documents/edit/3/',
    before: (page) => field(page, 'Title').fill('Ashgrove street map'),
    byHand: (page) => submit(page, 'Save'),
    verify: (page) => page.locator('.messages .success').waitFor(),
    expected: (data) => Object.assign(one(data.documents, { title: 'Ashgrove map' }), { title: 'Ashgrove street map' }),
  },
];
