import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { venvProgram } from '../../setup/python.js';
import { freePort, startServer } from '../../setup/server.js';
import { type Data, readFiles, readSettings, writeSeed } from './data.js';
import { labFolder } from './install.js';

export const TOKEN = 'coastal-survey-token';

const OFFLINE = [
  '--LabApp.news_url=None',
  '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  '--LabApp.extension_manager=readonly',
];

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  const [root, settings, workspaces] = [
    join(scratch, 'survey'),
    join(scratch, 'settings'),
    join(scratch, 'workspaces'),
  ];
  const reset = async (): Promise<void> => {
    for (const place of [root, settings, workspaces]) await empty(place);
    await writeSeed(root);
  };
  await reset();

  const port = await freePort();
  const args = [
    '--no-browser',
    '--allow-root',
    '--ip=127.0.0.1',
    `--port=${port}`,
    '--ServerApp.terminals_enabled=False',
  ];
  const { url, stop } = await startServer(venvProgram(folder, 'jupyter-lab'), [...args, ...OFFLINE], {
    port,
    cwd: root,
    readyPath: '/api',
    env: {
      // The user's own configuration is not read, and deleted files go to a trash folder in `scratch`.
      HOME: scratch,
      JUPYTER_TOKEN: TOKEN,
      JUPYTERLAB_SETTINGS_DIR: settings,
      JUPYTERLAB_WORKSPACES_DIR: workspaces,
    },
  });
  const schemas = join(labFolder(folder), 'schemas');
  const data = async (): Promise<Data> => ({
    files: await readFiles(root),
    settings: await readSettings(settings, schemas),
  });
  return { url, data, reset, stop };
}

/** The folder itself stays, as the server may be in it. */
async function empty(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(folder)) await rm(join(folder, name), { recursive: true, force: true });
}
