import { hasLetters } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { isRendered, isVisible } from '../read/visibility.js';
import { childrenOf, closest, queryAll } from '../tree.js';
import { gridLineOf } from './grids.js';

const TABLE = 'table,[role=table],[role=grid],[role=treegrid]';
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

/** A grid of values under headers often has an empty corner that is no header cell. */
export function headsColumns(row: Element): boolean {
  if (isHeaderRow(row)) return true;
  const [corner, ...cells] = cellsOf(row);
  return corner !== undefined && cells.length > 1 && cells.every((cell) => cell.localName === 'th') && !textIn(corner);
}

const headerRowsOf = memo((table: Element): Element[] => {
  const native = table as HTMLTableElement;
  const rows =
    table.localName === 'table'
      ? [...(native.tHead?.rows ?? [native.querySelector('tr')])]
      : queryAll('[role=row]', table).slice(0, 2);
  return rows.flatMap((row) => (row && headsColumns(row) ? row : []));
});

/** Sort arrows come and go. */
export function withoutArrows(text: string): string {
  return text.replace(/\s*[▲▼△▽▴▾↑↓⇅↕]+\s*/g, '');
}

const headersOf = memo((table: Element): string[] => {
  const headers: string[] = [];
  for (const row of headerRowsOf(table)) {
    cellsOf(row).forEach((cell, column) => {
      const text = isRendered(cell) ? withoutArrows(textIn(cell)) : '';
      if (text) headers[column] = text;
    });
  }
  return headers;
});

/** The header of each of a row's columns, where it has one. */
export function columnsOf(row: Element): readonly (string | undefined)[] {
  const table = closest(row, TABLE);
  return table && !isHeaderRow(row) && !headerRowsOf(table).includes(row) ? headersOf(table) : [];
}

/** The header over the cell that holds the element. */
export function columnOf(element: Element): string | undefined {
  const cell = closest(element, (at) => CELL_ROLES.has(roleOf(at)) || gridLineOf(at) !== undefined);
  const line = cell && gridLineOf(cell);
  if (line) return line.columns[line.cells.indexOf(cell)];
  const row = cell && closest(cell, (at) => roleOf(at) === 'row');
  return row && columnsOf(row)[cellsOf(row).indexOf(cell)];
}

/** What a header cell may be called: its first line, without the price or note under it, and its whole text. */
const namesOfHeader = memo((cell: Element): string[] => {
  const pieces = piecesIn(cell, 6).filter(({ text }) => hasLetters(text));
  const start = pieces.find(({ joined }) => !joined)?.text ?? '';
  const first = pieces.find(({ text, joined }) => joined && text.startsWith(start))?.text ?? start;
  return isRendered(cell) ? [...new Set([first, textIn(cell)].map(withoutArrows))].filter(Boolean) : [];
});

/** The names of every header over the element, those of groups of columns too. `undefined` outside a headed table. */
export const headersOver = memo((element: Element): string[][] | undefined => {
  const cell = closest(element, (at) => CELL_ROLES.has(roleOf(at)) || gridLineOf(at) !== undefined);
  const line = cell && gridLineOf(cell);
  if (line) {
    const header = columnOf(element);
    return line.columns.length > 0 ? (header ? [[header]] : []) : undefined;
  }
  const row = cell && closest(cell, (at) => roleOf(at) === 'row');
  const table = row && closest(row, TABLE);
  if (!table || headersOf(table).length === 0) return undefined;
  const over = headerRowsOf(table).flatMap((heads) => cellsOf(heads).filter((_, at) => cellsOf(row)[at] === cell));
  return [...new Set(over)].map(namesOfHeader).filter((names) => names.length > 0);
});

/** The headers of the tables that are on show. */
export function headersShown(): string[][] {
  return queryAll(TABLE)
    .filter(isVisible)
    .flatMap(headerRowsOf)
    .flatMap((row) => [...new Set(cellsOf(row))].map(namesOfHeader));
}
