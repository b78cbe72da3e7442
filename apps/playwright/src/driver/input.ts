// Sends gestures through locators, so that traces and reports show each one on its element.
import type { Call } from '@engram/base';
import { DETACHED, type Input, type InputTarget, mayHaveMissed } from '@engram/dom';
import { type Key, parseChord } from '@engram/dom/driver';
import type { ElementMark } from '@engram/injected';
import type { Point } from '@engram/protocol';
import type { Locator, Page } from 'playwright-core';
import type { PlaywrightFrame } from './frame.js';

/** A gesture that takes longer may be waiting for an element that has left. */
const STALL_MS = 150;
/** How many times that is checked, in a new document, before the gesture is abandoned. */
const STALLS_ALLOWED = 10;
const DRAG_STEPS = 6;
/** Libraries start a drag only once the pointer has moved a little. */
const DRAG_THRESHOLD = 12;

/**
 * The runtime has just made Playwright's checks, and its guard is armed. A second round would take two more frames, and
 * would run overlay handlers, whose clicks the guard would cancel. So `dismissOverlays` runs those beforehand.
 */
const CHECKED = { force: true, noWaitAfter: true, timeout: 0 } as const;

type Options = typeof CHECKED & { signal: AbortSignal };

/** Playwright knows the space bar and the keypad, whose location is 3, by their codes. */
function nameOf({ key, code, location }: Key): string {
  return location === 3 || key === ' ' ? code : key;
}

export class PlaywrightInput implements Input {
  readonly #page: Page;
  readonly #main: () => PlaywrightFrame;
  readonly #onInput: () => void;

  /** `onInput` is called just before each gesture. */
  constructor(page: Page, main: () => PlaywrightFrame, onInput: () => void) {
    this.#page = page;
    this.#main = main;
    this.#onInput = onInput;
  }

  move(call: Call, point: Point, on?: InputTarget): Promise<void> {
    return this.#send(
      call,
      on,
      async (locator, options, mark) => locator.hover({ ...options, ...(await positionOf(point, locator, mark, on)) }),
      () => this.#page.mouse.move(point.x, point.y),
    );
  }

  click(call: Call, point: Point, { button, count, on }: Parameters<Input['click']>[2] = {}): Promise<void> {
    const how = { button, clickCount: count };
    return this.#send(
      call,
      on,
      async (locator, options, mark) =>
        locator.click({ ...options, ...how, ...(await positionOf(point, locator, mark, on)) }),
      () => this.#page.mouse.click(point.x, point.y, how),
    );
  }

  async drag(call: Call, from: Point, destination: () => Promise<Point | undefined>): Promise<void> {
    const { mouse } = this.#page;
    await this.#sendDirectly(call, () => mouse.move(from.x, from.y).then(() => mouse.down()));
    try {
      await this.#sendDirectly(call, () => mouse.move(from.x + DRAG_THRESHOLD, from.y, { steps: 2 }));
      const to = await destination();
      if (to)
        await this.#sendDirectly(call, () =>
          mouse.move(to.x, to.y, { steps: DRAG_STEPS }).then(() => mouse.move(to.x, to.y)),
        );
    } finally {
      await this.#main().unlessDetached(call, mouse.up());
    }
  }

  async type(call: Call, pasted: string, keyed: string, on?: InputTarget): Promise<void> {
    const { keyboard } = this.#page;
    const field = on && (on.frame as PlaywrightFrame).mark?.exact ? on : undefined;
    if (pasted !== '')
      await this.#send(
        call,
        field,
        (locator, options) => locator.fill(pasted, options),
        () => keyboard.insertText(pasted),
      );
    if (keyed !== '') await this.#sendDirectly(call, () => keyboard.type(keyed));
  }

  press(call: Call, chord: string): Promise<void> {
    const { held, key } = parseChord(chord, process.platform === 'darwin');
    const { keyboard } = this.#page;
    // Playwright knows only the keys of the US layout.
    const isForeign = held.length === 0 && key.code === '';
    return this.#sendDirectly(call, () =>
      isForeign ? keyboard.type(key.key) : keyboard.press([...held, key].map(nameOf).join('+')),
    );
  }

  async #sendDirectly(call: Call, send: () => Promise<void>): Promise<void> {
    call.check();
    this.#onInput();
    await this.#main().unlessDetached(call, send());
  }

  /** Playwright's result does not prove that the page got the gesture, so the guard is asked. */
  async #send(
    call: Call,
    on: InputTarget | undefined,
    through: (locator: Locator, options: Options, mark: ElementMark) => Promise<void>,
    sendDirectly: () => Promise<void>,
  ): Promise<void> {
    const frame = on?.frame as PlaywrightFrame | undefined;
    const [mark, locator] = [frame?.mark, on && frame?.marked(on.label)];
    if (!on || !frame || !mark || !locator) return this.#sendDirectly(call, sendDirectly);
    call.check();
    this.#onInput();
    const sending = new AbortController();
    const sent = frame.unlessDetached(call, through(locator, { ...CHECKED, signal: sending.signal }, mark));
    try {
      for (let stalls = 0; ; ) {
        const outcome = await orStall(sent);
        if (outcome === undefined) return;
        const fate = await frame.markStatus(call, mark);
        if (fate === 'gone' || (fate === 'heard' && outcome === DETACHED)) return;
        // Playwright refused it, as it does a partial number in a number field, and the guard is still armed.
        if (fate === 'waiting' && outcome === DETACHED) return await this.#sendDirectly(call, sendDirectly);
        if (fate === 'unknown' && (outcome === DETACHED || ++stalls > STALLS_ALLOWED)) throw mayHaveMissed(on.label);
      }
    } catch (error) {
      // A gesture may close its own page or frame.
      if (!frame.native.isDetached() || call.signal.aborted) throw error;
    } finally {
      sent.catch(() => {});
      sending.abort();
    }
  }
}

function orStall<T>(work: Promise<T>): Promise<T | 'stalled'> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, STALL_MS, 'stalled');
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Playwright's options for where on the element to point. A frame may be scaled, so there that is worked out on the page. */
async function positionOf(
  point: Point,
  locator: Locator,
  { pointer }: ElementMark,
  on: InputTarget | undefined,
): Promise<object> {
  const isFramed = (on?.frame as PlaywrightFrame | undefined)?.native.parentFrame();
  const box = isFramed && pointer ? await locator.boundingBox({ timeout: STALL_MS * STALLS_ALLOWED }) : undefined;
  const position =
    box && pointer ? { x: point.x - box.x - pointer.border.x, y: point.y - box.y - pointer.border.y } : pointer?.offset;
  return { position, scroll: 'none' };
}
