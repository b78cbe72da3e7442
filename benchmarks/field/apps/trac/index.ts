import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { App, Server } from '../../app.js';
import { venvProgram } from '../../setup/python.js';
import { freePort, startServer } from '../../setup/server.js';
import { restoreSqlite } from '../../setup/sqlite.js';
import { commands } from './commands.js';
import { type Data, readData } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { PASSWORDS, USER } from './seed.js';
import { tasks } from './tasks.js';

async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  const seed = join(folder, 'seed');
  await cp(seed, scratch, { recursive: true });
  const port = await freePort();
  const auth = `--basic-auth=*,${join(folder, 'htpasswd')},Helpdesk`;
  const args = ['--single-env', '--hostname=127.0.0.1', `--port=${port}`, auth, scratch];
  const { url, stop } = await startServer(venvProgram(folder, 'tracd'), args, { port });
  return {
    url,
    stop,
    data: async () => readData(scratch),
    async reset() {
      await restoreSqlite(join(seed, 'db', 'trac.db'), join(scratch, 'db', 'trac.db'));
      await rm(join(scratch, 'files'), { recursive: true, force: true });
    },
  };
}

/** Trac has no login form. `/login` takes HTTP Basic credentials, and sets a cookie. */
async function signIn(page: Page, url: string): Promise<void> {
  const headers = { Authorization: `Basic ${btoa(`${USER}:${PASSWORDS[USER]}`)}` };
  await page.request.get(`${url}/login`, { headers, failOnStatusCode: true });
}

export default {
  name: 'Trac',
  make: 'Python, Jinja and jQuery',
  heldOut: false,
  versions: ['1.6'],
  wrongTurn: 'Timeline',
  install,
  start,
  signIn,
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
