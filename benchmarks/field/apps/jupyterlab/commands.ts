import type { Page } from 'playwright-core';
import type { Command } from '../../app.js';
import type { Data } from './data.js';
import { chooseFromContextMenu, editor, entry, fileFilter, labIn, loaded, openFile } from './steps.js';

async function withTodoOpen(page: Page): Promise<void> {
  await loaded(page);
  await openFile(page, 'todo.txt');
}

export const commands: Command<Data>[] = [
  {
    words: 'open the scripts folder',
    start: labIn(),
    before: loaded,
    byHand: (page) => entry(page, 'scripts').dblclick(),
    verify: (page) => entry(page, 'plot_map.py').waitFor(),
  },
  {
    words: 'double-click meeting.txt',
    start: labIn('notes'),
    before: loaded,
    byHand: (page) => entry(page, 'meeting.txt').dblclick(),
    verify: (page) => page.getByRole('tab', { name: 'meeting.txt' }).waitFor(),
  },
  {
    words: 'right-click on README.md',
    start: labIn(),
    before: loaded,
    byHand: (page) => entry(page, 'README.md').click({ button: 'right' }),
    async verify(page) {
      await page.getByRole('menuitem', { name: 'Rename' }).waitFor();
      await page.locator('.jp-DirListing-item.jp-mod-selected', { hasText: 'README.md' }).waitFor();
    },
  },
  {
    words: 'open the File menu',
    start: labIn(),
    before: loaded,
    byHand: (page) => page.getByRole('menuitem', { name: 'File' }).click(),
    verify: (page) => page.locator('#jp-mainmenu-file').waitFor(),
  },
  {
    words: 'click the new folder button',
    start: labIn(),
    before: loaded,
    byHand: (page) => page.getByRole('button', { name: 'New Folder' }).click(),
    verify: (page) => page.locator('.jp-DirListing-editor').waitFor(),
    expected: ({ files }) => Object.assign(files, { 'Untitled Folder/': '' }),
  },
  {
    words: 'create a new Markdown file',
    start: labIn(),
    before: loaded,
    byHand: (page) => page.locator('.jp-LauncherCard', { hasText: 'Markdown File' }).click(),
    verify: (page) => page.getByRole('tab', { name: 'untitled.md' }).waitFor(),
    expected: ({ files }) => Object.assign(files, { 'untitled.md': '' }),
  },
  {
    words: 'filter the files by galway',
    start: labIn('data'),
    async before(page) {
      await loaded(page);
      if (await fileFilter(page).isVisible()) return;
      await page.getByRole('button', { name: 'Toggle File Filter' }).click();
    },
    byHand: (page) => fileFilter(page).fill('galway'),
    async verify(page) {
      await entry(page, 'cork-2021.csv').waitFor({ state: 'detached' });
      await entry(page, 'galway-2021.csv').waitFor();
    },
  },
  {
    words: 'show the running kernels',
    start: labIn(),
    before: loaded,
    byHand: (page) => page.getByRole('tab', { name: 'Running Terminals and Kernels' }).click(),
    verify: (page) => page.locator('#jp-running-sessions').waitFor(),
  },
  {
    words: 'switch to the Launcher tab',
    start: labIn('notes'),
    before: withTodoOpen,
    byHand: (page) => page.getByRole('tab', { name: 'Launcher' }).click(),
    verify: (page) => page.locator('.jp-Launcher').waitFor(),
  },
  {
    words: 'close the todo.txt tab',
    start: labIn('notes'),
    before: withTodoOpen,
    byHand: (page) => page.getByRole('tab', { name: 'todo.txt' }).locator('.lm-TabBar-tabCloseIcon').click(),
    verify: (page) => page.getByRole('tab', { name: 'todo.txt' }).waitFor({ state: 'detached' }),
  },
  {
    words: "type 'Order batteries' in the editor",
    start: labIn('notes'),
    before: withTodoOpen,
    async byHand(page) {
      await editor(page).click();
      await page.keyboard.type('Order batteries');
    },
    verify: (page) => editor(page).getByText('Order batteries').waitFor(),
  },
  {
    words: 'choose Duplicate',
    start: labIn('notes'),
    async before(page) {
      await loaded(page);
      await entry(page, 'packing.txt').click({ button: 'right' });
    },
    byHand: (page) => page.getByRole('menuitem', { name: 'Duplicate' }).click(),
    verify: (page) => entry(page, 'packing-Copy1.txt').waitFor(),
    expected: ({ files }) => Object.assign(files, { 'notes/packing-Copy1.txt': files['notes/packing.txt'] }),
  },
  {
    words: 'cancel',
    start: labIn('notes'),
    async before(page) {
      await loaded(page);
      await chooseFromContextMenu(page, 'budget.txt', /Delete|Move to Trash/);
      await page.locator('.jp-Dialog').waitFor();
    },
    byHand: (page) => page.getByRole('button', { name: 'Cancel' }).click(),
    verify: (page) => page.locator('.jp-Dialog').waitFor({ state: 'detached' }),
  },
  {
    words: 'sort the files by when they were modified',
    start: labIn('notes'),
    before: loaded,
    byHand: (page) => page.locator('.jp-DirListing-headerItem.jp-id-modified').click(),
    verify: (page) => page.locator('.jp-DirListing-headerItem.jp-id-modified.jp-mod-selected').waitFor(),
  },
];
