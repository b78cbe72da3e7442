/** What the structure rules ask of a page's elements. The DOM answers lazily, in the page, and a snapshot in Node. */
export interface Tree<E> {
  tagOf(element: E): string;
  /** Its classes, and whatever else its markup calls it. */
  marksOf(element: E): readonly string[];
  childrenOf(element: E): E[];
  textOf(element: E): string;
  /** It shows a number, a date or the like, and not words. */
  isValue(element: E): boolean;
}
