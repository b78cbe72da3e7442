// What `observe` asks of a page.
import type { Fingerprint, Handle, OutlineNode, Rated, RatedFrame, Sighting, Wish } from '@engram/protocol';
import { elementOf, handleOf, scrub } from '../handles.js';
import { membersOf } from '../match/candidates.js';
import { confirmation } from '../outline/confirmation.js';
import { legible } from '../outline/legible.js';
import { snapshot } from '../outline/snapshot.js';
import { messages } from '../recorder/notices.js';
import { rescan } from '../tree.js';
import { bearings, claim } from './bearings.js';
import { fingerprint, inAdvert } from './fingerprint.js';
import { recognise, sight } from './identity.js';
import { isInPlay, useOf } from './offers.js';
import { standingOf, survey, termsMetBy } from './survey.js';

export const observeApi = {
  /** The frames that are in play, each with what its place adds to the score of all that it holds. */
  framesInPlay: (wish: Wish | null): RatedFrame[] =>
    membersOf('iframe')
      .filter(isInPlay)
      .map((frame) => ({
        handle: handleOf(frame),
        score: standingOf(frame),
        advert: inAdvert(frame),
        terms: wish ? termsMetBy(frame, wish) : [],
      })),

  survey(wish: Wish | null, most: number): Rated[] {
    rescan();
    return survey(wish, most);
  },

  fingerprint(judging: boolean): Fingerprint {
    rescan();
    return fingerprint(judging);
  },

  isUsable(handle: Handle): boolean {
    const element = elementOf(handle);
    return element !== undefined && useOf(element) !== undefined;
  },

  sight: (handles: Handle[], given: string[]): (Sighting | null)[] =>
    handles.map((handle) => sight(handle, given) ?? null),

  recognise,
  bearings,
  claim,

  /** `status` is that of the document's response, or 0 if it had none. */
  glance(): { title: string; status: number; messages: string[] } {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const said = messages();
    return {
      title: scrub(document.title),
      status: load?.responseStatus ?? 0,
      messages: said.length > 0 ? said : confirmation(),
    };
  },

  legibleSnapshot(): { title: string; nodes: OutlineNode[]; judged: string; born: number } {
    rescan();
    return { title: scrub(document.title), nodes: legible(snapshot()), judged: '', born: performance.timeOrigin };
  },

  /** Whether each is still in the page as what it was, if only hidden. */
  areThere: (handles: Handle[]): boolean[] => handles.map((handle) => elementOf(handle) !== undefined),
};
