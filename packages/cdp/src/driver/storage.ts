// Cookies and local storage, in the format of Playwright's `storageState`.
import type { Call } from '@engram/base';
import type { Session } from '../protocol/session.js';
import type { CdpPage } from './page.js';

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  /** Seconds since the epoch, or -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: 'Strict' | 'Lax' | 'None';
}

export interface StorageState {
  cookies: Cookie[];
  origins: { origin: string; localStorage: { name: string; value: string }[] }[];
}

/** Runs a script on a blank page at each origin. The pages are made up here, so no server is asked. */
async function onEachOrigin(
  call: Call,
  open: () => Promise<CdpPage>,
  scripts: [origin: string, script: string][],
): Promise<unknown[]> {
  if (scripts.length === 0) return [];
  const page = await open();
  const { session } = page;
  try {
    session.on('Fetch.requestPaused', ({ requestId }) => {
      const responseHeaders = [{ name: 'Content-Type', value: 'text/html' }];
      session
        .send('Fetch.fulfillRequest', { requestId, responseCode: 200, responseHeaders, body: btoa('<html></html>') })
        .catch(() => {});
    });
    await call.race(
      Promise.all([session.send('Fetch.enable', {}), session.send('Network.setBypassServiceWorker', { bypass: true })]),
    );
    const results: unknown[] = [];
    for (const [origin, script] of scripts) {
      await page.goto(call, origin);
      results.push(await page.evaluate(call, script));
    }
    return results;
  } finally {
    await page.close(call);
  }
}

export async function readStorage(
  call: Call,
  root: Session,
  origins: string[],
  open: () => Promise<CdpPage>,
): Promise<StorageState> {
  const { cookies } = await call.race(root.send('Storage.getCookies', {}));
  const script =
    'Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i)).sort().map((name) => ({ name, value: localStorage.getItem(name) }))';
  const items = (await onEachOrigin(
    call,
    open,
    origins.map((origin) => [origin, script]),
  )) as StorageState['origins'][number]['localStorage'][];
  return {
    cookies: cookies.map(({ name, value, domain, path, expires, httpOnly, secure, sameSite = 'Lax' }) => ({
      name,
      value,
      domain,
      path,
      expires,
      httpOnly,
      secure,
      sameSite,
    })),
    origins: origins
      .map((origin, index) => ({ origin, localStorage: items[index] ?? [] }))
      .filter(({ localStorage }) => localStorage.length > 0),
  };
}

export async function loadStorage(
  call: Call,
  root: Session,
  { cookies, origins }: StorageState,
  open: () => Promise<CdpPage>,
): Promise<void> {
  if (cookies.length > 0) {
    await call.race(
      root.send('Storage.setCookies', {
        cookies: cookies.map(({ expires, ...cookie }) => ({ ...cookie, ...(expires >= 0 && { expires }) })),
      }),
    );
  }
  const script = (items: unknown): string =>
    `for (const { name, value } of ${JSON.stringify(items)}) localStorage.setItem(name, value)`;
  await onEachOrigin(
    call,
    open,
    origins.map(({ origin, localStorage }) => [origin, script(localStorage)]),
  );
}
