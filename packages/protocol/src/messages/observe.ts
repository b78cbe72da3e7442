// What Node and the page say to each other about the actions that a page offers.

import type { LocatorTree } from '../locator/tree.js';
import type { Action } from '../target/actions.js';
import type { Target } from '../target/target.js';
import type { Handle } from './messages.js';

/** What a control is for. */
export type DefaultAction = Extract<Action, 'click' | 'fill' | 'select' | 'check' | 'uncheck' | 'upload'>;

/** What an intent asks for. */
export interface ObserveIntent {
  text: string;
  /** Texts that were quoted, or given as variables. */
  given: string[];
  /** Those of its terms that the `iframe` elements around this frame answer to. A frame is told no other text of theirs. */
  outer?: string[];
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

/** Digests of what a frame offers, from the most forgiving to the least. */
export interface Fingerprint {
  /** Its controls and their owners, in any order. */
  label: string;
  /** The same, in order. */
  position: string;
  /** Its text and the date as well. */
  content: string;
}

/** What must still be true of an element, beyond its target, for it to be the very one that was seen. */
export interface IdentityProof {
  /** A digest of where it stands and where it leads. */
  location: string;
  /** Digests of the texts that say what it acts on. */
  texts: string[];
  /** For an element that no target singles out: a digest of its markup. Only the same node will do. */
  markup?: string;
}

export interface ElementIdentity {
  handle: Handle;
  target: Target;
  proof: IdentityProof;
}

export interface InspectedElement extends ElementIdentity {
  defaultAction: DefaultAction;
  /** Whether the target finds this element and no other. */
  sound: boolean;
  /** CSS that matches only this element, within its frame. */
  locator: LocatorTree;
}

/** What stood around an element when a reader was shown it. */
export interface ElementContext {
  /** A digest of where it stood and where it led. */
  location: string;
  /** Digests of the words of its record, or else of the texts around it. */
  texts: string[];
}

/** An element that a reader has pointed at, and that is still what they were shown. */
export interface VerifiedElement extends ElementIdentity {
  /** Absent for what is plain text or disabled. */
  defaultAction?: DefaultAction;
}
