import { EngramConfigError } from '@engram/base';

/** A URL, with the headers that may be sent to it. Only `url.origin` is safe to show. */
export interface Endpoint {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

const SCHEMES: readonly string[] = ['http:', 'https:', 'ws:', 'wss:'];
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Validates the caller's input, and moves a user name and password from the URL to a header. */
export function parseEndpoint(text: string, given: Record<string, string> = {}): Endpoint {
  const url = typeof text === 'string' ? parseUrl(text) : undefined;
  if (!url) {
    throw new EngramConfigError('invalid_argument', 'the CDP address is not an http, https, ws or wss URL', {
      seen: ['It is not repeated here, since it may hold a key.'],
      remedy: 'Pass an address such as http://127.0.0.1:9222 or wss://browser.example/?token=KEY.',
    });
  }

  const headers: Record<string, string> = {};
  if (url.username || url.password) {
    headers.authorization = `Basic ${percentDecode(`${url.username}:${url.password}`).toString('base64')}`;
    url.username = '';
    url.password = '';
  }
  for (const [name, value] of Object.entries(given)) {
    checkHeader(name, value);
    headers[name.toLowerCase()] = value;
  }
  return { url, headers };
}

export function isSocket({ url }: Endpoint): boolean {
  return url.protocol.startsWith('ws');
}

/** The `/json/version` URL, which names the browser's socket. */
export function versionEndpoint({ url, headers }: Endpoint): Endpoint {
  const version = new URL(url);
  version.pathname = url.pathname.replace(/(\/json\/version)?\/?$/, '/json/version');
  return { url: version, headers };
}

/** Follows a redirect. Another origin gets none of the headers, since any of them may be a key. */
export function redirected(from: Endpoint, location: string): Endpoint | undefined {
  const url = parseUrl(location, from.url);
  if (!url) return undefined;
  url.protocol = `${isSocket(from) ? 'ws' : 'http'}${isSecure(url) ? 's' : ''}:`;
  return url.origin === from.url.origin ? withCredentials(url, from) : { url, headers: {} };
}

/** The socket that `/json/version` named. That server already has the credentials, so they may follow it. */
export function advertisedSocket(from: Endpoint, text: string): Endpoint | undefined {
  const url = parseUrl(text);
  if (!url?.protocol.startsWith('ws')) return undefined;

  // Behind a container's port mapping or a TLS proxy, a browser does not know the address that reaches it.
  const namesItself = THIS_MACHINE.test(url.hostname) && !THIS_MACHINE.test(from.url.hostname);
  const missesTls = url.hostname === from.url.hostname && isSecure(from.url) && !isSecure(url);
  if (namesItself || missesTls || url.hostname === '0.0.0.0') {
    url.protocol = isSecure(from.url) ? 'wss:' : 'ws:';
    url.hostname = from.url.hostname;
    url.port = from.url.port;
  }
  return isSecure(from.url) && !isSecure(url) ? { url, headers: {} } : withCredentials(url, from);
}

function withCredentials(url: URL, from: Endpoint): Endpoint {
  // Joined as text, because URLSearchParams would re-encode a signed query.
  const pairs = (of: URL): string[] => of.search.slice(1).split('&').filter(Boolean);
  const nameOf = (pair: string): string => pair.replace(/=.*/, '');
  const present = new Set(pairs(url).map(nameOf));
  url.search = [...pairs(url), ...pairs(from.url).filter((pair) => !present.has(nameOf(pair)))].join('&');
  return { url, headers: from.headers };
}

function parseUrl(text: string, base?: URL): URL | undefined {
  if (!URL.canParse(text, base?.href)) return undefined;
  const url = new URL(text, base);
  url.hash = '';
  return SCHEMES.includes(url.protocol) ? url : undefined;
}

function isSecure(url: URL): boolean {
  return url.protocol === 'https:' || url.protocol === 'wss:';
}

/** Unlike `decodeURIComponent`, lets a bare `%` in a password stand. */
function percentDecode(text: string): Buffer {
  const bytes = text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

function checkHeader(name: string, value: unknown): void {
  const named = HEADER_NAME.test(name);
  if (named && typeof value === 'string' && HEADER_VALUE.test(value)) return;
  // A bad name is often a whole `Name: value` line, so it is not repeated either.
  const what = named ? `the value of the header "${name}"` : 'the name of a header';
  throw new EngramConfigError('invalid_option', `${what} cannot be sent over HTTP`, {
    remedy: "Give headers as { 'Name': 'value' }, each value a string on one line. Look for a trailing newline.",
    facts: { option: 'headers' },
  });
}
