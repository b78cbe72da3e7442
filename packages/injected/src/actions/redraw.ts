// A click may be answered by a timer or at the end of a fade. Until then the old screen and its look-alikes stay.
import { THRESHOLDS } from '@engram/protocol';
import { withoutTimes } from '@engram/protocol/text';
import { pendingTimers } from '../probe/client.js';
import { ANY_CONTROL } from '../read/roles.js';
import { fieldState } from '../read/state.js';
import { contains, queryAll } from '../tree.js';

const MAX_PARTS = 300;

let baseline: { parts: Map<Element, string>; isDeferred: boolean } | undefined;
/** When each was first seen. It stays until its last event, since that is when a page goes on. */
const fades = new Map<Animation, number>();

/** The visible controls and headings, each with what it holds. */
function partsNow(): Map<Element, string> {
  const shown = (selector: string, read: (part: Element) => string): [Element, string][] =>
    queryAll(selector)
      .slice(0, MAX_PARTS)
      .flatMap((part) => (part.checkVisibility() ? [[part, read(part)] as [Element, string]] : []));
  return new Map([
    ...shown(ANY_CONTROL, () => ''),
    ...shown('input,select,textarea', fieldState),
    ...shown('h1,h2,h3,legend', (heading) => withoutTimes(heading.textContent ?? '')),
  ]);
}

/** Whether a short animation is running on something that holds one of the elements. */
export function isFading(elements: Element[]): boolean {
  const now = performance.now();
  for (const animation of document.getAnimations()) {
    const isShort = Number(animation.effect?.getComputedTiming().endTime) <= THRESHOLDS.animation;
    if (animation.playState !== 'running' || !isShort || fades.has(animation)) continue;
    fades.set(animation, now);
    for (const type of ['finish', 'cancel']) animation.addEventListener(type, () => fades.delete(animation));
  }
  for (const [animation, seenAt] of fades) if (now - seenAt > THRESHOLDS.animation) fades.delete(animation);
  return [...fades.keys()].some(({ effect }) => {
    const { target } = (effect ?? {}) as Partial<KeyframeEffect>;
    return target && elements.some((element) => element !== target && contains(target, element));
  });
}

/** Call as a gesture ends. */
export function watchRedraw(): void {
  baseline = { parts: partsNow(), isDeferred: false };
  redrawState();
}

export function stopWatchingRedraw(): void {
  baseline = undefined;
}

/** Compares the page with its state at `watchRedraw`. A toast that comes, or a dialog that goes, has replaced nothing. */
export function redrawState(): { fading: boolean; redrawn: boolean } {
  if (!baseline) return { fading: false, redrawn: false };
  const [before, now] = [baseline.parts, partsNow()];
  const fading = isFading([...before.keys()]);
  baseline.isDeferred ||= fading || pendingTimers().gestureTimer === true;
  const isRewritten = [...before].some(([part, held]) => (now.get(part) ?? held) !== held);
  const isReplaced =
    [...before.keys()].some((part) => !part.checkVisibility()) && [...now.keys()].some((part) => !before.has(part));
  return { fading, redrawn: baseline.isDeferred && (isRewritten || isReplaced) };
}
