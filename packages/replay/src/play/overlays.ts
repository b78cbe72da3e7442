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

export class Overlays {
  /** The buttons that were clicked. */
  readonly clicked: StepReport[] = [];
  #known: Dismissal[] | undefined;

  /** For one step. Each popup is dismissed at most once in it. */
  dismisser(run: StepRun): () => Promise<boolean> {
    const { call, session, tab } = run;
    const tried = new Set<Dismissal>();
    return async () => {
      for (const dismissal of await this.#dismissals(run)) {
        if (tried.has(dismissal)) continue;
        const target = instantiate(dismissal.target, session.inputs.fill, true);
        const located = await locate(call, tab.page, { target });
        if (!located.found || !(await isInOverlay(call, located, dismissal.layer))) continue;
        tried.add(dismissal);
        const effects = tab.page.watch();
        // The tab's own executor would take this click for one that has sent its fields.
        await new StepExecutor(tab.page, session.environment)
          .execute(call, {
            action: 'click',
            element: elementRef(tab.page, located, target),
            effects,
            awaitEffects: () => effects.settle(call, { only: () => false }),
          })
          .finally(() => effects.end());
        this.clicked.push({ action: 'click', description: `click the ${targetInWords(target)}` });
        return true;
      }
      return false;
    };
  }

  async #dismissals({ call, session: { trace, environment, origin } }: StepRun): Promise<Dismissal[]> {
    const own = trace.steps.flatMap(({ target, layer }) => (target && layer ? { target, layer } : []));
    this.#known ??= [...own, ...((await environment.tasks?.dismissals(call, environment.siteOf(origin))) ?? [])].filter(
      ({ layer }, index, all) => all.findIndex((other) => other.layer.join() === layer.join()) === index,
    );
    return this.#known;
  }
}
