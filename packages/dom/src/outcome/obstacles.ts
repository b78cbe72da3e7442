// What keeps any step from working for now, whatever the step: a lost login, or a rate limit.
import type { Call } from '@engram/base';
import { SIGN_IN_URL } from '@engram/protocol/words';
import { isOwnSite } from '../driver/own-site.js';
import { DETACHED, type Driver, type NetworkRequest, type Write } from '../driver/port.js';
import { isWrite } from '../driver/writes.js';

export type Obstacle =
  /** It is not `certain` if the page only offers to sign in, as it may to someone who need not. */
  | { kind: 'signed_out'; certain: boolean; hasForm: boolean; url: string }
  /** `waitMs` is what `Retry-After` asked for. */
  | { kind: 'rate_limited'; waitMs?: number };

/** By their definitions, these say that the request was not applied. */
const NOT_APPLIED: ReadonlySet<number | undefined> = new Set([401, 429]);
/** These say so only of someone who has been signed out. */
const FORBIDDEN: ReadonlySet<number | undefined> = new Set([403, 419, 440]);

const placeOf = (url: string): string => url.replace(/\/?(?:[?#].*)?$/, '');

/** The token in a form ends with its session, and the page that refuses it may say nothing of signing in. */
export function mayHaveLostLogin(obstacle: Obstacle | undefined, writes: readonly Write[]): boolean {
  const isUnexplained = !obstacle || (obstacle.kind === 'signed_out' && !obstacle.certain);
  return isUnexplained && writes.some(({ status, background }) => !background && FORBIDDEN.has(status));
}

function carriesWayBack(url: string): boolean {
  return [...new URL(url).searchParams.values()].some((each) => /^(?:https?:)?\//.test(each));
}

/** `sent` are the requests since the page was last known to work. It must not be one that signs in. */
export async function obstacleOn(call: Call, page: Driver, sent: NetworkRequest[]): Promise<Obstacle | undefined> {
  const { url } = page.main;
  const latest = new Map(sent.map((request) => [`${request.method} ${request.url}`, request]));
  const refused = [...latest.values()].filter((each) => (each.status ?? 0) >= 400 && isOwnSite(each, url));
  const limited = refused.findLast(({ status }) => status === 429);
  if (limited) return { kind: 'rate_limited', waitMs: limited.retryAfterMs };
  const signs = page.closed ? DETACHED : await page.main.invoke(call, 'signInSigns');
  if (signs === DETACHED) return undefined;
  const { hasForm, hasOffer } = signs;
  const needed = refused.filter((each) => each.navigates || (isWrite(each) && !each.background));
  const certain = hasForm || needed.some(({ status }) => status === 401 || (hasOffer && FORBIDDEN.has(status)));
  const isLikely = hasOffer || refused.some(({ status }) => status === 401) || SIGN_IN_URL.test(url);
  return certain || isLikely ? { kind: 'signed_out', certain, hasForm, url } : undefined;
}

/**
 * Whether the server turned a write away unread, so that to send it again is not to do it twice. A write that went through
 * may lead to a sign-in page too, but only by way of another page. `isRecorded` says that a URL is where a success leads.
 */
export function wasTurnedAway(
  write: Write,
  obstacle: Obstacle | undefined,
  isRecorded: (url: string) => boolean = () => false,
): boolean {
  if (write.fate !== 'sent') return false;
  if (NOT_APPLIED.has(write.status)) return true;
  if (obstacle?.kind !== 'signed_out') return false;
  if (FORBIDDEN.has(write.status)) return obstacle.certain;
  const next = write.redirectedTo;
  if (!next || isRecorded(next.url) || placeOf(next.url) === placeOf(write.url)) return false;
  return SIGN_IN_URL.test(next.url) || (obstacle.hasForm && next.url === obstacle.url && carriesWayBack(next.url));
}
