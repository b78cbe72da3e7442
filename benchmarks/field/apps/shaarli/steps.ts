import type { Locator, Page } from 'playwright-core';
import { follow } from '../authoring.js';

export const OWNER = { username: 'robin', password: 'shelf-of-links-1' };

export const link = (within: Page | Locator, name: string): Locator => within.getByRole('link', { name, exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const field = (page: Page, label: string): Locator => page.getByLabel(label, { exact: true });
/** The header has a second search form, which is folded away. */
const searchForm = (page: Page): Locator => page.locator('#search-linklist');

export function bookmark(page: Page, title: string): Locator {
  return page.locator('.linklist-item').filter({ has: page.getByRole('heading', { name: title, exact: true }) });
}

export async function signIn(page: Page, username: string, password: string, remember = true): Promise<void> {
  const form = page.locator('#login-form');
  await form.getByLabel('Username').fill(username);
  await form.getByLabel('Password').fill(password);
  await form.getByLabel('Remember me').setChecked(remember);
  await form.getByRole('button', { name: 'Login' }).click();
  await link(page, 'Tools').waitFor();
}

export async function search(page: Page, text: string): Promise<void> {
  await searchForm(page).getByLabel('Search text').fill(text);
  await follow(searchForm(page).getByRole('button', { name: 'Search' }));
}

export async function edit(page: Page, title: string): Promise<void> {
  await search(page, title);
  await follow(link(bookmark(page, title), 'Edit'));
}

/** Opens the form for a link, or for a note if `url` is blank. */
export async function beginShaare(page: Page, url: string): Promise<void> {
  await follow(link(page, 'Shaare'));
  await page.getByLabel('URL or leave empty to post a note').fill(url);
  await follow(button(page, 'Add link'));
}

export async function saveNew(page: Page, title: string, description: string): Promise<void> {
  await field(page, 'Title').fill(title);
  await field(page, 'Description').fill(description);
  await follow(button(page, 'Save'));
  await bookmark(page, title).waitFor();
}

export function acceptNextDialog(page: Page): void {
  page.once('dialog', (dialog) => dialog.accept());
}
