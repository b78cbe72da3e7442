// Gets rid of a popup that stands in a step's way, as some task on this site did before.

import type { Call, StepReport } from '@engram/base';
import { DETACHED, elementRef, type Located, locate, StepExecutor } from '@engram/dom';
import { targetInWords } from '@engram/protocol';
import { instantiate } from '@engram/protocol/stored';
import type { Dismissal } from '../trace/trace.js';
import type { StepRun } from './step-run.js';

const ALIKE = 0.6;

/** The same button in another popup is another button. */
export async function isInOverlay(call: Call, { scope, handle }: Located, words: string[]): Promise<boolean> {
  const layer = await scope.frame.invoke(call, 'overlayOf', handle);
  if (layer === DETACHED || !layer) return false;
  const shared = layer.words.filter((word) => words.includes(word)).length;
  return shared >= Math.max(words.length, layer.words.length) * ALIKE;
}

/** The trace's own, and then those of the site's other tasks. */
async function knownDismissals({ call, session: { trace, environment, origin } }: StepRun): Promise<Dismissal[]> {
  const own = trace.steps.flatMap(({ target, layer }) => (target && layer ? { target, layer } : []));
  const all = [...own, ...((await environment.tasks?.dismissals(call, environment.siteOf(origin))) ?? [])];
  return all.filter(({ layer }, index) => all.findIndex((other) => other.layer.join() === layer.join()) === index);
}

/** Clicks away one popup, and adds that to `clicked`. Each popup is dismissed at most once in a step. */
export async function dismissOverlay(run: StepRun, clicked: Map<Dismissal, StepReport>): Promise<boolean> {
  const { call, session, tab } = run;
  session.dismissals ??= await knownDismissals(run);
  for (const dismissal of session.dismissals.filter((each) => !clicked.has(each))) {
    const target = instantiate(dismissal.target, session.inputs.fill, true);
    const located = await locate(call, tab.page, { target });
    if (!located.found || !(await isInOverlay(call, located, dismissal.layer))) continue;
    const effects = tab.page.watch();
    const element = elementRef(tab.page, located, target);
    const awaitEffects = () => effects.settle(call, { only: () => false });
    // The tab's own executor would take this click for one that has sent its fields.
    await new StepExecutor(tab.page, session.environment)
      .execute(call, { action: 'click', element, effects, awaitEffects })
      .finally(() => effects.end());
    clicked.set(dismissal, { action: 'click', description: `click the ${targetInWords(target)}` });
    return true;
  }
  return false;
}
