// Reads a table that has headers. This is the warm path of a long extraction, so a plain cell costs one read.
import type { Content, Part, TableContent } from '@engram/protocol/snapshot';
import { squash } from '@engram/protocol/text';
import { SCREEN_READER_CLASS } from '@engram/protocol/words';
import { holdsValue, textIn } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { headsColumns, withoutArrows } from '../structure/tables.js';
import { childrenOf, closest, queryAll } from '../tree.js';
import { type Style, styleIn } from './styles.js';
import { windowOf } from './virtual-lists.js';

export interface Walk {
  scrub(text: string): string;
  partOf(element: Element, parent: Style): Part | undefined;
}

const TABLE = 'table,[role=table],[role=grid],[role=treegrid]';
const CELL = /^(?:cell|rowheader|columnheader)$/;
const MOST_FOOTER_ROWS = 8;

function rowsOf(table: Element): Element[] {
  if (table instanceof HTMLTableElement) return [...table.rows];
  return queryAll('[role=row],tr', table).filter(
    (row) => closest(row, '[role=table],[role=grid],[role=treegrid]') === table,
  );
}

function cellsIn(row: Element): Element[] {
  if (row.localName !== 'tr')
    return childrenOf(row).flatMap((child) => (CELL.test(roleOf(child)) ? child : cellsIn(child)));
  const cells: Element[] = [];
  for (let cell = row.firstElementChild; cell; cell = cell.nextElementSibling) cells.push(cell);
  return cells;
}

const isVisible = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';

const spanOf = (cell: Element, way: 'col' | 'row'): number =>
  Number.parseInt(cell.getAttribute(`${way}span`) ?? cell.getAttribute(`aria-${way}span`) ?? '1', 10);

/** Lays rows out in columns. `read` gives a cell's content, and `spanned` what stands to its right if it spans. */
function layout<T>(read: (cell: Element) => T, spanned: (first: T) => T) {
  let hanging: ({ content: T; rows: number } | undefined)[] = [];
  let group: Element | null = null;
  return (row: Element, checksAll: boolean): T[] => {
    const contents: T[] = [];
    if (hanging.length > 0 && row.parentElement !== group) hanging = [];
    const takeHanging = (): void => {
      for (let above = hanging[contents.length]; above && above.rows-- > 0; above = hanging[contents.length])
        contents.push(above.content);
    };
    for (const cell of cellsIn(row)) {
      const isPlain = !cell.hasAttributes();
      if ((checksAll || !isPlain) && !isVisible(cell) && isVisible(row)) continue;
      if (hanging.length > 0) takeHanging();
      const content = read(cell);
      if (isPlain) {
        contents.push(content);
        continue;
      }
      const [width, height] = [Math.min(spanOf(cell, 'col') || 1, 100), spanOf(cell, 'row')];
      for (let index = 0; index < width; index++) {
        const each = index === 0 ? content : spanned(content);
        if (height === 0 || height > 1)
          [hanging[contents.length], group] = [{ content: each, rows: (height || Infinity) - 1 }, row.parentElement];
        contents.push(each);
      }
    }
    if (hanging.length > 0) takeHanging();
    return contents;
  };
}

function headerText(cell: Element): string {
  const isAside = (part: Element): boolean =>
    holdsValue(part) || SCREEN_READER_CLASS.test(part.getAttribute('class') ?? '');
  const shown = withoutArrows(textIn(cell, 12, isAside) || textIn(cell, 12));
  return shown || squash(cell.getAttribute('aria-label') ?? cell.getAttribute('title') ?? '');
}

function columnsUnder(heads: Element[], { scrub }: Walk): string[][] {
  const next = layout(
    (cell) => cell,
    (cell) => cell,
  );
  const lines = heads.map((row) => next(row, true));
  const width = Math.max(...lines.map((line) => line.length));
  // A title across the whole table heads no column.
  const heading = lines.filter((line) => width === 1 || new Set(line).size > 1);
  return Array.from({ length: heading.length > 0 ? width : 0 }, (_, column) =>
    [...new Set(heading.flatMap((line) => line[column] ?? []))].map((cell) => scrub(headerText(cell))).filter(Boolean),
  );
}

/** `undefined` if the element is no table, or has no headers. */
export function tableOf(element: Element, style: Style, walk: Walk): Pick<Part, 'table' | 'window'> | undefined {
  if (!element.matches(TABLE)) return undefined;
  const all = rowsOf(element);
  const start = all.findIndex(
    (row, index) => !headsColumns(row) || (index > 0 && row.parentElement !== all[0]?.parentElement),
  );
  const heads = start < 0 ? all : all.slice(0, start);
  const columns = heads.length > 0 ? columnsUnder(heads, walk) : [];
  if (!columns.some((headers) => headers.length > 0)) return undefined;

  const hidesColumns = heads.some((row) => cellsIn(row).some((cell) => !isVisible(cell)));
  const shown = all.slice(heads.length).filter(isVisible);
  const { scrub } = walk;
  let row = element;

  const next = layout<Content | null>(
    (cell) => {
      if (!cell.firstElementChild && !cell.shadowRoot) return scrub(squash(cell.textContent ?? ''));
      return walk.partOf(cell, styleIn(style, row)) ?? '';
    },
    () => null,
  );
  const table: TableContent = { columns, rows: [] };
  const kept: Element[] = [];
  for (row of shown) {
    const cells = next(row, hidesColumns);
    // An empty row that only takes up room stands for the rows that a virtual list has left out.
    if (
      cells.every((cell) => !cell) &&
      (cells.length === 0 || row.clientHeight === 0 || row.clientHeight > 100 || row.hasAttribute('style'))
    )
      continue;
    table.rows.push(cells);
    kept.push(row);
  }
  const footer = kept.slice(-MOST_FOOTER_ROWS).filter((each) => each.parentElement?.localName === 'tfoot').length;
  const body = kept.slice(0, kept.length - footer);
  const declared = Number(element.getAttribute('aria-rowcount')) - heads.length - footer;
  const list = body[0]?.parentElement ?? element;
  return { table: footer > 0 ? { ...table, footer } : table, window: windowOf(list, body, declared) };
}
