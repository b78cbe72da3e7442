// Steps that several scripts share.
import type { Locator, Page } from 'playwright-core';

export async function signInAs(
  page: Page,
  { username, password }: { username: string; password: string },
): Promise<void> {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('heading', { name: 'Customers' }).waitFor();
}

/** The row of a table or grid in which a cell says exactly this. */
export function rowOf(page: Page, text: string): Locator {
  return page.getByRole('row').filter({ has: page.getByText(text, { exact: true }) });
}

/** Ant Design gives the option role to hidden copies, so the visible option is found by its title. */
export async function pickOption(page: Page, name: string): Promise<void> {
  await page.locator('.ant-select-dropdown:visible').getByTitle(name, { exact: true }).click();
}

export async function searchCustomers(page: Page, name: string): Promise<void> {
  await page.getByPlaceholder('Search customers').fill(name);
  await page.getByPlaceholder('Search customers').press('Enter');
}

export async function editCustomer(page: Page, name: string): Promise<void> {
  await searchCustomers(page, name);
  await rowOf(page, name).getByRole('button', { name: 'edit' }).click();
}

export async function save(page: Page, message: string): Promise<void> {
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText(message).waitFor();
}
