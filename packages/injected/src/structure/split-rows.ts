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

/** How far a cell's edge may be from its header's. */
const SLACK = 3;

const startOf = (cell: Element): number => boxOf(cell).left;
const areAligned = (a: Element, b: Element): boolean => Math.abs(startOf(a) - startOf(b)) <= SLACK;

/** The cells of all of a row's parts. Of a cell and its copy in a pinned pane, the later lies on top. */
export function joinedCells(parts: Element[], cellsIn: (part: Element) => Element[]): Element[] {
  const cells = parts.flatMap(cellsIn);
  if (parts.length === 1) return cells;
  const hasCopy = (cell: Element, at: number): boolean =>
    cells.some(
      (later, place) =>
        place > at && later.ariaColIndex === cell.ariaColIndex && cell.ariaColIndex !== null && areAligned(later, cell),
    );
  return cells.filter((cell, at) => !hasCopy(cell, at)).sort((a, b) => startOf(a) - startOf(b));
}

/**
 * The cell under each header, where a grid draws only some columns and a row may have others than the header has.
 * Some grids count their headers from the first that is drawn, so an index only tells a pinned cell from one beneath it.
 */
export function cellsUnder(headers: Element[], cells: Element[]): (Element | undefined)[] {
  return headers.map((header) => {
    const under = cells.filter((cell) => areAligned(cell, header));
    return under.length > 1 ? under.find((cell) => cell.ariaColIndex === header.ariaColIndex) : under[0];
  });
}
