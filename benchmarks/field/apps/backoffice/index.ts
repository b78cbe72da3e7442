import { join } from 'node:path';
import type { App } from '../../app.js';
import { commands } from './commands.js';
import { USERS } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import type { Data } from './model.js';
import { serve } from './server.js';
import { signInAs } from './steps.js';
import { tasks } from './tasks.js';

export default {
  name: 'Back office',
  make: 'React with Ant Design, AG Grid, Quill and CodeMirror',
  heldOut: false,
  versions: ['1'],
  wrongTurn: 'Articles',
  install,
  start: (folder) => serve(join(folder, 'dist')),
  async signIn(page, url) {
    await page.goto(`${url}/login`);
    await signInAs(page, USERS[0]);
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
