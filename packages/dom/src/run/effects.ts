// Waits for what a step started, and says what came of it.
import type { Call } from '@engram/base';
import type { Driver } from '../driver.js';
import type { Step } from '../target/target.js';
import type { Findings, Job } from './runner.js';
import { Wait } from './wait.js';

/** A new step's short timers may bring a download or a popup. One that is expected gets longer. */
const PATIENCE_MS = { learning: 1200, expected: 5000 };

export async function awaitEffects(
  call: Call,
  driver: Driver,
  { step, aftermath, learning, expects, last }: Job,
): Promise<Findings> {
  const before = { requests: aftermath.requests, url: driver.main.url };
  const seen = (): NonNullable<Step['effects']> => {
    const happened = {
      download: aftermath.downloads.length > 0,
      popup: aftermath.popups.length > 0,
      sequel: aftermath.requests > before.requests || driver.main.url !== before.url,
    };
    return (['download', 'popup', 'sequel'] as const).filter((effect) => happened[effect]);
  };
  const isOwed = (): boolean =>
    expects?.() === true || (step.effects ?? []).some((effect) => effect !== 'sequel' && !seen().includes(effect));

  // Where nothing followed the answers before, the next call can wait for the page to handle them.
  await aftermath.settle(call, { until: last && !learning && !step.effects && !isOwed() ? 'answered' : 'handled' });
  const mayDefer = learning === true && (step.action === 'click' || step.action === 'press');
  if (!driver.closed && (isOwed() || mayDefer)) {
    const limitMs = isOwed() ? PATIENCE_MS.expected : PATIENCE_MS.learning;
    const wait = new Wait(call, driver);
    const timersAreDue = (ms: number): boolean => mayDefer && ms > 0 && ms < limitMs;
    await wait
      .while(({ gestureTimersMs }) => (isOwed() ? !wait.settled : timersAreDue(gestureTimersMs)), limitMs)
      .catch((error: unknown) => {
        if (!driver.closed) throw error;
      });
    await aftermath.settle(call);
  }
  return seen().length > 0 ? { effects: seen() } : {};
}
