// The frames whose controls can be used.
import type { Call } from '@engram/base';
import { DETACHED, enterAll, type Frame, type FrameScope } from '@engram/dom';
import type { ObserveIntent } from '@engram/protocol';

export interface FrameInPlay {
  scope: FrameScope;
  /** What the places of its `iframe` elements add to the score of all that it holds. */
  standing: number;
  advert: boolean;
  /** The intent's terms that those elements answer to. */
  terms: string[];
}

/** The main frame first. Each has had its closed shadow roots opened. */
export async function activeFrames(call: Call, main: Frame, wish?: ObserveIntent): Promise<FrameInPlay[]> {
  const frames: FrameInPlay[] = [{ scope: { frame: main }, standing: 0, advert: false, terms: [] }];
  for (const { scope, standing, advert, terms } of frames) {
    await scope.frame.pierceClosedRoots(call);
    const iframes = scope.frame.hasChildren ? await scope.frame.invoke(call, 'activeFrames', wish ?? null) : DETACHED;
    for (const [iframe, inner] of await enterAll(call, scope, iframes)) {
      frames.push({
        scope: inner,
        standing: standing + iframe.score,
        advert: advert || iframe.advert,
        terms: [...terms, ...iframe.terms],
      });
    }
  }
  return frames;
}
