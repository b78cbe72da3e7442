// Whether the site turned down an `act` step of a flow, which has no recording to be compared with.
import { type Call, type CallOptions, EngramError, type StepReport } from '@engram/base';
import type { EngramPage } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { type Driver, type Frame, isOwnSite, poll, scopesOf } from '@engram/dom';
import {
  isUnanswered,
  MessageLog,
  messageOfAlert,
  type Rejection,
  readStatus,
  rejectionInWords,
  rejectionsOf,
} from '@engram/dom/outcome';
import type { PageStatus } from '@engram/protocol';
import { affirms, doubtsIn, saysWorked } from '@engram/protocol/text';
import { type Expectation, unmet } from '@engram/replay';

export interface StepContext {
  /** The `expect` steps that follow it directly. */
  expectations: Expectation[];
  /** No `act` follows it. */
  isLast: boolean;
  /** The flow's variables, which a message may echo. */
  values: string[];
}

async function statusOf(call: Call, { main }: Driver): Promise<PageStatus[]> {
  const frames: Frame[] = [];
  for await (const { frame } of scopesOf(call, { frame: main })) frames.push(frame);
  return readStatus(call, frames);
}

/** A failure that has a message is asked for by that message. One that has none, by whatever it brings about. */
function isAskedFor(rejections: Rejection[], expectations: Expectation[], unmetBefore: Expectation[]): boolean {
  const messages = rejections.flatMap((each) => ('message' in each ? each.message : []));
  const isQuoted = ({ text }: Expectation): boolean =>
    text !== undefined && messages.some((message) => affirms(message.text, text) || text.includes(message.text));
  const expectsSuccess = ({ text = '' }: Expectation): boolean => saysWorked(text) && doubtsIn(text).length === 0;
  if (expectations.some(isQuoted)) return true;
  if (rejections.every(({ by }) => by === 'nextPage')) return unmetBefore.length > 0;
  const isPageItself = rejections.some((each) => 'write' in each && each.write.navigates);
  const isWordless = messages.every(({ role }) => role === 'field');
  return isWordless && unmetBefore.some((each) => isPageItself || !expectsSuccess(each));
}

/** Does `act`, and throws `write_failed` if the site turned it down, unless the flow expects just that. */
export async function withOutcomeChecked<T extends { steps: StepReport[] }>(
  page: EngramPage,
  options: CallOptions,
  { expectations, isLast, values }: StepContext,
  act: () => Promise<T>,
): Promise<T> {
  const tab = hostOf(page);
  const { driver, host } = tab;
  const { url } = driver.main;
  const { log, unmetBefore } = await tab.run('act', options, {}, async (call) => {
    const faults = await Promise.all(expectations.map((each) => unmet(call, [driver], each)));
    return {
      log: new MessageLog(await statusOf(call, driver)),
      unmetBefore: expectations.filter((_, at) => faults[at]),
    };
  });
  const effects = driver.watch();
  try {
    const result = await act();
    const turnedDown = (rejection: Rejection): EngramError => {
      const error = new EngramError('write_failed', host.redactor.text(rejectionInWords(rejection)), {
        remedy: 'It was not sent again. If that is meant, put an `expect` with its message straight after the step.',
      });
      return Object.assign(error, { done: result.steps, wrote: effects.wrote });
    };
    const writes = (): typeof effects.writes =>
      effects.writes.filter((write) => write.navigates || isOwnSite(write, url));
    const look = (call: Call): Promise<true> =>
      poll(call, driver, async (work) => {
        log.note(await statusOf(call, driver));
        const hasSent = writes().length > 0 || log.status.some(({ submitted }) => submitted);
        const unanswered = writes().find(isUnanswered);
        call.blockedBy(unanswered && (() => turnedDown({ by: 'status', write: unanswered })));
        // A message may come a moment after the answer.
        return !hasSent || (!unanswered && work.meets('observed')) || undefined;
      });
    // A popup may close itself at its step.
    await tab.run('act', options, {}, look).catch((error: unknown) => {
      if (!driver.closed) throw error;
    });
    const alerts = effects.dialogs.flatMap(({ type, message }) => (type === 'alert' ? messageOfAlert(message) : []));
    const rejections = await rejectionsOf({
      writes: writes(),
      appeared: [...log.appeared, ...alerts],
      status: log.status,
      action: result.steps.at(-1)?.action ?? '',
      isLast,
      urls: [url, driver.main.url],
      values,
    });
    const [first] = rejections;
    if (!first || isAskedFor(rejections, expectations, unmetBefore)) return result;
    throw turnedDown(first);
  } finally {
    effects.end();
  }
}
