import Handsontable from 'handsontable';
import { COLUMNS, keyOf, ships } from '../data.js';
import { expose, recallButton, recalled, root } from './page.js';

const data = ships();
const renderer = (_: unknown, cell: HTMLElement, row: number): void =>
  cell.replaceChildren(recallButton(() => data[row]?.name ?? ''));
new Handsontable(root, {
  data,
  height: 400,
  colWidths: 200,
  colHeaders: COLUMNS,
  fixedColumnsStart: 1,
  columns: COLUMNS.map((column) => ({ data: keyOf(column), ...(column === 'Action' && { readOnly: true, renderer }) })),
  licenseKey: 'non-commercial-and-evaluation',
});
expose(() => ({ ships: data, recalled }));
