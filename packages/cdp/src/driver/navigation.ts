import { type Call, EngramBrowserError } from '@engram/base';
import { type NetworkTracker, navigationFailed, urlForMessage } from '@engram/dom/driver';
import { TIMEOUTS } from '@engram/protocol';
import type { Session } from '../protocol/session.js';

/** Opens a URL, and waits until its document has loaded. */
export async function navigate(call: Call, session: Session, network: NetworkTracker, url: string): Promise<void> {
  const reached = new Set<string>();
  let current: string | undefined;
  let status = 0;
  const stops = [
    session.on('Page.lifecycleEvent', ({ frameId, loaderId, name }) => {
      if (frameId !== network.mainFrameId) return;
      reached.add(`${loaderId} ${name}`);
      // The page may send itself elsewhere before it has loaded.
      if (name === 'init' && current && reached.has(`${current} init`)) current = loaderId;
      network.changed.notify();
    }),
    session.on('Network.responseReceived', ({ type, frameId, response }) => {
      if (type === 'Document' && frameId === network.mainFrameId) status = response.status;
    }),
  ];
  const has = (name: string): boolean => session.ended !== undefined || reached.has(`${current} ${name}`);
  try {
    const remedy = 'Check that the site answers; if it is slow, raise timeoutMs.';
    const summary = `${urlForMessage(url)} did not load within ${call.timeoutMs} ms`;
    call.blockedBy(() => new EngramBrowserError('timeout', summary, { remedy }));
    const { loaderId, errorText, isDownload } = await call.race(session.send('Page.navigate', { url }));
    if (isDownload) return network.endNavigation(network.mainFrameId);
    if (status === 407) throw navigationFailed(url, 'the PROXY asked for credentials');
    if (status === 401) call.log.warn('the site answered 401; if it asks for a password, set httpCredentials');
    // An error status is a page like any other.
    if (errorText && !errorText.includes('HTTP_RESPONSE_CODE')) throw navigationFailed(url, errorText);
    if (!loaderId) return;
    current = loaderId;
    await network.changed.until(call, () => has('DOMContentLoaded') || has('load'));
    await network.changed.until(call, () => has('load'), Math.min(TIMEOUTS.load, call.remainingMs / 2));
    if (session.ended) throw session.ended;
  } catch (error) {
    // A navigation that is left pending would block every later call.
    if (call.remainingMs === 0 || call.signal.aborted) void session.sendMayFail('Page.stopLoading');
    throw error;
  } finally {
    call.blockedBy(undefined);
    for (const stop of stops) stop();
  }
}
