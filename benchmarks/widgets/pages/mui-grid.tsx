import { DataGrid, type GridColDef } from '@mui/x-data-grid';
import { createRoot } from 'react-dom/client';
import { COLUMNS, keyOf, type Ship, ships } from '../data.js';
import { expose, recalled, root } from './page.js';

// The free edition shows at most 100 rows on a page, and pins no column.
const rows = ships().slice(0, 100);
const columns = COLUMNS.map(
  (headerName): GridColDef<Ship> => ({
    headerName,
    field: keyOf(headerName),
    width: 200,
    editable: headerName !== 'Action',
    ...(headerName === 'Action' && {
      renderCell: ({ row }) => (
        <button type="button" onClick={() => recalled.push(row.name)}>
          Recall
        </button>
      ),
    }),
  }),
);
const keep = (row: Ship): Ship => {
  rows[rows.findIndex(({ name }) => name === row.name)] = row;
  return row;
};
root.style.height = '400px';
createRoot(root).render(
  <DataGrid rows={[...rows]} columns={columns} getRowId={({ name }) => name} processRowUpdate={keep} />,
);
expose(() => ({ ships: rows, recalled }));
