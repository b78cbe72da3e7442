// Waits for all that a step started, and says what came of it late.
import { type Step, setsField } from '@engram/protocol';
import type { StepReads } from '../wait/fresh-content.js';
import { poll } from '../wait/poll.js';
import type { WorkTracker } from '../wait/work-tracker.js';
import type { ActionContext } from './attempt.js';
import type { StepPlan } from './plan.js';

type LateEffects = NonNullable<Step['effects']>;

/** Whether the page must be watched for a screen that comes late: it did before, or the step is new. */
export function mayRedraw({ action, traits, learning }: StepPlan): boolean {
  return (action === 'click' || action === 'press') && (learning === true || isKnownToRedraw(traits));
}

function isKnownToRedraw(traits: StepPlan['traits']): boolean {
  return traits?.effects?.includes('redraw') === true;
}

/** Waits for the gesture's timers and fades, and says whether they drew the page anew. A remembered step stops once they have. */
function awaitRedraw({ call, driver }: ActionContext, { traits, element, learning }: StepPlan): Promise<boolean> {
  const check = (page: WorkTracker): boolean | undefined => {
    const redrawn = page.activity?.redrawn === true;
    const isKnownOver = !isKnownToRedraw(traits) || redrawn || page.meets('redrawn');
    return isKnownOver && (!learning || page.meets('observed')) ? redrawn : undefined;
  };
  return poll(call, driver, check, element?.located.scope.frame);
}

export async function awaitEffects(context: ActionContext, plan: StepPlan, reads: StepReads): Promise<Step['effects']> {
  const { call, driver, effects } = context;
  const { action, traits, learning, last } = plan;
  const before = { requests: effects.requests, url: driver.main.url };
  let redraw = false;
  const seen = (): LateEffects => {
    const happened = {
      download: effects.downloads.length > 0,
      popup: effects.popups.length > 0,
      // A further request, or another URL, came during the wait.
      sequel: effects.requests > before.requests || driver.main.url !== before.url,
      redraw,
    };
    return (Object.keys(happened) as LateEffects).filter((effect) => happened[effect]);
  };
  const isOwed = (): boolean =>
    last?.expects() === true ||
    (traits?.effects ?? []).some((effect) => (effect === 'download' || effect === 'popup') && !seen().includes(effect));

  // A last step that had no late effects when it was learned returns at the response headers, and the next call waits for
  // the rest. A page may undo a choice on what a response says, so there the bodies are waited for.
  const soonest = isChoice(action) ? 'received' : 'answered';
  await effects.settle(call, { until: last && !learning && !traits?.effects && !isOwed() ? soonest : 'handled' });
  if (!driver.closed && (isOwed() || mayRedraw(plan))) {
    try {
      await poll(call, driver, (page) => !isOwed() || page.settled || undefined);
      if (mayRedraw(plan)) redraw = await awaitRedraw(context, plan);
    } catch (error) {
      if (!driver.closed) throw error;
    }
    await effects.settle(call);
  }
  if (await reads.awaitSlow(call, traits?.reads)) await effects.settle(call);
  return seen().length > 0 ? seen() : undefined;
}

/** A field that is set by choosing. A page may undo a choice once its server has answered. */
export function isChoice(action: Step['action']): boolean {
  return setsField(action) && action !== 'fill';
}
