import assert from 'node:assert/strict';
import type { Command } from '../../app.js';
import { assertChecked, assertValue, follow, one } from '../authoring.js';
import type { Data } from './server.js';
import { bookmark, button, field, link, search } from './steps.js';

/** The form for "Postgres guide". */
const EDITOR = '/admin/shaare/0';

export const commands: Command<Data>[] = [
  {
    words: 'search for redis',
    start: '/',
    byHand: (page) => search(page, 'redis'),
    verify: (page) => page.waitForURL(/searchterm=redis/),
  },
  {
    words: 'open the tag cloud',
    start: '/',
    byHand: (page) => link(page, 'Tag cloud').click(),
    verify: (page) => page.waitForURL('**/tags/cloud'),
  },
  {
    words: 'click on Tools',
    start: '/',
    byHand: (page) => link(page, 'Tools').click(),
    verify: (page) => page.waitForURL('**/admin/tools'),
  },
  {
    words: 'log out',
    start: '/',
    byHand: (page) => link(page, 'Logout').click(),
    verify: (page) => link(page, 'Login').waitFor(),
  },
  {
    words: 'show 50 links per page',
    start: '/',
    byHand: (page) => link(page, '50').first().click(),
    verify: (page) => page.locator('.linksperpage .selected', { hasText: '50' }).first().waitFor(),
  },
  {
    words: 'show only the private links',
    start: '/',
    byHand: (page) => link(page, 'Only display private links').first().click(),
    verify: (page) => page.getByText('with status private').waitFor(),
  },
  {
    words: 'edit the Linux cheat sheet bookmark',
    start: '/',
    byHand: (page) => link(bookmark(page, 'Linux cheat sheet'), 'Edit').click(),
    verify: (page) => assertValue(field(page, 'Title'), 'Linux cheat sheet'),
  },
  {
    words: 'tick the box for Linux release notes',
    start: '/',
    byHand: (page) => bookmark(page, 'Linux release notes').getByRole('checkbox').check(),
    async verify(page) {
      await assertChecked(bookmark(page, 'Linux release notes').getByRole('checkbox'));
      assert.equal(await page.locator('.link-checkbox:checked').count(), 1);
    },
  },
  {
    words: 'check Private',
    start: EDITOR,
    byHand: (page) => field(page, 'Private').check(),
    verify: (page) => assertChecked(field(page, 'Private')),
  },
  {
    words: 'change the title to "Postgres tutorial"',
    start: EDITOR,
    byHand: (page) => field(page, 'Title').fill('Postgres tutorial'),
    verify: (page) => assertValue(field(page, 'Title'), 'Postgres tutorial'),
  },
  {
    words: 'empty the description box',
    start: EDITOR,
    byHand: (page) => field(page, 'Description').clear(),
    verify: (page) => assertValue(field(page, 'Description'), ''),
  },
  {
    words: 'press Apply Changes',
    start: EDITOR,
    before: (page) => field(page, 'Description').fill('Read this first'),
    byHand: (page) => button(page, 'Apply Changes').click(),
    verify: (page) => page.locator('#linklist').waitFor(),
    expected: (data) =>
      Object.assign(one(data.bookmarks, { title: 'Postgres guide' }), { description: 'Read this first' }),
  },
  {
    words: 'choose French as the language',
    start: '/admin/configure',
    byHand: async (page) => void (await field(page, 'Language').selectOption({ label: 'French' })),
    verify: (page) => assertValue(field(page, 'Language'), 'fr'),
  },
  {
    words: 'enter https://example.org/news as the URL',
    start: '/admin/add-shaare',
    byHand: (page) => page.getByLabel('URL or leave empty').fill('https://example.org/news'),
    verify: (page) => assertValue(page.getByLabel('URL or leave empty'), 'https://example.org/news'),
  },
  {
    words: 'click the java tag',
    start: '/tags/cloud',
    byHand: (page) => follow(link(page, 'java')),
    verify: (page) => page.waitForURL((url) => url.searchParams.get('searchtags')?.trim() === 'java'),
  },
];
