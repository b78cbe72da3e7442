// Sees that a site has turned a write down, though its server gave no error status.
import type { Call } from '@engram/base';
import { DETACHED, type Frame, type NetworkRequest } from '@engram/dom';
import { quote, saysFailed } from '@engram/protocol/text';
import { SIGN_IN_PATH } from '@engram/protocol/words';
import { redirectIn, requestInWords } from '../trace/requests.js';
import type { RecordedEffects } from '../trace/trace.js';
import type { ReplaySession } from './session.js';

const placeOf = (url: string): string => url.replace(/\/?(?:[?#].*)?$/, '');

export async function complaintsIn(call: Call, frames: Frame[]): Promise<string[]> {
  const answers = await Promise.all([...new Set(frames)].map((frame) => frame.invoke(call, 'complaints')));
  return answers.flatMap((answer) => (answer === DETACHED ? [] : answer));
}

/** The first alert since the latest step that speaks of a failure. A variable's value is not the site's word. */
export function failureAlert({ alerts, latest, inputs }: ReplaySession): string | undefined {
  const own = (text: string): string =>
    [...inputs.plain.values()].reduce((rest, value) => (saysFailed(value) ? rest.replaceAll(value, '') : rest), text);
  return alerts.slice(latest.alerts).find((text) => saysFailed(own(text)));
}

export function saying(complaint: string): string {
  return `the page says ${quote(complaint)}`;
}

/**
 * Where a write was sent on to, if that is not where it went at the recording, as when a session has expired.
 * `home` is the address of the tab before the step, unless the step is in a frame.
 */
export function unexpectedRedirect(
  session: ReplaySession,
  sent: NetworkRequest[],
  { address, landing }: RecordedEffects,
  home?: string,
): string | undefined {
  const { write, later: [first] = [] } = redirectIn(sent) ?? {};
  if (!write || !first || address !== undefined) return undefined;
  if (landing !== undefined && session.fits(landing, first.url, true)) return undefined;
  const { pathname } = new URL(first.url);
  // Only a tab that was to stay where it is shows, by leaving, that something is amiss.
  const shouldStay = write.navigates && home !== undefined && (landing === undefined || session.fits(landing, home));
  const detour =
    SIGN_IN_PATH.test(pathname) || (shouldStay && first.status !== undefined && placeOf(first.url) !== placeOf(home));
  return detour ? `the server sent ${requestInWords(write)} on to ${pathname}` : undefined;
}
