// The walk of the rendered tree that makes a snapshot. A `SnapshotReader` says what is kept of each element.
import type { Content, Part } from '@engram/protocol/snapshot';
import { childrenOf } from '../tree.js';
import { basePart, safeText } from './part.js';
import { type CachedStyle, styleIn } from './styles.js';

/** From this depth on, wrappers are left out, since a script can nest more deeply than a recursive walk can go. */
const DEEPEST = 150;
/** A part with no more levels than this keeps its structure, wherever it lies. */
const TALLEST_KEPT = 20;

export interface SnapshotReader {
  isRead(visit: Visit): boolean;
  /** An element's texts and child elements. */
  nodesOf(element: Element): (string | Element)[];
  /** Fills in the part, or drops it. The walk goes below the element only if this asks for its children. */
  describe(part: Part, visit: Visit): Part | undefined;
}

/** A child of an element. An element that is left out has no content, and a text has no element. */
interface WalkedChild {
  content: Content | undefined;
  element?: Element;
}

function tallBelow(top: Element): Set<Element> {
  const all: { element: Element; height: number; parent?: { height: number } }[] = [{ element: top, height: 0 }];
  for (const parent of all) for (const element of childrenOf(parent.element)) all.push({ element, height: 0, parent });
  for (const { height, parent } of all.toReversed()) if (parent) parent.height = Math.max(parent.height, height + 1);
  return new Set(all.flatMap(({ element, height }) => (height > TALLEST_KEPT ? element : [])));
}

/** The walk, at one element. */
export class Visit {
  readonly element: Element;
  readonly #reader: SnapshotReader;
  readonly #parent: Visit | undefined;
  readonly #depth: number;
  #style: CachedStyle | undefined;

  constructor(reader: SnapshotReader, element: Element, parent?: Visit) {
    [this.element, this.#reader, this.#parent] = [element, reader, parent];
    this.#depth = parent ? parent.#depth + 1 : 1;
  }

  get style(): CachedStyle {
    this.#style ??= styleIn(this.#parent?.style, this.element);
    return this.#style;
  }

  into(child: Element): Visit {
    return new Visit(this.#reader, child, this);
  }

  part(): Part | undefined {
    return this.#reader.isRead(this) ? this.#reader.describe(basePart(this.element), this) : undefined;
  }

  /** If the tree is too deep, each tall child is replaced by its own children, with its text as parts. */
  children(): WalkedChild[] {
    const tall = this.#depth < DEEPEST ? undefined : tallBelow(this.element);
    const children: WalkedChild[] = [];
    const left: (Content | Element)[] = this.#reader.nodesOf(this.element).toReversed();
    for (let next = left.pop(); next !== undefined; next = left.pop()) {
      if (typeof next === 'string' || !('nodeType' in next)) children.push({ content: next });
      else if (!tall?.has(next)) children.push({ content: this.into(next).part(), element: next });
      else if (this.#reader.isRead(new Visit(this.#reader, next)))
        for (const node of this.#reader.nodesOf(next).toReversed()) {
          if (typeof node !== 'string') left.push(node);
          else if (node.trim()) left.push({ tag: next.localName, parts: [safeText(node) ?? ''] });
        }
    }
    return children;
  }
}
