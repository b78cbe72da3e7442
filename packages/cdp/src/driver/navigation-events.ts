// Feeds one session's navigation events to its page.
import type { BaseDriver } from '@engram/dom/driver';
import type { Session } from '../protocol/session.js';

/** Sends the session's set-up without awaiting, as a paused target answers nothing. */
export function trackNavigations(session: Session, page: BaseDriver): Promise<unknown> {
  const { network } = page;
  session.on('Page.frameRequestedNavigation', ({ frameId, disposition, reason, url }) => {
    if (reason.startsWith('formSubmission')) page.reporter.formSubmitted(url);
    if (disposition === 'currentTab' && /^(?:https?|file|about|blob):/.test(url)) page.navigationRequested(frameId);
  });
  session.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
    if (frameId === network.mainFrameId && !/samedocument/i.test(navigationType)) network.startNavigation(frameId);
  });
  session.on('Page.frameNavigated', ({ frame, type }) => {
    page.committed(frame.id, frame.loaderId);
    if (type === 'BackForwardCacheRestore') network.endNavigation(frame.id);
  });
  session.on('Page.lifecycleEvent', (event) => {
    if (event.name === 'DOMContentLoaded') network.endNavigation(event.frameId);
  });
  session.on('Page.navigatedWithinDocument', ({ frameId, url }) => network.navigatedWithinDocument(frameId, url));
  session.on('Page.frameStoppedLoading', ({ frameId }) => network.endNavigation(frameId));
  session.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && network.frameDetached(frameId));
  session.onEnd(() => network.changed.notify());
  return session.send('Page.setLifecycleEventsEnabled', { enabled: true });
}
