// A script can nest elements more deeply than a recursive walk can go.
import type { Content } from '@engram/protocol/snapshot';
import { childrenOf } from '../tree.js';
import { safeText } from './part.js';

/** From this depth on, wrappers are left out. The browser's own parser does much the same at 512. */
const DEEPEST = 150;
/** A part with no more levels than this keeps its structure, wherever it lies. */
const TALLEST_KEPT = 20;

function tallBelow(top: Element): Set<Element> {
  const all: { element: Element; height: number; parent?: { height: number } }[] = [{ element: top, height: 0 }];
  for (const parent of all) for (const element of childrenOf(parent.element)) all.push({ element, height: 0, parent });
  for (const { height, parent } of all.toReversed()) if (parent) parent.height = Math.max(parent.height, height + 1);
  return new Set(all.flatMap(({ element, height }) => (height > TALLEST_KEPT ? element : [])));
}

export function isNode(child: Content | Element): child is Element {
  return typeof child === 'object' && 'nodeType' in child;
}

/** What `nodesOf` gives. If the tree is too deep, each tall child is replaced by its own nodes, with its text as parts. */
export function childrenAt(
  depth: number,
  element: Element,
  nodesOf: (element: Element) => (string | Element)[],
  isRead: (wrapper: Element) => boolean,
): (Content | Element)[] {
  if (depth < DEEPEST) return nodesOf(element);
  const tall = tallBelow(element);
  const flat: (Content | Element)[] = [];
  const left: (Content | Element)[] = nodesOf(element).toReversed();
  for (let next = left.pop(); next !== undefined; next = left.pop()) {
    if (!isNode(next) || !tall.has(next)) flat.push(next);
    else if (isRead(next))
      for (const node of nodesOf(next).toReversed()) {
        if (typeof node !== 'string') left.push(node);
        else if (node.trim()) left.push({ tag: next.localName, parts: [safeText(node) ?? ''] });
      }
  }
  return flat;
}
