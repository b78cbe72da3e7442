// Identifies a node by where it stands to a step's element, and finds it again.

import type { Part } from '@engram/protocol';
import { isWorded, shortDigest } from '@engram/protocol/text';
import { isGenerated, markupName } from '../read/icons.js';
import { looksClickable, nameOf } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { isControl } from '../read/roles.js';
import { isRendered } from '../read/visibility.js';
import { columnOf } from '../structure/columns.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { isBlank } from './hit-test.js';

/** These say how a node looks at the moment, and not which one it is. */
const PASSING_ATTRIBUTE = /^(?:class|style|fill|stroke|tabindex|aria-(?!label$).*)$/;

export function hasWords(node: Element): boolean {
  return isWorded(textIn(node, 3));
}

/** The node and its ancestors that lie below `scope`, innermost first. */
export function branchOf(node: Element, scope: Element): Element[] {
  const line = lineage(node);
  return line.slice(0, line.indexOf(scope));
}

/** The innermost element that holds both. With no element, it is the page. */
export function scopeOf(element: Element | undefined, node: Element): Element {
  return (element && closest(element, (at) => contains(at, node))) ?? document.documentElement;
}

function markOf(node: Element, scope: Element): string {
  // A wrapper's words are mostly its record's data, and a page's are everything.
  const column = hasWords(node) && !closest(node, isControl) && !looksClickable(node) ? columnOf(node) : undefined;
  const shown = (at: Element): string =>
    isBlank(at) ? markupName(at) : at === node ? (column ?? nameOf(at)) : hasWords(at) ? '' : nameOf(at);
  const names = branchOf(node, scope).map((at) => `${at.localName} ${shown(at)}`);
  const [kind = ''] = scope.matches('html,body') ? [] : scope.classList;
  return shortDigest([...names, scope.localName, isGenerated(kind) ? '' : kind].join(' > '));
}

/** The classes and attributes of a node and of its wrappers. */
export function traitsOf(node: Element, scope: Element): string[] {
  return branchOf(node, scope).flatMap(({ classList, attributes }) => [
    ...[...attributes].flatMap(({ name, value }) =>
      PASSING_ATTRIBUTE.test(name) || (name === 'id' && isGenerated(value)) ? [] : `${name}=${value}`,
    ),
    ...classList,
  ]);
}

function nodesMarked(scope: Element, { tag, mark }: Part): Element[] {
  return [scope, ...queryAll(CSS.escape(tag), scope)].filter(
    (node) => node.localName === tag && (isRendered(node) || tag === 'area') && markOf(node, scope) === mark,
  );
}

/** Look-alikes with words between them belong to different records, whose order may change. */
export function standInARow(nodes: Element[]): boolean {
  const range = document.createRange();
  range.setStartAfter(nodes[0] as Element);
  range.setEndBefore(nodes.at(-1) as Element);
  return !isWorded(String(range));
}

/** `lasts` says whether the node had a trait before the pointer came. `rivals` are the nodes with its mark, itself included. */
export function describePart(
  element: Element | undefined,
  node: Element,
  lasts: (trait: string) => boolean,
): { part: Part; rivals: Element[] } {
  const scope = scopeOf(element, node);
  const part: Part = { up: element && branchOf(element, scope).length, tag: node.localName, mark: markOf(node, scope) };
  const rivals = nodesMarked(scope, part);
  if (rivals.length < 2) return { part, rivals };
  const common = new Set(rivals.flatMap((rival) => (rival === node ? [] : traitsOf(rival, scope))));
  const own = traitsOf(node, scope).find((trait) => !common.has(trait) && lasts(trait));
  if (own !== undefined) part.trait = shortDigest(own);
  else part.place = { index: rivals.indexOf(node), count: rivals.length };
  return { part, rivals };
}

/** `undefined` unless exactly one node fits. */
export function findPart(element: Element | undefined, part: Part): Element | undefined {
  const { up, trait, place = { index: 0, count: 1 } } = part;
  const scope = up === undefined ? document.documentElement : element && lineage(element)[up];
  if (!scope) return undefined;
  const found = nodesMarked(scope, part).filter(
    (node) => trait === undefined || traitsOf(node, scope).map(shortDigest).includes(trait),
  );
  return found.length === place.count ? found[place.index] : undefined;
}
