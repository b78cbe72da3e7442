import { expect, it } from 'vitest';
import { placeCells } from './spans.js';

/** `a21` is the cell `a`, two columns wide and one row high. */
function placed(...rows) {
  const spansOf = ([, columns = '1', height = '1']) => ({ columns: Number(columns), rows: Number(height) });
  return placeCells(
    rows.map((row) => row.split(' ')),
    spansOf,
  ).map((row) => row.map((cell) => cell?.[0] ?? '.').join(''));
}

it.each([
  ['repeats a wide cell', ['a21 b', 'c d e'], ['aab', 'cde']],
  ['moves cells past one from above', ['a b12 c', 'd e', 'f g h'], ['abc', 'dbe', 'fgh']],
  ['covers a block', ['a22 b', 'c'], ['aab', 'aac']],
  ['takes 0 rows for all that are left', ['a10 b', 'c', 'd'], ['ab', 'ac', 'ad']],
  ['adds no rows for a cell that is too high', ['a19 b', 'c'], ['ab', 'ac']],
  ['keeps a cell from above in its column when the row is short', ['a b c12', 'd'], ['abc', 'd.c']],
])('%s', (_, rows, expected) => expect(placed(...rows)).toEqual(expected));
