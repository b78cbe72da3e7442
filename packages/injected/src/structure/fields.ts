// The values that a record shows, each with the column or label that it stands under.

import type { FieldText } from '@engram/protocol/match';
import { bareLabel, labelledValue, relationIn } from '@engram/protocol/structure';
import { hasLetters, isWorded, squash, withoutTimes } from '@engram/protocol/text';
import {
  ACTION_LABEL,
  AMOUNT_TEXT,
  NAME_COLUMN,
  RELATION_COLUMN,
  STATUS_CLASS,
  STATUS_COLUMN,
} from '@engram/protocol/words';
import { memo } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { nameOf } from '../read/names.js';
import { type Piece, piecesIn, textIn } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { isSecretField } from '../read/secret-fields.js';
import { heldValue } from '../read/state.js';
import { isRendered } from '../read/visibility.js';
import { classOf, closest, queryAll } from '../tree.js';
import { columnsOf } from './columns.js';
import { likeSiblings, nearbySiblings } from './records.js';
import { wholeNames } from './split-names.js';
import { cellsOf } from './tables.js';

export interface Field extends FieldText {
  /** The element that holds the text directly. */
  holder: Element;
}

const MOST_PIECES = 40;

/** Whether the text could be a record's title: not a time, an amount, a status or an action. */
export function couldBeTitle({ text, holder, column = '' }: Pick<Field, 'text' | 'holder' | 'column'>): boolean {
  if (!hasLetters(withoutTimes(text)) || AMOUNT_TEXT.test(text) || ACTION_LABEL.test(text)) return false;
  return !STATUS_COLUMN.test(column) && !RELATION_COLUMN.test(column) && !STATUS_CLASS.test(classOf(holder));
}

/** A button's text is the same in every record, so it is not data. That of an accordion's header is. */
export function isData({ text, control }: Piece): boolean {
  if (!isWorded(text)) return false;
  if (!control || roleOf(control) !== 'button' || control.localName === 'label') return true;
  return (
    control.matches('summary,[aria-expanded]:not([aria-haspopup],.dropdown-toggle)') ||
    piecesIn(control, 3).filter((piece) => hasLetters(piece.text)).length > 1
  );
}

function toFields(pieces: Piece[], column?: string): Field[] {
  const fields: Field[] = [];
  let label: string | undefined;
  let relation: string | undefined;
  for (const { text, holder, joined } of wholeNames(pieces).filter(isData)) {
    const field = { text, holder, joined, title: false, column: joined ? column : (relation ?? column ?? label) };
    // For the next piece, a relation takes the place of the column's header.
    if (!joined) relation = relationIn(text);
    const [bare, inline] = column ? [] : [bareLabel(text), labelledValue(text)];
    if (!column && !joined && (bare?.isFirm || holder.closest('dt'))) {
      label = bare?.text ?? text;
      continue;
    }
    if (inline?.isFirm && !joined) fields.push({ ...field, text: inline.value, column: inline.text });
    fields.push(inline?.isFirm ? { ...field, joined: true } : field);
    if (!joined) label = undefined;
  }
  return fields;
}

/** An editable record shows its data in inputs, and an image may be all that names a record. */
function inputAndImageFields(scope: Element, column?: string): Field[] {
  return queryAll('input,img[alt]', scope).flatMap((holder) => {
    const isText = roleOf(holder) === 'textbox' && !isSecretField(holder);
    const text = squash(isText ? heldValue(holder) : holder.localName === 'img' ? givenName(holder) : '');
    return text && isRendered(holder) ? { text, holder, column, title: false, joined: false } : [];
  });
}

/** A field's label reads the same in the next record, where a title does not. */
function isSharedLabel({ text, holder }: Field, neighbours: Element[]): boolean {
  const isLabel =
    holder.closest('label') ??
    [holder.previousElementSibling, holder.nextElementSibling].find((other) => other?.matches('input,select'));
  const shares = (other: Element): boolean =>
    piecesIn(other, MOST_PIECES).some((piece) => piece.text === text) || !other.querySelector('input,select');
  return Boolean(isLabel) && neighbours.length > 0 && neighbours.every(shares);
}

