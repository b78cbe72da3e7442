import type { Page } from 'playwright-core';
import { EmbeddedEngram, type FixtureHooks, type WrapOptions } from './embedded.js';
import { type CallWrapper, checkedPage, WrappedPage } from './wrapped.js';

export async function open(
  page: Page,
  options: WrapOptions,
  { around = (_name, _subject, work) => work(), ...hooks }: FixtureHooks & { around?: CallWrapper } = {},
): Promise<{ embedded: EmbeddedEngram; wrapped: WrappedPage }> {
  checkedPage(page);
  const embedded = await EmbeddedEngram.open(options, hooks);
  const driver = embedded.driverFor(page);
  await driver.ready;
  try {
    driver.checkAlive();
  } catch (error) {
    await embedded.close();
    throw error;
  }
  return { embedded, wrapped: new WrappedPage(embedded, driver, around) };
}

/** Gives a Playwright page Engram's calls. The page, its context and its browser stay yours to close. */
export async function wrap(page: Page, options: WrapOptions = {}): Promise<WrappedPage> {
  return (await open(page, options)).wrapped;
}
