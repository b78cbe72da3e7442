// A data grid may draw one row as several elements, one in each pinned pane, and only some of its columns.
import { memo } from '../memo.js';
import { boxOf } from '../read/visibility.js';
import { closest, queryAll } from '../tree.js';

export const ARIA_TABLE = '[role=table],[role=grid],[role=treegrid]';

const rowsByIndex = memo((grid: Element): Map<string | null, Element[]> => {
  const rows = new Map<string | null, Element[]>();
  for (const row of queryAll(':is([role=row],tr)[aria-rowindex]', grid))
    if (closest(row, ARIA_TABLE) === grid && row.checkVisibility())
      rows.set(row.ariaRowIndex, [...(rows.get(row.ariaRowIndex) ?? []), row]);
  return rows;
});

/** The elements that make up the row, in the document's order. They stand on one line, which a reused index does not. */
export const partsOfRow = memo((row: Element): Element[] => {
  const grid = row.hasAttribute('aria-rowindex') ? closest(row, ARIA_TABLE) : undefined;
  const parts = (grid && rowsByIndex(grid).get(row.ariaRowIndex)) ?? [];
  if (parts.length < 2 || !parts.includes(row)) return [row];
  const isHeader = row.querySelector('[role=columnheader]') !== null;
  return parts.filter(
    (part) => isHeader || Math.abs(boxOf(part).top - boxOf(row).top) < boxOf(row).height / 2 || part === row,
  );
});

export function columnIndexOf(cell: Element | undefined): number | undefined {
  return Number(cell?.getAttribute('aria-colindex')) || undefined;
}

/** The cells of all of a row's parts, from left to right. Of a cell and its copy in a pinned pane, the later lies on top. */
export function joinedCells(parts: Element[], cellsIn: (part: Element) => Element[]): Element[] {
  const cells = parts.flatMap(cellsIn);
  if (!cells.every(columnIndexOf))
    return parts.length > 1 ? parts.toSorted((a, b) => boxOf(a).left - boxOf(b).left).flatMap(cellsIn) : cells;
  const byIndex = new Map(cells.map((cell) => [columnIndexOf(cell) ?? 0, cell]));
  return [...byIndex].sort(([a], [b]) => a - b).map(([, cell]) => cell);
}
