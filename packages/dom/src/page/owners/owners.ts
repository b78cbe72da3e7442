// Everything that an element belongs to, innermost first.
import type { OwnerKind } from '../../target/target.js';
import { spelledAlike } from '../../target/text.js';
import { memo } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { nameOf } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { isControl, labelsOf, roleOf, targetRole } from '../read/roles.js';
import { boxOf, faceOf, isRendered } from '../read/visibility.js';
import { childrenOf, closest, contains, lineage, queryAll } from '../tree.js';
import { couldBeTitle, type Field, fieldsIn, isData, rowFields, titleFields } from './fields.js';
import { declaredRecord, hasOwnText, hintsAtRecord, lookalikesIn, repetitionOf, resemblance } from './records.js';
import { containerLabel, dialogTitle, headingsOver, headline, isDialog, isLandmark, UNRANKED } from './sections.js';

/** An owner as it stands in the page. */
export interface Holder {
  kind: OwnerKind;
  element: Element;
  fields(): Field[];
  /**
   * `firm`: markup or repetition shows a record. `likely`: a class, or siblings of its shape, suggest one.
   * `bare`: it is only an element with text in it.
   */
  evidence: 'firm' | 'likely' | 'bare';
  /** How many layers of text lie between the element and this owner, its own included. */
  level: number;
  /** The page's main heading. */
  headline?: boolean;
}

function lazily<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

function titled(kind: OwnerKind, element: Element, fields: () => Field[], level: number): Holder {
  return { kind, element, fields: lazily(fields), evidence: 'firm', level };
}

const declaredFields = memo((record: Element): Field[] => {
  if (declaredRecord(record) === 'row') return rowFields(record);
  // A reply's text is not the comment's.
  const fields = fieldsIn([record], (part) => declaredRecord(part) === declaredRecord(record));
  return fields.length > 0 ? fields : fieldsIn([record]);
});

