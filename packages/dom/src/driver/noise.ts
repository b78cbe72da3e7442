import { API_PREFIX, TRACKING_URL } from '@engram/protocol/words';
import type { NetworkRequest } from './port.js';

/** By its host, or by the first word of its path: `/api/collect` is noise, and `/api/payments/collect` is not. */
export function isNoise({ url, navigates }: NetworkRequest): boolean {
  const { hostname, pathname } = new URL(url);
  const called = `${hostname.split('.').slice(0, -1).join('.')}.${pathname.split('/').find((part) => !API_PREFIX.test(part)) ?? ''}`;
  return !navigates && TRACKING_URL.test(called);
}
