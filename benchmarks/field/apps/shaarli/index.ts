import type { App } from '../../app.js';
import { commands } from './commands.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { type Data, start } from './server.js';
import { OWNER, signIn } from './steps.js';
import { tasks } from './tasks.js';

export default {
  name: 'Shaarli',
  make: 'PHP and plain JavaScript',
  heldOut: false,
  // Debian 12's package.
  versions: ['0.12.1'],
  wrongTurn: 'Tag cloud',
  install,
  start,
  async signIn(page, url) {
    await page.goto(`${url}/login`);
    await signIn(page, OWNER.username, OWNER.password);
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
