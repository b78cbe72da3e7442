// One call of `observe`: from memory, else by the model, else by the rules.
import { EngramResolutionError } from '@engram/base';
import { waitUntil } from '@engram/dom';
import type { Model, Usage } from '@engram/llm';
import { modelOf, type Source } from '../context.js';
import { notRemembered, notUnderstood } from '../errors.js';
import { hintsFor } from '../tiers/hints.js';
import { isInOtherRecord, rankByModel } from './by-model.js';
import { rankByRules } from './by-rules.js';
import { fingerprintOf, RankingCache } from './cache.js';
import { type ActiveFrame, activeFrames, intentOf, type ObserveContext } from './context.js';
import { inspectAll, type ObservedElement } from './inspect.js';
import type { ObservedAction, ObservedActions, ObservedEntry } from './observed.js';
import type { Basis } from './stored.js';

export interface Observation {
  actions: ObservedAction[];
  source: Source;
  usage: Usage;
  tokensSaved: number;
}

/** Stands for the intent, in a prompt and in a cache key, when none is given. */
export const ANY_INTENT = 'list the most useful things to do on this page';
const MOST_TRIES = 3;

interface Answer {
  elements: ObservedElement[];
  source: Source;
  tokensSaved?: number;
  /** What a model's ranking rested on. */
  basis?: Basis;
  /** False if some of its elements left the page before they could be inspected. */
  complete: boolean;
}

async function askModel(
  context: ObserveContext,
  model: Model,
  cache: RankingCache,
  frames: ActiveFrame[],
): Promise<Answer> {
  const before = context.settings.memory && (await fingerprintOf(context, frames, true));
  const { ranked, basis } = await rankByModel(context, model);
  const inspected = await inspectAll(context, ranked);
  const elements = inspected.filter((each) => basis === 'content' || !isInOtherRecord(each, context.intent?.given));
  const complete = inspected.length === ranked.length;
  if (before && complete) {
    const after = await fingerprintOf(context, await activeFrames(context), basis === 'content');
    // If the page changed while the model was answering, the ranking belongs to neither state.
    if (after[basis] === before[basis] && after.toggles === before.toggles) await cache.store(elements, basis, before);
  }
  return { elements, source: 'model', basis, complete };
}

async function answer(context: ObserveContext): Promise<Answer> {
  const { mode, rules } = context.settings;
  const model = modelOf(context.settings);
  const frames = await activeFrames(context);
  const cache = new RankingCache(context);

  const recalled = await cache.recall(frames);
  if (recalled) {
    const elements = await inspectAll(context, recalled.ranked);
    if (elements.length === recalled.ranked.length)
      return { elements, source: 'memory', tokensSaved: recalled.tokens, basis: recalled.basis, complete: true };
  }
  if (mode === 'frozen' && !(rules && (await cache.wasAnsweredByRules()))) throw notRemembered();
  if (model) return (await cache.awaitTurn()) ? answer(context) : askModel(context, model, cache, frames);
  if (!rules) throw notUnderstood(false);

  const ranked = await rankByRules(context, frames);
  const elements = await inspectAll(context, ranked);
  await cache.markAnsweredByRules();
  return { elements, source: 'rules', complete: elements.length === ranked.length };
}

/** Among several results by label or position, it is the caller who chooses. */
function hintsOf({ instruction, intent }: ObserveContext, { basis, elements }: Answer): ObservedEntry['hints'] {
  if (!intent || !basis || (basis !== 'content' && elements.length > 1)) return undefined;
  return { ...hintsFor(instruction, [], basis), said: intent.text, given: intent.given, byModel: { typed: [] } };
}

export async function observe(context: ObserveContext, observed: ObservedActions): Promise<Observation> {
  const { call, driver, instruction, redactor, usage } = context;
  if (instruction.template !== ANY_INTENT) context.intent = intentOf(context);
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    await waitUntil(call, driver, 'settled');
    const found = await answer(context);
    const { elements, source, tokensSaved = 0, complete } = found;
    // On a feed that never rests, what is left is still true. An empty list would wrongly say that nothing is there.
    if (complete || (elements.length > 0 && (source === 'model' || tries === MOST_TRIES)))
      return {
        actions: observed.register(elements, { source, hints: hintsOf(context, found) }, redactor),
        source,
        usage,
        tokensSaved,
      };
  }
  throw new EngramResolutionError('unstable', 'the page changed each time while it was being observed', {
    remedy: 'Wait for the page to come to rest, and call again.',
  });
}
