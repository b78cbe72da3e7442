import type { App } from '../../app.js';
import { commands } from './commands.js';
import type { Data } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { start } from './server.js';
import { ADMIN, signIn } from './steps.js';
import { tasks } from './tasks.js';

export default {
  name: 'DokuWiki',
  make: 'PHP and jQuery',
  heldOut: false,
  // Debian 12's package.
  versions: ['2022-07-31b'],
  wrongTurn: 'Recent Changes',
  install,
  start,
  async signIn(page, url) {
    await page.goto(`${url}/doku.php?id=start&do=login`);
    await signIn(page, ADMIN.username, ADMIN.password);
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
