// A request for data that fails leaves the page with what it held before, such as the last search's rows.
import type { Call } from '@engram/base';
import { asksForRecord, waitUntil } from '@engram/dom';
import { isComplaint, readStatus } from '@engram/dom/outcome';
import { answerInWords, hasFailed } from '../trace/requests.js';
import type { TraceStep } from '../trace/trace.js';
import { MIN_DISTINCTIVE_LENGTH } from '../trace/values.js';
import { mismatch, type ReplaySession, type ReplayTab } from './session.js';
import { lookFor, type TargetSearch } from './target-finder.js';

/** Whether the step would find its element on the screen from before the last click. */
async function findsOld(search: TargetSearch): Promise<boolean> {
  const { result } = await lookFor({ ...search, step: { ...search.step, screen: undefined } });
  return result.found && (await result.scope.frame.invoke(search.call, 'predatesClick', result.handle)) === true;
}

/**
 * Throws if what comes next depends on data that the last step failed to get. Data that only feeds a widget is not missed.
 * Without a step, a reading comes next.
 */
export async function checkFailedReads(
  call: Call,
  session: ReplaySession,
  tab: ReplayTab,
  step?: TraceStep,
): Promise<void> {
  const refused = session.failedReads.splice(0);
  if (!refused[0]) return;
  const { page } = tab;
  await waitUntil(call, page, 'answered');
  const failed = refused.filter(hasFailed);
  const hasFailures = failed.length > 0;
  const isOld = step
    ? (step.onNewScreen || (hasFailures && step.target?.place)) && (await findsOld({ call, session, tab, step }))
    : hasFailures && (await page.main.invoke(call, 'showsClickedScreen')) === true;
  const [status] = hasFailures ? await readStatus(call, [page.main]) : [];
  const complains = status?.messages.some((message) => message.role !== 'field' && isComplaint(message));
  const names = [...session.inputs.plain.values()].filter(({ length }) => length >= MIN_DISTINCTIVE_LENGTH);
  const missed = isOld || complains ? (failed[0] ?? refused[0]) : failed.find((each) => asksForRecord(each, names));
  if (missed) throw mismatch(`${answerInWords(missed)}, so the page may still show what it did before`);
}
