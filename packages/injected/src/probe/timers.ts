// Notes which timeouts are pending.
// A debounce, a delayed screen or a late hydration shows in no request and no mutation until it happens.

import { THRESHOLDS, type TimerWork } from '@engram/protocol';
import { BlurTimers } from './blur.js';
import { owedTimers } from './owed-timers.js';

interface Timer {
  setAt: number;
  delay: number;
  callback: unknown;
  /** How many timers of this delay ran just before it, with no gesture between. */
  streak: number;
  isDebounce: boolean;
}

/** Gives the listeners that it needs on the window. */
export function watchTimers(channel: string): Record<string, (event: Event) => void> {
  const now = performance.now.bind(performance);
  // Taken now, before the page can replace them.
  const [Answer, stringify, apply] = [CustomEvent, JSON.stringify, Reflect.apply];
  const pending = new Map<unknown, Timer>();
  /** The timers that a step may wait for, until they have really run. */
  const awaited = new Map<unknown, Timer>();
  const lastRun = new Map<number, Timer>();
  const blurTimers = new BlurTimers();
  let firstGesture = Infinity;
  let lastGesture = -1;
  let typedAt = -Infinity;
  let sweepAt = 64;
  let hadInput = false;
  const owed = owedTimers(now, () => hadInput);

  const sweep = (time: number): void => {
    for (const [id, timer] of pending) {
      if (timer.setAt + timer.delay > time) continue;
      pending.delete(id);
      if (lastRun.size > 200) lastRun.clear();
      lastRun.set(timer.delay, timer);
    }
    sweepAt = pending.size * 2 + 64;
  };

  window.setTimeout = new Proxy(window.setTimeout, {
    apply(original, self, args) {
      const id = apply(original, self, args);
      const delay = typeof args[1] === 'number' ? Math.round(args[1]) : 0;
      blurTimers.add(id, delay, (callback) => apply(original, self, [callback, args[1]]));
      owed.set(id, delay, false);
      if (delay < THRESHOLDS.shortestTimer || delay > THRESHOLDS.longTimer) return id;
      const setAt = now();
      if (pending.size < 32 || pending.size > sweepAt) sweep(setAt + 1);
      const before = lastRun.get(delay);
      const follows =
        before && setAt - before.setAt - delay < THRESHOLDS.repeatGap && lastGesture < before.setAt + delay;
      const streak = follows ? before.streak + (before.callback === args[0] ? 2 : 1) : 0;
      const isDebounce = setAt - typedAt < THRESHOLDS.debounceSetWithin && delay <= THRESHOLDS.debounce;
      const timer = { setAt, delay, callback: args[0], streak, isDebounce };
      pending.set(id, timer);
      if (
        streak < 2 &&
        delay <= THRESHOLDS.timer &&
        (isDebounce || (lastGesture >= 0 && setAt - lastGesture < THRESHOLDS.timer))
      ) {
        awaited.set(id, timer);
        // Timers of one delay run in order, so the page's own callback needs no wrapper.
        apply(original, self, [() => awaited.delete(id), args[1]]);
      }
      return id;
    },
  });
  window.setInterval = new Proxy(window.setInterval, {
    apply(original, self, args) {
      const id = apply(original, self, args);
      owed.set(id, typeof args[1] === 'number' ? args[1] : 0, true);
      return id;
    },
  });
  // Either function clears either kind of timer.
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    window[name] = new Proxy(window[name], {
      apply(original, self, args) {
        pending.delete(args[0]);
        awaited.delete(args[0]);
        blurTimers.delete(args[0]);
        owed.clear(args[0]);
        return apply(original, self, args);
      },
    });
  }

  window.requestAnimationFrame = new Proxy(window.requestAnimationFrame, {
    apply(original, self, args) {
      const id = apply(original, self, args);
      blurTimers.add(-id, 0, (callback) => apply(original, self, [callback]));
      return id;
    },
  });

  const onInput = (event: Event): void => {
    hadInput ||= event.isTrusted;
    if ((event as InputEvent).inputType) typedAt = now();
    blurTimers.noteEdit(event);
  };
  const onAnyInput = (): void => {
    hadInput = true;
  };
  const onGesture = (): void => {
    onAnyInput();
    typedAt = -Infinity;
    lastGesture = now();
    if (firstGesture > lastGesture) firstGesture = lastGesture;
  };
  const onQuery = (): void => {
    const blurTimer = blurTimers.isPending;
    const owedTimer = owed.has();
    if (pending.size + awaited.size === 0 && !blurTimer && !owedTimer) return;
    const time = now();
    sweep(time - 2);
    for (const [id, { setAt, delay }] of awaited) if (time > setAt + delay + THRESHOLDS.lateTimer) awaited.delete(id);
    const kinds: Partial<Record<TimerWork, boolean>> = { blurTimer, owedTimer };
    for (const { setAt, delay, streak, isDebounce } of [...pending.values(), ...awaited.values()]) {
      if (streak >= 2) continue;
      const isShort = delay <= THRESHOLDS.timer;
      const isGestures = isShort && lastGesture >= 0 && setAt >= lastGesture;
      kinds.longTimer = true;
      kinds.timer ||= isShort;
      kinds.startupTimer ||= isShort && setAt < firstGesture;
      kinds.gestureTimer ||= isGestures;
      kinds.briefGestureTimer ||= isGestures && delay <= THRESHOLDS.briefTimer;
      kinds.debounce ||= isDebounce;
    }
    dispatchEvent(new Answer(`${channel}:answer`, { detail: stringify(kinds) }));
  };
  // An outside agent marks no gestures.
  return {
    ...blurTimers.listeners,
    input: onInput,
    pointerdown: onAnyInput,
    [`${channel}:gesture`]: onGesture,
    [`${channel}:timers`]: onQuery,
  };
}
