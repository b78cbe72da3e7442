// Feeds one session's network and navigation events to the page's `NetworkTracker`.
import type { NetworkRequest } from '@engram/dom';
import type { BaseDriver } from '@engram/dom/driver';
import type { Session } from '../protocol/session.js';
import type { ResponseStatuses } from './response-statuses.js';

/** The size on the wire of one HTTP chunk, with the empty one that ends a body. */
function lengthAsLastChunk(bytes: number): number {
  return `${bytes.toString(16)}\r\n`.length + bytes + '\r\n0\r\n\r\n'.length;
}

/** Sends the session's set-up without awaiting, as a paused target answers nothing. */
export function trackNetwork(session: Session, page: BaseDriver, statuses: ResponseStatuses): Promise<unknown> {
  const { network } = page;
  let latest: NetworkRequest | undefined;
  statuses.listen(session, (request) => {
    latest = request;
    page.emit({ kind: 'request', request });
  });
  session.on('Network.requestWillBeSent', ({ requestId, loaderId, frameId, request: { method, url }, type = '' }) => {
    const reported = latest?.url === url ? latest : undefined;
    network.sent(requestId, { frameId, loaderId, method, url, type: type.toLowerCase(), reported });
  });
  session.on('Network.responseReceived', ({ requestId, type, response: { status, headers } }) => {
    const header = (name: string): string =>
      Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1] ?? '';
    network.responded(requestId, type.toLowerCase(), status, header);
  });
  session.on('Network.responseReceivedExtraInfo', () => network.changed.notify());
  session.on('Network.dataReceived', ({ requestId, dataLength, encodedDataLength }) =>
    network.receiving(requestId, dataLength, encodedDataLength === lengthAsLastChunk(dataLength)),
  );
  session.on('Network.loadingFinished', ({ requestId }) => network.ended(requestId));
  session.on('Network.loadingFailed', ({ requestId }) => network.ended(requestId));
  session.on('Network.webSocketFrameSent', () => network.wrote());

  session.on('Page.frameRequestedNavigation', ({ frameId, disposition, reason, url }) => {
    if (reason.startsWith('formSubmission')) network.wrote();
    if (disposition === 'currentTab' && /^(?:https?|file|about|blob):/.test(url)) network.startNavigation(frameId);
  });
  session.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
    if (frameId === network.mainFrameId && !/samedocument/i.test(navigationType)) network.startNavigation(frameId);
  });
  session.on('Page.frameNavigated', ({ frame, type }) => {
    network.committed(frame.id, frame.loaderId);
    if (type === 'BackForwardCacheRestore') network.endNavigation(frame.id);
  });
  session.on('Page.lifecycleEvent', (event) => {
    if (event.name === 'DOMContentLoaded') network.endNavigation(event.frameId);
  });
  session.on('Page.navigatedWithinDocument', ({ frameId, url }) => network.navigatedWithinDocument(frameId, url));
  session.on('Page.frameStoppedLoading', ({ frameId }) => network.endNavigation(frameId));
  session.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && network.frameDetached(frameId));
  session.onEnd(() => network.changed.notify());
  return Promise.all([
    session.send('Network.enable', { maxTotalBufferSize: 8_000_000, maxResourceBufferSize: 1_000_000 }),
    session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
  ]);
}
