import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import type { Command } from '../../app.js';
import type { Data } from './data.js';
import { button, confirm, heading, home, link, openExperiment, openRun, runCheckbox, searchModels } from './steps.js';

const onPricing = (page: Page): Promise<void> => openExperiment(page, 'pricing');
const onRun = (page: Page): Promise<void> => openRun(page, 'pricing', 'forest');
const onModels = (page: Page): Promise<void> => link(page, 'basket-scorer').waitFor();

async function onNewExperiment(page: Page): Promise<void> {
  await home(page);
  await button(page, 'New Experiment').click();
  await page.getByRole('dialog').waitFor();
}

export const commands: Command<Data>[] = [
  {
    words: 'go to Models',
    start: '/',
    before: home,
    byHand: (page) => link(page, 'Models').click(),
    verify: (page) => heading(page, 'Registered Models').waitFor(),
  },
  {
    words: 'open the demand-forecast experiment',
    start: '/',
    before: home,
    byHand: (page) => link(page, 'demand-forecast').click(),
    verify: (page) => heading(page, 'demand-forecast').waitFor(),
  },
  {
    words: 'search the experiments for churn',
    start: '/',
    before: home,
    byHand: (page) => page.getByPlaceholder('Search experiments').fill('churn'),
    async verify(page) {
      await link(page, 'pricing').waitFor({ state: 'detached' });
      await link(page, 'churn-weekly').waitFor();
    },
  },
  {
    words: 'click the plus button to add an experiment',
    start: '/',
    before: home,
    byHand: (page) => button(page, 'New Experiment').click(),
    verify: (page) => page.getByRole('dialog', { name: 'Create Experiment' }).waitFor(),
  },
  {
    words: "enter 'upsell' as the experiment name",
    start: '/',
    before: onNewExperiment,
    byHand: (page) => page.getByLabel('Experiment Name').fill('upsell'),
    verify: async (page) => assert.equal(await page.getByLabel('Experiment Name').inputValue(), 'upsell'),
  },
  {
    words: 'press Create',
    start: '/',
    async before(page) {
      await onNewExperiment(page);
      await page.getByLabel('Experiment Name').fill('upsell');
    },
    byHand: (page) => confirm(page, 'Create'),
    verify: (page) => heading(page, 'upsell').waitFor(),
    expected({ experiments }) {
      experiments.upsell = { deleted: false, tags: {}, runs: {} };
    },
  },
  {
    words: 'click on the forest run',
    start: '/',
    before: onPricing,
    byHand: (page) => link(page, 'forest').click(),
    verify: (page) => heading(page, 'forest').waitFor(),
  },
  {
    words: 'check the box next to baseline-v2',
    start: '/',
    before: onPricing,
    byHand: (page) => runCheckbox(page, 'baseline-v2').check(),
    async verify(page) {
      await button(page, 'Rename').waitFor();
      assert(await runCheckbox(page, 'baseline-v2').isChecked());
    },
  },
  {
    words: 'open the Columns dropdown',
    start: '/',
    before: onPricing,
    byHand: (page) => button(page, 'Columns').click(),
    verify: (page) => page.getByPlaceholder('Search columns').waitFor(),
  },
  {
    words: 'switch to the System metrics tab',
    start: '/',
    before: onRun,
    byHand: (page) => page.getByRole('tab', { name: 'System metrics' }).click(),
    verify: (page) => page.getByRole('tab', { name: 'System metrics', selected: true }).waitFor(),
  },
  {
    words: 'edit the description',
    start: '/',
    before: onRun,
    byHand: (page) => button(page, 'Edit description').click(),
    verify: (page) => button(page, 'Preview').waitFor(),
  },
  {
    words: 'search for ticket',
    start: '/#/models',
    before: onModels,
    byHand: (page) => searchModels(page, 'ticket'),
    verify: (page) => link(page, 'ticket-scorer').waitFor(),
  },
  {
    words: 'next page',
    start: '/#/models',
    before: onModels,
    byHand: (page) => button(page, 'Next').click(),
    verify: (page) => link(page, 'review-scorer').waitFor(),
  },
  {
    words: 'open version 2',
    start: '/#/models/basket-scorer',
    before: (page) => link(page, 'Version 3').waitFor(),
    byHand: (page) => link(page, 'Version 2').click(),
    verify: (page) => heading(page, 'Version 2').waitFor(),
  },
];
