// The two jobs that batches are measured on. Each script teaches the task, and is also the hand-written loop's body.
import type { Page } from 'playwright-core';
import { startPayments } from '../../testing/payments.js';
import type { Data } from '../field/apps/wagtail/data.js';
import { signIn } from '../field/apps/wagtail/steps.js';
import { latestVersion, loadApp } from '../field/catalog.js';
import { withSite } from '../field/site.js';

export type Row = Record<string, string>;

export interface Job {
  name: string;
  url: string;
  /** The column that tells rows apart. */
  key: string;
  row(number: number): Row;
  script(page: Page, row: Row): Promise<void>;
  /** The rows that the site holds, with its columns in the order of `row`. */
  written(): Promise<Row[]>;
  reset(): Promise<void>;
  login?: { url: string; user: string; password: string; script(page: Page): Promise<void>; end(): void };
}

export type WithJob = <T>(use: (job: Job) => Promise<T>) => Promise<T>;

export const withOwnForm: WithJob = async (use) => {
  const site = await startPayments({ hasLogin: false });
  return use({
    name: 'own form',
    url: `${site.url}/pay`,
    key: 'order',
    row: (number) => ({ order: `A-${100_000 + number}`, amount: `${number + 11}.25` }),
    async script(page, { order = '', amount = '' }) {
      await page.getByLabel('Order').fill(order);
      await page.getByLabel('Amount').fill(amount);
      await page.getByRole('button', { name: 'Pay' }).click();
      await page.getByRole('heading', { name: 'Paid' }).waitFor();
    },
    written: async () =>
      site.paid.map((each) => each.split('=')).map(([order = '', amount = '']) => ({ order, amount })),
    async reset() {
      site.paid.length = site.hits.length = 0;
    },
  }).finally(() => site.close());
};

const TEAMS = ['Parks', 'Transport', 'Housing', 'Planning'];

export const withFieldApp: WithJob = async (use) => {
  const app = await loadApp('wagtail');
  const task = app.tasks.find(({ name }) => name === 'add a contact');
  const [user, password] = ['admin', 'harbour-admin-1'];
  if (!task) throw new Error(`${app.name} has no task that adds a contact.`);
  return withSite(app, latestVersion(app), ({ server, version }) =>
    use({
      name: app.name,
      url: server.url + task.start,
      key: 'name',
      row: (number) => ({
        name: `Visitor ${100_000 + number}`,
        team: TEAMS[number % TEAMS.length] ?? '',
        phone: `01632 ${900_000 + number}`,
      }),
      script: (page, row) => task.script(page, row, version),
      written: async () =>
        ((await server.data()) as Data).contacts
          .filter(({ name }) => name.startsWith('Visitor'))
          .map(({ name, team, phone }) => ({ name, team, phone })),
      reset: server.reset,
      login: {
        ...{ user, password },
        url: `${server.url}/admin/login/`,
        script: (page) => signIn(page, user, password),
        end: () => server.endLogins?.(),
      },
    }),
  );
};

/** The first rows teach the task, so these are others. */
export function rowsOf(job: Job, count: number): Row[] {
  return Array.from({ length: count }, (_, index) => job.row(index + 10));
}
