import { AllCommunityModule, createGrid, type ICellRendererParams, ModuleRegistry } from 'ag-grid-community';
import { COLUMNS, keyOf, ships } from '../data.js';
import { expose, recallButton, recalled, root } from './page.js';

ModuleRegistry.registerModules([AllCommunityModule]);
const rowData = ships();
root.style.height = '400px';
createGrid(root, {
  rowData,
  columnDefs: COLUMNS.map((headerName) => ({
    headerName,
    field: keyOf(headerName),
    pinned: headerName === 'Name',
    editable: headerName !== 'Action',
    cellRenderer:
      headerName === 'Action' ? ({ data }: ICellRendererParams) => recallButton(() => data.name) : undefined,
  })),
});
expose(() => ({ ships: rowData, recalled }));
