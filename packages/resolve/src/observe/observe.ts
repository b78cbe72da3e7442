// One call of `observe`: from memory, else by the model, else by the rules.
import { EngramResolutionError } from '@engram/base';
import { waitUntil } from '@engram/dom';
import type { Model, Usage } from '@engram/llm';
import type { ObserveIntent } from '@engram/protocol';
import type { InstructionContext, Source } from '../context.js';
import { notRemembered, notUnderstood } from '../errors.js';
import { isAnothers, rankByModel } from './by-model.js';
import { rankByRules, wishOf } from './by-rules.js';
import { screensOf, Views } from './cache.js';
import { activeFrames, type FrameInPlay } from './frames.js';
import { type Seen, sightAll } from './inspect.js';
import type { ObservedAction, ObservedActions } from './observed.js';

export interface Observation {
  actions: ObservedAction[];
  source: Source;
  usage: Usage;
  tokensSaved: number;
}

/** What stands for the intent, in a prompt and in a key, when none is given. */
export const ANY_INTENT = 'list the most useful things to do on this page';
const MOST_TRIES = 3;

interface Answer {
  seen: Seen[];
  source: Source;
  tokensSaved?: number;
  /** False if some of its elements left the page before they could be described. */
  whole: boolean;
}

export class Observe {
  readonly #context: InstructionContext;
  readonly #wish: ObserveIntent | undefined;

  constructor(context: InstructionContext) {
    this.#context = context;
    this.#wish = context.instruction.template === ANY_INTENT ? undefined : wishOf(context);
  }

  async run(observed: ObservedActions): Promise<Observation> {
    const { call, driver, redactor, usage } = this.#context;
    for (let tries = 1; ; tries++) {
      await waitUntil(call, driver, 'settled');
      const { seen, source, tokensSaved = 0, whole } = await this.#answer();
      // What is left of a feed that never rests is still true, but an empty list would say that nothing is there.
      if (whole || (seen.length > 0 && (source === 'model' || tries === MOST_TRIES)))
        return { actions: observed.register(seen, source, redactor), source, usage, tokensSaved };
      if (tries === MOST_TRIES)
        throw new EngramResolutionError('unstable', 'the page changed each time while it was being observed', {
          remedy: 'Wait for the page to come to rest, and call again.',
        });
    }
  }

  async #answer(): Promise<Answer> {
    const context = this.#context;
    const { mode, model, rules } = context.settings;
    const frames = await activeFrames(context.call, context.driver.main, this.#wish);
    const views = new Views(context);
    const given = this.#wish?.given ?? [];

    const recalled = await views.recall(frames);
    if (recalled) {
      const seen = await sightAll(context, recalled.candidates, given);
      if (seen.length === recalled.candidates.length)
        return { seen, source: 'memory', tokensSaved: recalled.tokens, whole: true };
    }
    if (mode === 'frozen' && !(rules && (await views.wasAnsweredByRules()))) throw notRemembered();
    if (model && mode !== 'frozen')
      return (await views.awaitTurn()) ? this.#answer() : this.#byModel(model, views, frames);
    if (!rules) throw notUnderstood(false);

    const candidates = await rankByRules(context, frames, this.#wish);
    const seen = await sightAll(context, candidates, given);
    await views.noteRules();
    return { seen, source: 'rules', whole: seen.length === candidates.length };
  }

  async #byModel(model: Model, views: Views, frames: FrameInPlay[]): Promise<Answer> {
    const context = this.#context;
    const { call, driver, settings } = context;
    const given = this.#wish?.given ?? [];
    const before = settings.memory && (await screensOf(context, frames, true));
    const { candidates, basis } = await rankByModel(context, model, this.#wish);
    const sighted = await sightAll(context, candidates, given);
    const seen = sighted.filter((each) => basis === 'content' || !isAnothers(each, given));
    const whole = sighted.length === candidates.length;
    if (before && whole) {
      const after = await screensOf(context, await activeFrames(call, driver.main), basis === 'content');
      // What the model ranked must be what is remembered as ranked.
      if (after[basis] === before[basis]) await views.learn(seen, basis, before);
    }
    return { seen, source: 'model', whole };
  }
}
