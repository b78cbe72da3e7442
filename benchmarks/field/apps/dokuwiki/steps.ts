import type { Locator, Page } from 'playwright-core';
import { follow } from '../authoring.js';

export const account = (username: string) => ({ username, password: `tide-table-${username}` });
export const ADMIN = account('maren');

export const HOME = '/doku.php?id=start';
export const ADMINISTRATION = `${HOME}&do=admin`;
export const USER_MANAGER = `${ADMINISTRATION}&page=usermanager`;

export const link = (within: Page | Locator, name: string): Locator => within.getByRole('link', { name, exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const content = (page: Page): Locator => page.locator('#dokuwiki__content .page');
export const editor = (page: Page): Locator => page.locator('#wiki__text');
export const searchHit = (page: Page, id: string): Locator =>
  page.locator('.search_quickresult').getByTitle(id, { exact: true });
export const userRow = (page: Page, login: string): Locator => page.getByRole('row').filter({ has: link(page, login) });

export async function signIn(page: Page, username: string, password: string): Promise<void> {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  await follow(button(page, 'Log In'));
  await page.getByText('Logged in as').waitFor();
}

/** Fills a field, presses Enter in it, and waits for the next page. */
export async function submitWith(field: Locator, text: string): Promise<void> {
  await field.fill(text);
  await Promise.all([field.page().waitForEvent('load'), field.press('Enter')]);
}

export async function search(page: Page, text: string): Promise<void> {
  await submitWith(page.locator('#qsearch__in'), text);
}

export async function openPage(page: Page, id: string): Promise<void> {
  await search(page, id);
  await follow(searchHit(page, id));
}

/** Clicks a link in the strip beside the page, which shows its labels only under the pointer. */
export async function usePageTool(page: Page, name: string): Promise<void> {
  await follow(page.locator('#dokuwiki__pagetools').getByTitle(name));
}

export async function editPage(page: Page, id: string): Promise<void> {
  await openPage(page, id);
  await usePageTool(page, 'Edit this page');
}

/** Follows the offer that the search results make for a page that does not exist. */
export async function beginPage(page: Page, id: string): Promise<void> {
  await follow(content(page).locator('p').getByRole('link', { name: id }));
}

export async function savePage(page: Page, summary: string): Promise<void> {
  await page.getByLabel('Edit summary').fill(summary);
  await follow(button(page, 'Save'));
}

export async function findUsers(page: Page, by: 'userid' | 'username' | 'usergroups', text: string): Promise<void> {
  await page.locator(`thead input[name=${by}]`).fill(text);
  await follow(page.getByTitle('Perform search'));
}

export async function saveSettings(page: Page): Promise<void> {
  await follow(button(page, 'Save'));
  await page.getByText('Settings updated successfully').waitFor();
}
