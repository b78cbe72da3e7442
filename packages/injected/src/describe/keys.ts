import { isRecordKind, type Owner, type OwnerKey } from '@engram/protocol';
import { shortDigest, withoutTimes } from '@engram/protocol/text';
import { looksClickable } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { type Container, containersOf, recordOf } from '../structure/containers.js';
import { couldBeTitle, type Field, fieldMark } from '../structure/fields.js';
import { hasRecordInside } from '../structure/nesting.js';
import { otherRecords, siblingRecords } from '../structure/records.js';
import { HEADING } from '../structure/sections.js';
import { closest, contains } from '../tree.js';

const OTHERS_KEPT = 3;
const SIBLINGS_COMPARED = 50;

/** An owner that a target will record, with the fields that name it and the part of each that a parameter gave. */
export interface Choice {
  holder: Container;
  keys: Map<Field, string | undefined>;
  binds?: Owner['binds'];
  direct?: true;
  /** The `fixed` of its title. */
  fixed?: number[];
}

/** A row's number is its position, and a time changes by itself. Neither says which row it is. */
export function isLasting(field: Field, holder: Container): boolean {
  if (withoutTimes(field.text) !== field.text) return false;
  return (
    !/^#?\d+\.?$/.test(field.text) ||
    Number(field.text.replace(/\D/g, '')) !== siblingRecords(holder.element).indexOf(holder.element) + 1
  );
}

export function toOwner({ holder, keys, binds, direct, fixed }: Choice, element: Element): Owner {
  const isRecord = isRecordKind(holder.kind);
  const toKey = ([field, part]: [Field, string | undefined]): OwnerKey => ({
    text: field.text,
    ...(field.column === undefined ? {} : { column: field.column }),
    ...(field.title ? { title: true } : {}),
    ...(isRecord && field.column === undefined ? { mark: fieldMark(field) } : {}),
    ...(part === undefined ? {} : { part }),
    ...(field.title && !isRecord && fixed?.length ? { fixed } : {}),
  });
  const owner: Owner = {
    kind: holder.kind,
    keys: [...keys].map(toKey),
    ...(binds && { binds }),
    ...(direct && { direct }),
  };
  if (
    holder.kind === 'dialog' &&
    holder.fields().every((field) => field.holder !== holder.element && !closest(field.holder, HEADING))
  )
    owner.untitled = true;
  if (holder.level > 1 && holder.kind !== 'landmark') owner.level = holder.level;
  if (isRecord && hasRecordInside(holder, element)) owner.outer = true;
  return owner;
}

/** A control's words say nothing of the record, even where only this one has that control. */
function isControlText({ holder }: Field): boolean {
  const isBesideField = [holder.previousElementSibling, holder.nextElementSibling].some((other) =>
    other?.matches('input,select,textarea'),
  );
  return isBesideField || closest(holder, 'label,a,button') !== undefined || looksClickable(holder);
}

/** Adds what will show, after a redesign, that a record with the key somewhere else is still this one. */
export function withEvidence(choice: Choice, element: Element): Owner {
  const owner = toOwner(choice, element);
  const { holder } = choice;
  if (!isRecordKind(holder.kind)) return owner;
  const columns = [...new Set(holder.fields().flatMap((field) => field.column ?? []))];
  const siblings =
    holder.kind === 'line' ? [] : otherRecords(holder.element, SIBLINGS_COMPARED).map((sibling) => textIn(sibling));
  const others = holder
    .fields()
    .filter(
      (field) =>
        !field.joined &&
        !choice.keys.has(field) &&
        !contains(element, field.holder) &&
        !isControlText(field) &&
        isLasting(field, holder) &&
        couldBeTitle(field),
    )
    .filter((field) => !siblings.some((text) => text.includes(field.text)))
    .slice(0, OTHERS_KEPT);
  return {
    ...owner,
    ...(columns.length > 0 && { columns }),
    ...(others.length > 0 && { others: others.map((field) => shortDigest(field.text)) }),
  };
}

export class Choices {
  readonly all = new Map<Container, Choice>();

  add(holder: Container, field: Field | undefined, binds?: Owner['binds'], part?: string): Choice {
    const choice: Choice = this.all.get(holder) ?? { holder, keys: new Map() };
    if (field && !choice.keys.has(field)) choice.keys.set(field, part);
    choice.binds ??= binds;
    this.all.set(holder, choice);
    return choice;
  }
}

/** The element's record, as one of `ownersOf`. */
export function climbedRecordOf(element: Element): Container | undefined {
  const record = recordOf(element);
  return containersOf(element).find((holder) => holder.element === record?.element && holder.kind === record.kind);
}
