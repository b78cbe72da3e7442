// Goes into a page's frames. One that has crashed or frozen must not hold up a search of the others.
import type { Call } from '@engram/base';
import { type Blocked, type Handle, type Point, TIMEOUTS } from '@engram/protocol';
import { Condition } from '../driver/condition.js';
import { DETACHED, type Detached, type Frame } from '../driver/port.js';

/** A frame, and the way to it from the top. */
export interface FrameScope {
  frame: Frame;
  via?: { scope: FrameScope; iframe: Handle };
}

/** Whether one frame's document is answering. */
class HealthCheck {
  readonly #answered = new Condition();
  #isAsking = false;
  #isSilent = false;
  #isAlive = false;

  async passes(call: Call, frame: Frame): Promise<boolean> {
    if (!this.#isAsking) void this.#ask(call, frame);
    const limitMs = this.#isSilent ? TIMEOUTS.silentFrame : Math.min(TIMEOUTS.frame, call.remainingMs / 3);
    this.#isSilent = !(await this.#answered.until(call, () => !this.#isAsking, limitMs));
    return !this.#isSilent && this.#isAlive;
  }

  async #ask(call: Call, frame: Frame): Promise<void> {
    this.#isAsking = true;
    const ping = (): Promise<boolean> => frame.invoke(call, 'ping').then((answer) => answer !== DETACHED);
    // A document may have given way to the next just then.
    this.#isAlive = await ping()
      .then((isAlive) => isAlive || ping())
      .catch(() => false);
    this.#isSilent &&= !this.#isAlive;
    this.#isAsking = false;
    this.#answered.notify();
  }
}

const healthChecks = new WeakMap<Frame, HealthCheck>();

function isResponsive(call: Call, frame: Frame): Promise<boolean> {
  const check = healthChecks.get(frame) ?? new HealthCheck();
  healthChecks.set(frame, check);
  return check.passes(call, frame);
}

export async function enter(call: Call, scope: FrameScope, iframe: Handle): Promise<FrameScope | undefined> {
  const frame = await scope.frame.child(call, iframe);
  return frame && { frame, via: { scope, iframe } };
}

/** For a search of every frame: the `iframe` elements whose frames answer, each with its scope. They are asked together. */
export async function enterAll<T extends { handle?: Handle }>(
  call: Call,
  scope: FrameScope,
  iframes: readonly T[] | Detached,
): Promise<[T, FrameScope][]> {
  if (iframes === DETACHED) return [];
  const entered = iframes.map(async (iframe): Promise<[T, FrameScope][]> => {
    const inner = await enter(call, scope, iframe.handle as Handle);
    return inner && (await isResponsive(call, inner.frame)) ? [[iframe, inner]] : [];
  });
  return (await Promise.all(entered)).flat();
}

/** The main frame and every visible frame below it. */
export async function* scopesOf(call: Call, scope: FrameScope): AsyncGenerator<FrameScope> {
  yield scope;
  const iframes = scope.frame.hasChildren ? await scope.frame.invoke(call, 'frames') : DETACHED;
  for (const [, inner] of await enterAll(call, scope, iframes)) yield* scopesOf(call, inner);
}

/** Where a point in a frame lies on the page. */
export async function pagePoint(call: Call, scope: FrameScope, point: Point): Promise<{ point: Point } | Blocked> {
  if (!scope.via) return { point };
  const outer = await scope.via.scope.frame.invoke(call, 'throughFrame', scope.via.iframe, point);
  if (outer === DETACHED) return { how: 'blocked', why: 'gone' };
  return 'point' in outer ? pagePoint(call, scope.via.scope, outer.point) : outer;
}
