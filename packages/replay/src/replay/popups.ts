// Gets rid of a popup that stands in a step's way, as some task on this site did before.
import type { Call, EngramError } from '@engram/base';
import { DETACHED, type Located, locate, Runner } from '@engram/dom';
import { targetInWords } from '@engram/protocol';
import { instantiate } from '@engram/protocol/stored';
import type { Dismissal } from '../trace/trace.js';
import type { Stage, Tab } from './stage.js';

const ALIKE = 0.6;
/** What still covers an element after this long is no spinner. */
const COVER_PATIENCE_MS = 2500;

/** The same button in another popup is another button. */
export async function isInLayer(call: Call, { scope, handle }: Located, words: string[]): Promise<boolean> {
  const layer = await scope.frame.invoke(call, 'overlayOf', handle);
  if (layer === DETACHED || !layer) return false;
  const shared = layer.words.filter((word) => words.includes(word)).length;
  return shared >= Math.max(words.length, layer.words.length) * ALIKE;
}

export class Popups {
  /** The buttons that were clicked, in words. */
  readonly clicked: string[] = [];
  readonly #stage: Stage;
  #known: Dismissal[] | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** For one step. Each popup is dismissed at most once in it. */
  unblocker(call: Call, { page }: Tab): (refusal: () => EngramError) => Promise<boolean> {
    const { setting, inputs } = this.#stage;
    const tried = new Set<Dismissal>();
    let since: number | undefined;
    return async (refusal) => {
      since ??= performance.now();
      for (const dismissal of await this.#dismissals(call)) {
        if (tried.has(dismissal)) continue;
        const target = instantiate(dismissal.target, inputs.fill, true);
        const located = await locate(call, page, { target });
        if (!located.found || !(await isInLayer(call, located, dismissal.layer))) continue;
        tried.add(dismissal);
        const aftermath = page.watch();
        try {
          const values = { open: async () => ({ texts: [], secret: false }), classify() {} };
          const subject = { located, again: (current: Call) => locate(current, page, { target }) };
          await new Runner(page, setting.siteOf).run(call, { step: { action: 'click' }, subject, values, aftermath });
          await aftermath.settle(call, { only: () => false });
        } finally {
          aftermath.end();
        }
        this.clicked.push(`click the ${targetInWords(target)}`);
        since = undefined;
        return true;
      }
      if (performance.now() - since > COVER_PATIENCE_MS && !page.network.loading && this.#stage.hasFallback())
        throw refusal();
      return false;
    };
  }

  async #dismissals(call: Call): Promise<Dismissal[]> {
    const { trace, setting, home } = this.#stage;
    const own = trace.steps.flatMap(({ target, layer }) => (target && layer ? { target, layer } : []));
    this.#known ??= [...own, ...((await setting.tasks?.dismissals(call, setting.siteOf(home))) ?? [])].filter(
      ({ layer }, index, all) => all.findIndex((other) => other.layer.join() === layer.join()) === index,
    );
    return this.#known;
  }
}
