import type { BaseDriver } from './base-driver.js';
import type { OutgoingRequest } from './request-reporter.js';

/**
 * The page that a request is credited to, when it comes from something that several pages may share: a service worker,
 * a shared worker, or a popup that is not yet known. That is the page whose own request it passes on, or else the page
 * of the sender's origin that last had input.
 */
export function ownerOf<Page extends BaseDriver & { frameUrls: string[] }>(
  pages: readonly Page[],
  outgoing: OutgoingRequest,
): Page | undefined {
  const sender = originOf(outgoing.senderUrl ?? '');
  const inputAt = ({ reporter }: Page): number => Math.max(0, reporter.background.inputAt);
  return (
    pages.find(({ reporter }) => reporter.hasSent(outgoing)) ??
    pages
      .filter(({ frameUrls }) => sender === 'null' || frameUrls.some((url) => originOf(url) === sender))
      .sort((a, b) => inputAt(b) - inputAt(a))[0]
  );
}

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : 'null';
}
