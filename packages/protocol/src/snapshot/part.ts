// What a page shows, as plain data. Every outline is made from it, and `extract` learns and runs its recipes on it.
import type { Handle } from '../messages/messages.js';

/** The mark of the open tab, the current page or the checked radio button's label. The space keeps it apart from any class. */
export const CHOSEN = 'is chosen';

export type Content = Part | string;

/** A visible element. */
export interface Part {
  tag: string;
  parts?: Content[];
  /** What its markup calls it: classes, test id, `itemprop` and the like. */
  marks?: string[];
  /**
   * `tool`: a button. `around`: boilerplate, such as the site's header, menus or footer. `busy`: it is loading.
   * `term`: markup makes it a label. `item`: markup makes it a record of a list. `field`: a form control.
   */
  role?: 'tool' | 'around' | 'dialog' | 'busy' | 'term' | 'item' | 'field';
  /** Its level, if it is a heading. */
  heading?: number;
  /** Its `aria-label`, `alt` or `title`. */
  name?: string;
  /** A field's label, or a `data-label`. */
  label?: string;
  /** The name of its icon, if it has no other name. */
  icon?: string;
  href?: string;
  src?: string;
  /** The `datetime` of a `time`. */
  date?: string;
  /** A digest of an icon's drawing. */
  drawing?: string;
  checked?: boolean;
  disabled?: true;
  inline?: true;
  struck?: true;
  /** It is there for screen readers only. */
  unseen?: true;
  /** Its children stand side by side. For a CSS grid, this is the number of columns. */
  across?: number;
  table?: TableContent;
  /** The frame that it shows. Its content is put in `parts`. */
  frame?: Handle;
  /** Set if it is a virtualised list, which renders only some of its rows or children. */
  window?: VirtualWindow;
  /** Only in an interactive snapshot, which has this in place of most of the above. */
  aria?: Aria;
}

/** An element as `act` knows it. */
export interface Aria {
  /** Empty for a mere wrapper. */
  role: string;
  name?: string;
  /** Set if it can be acted on. */
  handle?: Handle;
  /** `checked`, `disabled`, `clickable` and the like. */
  states?: string[];
  /** Page text that is not the name, such as `value` and `placeholder`. */
  details?: Record<string, string>;
  /** It is a wrapper whose content belongs together. */
  record?: true;
}

export interface TableContent {
  /** The headers over each column, outermost first. */
  columns: string[][];
  /** `null` stands where the cell to the left spans on. */
  rows: (Content | null)[][];
  /** How many of the last rows are its footer. */
  footer?: number;
}

export interface VirtualWindow {
  /** Absent if nothing can be scrolled. */
  scroller?: Handle;
  /** Where each row or child starts, in the scroller. */
  tops: number[];
  /** How many the page says that there are. */
  total?: number;
  /** The page has reserved space for many more. */
  spaced?: true;
}

export interface SnapshotOptions {
  /** For acting on the page, and not for reading data from it. */
  interactive?: boolean;
  /** With `interactive`: a sentence or a piece of code is one text, whatever inline elements it is made of. */
  sentences?: boolean;
}

export interface PageSnapshot {
  body: Part;
  title: string;
  lang: string;
  /** Some of it is in a closed shadow root. */
  sealed: boolean;
  /** Tells this document from the others that its frame has shown. */
  timeOrigin: number;
  /** In an interactive snapshot with no `sentences`, a digest of what a choice by content would rest on. */
  judged: string;
}

/** Calls `visit` for the part and every part below it, those in tables too. */
export function eachPart(part: Part, visit: (part: Part) => void): void {
  visit(part);
  for (const child of part.parts ?? []) if (typeof child !== 'string') eachPart(child, visit);
  for (const row of part.table?.rows ?? [])
    for (const cell of row) if (cell && typeof cell !== 'string') eachPart(cell, visit);
}
