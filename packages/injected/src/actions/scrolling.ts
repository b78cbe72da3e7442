import type { Scrolled } from '@engram/protocol';
import { changes, nextFrame } from '../changes.js';
import { boxOf, hasVisibleBox, openModal, styleOf } from '../read/visibility.js';
import { tableOf } from '../structure/tables.js';
import { closest, contains, lineage, queryAll } from '../tree.js';

function page(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function scrolls(element: Element, sideways = false): boolean {
  const overflows = sideways
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
  return (
    overflows && (element === page() || /auto|scroll/.test(styleOf(element)[sideways ? 'overflowX' : 'overflowY']))
  );
}

function scrollersIn(scope: Element | undefined, sideways = false): Element[] {
  const area = (element: Element): number => element.clientWidth * element.clientHeight;
  return queryAll(':not(html,td,tr,a,button,input,option,span)', scope)
    .filter((element) => scrolls(element, sideways) && hasVisibleBox(element))
    .sort((a, b) => area(b) - area(a));
}

/** Has the lazy frames load as if they had been scrolled to. Says whether there were any. */
export function loadLazyFrames(): boolean {
  const frames = (queryAll('iframe[loading=lazy i]') as HTMLIFrameElement[]).filter(hasVisibleBox);
  for (const frame of frames) frame.loading = 'eager';
  return frames.length > 0;
}

/** The scroller of a list that renders only the records near its viewport, if `list` is one. */
export function isWindowed(list: Element): Element | undefined {
  const boxes = [...list.children].filter((child) => child.textContent?.trim()).map(boxOf);
  if (boxes.length < 2) return undefined;
  const rendered = boxes.reduce((sum, box) => sum + box.height, 0);
  const spread =
    boxes.reduce((most, box) => Math.max(most, box.bottom), -Infinity) -
    boxes.reduce((least, box) => Math.min(least, box.top), Infinity);
  const extent = Math.max(rendered, spread);
  const scroller = closest(list, (at) => scrolls(at)) ?? page();
  const holdsOnlyIt = (outer: Element): boolean =>
    (outer.textContent ?? '').length < (list.textContent ?? '').length * 1.3 + 100;
  const room = Math.max(
    ...lineage(list)
      .filter((at) => contains(scroller, at) && holdsOnlyIt(at))
      .map((at) => at.scrollHeight),
  );
  return scrolls(scroller) && room > extent * 1.25 + 100 && extent >= Math.min(scroller.clientHeight, innerHeight) * 0.5
    ? scroller
    : undefined;
}

/** The scrollers behind which there are records that the DOM does not hold. */
export function windowedScrollers(): Element[] {
  const lists = queryAll(':has(> :nth-child(3)):not(tr,select,svg,head)');
  const candidates = lists.filter((list) => list.childElementCount < 500 && hasVisibleBox(list));
  return [...new Set(candidates.flatMap((list) => isWindowed(list) ?? []))];
}

/** Scrolls to an offset, or on by the height of what is rendered. */
export async function scrollWindow(scroller: Element, to: number | 'next'): Promise<Scrolled> {
  const { version } = changes();
  const from = scroller.scrollTop;
  scroller.scrollTo({ top: to === 'next' ? from + scroller.clientHeight * 0.9 : to, behavior: 'instant' });
  const moved = scroller.scrollTop !== from;
  // The scroll event comes with the next frame.
  await nextFrame();
  return { from, moved, version: moved ? version : -1 };
}

/** The scroller of a grid that says that it has more columns than it has drawn. */
export function sidewaysScroller(): Element | undefined {
  const lacksColumns = (grid: Element): boolean => hasVisibleBox(grid) && tableOf(grid).isVirtual;
  const grid = queryAll('[aria-colcount]').find(lacksColumns);
  const cell =
    grid &&
    queryAll('[role=gridcell]', grid).findLast((each) => closest(each, (at) => at !== page() && scrolls(at, true)));
  return cell && closest(cell, (at) => scrolls(at, true));
}

/** As `scrollWindow`, along the other axis. Pinned columns may take up some of the width. */
export async function scrollSideways(scroller: Element, to: number | 'next'): Promise<Scrolled> {
  const { version } = changes();
  const from = scroller.scrollLeft;
  scroller.scrollTo({ left: to === 'next' ? from + scroller.clientWidth * 0.6 : to, behavior: 'instant' });
  const moved = scroller.scrollLeft !== from;
  await nextFrame();
  return { from, moved, version: moved ? version : -1 };
}

/** Scrolls the element into view, or its scroller, or the page, one way: by a screenful, or as in `down 300px`. */
export async function scroll(element: Element | undefined, how: string): Promise<void> {
  const [, way = how, pixels] = /^(\w+) (\d+)px$/.exec(how) ?? [];
  const sideways = way === 'left' || way === 'right';
  if (element && way === 'into view')
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  else {
    const modal = openModal();
    // A heading names the scroller that follows it.
    const near = lineage(element ?? page())
      .slice(0, -2)
      .flatMap((at) => (scrolls(at, sideways) ? at : (scrollersIn(at, sideways)[0] ?? [])))[0];
    const main =
      (modal && (scrolls(modal) ? modal : scrollersIn(modal, sideways)[0])) ??
      (scrolls(page(), sideways) ? page() : scrollersIn(undefined, sideways)[0]);
    const scroller = near ?? main ?? page();
    const stride = pixels ? Number(pixels) : (sideways ? scroller.clientWidth : scroller.clientHeight) * 0.8;
    const distance =
      { up: -stride, left: -stride, top: -scroller.scrollHeight, bottom: scroller.scrollHeight }[way] ?? stride;
    scroller.scrollBy({ [sideways ? 'left' : 'top']: distance, behavior: 'instant' });
  }
  await nextFrame();
}
