// Everything that an element belongs to, innermost first.
import { isRecordKind, type OwnerKind } from '@engram/protocol';
import { spelledAlike } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { nameOf } from '../read/names.js';
import { isControl, labelsOf, roleOf, targetRole } from '../read/roles.js';
import { displayOf } from '../read/visibility.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { cellFields, type Field, fieldsIn, rowFields, titleFields } from './fields.js';
import { type GridLine, gridLineOf } from './grids.js';
import { addsText, lineAround, plainFields } from './plain.js';
import { declaredRecord, hintsAtRecord, isRepeated, lookalikesIn, repetitionOf, resemblance } from './records.js';
import {
  containerLabel,
  dialogTitle,
  type Heading,
  headingsOver,
  isBoilerplate,
  isDialog,
  isLandmark,
  mainHeading,
  UNRANKED,
} from './sections.js';

/** An owner as it stands in the page. */
export interface Container {
  kind: OwnerKind;
  /** For a line, which has no element, its first cell. */
  element: Element;
  cells?: Element[];
  fields(): Field[];
  /**
   * `firm`: markup or repetition shows it. `likely`: a class, or siblings of its shape, suggest it.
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

const declaredFields = memo((record: Element): Field[] => {
  if (declaredRecord(record) === 'row') return rowFields(record);
  // A reply's text is not the comment's.
  const fields = fieldsIn([record], (part) => declaredRecord(part) === declaredRecord(record));
  return fields.length > 0 ? fields : fieldsIn([record]);
});

const lineFields = memo(({ cells, columns }: GridLine): Field[] => cellFields(cells, columns, []));

const inNavigation = memo(
  (element: Element): boolean =>
    closest(element, 'nav,[role=navigation],[role=menu],[role=menubar],[role=tablist]') !== undefined,
);

/** Climbs from an element to the page, and collects what it passes. The upper floors cost most, so it goes only as far as asked. */
class Climb {
  readonly holders: Container[] = [];
  readonly #element: Element;
  readonly #line: Element[];
  /** The row or the grid's cell around the element. Below it, nothing plain is an owner. */
  readonly #cell: Element | undefined;
  readonly #ceiling: number;
  readonly #headings: Heading[] = [];
  #next = 0;
  #level = 0;
  #inRecord = false;

  constructor(element: Element) {
    this.#element = element;
    this.#line = lineage(element).filter((at) => at !== document.documentElement);
    this.#cell = this.#line.find((at) => declaredRecord(at) === 'row' || gridLineOf(at));
    this.#ceiling = this.#cell ? this.#line.indexOf(this.#cell) : -1;
  }

  /** The first record that passes. The climb ends with the last ancestor that is declared one, or is repeated. */
  findRecord(test: (holder: Container) => boolean): Container | undefined {
    const mayBeOne = (at: Element): boolean =>
      at === this.#cell || declaredRecord(at) !== undefined || (at !== document.body && isRepeated(at, this.#element));
    let ahead = -1;
    return this.find(test, () => {
      if (ahead < this.#next) ahead = this.#line.findIndex((at, index) => index >= this.#next && mayBeOne(at));
      return ahead >= 0;
    });
  }

  /** The first owner that passes, if it is met while `goesOn` holds. */
  find(test: (holder: Container) => boolean, goesOn = (): boolean => true): Container | undefined {
    for (let index = 0; ; ) {
      const holder = this.holders[index];
      if (holder && test(holder)) return holder;
      if (holder) index++;
      else if (this.#next < this.#line.length && goesOn()) this.#pass(this.#next++);
      else return undefined;
    }
  }

  #pass(index: number): void {
    const [element, ancestor, branch] = [this.#element, this.#line[index] as Element, this.#line[index - 1]];
    const isAbove = index > this.#ceiling;
    const declared = branch || targetRole(element) === 'text' ? declaredRecord(ancestor) : undefined;
    const adds = !this.#inRecord && !declared && isAbove && addsText(ancestor, branch, element);
    if (adds && (branch || targetRole(element) === 'text')) this.#level++;
    if (branch) this.#addHeadings(ancestor, branch);
    if (declared) this.#addRecord(declared, ancestor, () => declaredFields(ancestor));
    else if (branch && isDialog(ancestor)) {
      const label = givenName(ancestor);
      this.#addTitled('dialog', ancestor, () =>
        label ? titleFields(ancestor, label) : titleFields(dialogTitle(ancestor) ?? ancestor),
      );
      this.#next = this.#line.length;
      return;
    } else if (branch) this.#addLabelled(ancestor);

    const line = ancestor === this.#cell && !declared ? gridLineOf(ancestor) : undefined;
    if (line) this.#addRecord('line', line.cells[0] as Element, () => lineFields(line), line.cells);
    const isWrapper = this.#cell !== undefined && displayOf(ancestor) === 'contents';
    if (branch && !declared && isAbove && !isWrapper) this.#addPlain(index, branch, adds);
  }

  #addTitled(kind: OwnerKind, element: Element, fields: () => Field[], isHeadline?: boolean): void {
    this.holders.push({
      kind,
      element,
      fields: lazily(fields),
      evidence: 'firm',
      level: this.#level,
      headline: isHeadline,
    });
  }

