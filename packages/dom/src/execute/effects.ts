// Waits for what a step started, and says what came of it.
import type { Call } from '@engram/base';
import type { PageActivity, Step } from '@engram/protocol';
import type { Driver } from '../driver/port.js';
import { Wait } from '../wait/work-tracker.js';
import type { Findings, Job } from './plan.js';

/** A new step's short timers may bring a download, a popup or another screen. What is expected gets longer. */
const PATIENCE_MS = { learning: 1300, redraw: 3000, expected: 5000 };

/** Whether the page must be watched for a screen that comes late: it did before, or it is yet to be seen. */
export function mayRedraw({ step: { action, effects }, learning }: Pick<Job, 'step' | 'learning'>): boolean {
  return (action === 'click' || action === 'press') && (learning === true || effects?.includes('redraw') === true);
}

/** Waits for the gesture's timers and fades, and says whether they drew the page anew. A known step stops at that. */
async function awaitRedraw(call: Call, driver: Driver, { step, subject, learning }: Job): Promise<boolean> {
  const isKnown = step.effects?.includes('redraw') === true;
  const mayCome = ({ gestureTimersMs, briefTimersMs, fading, redrawn }: PageActivity): boolean =>
    (learning === true && (fading || briefTimersMs > 0)) || (isKnown && !redrawn && (fading || gestureTimersMs > 0));
  const wait = new Wait(call, driver);
  await wait.while(mayCome, isKnown ? PATIENCE_MS.redraw : PATIENCE_MS.learning, subject?.located.scope.frame);
  return wait.activity?.redrawn === true;
}

export async function awaitEffects(call: Call, driver: Driver, job: Job): Promise<Findings> {
  const { step, aftermath, learning, expects, last } = job;
  const before = { requests: aftermath.requests, url: driver.main.url };
  let redraw = false;
  const seen = (): NonNullable<Step['effects']> => {
    const happened = {
      download: aftermath.downloads.length > 0,
      popup: aftermath.popups.length > 0,
      sequel: aftermath.requests > before.requests || driver.main.url !== before.url,
      redraw,
    };
    return (['download', 'popup', 'sequel', 'redraw'] as const).filter((effect) => happened[effect]);
  };
  const isOwed = (): boolean =>
    expects?.() === true ||
    (step.effects ?? []).some((effect) => (effect === 'download' || effect === 'popup') && !seen().includes(effect));

  // Where nothing followed the answers before, the next call can wait for the page to handle them.
  // A choice may be put back on what an answer says, so its bodies are waited for. `Runner.confirm` gives the page its turn.
  const soonest = /^(?:select|check|uncheck)$/.test(step.action) ? 'received' : 'answered';
  await aftermath.settle(call, { until: last && !learning && !step.effects && !isOwed() ? soonest : 'handled' });
  if (!driver.closed && (isOwed() || mayRedraw(job))) {
    try {
      const wait = new Wait(call, driver);
      if (isOwed()) await wait.while(() => isOwed() && !wait.settled, PATIENCE_MS.expected);
      if (mayRedraw(job)) redraw = await awaitRedraw(call, driver, job);
    } catch (error) {
      if (!driver.closed) throw error;
    }
    await aftermath.settle(call);
  }
  return seen().length > 0 ? { effects: seen() } : {};
}
