import type { Locator, Page } from 'playwright-core';
import { follow } from '../authoring.js';

type Account = { username: string; password: string };

export const ME = 'ingrid';
export const account = (username: string): Account => ({ username, password: `brass-key-${username}` });
export const emailOf = (username: string): string => `${username}@example.com`;

export const DASHBOARD = '/dashboard/';
export const TICKET_LIST = '/tickets/';

export const link = (page: Page, name: string): Locator => page.getByRole('link', { name });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name });
export const pager = (page: Page, name: string): Locator => page.getByLabel('pagination').getByRole('link', { name });
export const ticketBox = (page: Page, title: string): Locator =>
  page.getByRole('row', { name: title }).getByRole('checkbox');

export async function logIn(page: Page, { username, password }: Account): Promise<void> {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  await follow(button(page, 'Login'));
  await page.locator('#userDropdown').waitFor();
}

export async function search(page: Page, keywords: string): Promise<void> {
  await page.getByPlaceholder('Search...').fill(keywords);
  await follow(page.locator('#searchform').getByRole('button', { name: 'Go' }));
}

export async function openTicket(page: Page, title: string): Promise<void> {
  await search(page, title);
  await follow(link(page, title));
}

export async function chooseTicketAction(page: Page, name: string): Promise<void> {
  await button(page, 'Actions').click();
  await follow(page.locator('.dropdown-menu.show').getByText(name));
}

export async function listLoaded(page: Page): Promise<void> {
  await page.getByText(/Showing \d+ to \d+ of/).waitFor();
}

/** The list's Actions menu must be open. */
export async function applyToSelected(page: Page, action: string): Promise<void> {
  await page.locator('#id_mass_action').selectOption({ label: action });
  await follow(page.locator('#actions-dropdown').getByRole('button', { name: 'Go' }));
}

export async function openResponse(page: Page): Promise<void> {
  await page.getByRole('tab', { name: 'Respond' }).click();
}

export async function saveResponse(page: Page): Promise<void> {
  await follow(page.locator('#ticket-respond-form').getByRole('button', { name: 'Save' }));
}

export async function beginTicket(page: Page, queue: string, title: string, description: string): Promise<void> {
  await follow(link(page, 'New Ticket'));
  await page.getByLabel('Queue', { exact: true }).selectOption(queue);
  await page.getByLabel('Summary of the problem').fill(title);
  await page.getByLabel('Description of your issue').fill(description);
}

export async function submitTicket(page: Page, title: string): Promise<void> {
  await button(page, 'Submit Ticket').click();
  await page.getByRole('heading', { name: title }).waitFor();
}
