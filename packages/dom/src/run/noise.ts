import type { Exchange } from '../driver.js';

/** What pages send about their visitors, and fetch to show them adverts. It comes and goes from run to run. */
const NOISE =
  /(?:^|[/._-])(?:collect(?:or)?|track(?:ing|er)?|analytics?|beacons?|telemetry|metrics?|rum|pixel|ping|heartbeat|keepalive|impressions?|pageviews?|vitals|sentry|ads?|adverts?|adserver|doubleclick|logs?|stats)(?:$|[/._-])/i;

export function isNoise({ url, navigates }: Exchange): boolean {
  const { hostname, pathname } = new URL(url);
  return !navigates && NOISE.test(`${hostname.split('.').slice(0, -1).join('.')}${pathname}`);
}
