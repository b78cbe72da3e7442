import type { App } from '../../app.js';
import { commands } from './commands.js';
import type { Data } from './data.js';
import { extractions } from './extractions.js';
import { ADMIN, install } from './install.js';
import { start } from './server.js';
import { pathOf, signIn } from './steps.js';
import { tasks } from './tasks.js';

export default {
  name: 'MediaWiki',
  make: 'PHP and jQuery',
  heldOut: false,
  // Debian 12's package.
  versions: ['1.39'],
  install,
  start,
  async signIn(page, url) {
    await page.goto(url + pathOf('Special:UserLogin'));
    await signIn(page, ADMIN.username, ADMIN.password);
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
