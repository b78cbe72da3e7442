// What the page shows once a replay has diverged, which often says why.
import { Call } from '@engram/base';
import { readStatus, warningsAmong } from '@engram/dom/outcome';
import { type PageStatus, TIMEOUTS } from '@engram/protocol';
import { quote } from '@engram/protocol/text';
import { hadPassword } from '../trace/trace.js';
import type { ReplaySession } from './session.js';

const MOST_QUOTED = 5;

interface Diagnosis {
  /** In sentences. */
  seen: string[];
  /** The page does, and the step's screen did not. */
  asksPassword: boolean;
}

function statusOf({ lastOpen: { page }, latest: { frame = page.main } }: ReplaySession): Promise<PageStatus[]> {
  const read = (call: Call): Promise<PageStatus[]> => readStatus(call, [page.main, frame]);
  // The divergence matters more than a page that cannot be read.
  return Call.run('task', { timeoutMs: TIMEOUTS.frameSetUp }, read).catch(() => []);
}

/** `index` is that of the step that diverged, and `summary` is what has been said of it. */
export async function diagnose(session: ReplaySession, index: number, summary: string): Promise<Diagnosis> {
  const status = await statusOf(session);
  const shown = session.ledger.wrote === 'no' ? [] : status.flatMap(({ messages }) => messages);
  const seen = [...shown.filter(({ tone }) => tone === 'error'), ...warningsAmong(shown)]
    .filter(({ text }) => !summary.includes(text))
    .map(({ role, text }) =>
      role === 'field' ? `The page turned down the field ${text}` : `The page says ${quote(text)}`,
    );
  const asksPassword = status.some((each) => each.asksPassword) && !hadPassword(session.trace, index);
  const expiry =
    asksPassword && !summary.includes('password') && 'The page asks for a password, so the session may have expired.';
  return { seen: [...new Set(seen)].slice(0, MOST_QUOTED).concat(expiry || []), asksPassword };
}