  /** A heading is in force until the next of its rank, at whatever depth that one stands. */
  #addHeadings(ancestor: Element, branch: Element): void {
    for (const heading of headingsOver(ancestor, branch)) {
      const isEnded = heading.rank !== UNRANKED && this.#headings.some(({ rank }) => rank <= heading.rank);
      if (heading.element === this.#element || isEnded) continue;
      this.#headings.push(heading);
      this.#addTitled(
        'section',
        ancestor,
        () => titleFields(heading.element),
        heading.element === mainHeading(document),
      );
    }
  }

  #addLabelled(ancestor: Element): void {
    const label = containerLabel(ancestor);
    if (isLandmark(ancestor)) {
      this.#addTitled('landmark', ancestor, () =>
        [label, roleOf(ancestor)].filter(Boolean).flatMap((text) => titleFields(ancestor, text)),
      );
    } else if (
      label &&
      !this.holders.some((holder) => holder.element === ancestor && holder.fields()[0]?.text === label)
    ) {
      this.#addTitled('section', ancestor, () => titleFields(ancestor, label));
    }
  }

  #addRecord(kind: OwnerKind, element: Element, fields: () => Field[], cells?: Element[]): void {
    if (!this.#inRecord) this.#level++;
    this.holders.push({
      kind,
      element,
      cells,
      fields,
      evidence:
        inNavigation(element) || (roleOf(this.#element) === 'link' && isBoilerplate(element)) ? 'likely' : 'firm',
      level: this.#level,
    });
    this.#inRecord ||= fields().length > 0;
  }

  #addPlain(index: number, branch: Element, adds: boolean): void {
    const [element, ancestor, level] = [this.#element, this.#line[index] as Element, this.#level];
    if (level === 0) return;
    const repetition = ancestor === document.body ? undefined : repetitionOf(ancestor, element);
    const repeated = repetition === 'repeated';
    const headings = this.#headings.map((heading) => heading.element);
    const fields = lazily(() => plainFields(this.#line.slice(0, index + 1), repeated, headings));
    // A card that holds a list is still a card, if there are more like it.
    const isCard = (): boolean =>
      repeated ||
      hintsAtRecord(ancestor) ||
      this.holders.some((inner) => resemblance(inner.element, ancestor) === 'class');
    if (repetition && (!this.#inRecord || isCard())) {
      this.holders.push({
        kind: 'card',
        element: ancestor,
        fields,
        evidence: repeated ? 'firm' : 'likely',
        level: this.#inRecord ? level + 1 : level,
      });
    } else if (!this.#inRecord && (adds || hintsAtRecord(ancestor)) && lookalikesIn(ancestor, element) === 1) {
      this.holders.push({
        kind: 'block',
        element: ancestor,
        fields,
        evidence: hintsAtRecord(ancestor) ? 'likely' : 'bare',
        level,
      });
    }
    if (adds && level === 1 && lookalikesIn(ancestor, element) > 1) {
      this.holders.push({
        kind: 'line',
        element: branch,
        fields: lazily(() => fieldsIn(lineAround(ancestor, branch, element))),
        evidence: 'likely',
        level,
      });
    }
    this.#inRecord ||= repeated;
  }
}

const climbFrom = memo((element: Element): Climb => new Climb(element));

/** The innermost owner that passes the test. */
export function findContainer(element: Element, test: (holder: Container) => boolean): Container | undefined {
  return climbFrom(element).find(test);
}

export const containersOf = memo((element: Element): Container[] => {
  findContainer(element, () => false);
  return climbFrom(element).holders;
});

/** The owners between an element and one of its owners. */
export function containersInside(holder: Container, element: Element): Container[] {
  findContainer(element, (each) => each === holder);
  const { holders } = climbFrom(element);
  return holders.slice(0, holders.indexOf(holder));
}

/** The table row that an element lies in directly. Most steps need no other owner, and this spares them the climb. */
export const rowOf = memo((element: Element): Container | undefined => {
  const row = closest(element, (at) => declaredRecord(at) !== undefined);
  if (!row || row === element || declaredRecord(row) !== 'row') return undefined;
  return { kind: 'row', element: row, fields: () => rowFields(row), evidence: 'firm', level: 1 };
});

/** Whether a glance shows that nothing around a control is a record. */
function standsAlone(control: Element): boolean {
  const mayBeRecord = (at: Element): boolean =>
    declaredRecord(at) !== undefined || hintsAtRecord(at) || gridLineOf(at) !== undefined;
  return !closest(control, mayBeRecord) && lookalikesIn(document.body, control) === 1;
}

export function holds(holder: Container, element: Element): boolean {
  return (holder.cells ?? [holder.element]).some((part) => contains(part, element));
}

export function titleOf(holder: Container): string | undefined {
  return holder.fields().find((field) => field.title)?.text;
}

/** A record that is called by the element's own name, as a menu item is, says nothing more about it. */
export function isSelfTitled(holder: Container, element: Element): boolean {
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
export function recordOf(element: Element): Container | undefined {
  const row = rowOf(element);
  if (row && !isSelfTitled(row, element)) return row;
  if (isControl(element) && standsAlone(element)) return undefined;
  return climbFrom(element).findRecord(
    (holder) => holder.evidence === 'firm' && isRecordKind(holder.kind) && !isSelfTitled(holder, element),
  );
}

/** A heading's section reaches further out the further away it is seen from, and is still one section. */
export function isSameSection(a: Container, b: Container | undefined): boolean {
  const heading = a.kind === 'section' ? a.fields()[0]?.holder : undefined;
  return heading !== undefined && b?.kind === 'section' && heading === b.fields()[0]?.holder;
}
