import assert from 'node:assert/strict';
import type { Command } from '../../app.js';
import { assertChecked, assertValue, follow, one } from '../authoring.js';
import type { Data } from './data.js';
import {
  button,
  chooseTicketAction,
  DASHBOARD,
  link,
  listLoaded,
  ME,
  openResponse,
  pager,
  search,
  TICKET_LIST,
  ticketBox,
} from './steps.js';

const NEW_TICKET = '/tickets/submit/';
const BOILER_TICKET = '/tickets/8/';

export const commands: Command<Data>[] = [
  {
    words: 'search for radiator',
    start: DASHBOARD,
    byHand: (page) => search(page, 'radiator'),
    verify: (page) => page.waitForURL(/[?&]q=radiator(&|$)/),
  },
  {
    words: 'go to reports',
    start: DASHBOARD,
    byHand: (page) => link(page, 'Reports').click(),
    verify: (page) => page.waitForURL('**/reports/'),
  },
  {
    words: 'create a new ticket',
    start: DASHBOARD,
    byHand: (page) => link(page, 'New Ticket').click(),
    verify: (page) => page.waitForURL(`**${NEW_TICKET}`),
  },
  {
    words: 'take the gate latch ticket',
    start: DASHBOARD,
    byHand: (page) => follow(page.getByRole('row', { name: 'Gate latch' }).getByRole('button', { name: 'Take' })),
    verify: (page) => page.waitForURL(/\/tickets\/11\//),
    expected(data) {
      one(data.tickets, { number: 11 }).owner = ME;
    },
  },
  {
    words: 'sign out',
    start: DASHBOARD,
    async byHand(page) {
      await page.locator('#userDropdown').click();
      await follow(button(page, 'Logout'));
    },
    verify: (page) => page.locator('#userDropdown').waitFor({ state: 'detached' }),
  },
  {
    words: 'open Shower drains slowly',
    start: TICKET_LIST,
    before: listLoaded,
    byHand: (page) => link(page, 'Shower drains slowly').click(),
    verify: (page) => page.waitForURL('**/tickets/7/'),
  },
  {
    words: 'select the row for Stairwell light is out',
    start: TICKET_LIST,
    before: listLoaded,
    byHand: (page) => ticketBox(page, 'Stairwell light is out').check(),
    async verify(page) {
      await assertChecked(ticketBox(page, 'Stairwell light is out'));
      assert.equal(await page.locator('#ticketTable :checked').count(), 1);
    },
  },
  {
    words: 'next page',
    start: TICKET_LIST,
    before: listLoaded,
    byHand: (page) => pager(page, 'Next').click(),
    verify: (page) => page.getByText('Showing 11 to 20').waitFor(),
  },
  {
    words: 'show 25 entries per page',
    start: TICKET_LIST,
    before: listLoaded,
    byHand: async (page) => void (await page.getByLabel('entries per page').selectOption('25')),
    verify: (page) => page.getByText('Showing 1 to 24').waitFor(),
  },
  {
    words: 'pick Heating as the queue',
    start: NEW_TICKET,
    byHand: async (page) => void (await page.locator('#id_queue').selectOption('Heating')),
    verify: async (page) => assert.equal(await page.locator('#id_queue :checked').textContent(), 'Heating'),
  },
  {
    words: 'enter "Lift is stuck" as the summary',
    start: NEW_TICKET,
    byHand: (page) => page.getByLabel('Summary of the problem').fill('Lift is stuck'),
    verify: (page) => assertValue(page.getByLabel('Summary of the problem'), 'Lift is stuck'),
  },
  {
    words: 'switch to the Respond tab',
    start: BOILER_TICKET,
    byHand: openResponse,
    verify: (page) => page.getByLabel('Comment / Resolution').waitFor(),
  },
  {
    words: 'put this ticket on hold',
    start: BOILER_TICKET,
    byHand: (page) => chooseTicketAction(page, 'Hold'),
    verify: (page) => page.getByText('Ticket placed on hold').waitFor(),
    expected(data) {
      one(data.tickets, { number: 8 }).onHold = true;
    },
  },
  {
    words: 'untick "Show Ticket List on Login"',
    start: '/settings/',
    byHand: (page) => page.getByLabel('Show Ticket List on Login?').uncheck(),
    verify: (page) => assertChecked(page.getByLabel('Show Ticket List on Login?'), false),
  },
];
