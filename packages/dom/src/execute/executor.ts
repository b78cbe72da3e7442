// The one step executor: find, check, act with real input, wait, verify. `act`, replay, imported flows and MCP differ
// only in the `ElementSource` and the `StepPlan` that they give it.
import { asEngramError, type Call, EngramResolutionError, type ErrorCode, lazily } from '@engram/base';
import { ACTION_SPECS, type Actionable } from '@engram/protocol';
import { type ActionEffects, DETACHED, type Driver } from '../driver/port.js';
import { blockedError, noEffect, untried } from '../errors.js';
import { type ElementSource, findElement } from '../find/find-element.js';
import { awaitSearch, StepReads } from '../wait/fresh-content.js';
import { yieldToPage } from '../wait/poll.js';
import { type ActionContext, Attempt } from './attempt.js';
import { awaitEffects, isChoice, mayRedraw } from './effects.js';
import { confirmFields, SetFields } from './fields.js';
import { perform } from './handlers.js';
import type { ElementRef, SetField, StepInput, StepPlan, StepResult, StepValues } from './plan.js';
import { TypedFrames } from './typed-frames.js';

/** After these, input may have reached the page with nothing seen of it. */
const UNCERTAIN: ReadonlySet<ErrorCode> = new Set([
  'timeout',
  'aborted',
  'disconnected',
  'page_crashed',
  'page_closed',
  'protocol_error',
  'no_effect',
  'internal',
]);

/** The elements that a step means when it names none. */
const IMPLIED = {
  click: {
    label: 'empty space',
    summary: 'the page has no empty space to click',
    remedy: 'Nothing was clicked.',
  },
  fill: {
    label: 'the focused element',
    summary: 'no field has the focus',
    remedy: 'Nothing was typed. Name the field, as in "type \'x\' in the Email field".',
  },
} as const;

const NO_VALUES: StepValues = { texts: [], secret: false };

/** An error from `work` says `wrote: 'maybe'` if it leaves open what reached the page. */
async function flaggingUncertainty<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (thrown) {
    const error = asEngramError('a step', thrown);
    if (UNCERTAIN.has(error.code)) error.wrote ??= 'maybe';
    throw error;
  }
}

/** Runs steps on one page, and knows what the last ones left behind. */
export class StepExecutor {
  readonly #driver: Driver;
  readonly #settings: Pick<ActionContext, 'siteOf' | 'redactor'>;
  readonly #fields = new SetFields();
  readonly #typedFrames = new TypedFrames();
  /** The field that the last step filled. */
  #lastFilled: ElementRef | undefined;

  constructor(driver: Driver, { siteOf, redactor }: Pick<ActionContext, 'siteOf' | 'redactor'>) {
    this.#driver = driver;
    this.#settings = { siteOf, redactor };
  }

