// What a column is called, and which column an element is in: in a table or in a CSS grid.
import { withoutSortArrows } from '@engram/protocol/snapshot';
import { hasLetters, squash } from '@engram/protocol/text';
import { SCREEN_READER_CLASS } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { holdsValue, piecesIn, textIn } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { isVisible } from '../read/visibility.js';
import { classOf, closest, queryAll } from '../tree.js';
import { type GridLine, gridLineOf } from './grids.js';
import { cellsOf, isCell, isHeaderRow, TABLE, type Table, tableAround, tableOf } from './tables.js';

/** All of a header's text. A target's key stores this as its column. */
export function headerText(header: Element): string {
  return withoutSortArrows(textIn(header));
}

/** What a sighted reader calls a header, or else what its markup does. A recipe stores this as its column. */
export function headerLabel(header: Element): string {
  const isAside = (part: Element): boolean => holdsValue(part) || SCREEN_READER_CLASS.test(classOf(part));
  const shown = withoutSortArrows(textIn(header, 12, isAside) || textIn(header, 12));
  return shown || squash(header.getAttribute('aria-label') ?? header.getAttribute('title') ?? '');
}

/** Every name that a header answers to. The first is its first line, without any price or note under it. */
export const headerNames = memo((header: Element): string[] => {
  const pieces = piecesIn(header, 6).filter(({ text }) => hasLetters(text));
  const start = pieces.find(({ joined }) => !joined)?.text ?? '';
  const firstLine = pieces.find(({ text, joined }) => joined && text.startsWith(start))?.text ?? start;
  return [...new Set([withoutSortArrows(firstLine), headerText(header), headerLabel(header)])].filter(Boolean);
});

/** The innermost header of each column that has one, up to the last that does. */
const headerTexts = memo(({ columns }: Table): (string | undefined)[] => {
  const texts = columns.map((headers) => headers.map(headerText).findLast(Boolean));
  return texts.slice(0, texts.findLastIndex(Boolean) + 1);
});

/** The header of each of a row's columns, where it has one. */
export const columnsOf = memo((row: Element): readonly (string | undefined)[] => {
  const table = tableAround(row);
  return table && !isHeaderRow(row) ? headerTexts(table) : [];
});

/** The cell that holds an element, with its grid's line or else its table's row. */
function cellAround(element: Element): { cell?: Element; line?: GridLine; row?: Element } {
  const cell = closest(element, (at) => isCell(at) || gridLineOf(at) !== undefined);
  const line = cell && gridLineOf(cell);
  return line ? { cell, line } : { cell, row: cell && closest(cell, (at) => roleOf(at) === 'row') };
}

/** The header over the cell that holds the element. */
export function columnOf(element: Element): string | undefined {
  const { cell, line, row } = cellAround(element);
  return line ? line.columns[line.cells.indexOf(cell as Element)] : row && columnsOf(row)[cellsOf(row).indexOf(cell)];
}

/** The names of each header over the element, outermost first. `undefined` outside a table that has headers. */
export const headersOver = memo((element: Element): string[][] | undefined => {
  const { cell, line, row } = cellAround(element);
  if (line?.columns.length) return [columnOf(element)].flatMap((header) => (header ? [[header]] : []));
  const table = row && tableAround(row);
  if (!table || headerTexts(table).length === 0) return undefined;
  const over = table.columns.filter((_, column) => cellsOf(row)[column] === cell);
  return [...new Set(over.flat())].map(headerNames).filter((names) => names.length > 0);
});

/** The names of each header in the visible tables. */
export function headersShown(): string[][] {
  const tables = queryAll(TABLE).filter(isVisible).map(tableOf);
  return [...new Set(tables.flatMap(({ columns }) => columns.flat()))].map(headerNames);
}
