import type { NetworkRequest } from './port.js';

/** What pages send about their visitors, and fetch to show them adverts. It comes and goes from run to run. */
const NOISE =
  /(?:^|[._-])(?:collect(?:or)?|track(?:ing|er)?|analytics?|beacons?|telemetry|metrics?|rum|pixel|ping|heartbeat|keepalive|impressions?|pageviews?|vitals|sentry|doubleclick|log)(?:$|[._-])/i;
/** Fetching these is noise, but posting one may be the task. */
const ADVERTS = /(?:^|[._-])(?:ads?|adverts?|adserver|stats)(?:$|[._-])/i;
const PREFIX = /^(?:_*api|v\d+|\w?|_\w+|cdn-cgi)$/;

/** By its host, or by the first word of its path: `/api/collect` is noise, and `/api/payments/collect` is not. */
export function isNoise({ method, url, navigates }: NetworkRequest): boolean {
  const { hostname, pathname } = new URL(url);
  const called = `${hostname.split('.').slice(0, -1).join('.')}.${pathname.split('/').find((part) => !PREFIX.test(part)) ?? ''}`;
  return !navigates && (NOISE.test(called) || (method === 'GET' && ADVERTS.test(called)));
}