  /** Finds a step's element. While it is missing, fields that the page has cleared are set again. */
  async find<T>(call: Call, effects: ActionEffects, source: ElementSource<T>): Promise<T> {
    const restore = (): Promise<boolean> => this.#fields.restore(this.#contextFor(call, { effects }));
    if (this.#lastFilled) await awaitSearch(call, this.#driver);
    return findElement(call, this.#driver, source, restore);
  }

  execute(call: Call, plan: StepPlan): Promise<StepResult> {
    const reads = new StepReads(this.#driver, plan.element?.located);
    return flaggingUncertainty(async () => {
      const context = this.#contextFor(call, plan);
      const requestsBefore = plan.effects.requests;
      const result = await this.#perform(context, plan);
      plan.onPerformed?.(result);
      if (plan.awaitEffects) await plan.awaitEffects();
      else Object.assign(result.traits, { effects: await awaitEffects(context, plan, reads), reads: reads.answered });
      if (result.field && isChoice(plan.action) && plan.effects.requests > requestsBefore)
        await this.#confirmChoice(call, result.field);
      return result;
    }).finally(reads.end);
  }

  /** Runs a step that loads a page. */
  navigate(go: () => Promise<void>): Promise<void> {
    this.forget();
    return flaggingUncertainty(go);
  }

  /** Something other than a step has changed the page, so what the steps left may rightly be gone. */
  forget(): void {
    this.#fields.clear();
    this.#typedFrames.clear();
    this.#lastFilled = undefined;
  }

  #contextFor(call: Call, { effects, dismissCover, hasFallback, isHeld }: Omit<StepPlan, 'action'>): ActionContext {
    const refill: ActionContext['refill'] = (fields): Promise<void> => this.#fields.refill(context, fields);
    const context = {
      ...this.#settings,
      call,
      driver: this.#driver,
      effects,
      dismissCover,
      hasFallback,
      isHeld,
      refill,
    };
    return context;
  }

  async #perform(context: ActionContext, plan: StepPlan): Promise<StepResult> {
    const { action, traits = {}, to, toSpot, mayShowNothing, spot, learning, holds, effects } = plan;
    const input = {
      traits,
      to,
      toSpot,
      mayShowNothing,
      learning,
      appends: plan.appends,
      allowsText: plan.allowsText,
      values: lazily(plan.values ?? (async () => NO_VALUES)),
    };
    const element = plan.element ?? (await this.#impliedElement(context, plan, input));
    const followsFill = this.#lastFilled !== undefined;
    this.#lastFilled = undefined;
    if (!element) return this.#performOnPage(context, plan, await input.values());

    const requestsBefore = effects.requests;
    const attempt = new Attempt(context, element, action, plan.prefetch);
    Object.assign(attempt.intent, {
      redraws: mayRedraw(plan),
      onNewScreen: plan.onNewScreen,
      spot,
      lonePress: plan.lonePress,
    });
    let result: StepResult;
    try {
      let ready = await attempt.ready();
      if (holds?.fields.length) ready = await confirmFields(attempt, ready, holds.fields, followsFill && holds.sends);
      const send = async (state: Actionable): Promise<StepResult> => {
        await plan.beforeInput?.(attempt.located);
        return { ...(await perform(attempt, state, input)), statusBefore: state.status };
      };
      // A replay knows from its recording which fields of any frame must hold.
      const isReplayed = plan.isHeld !== undefined;
      result = await (isReplayed ? send(ready) : this.#typedFrames.around(attempt, ready, send));
    } catch (error) {
      attempt.located.scope.frame.disarmGuard();
      throw error;
    }

    const { setsField, keepsFields } = ACTION_SPECS[action];
    // A choice that fetched something may rightly reset the fields that depend on it.
    if (!keepsFields && (!setsField || effects.requests > requestsBefore)) this.#fields.clear();
    // A cell has sent its value, and has no editor left to read or to press Enter in.
    if (!setsField || attempt.editsCell) return result;
    const wasDeclined = mayShowNothing === true && (await attempt.readBack()).holds === false;
    const field: SetField = {
      action,
      element: attempt.element,
      values:
        result.held === undefined ? input.values : async () => ({ ...(await input.values()), texts: result.texts }),
      traits: { ...traits, ...result.traits },
      wasDeclined,
      mayRepeat: () => !wasDeclined && (plan.onlyReads === true || effects.wrote === 'no'),
      typed: attempt.typed && result.texts[0],
    };
    // An option may have been named by its value, so it is known by what it shows.
    if (plan.isHeld && !attempt.typed && ACTION_SPECS[action].takes && !this.#driver.closed)
      field.shown = (await attempt.readBack()).text?.exact;
    this.#fields.add(field);
    if (action === 'fill') {
      this.#lastFilled = field.element;
      this.#driver.network.searches.noteTyped(result.texts[0] ?? '');
    }
    return { ...result, field };
  }

  async #impliedElement(
    context: ActionContext,
    { action, spot }: StepPlan,
    input: StepInput,
  ): Promise<ElementRef | undefined> {
    const frame = this.#driver.main;
    if (ACTION_SPECS[action].click || action === 'fill') {
      const { label, summary, remedy } = IMPLIED[action === 'fill' ? action : 'click'];
      const handle = await (action === 'fill'
        ? frame.invoke(context.call, 'focused')
        : frame.invoke(context.call, 'blank', spot !== undefined && !spot.optional));
      if (handle === undefined || handle === DETACHED)
        throw new EngramResolutionError('not_found', summary, { remedy });
      return { located: { found: true, handle, scope: { frame }, label } };
    }
    // Enter belongs to the field that was just filled, even if the page has since taken the focus away.
    const field = action === 'press' ? this.#lastFilled : undefined;
    if (!field || !/^(?:enter|return)$/i.test((await input.values()).texts[0] ?? '')) return undefined;
    const attempt = new Attempt(context, field, action);
    return (await attempt.isThere()) ? attempt.element : undefined;
  }

  /** Scrolls the page, or presses a key wherever the focus is. */
  async #performOnPage(context: ActionContext, plan: StepPlan, { texts }: StepValues): Promise<StepResult> {
    const { call, driver } = context;
    const [value = ''] = texts;
    if (plan.action === 'scroll') await driver.main.invoke(call, 'scroll', null, value);
    else {
      this.#fields.clear();
      await this.#typedFrames.beforeKey(context, value);
      const obstacle = await driver.main.invoke(call, 'beforeKey', value);
      if (obstacle && obstacle !== DETACHED) throw untried(blockedError(obstacle, 'the key'));
      await driver.input.press(call, value);
      await yieldToPage(call, driver);
      if (!driver.closed && mayRedraw(plan)) await driver.main.invoke(call, 'watchRedraw');
    }
    return { traits: {}, texts, isSecretField: false };
  }

  /** A page puts a choice back if its server refuses it. */
  async #confirmChoice(call: Call, { action, element, wasDeclined }: SetField): Promise<void> {
    const { scope, handle, label } = element.located;
    if (wasDeclined || this.#driver.closed || (await scope.frame.invoke(call, 'wasPutBack', handle)) !== true) return;
    const remedy = `The page or its server refused the change. The ${action} was not repeated.`;
    throw noEffect(label, 'was put back as it had been', remedy);
  }
}
