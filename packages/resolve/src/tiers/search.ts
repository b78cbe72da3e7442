// The tiers that may supply an instruction's next element: memory, then the rules, then the model.

import { EngramResolutionError } from '@engram/base';
import {
  awaitFreshList,
  DETACHED,
  type ElementSource,
  type Missed,
  missError,
  type NoMatch,
  type Sought,
  type WorkTracker,
} from '@engram/dom';
import { dependsOnList, targetInWords } from '@engram/protocol';
import { hasUsedUpRetries, type InstructionContext, modelOf, type ResolvedStep } from '../context.js';
import { notRemembered, notUnderstood } from '../errors.js';
import type { Recalled } from '../memory/memory.js';
import type { Command } from '../rules/readings.js';
import { byMemory, type MemoryMiss, mayReplace } from './by-memory.js';
import { byModel } from './by-model.js';
import { byRules, type RulesMiss } from './by-rules.js';

export interface TieredSearchOptions {
  /** The variants that may supply the step, and its index in them. */
  recall(): Promise<Recalled[]>;
  index: number;
  command(): Command | undefined;
  /** Whether the caller has done anything to this page, and so may have opened a dialog. */
  touched: boolean;
  /** The element is only to be found, so it is not made ready. */
  looking?: boolean;
  /** Waits while another worker asks the model. True means that `recall` may now give more. */
  awaitTurn(): Promise<boolean>;
}

/** One choice, or from the model several, or none if nothing is left to do. `misses` are what memory looked for in vain. */
export interface NextSteps {
  choices: ResolvedStep[];
  more?: boolean;
  misses: MemoryMiss[];
}

export class TieredSearch implements ElementSource<NextSteps> {
  readonly #context: InstructionContext;
  readonly #options: TieredSearchOptions;
  #misses: MemoryMiss[] = [];
  #rulesMiss: RulesMiss | undefined;
  /** What the model said, or why its offer was turned down. */
  #modelSays: string | undefined;
  #hasModelDeclined = false;

  constructor(context: InstructionContext, options: TieredSearchOptions) {
    this.#context = context;
    this.#options = options;
  }

