// Tells a page's `Traffic` what one of its sessions reports.
import type { Exchange, Lookout } from '@engram/dom/internal';
import type { Session } from '../protocol/session.js';
import type { Exchanges } from './exchanges.js';

/** The size on the wire of one HTTP chunk, with the empty one that ends a body. */
function lengthAsLastChunk(bytes: number): number {
  return `${bytes.toString(16)}\r\n`.length + bytes + '\r\n0\r\n\r\n'.length;
}

/** Sends the session's set-up without awaiting, as a paused target answers nothing. */
export function followTraffic(session: Session, { traffic, tell }: Lookout, exchanges: Exchanges): Promise<unknown> {
  let exchange: Exchange | undefined;
  exchanges.listen(session, (began) => {
    exchange = began;
    tell({ kind: 'request', exchange });
  });
  session.on('Network.requestWillBeSent', ({ requestId, loaderId, frameId, request: { method, url }, type = '' }) => {
    const own = exchange?.url === url ? exchange : undefined;
    traffic.sent(requestId, { frameId, loaderId, method, url, type: type.toLowerCase(), exchange: own });
  });
  session.on('Network.responseReceived', ({ requestId, type, response: { status, headers } }) => {
    const header = (name: string): string =>
      Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1] ?? '';
    traffic.answered(requestId, type.toLowerCase(), status, header);
  });
  session.on('Network.responseReceivedExtraInfo', () => traffic.changed.raise());
  session.on('Network.dataReceived', ({ requestId, dataLength, encodedDataLength }) =>
    traffic.receiving(requestId, dataLength, encodedDataLength === lengthAsLastChunk(dataLength)),
  );
  session.on('Network.loadingFinished', ({ requestId }) => traffic.ended(requestId));
  session.on('Network.loadingFailed', ({ requestId }) => traffic.ended(requestId));
  session.on('Network.webSocketFrameSent', () => traffic.wrote());

  session.on('Page.frameRequestedNavigation', ({ frameId, disposition, reason, url }) => {
    if (reason.startsWith('formSubmission')) traffic.wrote();
    if (disposition === 'currentTab' && /^(?:https?|file|about|blob):/.test(url)) traffic.depart(frameId);
  });
  session.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
    if (frameId === traffic.mainFrameId && !/samedocument/i.test(navigationType)) traffic.depart(frameId);
  });
  session.on('Page.frameNavigated', ({ frame, type }) => {
    traffic.committed(frame.id, frame.loaderId);
    if (type === 'BackForwardCacheRestore') traffic.arrive(frame.id);
  });
  session.on('Page.lifecycleEvent', ({ name, frameId }) => name === 'DOMContentLoaded' && traffic.arrive(frameId));
  session.on('Page.navigatedWithinDocument', ({ frameId, url }) => traffic.moved(frameId, url));
  session.on('Page.frameStoppedLoading', ({ frameId }) => traffic.arrive(frameId));
  session.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && traffic.removed(frameId));
  session.onEnd(() => traffic.changed.raise());
  // Bodies are never read, so the browser need not keep them.
  return Promise.all([
    session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 }),
    session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
  ]);
}
