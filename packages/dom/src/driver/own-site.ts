import { createRequire } from 'node:module';
import type { NetworkRequest } from './port.js';

/** Whether a request goes to the page's own host, or to another under its registrable domain, such as its API's. */
export function isOwnSite({ url }: NetworkRequest, pageUrl: string): boolean {
  const [host, pageHost] = [hostOf(url), hostOf(pageUrl)];
  if (host === pageHost) return true;
  if (lastTwoLabels(host) !== lastTwoLabels(pageHost)) return false;
  const domain = registrableDomain(host);
  return domain !== null && domain === registrableDomain(pageHost);
}

/** A `blob:` URL has the host of its origin. */
function hostOf(url: string): string {
  const origin = URL.canParse(url) ? new URL(url).origin : 'null';
  return origin === 'null' ? '' : new URL(origin).hostname;
}

function lastTwoLabels(host: string): string {
  return host.split('.').slice(-2).join('.');
}

/** The public suffix list is large, so it is loaded only for hosts that nothing else tells apart. */
function registrableDomain(host: string): string | null {
  const require = createRequire(import.meta.url);
  return (require('tldts') as typeof import('tldts')).getDomain(host, { allowPrivateDomains: true });
}