  async look(page: WorkTracker): Promise<Sought<NextSteps>> {
    const choice = await this.#byMemoryOrRules(page);
    const misses = this.#misses;
    if (choice) return { match: { choices: [choice], misses } };
    return {
      misses: [...misses, this.#rulesMiss ?? []].flat().map(({ miss }) => miss),
      refusal: () => this.#failure(),
      inPlace: misses.some(({ miss }) => miss.outdated && miss.code === 'not_found'),
    };
  }

  async #byMemoryOrRules(page: WorkTracker): Promise<ResolvedStep | undefined> {
    const context = this.#context;
    const { index, recall } = this.#options;
    const recalled = await recall();
    const targets = recalled.flatMap(({ variant }) => variant.steps[index]?.target ?? []);
    if (targets.some(dependsOnList)) {
      if (!page.settled) await page.until('answered');
      await awaitFreshList(context.call, context.driver);
    }
    const { settled } = page;
    const { choice, misses } = await byMemory(context, recalled, index, settled, !this.#options.looking);
    this.#misses = misses;
    if (choice) return (await this.#inFrontOf(choice, page)) ?? choice;

    const command = this.#options.command();
    if (!command && recalled.length === 0 && !modelOf(context.settings)) throw this.#failure();
    if (!command || this.#isBarred()) return undefined;
    // What memory knows may still be on its way, and then the rules would only keep the page busy.
    const isNew = misses.every(({ verdict, target }) => verdict === 'other' && target.otherValues);
    if (!settled && !isNew && !this.#rulesMiss) return undefined;
    // The rules would prefer what an overlay offers.
    await context.driver.dismissOverlays?.(context.call);
    const result = await byRules(context, command, settled);
    this.#rulesMiss = 'miss' in result ? result : undefined;
    if ('miss' in result) return undefined;
    if (!settled && !(result.sure && isNew && !context.driver.network.has('request'))) return undefined;
    const element = result.choice.element?.located;
    if (!element || (await mayReplace(context, misses, element))) return result.choice;
    this.#modelSays = `There is ${element.label}, but that is another element than the one that was learned.`;
    return undefined;
  }

  /** The remembered element is behind a dialog that the caller has opened. The same words may mean one inside it. */
  async #inFrontOf({ element, source }: ResolvedStep, page: WorkTracker): Promise<ResolvedStep | undefined> {
    const { call, driver } = this.#context;
    const { touched, index, recall } = this.#options;
    if (source !== 'memory' || !element || !touched) return undefined;
    const { actionability, scope, handle } = element.located;
    if (actionability?.how !== 'blocked' || actionability.why !== 'covered') return undefined;
    const state = await scope.frame.invoke(call, 'state', handle);
    if (state === DETACHED || !state?.behind || (await driver.main.invoke(call, 'asksConsent')) !== false)
      return undefined;
    // A dialog that is on its way out is no reason to choose another element.
    await page.until('settled');
    const others = (await recall()).filter(({ variant }) =>
      variant.steps[index]?.target?.owners.some(({ kind }) => kind === 'dialog'),
    );
    const { choice } = await byMemory(this.#context, others, index, true, true);
    const command = choice ? undefined : this.#options.command();
    const result = command && (await byRules(this.#context, command, true));
    const named = result && 'choice' in result && !result.behind && result.choice.element?.located.handle !== handle;
    return choice ?? (named ? result.choice : undefined);
  }

  /** Whether memory's miss is final, whatever the rules or the model might offer. */
  #isBarred(): boolean {
    const verdicts = this.#misses.map(({ verdict }) => verdict);
    if (verdicts.includes('changed'))
      return (
        !this.#context.settings.heal ||
        this.#misses.some(({ verdict, miss }) => verdict === 'refused' && miss.code === 'ambiguous')
      );
    const ownerIsThere = this.#misses.some(
      ({ miss, target }) =>
        miss.code === 'not_found' && !miss.foreign && target.owners.some((owner) => owner.binds === 'named'),
    );
    return verdicts.includes('refused') && !ownerIsThere;
  }

  /** The page has settled with no match: refuse, or ask the model. */
  async fallBack(_: NoMatch, page: WorkTracker): Promise<{ match: NextSteps } | 'again' | undefined> {
    const [context, misses, rulesMiss] = [this.#context, this.#misses, this.#rulesMiss];
    const model = modelOf(context.settings);
    const mayAsk = model !== undefined && !this.#isBarred() && !this.#hasModelDeclined && !hasUsedUpRetries(context);
    const ambiguous =
      misses.some(({ miss, verdict }) => miss.code === 'ambiguous' && (verdict === 'refused' || !mayAsk)) ||
      (rulesMiss?.miss.code === 'ambiguous' && (rulesMiss.owned || !mayAsk));
    const canOnlyAsk = misses.length === 0 && (!rulesMiss || this.#isUnmetGuess());
    if (ambiguous || (canOnlyAsk && !mayAsk)) throw this.#failure();
    if (!mayAsk || (misses.some(({ verdict }) => verdict === 'changed') && !page.idle)) return undefined;

    if (await this.#options.awaitTurn()) return 'again';
    context.call.blockedBy(undefined);
    const request = { misses, mustName: rulesMiss?.absentOwner, looking: this.#options.looking };
    const { choices, more, objection, stale, isAlreadySo } = await byModel(context, model, request);
    context.call.blockedBy(() => this.#failure());
    // An element that was named, or remembered, and is missing, is no sign of work that is done.
    const isDone =
      isAlreadySo && !rulesMiss && !this.#options.looking && misses.every(({ verdict }) => verdict === 'other');
    if (choices.length > 0 || isDone) return { match: { choices, more, misses } };
    this.#modelSays = stale ? 'The page changed each time while the model was answering.' : objection;
    if (stale) return undefined;
    await context.turn?.end(true);
    this.#hasModelDeclined = true;
    if (canOnlyAsk) throw this.#failure();
    return undefined;
  }

  #isUnmetGuess(): boolean {
    return this.#options.command()?.isGuess === true && this.#rulesMiss?.miss.code !== 'ambiguous';
  }

  #failure(): EngramResolutionError {
    const { settings } = this.#context;
    const order = (missed: MemoryMiss): number => ['refused', 'changed', 'other'].indexOf(missed.verdict);
    const [missed] = this.#misses.toSorted((a, b) => order(a) - order(b));
    const said = this.#modelSays ? [this.#modelSays] : [];
    const advised = ({ code, seen }: Missed) => ({ code, seen: [...seen, ...said] });
    if (this.#rulesMiss && !this.#isUnmetGuess() && (!missed || missed.verdict === 'other'))
      return missError(advised(this.#rulesMiss.miss), this.#rulesMiss.wanted);
    if (settings.mode === 'frozen' && (!missed || (missed.miss.elsewhere && !missed.miss.foreign)))
      return notRemembered(missed && targetInWords(missed.target));
    if (missed) {
      const help = settings.heal
        ? "If it has changed for good, launch with mode: 'refresh' to learn it again."
        : 'Healing is turned off.';
      const hasChanged = missed.verdict === 'changed';
      return missError(advised(missed.miss), targetInWords(missed.target), hasChanged ? help : undefined);
    }
    if (!modelOf(settings)) return notUnderstood(settings.rules);
    return new EngramResolutionError('not_found', 'no element on the page fits the instruction', {
      seen: said,
      remedy: 'Nothing was done. Check the instruction against page.outline().',
    });
  }
}
