// Failures in words for the client. The library's remedies speak of options and calls that a client does not have.
import { EngramError, type ErrorCode } from '@engram/core';
import { numbered, ToolRefusal } from './reply.js';
import type { ToolCall } from './session/tool-call.js';
import { writesInWords } from './writes.js';

const BY_REF =
  'No other element was used in its place. Act by a ref from the page, or call browser_wait if it is slow.';

const REMEDIES: Partial<Record<ErrorCode, string>> = {
  stale_ref: 'Nothing was done. Check the page as it is now, and use a ref from it.',
  not_found: BY_REF,
  owner_missing: BY_REF,
  ambiguous: 'Nothing was done. Act by the ref of the one that you mean.',
  not_understood: "Nothing was done. Act by a ref, or use a plain command, such as: click Delete in the 'Alice' row.",
  disabled: 'Nothing was done to it. Do first whatever enables it.',
  unstable: 'Nothing was done to it. Call browser_wait, and try again.',
  still_loading: 'Call browser_wait, and try again.',
  incomplete: 'Narrow the list first, by a filter or a page of its own.',
  timeout: 'Look at the page before you repeat anything. For a slow site, the user can raise --timeout.',
  origin_blocked: 'It was not opened. Only the user can allow it, with --allowed-origins.',
  secret_blocked: 'The secret was not typed. Ask the user whether the field has rightly moved.',
  missing_variable: 'Nothing was done. Pass each in variables.',
  file_not_found: 'Nothing was uploaded. Give the whole path of a file that exists.',
  browser_not_found: 'The user must install Chrome, Chromium or Edge, or set ENGRAM_BROWSER in this server’s entry.',
  not_remembered:
    'Nothing was done. cache_stats lists the tasks. A new one is recorded only without dry_run or rehearse, and if ENGRAM_MODE is not frozen.',
  unreadable: 'Read it from the page, and pass it as data.',
  write_failed: 'It was not sent again. Check on the page what was saved before you repeat anything.',
  write_declined:
    'It was not sent, and the task has ended on a blank page. Do not try it another way. Ask the user what they want.',
  unfinished: 'It was not repeated. Ask the user to look on the site, and to settle it with `engram ledger`.',
  sign_in_failed: 'Do not try to sign in another way, since the account may be locked. Tell the user.',
  aborted: 'Look at the page before you repeat anything.',
  connect_failed: 'The user must start the browser that --cdp-url names, or correct that address.',
  disconnected: 'The next call opens the browser again. Check what was done before you repeat anything.',
  page_crashed: 'Open the page again, with browser_new_tab.',
  page_closed: 'Call browser_get_state to see the tab that is now in hand.',
};
const TERMS: [RegExp, string][] = [
  [/raise timeoutMs/g, 'try again'],
  [/set the option (\w+): (\w+)/g, 'the user can start this server with --option $1=$2'],
  [/httpCredentials/g, 'ENGRAM_HTTP_CREDENTIALS in this server’s entry'],
  [/the model option/g, 'ENGRAM_LLM_MODEL'],
];
/** After these, the page as it is now helps with what to do next. */
const SHOWS_PAGE =
  /^(?:stale_ref|not_found|owner_missing|ambiguous|disabled|covered|unstable|no_effect|write_failed|origin_blocked)$/;

function inWords(error: EngramError, lastStep: string | undefined): string {
  const { code, summary, seen, remedy, facts, done = [], wrote, writes } = error;
  const hasActed = done.length > 0 || (wrote !== undefined && wrote !== 'no');
  // An option of a dropdown has no ref, so the advice to use one does not apply.
  const own = facts.lookedFor === 'option' ? undefined : REMEDIES[code];
  const advice = own ?? TERMS.reduce((text, [term, ours]) => text.replace(term, ours), remedy);
  return [
    `Failed (${code}): ${[summary, ...seen].join('\n  ')}`,
    hasActed ? advice.replace(/^Nothing was [^.]*\. /, '') : advice,
    wrote === 'yes' && 'Something was sent to the site before that.',
    wrote === 'maybe' && 'The step may have reached the site.',
    writesInWords(writes),
    typeof facts.report === 'string' && `A page for the user shows what happened: ${facts.report}`,
    done.length > 0 && `These steps were done:\n${numbered(done)}`,
    done.length === 0 && code === 'disconnected' && lastStep && `The last step that was finished: ${lastStep}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

export async function tellFailure(call: ToolCall, error: unknown): Promise<void> {
  const { session, reply } = call;
  session.running?.redactor.error(error);
  if (error instanceof EngramError) reply.fail(inWords(error, session.lastStep));
  else reply.fail(error instanceof ToolRefusal ? error.message : `Failed unexpectedly: ${String(error)}`);
  if (error instanceof EngramError && error.code === 'origin_blocked') call.wasBlocked = true;
  // A task whose write the user has stopped is over.
  if (session.recording.task?.isStopped) await session.recording.detach()?.release();
  const isHelpful = error instanceof EngramError && SHOWS_PAGE.test(error.code) && session.current;
  // If the page cannot be shown either, only the first failure is reported.
  await (isHelpful ? call.show({ changes: true }) : call.tellEvents()).catch(() => {});
}
