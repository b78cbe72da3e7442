// The jobs that batches are measured on. Each script teaches the task, and is also the hand-written loop's body.
import type { Page } from 'playwright-core';
import { startPayments } from '../../testing/payments.js';
import { startSite } from '../../testing/site.js';
import { follow } from '../field/apps/authoring.js';
import type { Data as Bookmarks } from '../field/apps/shaarli/server.js';
import * as shaarli from '../field/apps/shaarli/steps.js';
import type { Data as Contacts } from '../field/apps/wagtail/data.js';
import * as wagtail from '../field/apps/wagtail/steps.js';
import { latestVersion, loadApp } from '../field/catalog.js';
import { withSite } from '../field/site.js';

export type Row = Record<string, string>;

export interface Job {
  name: string;
  /** It may name a column, as `{{order}}`. */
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

type WithJob = <T>(use: (job: Job) => Promise<T>) => Promise<T>;

/** The same form, sent by a script, so that a row loads one document and not two. */
const SENT_BY_SCRIPT = `<title>Pay</title><form><label>Order <input name="order"></label><label>Amount <input name="amount"></label>
  <button>Pay</button></form><h1 id="news"></h1><script>onsubmit = async (event) => {
    event.preventDefault();
    const { ok } = await fetch('/api/pay', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) });
    news.textContent = ok ? 'Paid' : 'Failed';
  }</script>`;

function ownForm(name: string, path: string): WithJob {
  return async (use) => {
    const site = await startPayments({ hasLogin: false });
    site.routes['/by-script'] = SENT_BY_SCRIPT;
    return use({
      name,
      url: site.url + path,
      key: 'order',
      row: (number) => ({ order: `A-${100_000 + number}`, amount: `${number + 11}.25` }),
      async script(page, { order = '', amount = '' }) {
        await page.getByLabel('Order').fill(order);
        await page.getByLabel('Amount').fill(amount);
        await page.getByRole('button', { name: 'Pay' }).click();
        await page.getByRole('heading', { name: 'Paid' }).waitFor();
      },
      written: async () => site.hits.map((body) => Object.fromEntries(new URLSearchParams(body))),
      async reset() {
        site.paid.length = site.hits.length = 0;
      },
    }).finally(() => site.close());
  };
}

/** The least that a row can be: a page of its own, and one click that writes. */
const withOneClick: WithJob = async (use) => {
  const site = await startSite({
    '/': `<button onclick="hit(new URLSearchParams(location.search).get('order')).then(() => (news.textContent = 'Paid'))">Pay</button><p id="news">`,
  });
  return use({
    name: 'One click',
    url: `${site.url}/?order={{order}}`,
    key: 'order',
    row: (number) => ({ order: `A-${100_000 + number}` }),
    async script(page) {
      await page.getByRole('button').click();
      await page.getByText('Paid').waitFor();
    },
    written: async () => site.hits.map((order) => ({ order })),
    async reset() {
      site.hits.length = 0;
    },
  }).finally(() => site.close());
};

const withShaarli: WithJob = async (use) => {
  const app = await loadApp('shaarli');
  const { username: user, password } = shaarli.OWNER;
  // Each request rewrites the whole datastore, so of two at once, one would be lost.
  process.env.PHP_CLI_SERVER_WORKERS = '1';
  return withSite(app, latestVersion(app), ({ server }) =>
    use({
      name: app.name,
      url: `${server.url}/admin/shaare?post=`,
      key: 'title',
      row: (number) => ({ title: `Memo ${100_000 + number}`, text: `Call extension ${900_000 + number}` }),
      script: (page, { title = '', text = '' }) => shaarli.saveNew(page, title, text),
      written: async () =>
        ((await server.data()) as Bookmarks).bookmarks
          .filter(({ title }) => title.includes('Memo'))
          .map(({ title, description }) => ({ title, text: description })),
      reset: server.reset,
      login: {
        ...{ user, password },
        url: `${server.url}/login`,
        script: (page) => shaarli.signIn(page, user, password, false),
        end: () => server.endLogins?.(),
      },
    }),
  );
};

const TEAMS = ['Parks', 'Transport', 'Housing', 'Planning'];

const withWagtail: WithJob = async (use) => {
  const app = await loadApp('wagtail');
  const [user, password] = ['admin', 'harbour-admin-1'];
  return withSite(app, latestVersion(app), ({ server }) =>
    use({
      name: app.name,
      url: `${server.url}${wagtail.CONTACTS}add/`,
      key: 'name',
      row: (number) => ({
        name: `Visitor ${100_000 + number}`,
        team: TEAMS[number % TEAMS.length] ?? '',
        phone: `01632 ${900_000 + number}`,
      }),
      // It does not wait for the message of success, which may show in any tab that shares the login.
      async script(page, { name = '', team = '', phone = '' }) {
        await wagtail.field(page, 'Name').fill(name);
        await page.getByRole('combobox', { name: 'Team' }).selectOption(team);
        await wagtail.field(page, 'Phone').fill(phone);
        await follow(wagtail.button(page, 'Save'));
      },
      written: async () =>
        ((await server.data()) as Contacts).contacts
          .filter(({ name }) => name.startsWith('Visitor'))
          .map(({ name, team, phone }) => ({ name, team, phone })),
      reset: server.reset,
      login: {
        ...{ user, password },
        url: `${server.url}/admin/login/`,
        script: (page) => wagtail.signIn(page, user, password),
        end: () => server.endLogins?.(),
      },
    }),
  );
};

export const JOBS: Record<string, WithJob> = {
  form: ownForm('Our form', '/pay'),
  fetch: ownForm('Our form, sent by fetch', '/by-script'),
  click: withOneClick,
  shaarli: withShaarli,
  wagtail: withWagtail,
};

/** The first rows teach the task, so these are others. */
export function rowsOf(job: Job, count: number): Row[] {
  return Array.from({ length: count }, (_, index) => job.row(index + 10));
}
