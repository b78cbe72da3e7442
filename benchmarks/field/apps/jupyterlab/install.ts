import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installPython } from '../../setup/python.js';

const OVERRIDES = { '@jupyterlab/apputils-extension:notification': { fetchNews: 'false', checkForUpdates: false } };

export const labFolder = (folder: string): string => join(folder, 'venv', 'share', 'jupyter', 'lab');

export async function install(folder: string, version: string): Promise<void> {
  await installPython(folder, [`jupyterlab==${version}`]);
  const settings = join(labFolder(folder), 'settings');
  await mkdir(settings, { recursive: true });
  await writeFile(join(settings, 'overrides.json'), JSON.stringify(OVERRIDES));
}
