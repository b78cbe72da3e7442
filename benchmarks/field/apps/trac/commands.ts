import assert from 'node:assert/strict';
import type { Locator, Page } from 'playwright-core';
import type { Command } from '../../app.js';
import { type Data, ticketOf } from './data.js';

const link = (page: Page, name: string): Locator => page.getByRole('link', { name, exact: true });
const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
const projectorBox = (page: Page): Locator => page.getByRole('row', { name: 'Projector' }).getByRole('checkbox');

async function assertValue(field: Locator, value: string): Promise<void> {
  assert.equal(await field.inputValue(), value);
}

export const commands: Command<Data>[] = [
  {
    words: 'search for printer',
    start: '/wiki',
    async byHand(page) {
      await page.locator('#proj-search').fill('printer');
      await page.keyboard.press('Enter');
    },
    verify: (page) => page.waitForURL(/\/search\?.*q=printer(&|$)/),
  },
  {
    words: 'open the Roadmap tab',
    start: '/wiki',
    byHand: (page) => link(page, 'Roadmap').click(),
    verify: (page) => page.waitForURL('**/roadmap'),
  },
  {
    words: 'click New Ticket',
    start: '/roadmap',
    byHand: (page) => link(page, 'New Ticket').click(),
    verify: (page) => page.waitForURL('**/newticket'),
  },
  {
    words: 'go to preferences',
    start: '/timeline',
    byHand: (page) => link(page, 'Preferences').click(),
    verify: (page) => page.waitForURL('**/prefs'),
  },
  {
    words: 'set priority to critical',
    start: '/newticket',
    byHand: async (page) => void (await page.getByLabel('Priority:').selectOption('critical')),
    verify: (page) => assertValue(page.getByLabel('Priority:'), 'critical'),
  },
  {
    words: 'type "Monitor stays black" in the summary',
    start: '/newticket',
    byHand: (page) => page.getByLabel('Summary:').fill('Monitor stays black'),
    verify: (page) => assertValue(page.getByLabel('Summary:'), 'Monitor stays black'),
  },
  {
    words: 'choose Network from the Component dropdown',
    start: '/newticket',
    byHand: async (page) => void (await page.getByLabel('Component:').selectOption('Network')),
    verify: (page) => assertValue(page.getByLabel('Component:'), 'Network'),
  },
  {
    words: 'tick "I have files to attach to this ticket"',
    start: '/newticket',
    byHand: (page) => page.getByLabel('I have files to attach').check(),
    verify: async (page) => assert.ok(await page.getByLabel('I have files to attach').isChecked()),
  },
  {
    words: 'open the ticket about the VPN',
    start: '/report/1',
    byHand: (page) => link(page, 'VPN drops every hour').click(),
    verify: (page) => page.waitForURL('**/ticket/2'),
  },
  {
    words: 'sort by summary',
    start: '/query?status=!closed',
    byHand: (page) => link(page, 'Summary').click(),
    verify: (page) => page.waitForURL(/order=summary/),
  },
  {
    words: 'check the box next to Projector flickers in room 4',
    start: '/query?status=!closed',
    byHand: (page) => projectorBox(page).check(),
    async verify(page) {
      assert.ok(await projectorBox(page).isChecked());
      assert.equal(await page.locator('table.tickets tbody :checked').count(), 1);
    },
  },
  {
    words: 'expand Modify Ticket',
    start: '/ticket/4',
    byHand: (page) => link(page, 'Modify Ticket').click(),
    verify: (page) => page.getByLabel('Summary:').waitFor(),
  },
  {
    words: 'submit the changes',
    start: '/ticket/4',
    before: (page) => page.locator('#comment').fill('Stop using it at once.'),
    byHand: (page) => button(page, 'Submit changes').click(),
    verify: (page) => page.waitForURL(/#comment:1$/),
    expected(data) {
      ticketOf(data, 4).comments.push('Stop using it at once.');
    },
  },
  {
    words: 'edit this page',
    start: '/wiki/BackupPolicy',
    byHand: (page) => button(page, 'Edit this page').click(),
    verify: (page) => page.waitForURL(/BackupPolicy\?action=edit/),
  },
  {
    words: 'fill in my email address with dana@example.com',
    start: '/prefs',
    byHand: (page) => page.getByLabel('Email address:').fill('dana@example.com'),
    verify: (page) => assertValue(page.getByLabel('Email address:'), 'dana@example.com'),
  },
  {
    words: 'log out',
    start: '/wiki',
    byHand: (page) => button(page, 'Logout').click(),
    verify: (page) => link(page, 'Login').waitFor(),
  },
];
