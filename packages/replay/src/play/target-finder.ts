// Finds a replayed step's element: as it was, in a weaker form, or with the healer's help.

import {
  awaitFreshList,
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
  yieldToPage,
} from '@engram/dom';
import { type Action, dependsOnList, healInWords, type Target, targetInWords } from '@engram/protocol';
import { instantiate, namingParams } from '@engram/protocol/stored';
import { innerFrame } from '../frames.js';
import { digestOfValues, storedTargetOf } from '../trace/stored-target.js';
import { type StoredTarget, type TraceStep, writes } from '../trace/trace.js';
import { checkOf, checkScreenOf, otherScreen } from './screens.js';
import type { StepHeal, StepRun } from './step-run.js';

export interface FoundTarget {
  element: ElementRef;
  heal?: StepHeal;
}

interface Lookup {
  result: Located | Missed;
  target: Target;
}

export type TargetSearch = Omit<StepRun, 'effects'>;

/** The original, and then the form that it was last healed to. */
export function targetsOf({ session: { inputs }, step }: Pick<TargetSearch, 'session' | 'step'>): Target[] {
  const forms = [...(step.target ? [step as StoredTarget] : []), ...(step.healed ? [step.healed] : [])];
  return forms.map(({ target, learnedWith }) =>
    instantiate(target, inputs.fill, learnedWith === undefined || learnedWith === digestOfValues(target, inputs.plain)),
  );
}

/** What a search has found says nothing until the page has answered it. */
function mustWait({ waits, screen }: TraceStep): boolean {
  return waits === true || screen?.found !== undefined;
}

/** The search that the step before may make on this one's behalf, where nothing has to be waited for first. */
export function prefetchFor(search: TargetSearch): Prefetch | undefined {
  const [target] = targetsOf(search);
  const { action, optional, to, effects, screen } = search.step;
  if (!target || optional || mustWait(search.step) || to || effects?.dialogs) return undefined;
  // What leaving the last field sets off must fall within this step.
  if (action === 'fill' && effects) return undefined;
  if (target.frames || dependsOnList(target) || target.look?.sealed) return undefined;
  const intent = {
    ...intentFor(search.tab.page, action as Action),
    spot: search.step.spot,
    lonePress: search.step.lonePress,
  };
  return { request: { target, intent, stepScreen: checkOf(search.session, screen), settled: false } };
}

/** One look. With `makesReady`, the element's actionability is checked in the same round trip. */
export async function lookFor(search: TargetSearch, settled = false, makesReady = false): Promise<Lookup> {
  const { call, session, tab } = search;
  const { action, screen, onNewScreen } = search.step;
  const intent =
    makesReady && action !== 'drag'
      ? {
          ...intentFor(tab.page, action as Action),
          onNewScreen,
          spot: search.step.spot,
          lonePress: search.step.lonePress,
        }
      : undefined;
  const request = {
    stepScreen: checkOf(session, screen),
    intent,
    settled,
    explain: settled,
    heal: session.environment.heal,
  };
  const lookups: Lookup[] = [];
  for (const target of targetsOf(search)) {
    const result = await locate(call, tab.page, { ...request, target });
    if (result.found && !result.healed) return { result, target };
    lookups.push({ result, target });
  }
  // Equals under the original name are not settled by a later one.
  const [first] = lookups as [Lookup];
  if (!first.result.found && first.result.code === 'ambiguous') return first;
  return lookups.findLast(({ result }) => result.found || result.difference) ?? first;
}

/** A page may draw its buttons before the list in which a variable's record would be. */
async function lookOnceLoaded(run: StepRun, settled: boolean): Promise<Lookup> {
  const { call, tab, step } = run;
  const lookup = await lookFor(run, settled, true);
  const { found, unlisted } = step.screen ?? {};
  // Before a write, the list is worth a longer wait.
  const isLoading = tab.page.network.has('initialData') || (writes(step) && unlisted && !settled);
  if (!lookup.result.found || !(found ?? unlisted) || !isLoading) return lookup;
  lookup.result.scope.frame.disarmGuard();
  await waitUntil(call, tab.page, 'initialData');
  if (writes(step)) await waitUntil(call, tab.page, 'settled');
  await yieldToPage(call, tab.page);
  return lookFor(run, settled, true);
}

