// A table with headers, as rows of values. This is the warm path of a long extraction, so a plain cell costs one read.
import type { Content, Part, TableContent } from '@engram/protocol/snapshot';
import { squash } from '@engram/protocol/text';
import { currentMasker } from '../read/secret-fields.js';
import { displayOf } from '../read/visibility.js';
import { headerLabel } from '../structure/columns.js';
import { ownCells, rowsOf, tableOf } from '../structure/tables.js';
import { windowOf } from './virtual-lists.js';
import type { Visit } from './walk.js';

const MOST_FOOTER_ROWS = 8;
const TALLEST_EMPTY_ROW = 100;

function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || displayOf(element) === 'contents';
}

/** A virtual list puts an empty row in place of the rows that it has not rendered. */
function isSpacer(row: Element, cells: (Content | null)[]): boolean {
  if (cells.some(Boolean)) return false;
  const height = cells.length === 0 || row.hasAttribute('style') ? 0 : row.clientHeight;
  return height === 0 || height > TALLEST_EMPTY_ROW;
}

/** `undefined` if the table has no headers. */
export function tableContent(visit: Visit): Pick<Part, 'table' | 'window'> | undefined {
  const { element } = visit;
  const masker = currentMasker();
  const { headerRows, columns: allHeaders, isVirtual, cellsOf } = tableOf(element);
  // The header may be drawn a column further than the rows are.
  const rows = [...rowsOf(element)].filter((row) => !headerRows.includes(row));
  const isDrawn = allHeaders.map((_, at) => !isVirtual || rows.length === 0 || rows.some((row) => cellsOf(row)[at]));
  const drawn = <T>(all: T[]): T[] => (isVirtual ? all.filter((_, at) => isDrawn[at]) : all);
  const columns = drawn(allHeaders).map((column) =>
    column.map((header) => masker.text(headerLabel(header))).filter(Boolean),
  );
  if (!columns.some((labels) => labels.length > 0)) return undefined;

  // A cell with no attributes is hidden only by a rule for its whole column.
  const hidesColumns = !headerRows.flatMap(ownCells).every(isShown);
  const contentOf = (cell: Element | undefined, row: Element): Content => {
    // A grid may draw a row's cells a frame after the row.
    if (!cell) return isVirtual ? { tag: 'td', role: 'busy' } : '';
    if (cell.firstElementChild || cell.shadowRoot) return visit.into(row).into(cell).part() ?? '';
    return (hidesColumns || cell.hasAttributes()) && !isShown(cell) ? '' : masker.text(squash(cell.textContent ?? ''));
  };

  const table: TableContent = { columns, rows: [] };
  const kept: Element[] = [];
  for (const row of rows) {
    if (!isShown(row)) continue;
    const cells = drawn(cellsOf(row)).map((cell, at, all) =>
      at > 0 && cell && cell === all[at - 1] ? null : contentOf(cell, row),
    );
    if (isSpacer(row, cells)) continue;
    table.rows.push(cells);
    kept.push(row);
  }
  const footer = kept.slice(-MOST_FOOTER_ROWS).filter((row) => row.parentElement?.localName === 'tfoot').length;
  const body = kept.slice(0, kept.length - footer);
  const declared = Number(element.getAttribute('aria-rowcount')) - headerRows.length - footer;
  const list = body[0]?.parentElement ?? element;
  return { table: footer > 0 ? { ...table, footer } : table, window: windowOf(list, body, declared) };
}
