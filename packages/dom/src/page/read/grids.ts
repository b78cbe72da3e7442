// Tables that are made of one CSS grid, with an element for each cell and none for a row.
import { memo } from '../memo.js';
import { childrenOf, parentOf, queryAll } from '../tree.js';
import { textIn } from './pieces.js';
import { ANY_CONTROL } from './roles.js';
import { boxOf, displayOf, isRendered } from './visibility.js';

/** A taller cell is a part of the page's layout. */
const TALLEST_CELL = 140;

export interface GridLine {
  cells: Element[];
  /** The header over each cell, where the grid has a line of headers. */
  columns: (string | undefined)[];
}

function itemsOf(parent: Element): Element[] {
  return childrenOf(parent)
    .filter(isRendered)
    .flatMap((child) => (displayOf(child) === 'contents' ? itemsOf(child) : child));
}

function holdsControl(cell: Element): boolean {
  return (
    cell.matches(ANY_CONTROL) ||
    queryAll(ANY_CONTROL, cell).length > 0 ||
    cell.querySelector('[onclick],[style*=pointer]') !== null
  );
}

function toLines(items: Element[]): Element[][] {
  const lines: Element[][] = [];
  for (const item of items) {
    const line = lines.at(-1);
    const last = line?.at(-1);
    if (line && last && boxOf(item).top < Math.max(...line.map((cell) => boxOf(cell).bottom)) - 1) line.push(item);
    else lines.push([item]);
  }
  return lines;
}

const linesOf = memo((grid: Element): Map<Element, GridLine> => {
  const byCell = new Map<Element, GridLine>();
  const lines = toLines(itemsOf(grid));
  const [first = []] = lines;
  const isHeader =
    lines.length > 1 && first.length > 1 && !first.some(holdsControl) && lines[1]?.length === first.length;
  const headers = isHeader ? first.map((cell) => textIn(cell) || undefined) : [];
  for (const cells of lines.length > 1 ? lines.slice(isHeader ? 1 : 0) : []) {
    // In a deck of cards, each item is a record by itself.
    const isDeck = !isHeader && (cells.every(holdsControl) || cells.some((cell) => cell.querySelector('h1,h2,h3,h4')));
    if (cells.length < 2 || isDeck || cells.some((cell) => boxOf(cell).height > TALLEST_CELL)) continue;
    const line = { cells, columns: cells.length === headers.length ? headers : [] };
    for (const cell of cells) byCell.set(cell, line);
  }
  return byCell;
});

/** The line of a flat grid that this element is a cell of. */
export const gridLineOf = memo((cell: Element): GridLine | undefined => {
  let grid = parentOf(cell);
  while (grid && displayOf(grid) === 'contents') grid = parentOf(grid);
  return grid && displayOf(grid).endsWith('grid') && !grid.matches('[role=row],form,li')
    ? linesOf(grid).get(cell)
    : undefined;
});
