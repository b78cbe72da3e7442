// A script can nest elements more deeply than a recursive walk can go.
import { childrenOf } from '../tree.js';

/** From this depth on, a snapshot is `flattened`. The browser's own parser does much the same at 512. */
export const DEEPEST = 150;
/** A part with no more levels than this keeps its structure, wherever it lies. */
const TALLEST_KEPT = 20;

function tallBelow(top: Element): Set<Element> {
  const all: { element: Element; height: number; parent?: { height: number } }[] = [{ element: top, height: 0 }];
  for (const parent of all) for (const element of childrenOf(parent.element)) all.push({ element, height: 0, parent });
  for (const { height, parent } of all.toReversed()) if (parent) parent.height = Math.max(parent.height, height + 1);
  return new Set(all.flatMap(({ element, height }) => (height > TALLEST_KEPT ? element : [])));
}

/** The parts, with each element that has many levels below it replaced by its own parts, and so on down. */
export function flattened<T>(
  top: Element,
  parts: (T | Element)[],
  open: (wrapper: Element) => (T | Element)[],
): (T | Element)[] {
  const tall: ReadonlySet<unknown> = tallBelow(top);
  const flat: (T | Element)[] = [];
  const left = parts.toReversed();
  while (left.length > 0) {
    const part = left.pop() as T | Element;
    if (tall.has(part)) for (const inner of open(part as Element).toReversed()) left.push(inner);
    else flat.push(part);
  }
  return flat;
}
