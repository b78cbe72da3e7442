// Whether an element belongs to the owners that a target names.
import { isFieldRole, isRecordKind, type Owner, type OwnerKey, type Target } from '@engram/protocol';
import {
  changingParts,
  fold,
  hasPhrase,
  isSameKey,
  shortDigest,
  withoutCount,
  withoutTimes,
  words,
} from '@engram/protocol/text';
import { isDayOfOtherMonth } from '../read/calendars.js';
import { roleOf } from '../read/roles.js';
import { linkUrlOf } from '../read/urls.js';
import {
  type Container,
  containersInside,
  containersOf,
  findContainer,
  isSelfTitled,
  recordOf,
  rowOf,
  titleOf,
} from '../structure/containers.js';
import { type Field, fieldMark, isRelation } from '../structure/fields.js';
import { resemblance } from '../structure/records.js';
import { isBoilerplate, isDialog, isPage, zoneOf } from '../structure/sections.js';
import { closest } from '../tree.js';
import { CODE, isByline, isUnderHeading } from './bylines.js';
import { isInColumn } from './columns.js';
import { type Part, partOf } from './short-names.js';

/** A match. It is exact unless it says how it is weaker. */
export interface Fit {
  weaker?: string;
  /** The key does not stand where it stood. */
  moved?: boolean;
  /** A key was only some of the words of its field. */
  partial?: Part;
  holder?: Container;
}

const EXACT: Fit = {};

function textFit(key: OwnerKey, field: Field, isRecord: boolean, part: () => Part | undefined): Fit | undefined {
  if (field.text === key.text) return EXACT;
  if (isSameKey(field.text, key.text))
    return key.loose ? EXACT : { weaker: 'the case or punctuation of its owner changed' };
  const partial = key.part === key.text && !field.joined && hasPhrase(field.text, key.text) && part();
  if (partial) return { partial };
  if (isRecord || !field.title || key.numbered) return undefined;
  const partOfText = (text: string, at: number): string => fold(changingParts(text)[at] ?? '');
  if (key.fixed?.some((at) => partOfText(key.text, at) !== partOfText(field.text, at))) return undefined;
  const stem = (text: string): string => withoutCount(withoutTimes(text));
  return isSameKey(stem(field.text), stem(key.text)) ? EXACT : undefined;
}

/** Whether the text stands where the key stood, so that Bob's row is not Alice's because she is his manager. */
function slotFit(key: OwnerKey, field: Field, owner: Owner, holder: Container): Fit | undefined {
  const fields = holder.fields();
  const under = (column: string | undefined, wanted: string): boolean =>
    column !== undefined && fold(withoutCount(column)) === fold(withoutCount(wanted));
  const { column } = key;
  const isShown = (other: string): boolean => fields.some(({ text }) => shortDigest(text) === other);
  if (column !== undefined && under(field.column, column))
    return key.title && isByline(field, holder) && !owner.others?.every(isShown) ? undefined : EXACT;
  if (column !== undefined && fields.some((other) => under(other.column, column))) return undefined;
  if (owner.columns?.some((known) => under(field.column, known))) return undefined;

  const moved = {
    moved: holder.kind === owner.kind && holder.evidence === 'firm' && column === undefined,
    weaker:
      holder.kind === owner.kind
        ? 'the key of its owner moved to another column'
        : `its ${owner.kind} became a ${{ item: 'list item', line: 'row', section: 'card' }[holder.kind as string] ?? holder.kind}`,
  };
  const sameLayout = column === undefined && field.column === undefined;
  const marked = fields.filter((other) => other.joined === field.joined && fieldMark(other) === key.mark);
  if (
    sameLayout &&
    marked.length === 1 &&
    marked[0] === field &&
    (key.mark?.includes('.') || Boolean(key.title) === field.title)
  )
    return EXACT;
  if (sameLayout && marked.length === 1 && key.mark?.includes('.')) return undefined;
  if (key.title && field.title) return sameLayout ? EXACT : moved;
  if (
    sameLayout &&
    marked.length === 1 &&
    marked[0] === field &&
    /^(?:a|b|strong|h\d)$/.test(key.mark ?? '') &&
    holder.evidence !== 'bare'
  )
    return EXACT;
  if (field.title && column !== undefined && !isRelation(column) && owner.keys.length === 1) return moved;
  // Anything near an element may hold the key somewhere.
  if ((key.title || column !== undefined) && holder.evidence === 'bare') return undefined;
  if (owner.others?.every(isShown)) return sameLayout && marked.includes(field) ? EXACT : moved;
  // An address or a code is its own column.
  const isCode =
    CODE.test(key.text) &&
    fields.filter((other) => !other.joined && shapeOfText(other.text) === shapeOfText(key.text)).length === 1;
  return !key.title && isCode ? (sameLayout ? EXACT : moved) : undefined;
}

