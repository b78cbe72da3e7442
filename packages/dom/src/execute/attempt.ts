// Gets one element ready for one gesture, for as long as that takes.
import { type Call, EngramError } from '@engram/base';
import type { PageApi } from '@engram/injected';
import type {
  Action,
  Actionable,
  ActionIntent,
  Blocked,
  FindRequest,
  GestureEnd,
  GestureResult,
  Handle,
} from '@engram/protocol';
import { isNoise } from '../driver/noise.js';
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
import type { Located, Missed } from '../find/locate.js';
import { Uncover } from '../find/reveal.js';
import { Wait } from '../wait/work-tracker.js';

/** An element that has been found, and the way to find it again should the page replace it. */
export interface Subject {
  located: Located;
  again?: (call: Call, intent?: ActionIntent) => Promise<Located | Missed>;
}

export interface Stage {
  call: Call;
  driver: Driver;
  aftermath?: ActionEffects;
  /** Fills again the fields that the page has cleared. */
  refill(fields: Handle[]): Promise<void>;
  /** Tries to clear away what covers the element, and says whether it did. */
  unblock?: (refusal: () => EngramError) => Promise<boolean>;
}

/** The next step's search. It rides with this step's last question, which saves a round trip. */
export interface Ahead {
  search: FindRequest;
  result?: Located | Missed;
}

const INTERACTION_EVENTS = [
  'click',
  'mousedown',
  'pointerdown',
  'submit',
  'input',
  'change',
  'keydown',
  'keyup',
  'keypress',
];
/** An element that pulses for ever is clicked all the same. The guard still stands. */
const MOTION_PATIENCE_MS = 1500;
const STRAY_INPUT_MS = 50;
const DATA_PATIENCE_MS = 3000;
const STARTUP_PATIENCE_MS = 10_000;

export class Attempt {
  located: Located;
  /** The element was typed into, as opposed to being set from within the page. */
  hasTyped = false;
  readonly stage: Stage;
  readonly intent: ActionIntent;

  readonly #again: Subject['again'];
  readonly #ahead: Ahead | undefined;
  #wait: Wait | undefined;
  #uncover: Uncover | undefined;
  #fresh = true;
  #started = false;
  #loaded = false;

  constructor(stage: Stage, { located, again }: Subject, action: Action, ahead?: Ahead) {
    this.stage = stage;
    this.#ahead = ahead;
    this.located = located;
    this.#again = again;
    this.intent = { action };
  }

