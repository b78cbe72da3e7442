// Gets one element ready for one gesture, for as long as that takes, and sends the gesture under the guard.
import { type Call, EngramError, type Redactor } from '@engram/base';
import type { PageApi } from '@engram/injected';
import {
  type Action,
  type Actionability,
  type Actionable,
  type ActionIntent,
  type Blocked,
  type GestureEnd,
  type GestureResult,
  type Modifier,
  type PolicyName,
  TIMEOUTS,
  type TypedCheck,
} from '@engram/protocol';
import {
  type ActionEffects,
  DETACHED,
  type Detached,
  type Driver,
  type InputTarget,
  type PageMethod,
  type PageResult,
} from '../driver/port.js';
import { blockedError, mayHaveMissed, missError, untried } from '../errors.js';
import { intentFor, type Located } from '../find/locate.js';
import { Revealer } from '../find/reveal.js';
import { awaitSearch } from '../wait/fresh-content.js';
import { waitUntil, yieldToPage } from '../wait/poll.js';
import { WorkTracker } from '../wait/work-tracker.js';
import type { ElementRef, Prefetch, StepPlan } from './plan.js';

/** What all the gestures of one step share. */
export interface ActionContext extends Pick<StepPlan, 'dismissCover' | 'hasFallback' | 'isHeld'> {
  call: Call;
  driver: Driver;
  effects: ActionEffects;
  redactor: Redactor;
  siteOf(url: string): string;
  /** Sets again the fields that the page has cleared or replaced. */
  refill?(fields: Pick<Actionable, 'cleared' | 'replaced'>): Promise<void>;
}

const INTERACTION_EVENTS = [
  ...['click', 'mousedown', 'pointerdown', 'submit'],
  ...['input', 'change', 'keydown', 'keyup', 'keypress'],
];

/** Waits for the searches and saves that a step has set off so far. */
export function awaitRequests({ call, effects }: ActionContext): Promise<void> {
  return effects.settle(call, { only: ({ telemetry }) => !telemetry });
}

export class Attempt {
  located: Located;
  /** How text went into the element, if it was typed and not set from within the page. */
  typed: 'atOnce' | 'byKey' | undefined;
  /** Tab has taken the focus from the field. */
  hasLeft = false;
  /** What the element turned out to be as it was made ready. */
  drawsText = false;
  editsCell = false;
  /** The keys to hold for a click. */
  modifiers: Modifier[] = [];
  readonly context: ActionContext;
  readonly intent: ActionIntent;

  readonly #relocate: ElementRef['relocate'];
  readonly #prefetch: Prefetch | undefined;
  /** The policies of a starting page that have been checked. Each is checked once. */
  readonly #startUp = new Set<PolicyName>();
  #tracker: WorkTracker | undefined;
  #revealer: Revealer | undefined;
  /** The element has just been found, so the next check need not find it again. */
  #isFresh = true;

  constructor(context: ActionContext, { located, relocate }: ElementRef, action: Action, prefetch?: Prefetch) {
    this.context = context;
    this.located = located;
    this.intent = { action };
    this.#relocate = relocate;
    this.#prefetch = prefetch;
  }

