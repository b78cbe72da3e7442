// Keeps web pages out. Any page can send a request to a loopback port, and the port gives control of the browser.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';

/** Chromedriver's upgrade request has no port. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d+))?$/i;

/** Why a request is refused, if it is. */
export function refusalOf({ headers, socket }: IncomingMessage): string | undefined {
  const { host = '', origin } = headers;
  const loopback = LOOPBACK_HOST.exec(host);
  // DNS rebinding: such a page sends no Origin, but its Host header has its own name.
  if (!loopback) return 'The Host header must be 127.0.0.1 or localhost.';
  // Python's websocket-client sends the address that it dials as its origin. No page is served from there.
  const ownOrigin = origin === `http://${host}` && Number(loopback[1]) === socket.localPort;
  const fromPage = (origin !== undefined && !ownOrigin) || sentByBrowser(headers);
  return fromPage ? 'Web pages may not use this address.' : undefined;
}

/** An image or a link has no Origin, but it has this header. */
function sentByBrowser(headers: IncomingHttpHeaders): boolean {
  const { 'sec-fetch-site': site, 'sec-fetch-dest': destination, 'user-agent': agent = '' } = headers;
  // Chromedriver is built on Chrome's network stack, and so sends it too, with a value that no page can cause.
  const driver = site === 'none' && destination === 'empty' && !agent.startsWith('Mozilla/');
  return site !== undefined && !driver;
}
