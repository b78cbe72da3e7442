// What a flow adds to plain calls: a check of the outcome, and a memory that waits for that check.
import { type CallOptions, EngramReplayError } from '@engram/base';
import type { Engram, EngramPage } from '@engram/core';
import { hostOf } from '@engram/core/host';
import type { NetworkRequest } from '@engram/dom';
import { answerInWords, awaitExpected, type Expectation, refusedAmong } from '@engram/replay';

export function expectOn(page: EngramPage, expectation: Expectation, options: CallOptions): Promise<void> {
  const { driver } = hostOf(page);
  return hostOf(page).run('expect', options, {}, async (call) => {
    const fault = await awaitExpected(call, driver, () => [driver], expectation);
    if (fault)
      throw new EngramReplayError('expectation_failed', fault, {
        remedy: 'Check the steps before this one, and what is expected.',
      });
  });
}

export interface Learning {
  keep(): Promise<void>;
  drop(): void;
}

/** From now on, what `act` and `extract` learn reaches the store only when it is kept. */
export function bufferLearning(engram: Engram): Learning {
  const { host } = hostOf(engram);
  const [buffer, log] = [host.bufferWrites(), host.calls.logFor('store')];
  // The steps have been done by now, so a failed write is a warning and not an error.
  const warn = (error: unknown): void =>
    log.warn('the steps were done, but could not be remembered', { error: String(error) });
  return { keep: async () => buffer?.commit().catch(warn), drop: () => buffer?.discard() };
}

/** Does `work`, and reports if the site answered one of its writes, or the page that it opened, with an error status. */
export async function withResponses<T>(
  page: EngramPage,
  work: () => Promise<T>,
): Promise<[result: T, refusal?: { words: string; isWrite: boolean }]> {
  const { driver, host } = hostOf(page);
  const sent: NetworkRequest[] = [];
  const stop = driver.listen((event) => event.kind === 'request' && sent.push(event.request));
  const result = await work().finally(stop);
  const refused = refusedAmong(sent, driver.main.url);
  if (!refused) return [result];
  return [result, { words: host.redactor.text(answerInWords(refused)), isWrite: refused.method !== 'GET' }];
}
