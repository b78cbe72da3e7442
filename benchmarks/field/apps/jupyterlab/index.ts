import type { App } from '../../app.js';
import { commands } from './commands.js';
import type { Data } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { start, TOKEN } from './server.js';
import { tasks } from './tasks.js';

export default {
  name: 'JupyterLab',
  make: 'Tornado and Lumino, with CodeMirror',
  heldOut: false,
  versions: ['3.6.8', '4.6.7'],
  install,
  start,
  async signIn(page, url) {
    // Any page sets the cookie, and this one is much lighter than the app.
    await page.goto(`${url}/api/status?token=${TOKEN}`);
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
