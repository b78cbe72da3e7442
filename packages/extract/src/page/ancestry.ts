// What is around each part: the headings that apply to it, and its ancestors' marks.

import { isTool, type Part, textOf } from '@engram/protocol/snapshot';
import { type HeadingTree, headingAt, headingsAlong, LEAD_IN_LEVEL, TITLE_LEVEL } from '@engram/protocol/structure';
import { formOf } from '../words.js';
import { childrenOf, isPart, memoByPart, PARTS, piecesOf } from './parts.js';

interface HeadingText {
  text: string;
  level: number;
}

export interface Ancestry {
  /** Nearest first. */
  headings: HeadingText[];
  /** Its own and its ancestors', nearest first. */
  marks: string[];
  /** It is in the site's boilerplate. */
  around: boolean;
  /** It, or an ancestor, is loading. */
  busy: boolean;
}

const MAX_HEADING_LENGTH = 120;

export const NO_ANCESTRY: Ancestry = { headings: [], marks: [], around: false, busy: false };

const HEADINGS: HeadingTree<Part> = {
  ...PARTS,
  // A BEM element such as `header__menu` is only a part of a header.
  marksOf: ({ marks = [] }) => marks.map((mark) => mark.slice(mark.lastIndexOf('_') + 1)),
  firstHeading(element, isHeader) {
    if (element.heading) return { element, level: element.heading };
    const first = element.parts?.find(textOf);
    return isPart(first) ? this.firstHeading(first, isHeader) : undefined;
  },
  showsOnly: (part, heading) => textOf(heading) === textOf(part),
};

/** A number is put in a heading element only for its large type, so it ends no section. A year may be a real heading. */
export function isFigure(text: string): boolean {
  return /^(?:number|money|percent)$/.test(formOf(text)) && !/^(?:19|20)\d\d$/.test(text);
}

/** The heading that a part is or wraps, if it can name the data under it. */
function leadingHeading(part: Part, next: Part | undefined): HeadingText | undefined {
  if (part.role === 'item' || part.role === 'around' || part.table || (part.parts?.length ?? 0) > 8) return undefined;
  const heading = headingAt(
    HEADINGS,
    part,
    next && (next.table !== undefined || /^(?:ul|ol|dl|table)$/.test(next.tag)),
  );
  if (!heading || (isTool(part) && part.tag !== 'summary')) return undefined;
  const pieces = piecesOf(heading.element);
  const text = textOf(pieces[0] ?? '');
  if (!text || text.length > MAX_HEADING_LENGTH) return undefined;
  if (heading.level === LEAD_IN_LEVEL && (pieces.length > 1 || /\d/.test(text))) return undefined;
  return { text, level: isFigure(text) ? TITLE_LEVEL : heading.level };
}

/** For each part below `root`, except those in a table's cells. */
export const ancestriesIn = memoByPart((root: Part): Map<Part, Ancestry> => {
  const ancestries = new Map<Part, Ancestry>();
  const visit = (part: Part, outer: Ancestry): void => {
    const isNamed =
      part !== root && part.name && (part.table || (part.parts?.length && !part.inline) || part.frame !== undefined);
    const own: Ancestry = {
      headings: isNamed ? [{ text: part.name as string, level: TITLE_LEVEL }, ...outer.headings] : outer.headings,
      marks: part.marks ? [...part.marks, ...outer.marks].slice(0, 40) : outer.marks,
      around: outer.around || part.role === 'around',
      busy: outer.busy || part.role === 'busy',
    };
    ancestries.set(part, own);
    const children = childrenOf(part);
    const leading = children.map((child, index) => leadingHeading(child, children[index + 1]));
    for (const [index, over] of headingsAlong(leading, own.headings).entries())
      visit(children[index] as Part, { ...own, headings: leading[index] ? over.slice(1) : over });
  };
  visit(root, NO_ANCESTRY);
  return ancestries;
});

export function ancestryOf(part: Part | undefined, root: Part): Ancestry {
  return (part && ancestriesIn(root).get(part)) ?? NO_ANCESTRY;
}
