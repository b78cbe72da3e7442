// Finds the text that labels a field without being tied to it.

import { familyOf } from '@engram/protocol';
import { hasLetters, isWorded, squash } from '@engram/protocol/text';
import { LABEL_SELECTOR } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { columnOf } from '../structure/columns.js';
import { parentOf, queryAll } from '../tree.js';
import { surfaceOf } from './editors.js';
import { type Piece, partsOf, piecesIn, textIn } from './pieces.js';
import { isControl, roleOf } from './roles.js';
import { boxOf, displayOf, hasVisibleBox } from './visibility.js';

const FIELD =
  'input:not([type=hidden],[type=submit],[type=button]),select,textarea,[contenteditable],[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=textbox],[aria-haspopup=listbox],:is([role=menu],[role=listbox],[aria-haspopup])[tabindex="0"]:not(a,button)';
const LONGEST_LABEL = 120;
const LEVELS = 5;

export interface AdjacentLabel {
  text: string;
  /** The text is marked up as a label, and only the tie is missing. */
  isLabel: boolean;
}

type LabelPart = string | Element;

function holdsField(element: LabelPart): boolean {
  if (typeof element === 'string') return false;
  return [element, ...queryAll(FIELD, element)].some(
    (part) => part.matches(FIELD) && hasVisibleBox(surfaceOf(part) ?? part),
  );
}

function hasOtherField(parts: LabelPart[], branch: Element): boolean {
  return parts.some((part) => part !== branch && holdsField(part));
}

function isProse({ text, control }: Piece): boolean {
  return isWorded(text) && (!control || roleOf(control) === 'link');
}

/** The first text among `parts`. `null` means that another field comes first, and what lies beyond is that one's. */
function firstText(parts: LabelPart[], backwards: boolean): AdjacentLabel | null | undefined {
  for (const part of parts) {
    if (typeof part === 'string') {
      if (isWorded(part)) return { text: squash(part), isLabel: false };
      continue;
    }
    if (holdsField(part)) return null;
    // An editor's line numbers.
    if (part.matches('[aria-hidden=true]') && !hasLetters(part.textContent ?? '')) continue;
    const label = part.localName === 'label' ? part : part.querySelector('label');
    const labelled = (label as HTMLLabelElement | null)?.control;
    if (labelled && hasVisibleBox(labelled)) return null;
    if ((isControl(part) && roleOf(part) !== 'link') || part.matches('[role=alert],[role=status],[role=listbox]'))
      continue;
    if (label && isWorded(textIn(label))) return { text: textIn(label), isLabel: true };
    const pieces = piecesIn(part, 12).filter(isProse);
    // A label comes before its hint, but of a long stretch of text only the end is beside the field.
    const piece = backwards && pieces.length > 3 ? pieces.at(-1) : pieces[0];
    if (piece) return { text: piece.text, isLabel: part.matches(LABEL_SELECTOR) };
  }
  return undefined;
}

/** Several texts on the field's own line are the cells of a record, and none of them is its label. */
function isAmongData(parts: LabelPart[], branch: Element, inOwnCell: boolean): boolean {
  const box = boxOf(branch);
  const isDatum = (part: LabelPart): boolean => {
    if (typeof part === 'string' || part === branch || holdsField(part)) return false;
    return boxOf(part).top < box.bottom - 2 && boxOf(part).bottom > box.top + 2 && piecesIn(part, 3).some(isProse);
  };
  const at = parts.indexOf(branch);
  const before = parts.slice(Math.max(0, at - 12), Math.max(0, at)).filter(isDatum).length;
  const after = parts.slice(at + 1, at + 12).filter(isDatum).length;
  return inOwnCell ? before >= 2 || after >= 2 : before + after >= 3 && !hasOtherField(parts, branch);
}

/** Which of the texts on either side is the field's. */
function chooseSide(parts: LabelPart[], branch: Element, labelFollows: boolean): AdjacentLabel | undefined {
  // A hidden input is not among its parent's parts.
  const at = parts.indexOf(branch);
  const before = (at < 0 ? undefined : firstText(parts.slice(0, at).reverse(), true)) ?? undefined;
  const after = firstText(parts.slice(at + 1), false) ?? undefined;
  if (!labelFollows) return before ?? (after?.isLabel && !hasOtherField(parts, branch) ? after : undefined);
  if (!before || !after) return before ?? after;
  if (before.isLabel !== after.isLabel) return before.isLabel ? before : after;
  // In a run of toggles, text stands on both sides of each. The last one shows which side is theirs.
  const last = parts.findLastIndex(holdsField);
  return firstText(parts.slice(last + 1), false) ? after : before;
}

export const adjacentLabelOf = memo((field: Element): AdjacentLabel | undefined => {
  const labelFollows = ['checkbox', 'radio', 'file'].includes(familyOf(roleOf(field)));
  let branch = surfaceOf(field) ?? field;
  for (let level = 0, parent = parentOf(branch); parent && level < LEVELS; level++, parent = parentOf(parent)) {
    // Under a header, what stands in the other cells is the row's data.
    if (columnOf(branch) !== undefined && columnOf(parent) === undefined) return undefined;
    const parts = partsOf(parent);
    const found = chooseSide(parts, branch, labelFollows);
    if (found && !found.isLabel) {
      // A toggle's words stand on its line. Above or below it they are about something else.
      const isOffLine =
        labelFollows && roleOf(field) !== 'file' && [branch, parent].every((at) => displayOf(at) === 'block');
      // An amount or a date on a line of its own is data.
      if (isAmongData(parts, branch, level > 0) || (level > 0 && (isOffLine || !hasLetters(found.text)))) break;
    }
    if (found) return found.text.length <= LONGEST_LABEL ? found : undefined;
    if (hasOtherField(parts, branch) || parent.matches('tr,li,form,fieldset,body,[role=row]')) break;
    branch = parent;
  }
  return undefined;
});
