// Finds the tables that no markup declares. Those that it does declare come from the page's structure model.
import { type Part, type TableContent, textOf, withoutSortArrows } from '@engram/protocol/snapshot';
import { TABLE_HEAD_CLASS } from '@engram/protocol/words';
import { formOf } from '../words.js';
import { childrenOf, isMarked, isPart, piecesOf } from './parts.js';

const MAX_IN_CELL = 12;

function cellsOf(line: Part): Part[] {
  const children = childrenOf(line);
  if (children.length === 1 && line.parts?.length === 1) return cellsOf(children[0] as Part);
  const isLine = (line.across ?? 0) > 0 || children.every(({ inline }) => inline);
  return isLine && line.parts?.every((each) => isPart(each) || !textOf(each)) ? children : [];
}

/** Whether a line holds the headers of the rows below: by its classes, its bold type, or by words over their figures. */
function isHeaderLine(line: Part | undefined, cells: Part[], first: Part | undefined, rows: Part[][]): boolean {
  const texts = cells.map(textOf).filter(Boolean);
  const [below] = rows;
  if (!below || rows.some((row) => row.length !== cells.length)) return false;
  if (texts.length < 2 || new Set(texts).size < texts.length) return false;
  if (texts.some((text) => text.length > 40 || formOf(text) !== 'text')) return false;
  // A title bar over large columns is the page's layout.
  if (below.some((cell) => piecesOf(cell).length > MAX_IN_CELL)) return false;
  const isHeaderCell = (cell: Part): boolean =>
    isMarked(cell, TABLE_HEAD_CLASS) || [cell, ...childrenOf(cell)].some(({ tag }) => /^(?:b|strong|th)$/.test(tag));
  const isStyledAsHeader = (outer: Part | undefined, inner: Part[]): boolean =>
    (outer !== undefined && isMarked(outer, TABLE_HEAD_CLASS)) || inner.filter(textOf).every(isHeaderCell);
  if (isStyledAsHeader(line, cells)) return !isStyledAsHeader(first, below);
  const marksOf = (outer: Part | undefined, inner: Part[]): string =>
    [outer, ...inner].flatMap((part) => part?.marks ?? []).join();
  const isSetApart = marksOf(line, cells) === '' || marksOf(line, cells) !== marksOf(first, below);
  const holdsFigures = (_: Part, column: number): boolean =>
    rows.every((row) => formOf(textOf(row[column] as Part)) !== 'text');
  return isSetApart && cells.length > 2 && rows.length > 1 && cells.some(holdsFigures) && !/\d/.test(texts.join(''));
}

function asTable(cells: Part[], rows: Part[][]): TableContent {
  return { columns: cells.map((cell) => [withoutSortArrows(textOf(cell))].filter(Boolean)), rows };
}

function becomeTable(part: Part, table: TableContent, window: Part['window']): void {
  Object.assign(part, { table, parts: undefined, window } satisfies Partial<Part>);
}

/** Turns a CSS grid of cells into a table, or else lines of cells under a line of headers. */
function inferTable(part: Part): void {
  const children = childrenOf(part);
  const width = part.across ?? 0;
  if (width > 1 && children.length > width && children.length % width === 0) {
    const [cells = [], ...rows] = Array.from({ length: children.length / width }, (_, at) =>
      children.slice(at * width, (at + 1) * width),
    );
    if (isHeaderLine(undefined, cells, undefined, rows))
      return void becomeTable(part, asTable(cells, rows), part.window && { tops: [], spaced: true });
  }
  for (const [at, line] of children.slice(0, 3).entries()) {
    const cells = cellsOf(line);
    const rest = children.slice(at + 1);
    if (cells.length < 2 || !rest[0]) continue;
    let body = rest[0];
    while (cellsOf(body).length !== cells.length && childrenOf(body).length === 1) body = childrenOf(body)[0] as Part;
    const isWrapped = cellsOf(body).length !== cells.length;
    const lines = (isWrapped ? childrenOf(body) : rest).filter(textOf);
    const rows = lines.map(cellsOf);
    if (!isHeaderLine(line, cells, lines[0], rows)) continue;
    const table: Part = { tag: 'table', table: asTable(cells, rows), window: (isWrapped ? body : part).window };
    const before = part.parts?.slice(0, part.parts.indexOf(line)) ?? [];
    part.parts = [...before, table, ...(isWrapped ? rest.slice(1) : [])];
    return;
  }
}

/** Gives headers to the tables that lack them in markup: those of `div`s, and those whose head is a table of its own. */
export function inferTables(body: Part): void {
  let headOnly: Part | undefined;
  const visit = (part: Part): void => {
    const lines = (): Part[] =>
      childrenOf(part)
        .flatMap((group) => (group.tag === 'tr' ? group : childrenOf(group)))
        .filter(({ tag }) => tag === 'tr');
    const rows = part.tag === 'table' && !part.table && headOnly ? lines().map(childrenOf) : [];
    const columns = headOnly?.table?.columns;
    const isItsBody = columns && rows[0] && rows[0].length >= columns.length - 1;
    const repeatsIt = columns && part.table?.rows.length && String(part.table.columns) === String(columns);
    if (isItsBody) becomeTable(part, { columns, rows }, childrenOf(part).find(({ window }) => window)?.window);
    if (headOnly && (isItsBody || repeatsIt)) headOnly.table = undefined;
    else if (!part.table) inferTable(part);
    if (part.table || part.heading) headOnly = part.table?.rows.length === 0 ? part : undefined;
    childrenOf(part).forEach(visit);
  };
  visit(body);
}
