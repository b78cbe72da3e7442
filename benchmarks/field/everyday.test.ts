// The least that must hold on real apps. The command under test is the built one, so build first.
import { beforeAll, describe, expect, it } from 'vitest';
import { latestVersion, loadApp } from './catalog.js';
import { ensureInstalled } from './install.js';
import { type Entry, scoreApp } from './score/app.js';
import { isRight } from './score/verdict.js';

/** A create, a search-and-edit and a delete. */
const TASKS = {
  trac: ['create a ticket', 'comment on a ticket by its number', 'delete a ticket'],
  shaarli: ['add a bookmark', "change a bookmark's URL", 'delete a tag from the tag list'],
};
const INSTALL_TIMEOUT_MS = 600_000;
const TEST_TIMEOUT_MS = 300_000;
/** No refusal is expected, so a longer wait costs nothing, and a busy machine passes. */
const TIMEOUT_FACTOR = 4;

// The apps share nothing, and one alone leaves a core idle.
describe.concurrent.each(Object.entries(TASKS))('%s', (id, names) => {
  beforeAll(async () => {
    const app = await loadApp(id);
    await ensureInstalled(app, latestVersion(app));
  }, INSTALL_TIMEOUT_MS);

  it.each(['library', 'cli'] as const)(
    'a create, an edit and a delete are recorded, and replayed with new values, through the %s',
    { concurrent: false, timeout: TEST_TIMEOUT_MS },
    async (via) => {
      const app = await loadApp(id);
      const tasks = app.tasks.filter(({ name }) => names.includes(name));
      const entries: Entry[] = [];
      const options = { via, version: latestVersion(app), timeoutFactor: TIMEOUT_FACTOR };
      await scoreApp({ ...app, tasks, commands: [], extractions: [] }, options, (entry) => entries.push(entry));

      expect(entries.map(({ kind }) => kind)).toEqual(['create', 'search and edit', 'delete']);
      expect(entries.filter((entry) => !isRight(entry))).toEqual([]);
    },
  );
});
