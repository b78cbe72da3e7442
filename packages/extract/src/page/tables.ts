// Which of a table's rows are records, and tables that no markup declares.

import type { Content, Part, TableContent } from '@engram/protocol/snapshot';
import { textOf, withoutSortArrows } from '@engram/protocol/snapshot';
import { AVERAGE_LABEL, SUM_WORD, TABLE_HEAD_CLASS, TOTAL_LABEL } from '@engram/protocol/words';
import { formOf } from '../words.js';
import { childrenOf, isMarked, isPart, piecesOf } from './parts.js';

type Row = TableContent['rows'][number];

const MOST_SUMMARIES = 8;
const MOST_IN_CELL = 12;

function labelOf(row: Row): string {
  for (const cell of row) if (cell && textOf(cell)) return textOf(cell);
  return '';
}

const sizeOf = (cell: Content | null | undefined): number => Number(textOf(cell ?? '').replace(/\D/g, '')) || 0;

const figureOf = (cell: Content | null | undefined): number =>
  (/^\D*[-−(]/.test(textOf(cell ?? '')) ? -1 : 1) * sizeOf(cell);

/** Whether a row such as "EU subtotal" or "Average" is borne out by the figures over it. */
function isComputed({ rows }: TableContent, index: number): boolean {
  const row = rows[index] as Row;
  const label = labelOf(row);
  if (!SUM_WORD.test(label) && !AVERAGE_LABEL.test(label)) return false;
  const above = rows.slice(0, index).filter((other) => !SUM_WORD.test(labelOf(other)));
  const least = /sub/i.test(label) ? 1 : 2;
  const fits = (cell: Content | null, column: number): boolean => {
    const figure = textOf(cell ?? '') === label ? 0 : figureOf(cell);
    if (figure === 0 || above.length < least) return false;
    const sums = [0];
    for (const other of above.toReversed()) sums.push((sums.at(-1) ?? 0) + figureOf(other[column]));
    return SUM_WORD.test(label)
      ? sums.includes(figure, least)
      : Math.abs((sums.at(-1) ?? 0) / above.length - figure) < 1;
  };
  return row.some(fits);
}

function isTotal(table: TableContent, index: number): boolean {
  const { rows } = table;
  const row = rows[index] as Row;
  const hasOnlyFigures = (): boolean => row.filter((cell) => cell && /^\D+$/.test(textOf(cell))).length <= 1;
  if (isComputed(table, index) && hasOnlyFigures()) return true;
  if (!TOTAL_LABEL.test(labelOf(row))) return false;
  // A company may be called Total. A row of totals has only figures, and either gaps or the largest figure.
  if (!hasOnlyFigures()) return false;
  if (row.some((cell) => !cell || !textOf(cell))) return true;
  const isLargest = (cell: Content | null, column: number): boolean =>
    sizeOf(cell) > 0 && rows.every((other) => sizeOf(other[column]) <= sizeOf(cell));
  return /sub/i.test(labelOf(row)) || (index === rows.length - 1 && row.some(isLargest));
}

/** Whether a row sums the others up, as totals do, and the tax and shipping among them. */
export function isSummary(table: TableContent, index: number): boolean {
  const { rows, footer = 0 } = table;
  if (index >= rows.length - footer || isTotal(table, index)) return true;
  const hasGaps = (row: Row): boolean => row[1] === null || !textOf(row[0] ?? '');
  if (index < rows.length - MOST_SUMMARIES || !rows.slice(index).every(hasGaps)) return false;
  return rows.some(
    (_, at) => at > rows.length - MOST_SUMMARIES && (at > index || rows.slice(at).every(hasGaps)) && isTotal(table, at),
  );
}

/** A row with one cell across the table heads a group, or is a message or a record's details. */
export function isBanner({ columns }: TableContent, row: Row): boolean {
  return (
    columns.length > 1 &&
    (row.length === 1 || row[1] === null) &&
    row.every((cell, index) => index === 0 || cell === null)
  );
}

/** A table whose records are its columns, as in a comparison of plans. */
export function transposed({ columns, rows }: TableContent): TableContent | undefined {
  const full = rows.filter((row) => row.length === columns.length && row[1] !== null);
  if (columns.length < 2 || full.length === 0 || rows.length > 60) return undefined;
  return {
    columns: [columns[0] as string[], ...full.map(([first]) => [textOf(first ?? '')])],
    rows: columns
      .slice(1)
      .map((headers, index) => [headers.at(-1) ?? '', ...full.map((row) => row[index + 1] ?? null)]),
  };
}

function cellsOf(line: Part): Part[] {
  const children = childrenOf(line);
  if (children.length === 1 && line.parts?.length === 1) return cellsOf(children[0] as Part);
  const isLine = (line.across ?? 0) > 0 || children.every(({ inline }) => inline);
  return isLine && line.parts?.every((each) => isPart(each) || !textOf(each)) ? children : [];
}

/** Whether a line of cells heads the others, by its marks, its bold type, or its words over their figures. */
function heads(line: Part | undefined, cells: Part[], first: Part | undefined, rows: Part[][]): boolean {
  const texts = cells.map(textOf).filter(Boolean);
  const [below] = rows;
  if (
    !below ||
    texts.length < 2 ||
    new Set(texts).size < texts.length ||
    rows.some((row) => row.length !== cells.length)
  )
    return false;
  if (texts.some((text) => text.length > 40 || formOf(text) !== 'text')) return false;
  // A page's title bar over its columns is a layout.
  if (below.some((cell) => piecesOf(cell).length > MOST_IN_CELL)) return false;
  const looksSo = (outer: Part | undefined, inner: Part[]): boolean =>
    (outer !== undefined && isMarked(outer, TABLE_HEAD_CLASS)) ||
    inner
      .filter(textOf)
      .every(
        (cell) =>
          isMarked(cell, TABLE_HEAD_CLASS) ||
          [cell, ...childrenOf(cell)].some(({ tag }) => /^(?:b|strong|th)$/.test(tag)),
      );
  if (looksSo(line, cells)) return !looksSo(first, below);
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

/** A CSS grid of cells, or lines of them under a line of headers. */
function declare(part: Part): void {
  const children = childrenOf(part);
  const width = part.across ?? 0;
  if (width > 1 && children.length > width && children.length % width === 0) {
    const [cells = [], ...rows] = Array.from({ length: children.length / width }, (_, at) =>
      children.slice(at * width, (at + 1) * width),
    );
    if (heads(undefined, cells, undefined, rows))
      return void Object.assign(part, {
        table: asTable(cells, rows),
        parts: undefined,
        window: part.window && { tops: [], spaced: true },
      });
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
    if (!heads(line, cells, lines[0], rows)) continue;
    const table: Part = { tag: 'table', table: asTable(cells, rows), window: (isWrapped ? body : part).window };
    part.parts = [
      ...(part.parts ?? []).slice(0, part.parts?.indexOf(line)),
      table,
      ...(isWrapped ? rest.slice(1) : []),
    ];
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
    if (headOnly?.table && rows[0] && rows[0].length >= headOnly.table.columns.length - 1) {
      Object.assign(part, {
        table: { columns: headOnly.table.columns, rows },
        parts: undefined,
        window: childrenOf(part).find(({ window }) => window)?.window,
      });
      headOnly.table = undefined;
    } else if (
      headOnly?.table &&
      part.table?.rows.length &&
      String(part.table.columns) === String(headOnly.table.columns)
    )
      headOnly.table = undefined;
    else if (!part.table) declare(part);
    if (part.table || part.heading) headOnly = part.table?.rows.length === 0 ? part : undefined;
    childrenOf(part).forEach(visit);
  };
  visit(body);
}
