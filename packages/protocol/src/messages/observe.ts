// The messages between Node and the page for `observe`, and for the refs in an outline.

import type { LocatorTree } from '../locator/tree.js';
import type { Action } from '../target/actions.js';
import type { Target } from '../target/target.js';
import type { Handle } from './messages.js';

export type DefaultAction = Extract<Action, 'click' | 'fill' | 'select' | 'check' | 'uncheck' | 'upload'>;

export interface ObserveIntent {
  text: string;
  /** Texts that were quoted, or given as variables. */
  given: string[];
  /** The terms that the enclosing `iframe` elements match. No other text of an outer frame is sent to an inner one. */
  frameTerms?: string[];
}

export interface ScoredElement {
  handle: Handle;
  /** From 0 to 1. */
  score: number;
}

export interface ScoredFrame extends ScoredElement {
  advert: boolean;
  /** The intent's terms that the `iframe` element or its owners have. */
  terms: string[];
}

/** Digests of a frame's usable elements, from the least sensitive to change to the most. */
export interface Fingerprint {
  /** Its controls and their owners, in any order. */
  label: string;
  /** The same, in order. */
  position: string;
  /** All that its outline shows, and the date. */
  content: string;
  /** Which of its toggles are on. Empty if none is. */
  toggles: string;
}

/** What surrounded an element when it was seen. */
export interface ElementContext {
  /** A digest of where it was and where it led. */
  location: string;
  /** Digests of its record's text, or else of the texts around it. */
  texts: string[];
}

export interface ElementIdentity {
  handle: Handle;
  target: Target;
  /** What must still hold beyond the target. `markup` is a digest, for an element that only its own node identifies. */
  proof: ElementContext & { markup?: string };
}

export interface InspectedElement extends ElementIdentity {
  defaultAction: DefaultAction;
  /** Whether the target finds this element and no other. */
  sound: boolean;
  /** CSS that matches only this element, within its frame. */
  locator: LocatorTree;
}

/** The element behind an outline's ref, which is still the one that was shown. */
export interface VerifiedElement extends ElementIdentity {
  /** Absent for what is plain text or disabled. */
  defaultAction?: DefaultAction;
}
