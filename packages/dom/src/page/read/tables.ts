import { memo } from '../memo.js';
import { childrenOf, closest, queryAll } from '../tree.js';
import { gridLineOf } from './grids.js';
import { textIn } from './pieces.js';
import { roleOf } from './roles.js';
import { isRendered } from './visibility.js';

const CELL_ROLES = new Set(['cell', 'rowheader', 'columnheader']);

function ownCells(row: Element): Element[] {
  if (row.localName === 'tr') return [...(row as HTMLTableRowElement).cells];
  return childrenOf(row).flatMap((child) => (CELL_ROLES.has(roleOf(child)) ? child : ownCells(child)));
}

function spread(cell: Element): Element[] {
  return Array.from({ length: (cell as HTMLTableCellElement).colSpan ?? 1 }, () => cell);
}

/** The cell in each column of each row, for a group of rows in which cells span rows. */
const gridOf = memo((group: Element): Map<Element, Element[]> | undefined => {
  if (!group.querySelector(':scope > tr > [rowspan]')) return undefined;
  const rows = [...group.children];
  const grid = new Map(rows.map((row) => [row, [] as Element[]]));
  rows.forEach((row, index) => {
    let column = 0;
    for (const cell of ownCells(row).flatMap(spread)) {
      while (grid.get(row)?.[column]) column++;
      for (const below of rows.slice(index, index + ((cell as HTMLTableCellElement).rowSpan || rows.length))) {
        (grid.get(below) ?? [])[column] = cell;
      }
      column++;
    }
  });
  return grid;
});

/** A row's cell in each column. A cell that spans appears in each column and row that it covers. */
export const cellsOf = memo((row: Element): Element[] => {
  const cells = ownCells(row).flatMap(spread);
  const group = row.localName === 'tr' ? row.parentElement : null;
  // A row as wide as the first has no room for a cell from above.
  const isShort = group?.firstElementChild && cells.length < ownCells(group.firstElementChild).flatMap(spread).length;
  return (isShort && gridOf(group)?.get(row)) || cells;
});

export function isHeaderRow(row: Element): boolean {
  const roles = cellsOf(row).map(roleOf);
  return row.parentElement?.localName === 'thead' || (roles.includes('columnheader') && !roles.includes('cell'));
}

const headersOf = memo((table: Element): string[] => {
  const native = table as HTMLTableElement;
  const rows =
    table.localName === 'table'
      ? [...(native.tHead?.rows ?? [native.querySelector('tr')])]
      : queryAll('[role=row]', table).slice(0, 2);
  const headers: string[] = [];
  for (const row of rows) {
    if (!row || !isHeaderRow(row)) continue;
    cellsOf(row).forEach((cell, column) => {
      // Sort arrows come and go.
      const text = isRendered(cell) ? textIn(cell).replace(/\s*[▲▼△▽▴▾↑↓⇅↕]+\s*/g, '') : '';
      if (text) headers[column] = text;
    });
  }
  return headers;
});

/** The header of each of a row's columns, where it has one. */
export function columnsOf(row: Element): readonly (string | undefined)[] {
  const table = closest(row, 'table,[role=table],[role=grid],[role=treegrid]');
  return table && !isHeaderRow(row) ? headersOf(table) : [];
}

/** The header over the cell that holds the element. */
export function columnOf(element: Element): string | undefined {
  const cell = closest(element, (at) => CELL_ROLES.has(roleOf(at)) || gridLineOf(at) !== undefined);
  const line = cell && gridLineOf(cell);
  if (line) return line.columns[line.cells.indexOf(cell)];
  const row = cell && closest(cell, (at) => roleOf(at) === 'row');
  return row && columnsOf(row)[cellsOf(row).indexOf(cell)];
}