  /** The same element, for another gesture. */
  get element(): ElementRef {
    return { located: { ...this.located, actionability: undefined }, relocate: this.#relocate };
  }

  get inputTarget(): InputTarget {
    return { frame: this.located.scope.frame, label: this.located.label };
  }

  invoke<M extends PageMethod>(method: M, ...args: Parameters<PageApi[M]>): Promise<PageResult<M> | Detached> {
    return this.located.scope.frame.invoke(this.context.call, method, ...args);
  }

  /** What the element holds now. Empty if it is gone. */
  async readBack(action: Action = this.intent.action): Promise<Omit<GestureResult, 'gesture'>> {
    const state = await this.invoke('readBack', this.located.handle, action);
    return state === DETACHED ? {} : state;
  }

  /** Resolves with the guard armed. */
  async ready(): Promise<Actionable> {
    for (;;) {
      const state = await this.#checkActionability();
      if (!state) continue;
      if (state.how === 'blocked') await this.waitOut(state);
      else if (state.cleared || state.replaced) await this.context.refill?.(state);
      else if (!(await this.#waitedForStartUp(state))) {
        this.context.call.blockedBy(undefined);
        [this.drawsText, this.editsCell] = [state.field?.drawn === true, state.how === 'cell'];
        return state;
      }
    }
  }

  /** One look, with no waiting. */
  async isThere(): Promise<boolean> {
    const result = await this.#relocate?.(this.context.call);
    if (result?.found) this.located = { ...result, actionability: undefined };
    return result ? result.found : typeof (await this.invoke('state', this.located.handle)) === 'object';
  }

  /** Waits a round for an obstacle to pass. If it never does, the call fails by naming it. */
  async waitOut(obstacle: Blocked): Promise<void> {
    const { why } = obstacle;
    const { label } = this.located;
    const { dismissCover, hasFallback } = this.context;
    const refusal = (): EngramError => blockedError(obstacle, label);
    if (why === 'altered') throw untried(refusal());
    if (why === 'wrong_kind' || (why === 'gone' && !this.#relocate)) throw refusal();
    if (why === 'spotless' && !this.intent.isHovered) {
      // A row's buttons often show only under the pointer.
      this.intent.isHovered = true;
      const { handle: reveal, scope } = this.located;
      return void (await new Revealer(this.context.call, this.context.driver).byHover({ reveal, scope }));
    }
    if (why === 'covered' && (await dismissCover?.())) return this.#page.restart();
    if (why === 'covered' && this.#page.idle && !this.#page.has('request') && hasFallback?.()) throw refusal();
    if (why === 'moving') {
      // An animation is no mutation, but a page that has one is not still, and so is not given up on.
      this.context.call.blockedBy(refusal);
      await this.#page.next(this.located.scope.frame);
      this.intent.motion = this.#page.elapsedMs > TIMEOUTS.motion ? 'ignore' : 'watch';
    } else await this.retry(refusal);
    // The timer that was waited for may have sent a search or a save.
    if (why !== 'busy') return;
    await awaitRequests(this.context);
    await awaitSearch(this.context.call, this.context.driver);
  }

  retry(refusal: () => EngramError): Promise<void> {
    return this.#page.retry(refusal, this.located.scope.frame);
  }

  /**
   * Sends the input and reads what came of it. If it is known how the gesture will `end`, the read-back is sent in the
   * same batch as the input, which saves a round trip. `typed` is the digest of the text that a field should then hold.
   */
  async send(input: () => Promise<void>, end: GestureEnd = 0, typed?: string): Promise<GestureResult> {
    const { scope, label, handle } = this.located;
    const before = scope.frame.deliveries;
    // A page that has closed or been left cannot be asked, so only its guard's report shows that it had the gesture.
    const wasDelivered = (): boolean => scope.frame.deliveries > before;
    let strayTimer: NodeJS.Timeout | undefined;
    try {
      const sent = input();
      const finished = end === 0 ? undefined : this.#finishGesture(end, typed);
      finished?.catch(() => {});
      await sent;
      strayTimer = finished && setTimeout(() => this.invoke('noMoreInput').catch(() => {}), TIMEOUTS.strayInput);
      const result = await (finished ?? this.invoke('finishGesture', handle, 0, this.typedCheck));
      if (result && result !== DETACHED) return result;
      if (wasDelivered()) return { gesture: 'landed' };
      throw mayHaveMissed(label);
    } catch (error) {
      if (error instanceof EngramError && error.code === 'page_closed' && wasDelivered()) return { gesture: 'landed' };
      throw error;
    } finally {
      clearTimeout(strayTimer);
    }
  }

  /** A recorded field that no later step holds is one that the page is known to reword. */
  get typedCheck(): TypedCheck {
    return this.context.isHeld === false ? 'number' : 'content';
  }

  /** The wait begins with the first obstacle. */
  get #page(): WorkTracker {
    this.#tracker ??= new WorkTracker(this.context.call, this.context.driver);
    return this.#tracker;
  }

  async #finishGesture(end: GestureEnd, typed: string | undefined): Promise<GestureResult | Detached | undefined> {
    const prefetch = this.#prefetch;
    const { scope, handle } = this.located;
    if (!prefetch || scope.via) return this.invoke('finishGesture', handle, end, this.typedCheck);
    const result = await this.invoke(
      'finishGestureAndFind',
      handle,
      end,
      this.typedCheck,
      typed ?? null,
      prefetch.request,
    );
    prefetch.result = result !== DETACHED && result?.next ? { ...result.next, scope } : undefined;
    return result;
  }

  /** `undefined` if the element had to be looked for again, and is yet to be checked. */
  async #checkActionability(): Promise<Actionability | undefined> {
    const { call, driver } = this.context;
    const isFresh = this.#isFresh;
    this.#isFresh = false;
    if (isFresh && this.located.actionability) return this.located.actionability;
    const intent = { ...this.intent, ...intentFor(driver, this.intent.action) };
    if (isFresh || !this.#relocate) {
      const state = await this.invoke('checkActionability', this.located.handle, intent);
      return state === DETACHED ? { how: 'blocked', why: 'gone' } : state;
    }
    const result = await this.#relocate(call, intent);
    if (result.found) {
      this.located = result;
      this.#isFresh = !result.actionability;
      return result.actionability;
    }
    this.#revealer ??= new Revealer(call, driver);
    const wanted = this.located.label.replace(/^the /, '');
    if (!(await this.#revealer.byHover(result))) await this.retry(() => missError(result, wanted));
    return undefined;
  }

  /** Says whether the page was still starting, so that the element must be checked again. */
  async #waitedForStartUp({ starting, how }: Actionable): Promise<boolean> {
    const { call, driver } = this.context;
    const { network } = driver;
    const { frame } = this.located.scope;
    const isDue = (policy: PolicyName): boolean => !this.#startUp.has(policy) && Boolean(this.#startUp.add(policy));
    if (starting === undefined) return false;
    const lacksData = network.has('initialData') && isDue('initialData');
    const mayLackScripts = !lacksData && how !== 'done' && (starting || network.has('script')) && isDue('hydrated');
    if (!lacksData && !(mayLackScripts && !(await this.#isListenedTo(how)))) return false;
    await this.invoke('disarmGuard');
    const page = await waitUntil(call, driver, lacksData ? 'initialData' : 'hydrated', frame);
    if (lacksData && page.activity) await yieldToPage(call, driver, frame);
    return true;
  }

  async #isListenedTo(how: Actionable['how']): Promise<boolean> {
    const { scope, handle } = this.located;
    const listener = await scope.frame.listens(this.context.call, handle, INTERACTION_EVENTS);
    const needsOwn = (how === 'pointer' && this.intent.action === 'click') || how === 'keys';
    return listener !== 'none' && !(listener === 'elsewhere' && needsOwn);
  }
}
