// Recognises a virtualised list, which renders only the records near its viewport.
import type { VirtualWindow } from '@engram/protocol/snapshot';
import { PAGER_LABEL } from '@engram/protocol/words';
import { lastingHandleOf } from '../handles.js';
import { memo } from '../memo.js';
import { boxOf, styleOf } from '../read/visibility.js';
import { closest, lineage, queryAll } from '../tree.js';

const MOST_RENDERED = 500;
const LEVELS = 5;

const textLength = memo((element: Element): number => element.textContent?.replace(/\s+/g, '').length ?? 0);

const hasPager = memo((): boolean =>
  queryAll('a,button').some((control) =>
    PAGER_LABEL.test(control.getAttribute('aria-label') ?? control.textContent ?? ''),
  ),
);

function scrollerOver(list: Element): Element | undefined {
  const overflows = (at: Element): boolean => at.scrollHeight > at.clientHeight + 1;
  const page = document.scrollingElement ?? document.documentElement;
  return closest(list, (at) => overflows(at) && (at === page || styleOf(at).overflowY !== 'visible'));
}

/** The height that other content takes, above and below the list in `outer`. It is not space reserved for more records. */
function heightAround(list: Element, outer: Element): number {
  const { top, bottom } = boxOf(list);
  const chain = lineage(list);
  return chain
    .slice(0, chain.indexOf(outer))
    .flatMap((at) => [...(at.parentElement?.children ?? [])].filter((other) => other !== at && textLength(other) > 0))
    .map(boxOf)
    .reduce((sum, box) => sum + (box.bottom <= top + 1 || box.top >= bottom - 1 ? box.bottom - box.top : 0), 0);
}

/** `items` are the list's rows or children. `declared` is how many its markup says that it has. */
export function windowOf(list: Element, items: Element[], declared = 0): VirtualWindow | undefined {
  // A paginated table declares the rows of all its pages.
  const total = declared > items.length && !hasPager() ? declared : undefined;
  if (!total && (items.length < 3 || items.length > MOST_RENDERED)) return undefined;
  const boxes = items.map(boxOf);
  const extent = Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
  const isTall = (height: number): boolean => height > extent * 1.25 + 100;
  const tall = lineage(list)
    .slice(0, LEVELS)
    .find((at) => isTall(at.scrollHeight));
  const hasSpareRoom =
    tall &&
    !tall.matches('html,body') &&
    textLength(tall) < textLength(list) * 1.3 + 100 &&
    isTall(tall.scrollHeight - heightAround(list, tall));
  if (!total && !hasSpareRoom) return undefined;
  const scroller = scrollerOver(tall ?? list);
  if (!total && (!scroller || extent < Math.min(scroller.clientHeight, innerHeight) * 0.5)) return undefined;
  const origin = scroller ? (scroller === document.scrollingElement ? 0 : boxOf(scroller).top) - scroller.scrollTop : 0;
  return {
    scroller: scroller && lastingHandleOf(scroller),
    tops: boxes.map(({ top }) => Math.round(top - origin)),
    total,
    ...(hasSpareRoom && tall.scrollHeight > extent * 3 && { spaced: true }),
  };
}
