// Turns a recorded step into a plan for the executor, or finds that the page has no need of it.

import type { StepReport } from '@engram/base';
import { DETACHED, type ElementRef, type Prefetch, poll, type SetField, type StepValues, waitUntil } from '@engram/dom';
import { type Action, setsField } from '@engram/protocol';
import { type Dismissal, extractsAfter, type TraceStep, writes } from '../trace/trace.js';
import { withoutSeparators } from '../trace/values.js';
import { reportOf } from '../trace/wording.js';
import { valuesOverContent } from './additions.js';
import type { DerivedValues } from './derived-values.js';
import type { DoubtChecks } from './doubts.js';
import { expectEffects } from './effects-check.js';
import { dismissOverlay, isInOverlay } from './overlays.js';
import { checkPreconditions } from './preconditions.js';
import { openStepValues, type PreparedStep, type StepRun } from './step-run.js';
import { accept, type FoundTarget, findTarget, lookFor, prefetchFor, type TargetSearch } from './target-finder.js';
import { checkProof } from './unproved-steps.js';

/** The search for the next step that is not optional, if that has an element in the same tab. */
function nextSearch(run: StepRun): TargetSearch | undefined {
  const { steps } = run.session.trace;
  const step = steps.slice(steps.indexOf(run.step) + 1).find(({ optional }) => !optional);
  return step?.target && step.tab === run.step.tab ? { ...run, step } : undefined;
}

/** Looks for an optional step's element for as long as the next step's is not there. */
function findIfNeeded(run: StepRun): Promise<Partial<FoundTarget> | 'skip'> {
  const { call, tab, step } = run;
  const following = nextSearch(run);
  return poll<Partial<FoundTarget> | 'skip'>(call, tab.page, async (page) => {
    const { result, target } = step.target ? await lookFor(run, page.settled) : {};
    const located = result?.found && (!step.layer || (await isInOverlay(call, result, step.layer))) && result;
    if (located && target && step.action !== 'scroll') return accept(run, located, target);
    const next = following && (await lookFor(following)).result;
    const state = next?.found ? await next.scope.frame.invoke(call, 'state', next.handle) : undefined;
    const isReady = state !== undefined && state !== DETACHED && !state.disabled;
    if (step.action === 'scroll' && !isReady && (located || !target)) return located ? { element: { located } } : {};
    return isReady || !following || page.settled ? 'skip' : undefined;
  });
}

/** Whether the section that a step opens is open, and shows the next step's element. */
async function isOpenAlready(run: StepRun, { located: { scope, handle } }: ElementRef): Promise<boolean> {
  const next = run.step.unfolds && !run.step.effects?.address ? nextSearch(run) : undefined;
  if (!next || (await scope.frame.invoke(run.call, 'isUnfolded', handle)) !== true) return false;
  const { found } = (await lookFor(next)).result;
  if (found) scope.frame.disarmGuard();
  return found;
}

/** A field that set nothing off when it was recorded need not be waited for, so the next search follows it at once. */
function prefetchAfter(run: StepRun): [TraceStep, Prefetch] | undefined {
  const { step, session } = run;
  const after = session.trace.steps.indexOf(step) + 1;
  const next = session.trace.steps[after];
  const isQuiet = setsField(step.action) && step.action !== 'select' && !step.effects;
  if (
    !isQuiet ||
    step.ifAsked ||
    session.course.forksAt(after).length > 0 ||
    !next ||
    next.until ||
    next.each ||
    next.ifAsked ||
    next.derives ||
    next.tab !== step.tab ||
    extractsAfter(session.trace, after).length > 0
  )
    return undefined;
  const prefetch = prefetchFor({ ...run, step: next });
  return prefetch && [next, prefetch];
}

export class RecordedSteps {
  readonly #fields = new Map<TraceStep | undefined, SetField | undefined>();
  readonly #prefetched = new Map<TraceStep, Prefetch>();
  readonly #typed = new Set<string>();
  /** The value that several fields each take a stretch of, which is asked for only once. */
  #sliced: Promise<StepValues> | undefined;

  readonly #doubts: DoubtChecks;

  readonly #derived: DerivedValues;

