// Steps that several scripts share.
import type { Locator, Page } from 'playwright-core';

/** The path that opens the file browser in a folder, with the tabs of earlier runs forgotten. */
export const labIn = (folder = ''): string => `/lab${folder && `/tree/${folder}`}?reset`;

export const isVersion3 = (version: string): boolean => version.startsWith('3.');

export function entry(page: Page, name: string): Locator {
  return page.locator('.jp-DirListing-content').getByText(name, { exact: true });
}

export function editor(page: Page): Locator {
  return page.locator('.jp-FileEditor:visible');
}

export function fileFilter(page: Page): Locator {
  return page.locator('input[placeholder="Filter files by name"]');
}

/** Keys and menus do nothing until the workspace has been restored. */
export async function loaded(page: Page): Promise<void> {
  await page.locator('.jp-Launcher').waitFor();
  await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
}

export async function chooseFromContextMenu(page: Page, name: string, item: string | RegExp): Promise<void> {
  await entry(page, name).click({ button: 'right' });
  await page.getByRole('menuitem', { name: item }).click();
}

/** Types into the box that the file browser shows for a new or renamed entry. */
export async function enterName(page: Page, name: string): Promise<void> {
  await page.locator('.jp-DirListing-editor').fill(name);
  await page.keyboard.press('Enter');
  await entry(page, name).waitFor();
}

export async function openFile(page: Page, name: string): Promise<void> {
  await entry(page, name).dblclick();
  await page.getByRole('tab', { name, selected: true }).waitFor();
  await editor(page).locator('.cm-line, .CodeMirror-line').getByText(/\w/).first().waitFor();
}
