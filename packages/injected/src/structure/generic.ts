// Which text in a generic element, such as a `div`, describes a control in it, and which belongs to another record.
import { memo } from '../memo.js';
import { looksClickable } from '../read/names.js';
import { hasPiece, type Piece, piecesIn } from '../read/pieces.js';
import { ANY_CONTROL, isControl, labelsOf, roleOf } from '../read/roles.js';
import { boxOf, isRendered, visibleProxyOf } from '../read/visibility.js';
import { childrenOf, closest, parentOf, queryAll } from '../tree.js';
import { columnsOf } from './columns.js';
import { couldBeTitle, type Field, fieldsIn, isData } from './fields.js';
import { declaredRecord, hasOwnText, likeSiblings, lookalikesIn, resemblance, siblingRecords } from './records.js';
import { HEADING, isPage } from './sections.js';

const TALLEST_CELL = 60;

/** Whether `ancestor` shows words of its own that could name it, beyond `branch` and the element's label. */
export function addsText(ancestor: Element, branch: Element | undefined, element: Element): boolean {
  const labels: Element[] = labelsOf(element);
  const isName = (piece: Piece): boolean =>
    isData(piece) && (couldBeTitle({ ...piece, column: undefined }) || /^#?\d{3,}$/.test(piece.text));
  return hasPiece(ancestor, 8, isName, (part) => part === branch || labels.includes(part));
}

const hasActions = memo(
  (part: Element): boolean =>
    queryAll(ANY_CONTROL, part).some((control) => isControl(control) && roleOf(control) !== 'link') ||
    piecesIn(part, 12).some(({ holder, control }) => !control && looksClickable(holder)),
);

/** Whether the element has text and controls of its own, as its siblings do. */
const isListed = memo((part: Element): boolean => {
  const isRecord = (element: Element): boolean =>
    childrenOf(element).length > 0 && hasActions(element) && hasOwnText(element);
  return isRecord(part) && likeSiblings(part).some(isRecord);
});

/** `path` runs from the control up to the generic element. `headings` are those over the control. */
export function genericFields(path: Element[], repeated: boolean, headings: Element[]): Field[] {
  const ancestor = path.at(-1) as Element;
  const branches = new Map(path.slice(1).map((parent, index) => [parent as Element | null, path[index] as Element]));
  const belongsElsewhere = (part: Element): boolean => {
    if (path.includes(part)) return false;
    if (declaredRecord(part) === 'row' && columnsOf(part).length + siblingRecords(part).length > 2) return true;
    if (repeated) return false;
    if (declaredRecord(part) || isListed(part)) return true;
    if (isPage(ancestor) && (hasActions(part) || queryAll(HEADING, part).length > 0)) return true;
    // Text in a peer of the control's own branch is another record's.
    const branch = branches.get(parentOf(part));
    if (!branch || isControl(branch) || !hasOwnText(branch)) return false;
    return resemblance(part, branch) !== 'none' && !isCellOf(part, branch);
  };
  const fields = fieldsIn([ancestor], belongsElsewhere);
  // A heading that the control is not under has ended before it.
  const isOtherHeading = ({ holder }: Field): boolean => {
    const heading = closest(holder, HEADING);
    return heading !== undefined && headings.length > 0 && !headings.includes(heading);
  };
  return !repeated && fields.some((field) => field.title && isOtherHeading(field)) ? [] : fields;
}

/** Two elements side by side are cells of one record, however alike. */
function isCellOf(part: Element, branch: Element): boolean {
  return sharesLine(boxOf(part), boxOf(branch)) && !hasActions(part) && boxOf(part).height < TALLEST_CELL;
}

function sharesLine(a: DOMRect, b: DOMRect): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;
}

/** Where no element wraps a row, the siblings that are drawn on the control's own line. */
export function lineAround(parent: Element, branch: Element, element: Element): Element[] {
  const box = boxOf(visibleProxyOf(element) ?? branch);
  const siblings = childrenOf(parent).filter(isRendered);
  const at = siblings.indexOf(branch);
  const line = siblings.slice(Math.max(0, at - 12), at + 12).filter((sibling) => sharesLine(box, boxOf(sibling)));
  const copies = line.filter((sibling) => lookalikesIn(sibling, element) > 0);
  if (copies.length <= 1) return line;
  // Several records share the line. Each begins after the control of the one before, unless controls come first.
  const [index, nth] = [line.indexOf(branch), copies.indexOf(branch)];
  const edge = (copy: Element | undefined, otherwise: number): number => (copy ? line.indexOf(copy) : otherwise);
  const controlsLead = lookalikesIn(siblings[0] ?? branch, element) > 0;
  return controlsLead
    ? line.slice(index, edge(copies[nth + 1], line.length))
    : line.slice(edge(copies[nth - 1], -1) + 1, index + 1);
}
