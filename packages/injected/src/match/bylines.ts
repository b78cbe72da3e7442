// What follows a record's name, such as a role or a manager, does not stand in for a name that was learned.

import { isRecordKind, type Owner } from '@engram/protocol';
import { boxOf, isFilled, styleOf } from '../read/visibility.js';
import { type Container, findContainer, titleOf } from '../structure/containers.js';
import { type Field, fieldMark } from '../structure/fields.js';
import { lookalikesIn, otherRecords } from '../structure/records.js';
import { closest, contains, parentOf } from '../tree.js';
import { ownersLike, samplesBeside } from './short-names.js';

const INITIALS = /^\p{Lu}{1,3}$/u;
const RECORDS_COMPARED = 20;

/** An address or a code names its record wherever it stands. */
export const CODE = /@|\d{3}/;

function isBelow(element: Element, title: Element): boolean {
  const [box, above] = [boxOf(element), boxOf(title)];
  return contains(title, element) ? box.top > above.top + box.height / 2 : box.top >= above.bottom - 1;
}

function standsOut(element: Element, beside: Element): boolean {
  const isMore = (property: 'fontWeight' | 'fontSize'): boolean =>
    Number.parseFloat(styleOf(element)[property]) > Number.parseFloat(styleOf(beside)[property]);
  return isMore('fontWeight') || isMore('fontSize') || (!!closest(element, 'a') && !closest(beside, 'a'));
}

function isTinted(element: Element): boolean {
  return styleOf(element).color !== styleOf(parentOf(element) ?? element).color;
}

/** Whether the first text on a line is drawn as a tag, so that the name is what comes next. */
function isDrawnAsTag(first: Element, next: Element): boolean {
  if (contains(first, next)) return standsOut(next, first);
  if (isFilled(first)) return true;
  return !standsOut(first, next) && (standsOut(next, first) || (isTinted(first) && !isTinted(next)));
}

/** A tag is an exception. What every record begins with, however it is drawn, is where names stand. */
function isUnusual(title: Field, holder: Container): boolean {
  const lookOf = (field: Field): string => `${fieldMark(field)} ${styleOf(field.holder).color}`;
  return ownersLike(holder, samplesBeside(holder)).some((other) => {
    const theirs = titleUnder(title.column, other);
    return theirs !== undefined && lookOf(theirs) !== lookOf(title);
  });
}

function titleUnder(column: string | undefined, holder: Container): Field | undefined {
  return holder.fields().find((field) => field.title && field.column === column);
}

/** Whether the field stands under or after its cell's title, and that is more than initials or a tag. */
export function isByline(field: Field, holder: Container): boolean {
  const title = field.title ? undefined : titleUnder(field.column, holder);
  if (!title || INITIALS.test(title.text) || contains(field.holder, title.holder)) return false;
  if (isBelow(field.holder, title.holder)) return true;
  return !CODE.test(field.text) && !(isDrawnAsTag(title.holder, field.holder) && isUnusual(title, holder));
}

/**
 * Whether `part` is only what stands under a record's heading, where `owner` was a record and known by its name.
 * A record with several of the control is a group, and its parts are the records.
 */
export function isUnderHeading(owner: Owner, part: Container, element: Element): boolean {
  if (part.kind === owner.kind || !isRecordKind(owner.kind) || !owner.keys.some((key) => key.title)) return false;
  const isRecord = ({ kind, evidence }: Container): boolean =>
    evidence === 'firm' ? isRecordKind(kind) : evidence === 'likely' && kind === 'card' && owner.kind === 'card';
  const record = findContainer(element, (holder) => isRecord(holder) && contains(holder.element, part.element));
  const title = record && titleOf(record);
  if (!record || title === titleOf(part) || (part.kind !== 'section' && record.kind !== owner.kind)) return false;
  const records = [record.element, ...otherRecords(record.element, RECORDS_COMPARED)];
  return (
    findContainer(element, (holder) => holder.kind === 'section' && titleOf(holder) === title) !== undefined &&
    records.every((each) => lookalikesIn(each, element) <= 1)
  );
}
