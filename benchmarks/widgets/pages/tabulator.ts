import 'tabulator-tables/dist/css/tabulator.min.css';
import { type CellComponent, TabulatorFull } from 'tabulator-tables';
import { COLUMNS, keyOf, ships } from '../data.js';
import { expose, recallButton, recalled, root } from './page.js';

const table = new TabulatorFull(root, {
  data: ships(),
  height: 400,
  columns: COLUMNS.map((title) => ({
    title,
    field: keyOf(title),
    width: 200,
    frozen: title === 'Name',
    ...(title === 'Action'
      ? { formatter: (cell: CellComponent) => recallButton(() => cell.getData().name) }
      : { editor: 'input' }),
  })),
});
expose(() => ({ ships: table.getData(), recalled }));
