// The page's side of `observe`, and of the refs in an outline.
import type { Handle } from '@engram/protocol';
import { elementOf } from '../handles.js';
import { confirmation } from '../read/confirmation.js';
import { notices } from '../read/messages.js';
import { mask } from '../read/secret-fields.js';
import { fingerprint } from './fingerprint.js';
import { inspect, reidentify } from './identity.js';
import { activeFrames, rank } from './rank.js';
import { contexts, verifyRef } from './refs.js';
import { defaultActionOf } from './usable.js';

export const observeApi = {
  activeFrames,
  rank,
  fingerprint,
  inspect,
  reidentify,
  contexts,
  verifyRef,

  isUsable(handle: Handle): boolean {
    const element = elementOf(handle);
    return element !== undefined && defaultActionOf(element) !== undefined;
  },

  /** `status` is that of the document's response, or 0 if it had none. */
  summary(): { title: string; status: number; messages: string[] } {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const shown = [...new Set(notices().map(({ text }) => text))];
    return {
      title: mask(document.title),
      status: load?.responseStatus ?? 0,
      messages: shown.length > 0 ? shown : confirmation(),
    };
  },

  /** Whether each is still in the page, even if hidden, and has not been reused for another record. */
  areAttached: (handles: Handle[]): boolean[] => handles.map((handle) => elementOf(handle) !== undefined),
};
