// Steps that several scripts share.
import type { Locator, Page } from 'playwright-core';

export const link = (page: Page, name: string): Locator => page.getByRole('link', { name, exact: true });

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole('button', { name, exact: true });

export const heading = (page: Page, name: string): Locator =>
  page.getByRole('heading', { level: 2 }).getByText(name, { exact: true });

export function runCheckbox(page: Page, run: string): Locator {
  return page
    .getByRole('row')
    .filter({ has: link(page, run) })
    .getByRole('checkbox', { name: 'toggle row selection' });
}

/** The home page moves on to the first experiment by itself, which would undo an earlier click. */
export async function home(page: Page): Promise<void> {
  await page.getByText('No runs logged').waitFor();
}

export async function openExperiment(page: Page, name: string): Promise<void> {
  await home(page);
  await link(page, name).click();
  await link(page, 'baseline').waitFor();
}

export async function openRun(page: Page, experiment: string, run: string): Promise<void> {
  await openExperiment(page, experiment);
  await link(page, run).click();
  await heading(page, run).waitFor();
}

export async function searchModels(page: Page, text: string): Promise<void> {
  await page.getByPlaceholder('Filter registered models').fill(text);
  await page.keyboard.press('Enter');
}

export async function openModel(page: Page, name: string): Promise<void> {
  await link(page, 'Models').click();
  await searchModels(page, name);
  await link(page, name).click();
  await heading(page, name).waitFor();
}

/** Presses a dialog's button, and waits for the dialog to close. */
export async function confirm(page: Page, name: string): Promise<void> {
  await button(page.getByRole('dialog'), name).click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}
