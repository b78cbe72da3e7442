// What `observe` asks of a page.

import type {
  Fingerprint,
  Handle,
  InspectedElement,
  ObserveIntent,
  ScoredElement,
  ScoredFrame,
} from '@engram/protocol';
import { elementOf, handleOf } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { confirmation } from '../read/confirmation.js';
import { mask } from '../read/secret-fields.js';
import { messages } from '../recorder/status-messages.js';
import { rescan } from '../tree.js';
import { fingerprint, inAdvert } from './fingerprint.js';
import { inspect, reidentify } from './identity.js';
import { rank, standingOf, termsMetBy } from './rank.js';
import { contexts, verifyRef } from './refs.js';
import { isInPlay, useOf } from './usable.js';

export const observeApi = {
  /** The frames that are in play, each with what its place adds to the score of all that it holds. */
  activeFrames: (wish: ObserveIntent | null): ScoredFrame[] =>
    queryByRole('iframe')
      .filter(isInPlay)
      .map((frame) => ({
        handle: handleOf(frame),
        score: standingOf(frame),
        advert: inAdvert(frame),
        terms: wish ? termsMetBy(frame, wish) : [],
      })),

  rank(wish: ObserveIntent | null, most: number): ScoredElement[] {
    rescan();
    return rank(wish, most);
  },

  fingerprint(judging: boolean): Fingerprint {
    rescan();
    return fingerprint(judging);
  },

  isUsable(handle: Handle): boolean {
    const element = elementOf(handle);
    return element !== undefined && useOf(element) !== undefined;
  },

  inspect: (handles: Handle[], given: string[]): (InspectedElement | null)[] =>
    handles.map((handle) => inspect(handle, given) ?? null),

  reidentify,
  contexts,
  verifyRef,

  /** `status` is that of the document's response, or 0 if it had none. */
  glance(): { title: string; status: number; messages: string[] } {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const said = messages();
    return {
      title: mask(document.title),
      status: load?.responseStatus ?? 0,
      messages: said.length > 0 ? said : confirmation(),
    };
  },

  /** Whether each is still in the page as what it was, if only hidden. */
  areAttached: (handles: Handle[]): boolean[] => handles.map((handle) => elementOf(handle) !== undefined),
};
