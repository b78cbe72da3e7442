// Notes which timeouts are pending.
// A debounce, a delayed screen or a late hydration shows in no request and no mutation until it happens.

export interface Pending {
  /** Time until the last short timer is due: of all, of those set since the last gesture, and of those set before any. */
  any: number;
  gesture: number;
  startup: number;
  /** Of the gesture's, those that are short enough to be waited out on every new step. */
  brief: number;
  /** Of those that typing set, and that are due within a second. */
  typing: number;
  /** The same for timers of up to ten seconds. */
  long: number;
}

/** Longer timers mostly hide a toast or end a session. */
const SHORT_MS = 2500;
const BRIEF_MS = 1200;
/** A debounce is set as the input is handled, and is short. */
const DEBOUNCE = { setWithinMs: 50, longestMs: 1000 };
const LONG_MS = 10_000;
/** A timer set again this soon after its like has run is a clock or a poll. */
const LOOP_GAP_MS = 1000;
/** On a busy machine a timer runs late. One that is later than this belongs to a clock that has been stopped. */
const LATEST_MS = 1000;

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
  const unrun = new Map<unknown, Timer>();
  const lastRun = new Map<number, Timer>();
  let firstGesture = Infinity;
  let lastGesture = -1;
  let typedAt = -Infinity;
  let sweepAt = 64;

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
      if (delay < 5 || delay > LONG_MS) return id;
      const setAt = now();
      if (pending.size < 32 || pending.size > sweepAt) sweep(setAt + 1);
      const before = lastRun.get(delay);
      const follows = before && setAt - before.setAt - delay < LOOP_GAP_MS && lastGesture < before.setAt + delay;
      const streak = follows ? before.streak + (before.callback === args[0] ? 2 : 1) : 0;
      const isDebounce = setAt - typedAt < DEBOUNCE.setWithinMs && delay <= DEBOUNCE.longestMs;
      const timer = { setAt, delay, callback: args[0], streak, isDebounce };
      pending.set(id, timer);
      if (streak < 2 && delay <= SHORT_MS && (isDebounce || (lastGesture >= 0 && setAt - lastGesture < SHORT_MS))) {
        unrun.set(id, timer);
        // Timers of one delay run in order, so the page's own callback needs no wrapper.
        apply(original, self, [() => unrun.delete(id), args[1]]);
      }
      return id;
    },
  });
  window.clearTimeout = new Proxy(window.clearTimeout, {
    apply(original, self, args) {
      pending.delete(args[0]);
      unrun.delete(args[0]);
      return apply(original, self, args);
    },
  });

  const typed = (event: Event): void => {
    if ((event as InputEvent).inputType) typedAt = now();
  };
  const gestured = (): void => {
    typedAt = -Infinity;
    lastGesture = now();
    if (firstGesture > lastGesture) firstGesture = lastGesture;
  };
  const answer = (): void => {
    if (pending.size + unrun.size === 0) return;
    const time = now();
    sweep(time - 2);
    const left: Pending = { any: 0, gesture: 0, brief: 0, startup: 0, typing: 0, long: 0 };
    for (const [id, { setAt, delay }] of unrun) if (time > setAt + delay + LATEST_MS) unrun.delete(id);
    for (const { setAt, delay, streak, isDebounce } of [...pending.values(), ...unrun.values()]) {
      if (streak >= 2) continue;
      const ms = Math.max(setAt + delay + 2 - time, 1);
      const short = delay <= SHORT_MS;
      const gesture = short && lastGesture >= 0 && setAt >= lastGesture;
      const applies = {
        long: true,
        typing: isDebounce,
        any: short,
        gesture,
        brief: gesture && delay <= BRIEF_MS,
        startup: short && setAt < firstGesture,
      };
      for (const kind of ['any', 'gesture', 'brief', 'startup', 'typing', 'long'] as const)
        if (applies[kind] && ms > left[kind]) left[kind] = ms;
    }
    dispatchEvent(new Answer(`${channel}:answer`, { detail: stringify(left) }));
  };
  return { input: typed, [`${channel}:gesture`]: gestured, [`${channel}:ask`]: answer };
}
