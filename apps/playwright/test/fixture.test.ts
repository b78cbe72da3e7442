// The fixture and the reporter, under Playwright's own runner.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startSite } from '../../../testing/site.js';
import { project } from './runner.js';

const buttons = (...names) => names.map((name) => `<button onclick="hit('${name}')">${name}</button>`).join('');
const IMPORT = "import { expect, test } from '@engram/playwright/test';";

async function suite(html, spec, engramOptions = {}) {
  const site = await startSite({ '/': html });
  onTestFinished(() => site.close());
  const at = project();
  const config = {
    workers: 1,
    reporter: [['line'], ['@engram/playwright/reporter']],
    use: { baseURL: site.url, engramOptions },
  };
  writeFileSync(
    join(at.folder, 'playwright.config.mjs'),
    `const config = ${JSON.stringify(config)};
    config.use.launchOptions = { executablePath: process.env.ENGRAM_BROWSER };
    export default config;`,
  );
  writeFileSync(join(at.folder, 'a.spec.mjs'), spec);
  return { ...at, site, remembered: () => Object.values(at.memory()).join('\n') };
}

it('names each call as a step, merges with other fixtures, and drops what a failed test learned', async () => {
  const { run, remembered, site } = await suite(
    `${buttons('Save', 'Print', 'Share', 'Export', 'Rename')}<label>Password <input type="password"></label>
      <button onclick="fetch('/missing', { method: 'PUT' })">Sync</button>`,
    `import { expect, test as withEngram } from '@engram/playwright/test';
    import { secret } from '@engram/playwright';
    import { mergeTests, test as base } from '@playwright/test';
    const test = mergeTests(base.extend({
      home: async ({ page }, use) => { await page.goto('/'); await use(); },
      audit: async ({}, use) => { await use(); throw new Error('The audit failed'); },
    }), withEngram);
    test('passes', async ({ home, engram }) => {
      await engram.act('click Save');
      await engram.act('type {{pw}} in the Password field', { variables: { pw: secret('hunter2-x') } });
      await expect(await engram.locate('the Save button')).toBeVisible();
      expect((await engram.act('click Sync')).writes).toMatchObject([{ method: 'PUT', status: 404 }]);
    });
    test('fails', async ({ home, engram }) => { await engram.act('click Print'); expect(1).toBe(2); });
    test('fails softly', async ({ home, engram }) => { expect.soft(1).toBe(2); await engram.act('click Share'); });
    test('fails in a teardown', async ({ audit, home, engram }) => { await engram.act('click Export'); });
    test('runs out of time', async ({ engram, home }) => { await engram.act('click Rename'); test.setTimeout(8000); await engram.act('click Publish'); });`,
  );
  const { tests } = await run();
  expect(Object.values(tests).map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'failed', 'failed']);
  expect(tests.passes.steps.map(({ title }) => title)).toEqual([
    'engram.act: click Save',
    'engram.act: type {{pw}} in the Password field',
    'engram.locate: the Save button',
    'engram.act: click Sync',
  ]);
  expect(tests['runs out of time'].error.message).toContain('Publish');
  expect(site.hits).toEqual(['Save', 'Print', 'Share', 'Export', 'Rename']);
  expect(remembered()).toContain('click Save');
  expect(remembered()).not.toMatch(/Print|Share|Export|Rename|hunter2/);
});

it('is frozen when CI is set, unless a mode is chosen', async () => {
  const { run, remembered, site } = await suite(
    buttons('Save', 'Print'),
    `${IMPORT}
    test.beforeEach(({ page }) => page.goto('/'));
    test('by default', ({ engram }) => engram.act('click Save'));
    test.describe(() => {
      test.use({ engramOptions: { mode: 'auto' } });
      test('by choice', ({ engram }) => engram.act('click Print'));
    });`,
  );
  const { tests } = await run({ CI: 'true' });
  expect(tests['by default'].error.message).toContain('frozen');
  expect([tests['by choice'].status, site.hits]).toEqual(['passed', ['Print']]);
  expect(remembered()).toContain('click Print');
});

it("reports a task's heal, and fails on it if told to", async () => {
  const { run, memory, site } = await suite(
    buttons('Save'),
    `${IMPORT}
    test('saves', ({ engram, page }) => engram.task('save', () => page.getByText('Save').click(), { url: '/' }));`,
    { failOnHeal: true },
  );
  expect((await run()).failure).toBeUndefined();
  const learned = memory();
  site.routes['/'] = `<a href="#" onclick="hit('Save'); return false">Save</a>`;
  const { tests, output } = await run();
  expect(tests.saves.error.message).toContain('failOnHeal');
  expect(output).toMatch(/was {2}the "Save" button\n\s+now {2}the "Save" link/);
  expect([site.hits, memory()]).toEqual([['Save', 'Save'], learned]);
});
