// Tables that are made of one CSS grid, with an element for each cell and none for a row.
import { headsBy } from '@engram/protocol/structure';
import { memo } from '../memo.js';
import { textIn } from '../read/pieces.js';
import { ANY_CONTROL } from '../read/roles.js';
import { boxOf, displayOf, isRendered } from '../read/visibility.js';
import { childrenOf, parentOf, queryAll } from '../tree.js';
import { ELEMENTS } from './elements.js';

/** A grid with taller cells is the page's layout, and not a table. */
const TALLEST_CELL = 140;
/** A long grid is measured this many children at a time, so one row does not cost a reading of all. */
const CHUNK = 100;

export interface GridLine {
  cells: Element[];
  /** The header over each cell, where the grid has a line of headers. */
  columns: (string | undefined)[];
}

function itemsOf(children: Element[]): Element[] {
  return children
    .filter(isRendered)
    .flatMap((child) => (displayOf(child) === 'contents' ? itemsOf(childrenOf(child)) : child));
}

function holdsControl(cell: Element): boolean {
  if (cell.matches(ANY_CONTROL) || queryAll(ANY_CONTROL, cell).length > 0) return true;
  return cell.querySelector('[onclick],[style*=pointer]') !== null;
}

function toLines(items: Element[]): Element[][] {
  const lines: Element[][] = [];
  let floor = -Infinity;
  for (const item of items) {
    const { top, bottom } = boxOf(item);
    const isBeside = top < floor - 1;
    if (isBeside) lines.at(-1)?.push(item);
    else lines.push([item]);
    floor = isBeside ? Math.max(floor, bottom) : bottom;
  }
  return lines;
}

/** The whole lines that have a cell among the children of one chunk. */
function linesAt(children: Element[], start: number): Element[][] {
  const end = start + CHUNK;
  const own = new Set(itemsOf(children.slice(start, end)));
  const isOwn = (line: Element[] = []): boolean => line.some((cell) => own.has(cell));
  for (let margin = CHUNK / 2; ; margin *= 4) {
    const lines = toLines(itemsOf(children.slice(Math.max(0, start - margin), end + margin)));
    const isCut = (start > margin && isOwn(lines[0])) || (end + margin < children.length && isOwn(lines.at(-1)));
    if (!isCut) return lines.filter(isOwn);
  }
}

class Grid {
  readonly #children: Element[];
  readonly #indexes: Map<Element, number>;
  readonly #measured = new Set<number>();
  readonly #byCell = new Map<Element, GridLine>();
  /** The first lines, two at least where the grid has that many. */
  readonly #top: Element[][] = [];
  readonly #headers: (string | undefined)[] | undefined;

  constructor(element: Element) {
    this.#children = childrenOf(element);
    this.#indexes = new Map(this.#children.map((child, index) => [child, index]));
    for (let start = 0; this.#top.length < 2 && start < this.#children.length; start += CHUNK)
      this.#top.push(...linesAt(this.#children, start).filter(([cell]) => cell !== this.#top[0]?.[0]));
    const [first = [], second = []] = this.#top;
    const isHeader = !first.some(holdsControl) && headsBy(ELEMENTS, { cells: first }, [{ cells: second }]);
    this.#headers = isHeader ? first.map((cell) => textIn(cell) || undefined) : undefined;
  }

  /** `child` is the grid's own child that is the cell, or wraps it. */
  lineOf(cell: Element, child: Element): GridLine | undefined {
    const index = this.#indexes.get(child);
    if (index === undefined || this.#top.length < 2) return undefined;
    const start = index - (index % CHUNK);
    if (!this.#measured.has(start)) for (const cells of linesAt(this.#children, start)) this.#add(cells);
    this.#measured.add(start);
    return this.#byCell.get(cell);
  }

  #add(cells: Element[]): void {
    const headers = this.#headers;
    if (this.#byCell.has(cells[0] as Element) || (headers && cells[0] === this.#top[0]?.[0])) return;
    // In a deck of cards, each item is a record by itself.
    const isDeck = !headers && (cells.every(holdsControl) || cells.some((cell) => cell.querySelector('h1,h2,h3,h4')));
    if (cells.length < 2 || isDeck || cells.some((cell) => boxOf(cell).height > TALLEST_CELL)) return;
    const line = { cells, columns: cells.length === headers?.length ? headers : [] };
    for (const cell of cells) this.#byCell.set(cell, line);
  }
}

const gridOf = memo((element: Element): Grid => new Grid(element));

/** The line of a flat grid that this element is a cell of. */
export const gridLineOf = memo((cell: Element): GridLine | undefined => {
  let [child, grid] = [cell, parentOf(cell)];
  while (grid && displayOf(grid) === 'contents') [child, grid] = [grid, parentOf(grid)];
  return grid && displayOf(grid).endsWith('grid') && !grid.matches('[role=row],form,li')
    ? gridOf(grid).lineOf(cell, child)
    : undefined;
});
