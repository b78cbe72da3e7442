import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import type { Task, Values } from '../../app.js';
import { type Data, DESCRIPTION, named, runIn } from './data.js';
import { button, confirm, heading, home, link, openExperiment, openModel, openRun, runCheckbox } from './steps.js';

/** Every task starts at the root. The routes are fragments, and going to one would not load the page afresh. */
const task = <V extends Values>(definition: Omit<Task<Data, V>, 'start'>): Task<Data> => ({
  ...definition,
  start: '/',
});

function rename<T>(records: Record<string, T>, name: string, newName: string): void {
  records[newName] = named(records, name);
  delete records[name];
}

async function createExperiment(page: Page, name: string): Promise<void> {
  await button(page, 'New Experiment').click();
  await page.getByLabel('Experiment Name').fill(name);
  await confirm(page, 'Create');
  await heading(page, name).waitFor();
}

async function addModelTag(page: Page, key: string, value: string): Promise<void> {
  await page.getByLabel('tag name').fill(key);
  await page.getByLabel('tag value').fill(value);
  await page.locator('form').getByRole('button', { name: 'Add' }).click();
  await page.getByRole('cell', { name: key, exact: true }).waitFor();
}

export const tasks: Task<Data>[] = [
  task({
    name: 'create an experiment',
    kind: 'create',
    values: ['lead-scoring', 'churn-monthly', 'Spam filter', 'pricing-2025', 'route_planner', 'ocr-invoices'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }) {
      await home(page);
      await createExperiment(page, name);
    },
    expected({ experiments }, { name }) {
      experiments[name] = { deleted: false, tags: {}, runs: {} };
    },
  }),
  task({
    name: 'register a model',
    kind: 'create',
    values: [
      'address-parser',
      'churn-scorer-v2',
      'Invoice reader',
      'stock_forecaster',
      'spam-filter',
      'eta-regressor',
    ].map((name) => ({ name })),
    async script(page, { name }) {
      await home(page);
      await link(page, 'Models').click();
      await button(page, 'Create Model').click();
      await page.getByLabel('Model name').fill(name);
      await confirm(page, 'Create');
      await heading(page, name).waitFor();
    },
    expected({ models }, { name }) {
      models[name] = { description: '', tags: {}, aliases: {}, versions: {} };
    },
  }),
  task({
    name: 'search for an experiment and rename it',
    kind: 'search and edit',
    values: [
      { name: 'image-tagging', newName: 'photo-tagging' },
      { name: 'pricing', newName: 'pricing-live' },
      { name: 'demand-forecast', newName: 'demand-forecast-us' },
      { name: 'churn-weekly', newName: 'retention-weekly' },
      { name: 'support-routing', newName: 'Ticket routing' },
      { name: 'fraud-detection', newName: 'card-fraud' },
    ],
    async script(page, { name, newName }) {
      await home(page);
      const search = page.getByPlaceholder('Search experiments');
      await search.fill(name);
      await link(page, name).locator('..').getByTestId('rename-experiment-button').click();
      await page.getByLabel('New experiment name').fill(newName);
      await confirm(page, 'Save');
      await search.clear();
      await link(page, newName).waitFor();
    },
    expected: ({ experiments }, { name, newName }) => rename(experiments, name, newName),
  }),
  task({
    name: 'rename a run',
    kind: 'search and edit',
    values: [
      { experiment: 'fraud-detection', run: 'boosted-tuned', newName: 'candidate' },
      { experiment: 'churn', run: 'ensemble', newName: 'ensemble-large' },
      { experiment: 'pricing', run: 'forest', newName: 'forest-shallow' },
      { experiment: 'demand-forecast', run: 'linear-l2', newName: 'ridge' },
      { experiment: 'churn-weekly', run: 'baseline-v2', newName: 'March baseline' },
      { experiment: 'search-ranking', run: 'forest-deep', newName: 'forest_d12' },
    ],
    async script(page, { experiment, run, newName }) {
      await openRun(page, experiment, run);
      await button(page, 'Open header dropdown menu').click();
      await page.getByRole('menuitem', { name: 'Rename' }).click();
      await page.getByLabel('New run name').fill(newName);
      await confirm(page, 'Save');
      await heading(page, newName).waitFor();
    },
    expected: (data, { experiment, run, newName }) => rename(named(data.experiments, experiment).runs, run, newName),
  }),
  task({
    name: 'delete an experiment',
    kind: 'delete',
    values: ['image-tagging', 'pricing', 'demand-forecast-eu', 'churn', 'support-routing', 'search-ranking'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }) {
      await home(page);
      await link(page, name).locator('..').getByTestId('delete-experiment-button').click();
      await confirm(page, 'Delete');
      await link(page, name).waitFor({ state: 'detached' });
    },
    expected({ experiments }, { name }) {
      const experiment = named(experiments, name);
      for (const record of [experiment, ...Object.values(experiment.runs)]) record.deleted = true;
    },
  }),
  task({
    name: 'delete a model',
    kind: 'delete',
    values: [
      'lead-scorer',
      'churn-classifier',
      'ticket-classifier-lite',
      'price-classifier',
      'review-scorer',
      'basket-scorer',
    ].map((name) => ({ name })),
    async script(page, { name }) {
      await home(page);
      await openModel(page, name);
      await button(page, 'Open header dropdown menu').click();
      await page.getByRole('menuitem', { name: 'Delete' }).click();
      await confirm(page, 'Delete');
      await heading(page, 'Registered Models').waitFor();
    },
    expected: ({ models }, { name }) => delete models[name],
  }),
  task({
    name: 'delete several runs',
    kind: 'bulk action',
    values: [
      { experiment: 'fraud-detection', runs: ['forest', 'boosted'] },
      { experiment: 'churn', runs: ['stacked', 'wide-net', 'ensemble-small'] },
      { experiment: 'pricing', runs: ['baseline-v2', 'forest-deep'] },
      { experiment: 'image-tagging', runs: ['forest'] },
      { experiment: 'demand-forecast', runs: ['linear', 'linear-l2', 'boosted-tuned', 'forest'] },
      { experiment: 'churn-weekly', runs: ['forest-deep', 'baseline-v2'] },
    ],
    async script(page, { experiment, runs }) {
      await openExperiment(page, experiment);
      for (const run of runs) await runCheckbox(page, run).check();
      await button(page, 'Delete').click();
      await confirm(page, 'Delete');
      for (const run of runs) await link(page, run).waitFor({ state: 'detached' });
    },
    expected(data, { experiment, runs }) {
      for (const run of runs) runIn(data, experiment, run).deleted = true;
    },
  }),
  task({
    name: "download an experiment's runs",
    kind: 'export',
    values: ['fraud-detection', 'churn', 'pricing-sandbox', 'demand-forecast', 'pricing', 'churn-weekly'].map(
      (experiment) => ({ experiment }),
    ),
    async script(page, { experiment }) {
      await openExperiment(page, experiment);
      await button(page, 'More options').click();
      const download = page.waitForEvent('download');
      await page.getByRole('menuitem', { name: 'Download' }).click();
      await download;
    },
    expected() {},
    verify({ data, downloads }, { experiment }) {
      // Run names repeat between experiments, but seeds do not.
      const seeds = Object.values(named(data.experiments, experiment).runs).map(({ params }) => params.seed);
      const seedsIn = (csv: Buffer) =>
        String(csv)
          .match(/(?<=,"?)\d{4}(?="?,)/g)
          ?.sort();
      assert.deepEqual(
        downloads.map(({ content }) => seedsIn(content)),
        [seeds],
      );
    },
  }),
  task({
    name: 'describe a run in bold',
    kind: 'rich editor',
    values: [
      { experiment: 'fraud-detection', run: 'boosted', text: 'Best recall so far' },
      { experiment: 'churn', run: 'stacked', text: 'Do not deploy: leaks the label' },
      { experiment: 'pricing', run: 'baseline', text: 'Reference for Q3' },
      { experiment: 'demand-forecast-eu', run: 'forest', text: 'Trained without holidays' },
      { experiment: 'search-ranking', run: 'baseline-v2', text: 'Approved by Amara' },
      { experiment: 'image-tagging', run: 'forest', text: 'Needs 40% less memory' },
    ],
    async script(page, { experiment, run, text }) {
      await openRun(page, experiment, run);
      await button(page, 'Edit description').click();
      await page.locator('textarea').fill(text);
      await page.keyboard.press('ControlOrMeta+a');
      await button(page, 'Add bold text').click();
      await button(page, 'Save').click();
      await page.locator('strong', { hasText: text }).waitFor();
    },
    expected(data, { experiment, run, text }) {
      runIn(data, experiment, run).tags[DESCRIPTION] = `**${text}**`;
    },
  }),
  task({
    name: 'page to a model and give it an alias',
    kind: 'read across pages',
    values: [
      { model: 'ticket-scorer', alias: 'champion' },
      { model: 'credit-classifier', alias: 'fallback' },
      { model: 'review-classifier-lite', alias: 'mobile' },
      { model: 'ticket-classifier', alias: 'challenger' },
      { model: 'fraud-scorer', alias: 'shadow' },
      { model: 'review-scorer', alias: 'canary' },
    ],
    async script(page, { model, alias }) {
      await home(page);
      await link(page, 'Models').click();
      const firstModel = page.getByRole('cell').getByRole('link').first();
      await firstModel.waitFor();
      while (!(await link(page, model).isVisible())) {
        const before = await firstModel.innerText();
        await button(page, 'Next').click();
        await firstModel.filter({ hasNotText: before }).waitFor();
      }
      await link(page, model).click();
      await heading(page, model).waitFor();
      await link(page, 'Version 1').click();
      await heading(page, 'Version 1').waitFor();
      await button(page, 'Add').click();
      await page.getByRole('dialog').getByRole('combobox').fill(alias);
      await page.keyboard.press('Enter');
      await page.getByText('Add/Edit alias').click();
      await confirm(page, 'Save aliases');
      await page.getByRole('status').filter({ hasText: alias }).first().waitFor();
    },
    expected(data, { model, alias }) {
      named(data.models, model).aliases[alias] = 1;
    },
  }),
  task({
    name: "copy a run's accuracy to a model's tag",
    kind: 'copy between screens',
    values: [
      { experiment: 'fraud-detection', run: 'boosted', model: 'fraud-scorer' },
      { experiment: 'churn', run: 'wide-net', model: 'churn-classifier' },
      { experiment: 'pricing', run: 'forest-deep', model: 'price-scorer' },
      { experiment: 'demand-forecast', run: 'linear', model: 'demand-classifier-lite' },
      { experiment: 'support-routing', run: 'baseline', model: 'ticket-classifier' },
      { experiment: 'search-ranking', run: 'forest', model: 'review-scorer' },
    ],
    async script(page, { experiment, run, model }) {
      await openRun(page, experiment, run);
      const accuracy = await page.getByRole('row', { name: 'accuracy' }).getByRole('cell').last().innerText();
      await openModel(page, model);
      await addModelTag(page, 'accuracy', accuracy);
    },
    expected(data, { experiment, run, model }) {
      named(data.models, model).tags.accuracy = String(runIn(data, experiment, run).metrics.accuracy);
    },
  }),
  task({
    name: 'create an experiment unless it exists',
    kind: 'create unless it exists',
    values: ['returns-forecast', 'pricing', 'fraud', 'churn-weekly', 'search-ranking-v2', 'translation'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }) {
      await home(page);
      if (!(await link(page, name).isVisible())) await createExperiment(page, name);
    },
    expected({ experiments }, { name }) {
      experiments[name] ??= { deleted: false, tags: {}, runs: {} };
    },
  }),
  task({
    name: 'flag a run',
    kind: 'list of values',
    values: [
      { experiment: 'fraud-detection', run: 'forest', flags: ['reviewed', 'gpu'] },
      { experiment: 'churn', run: 'linear', flags: ['fast', 'explainable', 'audited'] },
      { experiment: 'pricing', run: 'boosted', flags: ['overfit'] },
      { experiment: 'churn-weekly', run: 'baseline', flags: ['nightly', 'keep'] },
      { experiment: 'image-tagging', run: 'baseline-v2', flags: ['augmented', 'resized', 'slow'] },
      { experiment: 'demand-forecast', run: 'forest-deep', flags: ['holidays', 'promo'] },
    ],
    async script(page, { experiment, run, flags }) {
      await openRun(page, experiment, run);
      await button(page, 'Edit tags').click();
      const dialog = page.getByRole('dialog');
      for (const flag of flags) {
        await dialog.getByRole('combobox').fill(flag);
        await page.getByText(`Add tag "${flag}"`).click();
        await dialog.getByLabel('Value').fill('yes');
        await button(dialog, 'Add tag').click();
        await dialog.getByRole('status', { name: flag }).waitFor();
      }
      await confirm(page, 'Save tags');
    },
    expected(data, { experiment, run, flags }) {
      for (const flag of flags) runIn(data, experiment, run).tags[flag] = 'yes';
    },
  }),
  task({
    name: 'tag a model, with or without a value',
    kind: 'blank value',
    values: [
      { model: 'credit-scorer', key: 'owner', value: 'amara' },
      { model: 'lead-classifier', key: 'deprecated', value: '' },
      { model: 'ticket-scorer', key: 'region', value: 'eu-west' },
      { model: 'basket-classifier-lite', key: 'experimental', value: '' },
      { model: 'fraud-classifier', key: 'latency', value: 'under 50 ms' },
      { model: 'delivery-scorer', key: 'pii', value: '' },
    ],
    async script(page, { model, key, value }) {
      await home(page);
      await openModel(page, model);
      await addModelTag(page, key, value);
    },
    expected(data, { model, key, value }) {
      named(data.models, model).tags[key] = value;
    },
  }),
];
