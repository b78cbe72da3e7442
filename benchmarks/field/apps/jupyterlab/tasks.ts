import assert from 'node:assert/strict';
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { contentOf, type Task } from '../../app.js';
import { taskOn } from '../authoring.js';
import type { Data } from './data.js';
import {
  chooseFromContextMenu,
  editor,
  enterName,
  entry,
  fileFilter,
  isVersion3,
  labIn,
  loaded,
  openFile,
} from './steps.js';

const task = taskOn<Data>();

function move({ files }: Data, from: string, to: string): void {
  files[to] = files[from] ?? assert.fail(`There is no ${from}.`);
  delete files[from];
}

async function createFolder(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: 'New Folder' }).click();
  await enterName(page, name);
}

function allSaved(page: Page): Promise<void> {
  return page.locator('.lm-TabBar-tab.jp-mod-dirty').waitFor({ state: 'detached' });
}

/** Types at the end of the open file, and saves it. */
async function appendLines(page: Page, lines: string[]): Promise<void> {
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  for (const line of lines) {
    await page.keyboard.type(line);
    await page.keyboard.press('Enter');
  }
  await page.keyboard.press('ControlOrMeta+s');
  await allSaved(page);
}

export const tasks: Task<Data>[] = [
  task({
    name: 'create a folder',
    kind: 'create',
    start: labIn(),
    values: ['figures', 'reports 2025', 'data-clean', 'Photos', 'tide_tables', 'drafts'].map((name) => ({ name })),
    async script(page, { name }) {
      await loaded(page);
      await createFolder(page, name);
    },
    expected: ({ files }, { name }) => Object.assign(files, { [`${name}/`]: '' }),
  }),
  task({
    name: 'write a new text file',
    kind: 'create',
    start: labIn('notes'),
    values: [
      { name: 'ferry.txt', text: 'The first ferry leaves at 06:40.' },
      { name: 'budget-2025.txt', text: 'Two new sensors and a spare battery' },
      { name: 'visitors.txt', text: 'School group on 12 May' },
      { name: 'boat hire.txt', text: 'Ask at the harbour office.' },
      { name: 'permits.txt', text: 'Renew before March' },
      { name: 'weather.txt', text: 'No diving above force 4' },
    ],
    async script(page, { name, text }) {
      await loaded(page);
      await page.locator('.jp-LauncherCard', { hasText: 'Text File' }).click();
      await editor(page).click();
      await page.keyboard.type(text);
      await page.keyboard.press('ControlOrMeta+s');
      await page.locator('.jp-Dialog').getByRole('textbox').fill(name);
      await page.getByRole('button', { name: 'Rename' }).click();
      await page.getByRole('tab', { name }).waitFor();
      await allSaved(page);
    },
    expected: ({ files }, { name, text }) => Object.assign(files, { [`notes/${name}`]: text }),
  }),
  task({
    name: 'filter for a file and rename it',
    kind: 'search and edit',
    start: labIn('data'),
    values: [
      { name: 'galway-2023.csv', newName: 'galway-2023-checked.csv' },
      { name: 'bergen-2022.csv', newName: 'bergen-2022-final.csv' },
      { name: 'faro-2024.csv', newName: 'faro-2024-partial.csv' },
      { name: 'bergen-north-2021.csv', newName: 'bergen-north-2021-v2.csv' },
      { name: 'cork-2021.csv', newName: 'cork-2021 (old sensor).csv' },
      { name: 'esbjerg-2024.csv', newName: 'esbjerg-2024_raw.csv' },
    ],
    async script(page, { name, newName }, version) {
      await loaded(page);
      if (!isVersion3(version)) await page.getByRole('button', { name: 'Toggle File Filter' }).click();
      await fileFilter(page).fill(basename(name, '.csv'));
      await entry(page, 'aberdeen-2023.csv').waitFor({ state: 'detached' });
      await chooseFromContextMenu(page, name, 'Rename');
      await enterName(page, newName);
    },
    expected: (data, { name, newName }) => move(data, `data/${name}`, `data/${newName}`),
  }),
  task({
    name: 'find a file by its whole name and rename it',
    kind: 'search and edit',
    start: labIn('data'),
    values: [
      { name: 'faro-2022.csv', newName: 'algarve.csv' },
      { name: 'bergen-2023.csv', newName: 'west coast.csv' },
      { name: 'cork-2024.csv', newName: 'harbour-levels.csv' },
      { name: 'esbjerg-2021.csv', newName: 'wadden_sea.csv' },
      { name: 'galway-2022.csv', newName: 'bay (draft).csv' },
      { name: 'bergen-north-2024.csv', newName: 'fjord.csv' },
    ],
    async script(page, { name, newName }, version) {
      await loaded(page);
      if (!isVersion3(version)) await page.getByRole('button', { name: 'Toggle File Filter' }).click();
      await fileFilter(page).fill(name);
      await entry(page, 'aberdeen-2023.csv').waitFor({ state: 'detached' });
      await chooseFromContextMenu(page, name, 'Rename');
      await page.locator('.jp-DirListing-editor').fill(newName);
      // The filter hides the file under its new name.
      await Promise.all([
        page.waitForResponse((response) => response.request().method() === 'PATCH'),
        page.keyboard.press('Enter'),
      ]);
      await fileFilter(page).fill(newName);
      await entry(page, newName).waitFor();
    },
    expected: (data, { name, newName }) => move(data, `data/${name}`, `data/${newName}`),
  }),
  task({
    name: 'delete a file',
    kind: 'delete',
    start: labIn('notes'),
    values: ['ideas.txt', 'budget.txt', 'meeting-notes.txt', 'fieldwork.txt', 'todo.txt', 'packing.txt'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }, version) {
      await loaded(page);
      const label = isVersion3(version) ? 'Delete' : 'Move to Trash';
      await chooseFromContextMenu(page, name, label);
      await page.locator('.jp-Dialog').getByRole('button', { name: label }).click();
      await entry(page, name).waitFor({ state: 'detached' });
    },
    expected: ({ files }, { name }) => delete files[`notes/${name}`],
  }),
  task({
    name: 'move some files to the archive',
    kind: 'bulk action',
    start: labIn('data'),
    values: [
      { names: ['aberdeen-2021.csv', 'aberdeen-2022.csv'] },
      { names: ['bergen-2021.csv', 'cork-2021.csv', 'dover-2021.csv'] },
      { names: ['bergen-north-2022.csv', 'galway-2022.csv'] },
      { names: ['faro-2021.csv'] },
      { names: ['esbjerg-2021.csv', 'esbjerg-2022.csv', 'esbjerg-2023.csv', 'faro-2022.csv'] },
      { names: ['cork-2022.csv', 'dover-2022.csv'] },
    ],
    async script(page, { names }) {
      await loaded(page);
      for (const name of names) await entry(page, name).click({ modifiers: ['ControlOrMeta'] });
      await page.keyboard.press('ControlOrMeta+x');
      await page.locator('.jp-BreadCrumbs-home').click();
      await entry(page, 'archive').dblclick();
      await chooseFromContextMenu(page, 'survey-2019.txt', 'Paste');
      for (const name of names) await entry(page, name).waitFor();
    },
    expected(data, { names }) {
      for (const name of names) move(data, `data/${name}`, `archive/${name}`);
    },
  }),
  task({
    name: 'change the autosave interval',
    kind: 'settings',
    start: labIn(),
    values: [300, 45, 600, 90, 30, 240].map((seconds) => ({ seconds })),
    async script(page, { seconds }) {
      await loaded(page);
      await page.getByRole('menuitem', { name: 'Settings' }).click();
      await page.getByRole('menuitem', { name: 'Settings Editor' }).click();
      await page.locator('.jp-PluginList').getByText('Document Manager').click();
      // The form saves by itself, and shows nothing when it has.
      const saved = page.waitForResponse(
        (response) => response.request().method() === 'PUT' && response.url().includes('docmanager'),
      );
      await page.getByRole('group', { name: 'Document Manager' }).getByRole('spinbutton').first().fill(String(seconds));
      await saved;
    },
    expected({ settings }, { seconds }) {
      settings['docmanager-extension/plugin:autosaveInterval'] = seconds;
    },
  }),
  task({
    name: 'upload a file',
    kind: 'upload',
    start: labIn('data-raw'),
    files: ['file'],
    values: ['buoy-17.csv', 'buoy-170.csv', 'Logbook May.txt', 'tides_2025.tsv', 'sensor-dump.log', 'handover.md'].map(
      (file) => ({ file }),
    ),
    async script(page, { file }) {
      await loaded(page);
      const chooser = page.waitForEvent('filechooser');
      await page.getByRole('button', { name: 'Upload Files' }).click();
      await (await chooser).setFiles(file);
      await entry(page, basename(file)).waitFor();
    },
    expected: ({ files }, { file }) => Object.assign(files, { [`data-raw/${file}`]: contentOf(file) }),
  }),
  task({
    name: 'download a file',
    kind: 'export',
    start: labIn('data'),
    values: [
      'cork-2023.csv',
      'bergen-2024.csv',
      'galway-2024.csv',
      'bergen-north-2024.csv',
      'aberdeen-2021.csv',
      'faro-2022.csv',
    ].map((name) => ({ name })),
    async script(page, { name }) {
      await loaded(page);
      const download = page.waitForEvent('download');
      await chooseFromContextMenu(page, name, /^Download/);
      await download;
    },
    expected() {},
    verify({ data, downloads }, { name }) {
      assert.deepEqual(
        downloads.map((file) => [file.name, String(file.content)]),
        [[name, data.files[`data/${name}`]]],
      );
    },
  }),
  task({
    name: 'add a line to a script',
    kind: 'code editor',
    start: labIn('scripts'),
    values: [
      { name: 'load.py', line: 'DATA_DIR = "data"' },
      { name: 'clean.py', line: 'MAX_SALINITY = 41.5' },
      { name: 'plot_map.py', line: 'import matplotlib.pyplot as plt' },
      { name: 'export.py', line: 'COLUMNS = ["month", "temperature"]' },
      { name: 'plot.py', line: 'print(csv.list_dialects())' },
      { name: 'clean_all.py', line: '# Run this after every survey' },
    ],
    async script(page, { name, line }) {
      await loaded(page);
      await openFile(page, name);
      await appendLines(page, [line]);
    },
    expected({ files }, { name, line }) {
      files[`scripts/${name}`] += `${line}\n`;
    },
  }),
  task({
    name: "copy a station's serial number to the inventory",
    kind: 'copy between screens',
    start: labIn('config'),
    values: ['cork', 'bergen', 'galway', 'bergen-north', 'faro', 'dover'].map((station) => ({ station })),
    async script(page, { station }) {
      await loaded(page);
      await openFile(page, `${station}.ini`);
      const serial = (await editor(page).getByText('SN-').innerText()).match(/SN-\d+/)?.[0];
      await page.locator('.jp-BreadCrumbs-home').click();
      await openFile(page, 'inventory.txt');
      await appendLines(page, [`${station}: ${serial}`]);
    },
    expected({ files }, { station }) {
      files['inventory.txt'] += `${station}: ${files[`config/${station}.ini`]?.match(/SN-\d+/)?.[0]}\n`;
    },
  }),
  task({
    name: 'create a folder unless it exists',
    kind: 'create unless it exists',
    start: labIn(),
    values: ['results', 'scripts', 'note', 'data', 'maps', 'config-old'].map((name) => ({ name })),
    async script(page, { name }) {
      await loaded(page);
      await entry(page, 'README.md').waitFor();
      if (!(await entry(page, name).isVisible())) await createFolder(page, name);
    },
    expected: ({ files }, { name }) => Object.assign(files, { [`${name}/`]: '' }),
  }),
  task({
    name: 'add packages to the requirements',
    kind: 'list of values',
    start: labIn(),
    values: [
      ['numpy', 'scipy'],
      ['xarray', 'netCDF4', 'cftime'],
      ['seaborn'],
      ['pytest>=8', 'ruff'],
      ['shapely', 'pyproj', 'cartopy', 'folium'],
      ['requests', 'tqdm'],
    ].map((packages) => ({ packages })),
    async script(page, { packages }) {
      await loaded(page);
      await openFile(page, 'requirements.txt');
      await appendLines(page, packages);
    },
    expected({ files }, { packages }) {
      files['requirements.txt'] += `${packages.join('\n')}\n`;
    },
  }),
];