/** Marks the field that is the record's title. */
function withTitle(fields: Field[], neighbours: Element[]): Field[] {
  const single = fields.filter((field) => !field.joined);
  const isHeading = ({ holder }: Field): boolean =>
    closest(holder, 'h1,h2,h3,h4,h5,h6,legend,th,[role=heading],[role=rowheader]') !== undefined;
  // What is typed into a field names a record only if nothing else does.
  const worded = single
    .filter(couldBeTitle)
    .sort((a, b) => Number(a.holder.matches('input')) - Number(b.holder.matches('input')));
  const unshared = worded.filter((field, index) => index > 2 || !isSharedLabel(field, neighbours));
  const worthy = unshared.length > 0 ? unshared : worded;
  const title =
    worthy.slice(0, 2).find(isHeading) ??
    worthy.find(({ column }) => NAME_COLUMN.test(column ?? '')) ??
    worthy[0] ??
    single.find(({ text }) => withoutTimes(text) === text);
  if (!title) return fields;
  title.title = true;
  // `Order <b class="id">100</b>` has both its pieces as its title.
  const line = fields.find(
    (field) => field.joined && field.holder.contains(title.holder) && field.column === title.column,
  );
  if (line?.text.startsWith(title.text)) line.title = true;
  return fields;
}

/** The records next to one, to compare it with. */
function neighboursOf(record: Element): Element[] {
  return nearbySiblings(record)
    .filter((sibling) => likeSiblings(record).includes(sibling) || sibling.localName === record.localName)
    .slice(0, 2);
}

/** The fields of a row's cells, each under its column's header. */
export function cellFields(
  cells: readonly (Element | undefined)[],
  columns: readonly (string | undefined)[],
  neighbours: Element[],
): Field[] {
  const fields = cells.flatMap((cell, index) => {
    if (!cell || cells[index - 1] === cell || !isRendered(cell)) return [];
    // A control's label repeats its column's header.
    const written = toFields(piecesIn(cell, 12), columns[index]).filter(({ text, column }) => text !== column);
    return written.length > 0 || cell.childElementCount === 0 ? written : inputAndImageFields(cell, columns[index]);
  });
  return withTitle(fields, neighbours);
}

export const rowFields = memo((row: Element): Field[] =>
  cellFields(cellsOf(row), columnsOf(row), columnsOf(row).length > 0 ? [] : neighboursOf(row)),
);

/** The fields in `parts`, without those in subtrees that belong to something else. */
export function fieldsIn(parts: Element[], skip?: (element: Element) => boolean): Field[] {
  const fields = toFields(parts.flatMap((part) => piecesIn(part, MOST_PIECES, skip)));
  const named = fields.some(couldBeTitle) || parts.some((part) => part.childElementCount > MOST_PIECES);
  const neighbours = parts.length === 1 && parts[0] ? neighboursOf(parts[0]) : [];
  const entered = (): Field[] => parts.flatMap((part) => inputAndImageFields(part));
  if (!named) return withTitle([...fields, ...entered()], neighbours);
  // Rows with the very same words differ only in what their fields hold, which is then a key but no title.
  const isUniform =
    neighbours.length > 0 && neighbours.every(({ textContent }) => textContent === parts[0]?.textContent);
  return [
    ...withTitle(fields, neighbours),
    ...(isUniform
      ? entered()
          .filter(({ holder }) => holder.matches('input'))
          .map((field) => ({ ...field, column: nameOf(field.holder) || undefined, joined: true }))
      : []),
  ];
}

/** The fields of something that a heading or a label names. */
export function titleFields(holder: Element, text?: string): Field[] {
  const isTool = (part: Element): boolean => roleOf(part) === 'button' && textIn(part) !== textIn(holder);
  const whole = text ?? textIn(holder, 6, isTool);
  const pieces = text === undefined ? wholeNames(piecesIn(holder, 6, isTool)) : [];
  const first = pieces.find((piece) => hasLetters(piece.text))?.text;
  // A heading's first piece is its name, and the rest often a subtitle or a count.
  const texts = first && first !== whole ? [first, whole] : [whole];
  return texts
    .filter(Boolean)
    .map((each, index) => ({ text: each, holder, column: undefined, title: true, joined: index > 0 }));
}
