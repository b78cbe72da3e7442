// What a page shows, as plain data. `extract` learns and runs its recipes on this, and never on the DOM.
import type { Handle } from '../messages/messages.js';

/** The mark of the open tab, the current page or the label of the checked radio button. No class is spelled so. */
export const CHOSEN = 'is chosen';

export type Content = Part | string;

/** A visible element. */
export interface Part {
  tag: string;
  parts?: Content[];
  /** What its markup calls it: classes, test id, `itemprop` and the like. */
  marks?: string[];
  /**
   * `tool`: a button. `around`: the site's header, menus or footer. `busy`: it says that it is loading.
   * `term`: markup makes it a label. `item`: markup makes it one of a list.
   */
  role?: 'tool' | 'around' | 'dialog' | 'busy' | 'term' | 'item' | 'field';
  /** Its rank, if it is a heading. */
  heading?: number;
  /** Its `aria-label`, `alt` or `title`. */
  name?: string;
  /** A field's label, or a `data-label`. */
  label?: string;
  /** What its picture is called, if it has no name. */
  icon?: string;
  href?: string;
  src?: string;
  /** The `datetime` of a `time`. */
  date?: string;
  /** A digest of an icon's drawing. */
  drawing?: string;
  checked?: boolean;
  inline?: true;
  struck?: true;
  /** It is there for screen readers only. */
  unseen?: true;
  /** Its children stand side by side. For a CSS grid, this is the number of columns. */
  across?: number;
  table?: TableContent;
  /** The frame that it shows. Its content is put in `parts`. */
  frame?: Handle;
  /** Set if its rows or children are only a stretch of a longer list. */
  window?: VirtualWindow;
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
  /** The page has made room for many more. */
  spaced?: true;
}

export interface PageSnapshot {
  body: Part;
  title: string;
  lang: string;
  /** Some of it is in a closed shadow root. */
  sealed: boolean;
}

/** Calls `visit` for the part and every part below it, those in tables too. */
export function eachPart(part: Part, visit: (part: Part) => void): void {
  visit(part);
  for (const child of part.parts ?? []) if (typeof child !== 'string') eachPart(child, visit);
  for (const row of part.table?.rows ?? [])
    for (const cell of row) if (cell && typeof cell !== 'string') eachPart(cell, visit);
}
