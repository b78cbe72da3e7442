import type { App } from '../../app.js';
import { commands } from './commands.js';
import type { Data } from './data.js';
import { extractions } from './extractions.js';
import { install } from './install.js';
import { start } from './server.js';
import { tasks } from './tasks.js';

export default {
  name: 'MLflow',
  make: 'Flask and React',
  heldOut: true,
  // The 2 series has no telemetry.
  versions: ['2.22.5'],
  install,
  start,
  // There are no accounts, but a new browser must get past the registry's welcome once.
  async signIn(page, url) {
    await page.goto(`${url}/#/models`);
    await page.getByRole('button', { name: 'Try it now' }).click();
    await page.goto('about:blank');
  },
  tasks,
  commands,
  extractions,
} satisfies App<Data>;
