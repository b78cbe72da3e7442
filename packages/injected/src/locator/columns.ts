// Follows a table's column by its header.
import { closest, queryAll } from '../tree.js';
import { isAny, isTrueOf, literal } from './xpath.js';

const TABLES = 'table,[role=table],[role=grid],[role=treegrid]';
const IS_ROW = isAny('tr', 'row');
/** A header may gain one of these when its column is sorted. */
const MARKS = '▲▼△▽▴▾↑↓↕⇅⬆⬇*:\u00a0';

/** The header with this text, in the table around the context node. */
function headerOf(text: string): string {
  const letters = [...new Set(text.toLowerCase())]
    .filter((letter) => letter.toUpperCase().length === 1 && letter.toUpperCase() !== letter)
    .join('');
  const plain = (value: string): string =>
    `normalize-space(translate(${value},${literal(letters.toUpperCase() + MARKS)},${literal(letters + ' '.repeat(MARKS.length))}))`;
  const reads = `${plain('.')}=${plain(literal(text))}`;
  const table = `ancestor::*[${isAny('table', 'table grid treegrid')}][1]`;
  const cells = `(${table}/thead/tr/* | ${table}/descendant::*[${IS_ROW}][1]/*)`;
  return `${cells}[${reads} or .//text()[${reads}]][1]`;
}

export function hasHeader(text: string): string {
  return `boolean(${headerOf(text)})`;
}

/** True of the cells under a header. */
export function isUnderHeader(text: string): string {
  return `(${hasHeader(text)} and count(preceding-sibling::*)=count(${headerOf(text)}/preceding-sibling::*))`;
}

/** True of all that is in those cells too. */
export function isInColumn(text: string): string {
  return `ancestor-or-self::*[parent::*[${IS_ROW}]][1][${isUnderHeader(text)}]`;
}

/** True of this cell of any row. It goes by its place if it has no header, or once that has gone. */
export function isSameCell(cell: Element): string {
  const index = [...(cell.parentNode as ParentNode).children].indexOf(cell);
  const table = closest(cell, TABLES);
  const header = table && queryAll('tr,[role=row]', table)[0]?.children[index];
  const text = header?.matches('th,thead td,[role=columnheader]') ? header.textContent?.trim() : undefined;
  const inPlace = `count(preceding-sibling::*)=${index}`;
  if (!text || !isTrueOf(cell, isUnderHeader(text))) return inPlace;
  return `${isUnderHeader(text)} or (not(${hasHeader(text)}) and ${inPlace})`;
}
