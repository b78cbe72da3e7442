// Migrates targets that the first release stored. It named a column by counting a row's hidden cells, so in a table whose
// rows have a hidden cell with no header, every later column is stored under its neighbour's name.
import type { Owner, Target } from '@engram/protocol';
import { columnsOf, headerText } from '../structure/columns.js';
import { cellsOf, isHeaderRow, ownCells, rowsOf, TABLE, tableAround } from '../structure/tables.js';
import { queryAll } from '../tree.js';

function firstBodyRow(table: Element): Element[] {
  for (const row of rowsOf(table)) if (!isHeaderRow(row)) return [row];
  return [];
}

/** Each column's real header, by the name that it was stored under. `undefined` if the row hides no such cell. */
function realHeaders(row: Element): Map<string | undefined, string | undefined> | undefined {
  const head = tableAround(row)?.headerRows.at(-1);
  const [written, heads] = [ownCells(row), head ? ownCells(head) : []];
  if (!head || written.length <= Math.max(heads.length, cellsOf(row).length)) return undefined;
  const storedNameOf = (cell: Element | undefined): string | undefined => {
    const header = cell && heads[written.indexOf(cell)];
    return header && headerText(header);
  };
  return new Map(cellsOf(row).map((cell, at) => [storedNameOf(cell), columnsOf(row)[at]]));
}

export function realigned(target: Target): Target {
  const learned = target.owners.find(({ kind }) => kind === 'row')?.columns;
  if (!learned) return target;
  const rows = queryAll(TABLE).flatMap(firstBodyRow);
  // A target that is learned today lists every header of its table.
  const isOwnTable = (row: Element): boolean => columnsOf(row).filter(Boolean).join() === learned.join();
  const headers = rows.map(realHeaders).find((each) => each && learned.every((name) => each.has(name)));
  if (!headers || rows.some(isOwnTable)) return target;
  const real = (name: string): string => headers.get(name) ?? name;
  const realign = (owner: Owner): Owner => {
    // A column that the instruction named is stored under the instruction's word, which was always the real header.
    if (owner.kind === 'column' && owner.binds === 'apart')
      return { ...owner, keys: owner.keys.map((key) => ({ ...key, text: real(key.text) })) };
    if (owner.kind !== 'row') return owner;
    const keys = owner.keys.map((key) => ({ ...key, column: key.column && real(key.column) }));
    return { ...owner, keys, columns: owner.columns?.map(real) };
  };
  return { ...target, owners: target.owners.map(realign) };
}
