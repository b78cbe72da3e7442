import { type Call, EngramBrowserError } from '@engram/base';
import { navigationFailed, shownAddress, type Traffic } from '@engram/dom/internal';
import type { Session } from '../protocol/session.js';

/** One slow picture or advert does not hold up a page that has been parsed. */
const LOAD_PATIENCE_MS = 3000;

/** Opens an address, and waits until its document has loaded. */
export async function navigate(call: Call, session: Session, traffic: Traffic, url: string): Promise<void> {
  const reached = new Set<string>();
  let current: string | undefined;
  let status = 0;
  const stops = [
    session.on('Page.lifecycleEvent', ({ frameId, loaderId, name }) => {
      if (frameId !== traffic.mainFrameId) return;
      reached.add(`${loaderId} ${name}`);
      // The page may send itself elsewhere before it has loaded.
      if (name === 'init' && current && reached.has(`${current} init`)) current = loaderId;
      traffic.changed.raise();
    }),
    session.on('Network.responseReceived', ({ type, frameId, response }) => {
      if (type === 'Document' && frameId === traffic.mainFrameId) status = response.status;
    }),
  ];
  const has = (name: string) => (): boolean => session.ended !== undefined || reached.has(`${current} ${name}`);
  try {
    call.blockedBy(
      () =>
        new EngramBrowserError('timeout', `${shownAddress(url)} did not load within ${call.timeoutMs} ms`, {
          remedy: 'Check that the site answers; if it is slow, raise timeoutMs.',
        }),
    );
    const { loaderId, errorText, isDownload } = await call.race(session.send('Page.navigate', { url }));
    if (isDownload) return traffic.arrive(traffic.mainFrameId);
    if (status === 407) throw navigationFailed(url, 'the PROXY asked for credentials');
    if (status === 401) call.log.warn('the site answered 401; if it asks for a password, set httpCredentials');
    // An error status is a page like any other.
    if (errorText && !errorText.includes('HTTP_RESPONSE_CODE')) throw navigationFailed(url, errorText);
    if (!loaderId) return;
    current = loaderId;
    await traffic.changed.until(call, () => has('DOMContentLoaded')() || has('load')());
    await traffic.changed.until(call, has('load'), Math.min(LOAD_PATIENCE_MS, call.remainingMs / 2));
    if (session.ended) throw session.ended;
  } catch (error) {
    // A navigation that is left pending would block every later call.
    if (call.remainingMs === 0 || call.signal.aborted) session.send('Page.stopLoading').catch(() => {});
    throw error;
  } finally {
    call.blockedBy(undefined);
    for (const stop of stops) stop();
  }
}
