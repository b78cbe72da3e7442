// Which of a table's rows are records, and which are totals or banners.

import { type Content, type TableContent, textOf } from '@engram/protocol/snapshot';
import { AVERAGE_LABEL, SUM_WORD, TOTAL_LABEL } from '@engram/protocol/words';

type Row = TableContent['rows'][number];

const MAX_SUMMARIES = 8;

function labelOf(row: Row): string {
  for (const cell of row) if (cell && textOf(cell)) return textOf(cell);
  return '';
}

const sizeOf = (cell: Content | null | undefined): number => Number(textOf(cell ?? '').replace(/\D/g, '')) || 0;

const figureOf = (cell: Content | null | undefined): number =>
  (/^\D*[-−(]/.test(textOf(cell ?? '')) ? -1 : 1) * sizeOf(cell);

/** Whether a row such as "EU subtotal" or "Average" is confirmed by the figures above it. */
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

/** Whether a row is a total, or one of the lines around a total, such as tax and shipping. */
export function isSummary(table: TableContent, index: number): boolean {
  const { rows, footer = 0 } = table;
  if (index >= rows.length - footer || isTotal(table, index)) return true;
  const hasGaps = (row: Row): boolean => row[1] === null || !textOf(row[0] ?? '');
  if (index < rows.length - MAX_SUMMARIES || !rows.slice(index).every(hasGaps)) return false;
  return rows.some(
    (_, at) => at > rows.length - MAX_SUMMARIES && (at > index || rows.slice(at).every(hasGaps)) && isTotal(table, at),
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

/** The table with its columns as rows, for one whose records are its columns, such as a comparison of plans. */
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
