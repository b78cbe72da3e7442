// Finds the text that labels a field without being tied to it.
import { familyOf } from '@engram/protocol';
import { hasLetters, isWorded, squash } from '@engram/protocol/text';
import { LABEL_SELECTOR } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { columnOf } from '../structure/columns.js';
import { parentOf, queryAll } from '../tree.js';
import { partsOf, piecesIn, textIn } from './pieces.js';
import { isControl, roleOf } from './roles.js';
import { boxOf, displayOf, hasVisibleBox } from './visibility.js';

const FIELD =
  'input:not([type=hidden],[type=submit],[type=button]),select,textarea,[contenteditable],[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=textbox],[aria-haspopup=listbox]';
const LONGEST_LABEL = 120;
const LEVELS = 5;

export interface AdjacentLabel {
  text: string;
  /** The text is marked up as a label, and only the tie is missing. */
  isLabel: boolean;
}

function holdsField(element: Element): boolean {
  return [element, ...queryAll(FIELD, element)].some((part) => part.matches(FIELD) && hasVisibleBox(part));
}

/** The first text among `parts`. `null` means that another field comes first, and what lies beyond is that one's. */
function firstText(parts: (string | Element)[], backwards: boolean): AdjacentLabel | null | undefined {
  for (const part of parts) {
    if (typeof part === 'string') {
      if (isWorded(part)) return { text: squash(part), isLabel: false };
      continue;
    }
    if (holdsField(part)) return null;
    const label = part.localName === 'label' ? part : part.querySelector('label');
    const labelled = (label as HTMLLabelElement | null)?.control;
    if (labelled && hasVisibleBox(labelled)) return null;
    if ((isControl(part) && roleOf(part) !== 'link') || part.matches('[role=alert],[role=status],[role=listbox]'))
      continue;
    if (label && isWorded(textIn(label))) return { text: textIn(label), isLabel: true };
    const pieces = piecesIn(part, 12).filter(
      ({ text, control }) => isWorded(text) && (!control || roleOf(control) === 'link'),
    );
    // A label comes before its hint, but of a long stretch of text only the end is beside the field.
    const piece = backwards && pieces.length > 3 ? pieces.at(-1) : pieces[0];
    if (piece) return { text: piece.text, isLabel: part.matches(LABEL_SELECTOR) };
  }
  return undefined;
}

function isFieldPart(part: string | Element | undefined): boolean {
  return typeof part === 'object' && holdsField(part);
}

/** Several texts on the field's own line are the cells of a record, and none of them is its label. */
function isAmongData(parts: (string | Element)[], branch: Element, inOwnCell: boolean): boolean {
  const box = boxOf(branch);
  const isDatum = (part: string | Element): boolean => {
    if (typeof part === 'string' || part === branch || holdsField(part)) return false;
    const other = boxOf(part);
    return (
      other.top < box.bottom - 2 &&
      other.bottom > box.top + 2 &&
      piecesIn(part, 3).some(({ text, control }) => isWorded(text) && (!control || roleOf(control) === 'link'))
    );
  };
  const at = parts.indexOf(branch);
  const [before, after] = [parts.slice(Math.max(0, at - 12), Math.max(0, at)), parts.slice(at + 1, at + 12)].map(
    (side) => side.filter(isDatum).length,
  ) as [number, number];
  return inOwnCell
    ? before >= 2 || after >= 2
    : before + after >= 3 && !parts.some((part) => part !== branch && isFieldPart(part));
}

/** Which of the texts on either side is the field's. */
function chooseSide(parts: (string | Element)[], branch: Element, labelFollows: boolean): AdjacentLabel | undefined {
  // A hidden input is not among its parent's parts.
  const at = parts.indexOf(branch);
  const before = (at < 0 ? undefined : firstText(parts.slice(0, at).reverse(), true)) ?? undefined;
  const after = firstText(parts.slice(at + 1), false) ?? undefined;
  const crowded = parts.some((part) => part !== branch && isFieldPart(part));
  if (!labelFollows) return before ?? (after?.isLabel && !crowded ? after : undefined);
  if (!before || !after) return before ?? after;
  if (before.isLabel !== after.isLabel) return before.isLabel ? before : after;
  // In a run of toggles, text stands on both sides of each. The last one shows which side is theirs.
  const last = parts.findLastIndex(isFieldPart);
  return firstText(parts.slice(last + 1), false) ? after : before;
}

export const adjacentLabelOf = memo((field: Element): AdjacentLabel | undefined => {
  const labelFollows = ['checkbox', 'radio', 'file'].includes(familyOf(roleOf(field)));
  let branch = field;
  for (let level = 0, parent = parentOf(field); parent && level < LEVELS; level++, parent = parentOf(parent)) {
    // Under a header, what stands in the other cells is the row's data.
    if (columnOf(branch) !== undefined && columnOf(parent) === undefined) return undefined;
    const parts = partsOf(parent);
    const found = chooseSide(parts, branch, labelFollows);
    if (found && !found.isLabel && isAmongData(parts, branch, level > 0)) return undefined;
    // A toggle's words stand on its line. Above or below it they are about something else.
    if (
      found &&
      !found.isLabel &&
      labelFollows &&
      level > 0 &&
      displayOf(branch) === 'block' &&
      displayOf(parent) === 'block' &&
      roleOf(field) !== 'file'
    )
      return undefined;
    // An amount or a date on a line of its own is data.
    if (found && !found.isLabel && level > 0 && !hasLetters(found.text)) return undefined;
    if (found) return found.text.length <= LONGEST_LABEL ? found : undefined;
    if (
      parts.some((part) => part !== branch && isFieldPart(part)) ||
      parent.matches('tr,li,form,fieldset,body,[role=row]')
    )
      break;
    branch = parent;
  }
  return undefined;
});
