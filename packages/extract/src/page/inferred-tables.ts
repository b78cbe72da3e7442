// Finds the tables that no markup declares. Those that it does declare come from the page's structure model.
import { type Part, type TableContent, textOf, withoutSortArrows } from '@engram/protocol/snapshot';
import { type CellLine, headsBy } from '@engram/protocol/structure';
import { childrenOf, isPart, PARTS, piecesOf } from './parts.js';

const MAX_IN_CELL = 12;

function cellsOf(line: Part): Part[] {
  const children = childrenOf(line);
  if (children.length === 1 && line.parts?.length === 1) return cellsOf(children[0] as Part);
  const isLine = (line.across ?? 0) > 0 || children.every(({ inline }) => inline);
  return isLine && line.parts?.every((each) => isPart(each) || !textOf(each)) ? children : [];
}

/** The table that the lines make, if there is evidence that the first holds the headers of the rest. */
function tableOf([head, ...rows]: CellLine<Part>[]): TableContent | undefined {
  if (!head || headsBy(PARTS, head, rows) !== 'evidence') return undefined;
  // A title bar over large columns is the page's layout.
  if (rows[0]?.cells.some((cell) => piecesOf(cell).length > MAX_IN_CELL)) return undefined;
  const columns = head.cells.map((cell) => [withoutSortArrows(textOf(cell))].filter(Boolean));
  return { columns, rows: rows.map(({ cells }) => cells) };
}

function becomeTable(part: Part, table: TableContent, window: Part['window']): void {
  Object.assign(part, { table, parts: undefined, window } satisfies Partial<Part>);
}

/** Turns a CSS grid of cells into a table, or else lines of cells under a line of headers. */
function inferTable(part: Part): void {
  const children = childrenOf(part);
  const width = part.across ?? 0;
  if (width > 1 && children.length > width && children.length % width === 0) {
    const lineAt = (_: unknown, at: number): CellLine<Part> => ({
      cells: children.slice(at * width, (at + 1) * width),
    });
    const table = tableOf(Array.from({ length: children.length / width }, lineAt));
    if (table) return void becomeTable(part, table, part.window && { tops: [], spaced: true });
  }
  for (const [at, line] of children.slice(0, 3).entries()) {
    const cells = cellsOf(line);
    const rest = children.slice(at + 1);
    if (cells.length < 2 || !rest[0]) continue;
    let body = rest[0];
    while (cellsOf(body).length !== cells.length && childrenOf(body).length === 1) body = childrenOf(body)[0] as Part;
    const isWrapped = cellsOf(body).length !== cells.length;
    const lines = (isWrapped ? childrenOf(body) : rest).filter(textOf);
    const table = tableOf([line, ...lines].map((element) => ({ element, cells: cellsOf(element) })));
    if (!table) continue;
    const before = part.parts?.slice(0, part.parts.indexOf(line)) ?? [];
    const { window } = isWrapped ? body : part;
    part.parts = [...before, { tag: 'table', table, window }, ...(isWrapped ? rest.slice(1) : [])];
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
