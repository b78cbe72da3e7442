import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';

export interface Data {
  /** The content of each file, by its path. A folder's path ends with a slash, and its content is empty. */
  files: Record<string, string>;
  /** The settings that differ from their defaults, by keys such as `apputils-extension/themes:theme`. */
  settings: Record<string, unknown>;
}

const SITES = ['aberdeen', 'bergen', 'bergen-north', 'cork', 'dover', 'esbjerg', 'faro', 'galway'];

const readings = (site: number, year: number): string =>
  [
    'month,temperature,salinity',
    ...['Jan', 'Apr', 'Jul', 'Oct'].map((month, n) => `${month},${5 + site + n * 2}.${year % 10},3${n}.${site + 1}`),
    '',
  ].join('\n');

const SEED: Data['files'] = {
  'archive/': '',
  'archive/survey-2019.txt': 'Superseded by the 2022 survey.\n',
  'config/': '',
  ...Object.fromEntries(
    SITES.map((site, n) => [
      `config/${site}.ini`,
      `[station]\nname = ${site}\nserial = SN-${4100 + n * 37}\ninterval = 60\n`,
    ]),
  ),
  'data/': '',
  ...Object.fromEntries(
    SITES.flatMap((site, n) => [2021, 2022, 2023, 2024].map((year) => [`data/${site}-${year}.csv`, readings(n, year)])),
  ),
  'data-raw/': '',
  'notes/': '',
  ...Object.fromEntries(
    [
      'budget',
      'budget-old',
      'calibration',
      'contacts',
      'fieldwork',
      'fieldwork-2023',
      'ideas',
      'meeting',
      'meeting-notes',
      'packing',
      'reading',
      'todo',
    ].map((name) => [`notes/${name}.txt`, `Notes on ${name}\n`]),
  ),
  'scripts/': '',
  ...Object.fromEntries(
    ['clean', 'clean_all', 'export', 'load', 'plot', 'plot_map'].map((name) => [
      `scripts/${name}.py`,
      `"""The ${name} step."""\nimport csv\n`,
    ]),
  ),
  'inventory.txt': 'Sensors in the field\n',
  'README.md': '# Coastal survey\n\nMonthly readings from eight stations.\n',
  'requirements.txt': 'matplotlib\npandas\n',
};

export async function writeSeed(root: string): Promise<void> {
  for (const [path, content] of Object.entries(SEED)) {
    await mkdir(join(root, path.endsWith('/') ? path : dirname(path)), { recursive: true });
    if (!path.endsWith('/')) await writeFile(join(root, path), content);
  }
}

export async function readFiles(root: string): Promise<Data['files']> {
  const files: Data['files'] = {};
  for (const path of await readdir(root, { recursive: true })) {
    // Jupyter makes a checkpoint of any file that is opened.
    if (path.includes('.ipynb_checkpoints')) continue;
    if ((await stat(join(root, path))).isDirectory()) files[`${path}/`] = '';
    else files[path] = await readFile(join(root, path), 'utf8');
  }
  return files;
}

/** The settings editor saves defaults along with the one change, so those that the schemas give are left out. */
export async function readSettings(saved: string, schemas: string): Promise<Data['settings']> {
  const settings: Data['settings'] = {};
  for (const path of await readdir(saved, { recursive: true })) {
    const plugin = path.match(/^@jupyterlab\/(.+)\.jupyterlab-settings$/)?.[1];
    if (!plugin) continue;
    const { properties } = JSON.parse(await readFile(join(schemas, '@jupyterlab', `${plugin}.json`), 'utf8'));
    for (const [key, value] of Object.entries(parse(await readFile(join(saved, path), 'utf8')) ?? {})) {
      if (!isDeepStrictEqual(value, properties[key]?.default)) settings[`${plugin}:${key}`] = value;
    }
  }
  return settings;
}
