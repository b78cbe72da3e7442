// Scrolls through a virtualised list, and joins the rows that it renders into one list.

import type { Call } from '@engram/base';
import { POLL_INTERVALS, TIMEOUTS } from '@engram/protocol';
import { type Content, eachPart, isLoading, type Part, textOf, type VirtualWindow } from '@engram/protocol/snapshot';
import { DETACHED, type Frame } from '../driver/port.js';

interface Row {
  content: Content | (Content | null)[];
  text: string;
  top: number;
}

function windowsIn(body: Part): Part[] {
  const found: Part[] = [];
  eachPart(body, (part) => part.window && found.push(part));
  return found;
}

/** In the order in which they are shown. A list that reuses its elements holds them in any order. */
function rowsOf({ table, parts = [], window }: Part): Row[] {
  return (window?.tops ?? [])
    .map((top, index) => {
      const content = (table?.rows ?? parts)[index] ?? '';
      return {
        content,
        top,
        text: [content]
          .flat()
          .map((cell) => textOf(cell ?? ''))
          .join('\n'),
      };
    })
    .sort((a, b) => a.top - b.top);
}

/** The rows that follow `last`. `undefined` if it is not among them, so that some may have been passed over. */
function after(last: Row, rows: Row[]): Row[] | undefined {
  const away = ({ top }: Row): number => Math.abs(top - last.top);
  const [anchor] = rows.filter(({ text }) => text === last.text).sort((a, b) => away(a) - away(b));
  return anchor && rows.slice(rows.indexOf(anchor) + 1);
}

async function allRows(
  call: Call,
  frame: Frame,
  list: Part,
  scroller: number,
): Promise<{ rows: Row[]; reachedEnd: boolean }> {
  /** Scrolls, and reads the rendered rows until `take` accepts them. */
  const scrollAndRead = async (to: number, take: (rows: Row[]) => Row[] | undefined): Promise<Row[] | undefined> => {
    if ((await frame.invoke(call, 'scrollWindow', scroller, to)) === DETACHED) return undefined;
    for (const started = performance.now(); ; ) {
      const [content, activity] = await Promise.all([
        frame.invoke(call, 'snapshot', {}),
        frame.invoke(call, 'activity', -1, 0),
      ]);
      if (content === DETACHED || activity === DETACHED) return undefined;
      const now = windowsIn(content.body).find(({ window, tag }) => window?.scroller === scroller && tag === list.tag);
      const isWaiting = !now || isLoading(now);
      const taken = isWaiting ? undefined : take(rowsOf(now));
      if (taken?.length) return taken;
      const timeoutMs = isWaiting || activity.pending.includes('timer') ? TIMEOUTS.rowsFetched : TIMEOUTS.rowsDrawn;
      if (performance.now() - started > timeoutMs) return taken;
      await frame.invoke(call, 'activity', activity.version, POLL_INTERVALS.busy);
    }
  };
  const shown = rowsOf(list);
  const height = (shown.at(-1)?.top ?? 0) - (shown[0]?.top ?? 0);
  const rows = await scrollAndRead(0, (first) => ((first[0]?.top ?? 0) < Math.max(height, 600) ? first : undefined));
  // The rest of the call needs some time too, since it may accept a partial list.
  while (rows?.length && call.remainingMs > call.timeoutMs * 0.2) {
    const last = rows.at(-1) as Row;
    const more = await scrollAndRead(last.top, (next) => after(last, next));
    if (!more?.length) return { rows, reachedEnd: more !== undefined };
    rows.push(...more);
  }
  return { rows: rows ?? shown, reachedEnd: false };
}

/** A list is incomplete if it declares more rows, or has left room for more, and scrolling did not bring them. */
function isWhole(rows: Row[], { total, spaced, tops }: VirtualWindow): boolean {
  return total === undefined ? rows.length > tops.length || !spaced : rows.length >= total;
}

/** Completes each virtualised list in `body`, and restores its scroll position. */
export async function unroll(call: Call, frame: Frame, body: Part): Promise<void> {
  for (const list of windowsIn(body)) {
    const window = list.window as VirtualWindow;
    const { scroller } = window;
    const start = scroller === undefined ? undefined : await frame.invoke(call, 'scrollOffset', scroller);
    if (scroller === undefined || typeof start !== 'number') continue;
    const { rows, reachedEnd } = await allRows(call, frame, list, scroller);
    await frame.invoke(call, 'scrollWindow', scroller, start);

    const contents = rows.map(({ content }) => content);
    if (list.table) list.table.rows = [...(contents as Content[][]), ...list.table.rows.slice(window.tops.length)];
    else list.parts = contents as Content[];
    if (reachedEnd && isWhole(rows, window)) list.window = undefined;
  }
}
