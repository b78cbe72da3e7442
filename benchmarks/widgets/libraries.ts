// The libraries, each with a page under `pages/`, and how they are installed.
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { installNpm } from '../field/setup/npm.js';

export interface Library {
  name: string;
  kind: 'grid' | 'editor' | 'form';
  /** Its page's file, without the extension. */
  page: string;
  query?: string;
  /** The checks for which it has no widget. */
  lacks?: string[];
}

export const LIBRARIES: Library[] = [
  { name: 'AG Grid 36', kind: 'grid', page: 'ag-grid' },
  { name: 'MUI X Data Grid 9', kind: 'grid', page: 'mui-grid' },
  { name: 'Tabulator 6', kind: 'grid', page: 'tabulator' },
  { name: 'Handsontable 18', kind: 'grid', page: 'handsontable' },
  { name: 'Monaco 0.58', kind: 'editor', page: 'monaco' },
  { name: 'Monaco, with no EditContext', kind: 'editor', page: 'monaco', query: '?textarea', lacks: ['Read whole'] },
  { name: 'CodeMirror 6', kind: 'editor', page: 'codemirror' },
  { name: 'ProseMirror', kind: 'editor', page: 'prosemirror' },
  { name: 'Quill 2', kind: 'editor', page: 'quill' },
  { name: 'Ant Design 6', kind: 'form', page: 'antd' },
  { name: 'MUI 9', kind: 'form', page: 'mui' },
  { name: 'Element Plus 2', kind: 'form', page: 'element-plus' },
  { name: 'Shoelace 2', kind: 'form', page: 'shoelace', lacks: ['Autocomplete'] },
  { name: 'Select2 4', kind: 'form', page: 'select2', lacks: ['Date'] },
  { name: 'PrimeVue 4', kind: 'form', page: 'primevue' },
];

const PACKAGES = `@emotion/react@11.14.0 @emotion/styled@11.14.1 @mui/material@9.6.0 @mui/x-data-grid@9.19.0
  @mui/x-date-pickers@9.20.0 @shoelace-style/shoelace@2.20.1 ag-grid-community@36.3.0 antd@6.7.5 codemirror@6.0.2 dayjs@1.11.23
  element-plus@2.14.9 handsontable@18.1.1 jquery@4.1.0 monaco-editor@0.58.0 prosemirror-example-setup@1.2.3
  prosemirror-schema-basic@1.2.5 prosemirror-state@1.4.4 prosemirror-view@1.46.0 quill@2.0.3 react@19.3.1 react-dom@19.3.1
  select2@4.1.0 tabulator-tables@6.7.1 vue@3.5.49 primevue@4.5.5 @primeuix/themes@2.0.3`;

const FOLDER = fileURLToPath(new URL('../../.tools/widgets', import.meta.url));

/** Runs `work` unless it has been run with this very input. */
async function unlessDone(name: string, input: string, work: () => Promise<unknown>): Promise<void> {
  const stamp = join(FOLDER, `${name}.done`);
  if ((await readFile(stamp, 'utf8').catch(() => '')) === input) return;
  await work();
  await writeFile(stamp, input);
}

/** Installs the libraries, bundles the pages beside them, and gives the folder of the bundles. */
export async function buildPages(): Promise<string> {
  await mkdir(FOLDER, { recursive: true });
  await unlessDone('install', PACKAGES, () => installNpm(FOLDER, PACKAGES.split(/\s+/)));
  for (const name of ['pages', 'data.ts'])
    await cp(new URL(name, import.meta.url), join(FOLDER, name), { recursive: true });
  const entryPoints = (await readdir(join(FOLDER, 'pages'))).map((name) => join(FOLDER, 'pages', name));
  const sources = await Promise.all([...entryPoints, join(FOLDER, 'data.ts')].map((file) => readFile(file, 'utf8')));
  const outdir = join(FOLDER, 'dist');
  await unlessDone('bundle', PACKAGES + sources.join(''), () =>
    build({
      entryPoints,
      outdir,
      bundle: true,
      minify: true,
      jsx: 'automatic',
      loader: { '.ttf': 'dataurl' },
      logLevel: 'error',
    }),
  );
  return outdir;
}