/** The sort of value that a text is. */
export function shapeOfText(text: string): string {
  return text.includes('@')
    ? 'address'
    : /\d/.test(text)
      ? text.replace(/\d+/g, '0').replace(/\p{L}+/gu, 'a')
      : 'words';
}

function combine(fits: (Fit | undefined)[]): Fit | undefined {
  return fits.includes(undefined) ? undefined : Object.assign({}, ...fits);
}

function isExact(fit: Fit | undefined): boolean {
  return fit !== undefined && !fit.weaker && !fit.partial;
}

function best(fits: (Fit | undefined)[]): Fit | undefined {
  const some = fits.filter((fit) => fit !== undefined);
  return some.find(isExact) ?? some.find((fit) => !fit.weaker) ?? some[0];
}

function keysFit(owner: Owner, holder: Container, element: Element): Fit | undefined {
  const isRecord = isRecordKind(owner.kind);
  const keyFit = (key: OwnerKey, field: Field): Fit | undefined => {
    const text = textFit(key, field, isRecord, () => partOf(key, field, holder, element));
    return text && combine([text, slotFit(key, field, owner, holder)]);
  };
  return combine(owner.keys.map((key) => best(holder.fields().map((field) => keyFit(key, field)))));
}

/** The records between an element and one of its owners. */
export function recordsInside(holder: Container, element: Element): Container[] {
  return containersInside(holder, element).filter((inner) => {
    if (!isRecordKind(inner.kind) || inner.element === holder.element || inner.kind === 'block') return false;
    return (
      resemblance(inner.element, holder.element) === 'class' ||
      (inner.evidence === 'firm' && !isSelfTitled(inner, element))
    );
  });
}

/** Whether no other named owner lies between the element and this one. */
export function isDirect(holder: Container, element: Element): boolean {
  const between = containersInside(holder, element).filter(
    (inner) => inner.element !== holder.element || inner.kind === holder.kind,
  );
  return !between.some(
    (inner) => inner.evidence === 'firm' && (!isRecordKind(inner.kind) || !isSelfTitled(inner, element)),
  );
}

function mayStandFor(owner: Owner, holder: Container, element: Element): boolean {
  if ((owner.kind === 'landmark') !== (holder.kind === 'landmark')) return false;
  if (owner.keys.length === 0) return holder.kind === owner.kind;
  if (holder.kind === 'block' && owner.kind !== 'block' && isPage(holder.element)) return false;
  if (owner.direct && !isDirect(holder, element)) return false;
  // Text that merely stands near the element is no owner, unless it stood just as near before.
  if (holder.evidence !== 'firm' && holder.kind !== 'item' && holder.level > (owner.level ?? 1)) return false;
  if (
    isRecordKind(owner.kind) &&
    !isRecordKind(holder.kind) &&
    holder.level > (owner.level ?? 1) &&
    !isDirect(holder, element)
  )
    return false;
  return !isRecordKind(owner.kind) || owner.outer === true || recordsInside(holder, element).length === 0;
}

function withHolder(fit: Fit | undefined, holder: Container): Fit | undefined {
  return fit && { ...fit, holder };
}

export function ownerFit(owner: Owner, element: Element): Fit | undefined {
  if (owner.kind === 'column') return isInColumn(owner, element) ? EXACT : undefined;
  const row = owner.kind === 'row' && !owner.outer && owner.keys.length > 0 ? rowOf(element) : undefined;
  if (row) return withHolder(keysFit(owner, row, element), row);
  const fitOf = (holder: Container): Fit | undefined => {
    const fit = mayStandFor(owner, holder, element) ? keysFit(owner, holder, element) : undefined;
    if (fit && isUnderHeading(owner, holder, element)) return undefined;
    if (
      fit &&
      (owner.kind === 'dialog') !== (holder.kind === 'dialog') &&
      !findContainer(element, ({ kind }) => kind === 'dialog')
    ) {
      return { ...fit, holder, weaker: 'its dialog became part of the page' };
    }
    return withHolder(fit, holder);
  };
  const fits: (Fit | undefined)[] = [];
  findContainer(element, (holder) => {
    fits.push(fitOf(holder));
    return isExact(fits.at(-1));
  });
  return best(fits);
}

export function bindingFit(target: Target, element: Element): Fit | undefined {
  return combine(target.owners.filter((owner) => owner.binds).map((owner) => ownerFit(owner, element)));
}

export function sectionsOf(element: Element): Container[] {
  return containersOf(element).filter(
    (holder) => holder.kind === 'section' && !holder.headline && holder.fields().length > 0,
  );
}

