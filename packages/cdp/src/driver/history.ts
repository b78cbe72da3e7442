import { setTimeout as pause } from 'node:timers/promises';
import { type Call, EngramBrowserError } from '@engram/base';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

/** The entry before the present one in a tab's history. */
export async function previousEntry(call: Call, session: Session): Promise<Protocol.Page.NavigationEntry> {
  const { currentIndex, entries } = await call.race(session.send('Page.getNavigationHistory'));
  const entry = entries[currentIndex - 1];
  if (entry) return entry;
  throw new EngramBrowserError('navigation_failed', 'this tab has no earlier page', {
    remedy: 'Open the page by its address.',
  });
}

const SWAP_TRIES = 20;
const SWAP_PAUSE_MS = 10;

/** Whether the next history entry has this URL. Chrome refuses to say while it swaps documents. */
export async function precedes(session: Session, url: string): Promise<boolean> {
  for (let tries = 0; tries < SWAP_TRIES; tries++) {
    const history = await session.send('Page.getNavigationHistory').catch(() => pause(SWAP_PAUSE_MS));
    if (history) return history.entries[history.currentIndex + 1]?.url === url;
  }
  return false;
}
