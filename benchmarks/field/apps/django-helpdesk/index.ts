import type { App } from '../../app.js';
import { commands } from './commands.js';
import type { Data } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { start } from './server.js';
import { account, logIn, ME } from './steps.js';
import { tasks } from './tasks.js';

export default {
  name: 'django-helpdesk',
  make: 'Django, with Bootstrap and DataTables',
  heldOut: true,
  versions: ['2.6.1'],
  wrongTurn: 'Knowledge Base',
  install,
  start,
  async signIn(page, url) {
    await page.goto(`${url}/login/`);
    await logIn(page, account(ME));
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
