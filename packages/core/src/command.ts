// What the `engram` command needs around plain calls: a check of the outcome, lessons that wait for it, and the tabs that are its own.
import { type CallOptions, EngramReplayError } from '@engram/base';
import { BufferedStore } from '@engram/cache';
import type { NetworkRequest } from '@engram/dom';
import { answerInWords, awaitExpected, type Expectation, type Handover, refusedAmong } from '@engram/replay';
import { Memory } from '@engram/resolve';
import type { Engram } from './engram.js';
import type { EngramPage } from './page.js';

export function expectOn(page: EngramPage, expectation: Expectation, options: CallOptions): Promise<void> {
  return page.inTurn('expect', options, async (call) => {
    const { driver } = page.host;
    const fault = await awaitExpected(call, driver, () => [driver], expectation);
    if (fault)
      throw new EngramReplayError('expectation_failed', fault, {
        remedy: 'Check the steps before this one, and what is expected.',
      });
  });
}

/** From now on, what `act` and `extract` learn reaches the store only when the function that this gives is called. */
export function holdLessons(engram: Engram): () => Promise<void> {
  const { store, settings, config, logger } = engram.parts.instance;
  if (!store) return async () => {};
  const held = new BufferedStore(store);
  settings.memory = new Memory(held, config.scope);
  // The steps have been done by now, so a store that cannot be written costs a warning and not the run.
  return () =>
    held.commit().catch((error: unknown) => {
      logger.forCall('store').warn('the steps were done, but could not be remembered', { error: String(error) });
    });
}

/** The open tabs of the task whose agent has this page, oldest first. In a joined browser the others are someone else's. */
export function tabsOfTask(engram: Engram, page: EngramPage): EngramPage[] {
  const session = engram.parts.instance.runOn(page.host.driver)?.session;
  return engram.pages().filter((each) => session?.covers(each.host.driver));
}

/** What the task whose agent has this page read at its end, the last time that it was recorded. */
export function readingsOfTask(engram: Engram, page: EngramPage): Handover['readings'] {
  return engram.parts.instance.runOn(page.host.driver)?.handover?.readings ?? [];
}

/** Does `work`, and says in words if the site answered one of its writes, or the page that it opened, with an error status. */
export async function withAnswers<T>(
  page: EngramPage,
  work: () => Promise<T>,
): Promise<[result: T, refusal?: { words: string; isWrite: boolean }]> {
  const { driver, instance } = page.host;
  const sent: NetworkRequest[] = [];
  const stop = driver.listen((event) => event.kind === 'request' && sent.push(event.exchange));
  const result = await work().finally(stop);
  const refused = refusedAmong(sent, driver.main.url);
  if (!refused) return [result];
  const words = instance.settings.redactor.text(answerInWords(refused));
  return [result, { words, isWrite: refused.method !== 'GET' }];
}
