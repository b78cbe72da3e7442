// The HTML table model: which cell covers each column of each row.

/** How many columns and rows a cell covers. 0 rows means all that are left, as in HTML. */
export interface Spans {
  columns: number;
  rows: number;
}

/**
 * Each row's cell in each column. A cell appears in every place that it covers. A row that ends before a cell from
 * above has a gap, which is `undefined`.
 */
export function placeCells<T>(rows: readonly (readonly T[])[], spansOf: (cell: T) => Spans): (T | undefined)[][] {
  const grid = rows.map((): (T | undefined)[] => []);
  for (const [top, cells] of rows.entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const spans = spansOf(cell);
      const right = left + spans.columns;
      for (const row of grid.slice(top, spans.rows === 0 ? undefined : top + spans.rows)) {
        while (row.length < right) row.push(undefined);
        row.fill(cell, left, right);
      }
      left = right;
    }
  }
  return grid;
}
