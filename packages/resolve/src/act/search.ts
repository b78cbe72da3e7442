// The tiers that may supply an instruction's next element: memory, then the rules, then the model.

import { EngramResolutionError } from '@engram/base';
import type { Missed } from '@engram/dom';
import { DETACHED, type ElementSource, missError, type NoMatch, type Sought, type WorkTracker } from '@engram/dom';
import { dependsOnList, targetInWords } from '@engram/protocol';
import type { Recalled } from '../memory/memory.js';
import type { Command } from '../rules/commands.js';
import { byMemory, type Loss, mayReplace } from './by-memory.js';
import { byModel } from './by-model.js';
import { byRules, type Unnamed } from './by-rules.js';
import { type Choice, type Context, hasOutrunModel } from './context.js';
import { notRemembered, notUnderstood } from './refusals.js';

export interface Sources {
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

/** One choice, or from the model several. `losses` are what memory looked for in vain. */
export interface Decision {
  choices: Choice[];
  more: boolean;
  losses: Loss[];
}

export class Search implements ElementSource<Decision> {
  readonly #context: Context;
  readonly #sources: Sources;
  #losses: Loss[] = [];
  #unnamed: Unnamed | undefined;
  /** What the model said, or why its offer was turned down. */
  #advice: string | undefined;
  #hasModelDeclined = false;

  constructor(context: Context, sources: Sources) {
    this.#context = context;
    this.#sources = sources;
  }

