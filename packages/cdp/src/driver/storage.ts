// Cookies and local storage, in the format of Playwright's `storageState`.
import { badOption, type Call, EngramError } from '@engram/base';
import type { Session } from '../protocol/session.js';
import type { Cookie, StorageState } from './context-options.js';
import type { CdpPage } from './page.js';

/** The storage of one browser context. */
export interface ContextStorage {
  root: Session;
  browserContextId: string | undefined;
  openTab(): Promise<CdpPage>;
}

type Scripts = [origin: string, script: string][];

const BLANK_PAGE = {
  responseCode: 200,
  responseHeaders: [{ name: 'Content-Type', value: 'text/html' }],
  body: btoa('<html></html>'),
};
const READ_LOCAL_STORAGE =
  'Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i)).sort().map((name) => ({ name, value: localStorage.getItem(name) }))';

/** Runs a script on a blank page at each origin. The requests are fulfilled here, so no server is contacted. */
async function onEachOrigin(call: Call, { openTab }: ContextStorage, scripts: Scripts): Promise<unknown[]> {
  if (scripts.length === 0) return [];
  const page = await openTab();
  const { session } = page;
  page.isOffline = true;
  try {
    session.on('Fetch.requestPaused', ({ requestId }) =>
      session.sendMayFail('Fetch.fulfillRequest', { requestId, ...BLANK_PAGE }),
    );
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

export async function readStorage(call: Call, storage: ContextStorage, origins: string[]): Promise<StorageState> {
  const { root, browserContextId } = storage;
  const { cookies } = await call.race(root.send('Storage.getCookies', { browserContextId }));
  const scripts: Scripts = origins.map((origin) => [origin, READ_LOCAL_STORAGE]);
  const items = (await onEachOrigin(call, storage, scripts)) as StorageState['origins'][number]['localStorage'][];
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

function refusedByBrowser(part: string, remedy: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof EngramError) || !['protocol_error', 'evaluation_failed'].includes(error.code)) throw error;
    throw badOption('storageState', `has ${part} that the browser refuses`, remedy);
  };
}

async function setCookies({ root, browserContextId }: ContextStorage, cookies: Cookie[]): Promise<void> {
  // The browser does not say which cookie of a list it refuses.
  const set = ({ expires, ...cookie }: Cookie, index: number): Promise<unknown> =>
    root
      .send('Storage.setCookies', { browserContextId, cookies: [{ ...cookie, ...(expires >= 0 && { expires }) }] })
      .catch(
        refusedByBrowser(
          `a cookie (number ${index + 1}, for ${JSON.stringify(cookie.domain)})`,
          'Remove it, or correct its name, value, domain and path. A name with __Secure- or __Host- needs secure.',
        ),
      );
  await Promise.all(cookies.map(set));
}

export async function loadStorage(call: Call, storage: ContextStorage, state: StorageState): Promise<void> {
  await call.race(setCookies(storage, state.cookies));
  const scripts: Scripts = state.origins.map(({ origin, localStorage }) => [
    origin,
    `for (const { name, value } of ${JSON.stringify(localStorage)}) localStorage.setItem(name, value)`,
  ]);
  await onEachOrigin(call, storage, scripts).catch(
    refusedByBrowser('local storage', 'An origin can keep about 5 MB. Remove the items that the login does not need.'),
  );
}
