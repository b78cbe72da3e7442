// Sends gestures through locators, so that traces and reports show each one on its element.
import { type Call, withTimeout } from '@engram/base';
import { DETACHED, type Input, type InputTarget, mayHaveMissed } from '@engram/dom';
import { dragPointer, type KeyDefinition, type NetworkTracker, parseChord } from '@engram/dom/driver';
import { POLL_INTERVALS, type Point, TIMEOUTS } from '@engram/protocol';
import type { Locator } from 'playwright-core';
import type { PlaywrightFrame } from './frame.js';

const MAX_STALLS = TIMEOUTS.stalledGesture / POLL_INTERVALS.stalledGesture;

/**
 * The runtime has just made Playwright's checks, and its guard is armed. A second round would take two more frames, and
 * would run overlay handlers, whose clicks the guard would cancel. So `dismissOverlays` runs those beforehand.
 */
const CHECKED = { force: true, noWaitAfter: true, timeout: 0 } as const;

type LocatorGesture = (locator: Locator, options: typeof CHECKED & { signal: AbortSignal }) => Promise<void>;

/** Playwright knows the space bar and the keypad, whose location is 3, by their codes. */
function nameOf({ key, code, location }: KeyDefinition): string {
  return location === 3 || key === ' ' ? code : key;
}

/** Playwright's options for where on the element to point. A frame may be scaled, so there that is worked out on the page. */
async function positionOf(point: Point, locator: Locator, on: InputTarget | undefined): Promise<object> {
  const { mark, native } = (on as InputTarget).frame as PlaywrightFrame;
  const pointer = mark?.pointer;
  const box = native.parentFrame() && pointer && (await locator.boundingBox({ timeout: TIMEOUTS.stalledGesture }));
  const position = box
    ? { x: point.x - box.x - pointer.border.x, y: point.y - box.y - pointer.border.y }
    : pointer?.offset;
  return { position, scroll: 'none' };
}

export function playwrightInput(main: PlaywrightFrame, network: NetworkTracker): Input {
  const { mouse, keyboard } = main.native.page();

  async function sendDirectly(call: Call, gesture: () => Promise<void>): Promise<void> {
    call.check();
    network.noteInput();
    await main.unlessDetached(call, gesture());
  }

  /** Playwright's result does not prove that the page got the gesture, so the guard is asked. */
  async function send(
    call: Call,
    on: InputTarget | undefined,
    viaLocator: LocatorGesture,
    directly: () => Promise<void>,
  ): Promise<void> {
    const frame = on?.frame as PlaywrightFrame | undefined;
    const mark = frame?.mark;
    if (!on || !frame || !mark) return sendDirectly(call, directly);
    call.check();
    network.noteInput();
    const sending = new AbortController();
    const locator = frame.native.locator(mark.selector).describe(on.label);
    const sent = frame.unlessDetached(call, viaLocator(locator, { ...CHECKED, signal: sending.signal }));
    try {
      for (let stalls = 0; ; ) {
        const outcome = await withTimeout(sent, POLL_INTERVALS.stalledGesture, 'stalled');
        if (outcome === undefined) return;
        const status = await frame.markStatus(call, mark);
        if (status === 'gone' || (status === 'received' && outcome === DETACHED)) return;
        // Playwright refused it, as it does a partial number in a number field, and the guard is still armed.
        if (status === 'waiting' && outcome === DETACHED) return await sendDirectly(call, directly);
        if (status === 'unknown' && (outcome === DETACHED || ++stalls > MAX_STALLS)) throw mayHaveMissed(on.label);
      }
    } catch (error) {
      // A gesture may close its own page or frame.
      if (!frame.native.isDetached() || call.signal.aborted) throw error;
    } finally {
      sending.abort();
    }
  }

  return {
    move(call, point, on) {
      const hover: LocatorGesture = async (locator, options) =>
        locator.hover({ ...options, ...(await positionOf(point, locator, on)) });
      return send(call, on, hover, () => mouse.move(point.x, point.y));
    },

    async click(call, point, { button, count: clickCount, modifiers = [], on } = {}) {
      const click: LocatorGesture = async (locator, options) =>
        locator.click({ ...options, button, clickCount, ...(await positionOf(point, locator, on)) });
      try {
        for (const key of modifiers) await sendDirectly(call, () => keyboard.down(key));
        await send(call, on, click, () => mouse.click(point.x, point.y, { button, clickCount }));
      } finally {
        for (const key of modifiers) await main.unlessDetached(call, keyboard.up(key));
      }
    },

    async drag(call, from, destination) {
      await sendDirectly(call, () => mouse.move(from.x, from.y).then(() => mouse.down()));
      try {
        await dragPointer(from, destination, ({ x, y }, steps) =>
          sendDirectly(call, () => mouse.move(x, y, { steps })),
        );
      } finally {
        await main.unlessDetached(call, mouse.up());
      }
    },

    async type(call, pasted, keyed, on) {
      const field = on && (on.frame as PlaywrightFrame).mark?.exact ? on : undefined;
      network.noteInput(pasted + keyed);
      const fill: LocatorGesture = (locator, options) => locator.fill(pasted, options);
      if (pasted !== '') await send(call, field, fill, () => keyboard.insertText(pasted));
      if (keyed !== '') await sendDirectly(call, () => keyboard.type(keyed));
    },

    press(call, chord) {
      const { held, key } = parseChord(chord, process.platform === 'darwin');
      // Playwright knows only the keys of the US layout.
      if (held.length === 0 && key.code === '') return sendDirectly(call, () => keyboard.type(key.key));
      return sendDirectly(call, () => keyboard.press([...held, key].map(nameOf).join('+')));
    },
  };
}
