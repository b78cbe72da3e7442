import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { venvProgram } from '../../setup/python.js';
import { freePort, startServer } from '../../setup/server.js';
import { restoreSqlite, writeSqlite } from '../../setup/sqlite.js';
import { type Data, readData } from './data.js';
import { project } from './install.js';

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  const reset = async (): Promise<void> => {
    await restoreSqlite(join(folder, 'seed', 'db.sqlite3'), join(scratch, 'db.sqlite3'));
    await rm(join(scratch, 'media'), { recursive: true, force: true });
    await cp(join(folder, 'seed', 'media'), join(scratch, 'media'), { recursive: true });
  };
  await reset();
  const port = await freePort();
  // `--insecure` serves the admin's static files although DEBUG is off.
  const args = ['-m', 'django', 'runserver', '--noreload', '--insecure', `127.0.0.1:${port}`];
  const options = { port, readyPath: '/admin/login/', ...project(folder, scratch) };
  const { url, stop } = await startServer(venvProgram(folder, 'python'), args, options);
  const endLogins = (): void => writeSqlite(join(scratch, 'db.sqlite3'), 'DELETE FROM django_session');
  return { url, stop, reset, endLogins, data: async () => readData(scratch) };
}
