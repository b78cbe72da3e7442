// What is around each part: the headings that apply to it, and its ancestors' marks.

import { isTool, type Part, TITLE_LEVEL, textOf } from '@engram/protocol/snapshot';
import { HEADER_CLASS } from '@engram/protocol/words';
import { formOf } from '../words.js';
import { childrenOf, isPart, memoByPart, piecesOf } from './parts.js';

interface Heading {
  text: string;
  /** From 1 to 6 as in markup, then `TITLE_LEVEL` and `LEAD_IN`. */
  rank: number;
}

export interface Ancestry {
  /** Nearest first. */
  headings: Heading[];
  /** Its own and its ancestors', nearest first. */
  marks: string[];
  /** It is in the site's boilerplate. */
  around: boolean;
  /** It, or an ancestor, is loading. */
  busy: boolean;
}

/** The rank of a few plain words just before a list. */
export const LEAD_IN = 8;
const MAX_HEADING_LENGTH = 120;

export const NO_ANCESTRY: Ancestry = { headings: [], marks: [], around: false, busy: false };

function firstHeading(part: Part): Part | undefined {
  const first = part.parts?.find(textOf);
  return part.heading ? part : isPart(first) ? firstHeading(first) : undefined;
}

/** A number is put in a heading element only for its large type, so it ends no section. A year may be a real heading. */
export function isFigure(text: string): boolean {
  return /^(?:number|money|percent)$/.test(formOf(text)) && !/^(?:19|20)\d\d$/.test(text);
}

/** A BEM element such as `header__menu` is only a part of a header. */
function hasHeaderClass({ marks = [] }: Part): boolean {
  return marks.some((mark) => HEADER_CLASS.test(mark.slice(mark.lastIndexOf('_') + 1)));
}

/** The heading that a part is, or only wraps. */
function headingAt(part: Part, next: Part | undefined): Heading | undefined {
  if (part.role === 'item' || part.role === 'around' || part.table || (part.parts?.length ?? 0) > 8) return undefined;
  const inner = firstHeading(part);
  const isHeader = /^(?:header|hgroup|caption|legend|summary)$/.test(part.tag) || hasHeaderClass(part);
  const leadsIn = next !== undefined && (next.table !== undefined || /^(?:ul|ol|dl|table)$/.test(next.tag));
  if (!inner && !isHeader && !leadsIn) return undefined;
  const pieces = piecesOf(part);
  const text = textOf((inner ? piecesOf(inner)[0] : pieces[0]) ?? '');
  if (!text || text.length > MAX_HEADING_LENGTH || (isTool(part) && part.tag !== 'summary')) return undefined;
  if (inner) {
    const rank = isFigure(text) ? TITLE_LEVEL : (inner.heading as number);
    return isHeader || textOf(inner) === textOf(part) ? { text, rank } : undefined;
  }
  if (isHeader) return { text, rank: TITLE_LEVEL };
  return pieces.length === 1 && !/\d/.test(text) ? { text, rank: LEAD_IN } : undefined;
}

/** For each part below `root`, except those in a table's cells. */
export const ancestriesIn = memoByPart((root: Part): Map<Part, Ancestry> => {
  const ancestries = new Map<Part, Ancestry>();
  const visit = (part: Part, outer: Ancestry): void => {
    const isNamed =
      part !== root && part.name && (part.table || (part.parts?.length && !part.inline) || part.frame !== undefined);
    const own: Ancestry = {
      headings: isNamed ? [{ text: part.name as string, rank: TITLE_LEVEL }, ...outer.headings] : outer.headings,
      marks: part.marks ? [...part.marks, ...outer.marks].slice(0, 40) : outer.marks,
      around: outer.around || part.role === 'around',
      busy: outer.busy || part.role === 'busy',
    };
    ancestries.set(part, own);
    let ancestry = own;
    const children = childrenOf(part);
    for (const [index, child] of children.entries()) {
      const heading = headingAt(child, children[index + 1]);
      // A heading applies until the next of its rank. A title replaces only a sibling title, and not an outer one.
      const kept = ancestry.headings.filter(
        (other) => !heading || other.rank < heading.rank || (other.rank >= TITLE_LEVEL && own.headings.includes(other)),
      );
      visit(child, heading ? { ...own, headings: kept } : ancestry);
      if (heading) ancestry = { ...own, headings: [heading, ...kept] };
      else if (ancestry.headings[0]?.rank === LEAD_IN && ancestry !== own)
        ancestry = { ...own, headings: ancestry.headings.slice(1) };
    }
  };
  visit(root, NO_ANCESTRY);
  return ancestries;
});

export function ancestryOf(part: Part | undefined, root: Part): Ancestry {
  return (part && ancestriesIn(root).get(part)) ?? NO_ANCESTRY;
}