  /** The same element, for another gesture. */
  get subject(): Subject {
    return { located: { ...this.located, actionability: undefined }, again: this.#again };
  }

  get aimed(): InputTarget {
    return { frame: this.located.scope.frame, label: this.located.label };
  }

  ask<M extends PageMethod>(method: M, ...args: Parameters<PageApi[M]>): Promise<PageResult<M> | Detached> {
    return this.located.scope.frame.invoke(this.stage.call, method, ...args);
  }

  /** Resolves with the guard armed. */
  async ready(): Promise<Actionable> {
    for (;;) {
      const aim = await this.#aim();
      if (!aim) continue;
      if (aim.how === 'blocked') await this.hold(aim);
      else if (aim.cleared) await this.stage.refill(aim.cleared);
      else if (!(await this.#waitedForData(aim)) && !(await this.#waitedForScripts(aim))) {
        this.stage.call.blockedBy(undefined);
        return aim;
      }
    }
  }

  /** One look, with no waiting. */
  async isThere(): Promise<boolean> {
    const result = await this.#again?.(this.stage.call);
    if (result?.found) this.located = { ...result, actionability: undefined };
    return result ? result.found : typeof (await this.ask('state', this.located.handle)) === 'object';
  }

  /** Waits for an obstacle to pass. If it does not, the call fails by naming it. */
  async hold(obstacle: Blocked): Promise<void> {
    const { label } = this.located;
    if (obstacle.why === 'altered') throw untried(blockedError(obstacle, label));
    if (obstacle.why === 'wrong_kind' || (obstacle.why === 'gone' && !this.#again)) throw blockedError(obstacle, label);
    if (obstacle.why === 'covered' && (await this.stage.unblock?.(() => blockedError(obstacle, label)))) return;
    await this.waitOr(() => blockedError(obstacle, label));
    // The timer that was waited for may have sent a search or a save.
    if (obstacle.why === 'busy')
      await this.stage.aftermath?.settle(this.stage.call, { only: (exchange) => !isNoise(exchange) });
    if (obstacle.why === 'moving')
      this.intent.motion = (this.#wait?.elapsedMs ?? 0) > MOTION_PATIENCE_MS ? 'ignore' : 'watch';
  }

  async waitOr(failure: () => EngramError): Promise<void> {
    const { call, driver } = this.stage;
    call.blockedBy(failure);
    this.#wait ??= new Wait(call, driver);
    await this.#wait.next(this.located.scope.frame);
  }

  /**
   * Sends the input and reads what came of it. A page that has closed or been left had it only if its guard said so.
   * If it is known how the gesture will `end`, the question travels with the input and saves a round trip.
   * `typed` is the digest of the text that a field should then hold.
   */
  async perform(send: () => Promise<void>, end: GestureEnd = 0, typed?: string): Promise<GestureResult> {
    const { scope, label } = this.located;
    const before = scope.frame.deliveries;
    const wasDelivered = (): boolean => scope.frame.deliveries > before;
    let reminder: NodeJS.Timeout | undefined;
    try {
      const sent = send();
      const asked = end === 0 ? undefined : this.#finishGesture(end, typed);
      asked?.catch(() => {});
      await sent;
      // Input that went astray never comes up in this frame.
      reminder = asked && setTimeout(() => this.ask('noMoreInput').catch(() => {}), STRAY_INPUT_MS);
      const outcome = await (asked ?? this.ask('finishGesture', this.located.handle, 0));
      if (outcome && outcome !== DETACHED) return outcome;
      if (wasDelivered()) return { gesture: 'landed' };
      throw mayHaveMissed(label);
    } catch (error) {
      if (error instanceof EngramError && error.code === 'page_closed' && wasDelivered()) return { gesture: 'landed' };
      throw error;
    } finally {
      clearTimeout(reminder);
    }
  }

  async #finishGesture(end: GestureEnd, typed: string | undefined): Promise<GestureResult | Detached | undefined> {
    const ahead = this.#ahead;
    const { scope, handle } = this.located;
    if (!ahead || scope.via) return this.ask('finishGesture', handle, end);
    const outcome = await this.ask('finishGestureAndFind', handle, end, typed ?? null, ahead.search);
    ahead.result = outcome !== DETACHED && outcome?.next ? { ...outcome.next, scope } : undefined;
    return outcome;
  }

  async #aim(): Promise<Actionable | Blocked | undefined> {
    const { call, driver } = this.stage;
    const intent = { ...this.intent, overdue: driver.network.overdue };
    const fresh = this.#fresh;
    this.#fresh = false;
    if (fresh && this.located.actionability) return this.located.actionability;
    if (fresh || !this.#again) {
      const aim = await this.ask('checkActionability', this.located.handle, intent);
      return aim === DETACHED ? { how: 'blocked', why: 'gone' } : aim;
    }
    const result = await this.#again(call, intent);
    if (result.found) {
      this.located = result;
      this.#fresh = !result.actionability;
      return result.actionability;
    }
    this.#uncover ??= new Uncover(call, driver);
    const wanted = this.located.label.replace(/^the /, '');
    if (!(await this.#uncover.byHover(result))) await this.waitOr(() => missError(result, wanted));
    return undefined;
  }

  /** A form that is about to be filled in by its page would lose what is entered, or be sent half empty. */
  async #waitedForData({ starting }: Actionable): Promise<boolean> {
    const { call, driver } = this.stage;
    if (this.#loaded || starting === undefined || !driver.network.fetchesFirstData) return false;
    this.#loaded = true;
    await this.ask('disarmGuard');
    const wait = new Wait(call, driver);
    await wait.while(() => driver.network.fetchesFirstData, DATA_PATIENCE_MS, this.located.scope.frame);
    await this.ask('activity', -1, 0);
    return true;
  }

  /** A page that is still starting, and on which nothing listens yet, would lose the gesture. */
  async #waitedForScripts({ starting, how }: Actionable): Promise<boolean> {
    const { call, driver } = this.stage;
    if (this.#started || starting === undefined || how === 'done' || !(starting || driver.network.scripts))
      return false;
    this.#started = true;
    const { scope, handle } = this.located;
    const listener = await scope.frame.listens(call, handle, INTERACTION_EVENTS);
    const needsOwn = (how === 'pointer' && this.intent.action === 'click') || how === 'keys';
    if (listener !== 'none' && !(listener === 'elsewhere' && needsOwn)) return false;
    await this.ask('disarmGuard');
    await new Wait(call, driver).while(
      ({ startupTimersMs }) => startupTimersMs > 0 || driver.network.scripts,
      STARTUP_PATIENCE_MS,
      scope.frame,
    );
    return true;
  }
}
