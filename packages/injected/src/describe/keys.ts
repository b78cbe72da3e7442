// Turns a chosen container into an owner as it is stored.

import { isRecordKind, type Owner, type OwnerKey } from '@engram/protocol';
import { shortDigest, withoutTimes } from '@engram/protocol/text';
import { looksClickable } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { columnsOf } from '../structure/columns.js';
import { type Container, containersOf, recordOf } from '../structure/containers.js';
import { couldBeTitle, type Field } from '../structure/fields.js';
import { hasRecordInside } from '../structure/nesting.js';
import { markOf, otherRecords, siblingRecords } from '../structure/records.js';
import { HEADING } from '../structure/sections.js';
import { closest, contains } from '../tree.js';

const OTHERS_KEPT = 3;
const SIBLINGS_COMPARED = 50;

/** An owner that a target will record, with the fields that name it and the part of each that a parameter gave. */
export interface OwnerDraft {
  container: Container;
  keys: Map<Field, string | undefined>;
  binds?: Owner['binds'];
  direct?: true;
  /** The `fixed` of its title. */
  fixed?: number[];
}

/** A row's number is its position, and a time changes by itself. Neither says which row it is. */
export function isLasting(field: Field, container: Container): boolean {
  if (withoutTimes(field.text) !== field.text) return false;
  if (!/^#?\d+\.?$/.test(field.text)) return true;
  return Number(field.text.replace(/\D/g, '')) !== siblingRecords(container.element).indexOf(container.element) + 1;
}

export function toOwner({ container, keys, binds, direct, fixed }: OwnerDraft, element: Element): Owner {
  const isRecord = isRecordKind(container.kind);
  const toKey = ([field, part]: [Field, string | undefined]): OwnerKey => ({
    text: field.text,
    ...(field.column === undefined ? {} : { column: field.column }),
    ...(field.title ? { title: true } : {}),
    ...(isRecord && field.column === undefined ? { mark: markOf(field.holder) } : {}),
    ...(part === undefined ? {} : { part }),
    ...(field.title && !isRecord && fixed?.length ? { fixed } : {}),
  });
  const owner: Owner = { kind: container.kind, keys: [...keys].map(toKey) };
  const isTitle = ({ holder }: Field): boolean => holder === container.element || !!closest(holder, HEADING);
  if (binds) owner.binds = binds;
  if (direct) owner.direct = true;
  if (container.kind === 'dialog' && !container.fields().some(isTitle)) owner.untitled = true;
  if (container.level > 1 && container.kind !== 'landmark') owner.level = container.level;
  if (isRecord && hasRecordInside(container, element)) owner.outer = true;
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
export function withEvidence(draft: OwnerDraft, element: Element): Owner {
  const owner = toOwner(draft, element);
  const { container } = draft;
  if (!isRecordKind(container.kind)) return owner;
  const [record, fields] = [container.element, container.fields()];
  const headers = container.kind === 'row' ? columnsOf(record) : [];
  const columns = new Set([...headers, ...fields.map(({ column }) => column)].flatMap((name) => name ?? []));
  if (columns.size > 0) owner.columns = [...columns];
  const siblings = container.kind === 'line' ? [] : otherRecords(record, SIBLINGS_COMPARED).map((each) => textIn(each));
  const others = fields
    .filter((field) => !field.joined && !draft.keys.has(field) && !contains(element, field.holder))
    .filter((field) => !isControlText(field) && isLasting(field, container) && couldBeTitle(field))
    .filter((field) => !siblings.some((text) => text.includes(field.text)));
  if (others.length > 0) owner.others = others.slice(0, OTHERS_KEPT).map((field) => shortDigest(field.text));
  return owner;
}

export class OwnerDrafts {
  readonly all = new Map<Container, OwnerDraft>();

  add(container: Container, field: Field | undefined, binds?: Owner['binds'], part?: string): OwnerDraft {
    const draft: OwnerDraft = this.all.get(container) ?? { container, keys: new Map() };
    if (field && !draft.keys.has(field)) draft.keys.set(field, part);
    draft.binds ??= binds;
    this.all.set(container, draft);
    return draft;
  }
}

/** The element's record, as the very object that `containersOf` gives. */
export function climbedRecordOf(element: Element): Container | undefined {
  const record = recordOf(element);
  return containersOf(element).find((each) => each.element === record?.element && each.kind === record.kind);
}
