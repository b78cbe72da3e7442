import type { Command } from '../../app.js';
import { assertChecked, assertValue, one } from '../authoring.js';
import type { Data } from './data.js';
import { button, content, HOME, heading, link, pathOf, scriptsLoaded, search, source } from './steps.js';

const EDITOR = pathOf('Laser safety', '&action=edit');

export const commands: Command<Data>[] = [
  {
    words: 'search for goggles',
    start: HOME,
    byHand: (page) => search(page, 'goggles'),
    verify: (page) => page.waitForURL(/search=goggles/),
  },
  {
    words: 'go to Recent changes',
    start: HOME,
    byHand: (page) => link(page, 'Recent changes').click(),
    verify: (page) => heading(page, 'Recent changes').waitFor(),
  },
  {
    words: 'view the history of this page',
    start: pathOf('Oven'),
    byHand: (page) => link(page, 'View history').click(),
    verify: (page) => page.waitForURL(/title=Oven&action=history/),
  },
  {
    words: 'open my preferences',
    start: HOME,
    byHand: (page) => link(page, 'Preferences').click(),
    verify: (page) => heading(page, 'Preferences').waitFor(),
  },
  {
    words: 'switch to the Appearance tab',
    start: pathOf('Special:Preferences'),
    before: scriptsLoaded,
    byHand: (page) => page.getByRole('tab', { name: 'Appearance' }).click(),
    verify: (page) => page.getByRole('tab', { name: 'Appearance', selected: true }).waitFor(),
  },
  {
    words: 'mark this as a minor edit',
    start: EDITOR,
    before: scriptsLoaded,
    byHand: (page) => page.getByLabel('This is a minor edit').check(),
    verify: (page) => assertChecked(page.getByLabel('This is a minor edit')),
  },
  {
    words: "type 'fix a typo' in the summary",
    start: EDITOR,
    before: scriptsLoaded,
    byHand: (page) => page.getByLabel('Summary:').fill('fix a typo'),
    verify: (page) => assertValue(page.getByLabel('Summary:'), 'fix a typo'),
  },
  {
    words: 'click Show preview',
    start: EDITOR,
    before: scriptsLoaded,
    byHand: (page) => button(page, 'Show preview').click(),
    verify: (page) => page.getByText('Remember that this is only a preview.').waitFor(),
  },
  {
    words: 'save the page',
    start: EDITOR,
    async before(page) {
      await scriptsLoaded(page);
      await source(page).fill('Wear goggles.');
      await page.getByLabel('Summary:').fill('Rewrite');
    },
    byHand: (page) => button(page, 'Save changes').click(),
    verify: (page) => heading(page, 'Laser safety').waitFor(),
    expected(data) {
      const page = one(data.pages, { title: 'Laser safety' });
      page.text = 'Wear goggles.';
      page.edits.push('Rewrite');
    },
  },
  {
    words: 'add this page to my watchlist',
    start: pathOf('Inventory'),
    before: scriptsLoaded,
    byHand: (page) => page.locator('#ca-watch a').click(),
    verify: (page) => page.locator('#ca-unwatch').waitFor(),
    expected(data) {
      data.watchlist = [...data.watchlist, 'Inventory'].sort();
    },
  },
  {
    words: 'sort the table by Units',
    start: pathOf('Inventory'),
    before: scriptsLoaded,
    byHand: (page) => content(page).getByText('Units').click(),
    verify: (page) => page.locator('.headerSortUp, .headerSortDown').filter({ hasText: 'Units' }).waitFor(),
  },
  {
    words: 'open the Freezer manual page',
    start: pathOf('Special:AllPages'),
    byHand: (page) => link(page, 'Freezer manual').click(),
    verify: (page) => heading(page, 'Freezer manual').waitFor(),
  },
  {
    words: 'show the next 20 results',
    start: pathOf('Special:ShortPages', '&limit=20'),
    byHand: (page) => link(page, 'next 20').first().click(),
    verify: (page) => page.waitForURL(/offset=20/),
  },
  {
    words: 'uncheck "Leave a redirect behind"',
    start: pathOf('Special:MovePage/Oven'),
    before: scriptsLoaded,
    byHand: (page) => page.getByLabel('Leave a redirect behind').uncheck(),
    verify: (page) => assertChecked(page.getByLabel('Leave a redirect behind'), false),
  },
  {
    words: 'pick Vandalism as the reason',
    start: pathOf('Oven safety', '&action=delete'),
    before: scriptsLoaded,
    async byHand(page) {
      await content(page).getByRole('combobox').click();
      await page.getByRole('option', { name: 'Vandalism' }).click();
    },
    verify: (page) => assertValue(page.locator('select[name=wpDeleteReasonList]'), 'Vandalism'),
  },
];
