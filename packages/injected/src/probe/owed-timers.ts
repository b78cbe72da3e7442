// Notes the timers that input may have set off, any of which may yet send a write.
import { THRESHOLDS } from '@engram/protocol';

interface Timer {
  delay: number;
  /** `Infinity` for an interval. */
  dueAt: number;
  isOwed: boolean;
}

const SWEEP_AT = 200;

export interface OwedTimers {
  set(id: unknown, delay: number, repeats: boolean): void;
  clear(id: unknown): void;
  has(): boolean;
}

export function owedTimers(now: () => number, hadGesture: () => boolean): OwedTimers {
  const timers = new Map<unknown, Timer>();

  /** A clock that ran before any gesture sets its next timeout soon after the last, and outside any input's handler. */
  const continuesClock = (delay: number, time: number): boolean => {
    if (window.event instanceof UIEvent) return false;
    for (const [id, { delay: other, dueAt, isOwed }] of timers)
      if (!isOwed && other === delay && dueAt <= time + 1 && time - dueAt < THRESHOLDS.repeatGap)
        return timers.delete(id);
    return false;
  };

  return {
    set(id, delay, repeats) {
      if (!(delay >= THRESHOLDS.shortestTimer && delay <= THRESHOLDS.owedTimer)) return;
      const time = now();
      if (timers.size > SWEEP_AT)
        for (const [other, { dueAt }] of timers) if (time - dueAt > THRESHOLDS.repeatGap) timers.delete(other);
      const isOwed = hadGesture() && !continuesClock(delay, time);
      timers.set(id, { delay, dueAt: repeats ? Infinity : time + delay, isOwed });
    },
    clear(id) {
      // A clock may clear the timeout that has just run before it sets the next.
      const timer = timers.get(id);
      if (timer && timer.dueAt > now() + 1) timers.delete(id);
    },
    has() {
      const time = now() - THRESHOLDS.shortestTimer;
      for (const { isOwed, dueAt } of timers.values()) if (isOwed && dueAt > time) return true;
      return false;
    },
  };
}
