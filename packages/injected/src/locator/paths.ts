// The XPath from an element down to something in it.
import { roleOf } from '../read/roles.js';
import { isSameCell } from './columns.js';
import { cssOf, sortOf } from './css.js';
import { isSort, showing } from './xpath.js';

/** Its sort, with its place if a sibling is of that sort. In a row, that is its column, unless `anyCell`. */
function stepTo(element: Element, anyCell: boolean): string {
  if (/cell|header/.test(roleOf(element)) || element.matches('td,th'))
    return anyCell ? '*' : `*[${isSameCell(element)}]`;
  const css = cssOf(element);
  const fellows = [...(element.parentNode as ParentNode).children].filter((other) => other.matches(css));
  return `*[${isSort(sortOf(element))}]${fellows.length > 1 ? `[${fellows.indexOf(element) + 1}]` : ''}`;
}

/** `undefined` if it would cross into a shadow root, which XPath cannot. */
export function pathBetween(outer: Element, inner: Element, anyCell = false): string | undefined {
  if (!outer.contains(inner)) return undefined;
  const steps: string[] = [];
  for (let at = inner; at !== outer; at = at.parentElement as Element) steps.unshift(stepTo(at, anyCell));
  return ['self::*', ...steps].join('/');
}

/** True of `outer` for as long as `holder`, where it stands in it, shows `text`. */
export function holding(outer: Element, holder: Element, text: string): string | undefined {
  // The first is cheap, and spares most rows the search for a header.
  const paths = new Set([true, false].map((anyCell) => pathBetween(outer, holder, anyCell)));
  return paths.has(undefined) ? undefined : [...paths].map((path) => `${path}[${showing(holder, text)}]`).join(' and ');
}