  async look(page: WorkTracker): Promise<Sought<Decision>> {
    const choice = await this.#byMemoryOrRules(page);
    const losses = this.#losses;
    if (choice) return { match: { choices: [choice], more: false, losses } };
    return {
      misses: [...losses, this.#unnamed ?? []].flat().map(({ miss }) => miss),
      refusal: () => this.#failure(),
      inPlace: losses.some(({ target }) => target.judged),
    };
  }

  async #byMemoryOrRules(page: WorkTracker): Promise<Choice | undefined> {
    const context = this.#context;
    const { index, recall } = this.#sources;
    const recalled = await recall();
    const targets = recalled.flatMap(({ variant }) => variant.steps[index]?.target ?? []);
    if (!page.settled && targets.some(dependsOnList)) await page.until('answered');
    const { settled } = page;
    const { choice, losses } = await byMemory(context, recalled, index, settled, !this.#sources.looking);
    this.#losses = losses;
    if (choice) return (await this.#inFrontOf(choice, page)) ?? choice;

    const command = this.#sources.command();
    if (!command && recalled.length === 0 && !this.#hasModel()) throw this.#failure();
    if (!command || this.#isBarred()) return undefined;
    // What memory knows may still be on its way, and then the rules would only keep the page busy.
    const isNew = losses.every(({ verdict, target }) => verdict === 'other' && target.otherValues);
    if (!settled && !isNew && !this.#unnamed) return undefined;
    // The rules would prefer what an overlay offers.
    await context.driver.dismissOverlays?.(context.call);
    const result = await byRules(context, command, settled);
    this.#unnamed = 'miss' in result ? result : undefined;
    if ('miss' in result) return undefined;
    if (!settled && !(result.sure && isNew && !context.driver.network.has('request'))) return undefined;
    const element = result.choice.element?.located;
    if (!element || (await mayReplace(context, losses, element))) return result.choice;
    this.#advice = `There is ${element.label}, but that is another element than the one that was learned.`;
    return undefined;
  }

  /** The remembered element is behind a dialog that the caller has opened. The same words may mean one inside it. */
  async #inFrontOf({ element, source }: Choice, page: WorkTracker): Promise<Choice | undefined> {
    const { call, driver } = this.#context;
    const { actionability, scope, handle } = element?.located ?? {};
    if (
      source !== 'memory' ||
      actionability?.how !== 'blocked' ||
      actionability.why !== 'covered' ||
      !this.#sources.touched ||
      !scope ||
      handle === undefined
    )
      return undefined;
    const state = await scope.frame.invoke(call, 'state', handle);
    if (state === DETACHED || !state?.behind || (await driver.main.invoke(call, 'asksConsent')) !== false)
      return undefined;
    // A dialog that is on its way out is no reason to choose another element.
    await page.until('settled');
    const others = (await this.#sources.recall()).filter(({ variant }) =>
      variant.steps[this.#sources.index]?.target?.owners.some(({ kind }) => kind === 'dialog'),
    );
    const { choice } = await byMemory(this.#context, others, this.#sources.index, true, true);
    const command = choice ? undefined : this.#sources.command();
    const result = command && (await byRules(this.#context, command, true));
    const named = result && 'choice' in result && !result.behind && result.choice.element?.located.handle !== handle;
    return choice ?? (named ? result.choice : undefined);
  }

  #hasModel(): boolean {
    const { model, mode } = this.#context.settings;
    return model !== undefined && mode !== 'frozen';
  }

  /** Whether memory's miss is final, whatever the rules or the model might offer. */
  #isBarred(): boolean {
    const verdicts = this.#losses.map(({ verdict }) => verdict);
    if (verdicts.includes('changed'))
      return (
        !this.#context.settings.heal ||
        this.#losses.some(({ verdict, miss }) => verdict === 'refused' && miss.code === 'ambiguous')
      );
    const ownerIsThere = this.#losses.some(
      ({ miss, target }) =>
        miss.code === 'not_found' && !miss.foreign && target.owners.some((owner) => owner.binds === 'named'),
    );
    return verdicts.includes('refused') && !ownerIsThere;
  }

  /** The page has settled with no match: refuse, or ask the model. */
  async fallBack(_: NoMatch, page: WorkTracker): Promise<{ match: Decision } | 'again' | undefined> {
    const losses = this.#losses;
    const unnamed = this.#unnamed;
    const { model } = this.#context.settings;
    const mayAsk =
      model !== undefined &&
      this.#hasModel() &&
      !this.#isBarred() &&
      !this.#hasModelDeclined &&
      !hasOutrunModel(this.#context);
    const ambiguous =
      losses.some(({ miss, verdict }) => miss.code === 'ambiguous' && (verdict === 'refused' || !mayAsk)) ||
      (unnamed?.miss.code === 'ambiguous' && (unnamed.owned || !mayAsk));
    const canOnlyAsk = losses.length === 0 && !unnamed;
    if (ambiguous || (canOnlyAsk && !mayAsk)) throw this.#failure();
    if (!mayAsk || (losses.some(({ verdict }) => verdict === 'changed') && !page.idle)) return undefined;

    if (await this.#sources.awaitTurn()) return 'again';
    this.#context.call.blockedBy(undefined);
    const advice = await byModel(this.#context, model, {
      losses,
      mustName: unnamed?.absentOwner,
      looking: this.#sources.looking,
    });
    this.#context.call.blockedBy(() => this.#failure());
    if (advice === 'stale') {
      this.#advice = 'The page changed each time while the model was answering.';
      return undefined;
    }
    if ('choices' in advice) return { match: { ...advice, losses } };
    this.#advice = advice.none;
    await this.#context.turn?.end(true);
    this.#hasModelDeclined = true;
    if (canOnlyAsk) throw this.#failure();
    return undefined;
  }

  #failure(): EngramResolutionError {
    const { settings } = this.#context;
    const order = (loss: Loss): number => ['refused', 'changed', 'other'].indexOf(loss.verdict);
    const [loss] = this.#losses.toSorted((a, b) => order(a) - order(b));
    const advised = ({ code, seen }: Missed) => ({ code, seen: [...seen, ...(this.#advice ? [this.#advice] : [])] });
    if (this.#unnamed && (!loss || loss.verdict === 'other'))
      return missError(advised(this.#unnamed.miss), this.#unnamed.wanted);
    if (settings.mode === 'frozen' && (!loss || (loss.miss.elsewhere && !loss.miss.foreign)))
      return notRemembered(loss && targetInWords(loss.target));
    if (loss) {
      const help =
        loss.verdict !== 'changed'
          ? undefined
          : settings.heal
            ? "If it has changed for good, launch with mode: 'refresh' to learn it again."
            : 'Healing is turned off.';
      return missError(advised(loss.miss), targetInWords(loss.target), help);
    }
    if (!this.#hasModel()) return notUnderstood(settings.rules);
    const seen = this.#advice ? [this.#advice] : [];
    return new EngramResolutionError('not_found', 'no element on the page fits the instruction', {
      seen,
      remedy: 'Nothing was done. Check the instruction against page.outline().',
    });
  }
}
