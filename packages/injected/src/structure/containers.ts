// The structure model's entry: the containers around an element, innermost first.

import { isRecordKind, type OwnerKind } from '@engram/protocol';
import type { ContainerFacts } from '@engram/protocol/match';
import { type Heading, outlasts } from '@engram/protocol/structure';
import { spelledAlike } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { nameOf } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { isControl, labelsOf, roleOf, targetRole } from '../read/roles.js';
import { displayOf } from '../read/visibility.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { cellFields, type Field, fieldsIn, rowFields, titleFields } from './fields.js';
import { addsText, genericFields, lineAround } from './generic.js';
import { type GridLine, gridLineOf } from './grids.js';
import {
  declaredRecord,
  declaredRecordAround,
  hintsAtRecord,
  isRepeated,
  lookalikesIn,
  repetitionOf,
  resemblance,
  siblingRecords,
} from './records.js';
import {
  containerLabel,
  dialogTitle,
  headingsOver,
  isBoilerplate,
  isDialog,
  isLandmark,
  mainHeading,
} from './sections.js';
import { partsOfRow } from './split-rows.js';

const MOST_SIBLINGS = 50;

/** A record, section, dialog or landmark around an element. A target stores one as an `Owner`. */
export interface Container extends Pick<ContainerFacts, 'kind' | 'certainty' | 'level'> {
  /** A `line` has no element of its own, so this is its first cell. */
  element: Element;
  /** What it is made of, if that may be more than its element: a line's cells, or a row's part in each pane. */
  cells?: Element[];
  /** It is the section under the page's only `h1`. */
  isMainHeading?: boolean;
  /** Read on first use. */
  fields(): Field[];
}

/** The records of a container's list, itself included, and the containers of its kind around each of `others`. */
export function siblingsOf({ kind, element }: Container, others: Element[] = []): Container[] {
  // Containers are found from the inside, so each sibling is reached through its first text.
  const samples = siblingRecords(element)
    .slice(0, MOST_SIBLINGS)
    .flatMap((sibling) => piecesIn(sibling, 1)[0]?.holder ?? []);
  const all = [...others, ...samples].flatMap(
    (inner) => (kind === 'row' ? rowOf(inner) : findContainer(inner, (each) => each.kind === kind)) ?? [],
  );
  return [...new Map(all.map((each) => [each.element, each])).values()];
}

const declaredFields = memo((record: Element): Field[] => {
  if (declaredRecord(record) === 'row') return rowFields(record);
  // A reply's text is not the comment's.
  const fields = fieldsIn([record], (part) => declaredRecord(part) === declaredRecord(record));
  return fields.length > 0 ? fields : fieldsIn([record]);
});

const lineFields = memo(({ cells, columns }: GridLine): Field[] => cellFields(cells, columns, []));

function dialogFields(dialog: Element): Field[] {
  const label = givenName(dialog);
  return label ? titleFields(dialog, label) : titleFields(dialogTitle(dialog) ?? dialog);
}

const inNavigation = memo(
  (element: Element): boolean =>
    closest(element, 'nav,[role=navigation],[role=menu],[role=menubar],[role=tablist]') !== undefined,
);

/** An element's containers, found one ancestor at a time. Outer ancestors cost most, so it goes only as far as asked. */
class ContainerChain {
  readonly found: Container[] = [];
  readonly #element: Element;
  /** The element, and then its ancestors. */
  readonly #path: Element[];
  /** The row or grid cell around the element. No generic element inside it is a container. */
  readonly #cell: Element | undefined;
  readonly #cellIndex: number;
  readonly #headings: Heading<Element>[] = [];
  #next = 0;
  #level = 0;
  #inRecord = false;

  constructor(element: Element) {
    this.#element = element;
    this.#path = lineage(element).filter((at) => at !== document.documentElement);
    this.#cellIndex = this.#path.findIndex((at) => declaredRecord(at) === 'row' || gridLineOf(at));
    this.#cell = this.#path[this.#cellIndex];
  }