/** Whether `ancestor` shows words of its own that could name it, beyond `branch` and the element's label. */
function addsText(ancestor: Element, branch: Element | undefined, element: Element): boolean {
  const labels: Element[] = labelsOf(element);
  const pieces = piecesIn(ancestor, 8, (part) => part === branch || labels.includes(part));
  return pieces.some(
    (piece) => isData(piece) && (couldBeTitle({ ...piece, column: undefined }) || /^#?\d{3,}$/.test(piece.text)),
  );
}

/** The fields of a plain element. Text in a peer of the element's own branch is another record's. */
function plainFields(ancestor: Element, line: Element[], repeated: boolean): Field[] {
  const branches = new Map(line.slice(1).map((parent, index) => [parent as Element | null, line[index] as Element]));
  return fieldsIn([ancestor], (part) => {
    if (line.includes(part)) return false;
    if (declaredRecord(part) && !repeated) return true;
    const branch = branches.get(part.parentElement);
    if (!branch || isControl(branch) || !hasOwnText(branch)) return false;
    return resemblance(part, branch) === 'class' || (!repeated && resemblance(part, branch) === 'shape');
  });
}

/** In a grid or flow with no element for a row, the siblings on the element's own line. */
function lineAround(parent: Element, branch: Element, element: Element): Element[] {
  const box = boxOf(faceOf(element) ?? branch);
  const onLine = (sibling: Element): boolean => {
    const other = boxOf(sibling);
    return Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > Math.min(box.height, other.height) / 2;
  };
  const siblings = childrenOf(parent).filter(isRendered);
  const at = siblings.indexOf(branch);
  const line = siblings.slice(Math.max(0, at - 12), at + 12).filter(onLine);
  const copies = line.filter((sibling) => lookalikesIn(sibling, element) > 0);
  if (copies.length <= 1) return line;
  // Several records share the line. Each begins after the control of the one before, unless controls come first.
  const [index, nth] = [line.indexOf(branch), copies.indexOf(branch)];
  const edge = (copy: Element | undefined, otherwise: number): number => (copy ? line.indexOf(copy) : otherwise);
  return lookalikesIn(siblings[0] ?? branch, element) > 0
    ? line.slice(index, edge(copies[nth + 1], line.length))
    : line.slice(edge(copies[nth - 1], -1) + 1, index + 1);
}

const inNavigation = memo(
  (element: Element): boolean =>
    closest(element, 'nav,[role=navigation],[role=menu],[role=menubar],[role=tablist]') !== undefined,
);

export const ownersOf = memo((element: Element): Holder[] => {
  const line = lineage(element);
  const holders: Holder[] = [];
  let level = 0;
  let innermostRank = UNRANKED + 1;
  let inRecord = false;
  let inDialog = false;

  line.forEach((ancestor, index) => {
    const branch = line[index - 1];
    if (ancestor === document.documentElement || inDialog || (!branch && targetRole(element) !== 'text')) return;
    const declared = declaredRecord(ancestor);
    const adds = !inRecord && !declared && addsText(ancestor, branch, element);
    if (adds || (declared && !inRecord)) level++;

    for (const heading of branch ? headingsOver(ancestor, branch) : []) {
      if (heading.element === element || (heading.rank >= innermostRank && heading.rank !== UNRANKED)) continue;
      if (heading.rank !== UNRANKED) innermostRank = heading.rank;
      holders.push({
        ...titled('section', ancestor, () => titleFields(heading.element), level),
        headline: heading.element === headline(document),
      });
    }

    if (declared) {
      const evidence = inNavigation(ancestor) ? 'likely' : 'firm';
      holders.push({ kind: declared, element: ancestor, fields: () => declaredFields(ancestor), evidence, level });
      inRecord ||= declaredFields(ancestor).length > 0;
    } else if (isDialog(ancestor)) {
      const fields = (): Field[] =>
        givenName(ancestor)
          ? titleFields(ancestor, givenName(ancestor))
          : titleFields(dialogTitle(ancestor) ?? ancestor);
      holders.push(titled('dialog', ancestor, fields, level));
      inDialog = true;
    } else if (isLandmark(ancestor)) {
      const texts = [containerLabel(ancestor), roleOf(ancestor)].filter(Boolean);
      holders.push(titled('landmark', ancestor, () => texts.flatMap((text) => titleFields(ancestor, text)), level));
    } else if (
      branch &&
      containerLabel(ancestor) &&
      !holders.some((holder) => holder.element === ancestor && holder.fields()[0]?.text === containerLabel(ancestor))
    ) {
      holders.push(titled('section', ancestor, () => titleFields(ancestor, containerLabel(ancestor)), level));
    }
    if (declared || !branch || closest(ancestor, (at) => declaredRecord(at) === 'row')) return;

    const repetition = ancestor === document.body ? undefined : repetitionOf(ancestor, element);
    const repeated = repetition === 'repeated';
    const fields = lazily(() => plainFields(ancestor, line.slice(0, index + 1), repeated));
    if (repetition && (!inRecord || repeated || resemblesInner(ancestor, holders))) {
      holders.push({
        kind: 'card',
        element: ancestor,
        fields,
        evidence: repeated ? 'firm' : 'likely',
        level: inRecord ? level + 1 : level,
      });
    } else if (!inRecord && level > 0 && lookalikesIn(ancestor, element) === 1) {
      const hinted = hintsAtRecord(ancestor);
      if (adds || hinted)
        holders.push({ kind: 'block', element: ancestor, fields, evidence: hinted ? 'likely' : 'bare', level });
    }
    if (adds && level === 1 && lookalikesIn(ancestor, element) > 1) {
      holders.push({
        kind: 'line',
        element: branch,
        fields: lazily(() => fieldsIn(lineAround(ancestor, branch, element))),
        evidence: 'likely',
        level,
      });
    }
    inRecord ||= repeated && level > 0;
  });
  return holders.filter(
    (holder) => holder.kind === 'dialog' || holder.kind === 'section' || holder.kind === 'landmark' || holder.level > 0,
  );
});

/** A card that holds a list is still a card, if there are more like it. */
function resemblesInner(ancestor: Element, inner: Holder[]): boolean {
  return hintsAtRecord(ancestor) || inner.some((holder) => resemblance(holder.element, ancestor) === 'class');
}

export function titleOf(holder: Holder): string | undefined {
  return holder.fields().find((field) => field.title)?.text;
}

/** A record that is called by the element's own name, as a menu item is, says nothing more about it. */
export function isSelfTitled(holder: Holder, element: Element): boolean {
  const title = holder.fields().find((field) => field.title);
  if (!title) return true;
  const own = [element, ...labelsOf(element)];
  if (own.some((part) => contains(part, title.holder)) && (targetRole(element) !== 'text' || title.holder === element))
    return true;
  // Among the fields of a form, each one's label comes first.
  const isLabel =
    title.holder.closest('label') !== null &&
    queryAll('input:not([type=checkbox],[type=radio]),select,textarea', holder.element).includes(element);
  return isLabel || spelledAlike(title.text, nameOf(element));
}

/** The innermost thing whose data the element acts on, where the page leaves no doubt of it. */
export function recordOf(element: Element): Holder | undefined {
  const firm = ownersOf(element).filter(
    ({ kind, evidence }) => evidence === 'firm' && (kind === 'row' || kind === 'item' || kind === 'card'),
  );
  return firm.find((holder) => !isSelfTitled(holder, element));
}
