// XPath that follows the page's present markup: from an element down to something in it.
import { columnHeader, isUnderHeader, matchesPattern, textEquals, xpathString } from '@engram/protocol/locator';
import { squash } from '@engram/protocol/text';
import { isCell, TABLE } from '../structure/tables.js';
import { closest, queryAll } from '../tree.js';
import { kindCss, kindPattern } from './patterns.js';

export function satisfies(element: Element, predicate: string): boolean {
  return document.evaluate(predicate, element, null, XPathResult.BOOLEAN_TYPE).booleanValue;
}

export const isOfKind = (element: Element): string => matchesPattern(kindPattern(element));

/** True of this cell of any row. It goes by its index if it has no header, or once that is gone. */
function isSameCell(cell: Element): string {
  const index = [...(cell.parentNode as ParentNode).children].indexOf(cell);
  const table = closest(cell, TABLE);
  const header = table && queryAll('tr,[role=row]', table)[0]?.children[index];
  const text = header?.matches('th,thead td,[role=columnheader]') ? header.textContent?.trim() : undefined;
  const atIndex = `count(preceding-sibling::*)=${index}`;
  if (!text || !satisfies(cell, isUnderHeader(text))) return atIndex;
  return `${isUnderHeader(text)} or (not(${columnHeader(text)}) and ${atIndex})`;
}

/** Its kind, with its index if a sibling is of that kind. A cell goes by its column, unless `anyCell`. */
function childStep(element: Element, anyCell: boolean): string {
  if (isCell(element) || element.matches('td,th')) return anyCell ? '*' : `*[${isSameCell(element)}]`;
  const css = kindCss(element);
  const alike = [...(element.parentNode as ParentNode).children].filter((sibling) => sibling.matches(css));
  return `*[${isOfKind(element)}]${alike.length > 1 ? `[${alike.indexOf(element) + 1}]` : ''}`;
}

/** `undefined` if it would cross into a shadow root, which XPath cannot. */
export function pathBetween(outer: Element, inner: Element, anyCell = false): string | undefined {
  if (!outer.contains(inner)) return undefined;
  const steps: string[] = [];
  for (let at = inner; at !== outer; at = at.parentElement as Element) steps.unshift(childStep(at, anyCell));
  return ['self::*', ...steps].join('/');
}

/** Compares `text` where the element has it now: in one text node, in an attribute, or as its whole content. */
function hasOwnText(element: Element, text: string): string {
  const node = [...element.childNodes].find((child) => child instanceof Text && squash(child.data) === text);
  if (node) return `text()[${textEquals({ text: node.textContent as string })}]`;
  const attribute = ['aria-label', 'alt', 'value', 'title'].find(
    (name) => squash(element.getAttribute(name) ?? '') === text,
  );
  return attribute
    ? `@${attribute}=${xpathString(element.getAttribute(attribute) as string)}`
    : textEquals({ text: element.textContent ?? '' });
}

/** True of `outer` for as long as the element in the place of `inner` shows exactly `text`. */
export function hasTextAt(outer: Element, inner: Element, text: string): string | undefined {
  // The path through any cell is cheap, and spares most rows the search for a header.
  const paths = new Set([true, false].map((anyCell) => pathBetween(outer, inner, anyCell)));
  if (paths.has(undefined)) return undefined;
  return [...paths].map((path) => `${path}[${hasOwnText(inner, text)}]`).join(' and ');
}
