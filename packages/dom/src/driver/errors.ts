// The errors that every driver gives in the same words.
import { EngramBrowserError } from '@engram/base';

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION/, 'The host name is unknown. Check its spelling and the network.'],
  [/PROXY|TUNNEL/, 'The proxy did not carry the request. Check the proxy option, and its username and password.'],
  [/CONNECTION_REFUSED/, 'Nothing listens there. Check that the server is running, and its port.'],
  [/SSL_PROTOCOL/, 'The server does not speak HTTPS on that port. Try http://, and check the port.'],
  [/CERT|SSL/, "The site's certificate was not accepted. For a test site, set the option ignoreHTTPSErrors: true."],
  [
    /AUTH|RETRIES/,
    'The server or the proxy wants a password that it did not get. Check httpCredentials, or the proxy’s username and password.',
  ],
  [/UNSAFE_PORT/, 'Browsers refuse that port. Serve the site on another.'],
  [/FILE_NOT_FOUND/, 'There is no such file. Check the path.'],
];

/** A URL for messages. Its query and its user may hold keys. */
export function urlForMessage(url: string): string {
  if (!URL.canParse(url)) return 'that address';
  const { protocol, host, pathname } = new URL(url);
  return /^(?:https?|file):$/.test(protocol) ? `${protocol}//${host}${pathname}` : `a ${protocol} address`;
}

export function navigationFailed(url: string, reason: string): EngramBrowserError {
  const remedy =
    REMEDIES.find(([pattern]) => pattern.test(reason))?.[1] ?? 'Check the address, and that the site is up.';
  return new EngramBrowserError('navigation_failed', `could not open ${urlForMessage(url)}: ${reason}`, {
    remedy,
    facts: { url: urlForMessage(url), reason },
  });
}

/** The error for an exception in the page-side runtime. `thrown` is its first line. */
export function runtimeFailed(thrown: string, remedy: string): EngramBrowserError {
  if (!/call stack size|too much recursion/i.test(thrown))
    return new EngramBrowserError('internal', 'the page-side runtime failed', { seen: [thrown], remedy });
  return new EngramBrowserError('unreadable', 'the page nests its elements too deeply to be read', {
    remedy: 'Open a view that shows less of it, such as one branch of a thread.',
    facts: { why: 'it is nested too deeply' },
  });
}