/** `Sign in` and `Sign in to continue` may head the same section. `Order 1` and `Order 1 of 2` may not. */
function rewords(owner: Owner, holder: Container): boolean {
  const [before, now] = [words(owner.keys[0]?.text ?? ''), words(holder.fields()[0]?.text ?? '')];
  const [short, long] = before.length < now.length ? [before, now] : [now, before];
  const holdsAt = (start: number): boolean =>
    long.every((word, index) =>
      index >= start && index < start + short.length ? word === short[index - start] : !/\d/.test(word),
    );
  return short.length > 0 && (holdsAt(0) || (short.length > 1 && holdsAt(long.length - short.length)));
}

function lostHeadingFit(section: Owner, element: Element): Fit | undefined {
  const now = sectionsOf(element);
  if (now.length === 0) return { weaker: 'the heading over it is gone' };
  return now.some((each) => rewords(section, each)) ? { weaker: 'the heading over it was reworded' } : undefined;
}

/** A page's footer has fields of its own, as for a newsletter. None of them is one that was learned in the content. */
export function isFootersOwn({ role, look }: Target, element: Element): boolean {
  if (!look || look.zone === 'around' || !isFieldRole(role) || (look.id !== undefined && look.id === element.id))
    return false;
  return isBoilerplate(element) && closest(element, (at) => roleOf(at) === 'contentinfo') !== undefined;
}

/** Owners that do not bind still say where the element was. In another one, it is another element. */
function contextFit(target: Target, element: Element): Fit | undefined {
  if (target.otherValues) return isDayOfOtherMonth(element) ? undefined : EXACT;
  const loose = target.owners.filter((owner) => !owner.binds);
  const bound = (test: (owner: Owner) => boolean): boolean => target.owners.some((owner) => owner.binds && test(owner));
  const fits: (Fit | undefined)[] = [];

  if (isFootersOwn(target, element)) return undefined;
  const { zone, href, id } = target.look ?? {};
  if (zone && (zone === 'around') !== isBoilerplate(element) && !bound((owner) => owner.binds === 'named')) {
    const isSamePlace = (href !== undefined && href === linkUrlOf(element)) || (id !== undefined && id === element.id);
    fits.push(
      isSamePlace || zoneOf(element) === undefined ? { weaker: 'it moved to another part of the page' } : undefined,
    );
  }

  const dialog = target.owners.find((owner) => owner.kind === 'dialog');
  // A dialog with no title is known by its first words, which may be anything.
  const isUntitled = (): boolean => id !== undefined && id === element.id && dialog?.untitled === true;
  if (dialog && !dialog.binds)
    fits.push(ownerFit(dialog, element) ?? (isUntitled() ? { weaker: 'the text of its dialog changed' } : undefined));
  const inDialog = closest(element, isDialog) !== undefined;
  if (!dialog && inDialog && !bound((owner) => owner.kind !== 'landmark')) return undefined;
  if (bound((owner) => isRecordKind(owner.kind) && !owner.outer) || target.place) return combine(fits);

  // Within an owner that the instruction names, only markup is proof enough of a record.
  const counts = (kind: Owner['kind']): boolean =>
    isRecordKind(kind) && (kind === 'row' || kind === 'item' || !bound((owner) => owner.binds === 'named'));
  const record = loose.find((owner) => counts(owner.kind));
  const holder = [recordOf(element)].find((each) => each && counts(each.kind));
  if (record) {
    const fit = ownerFit(record, element);
    if (fit || record.kind !== 'block') return combine([...fits, fit]);
    // A block was only a guess at an owner, so its loss says little, unless another of its kind has taken its place.
    const replaced =
      holder !== undefined ||
      containersOf(element).some(
        (other) => other.evidence === 'likely' && other.level <= (record.level ?? 1) && !isSelfTitled(other, element),
      );
    return combine([...fits, replaced ? undefined : { weaker: 'the text beside it is gone' }]);
  }
  // A section that has gained siblings like itself is now a card, and still the same owner.
  const isKnown = (other: Container): boolean =>
    target.owners.some(
      (owner) =>
        owner.kind !== 'landmark' && owner.kind !== 'column' && owner.keys.length > 0 && keysFit(owner, other, element),
    );
  if (holder && !isKnown(holder) && titleOf(holder) !== target.name) return undefined;

  const section = loose.find((owner) => owner.kind === 'section');
  if (section && !bound((owner) => owner.kind === 'section'))
    fits.push(ownerFit(section, element) ?? lostHeadingFit(section, element));
  return combine(fits);
}

export function belongs(target: Target, element: Element): Fit | undefined {
  const binding = bindingFit(target, element);
  return binding && combine([contextFit(target, element), binding]);
}
