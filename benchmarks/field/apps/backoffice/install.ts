import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { installNpm } from '../../setup/npm.js';
import { runProgram } from '../../setup/program.js';

const PACKAGES = [
  '@ant-design/icons@6.3.4',
  '@codemirror/lang-json@6.0.2',
  '@types/react@19.3.4',
  '@types/react-dom@19.3.0',
  '@uiw/react-codemirror@4.25.14',
  'ag-grid-community@36.3.0',
  'ag-grid-react@36.3.0',
  'antd@6.7.5',
  'dayjs@1.11.23',
  'esbuild@0.28.2',
  'quill@2.0.3',
  'react@19.3.1',
  'react-dom@19.3.1',
  'react-router@7.18.8',
];

/** The front end is copied beside its libraries, where esbuild finds them, and where `tsc -p client` can check it. */
export async function install(folder: string): Promise<void> {
  await installNpm(folder, PACKAGES);
  for (const name of ['client', 'model.ts'])
    await cp(new URL(name, import.meta.url), join(folder, name), { recursive: true });
  const esbuild = join(folder, 'node_modules', '.bin', 'esbuild');
  await runProgram(esbuild, ['client/main.tsx', '--bundle', '--minify', '--outdir=dist'], { cwd: folder });
}
