import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { venvProgram } from '../../setup/python.js';
import { freePort, startServer } from '../../setup/server.js';
import { restoreSqlite } from '../../setup/sqlite.js';
import { DATABASE, type Data, MEDIA, readData } from './data.js';
import { djangoOptions } from './install.js';

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  const seed = join(folder, 'seed');
  await cp(seed, scratch, { recursive: true });
  const port = await freePort();
  const { url, stop } = await startServer(
    venvProgram(folder, 'django-admin'),
    // With DEBUG off, only `--insecure` gets the scripts and styles served.
    ['runserver', `127.0.0.1:${port}`, '--noreload', '--insecure', '--pythonpath=.'],
    { ...djangoOptions(folder, scratch), port, readyPath: '/login/' },
  );
  return {
    url,
    stop,
    data: async () => readData(scratch),
    async reset() {
      await restoreSqlite(join(seed, DATABASE), join(scratch, DATABASE));
      await rm(join(scratch, MEDIA), { recursive: true });
      await cp(join(seed, MEDIA), join(scratch, MEDIA), { recursive: true });
    },
  };
}