export async function findTarget(run: StepRun, prefetched?: Prefetch): Promise<FoundTarget> {
  if (prefetched?.result?.found) return accept(run, prefetched.result, prefetched.request.target);
  const { call, session, tab, step, effects } = run;
  const targets = targetsOf(run);
  const lastFrame = step.waits && (await innerFrame(call, tab.page, session.latest.frame));
  if (lastFrame) await waitUntil(call, tab.page, 'answered', lastFrame);
  if (mustWait(step) || targets.some(dependsOnList)) await waitUntil(call, tab.page, 'answered');
  if (step.chooses || targets.some(dependsOnList)) await awaitFreshList(call, tab.page);

  const target = targets[0] as Target;
  let hasAsked = false;
  return tab.executor.find<FoundTarget>(call, effects, {
    async look({ settled }) {
      const { result, target: form } = await lookOnceLoaded(run, settled);
      if (result.found) return { match: await accept(run, result, form) };
      const { difference } = result;
      const noMatch = session.noMatch(result, targetInWords(target));
      if (difference) return { ...noMatch, refusal: () => otherScreen(difference), finalWhen: 'idle', inPlace: true };
      // No wait brings the element to a sign-in page.
      const obstacle = settled && !noMatch.finalWhen ? await session.obstacle(call) : undefined;
      const isInVain = obstacle?.kind === 'signed_out' ? obstacle.certain || session.environment.overcome : obstacle;
      return isInVain ? { ...noMatch, finalWhen: 'idle' } : noMatch;
    },
    async fallBack({ misses: [miss] }, { idle }) {
      if (miss?.code !== 'not_found' || miss.difference) return undefined;
      const suggestion = await suggestionFor(run, miss, target);
      if (suggestion) return { match: { element: { located: suggestion } } };
      if (!idle || hasAsked || miss.elsewhere || !session.environment.heal) return undefined;
      hasAsked = true;
      const lost = { action: step.action as Action, target: withAllOwnersBinding(target), miss };
      const offered = await session.environment.healer?.(call, tab.page, lost);
      if (offered) await checkScreenOf(run, offered, target);
      return offered && { match: await accept(run, offered, target, `the model found it again as ${offered.label}`) };
    },
  });
}

/** An element that has changed, for `reason`, is described afresh just before it is acted on. */
export async function accept(
  { call, session, tab, step }: TargetSearch,
  located: Located,
  wanted: Target,
  reason = located.healed && healInWords(located.healed),
): Promise<FoundTarget> {
  if (!reason) return { element: elementRef(tab.page, located, wanted) };
  const follows = namingParams([step]);
  const params = new Map([...session.inputs.plain].filter(([name]) => follows.includes(name)));
  const hints = hintsForHeal(wanted, { said: '', given: [...params.values()] });
  const seen = await describe(call, located, { ...hints, action: step.action as Action, recorded: true });
  const sound = seen?.sound ? seen.target : undefined;
  const stored = sound && storedTargetOf(sound, params, session.environment.redactor);
  // A form that has lost sight of a variable would ignore its next value.
  const isFaithful =
    stored && !(stored.specific && follows.length > 0) && namingParams([stored]).length === follows.length;
  const form = isFaithful ? { target: stored.target, learnedWith: stored.learnedWith } : undefined;
  return { element: elementRef(tab.page, located, sound), heal: { reason, before: wanted, after: seen?.target, form } };
}

/** "Berlin, Germany" was a suggestion for a variable's value, and its detail goes with that value. */
async function suggestionFor(run: StepRun, { scope }: Missed, target: Target): Promise<Located | undefined> {
  const [, template] = /^(\{\{[^{}]+\}\})(?:, | \(| [-–—] )/.exec(run.step.target?.name ?? '') ?? [];
  if (!template || target.role !== 'option' || !target.otherValues || !scope) return undefined;
  const handle = await scope.frame.invoke(run.call, 'suggestionFor', run.session.inputs.fill(template));
  return typeof handle === 'number' ? { found: true, scope, handle, label: 'the suggestion' } : undefined;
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
