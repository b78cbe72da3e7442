import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { contentOf, type Server, type Task, type Values } from './app.js';
import type { ListedApp } from './catalog.js';
import { ensureInstalled } from './install.js';
import { withTemporaryFolder } from './setup/temporary-folder.js';

/** One version of an app, running. */
export interface Site {
  app: ListedApp;
  version: string;
  server: Server<unknown>;
  /** For the harness's own files. It goes when the site stops. */
  folder: string;
}

export async function withSite<T>(app: ListedApp, version: string, use: (site: Site) => Promise<T>): Promise<T> {
  const installed = await ensureInstalled(app, version);
  return withTemporaryFolder(app.id, async (folder) => {
    const scratch = join(folder, 'app');
    await mkdir(scratch);
    const server = await app.start(installed, version, scratch);
    try {
      return await use({ app, version, server, folder });
    } finally {
      await server.stop();
    }
  });
}

/** The values as a script takes them: each file is written, and its name gives way to its path. */
export async function writeUploads(site: Site, task: Task<unknown>, values: Values): Promise<Values> {
  const folder = join(site.folder, 'uploads');
  const write = async (name: string): Promise<string> => {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, name), contentOf(name));
    return join(folder, name);
  };
  const inputs = { ...values };
  for (const key of task.files ?? []) {
    const names = values[key];
    inputs[key] = await (Array.isArray(names) ? Promise.all(names.map(write)) : write(String(names)));
  }
  return inputs;
}
