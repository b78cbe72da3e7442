import type { Locator, Page } from 'playwright-core';
import { follow as followLink } from '../authoring.js';

export const pathOf = (title: string, query = ''): string => `/index.php?title=${title.replaceAll(' ', '_')}${query}`;
export const HOME = pathOf('Main Page');

export const link = (within: Page | Locator, name: string): Locator => within.getByRole('link', { name, exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const heading = (page: Page, name: string): Locator =>
  page.getByRole('heading', { name, exact: true, level: 1 });
export const content = (page: Page): Locator => page.locator('#mw-content-text');
export const source = (page: Page): Locator => page.locator('#wpTextbox1');

/** The page's scripts load after it does, and replace some of its controls. */
export async function scriptsLoaded(page: Page): Promise<void> {
  await page.waitForFunction(
    'window.mw?.loader.using && !mw.loader.getModuleNames().some((name) => /^(loading|loaded|executing)$/.test(mw.loader.getState(name)))',
  );
}

export async function follow(target: Locator): Promise<void> {
  await followLink(target);
  await scriptsLoaded(target.page());
}

export async function signIn(page: Page, username: string, password: string): Promise<void> {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  await button(page, 'Log in').click();
  await link(page, 'Log out').waitFor();
}

/** Opens the page with this title, or the search results if there is none. */
export async function search(page: Page, text: string): Promise<void> {
  await page.getByPlaceholder('Search Lab Wiki').fill(text);
  await follow(button(page, 'Go'));
}

export async function chooseFromMore(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation', { name: 'More' }).hover();
  await follow(link(page, name));
}

export async function save(page: Page, summary: string): Promise<void> {
  await page.getByLabel('Summary:').fill(summary);
  await follow(page.getByRole('button', { name: /^Save (page|changes)$/ }));
}
