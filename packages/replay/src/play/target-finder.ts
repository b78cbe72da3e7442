// Finds a replayed step's element: as it was, in a weaker form, or with the healer's help.

import {
  type ActionEffects,
  describe,
  type ElementRef,
  elementRef,
  hintsForHeal,
  intentFor,
  type Located,
  locate,
  type Missed,
  type Prefetch,
  waitUntil,
} from '@engram/dom';
import { type Action, dependsOnList, healInWords, type Target, targetInWords } from '@engram/protocol';
import { instantiate, namingParams } from '@engram/protocol/stored';
import { innerFrame } from '../frames.js';
import { digestOfValues, storedTargetOf } from '../trace/stored-target.js';
import type { StoredTarget, TraceStep } from '../trace/trace.js';
import type { StepHeal, StepRun } from './step-run.js';

export interface FoundTarget {
  element: ElementRef;
  heal?: StepHeal;
}

interface Lookup {
  result: Located | Missed;
  target: Target;
}

export class TargetFinder {
  readonly #run: Pick<StepRun, 'call' | 'session' | 'tab'>;
  readonly #step: TraceStep;
  /** The original, and then the form that it was last healed to. */
  readonly #targets: Target[];

  constructor(run: Pick<StepRun, 'call' | 'session' | 'tab'>, step: TraceStep) {
    const { fill, plain } = run.session.inputs;
    const forms = [...(step.target ? [step as StoredTarget] : []), ...(step.healed ? [step.healed] : [])];
    this.#run = run;
    this.#step = step;
    this.#targets = forms.map(({ target, learnedWith }) =>
      instantiate(target, fill, learnedWith === undefined || learnedWith === digestOfValues(target, plain)),
    );
  }

  /** The search that the step before may make on this one's behalf, where nothing has to be waited for first. */
  get prefetch(): Prefetch | undefined {
    const [target] = this.#targets;
    const { optional, waits, to, effects } = this.#step;
    if (!target || optional || waits || to || effects?.dialogs) return undefined;
    // What leaving the last field sets off must fall within this step.
    if (this.#action === 'fill' && effects) return undefined;
    if (target.frames || dependsOnList(target) || target.look?.sealed) return undefined;
    return { request: { target, intent: intentFor(this.#run.tab.page, this.#action), settled: false } };
  }

  /** One look. With `makesReady`, the element's actionability is checked in the same round trip. */
  async look(settled: boolean, makesReady = false): Promise<Lookup> {
    const { call, session, tab } = this.#run;
    const { screen, onNewScreen } = this.#step;
    const intent =
      makesReady && this.#action !== 'drag' ? { ...intentFor(tab.page, this.#action), onNewScreen } : undefined;
    const request = { screen, intent, settled, explain: settled, heal: session.environment.heal };
    const lookups: Lookup[] = [];
    for (const target of this.#targets) {
      const result = await locate(call, tab.page, { ...request, target });
      if (result.found && !result.healed) return { result, target };
      lookups.push({ result, target });
    }
    // Equals under the original name are not settled by a later one.
    const [first] = lookups as [Lookup];
    if (!first.result.found && first.result.code === 'ambiguous') return first;
    return lookups.findLast(({ result }) => result.found) ?? first;
  }

  async find(effects: ActionEffects, prefetched?: Prefetch): Promise<FoundTarget> {
    if (prefetched?.result?.found) return this.accept(prefetched.result, prefetched.request.target);
    const { call, session, tab } = this.#run;
    const { waits } = this.#step;
    const lastFrame = waits && (await innerFrame(call, tab.page, session.latest.frame));
    if (lastFrame) await waitUntil(call, tab.page, 'answered', lastFrame);
    if (waits || this.#targets.some(dependsOnList)) await waitUntil(call, tab.page, 'answered');

    const target = this.#targets[0] as Target;
    let hasAsked = false;
    return tab.executor.find<FoundTarget>(call, effects, {
      look: async ({ settled }) => {
        const { result, target: form } = await this.look(settled, true);
        if (!result.found) return session.noMatch(result, targetInWords(target));
        return { match: await this.accept(result, form) };
      },
      fallBack: async ({ misses: [miss] }, { idle }) => {
        if (miss?.code !== 'not_found') return undefined;
        const suggestion = await this.#suggestion(miss, target);
        if (suggestion) return { match: { element: { located: suggestion } } };
        if (!idle || hasAsked || miss.elsewhere || !session.environment.heal) return undefined;
        hasAsked = true;
        const lost = { action: this.#action, target: withAllOwnersBinding(target), miss };
        const offered = await session.environment.healer?.(call, tab.page, lost);
        return offered && { match: await this.accept(offered, target, `the model found it again as ${offered.label}`) };
      },
    });
  }

  /** An element that has changed, for `reason`, is described afresh just before it is acted on. */
  async accept(
    located: Located,
    wanted: Target,
    reason = located.healed && healInWords(located.healed),
  ): Promise<FoundTarget> {
    const { call, session, tab } = this.#run;
    if (!reason) return { element: elementRef(tab.page, located, wanted) };
    const follows = namingParams([this.#step]);
    const params = new Map([...session.inputs.plain].filter(([name]) => follows.includes(name)));
    const hints = hintsForHeal(wanted, { said: '', given: [...params.values()] });
    const seen = await describe(call, located, { ...hints, action: this.#action, recorded: true });
    const form = seen?.sound ? storedTargetOf(seen.target, params, session.environment.redactor) : undefined;
    // A form that has lost sight of a variable would ignore its next value.
    const isFaithful = form && !(form.specific && follows.length > 0) && namingParams([form]).length === follows.length;
    return {
      element: elementRef(tab.page, located, seen?.sound ? seen.target : undefined),
      heal: {
        reason,
        before: wanted,
        after: seen?.target,
        form: isFaithful ? { target: form.target, learnedWith: form.learnedWith } : undefined,
      },
    };
  }

  get #action(): Action {
    return this.#step.action as Action;
  }

  /** "Berlin, Germany" was a suggestion for a variable's value, and its detail goes with that value. */
  async #suggestion({ scope }: Missed, { role, otherValues }: Target): Promise<Located | undefined> {
    const { call, session } = this.#run;
    const [, template] = /^(\{\{[^{}]+\}\})(?:, | \(| [-–—] )/.exec(this.#step.target?.name ?? '') ?? [];
    if (!template || role !== 'option' || !otherValues || !scope) return undefined;
    const handle = await scope.frame.invoke(call, 'suggestionFor', session.inputs.fill(template));
    return typeof handle === 'number' ? { found: true, scope, handle, label: 'the suggestion' } : undefined;
  }
}

/** A healer must stay within every owner, and not only those that told look-alikes apart. */
function withAllOwnersBinding(target: Target): Target {
  const owners = target.owners.map((owner) =>
    owner.binds || owner.untitled || (owner.kind !== 'section' && owner.kind !== 'dialog')
      ? owner
      : { ...owner, binds: 'apart' as const },
  );
  return { ...target, owners };
}
