// Brings out elements that a page shows only under the pointer, or only when they are scrolled to.
import type { Call } from '@engram/base';
import type { Handle } from '@engram/protocol';
import { DETACHED, type Driver, type Frame } from '../driver/port.js';
import { Wait } from '../wait/work-tracker.js';
import type { Missed } from './locate.js';
import { pagePoint } from './page-point.js';

/** Neither hovering nor scrolling changes any data, so both may be tried. Each is tried once in a search. */
export class Uncover {
  readonly #call: Call;
  readonly #driver: Driver;
  readonly #tried = new Set<Handle>();

  constructor(call: Call, driver: Driver) {
    this.#call = call;
    this.#driver = driver;
  }

  /** Rests the pointer on the row or menu that hides a match. Says whether it did. */
  async byHover({ reveal, scope }: Missed): Promise<boolean> {
    if (reveal === undefined || !scope || this.#tried.has(reveal)) return false;
    this.#tried.add(reveal);
    const aim = await scope.frame.invoke(this.#call, 'checkActionability', reveal, {
      action: 'hover',
      motion: 'ignore',
      anywhere: true,
    });
    const spot =
      aim !== DETACHED && aim.how === 'pointer' && aim.point
        ? await pagePoint(this.#call, scope, aim.point)
        : undefined;
    if (spot && 'point' in spot) await this.#driver.input.move(this.#call, spot.point);
    await scope.frame.invoke(this.#call, 'disarmGuard');
    return spot !== undefined;
  }

  /**
   * Loads the lazy frames, and pages through each virtualised list, until `look` finds something. A list that yields
   * nothing is put back.
   */
  async byScrolling(look: () => Promise<boolean>, frame: Frame = this.#driver.main): Promise<boolean> {
    const call = this.#call;
    const { main } = this.#driver;
    if (main.hasChildren && (await main.invoke(call, 'loadLazyFrames')) === true) {
      await new Wait(call, this.#driver).untilSettled();
      if (await look()) return true;
    }
    const scrollers = await frame.invoke(call, 'windowedScrollers');
    for (const scroller of scrollers === DETACHED ? [] : scrollers) {
      if (this.#tried.has(scroller)) continue;
      this.#tried.add(scroller);
      const start = await frame.invoke(call, 'scrollWindow', scroller, 0);
      for (
        let step = start;
        step && step !== DETACHED && (step === start || step.moved);
        step = await frame.invoke(call, 'scrollWindow', scroller, 'next')
      ) {
        await this.#rendered(frame, step.version);
        if (await look()) return true;
      }
      if (start && start !== DETACHED) await frame.invoke(call, 'scrollWindow', scroller, start.from);
    }
    return false;
  }

  /** A list may draw its rows a moment after the scroll, or fetch them first. */
  async #rendered(frame: Frame, version: number): Promise<void> {
    let activity = await frame.invoke(this.#call, 'activity', version, 150);
    for (let round = 0; activity !== DETACHED && this.#driver.network.loading && round < 40; round++) {
      activity = await frame.invoke(this.#call, 'activity', activity.version, 50);
    }
  }
}
