import type { App } from '../../app.js';
import { commands } from './commands.js';
import type { Data } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { start } from './server.js';
import { signIn } from './steps.js';
import { tasks } from './tasks.js';

export default {
  name: 'Wagtail',
  make: 'Django, with Stimulus and React',
  heldOut: false,
  versions: ['6.3.8', '7.4.5'],
  wrongTurn: 'Images',
  install,
  start,
  async signIn(page, url) {
    await page.goto(`${url}/admin/login/`);
    await signIn(page, 'admin', 'harbour-admin-1');
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
