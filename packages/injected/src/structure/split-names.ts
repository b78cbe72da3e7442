// Tells one name in several elements, as in `<span>Ann</span> <span>Lee</span>`, from a name and a role in that markup.
import { memo } from '../memo.js';
import { isInlineText, type Piece, partsOf, textIn } from '../read/pieces.js';
import { styleOf } from '../read/visibility.js';
import { closest, lineage } from '../tree.js';
import { gridLineOf } from './grids.js';
import { declaredRecord, likeSiblings, nearbySiblings } from './records.js';
import { isHeaderRow } from './tables.js';

const MID_WORD = /^(?:\p{L}\p{Ll}|\d\d)$/u;

function isSpaced(element: Element): boolean {
  const { marginLeft, marginRight, paddingLeft, paddingRight } = styleOf(element);
  return [marginLeft, marginRight, paddingLeft, paddingRight].some((length) => length !== '0px');
}

/** Whether an element has the class and the look of the one before it. */
function continues(before: Element, element: Element): boolean {
  const [left, right] = [before.textContent ?? '', element.textContent ?? ''];
  if (before.className !== element.className || `${left}${right}`.includes('@')) return false;
  if (before.nextSibling === element && MID_WORD.test(left.slice(-1) + right.slice(0, 1))) return true;
  const [a, b] = [styleOf(before), styleOf(element)];
  return a.font === b.font && a.color === b.color;
}

function readsAsOne(holder: Element): boolean {
  const parts = partsOf(holder).filter((part) => typeof part !== 'string' || part.trim() !== '');
  const isPlain = (part: string | Element): part is Element =>
    typeof part !== 'string' && isInlineText(part) && !isSpaced(part);
  return parts.every(isPlain) && parts.slice(1).every((part, index) => continues(parts[index] as Element, part));
}

/** The cells above and below one of a flat grid. */
function inSameColumn(cell: Element): Element[] {
  const [children, width] = [[...(cell.parentElement?.children ?? [])], gridLineOf(cell)?.cells.length ?? 0];
  const at = children.indexOf(cell);
  return [-2, -1, 1, 2].flatMap((lines) => children[at + lines * width] ?? []).filter(gridLineOf);
}

/** What stands in the same place as `holder` in the records around its own. */
function counterpartsOf(holder: Element): Element[] {
  const alike = (at: Element): Element[] =>
    declaredRecord(at)
      ? nearbySiblings(at).filter((other) => declaredRecord(other) === declaredRecord(at) && !isHeaderRow(other))
      : likeSiblings(at);
  const record =
    closest(holder, (at) => declaredRecord(at) !== undefined || gridLineOf(at) !== undefined) ??
    lineage(holder, 4).find((at) => at !== holder && alike(at).length > 0);
  // A record's own children are its columns.
  if (!record || (record === holder && !gridLineOf(record))) return [];
  const line = lineage(holder);
  const path = line.slice(0, line.indexOf(record)).reverse();
  const follow = (from: Element | undefined, step: Element): Element | undefined => {
    const siblings = [...(step.parentElement?.children ?? [])];
    const other = from?.children[siblings.indexOf(step)];
    return other?.localName === step.localName && !other.hasAttribute('colspan') ? other : undefined;
  };
  return (gridLineOf(record) ? inSameColumn(record) : alike(record)).flatMap(
    (other) => path.reduce<Element | undefined>(follow, other) ?? [],
  );
}

/** Separate fields would be in every record. If another record has fewer elements here, they are the words of one text. */
const isSplit = memo(
  (holder: Element): boolean =>
    readsAsOne(holder) &&
    counterpartsOf(holder).some((other) => other.childElementCount < holder.childElementCount && textIn(other, 1)),
);

/** The pieces, with those of a split name put together. */
export function wholeNames(pieces: Piece[]): Piece[] {
  const split = new Set<Element | null>(
    pieces.flatMap(({ joined, holder }) => (joined && isSplit(holder) ? holder : [])),
  );
  if (split.size === 0) return pieces;
  return pieces
    .filter(({ holder }) => !split.has(holder.parentElement))
    .map((piece) => (split.has(piece.holder) ? { ...piece, joined: false } : piece));
}
