// A scene on the site of payments, with its tasks.
import { secret } from '@engram/core';
import { onTestFinished } from 'vitest';
import { PASSWORD, startPayments } from '../../../testing/payments.js';
import { scene, temporaryFolder } from './scene.js';

export const payAgent = async ({ page }) => {
  await page.act('type {{order}} in Order');
  await page.act('type {{amount}} in Amount');
  await page.act('click Pay');
  await page.extract('the receipt', { type: 'string' }, { as: 'receipt' });
};

export const rowsOf = (count, from = 1) =>
  Array.from({ length: count }, (_, at) => ({ order: `A-${1000 + from + at}`, amount: `${from + at}.50` }));

export const paymentsOf = (rows) => rows.map(({ order, amount }) => `${order}=${amount}`).sort();

export async function all(results) {
  const found = [];
  for await (const result of results) found[result.index] = result;
  return found;
}

/** "pay" has been taught unless `isTaught` is false, and so has "sign in" if the site has a login. */
export async function paymentsScene({ isTaught = true, code, ...options } = {}) {
  const site = await startPayments(options);
  onTestFinished(() => site.close());
  const made = await scene({}, { failureDir: temporaryFolder() });
  const signIn = { task: 'sign in', variables: { user: 'ada', pw: secret(PASSWORD), ...(code && { code }) } };
  const url = `${site.url}/pay`;
  const signInAgent = async ({ page }) => {
    await page.act('type {{user}} in User');
    await page.act('type {{pw}} in Password');
    if (code) await page.act('type {{code}} in Code');
    await page.act('click the Sign in button');
  };
  if (options.hasLogin !== false)
    await made.page.task('sign in', signInAgent, { url: `${site.url}/login`, variables: signIn.variables });
  if (isTaught) await made.page.task('pay', payAgent, { url, variables: { order: 'T-900', amount: '9.25' } });
  site.paid.length = site.signIns.length = 0;
  return { ...made, site, signIn, url };
}