  /** Like `find`, but it stops after the last ancestor that is declared as a record, or is repeated. */
  findRecord(test: (container: Container) => boolean): Container | undefined {
    const mayBeRecord = (at: Element): boolean =>
      at === this.#cell || declaredRecord(at) !== undefined || (at !== document.body && isRepeated(at, this.#element));
    let ahead = -1;
    return this.find(test, () => {
      if (ahead < this.#next) ahead = this.#path.findIndex((at, index) => index >= this.#next && mayBeRecord(at));
      return ahead >= 0;
    });
  }

  /** The first container that passes the test. Another ancestor is read only while `continues` holds. */
  find(test: (container: Container) => boolean, continues = (): boolean => true): Container | undefined {
    for (let index = 0; ; ) {
      const container = this.found[index];
      if (container && test(container)) return container;
      if (container) index++;
      else if (this.#next < this.#path.length && continues()) this.#visit(this.#next++);
      else return undefined;
    }
  }

  #visit(index: number): void {
    const [element, ancestor, branch] = [this.#element, this.#path[index] as Element, this.#path[index - 1]];
    // A control is not its own container, but a text can be.
    const mayContain = branch !== undefined || targetRole(element) === 'text';
    const declared = mayContain ? declaredRecord(ancestor) : undefined;
    const isGeneric = !declared && index > this.#cellIndex;
    const hasText = isGeneric && !this.#inRecord && addsText(ancestor, branch, element);
    if (hasText && mayContain) this.#level++;

    if (branch) this.#addSections(ancestor, branch);
    if (declared) this.#addRecord(declared, ancestor, () => declaredFields(ancestor), partsOfRow(ancestor));
    else if (branch && isDialog(ancestor)) {
      this.#add({ kind: 'dialog', element: ancestor }, () => dialogFields(ancestor));
      // What is in a dialog does not belong to the page behind it.
      this.#next = this.#path.length;
      return;
    } else if (branch) this.#addLabelled(ancestor);

    const line = ancestor === this.#cell && !declared ? gridLineOf(ancestor) : undefined;
    if (line) this.#addRecord('line', line.cells[0] as Element, () => lineFields(line), line.cells);
    const isRowWrapper = this.#cell !== undefined && displayOf(ancestor) === 'contents';
    if (branch && isGeneric && !isRowWrapper && this.#level > 0) this.#addGeneric(index, branch, hasText);
  }

  #add(init: Pick<Container, 'kind' | 'element'> & Partial<Container>, readFields: () => Field[]): void {
    let fields: Field[] | undefined;
    this.found.push({ certainty: 'firm', level: this.#level, ...init, fields: () => (fields ??= readFields()) });
  }

  #addSections(ancestor: Element, branch: Element): void {
    for (const heading of headingsOver(ancestor, branch)) {
      if (heading.element === this.#element || !this.#headings.every((inner) => outlasts(heading, inner, true)))
        continue;
      this.#headings.push(heading);
      const isMainHeading = heading.element === mainHeading();
      this.#add({ kind: 'section', element: ancestor, isMainHeading }, () => titleFields(heading.element));
    }
  }

  #addLabelled(element: Element): void {
    const label = containerLabel(element);
    const repeatsHeading = (): boolean =>
      this.found.some((each) => each.element === element && each.fields()[0]?.text === label);
    if (isLandmark(element))
      this.#add({ kind: 'landmark', element }, () =>
        [label, roleOf(element)].flatMap((text) => titleFields(element, text)),
      );
    else if (label && !repeatsHeading()) this.#add({ kind: 'section', element }, () => titleFields(element, label));
  }

  #addRecord(kind: OwnerKind, element: Element, readFields: () => Field[], cells?: Element[]): void {
    if (!this.#inRecord) this.#level++;
    const isMenuItem = inNavigation(element) || (roleOf(this.#element) === 'link' && isBoilerplate(element));
    this.#add({ kind, element, cells, certainty: isMenuItem ? 'likely' : 'firm' }, readFields);
    this.#inRecord ||= readFields().length > 0;
  }

  /** An element with no telling role may be a card, a block of text, or the parent of several lines. */
  #addGeneric(index: number, branch: Element, hasText: boolean): void {
    const [element, ancestor] = [this.#element, this.#path[index] as Element];
    const repetition = ancestor === document.body ? undefined : repetitionOf(ancestor, element);
    const repeated = repetition === 'repeated';
    const isHinted = hintsAtRecord(ancestor);
    const headings = this.#headings.map((heading) => heading.element);
    const readFields = (): Field[] => genericFields(this.#path.slice(0, index + 1), repeated, headings);
    // A card that holds a list is still a card, if there are more like it.
    const isOuterCard = (): boolean =>
      repeated || isHinted || this.found.some((inner) => resemblance(inner.element, ancestor) === 'class');
    if (repetition && (!this.#inRecord || isOuterCard())) {
      const level = this.#level + Number(this.#inRecord);
      this.#add({ kind: 'card', element: ancestor, certainty: repeated ? 'firm' : 'likely', level }, readFields);
    } else if (!this.#inRecord && (hasText || isHinted) && lookalikesIn(ancestor, element) === 1)
      this.#add({ kind: 'block', element: ancestor, certainty: isHinted ? 'likely' : 'bare' }, readFields);
    if (hasText && this.#level === 1 && lookalikesIn(ancestor, element) > 1)
      this.#add({ kind: 'line', element: branch, certainty: 'likely' }, () =>
        fieldsIn(lineAround(ancestor, branch, element)),
      );
    this.#inRecord ||= repeated;
  }
}

const chainOf = memo((element: Element): ContainerChain => new ContainerChain(element));

/** The innermost container that passes the test. */
export function findContainer(element: Element, test: (container: Container) => boolean): Container | undefined {
  return chainOf(element).find(test);
}

export const containersOf = memo((element: Element): Container[] => {
  findContainer(element, () => false);
  return chainOf(element).found;
});

/** The containers between an element and one of its outer ones. */
export function containersInside(container: Container, element: Element): Container[] {
  findContainer(element, (each) => each === container);
  const { found } = chainOf(element);
  return found.slice(0, found.indexOf(container));
}

/** The table row that an element lies in directly. Most steps need no other container, so they read no other ancestor. */
export const rowOf = memo((element: Element): Container | undefined => {
  const row = declaredRecordAround(element);
  if (!row || row === element || declaredRecord(row) !== 'row') return undefined;
  return {
    kind: 'row',
    element: row,
    cells: partsOfRow(row),
    certainty: 'firm',
    level: 1,
    fields: () => rowFields(row),
  };
});

/** A cheap proof that nothing around a control is a record. */
function standsAlone(control: Element): boolean {
  const mayBeRecord = (at: Element): boolean =>
    declaredRecord(at) !== undefined || hintsAtRecord(at) || gridLineOf(at) !== undefined;
  return !closest(control, mayBeRecord) && lookalikesIn(document.body, control) === 1;
}

export function holds(container: Container, element: Element): boolean {
  return (container.cells ?? [container.element]).some((part) => contains(part, element));
}

export function titleFieldOf(container: Container | undefined): Field | undefined {
  return container?.fields().find((field) => field.title);
}

export function titleOf(container: Container | undefined): string | undefined {
  return titleFieldOf(container)?.text;
}

/** Whether a record's title is only the element's own name, as a menu item's is. It then cannot identify the element. */
export function isSelfTitled(container: Container, element: Element): boolean {
  const title = titleFieldOf(container);
  if (!title) return true;
  const own = [element, ...labelsOf(element)];
  if (own.some((part) => contains(part, title.holder)) && (targetRole(element) !== 'text' || title.holder === element))
    return true;
  // In a form row, the first text is the field's label, and not a title.
  const isLabel =
    title.holder.closest('label') !== null &&
    queryAll('input:not([type=checkbox],[type=radio]),select,textarea', container.element).includes(element);
  return isLabel || spelledAlike(title.text, nameOf(element));
}

/** The innermost record whose data the element acts on, if markup or repetition makes that certain. */
export function recordOf(element: Element): Container | undefined {
  const row = rowOf(element);
  if (row && !isSelfTitled(row, element)) return row;
  if (isControl(element) && standsAlone(element)) return undefined;
  return chainOf(element).findRecord(
    (container) => container.certainty === 'firm' && isRecordKind(container.kind) && !isSelfTitled(container, element),
  );
}

/** A section's `element` depends on where the search began, so two sections are the same if their heading is. */
export function isSameSection(a: Container, b: Container | undefined): boolean {
  const heading = a.kind === 'section' ? a.fields()[0]?.holder : undefined;
  return heading !== undefined && b?.kind === 'section' && heading === b.fields()[0]?.holder;
}
