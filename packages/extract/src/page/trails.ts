// Where each part stands: under which headings, and inside what.

import type { Part } from '@engram/protocol/content';
import { isTool, textOf } from '@engram/protocol/content';
import { formOf } from '../words.js';
import { childrenOf, isMarked, isPart, perPart, piecesOf } from './parts.js';

export interface Heading {
  text: string;
  /** From 1 to 6 as in markup, then `TITLE` and `LEAD_IN`. */
  rank: number;
}

export interface Trail {
  /** Nearest first. */
  headings: Heading[];
  /** Those of its ancestors, nearest first. */
  marks: string[];
  around: boolean;
  busy: boolean;
}

/** A caption, a legend, a label or a title that is no heading element. */
const TITLE = 7;
/** A few plain words just before a list. */
export const LEAD_IN = 8;
const HEADER = /(?:^|[_-])(?:header|heading|head|title|titlebar)$/i;
const LONGEST_HEADING = 120;

export const NOWHERE: Trail = { headings: [], marks: [], around: false, busy: false };

function firstHeading(part: Part): Part | undefined {
  const first = part.parts?.find(textOf);
  return part.heading ? part : isPart(first) ? firstHeading(first) : undefined;
}

/** A figure is a heading only for its large type, and ends no section. A year may be a real one. */
export function isFigure(text: string): boolean {
  return /^(?:number|money|percent)$/.test(formOf(text)) && !/^(?:19|20)\d\d$/.test(text);
}

/** The heading that a part is, or is only a wrapper for. */
function headingAt(part: Part, next: Part | undefined): Heading | undefined {
  if (part.role === 'item' || part.role === 'around' || part.table || (part.parts?.length ?? 0) > 8) return undefined;
  const inner = firstHeading(part);
  const isHeader = /^(?:header|hgroup|caption|legend|summary)$/.test(part.tag) || isMarked(part, HEADER);
  const leadsIn = next !== undefined && (next.table !== undefined || /^(?:ul|ol|dl|table)$/.test(next.tag));
  if (!inner && !isHeader && !leadsIn) return undefined;
  const pieces = piecesOf(part);
  const text = textOf((inner ? piecesOf(inner)[0] : pieces[0]) ?? '');
  if (!text || text.length > LONGEST_HEADING || (isTool(part) && part.tag !== 'summary')) return undefined;
  if (inner) {
    const rank = isFigure(text) ? TITLE : (inner.heading as number);
    return isHeader || textOf(inner) === textOf(part) ? { text, rank } : undefined;
  }
  if (isHeader) return { text, rank: TITLE };
  return pieces.length === 1 && !/\d/.test(text) ? { text, rank: LEAD_IN } : undefined;
}

/** For each part below `root`, but for those in a table's cells. */
export const trailsIn = perPart((root): Map<Part, Trail> => {
  const trails = new Map<Part, Trail>();
  const visit = (part: Part, outer: Trail): void => {
    const isNamed =
      part !== root && part.name && (part.table || (part.parts?.length && !part.inline) || part.frame !== undefined);
    const own: Trail = {
      headings: isNamed ? [{ text: part.name as string, rank: TITLE }, ...outer.headings] : outer.headings,
      marks: part.marks ? [...part.marks, ...outer.marks].slice(0, 40) : outer.marks,
      around: outer.around || part.role === 'around',
      busy: outer.busy || part.role === 'busy',
    };
    trails.set(part, own);
    let trail = own;
    const children = childrenOf(part);
    for (const [index, child] of children.entries()) {
      const heading = headingAt(child, children[index + 1]);
      // A heading is in force until the next of its rank. A title ends only its own siblings.
      const kept = trail.headings.filter(
        (other) => !heading || other.rank < heading.rank || (other.rank >= TITLE && own.headings.includes(other)),
      );
      visit(child, heading ? { ...own, headings: kept } : trail);
      if (heading) trail = { ...own, headings: [heading, ...kept] };
      else if (trail.headings[0]?.rank === LEAD_IN && trail !== own)
        trail = { ...own, headings: trail.headings.slice(1) };
    }
  };
  visit(root, NOWHERE);
  return trails;
});

export function trailOf(part: Part | undefined, root: Part): Trail {
  return (part && trailsIn(root).get(part)) ?? NOWHERE;
}
