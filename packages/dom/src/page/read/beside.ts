// Finds the text that labels a field without being tied to it.
import { familyOf } from '../../target/families.js';
import { isWorded, squash } from '../../target/text.js';
import { memo } from '../memo.js';
import { parentOf, queryAll } from '../tree.js';
import { partsOf, piecesIn, textIn } from './pieces.js';
import { isControl, roleOf } from './roles.js';
import { hasPresence } from './visibility.js';

const FIELD =
  'input:not([type=hidden],[type=submit],[type=button]),select,textarea,[contenteditable],[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=textbox],[aria-haspopup=listbox]';
const LONGEST_LABEL = 120;
const LEVELS = 5;

export interface Beside {
  text: string;
  /** The text is marked up as a label, and only the tie is missing. */
  isLabel: boolean;
}

function holdsField(element: Element): boolean {
  return [element, ...queryAll(FIELD, element)].some((part) => part.matches(FIELD) && hasPresence(part));
}

/** The first text among `parts`. `null` means that another field comes first, and what lies beyond is that one's. */
function firstText(parts: (string | Element)[], backwards: boolean): Beside | null | undefined {
  for (const part of parts) {
    if (typeof part === 'string') {
      if (isWorded(part)) return { text: squash(part), isLabel: false };
      continue;
    }
    if (holdsField(part)) return null;
    const label = part.localName === 'label' ? part : part.querySelector('label');
    const labelled = (label as HTMLLabelElement | null)?.control;
    if (labelled && hasPresence(labelled)) return null;
    if ((isControl(part) && roleOf(part) !== 'link') || part.matches('[role=alert],[role=status],[role=listbox]'))
      continue;
    if (label && isWorded(textIn(label))) return { text: textIn(label), isLabel: true };
    const pieces = piecesIn(part, 12).filter(
      ({ text, control }) => isWorded(text) && (!control || roleOf(control) === 'link'),
    );
    // A label comes before its hint, but of a long stretch of text only the end is beside the field.
    const piece = backwards && pieces.length > 3 ? pieces.at(-1) : pieces[0];
    if (piece) return { text: piece.text, isLabel: part.matches('dt,th,[class*=label i]') };
  }
  return undefined;
}

export const besideOf = memo((field: Element): Beside | undefined => {
  const labelFollows = ['checkbox', 'radio', 'file'].includes(familyOf(roleOf(field)));
  let branch = field;
  for (let level = 0, parent = parentOf(field); parent && level < LEVELS; level++, parent = parentOf(parent)) {
    const parts = partsOf(parent);
    // A hidden input is not among its parent's parts.
    const at = parts.indexOf(branch);
    const before = at < 0 ? undefined : firstText(parts.slice(0, at).reverse(), true);
    const after = firstText(parts.slice(at + 1), false);
    // In a column of toggles, text stands on both sides of each. The first one shows which side is theirs.
    const leads =
      typeof parts[0] === 'string'
        ? !isWorded(parts[0]) && parts[1] instanceof Element && holdsField(parts[1])
        : parts[0] && holdsField(parts[0]);
    const crowded = parts.some((part) => part !== branch && typeof part !== 'string' && holdsField(part));
    const found = labelFollows
      ? crowded && !leads
        ? (before ?? after)
        : before?.isLabel && !after?.isLabel
          ? before
          : at >= 0 && before && !crowded
            ? before
            : (after ?? before)
      : (before ?? (after?.isLabel && !crowded ? after : undefined));
    if (found) return found.text.length <= LONGEST_LABEL ? found : undefined;
    if (crowded || parent.matches('tr,li,form,fieldset,body,[role=row]')) break;
    branch = parent;
  }
  return undefined;
});
