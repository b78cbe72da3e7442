// The cells of data grids, which take a value through an editor that opens in or over them.

import { isFieldRole } from '@engram/protocol';
import { memo } from '../memo.js';
import { ANY_CONTROL, isControl, roleOf } from '../read/roles.js';
import { isReadOnly } from '../read/state.js';
import { boxOf, isVisible } from '../read/visibility.js';
import { columnOf } from '../structure/columns.js';
import { cellsOf, isHeaderRow, rowsOf } from '../structure/tables.js';
import { closest, contains, focused, queryAll } from '../tree.js';

const GRID = '[role=grid],[role=treegrid]';

export function isGridCell(element: Element): boolean {
  return roleOf(element) === 'cell' && closest(element, GRID) !== undefined;
}

/** Those that hold no control, which would be the thing to act on. */
export const gridCells = memo((): Element[] => {
  const rows = queryAll(GRID).flatMap((grid) => [...rowsOf(grid)].filter((row) => !isHeaderRow(row)));
  const cells = new Set(rows.flatMap((row) => cellsOf(row).flatMap((cell) => cell ?? [])));
  return [...cells].filter((cell) => isGridCell(cell) && !queryAll(ANY_CONTROL, cell).some(isControl));
});

/** Which cell a node stands for at present. */
export function placeOfCell(cell: Element): string {
  return `${columnOf(cell)} ${closest(cell, '[aria-rowindex]')?.ariaRowIndex}`;
}

/** The focused field, if it stands where the cell does, and that is still the cell of this `place`. */
export function editorOfCell(cell: Element, place: string): Element | undefined {
  const field = placeOfCell(cell) === place ? focused() : undefined;
  if (!field || !isFieldRole(roleOf(field)) || isReadOnly(field) || !isVisible(field)) return undefined;
  if (contains(cell, field)) return field;
  const [{ left, top, width, height }, over] = [boxOf(cell), boxOf(field)];
  const [x, y] = [left + Math.min(width, over.width) / 2, top + height / 2];
  return x > over.left && x < over.right && y > over.top && y < over.bottom ? field : undefined;
}

/** Whether a key would go to this cell, and not to some other control. */
export function isActiveCell(cell: Element): boolean {
  const active = focused();
  return (
    !isReadOnly(cell) &&
    (active === cell || (cell.ariaSelected === 'true' && !(active && isControl(active) && isVisible(active))))
  );
}
