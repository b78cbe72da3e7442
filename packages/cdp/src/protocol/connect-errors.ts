// These errors are built from an origin, a status and an error code alone, and have no `cause`. A path, a query, a
// response body or a library's message could each carry the caller's key.
import { EngramBrowserError } from '@engram/base';
import type { Endpoint } from './endpoint.js';

const START_IT =
  'Start the browser with --remote-debugging-port and a --user-data-dir of its own, or correct the address.';
const CHECK_HOST = 'Check the host name and the network.';

const NETWORK_FAILURES: readonly (readonly [code: RegExp, cause: string, remedy: string])[] = [
  [/^ECONNREFUSED$/, 'nothing is listening there', START_IT],
  [/^(ENOTFOUND|EAI_)/, 'the host name does not resolve', CHECK_HOST],
  [/^(ETIMEDOUT|E(HOST|NET)UNREACH)$/, 'the host cannot be reached', CHECK_HOST],
  [
    /CERT|UNABLE_TO_VERIFY/,
    'its TLS certificate is not trusted',
    'Renew the certificate, or name its authority in NODE_EXTRA_CA_CERTS.',
  ],
  [/^(EPROTO|ERR_SSL_)/, 'the TLS handshake failed', 'If the server does not use TLS, connect with http or ws.'],
  [/^(ECONNRESET|EPIPE)$/, 'it dropped the connection', 'If the server uses TLS, connect with https or wss.'],
];

export function unreachable(endpoint: Endpoint, { code = '' }: NodeJS.ErrnoException): EngramBrowserError {
  const known = NETWORK_FAILURES.find(([pattern]) => pattern.test(code));
  if (!known) return notCdp(endpoint, `its answer could not be read${code && ` (${code})`}`);
  const [, cause, remedy] = known;
  return failed(endpoint, `${cause} (${code})`, remedy, { errorCode: code });
}

export function refused(endpoint: Endpoint, status: number): EngramBrowserError {
  const because = (cause: string, remedy: string): EngramBrowserError =>
    failed(endpoint, `${cause} (HTTP ${status})`, remedy, { status });

  if (status === 401 || status === 403) {
    return because(
      'it refused the credentials',
      'Check the key in the address or in headers. Headers do not follow a redirect to another origin.',
    );
  }
  if (status === 402 || status === 429) {
    return because('it has no browser to spare', "Close other sessions, or check the account's limits.");
  }
  if (status >= 500) {
    return because(
      'the server failed',
      'Try again later. Chrome itself answers so unless the host is an IP address or localhost.',
    );
  }
  return notCdp(endpoint, `it answered HTTP ${status}`, { status });
}

export function notCdp(endpoint: Endpoint, sign: string, facts: Record<string, unknown> = {}): EngramBrowserError {
  return failed(
    endpoint,
    `it is not a DevTools endpoint (${sign})`,
    "Use the browser's debugging port, or the ws address that its provider gives. That address changes at each start.",
    facts,
  );
}

export function connectTimeout(endpoint: Endpoint, timeoutMs: number): EngramBrowserError {
  const remedy = 'Check the address and any firewall. If the browser is slow to start, raise timeoutMs.';
  return failed(endpoint, `it did not answer within ${timeoutMs} ms`, remedy, { timeoutMs });
}

function failed({ url }: Endpoint, cause: string, remedy: string, facts: Record<string, unknown>): EngramBrowserError {
  return new EngramBrowserError('connect_failed', `could not connect to ${url.origin}: ${cause}`, {
    remedy,
    facts: { origin: url.origin, ...facts },
  });
}
