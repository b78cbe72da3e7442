// The rows, columns and headers of a table that HTML or ARIA declares. A row is laid out only when it is asked for.

import { markupMemo, memo } from '../memo.js';
import { textIn } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { isRendered } from '../read/visibility.js';
import { childrenOf, closest, queryAll } from '../tree.js';
import { placeCells, type Spans } from './spans.js';
import { ARIA_TABLE, cellsUnder, joinedCells, partsOfRow } from './split-rows.js';

export const TABLE: string = `table,${ARIA_TABLE}`;
/** A plain table that only lays out some of an ARIA grid's rows. */
const PANE = `:is(${ARIA_TABLE}) table:is([role=presentation],[role=none])`;
const CELL_ROLES = new Set(['cell', 'rowheader', 'columnheader']);
/** Authors write a huge `colspan` to mean "the whole row". */
const WIDEST_SPAN = 100;

export interface Table {
  headerRows: Element[];
  /** The header cells over each column, outermost first. Empty if the table has no headers. */
  columns: Element[][];
  /** It says that it has more columns than it has drawn. */
  isVirtual: boolean;
  /** A row's cell in each column. A cell that spans appears in every column and row that it covers. */
  cellsOf(row: Element): (Element | undefined)[];
}

export function isCell(element: Element): boolean {
  return CELL_ROLES.has(roleOf(element));
}

/** The cells that are written inside a row, hidden ones too, and those of its parts in other panes. */
export function ownCells(row: Element): Element[] {
  return row.hasAttribute('aria-rowindex') ? joinedCells(partsOfRow(row), cellsIn) : cellsIn(row);
}

function cellsIn(row: Element): Element[] {
  if (row.localName !== 'tr') return childrenOf(row).flatMap((child) => (isCell(child) ? child : cellsIn(child)));
  // This is several times faster than iterating over `cells`.
  const cells: Element[] = [];
  for (let cell = row.firstElementChild; cell; cell = cell.nextElementSibling) cells.push(cell);
  return cells;
}

function spanOf(cell: Element, axis: 'col' | 'row'): number {
  const span = Number.parseInt(cell.getAttribute(`${axis}span`) ?? cell.getAttribute(`aria-${axis}span`) ?? '', 10);
  return span >= 0 ? span : 1;
}

function spansOf(cell: Element): Spans {
  return { columns: Math.min(spanOf(cell, 'col') || 1, WIDEST_SPAN), rows: spanOf(cell, 'row') };
}

/** As in CSS, only `display: none` gives up a row or a column. `checkVisibility` answers first because it is cheaper. */
function takesSpace(element: Element): boolean {
  return element.checkVisibility() || isRendered(element);
}

function layOut(rows: Element[]): (Element | undefined)[][] {
  return placeCells(
    rows.map((row) => ownCells(row).filter(takesSpace)),
    spansOf,
  );
}

const spansIn = markupMemo((group: Element | null): Record<'col' | 'row', boolean> => {
  const has = (name: string): boolean =>
    group?.querySelector(`[${name}]:not([${name}="1"]),[aria-${name}]:not([aria-${name}="1"])`) !== null;
  return { col: has('colspan'), row: has('rowspan') };
});

const groupLayout = memo((group: Element | null): Map<Element, (Element | undefined)[]> => {
  const rows = [...(group?.children ?? [])].filter(takesSpace);
  return new Map(layOut(rows).map((cells, index) => [rows[index] as Element, cells]));
});

/** `width` is the number of headers, if each is shown. A row with one cell for each needs no reading of styles. */
function placedCells(row: Element, width?: number): (Element | undefined)[] {
  const group = row.parentElement;
  const spans = spansIn(group);
  // A row depends on those above it only where cells span rows, so only such a group is laid out whole.
  const spanned = spans.row ? groupLayout(group).get(row) : undefined;
  if (spanned) return spanned;
  const cells = ownCells(row);
  const isRegular = cells.length === width && !(spans.col && cells.some((cell) => spanOf(cell, 'col') > 1));
  return isRegular ? cells : (layOut([row])[0] ?? []);
}

export function isHeaderRow(row: Element): boolean {
  if (row.parentElement?.localName === 'thead') return true;
  const [corner, ...cells] = ownCells(row).filter(isCell);
  if (!corner) return false;
  const roles = [corner, ...cells].map(roleOf);
  if (roles.includes('columnheader') && !roles.includes('cell')) return true;
  // A matrix often has an empty `td` in its corner.
  const width = cells.reduce((sum, cell) => sum + spansOf(cell).columns, 0);
  return width > 1 && cells.every((cell) => cell.localName === 'th') && !textIn(corner);
}

/** Header rows included. An ARIA grid may keep its rows in plain `table` elements. */
export function* rowsOf(table: Element): Generator<Element> {
  if (table.localName === 'table') yield* (table as HTMLTableElement).rows;
  else
    for (const row of queryAll('[role=row],tr', table))
      if (closest(row, ARIA_TABLE) === table && partsOfRow(row)[0] === row) yield row;
}

/** The header rows at the top. One in the next row group heads only that group's rows. */
function headerRowsOf(table: Element): Element[] {
  const found: Element[] = [];
  // ARIA has no caption element, so a grid may begin with a title row or an empty one.
  let mayBeTitle = table.localName !== 'table';
  for (const row of rowsOf(table)) {
    if (isHeaderRow(row) && row.parentElement === (found[0] ?? row).parentElement) found.push(row);
    else if (!mayBeTitle || found.length > 0 || ownCells(row).length > 1) break;
    mayBeTitle = false;
  }
  return found;
}

function columnsUnder(headerRows: Element[]): Element[][] {
  const lines = layOut(headerRows);
  const width = Math.max(0, ...lines.map((line) => line.length));
  // A title across the whole table heads no column.
  const heading = lines.filter((line) => width === 1 || new Set(line).size > 1);
  return Array.from({ length: heading.length > 0 ? width : 0 }, (_, column) => [
    ...new Set(heading.flatMap((line) => line[column] ?? [])),
  ]);
}

export const tableOf = memo((element: Element): Table => {
  const headerRows = headerRowsOf(element);
  const columns = columnsUnder(headerRows);
  const width = headerRows.flatMap(ownCells).every(takesSpace) ? columns.length : undefined;
  const lowest = columns.flatMap((headers) => headers.at(-1) ?? []);
  const isVirtual =
    Number(element.ariaColCount) > columns.length && new Set(lowest).size === columns.length && columns.length > 0;
  return {
    headerRows,
    columns,
    isVirtual,
    cellsOf: (row) => (isVirtual ? cellsUnder(lowest, ownCells(row)) : placedCells(row, width)),
  };
});

export function tableAround(row: Element): Table | undefined {
  const element = closest(row, (at) => at.matches(TABLE) && !at.matches(PANE));
  return element && tableOf(element);
}

/** A row's cell in each column. */
export const cellsOf = memo(
  (row: Element): (Element | undefined)[] => tableAround(row)?.cellsOf(row) ?? placedCells(row),
);
