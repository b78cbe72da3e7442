// Looks, in a tab beside the job's, at whether the context is signed in.
import type { CallOptions } from '@engram/base';
import { type NetworkRequest, waitUntil } from '@engram/dom';
import { obstacleOn } from '@engram/dom/outcome';
import type { PageHost } from '../host/page-host.js';

/** `url` is the job's first page. */
type ProbeOptions = CallOptions & { url: string };

export async function inNewTab<T>(
  page: PageHost,
  { signal, timeoutMs }: CallOptions,
  work: (tab: PageHost) => Promise<T>,
): Promise<T> {
  const { calls } = page.host;
  const driver = await calls.run('signIn', { signal, timeoutMs }, {}, (call) => page.context.newPage(call));
  try {
    return await work(page.sibling(driver));
  } finally {
    await calls.run('signIn', {}, {}, (call) => driver.close(call)).catch(() => {});
  }
}

export function isSignedOutAtStart(tab: PageHost, { url, signal, timeoutMs }: ProbeOptions): Promise<boolean> {
  const { driver } = tab;
  return tab.run('signIn', { signal, timeoutMs }, {}, async (call) => {
    const sent: NetworkRequest[] = [];
    driver.listen((event) => event.kind === 'request' && sent.push(event.request));
    await tab.goto(call, url);
    await waitUntil(call, driver, 'settled');
    return (await obstacleOn(call, driver, sent))?.kind === 'signed_out';
  });
}

/** Neither the page that a sign-in ended on nor the job's first page shows any sign of being signed out. */
export async function hasWorked(tab: PageHost, options: ProbeOptions): Promise<boolean> {
  const { signal, timeoutMs } = options;
  const obstacle = await tab.run('signIn', { signal, timeoutMs }, {}, (call) => obstacleOn(call, tab.driver, []));
  return !obstacle && !(await isSignedOutAtStart(tab, options));
}
