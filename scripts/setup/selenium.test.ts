import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ensureSelenium } from './selenium.mjs';

const SELENIUM = { python: 'python3', chromedriver: 'chromedriver' };
const none = async (): Promise<undefined> => undefined;
const printed = (): string => vi.mocked(console.error).mock.calls.join('\n');

beforeEach(() => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.spyOn(console, 'error').mockReturnValue();
});
afterEach(() => void vi.restoreAllMocks());

it('installs Selenium only when it is missing', async () => {
  const install = vi.fn();
  const find = async () => (install.mock.calls.length > 0 ? SELENIUM : undefined);
  await ensureSelenium(find, install);
  await ensureSelenium(find, install);
  expect(install).toHaveBeenCalledOnce();
  expect(printed()).toBe('');
});

it('gives the command to run and goes on, where it cannot install', async () => {
  await ensureSelenium(none, null);
  expect(printed()).toMatch(/Run this:\n\n {2}\w[^\n]+selenium/);
});

it('says why an installation failed, and goes on', async () => {
  await ensureSelenium(none, () => Promise.reject(new Error('no space left')));
  expect(printed()).toMatch(/no space left.*Run this/s);
});