  constructor(doubts: DoubtChecks, derived: DerivedValues) {
    this.#derived = derived;
    this.#doubts = doubts;
  }

  /** `undefined` if the step is to be left out. */
  async prepare(run: StepRun): Promise<PreparedStep | undefined> {
    const { call, session, tab, step, effects } = run;
    const { steps } = session.trace;
    const { byKey, site, target, learnedWith, onNewScreen } = step;
    const action = step.action as Action;
    const beforeSearch = session.requests.length;
    if (target) await this.#derived.derive(run, 'target');
    const found = step.optional
      ? await findIfNeeded(run)
      : target && (await findTarget(run, this.#prefetched.get(step)));
    if (found === 'skip') return undefined;
    if (target) await this.#doubts.check(run, found?.element?.located);
    if (target) await this.#derived.derive(run, 'rest', found?.element?.located);
    if (found?.element && (await isOpenAlready(run, found.element))) return undefined;
    const { element, heal } = found ?? {};
    const to = step.to && (await findTarget({ ...run, step: { action, target: step.to, learnedWith } })).element;

    // A field takes the focus as it is found, and the field that loses it may be saved then.
    const since = action === 'fill' ? beforeSearch : session.requests.length;
    if (element) await checkProof(run, element.located);
    if (element) await checkPreconditions(run, element.located);
    // What that reads of the page is awaited only before the input, so it shares a round trip with the other readings.
    const expected = expectEffects(run, since, element?.located.scope.frame);
    if (element) expected.catch(() => {});
    else await expected;
    const index = steps.indexOf(step);
    const next = prefetchAfter(run);
    const dismissed = new Map<Dismissal, StepReport>();
    const awaitEffects = async (): Promise<void> => {
      // What a list loads at its end is there only once the page has answered.
      if (action === 'scroll' && step.optional) await waitUntil(call, tab.page, 'settled');
      const state = element?.located.actionability;
      const wasAsWanted = state?.how === 'done' && !state.cleared && setsField(action) && effects.requests === 0;
      if (!wasAsWanted) await (await expected)();
    };
    return {
      plan: {
        action,
        element,
        to,
        spot: step.spot,
        toSpot: step.toSpot,
        lonePress: step.lonePress,
        mayShowNothing: action === 'drag' ? !step.moves : step.unchanged,
        traits: { byKey, leaves: step.leaves, site },
        values: async () => {
          const values = await this.#values(run, element);
          session.writeCheck.entered(step, values, element?.located.actionability?.how === 'done');
          return values;
        },
        beforeInput: async (located) =>
          void (await Promise.all([expected, session.writeCheck.beforeInput(call, located)])),
        onNewScreen,
        dismissCover: () => session.writeCheck.excusing(() => dismissOverlay(run, dismissed)),
        hasFallback: session.hasFallback,
        holds: step.holds && {
          fields: step.holds.flatMap((back) => this.#fields.get(steps[index - back]) ?? []),
          sends: writes(step) || step.effects?.address !== undefined,
        },
        isHeld: steps.some(({ holds }, later) => holds?.includes(later - index)),
        onlyReads: target?.role === 'searchbox' && !writes(step),
        prefetch: next?.[1],
        awaitEffects,
      },
      heal,
      report: () => [...dismissed.values(), reportOf(step, session.inputs.shown)],
      finish: ({ field }) => {
        this.#fields.set(step, field);
        if (next && effects.requests === 0) this.#prefetched.set(...next);
      },
    };
  }

  async #values(run: StepRun, element: ElementRef | undefined): Promise<StepValues> {
    const { slice, adds, wasEmpty, action } = run.step;
    const open = (step: TraceStep): Promise<StepValues> => openStepValues({ ...run, step }, action as Action);
    if (slice) {
      if (slice[0] === 0 || !this.#sliced) this.#sliced = open(run.step);
      const { texts, secret } = await this.#sliced;
      return { texts: texts.map((text) => withoutSeparators(text).slice(...slice)), secret, partial: true };
    }
    const hangsOnContent = element && (adds || wasEmpty);
    const values = await (hangsOnContent ? valuesOverContent(run, element.located, open, this.#typed) : open(run.step));
    if (!values.secret) for (const text of values.texts) this.#typed.add(text);
    return values;
  }
}
