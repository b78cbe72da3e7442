// Brings out elements that a page shows only under the pointer, or only when they are scrolled to.
import type { Call } from '@engram/base';
import { type Handle, TIMEOUTS } from '@engram/protocol';
import { DETACHED, type Driver, type Frame } from '../driver/port.js';
import { poll, waitUntil } from '../wait/poll.js';
import { pagePoint } from './frames.js';
import type { Missed } from './locate.js';

/** Neither hovering nor scrolling changes any data, so both may be tried. Each is tried once in a search. */
export class Revealer {
  readonly #call: Call;
  readonly #driver: Driver;
  readonly #tried = new Set<Handle>();

  constructor(call: Call, driver: Driver) {
    this.#call = call;
    this.#driver = driver;
  }

  /** Rests the pointer on the row or menu that hides a match. Says whether it did. */
  async byHover({ reveal, scope }: Pick<Missed, 'reveal' | 'scope'>): Promise<boolean> {
    if (reveal === undefined || !scope || this.#tried.has(reveal)) return false;
    this.#tried.add(reveal);
    const call = this.#call;
    const intent = { action: 'hover', motion: 'ignore', anywhere: true } as const;
    const state = await scope.frame.invoke(call, 'checkActionability', reveal, intent);
    const point = state !== DETACHED && state.how === 'pointer' ? state.point : undefined;
    const spot = point && (await pagePoint(call, scope, point));
    if (spot && 'point' in spot) await this.#driver.input.move(call, spot.point);
    await scope.frame.invoke(call, 'disarmGuard');
    return spot !== undefined;
  }

  /**
   * Loads the lazy frames, and pages through each virtualised list, until `look` finds something. A list that yields
   * nothing is put back.
   */
  async byScrolling(look: () => Promise<boolean>, frame: Frame = this.#driver.main): Promise<void> {
    const call = this.#call;
    const { main } = this.#driver;
    if (main.hasChildren && (await main.invoke(call, 'loadLazyFrames')) === true) {
      await waitUntil(call, this.#driver, 'settled');
      if (await look()) return;
    }
    const found = await Promise.all([frame.invoke(call, 'windowedScrollers'), frame.invoke(call, 'sidewaysScroller')]);
    const isNew = (scroller: unknown): scroller is Handle => typeof scroller === 'number' && !this.#tried.has(scroller);
    const [lists, [across]] = [[found[0]].flat().filter(isNew), [found[1]].filter(isNew)];
    for (const scroller of [...lists, across]) if (scroller !== undefined) this.#tried.add(scroller);
    const lookDown = async (): Promise<boolean> => {
      for (const list of lists) if (await this.#pageThrough(frame, 'scrollWindow', list, look)) return true;
      return false;
    };
    const lookAcross = async (each: () => Promise<boolean>): Promise<boolean> =>
      across !== undefined && this.#pageThrough(frame, 'scrollSideways', across, each);
    // A far column of a far row takes the longest to come to.
    if (!(await lookDown()) && !(await lookAcross(look)) && lists.length > 0) await lookAcross(lookDown);
  }

  async #pageThrough(
    frame: Frame,
    way: 'scrollWindow' | 'scrollSideways',
    scroller: Handle,
    look: () => Promise<boolean>,
  ): Promise<boolean> {
    const start = await frame.invoke(this.#call, way, scroller, 0);
    let step = start;
    while (step && step !== DETACHED && (step === start || step.moved)) {
      await this.#awaitRows(frame, step.version);
      if (await look()) return true;
      step = await frame.invoke(this.#call, way, scroller, 'next');
    }
    if (start && start !== DETACHED) await frame.invoke(this.#call, way, scroller, start.from);
    return false;
  }

  /** A list may draw its rows a moment after the scroll, or fetch them first. */
  async #awaitRows(frame: Frame, version: number): Promise<void> {
    const [call, driver] = [this.#call, this.#driver];
    await frame.invoke(call, 'activity', version, TIMEOUTS.rowsScrolled);
    await poll(call, driver, (page) => !driver.network.has('request') || page.meets('answered') || undefined, frame);
  }
}
