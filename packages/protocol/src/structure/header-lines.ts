// Whether a line of cells holds the column headers of a table that no markup declares.
import { TABLE_HEAD_CLASS } from '../words/markup.js';
import type { Tree } from './tree.js';

export interface CellLine<E> {
  /** A CSS grid has no element for a line. */
  element?: E;
  cells: E[];
}

/**
 * `position`: it only stands over rows of its width. That is enough to name a key's column, but not to leave a line out
 * of the data. `evidence`: its classes or its bold type say so too, or it has words over the rows' figures.
 */
export function headsBy<E>(tree: Tree<E>, line: CellLine<E>, rows: CellLine<E>[]): 'position' | 'evidence' | undefined {
  const [{ cells }, [below]] = [line, rows];
  if (!below || cells.length < 2 || rows.some((row) => row.cells.length !== cells.length)) return undefined;
  const texts = cells.map(tree.textOf).filter(Boolean);
  if (texts.length < 2 || new Set(texts).size < texts.length) return 'position';
  if (texts.some((text) => text.length > 40) || cells.some(tree.isValue)) return 'position';
  if (isStyledAsHeader(tree, line)) return isStyledAsHeader(tree, below) ? 'position' : 'evidence';
  const marksOf = ({ element, cells }: CellLine<E>): string =>
    (element ? [element, ...cells] : cells).flatMap(tree.marksOf).join();
  const isSetApart = marksOf(line) === '' || marksOf(line) !== marksOf(below);
  const holdsFigures = (_: E, column: number): boolean => rows.every((row) => tree.isValue(row.cells[column] as E));
  const isOverFigures = cells.length > 2 && rows.length > 1 && cells.some(holdsFigures) && !/\d/.test(texts.join(''));
  return isSetApart && isOverFigures ? 'evidence' : 'position';
}

function isStyledAsHeader<E>(tree: Tree<E>, { element, cells }: CellLine<E>): boolean {
  const isMarked = (each: E): boolean => tree.marksOf(each).some((mark) => TABLE_HEAD_CLASS.test(mark));
  const isBold = (cell: E): boolean =>
    [cell, ...tree.childrenOf(cell)].some((each) => /^(?:b|strong|th)$/.test(tree.tagOf(each)));
  return (element && isMarked(element)) || cells.filter(tree.textOf).every((cell) => isMarked(cell) || isBold(cell));
}
