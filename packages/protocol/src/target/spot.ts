/** Where the pointer goes, when the usual point of a step's element would not reach the handlers that the agent reached. */
export interface Spot {
  /** The node to point at, if it is not the element itself. */
  part?: Part;
  /** The place in that node's box, from 0 to 1 on each axis. */
  position?: { x: number; y: number };
  /** A digest of what lay at the position, where no markup shows it: a canvas's pixels, or an image map's area. */
  picture?: string;
  /** Nothing suggested that the part has an action of its own, so on a page without it the usual point will do. */
  optional?: true;
}

/** A node in or beside an element that no target could name: a star, an icon, a shape, a row's padding. */
export interface Part {
  /** How many levels above the element the search starts. Absent for a step with no element, which searches the page. */
  up?: number;
  tag: string;
  /** A digest of what it shows, and of the nodes that lead to it. */
  mark: string;
  /** What told it from others with that mark: the digest of a class or an attribute, or else its place among them. */
  trait?: string;
  place?: { index: number; count: number };
}

/** A flow has no way to say "the middle", and this lies within an element of any size. */
export const CORNER_OFFSET: ClickOffset = { x: 4, y: 4 };

/** A click as a Recorder flow has it: in pixels from its node's corner, in a window of that size. */
export interface ClickOffset {
  x: number;
  y: number;
  viewport?: { width: number; height: number };
}
