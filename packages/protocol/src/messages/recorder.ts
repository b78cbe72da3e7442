// What the injected script reports while an agent is being recorded.

import type { PageContent } from '../screens/content.js';
import type { ScreenFacts } from '../screens/step-screen.js';
import type { Action } from '../target/actions.js';
import type { ClickOffset, Spot } from '../target/spot.js';
import type { Description, Handle, LonePress } from './messages.js';
import type { PageStatus, StatusMessage } from './status.js';
import type { GestureData } from './writes.js';

/** Something that was done to the page. Its elements were described before the page could react. */
export interface Gesture {
  /** A later gesture with this id replaces this one: a press became a drag, or more was typed. */
  id: number;
  action: Action;
  handle?: Handle;
  /** Absent for the page itself, and where an earlier gesture with this id has given it. */
  element?: Description;
  to?: Description;
  /** Where on or beside each the pointer was. Empty if the usual point reaches the same node. */
  spot?: Spot;
  toSpot?: Spot;
  offset?: ClickOffset;
  /** The page showed that it took the drag. */
  moves?: true;
  lonePress?: LonePress | false;
  /** The toggle did not change before the next gesture. */
  unchanged?: boolean;
  /** Other boxes were ticked along with its own. */
  ticksOthers?: true;
  /** Why no step would reproduce it, as a clause about the agent. That matters unless it is dropped as noise. */
  flaw?: string;
  /** The page listens for it: on an element `near` it, or only `far` off, on the document or the app's root. */
  heard?: 'near' | 'far';
  /** The button is still down, so it may yet come to nothing, or become a drag. */
  isDown?: boolean;
  /** The field's whole text, the options' labels, the key, the way to scroll, or the files' names. */
  values?: string[];
  /** The `value` of each chosen option. */
  codes?: string[];
  /** The field is for a password, a code or a card. */
  secret?: boolean;
  byKey?: boolean;
  /** The key was pressed in a field while it offered suggestions. */
  chooses?: boolean;
  /** What the field held before, unless that was selected or erased. */
  kept?: string;
  /** For a click: `focus` only enters a field, and `plain` is on something that nothing marks as clickable. */
  sort?: 'focus' | 'plain';
  /** For a click or a key: the ids of the gestures whose fields still hold their values. */
  intactFields?: number[];
  /** What a write that follows may carry. */
  data?: GestureData;
  /** The dialog or banner that holds the element. */
  overlay?: Overlay;
  /** A digest of the page's headings just before. */
  headings?: string;
  /** The DOM has not changed since the gesture before. */
  still?: boolean;
  /** Its element came into the page after the last gesture. */
  isNew?: boolean;
  /** Its element is the button of a section that was collapsed. */
  unfolds?: boolean;
  seen?: Sighting;
}

/** What the agent could see just before a gesture. */
export interface Sighting {
  content: PageContent;
  /** Absent if there is no element, or it is in the site's menus. */
  facts?: ScreenFacts;
  /** What the field held before anything was typed in it. */
  held?: string;
}

/** A dialog or a banner that lies over the page. */
export interface Overlay {
  handle: Handle;
  /** Digests of its words, and separately of those with a digit, which vary more. */
  words: string[];
  figures: string[];
  /** It has appeared since the last click or key, which may have opened it. */
  prompted: boolean;
  /** It reads as a question to decide, or as a notice about cookies and the like. */
  tone?: 'question' | 'notice';
}

export type RecorderEvent =
  | { kind: 'gesture'; gesture: Gesture }
  /** The gesture turned out to be nothing. */
  | { kind: 'cancelled'; id: number }
  /** The gesture's overlay has disappeared. */
  | { kind: 'dismissed'; id: number }
  /** The page's messages have changed, or it has a new document. */
  | { kind: 'status'; status: PageStatus }
  /** Something was done that no step can repeat. `id` is the gesture that it was part of, if any. */
  | { kind: 'unsupported'; why: string; id?: number }
  /** `wentBack` says whether it was one step back in the tab's history. It never rejects. */
  | { kind: 'goto'; url: string; wentBack?: Promise<boolean> }
  | { kind: 'reload' }
  /** The tab's document is about to give way to another, or to another route. */
  | { kind: 'leaving'; seen: Sighting }
  /** A script is moving through the tab's history. */
  | { kind: 'traversal' }
  /** A document has been parsed. */
  | { kind: 'parsed' };

/** A report that is `scripted` directly follows a console call, whose stack tells whose script it was. */
export type RecorderMessage = RecorderEvent & { scripted?: boolean; top: boolean };

/** The state of a page after a task's last step. */
export interface FinalPageState {
  headings: string;
  still: boolean;
  /**
   * Texts that have appeared since the last gesture, each with the words in its line that deny something. One that is
   * `alone` is all that has changed, and one that is `around` is in a header or a menu.
   */
  fresh: { text: string; sort: 'outcome' | 'alone' | 'record' | 'around' | 'other'; denials: string[] }[];
  messages: StatusMessage[];
  asksPassword: boolean;
}

/** A line that a page should show: all of `texts`, and most of the words whose digests are given. */
export interface ExpectedLine {
  texts: string[];
  words: string[];
}
