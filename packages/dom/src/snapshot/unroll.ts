// Scrolls through a virtualised list, and joins the rows that it renders into one list.

import type { Call } from '@engram/base';
import { type Handle, POLL_INTERVALS, TIMEOUTS } from '@engram/protocol';
import { type Content, eachPart, isLoading, type Part, textOf, type VirtualWindow } from '@engram/protocol/snapshot';
import { DETACHED, type Driver, type Frame } from '../driver/port.js';
import { poll } from '../wait/poll.js';
import type { WorkTracker } from '../wait/work-tracker.js';

interface VirtualRow {
  /** A table's row has no cell for a column that was not drawn just then. */
  content: Content | (Content | null | undefined)[];
  top: number;
}

function windowsIn(body: Part): Part[] {
  const found: Part[] = [];
  eachPart(body, (part) => part.window && found.push(part));
  return found;
}

/** In the order in which they are shown. A list that reuses its elements holds them in any order. */
function rowsOf({ table, parts = [], window }: Part, columns = table?.columns): VirtualRow[] {
  const names = table?.columns.map(String);
  const places =
    String(names) === String(columns) ? undefined : columns?.map((column) => names?.indexOf(String(column)) ?? -1);
  return (window?.tops ?? [])
    .map((top, index) => {
      const content = (table?.rows ?? parts)[index] ?? '';
      return { content: places && Array.isArray(content) ? places.map((at) => content[at]) : content, top };
    })
    .sort((a, b) => a.top - b.top);
}

function isSameRow(a: VirtualRow, b: VirtualRow): boolean {
  const others = [b.content].flat();
  return [a.content]
    .flat()
    .every(
      (cell, at) => cell === undefined || others[at] === undefined || textOf(cell ?? '') === textOf(others[at] ?? ''),
    );
}

/** The rows that follow `last`. `undefined` if it is not among them, so that some may have been passed over. */
function after(last: VirtualRow, rows: VirtualRow[]): VirtualRow[] | undefined {
  const away = ({ top }: VirtualRow): number => Math.abs(top - last.top);
  const [anchor] = rows.filter((row) => isSameRow(row, last)).sort((a, b) => away(a) - away(b));
  return anchor && rows.slice(rows.indexOf(anchor) + 1);
}

/** Scrolls through the list, and then back to where it was. `undefined` if its scroller is gone. */
async function allRows(
  call: Call,
  driver: Driver,
  frame: Frame,
  list: Part,
  scroller: Handle,
): Promise<{ rows: VirtualRow[]; reachedEnd: boolean } | undefined> {
  /** Reads the rendered rows until `take` accepts some. */
  const read = async (take: (rows: VirtualRow[]) => VirtualRow[] | undefined): Promise<VirtualRow[] | undefined> => {
    const check = async (page: WorkTracker): Promise<{ taken?: VirtualRow[] } | undefined> => {
      const snapshot = await frame.invoke(call, 'snapshot', {});
      if (snapshot === DETACHED) return {};
      const now = windowsIn(snapshot.body).find(({ window, tag }) => window?.scroller === scroller && tag === list.tag);
      const isWaiting = !now || isLoading(now);
      const taken = isWaiting ? undefined : take(rowsOf(now, list.table?.columns));
      const timeoutMs = isWaiting || page.has('timer') ? TIMEOUTS.rowsFetched : TIMEOUTS.rowsDrawn;
      return taken?.length || page.elapsedMs > timeoutMs ? { taken } : undefined;
    };
    return (await poll(call, driver, check, frame, POLL_INTERVALS.busy)).taken;
  };
  const start = await frame.invoke(call, 'scrollWindow', scroller, 0);
  if (!start || start === DETACHED) return undefined;
  const shown = rowsOf(list);
  const height = (shown.at(-1)?.top ?? 0) - (shown[0]?.top ?? 0);
  const rows = await read((first) => ((first[0]?.top ?? 0) < Math.max(height, 600) ? first : undefined));
  // A sticky header hides what is scrolled under it, and the list may then drop that.
  const covered = Math.min(rows?.[1]?.top ?? 0, height / 2);
  let more = rows;
  // The rest of the call needs some time too, since it may accept a partial list.
  while (more?.length && call.remainingMs > call.timeoutMs * 0.2) {
    const last = more.at(-1) as VirtualRow;
    const scrolled = await frame.invoke(call, 'scrollWindow', scroller, last.top - covered);
    more = scrolled === DETACHED ? undefined : await read((next) => after(last, next));
    rows?.push(...(more ?? []));
  }
  await frame.invoke(call, 'scrollWindow', scroller, start.from);
  return { rows: rows ?? shown, reachedEnd: more !== rows && more?.length === 0 };
}

/** A list is incomplete if it declares more rows, or has left room for more, and scrolling did not bring them. */
function isWhole(rows: VirtualRow[], { total, spaced, tops }: VirtualWindow): boolean {
  return total === undefined ? rows.length > tops.length || !spaced : rows.length >= total;
}

/** Completes each virtualised list in `body`, and restores its scroll position. */
export async function unroll(call: Call, driver: Driver, frame: Frame, body: Part): Promise<void> {
  for (const list of windowsIn(body)) {
    const window = list.window as VirtualWindow;
    const read = window.scroller !== undefined && (await allRows(call, driver, frame, list, window.scroller));
    if (!read) continue;
    const { rows, reachedEnd } = read;
    const contents = rows.map(({ content }) => content);
    if (list.table) {
      const { table } = list;
      const all = [...(contents as Content[][]), ...table.rows.slice(window.tops.length)];
      const isRead = table.columns.map((_, at) => all.every((row) => at >= row.length || row[at] !== undefined));
      const kept = <T>(cells: T[]): T[] => cells.filter((_, at) => isRead[at] !== false);
      Object.assign(table, { columns: kept(table.columns), rows: all.map(kept) });
    } else list.parts = contents as Content[];
    if (reachedEnd && isWhole(rows, window)) list.window = undefined;
  }
}
