// Which elements are headings, and how far each one applies.
import { HEADER_CLASS } from '../words/markup.js';
import type { Tree } from './tree.js';

/** The level of a caption, a legend or another title that is not a heading element. It ranks below `h6`. */
export const TITLE_LEVEL = 7;
/** The level of a few plain words just before a list. They apply to that list alone. */
export const LEAD_IN_LEVEL = 8;

export interface Heading<E> {
  element: E;
  level: number;
}

export interface HeadingTree<E> extends Pick<Tree<E>, 'tagOf' | 'marksOf'> {
  /** The heading element that holds the first text, and may be `element` itself. A header is worth a longer search. */
  firstHeading(element: E, isHeader: boolean): Heading<E> | undefined;
  /** Whether the element shows nothing but that heading and the tools that go with one. */
  showsOnly(element: E, heading: E): boolean;
}

/** The heading that an element is, or only wraps. It applies to the siblings after the element. */
export function headingAt<E>(tree: HeadingTree<E>, element: E, isBeforeList = false): Heading<E> | undefined {
  const isHeader =
    /^(?:header|hgroup|caption|legend|summary)$/.test(tree.tagOf(element)) ||
    tree.marksOf(element).some((mark) => HEADER_CLASS.test(mark));
  const inner = tree.firstHeading(element, isHeader);
  if (inner) return isHeader || inner.element === element || tree.showsOnly(element, inner.element) ? inner : undefined;
  return isHeader || isBeforeList ? { element, level: isHeader ? TITLE_LEVEL : LEAD_IN_LEVEL } : undefined;
}

/** A heading applies until the next of its level, however deeply that is nested. Only a sibling ends a title. */
export function outlasts(earlier: { level: number }, later: { level: number }, isOuter: boolean): boolean {
  return earlier.level < later.level || (isOuter && earlier.level >= TITLE_LEVEL);
}

/** The headings that apply at each sibling, nearest first, given the heading that each is and those over their parent. */
export function headingsAlong<H extends { level: number }>(siblings: (H | undefined)[], outer: H[] = []): H[][] {
  let current = outer;
  return siblings.map((own) => {
    const over = own ? [own, ...current.filter((each) => outlasts(each, own, outer.includes(each)))] : current;
    current = !own && over !== outer && over[0]?.level === LEAD_IN_LEVEL ? over.slice(1) : over;
    return over;
  });
}
