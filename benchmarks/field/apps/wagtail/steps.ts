import type { Locator, Page } from 'playwright-core';
import { follow } from '../authoring.js';

export const PAGES = { news: '/admin/pages/4/', events: '/admin/pages/5/' };
export const CONTACTS = '/admin/snippets/news/contact/';

export const link = (page: Page, name: string): Locator => page.getByRole('link', { name, exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string): Locator => page.getByRole('textbox', { name });
export const row = (page: Page, name: string): Locator => page.getByRole('row').filter({ has: link(page, name) });

export async function signIn(page: Page, username: string, password: string): Promise<void> {
  await page.getByLabel('Username').fill(username);
  await page.getByPlaceholder('Enter password').fill(password);
  await button(page, 'Sign in').click();
  await page.getByRole('heading', { name: 'Harbour Council' }).waitFor();
}

/** A listing searches as one types, and changes the URL once the results are in. */
export async function search(page: Page, text: string): Promise<void> {
  await page.getByLabel('Search term').fill(text);
  // Leaving the field later would search again, and clear any selection.
  await page.keyboard.press('Tab');
  await page.waitForURL((url) => url.searchParams.get('q') === text);
}

export async function open(page: Page, name: string): Promise<void> {
  await follow(link(page, name));
}

export async function submit(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await page.locator('.messages .success').waitFor();
}

export async function publish(page: Page): Promise<void> {
  await button(page, 'More actions').click();
  await submit(page, 'Publish');
}
