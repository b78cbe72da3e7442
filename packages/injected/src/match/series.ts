// A form's repeated rows are numbered as they come, so row 3 is a new record on one day and an old one on the next.
// An element that only its index tells from its look-alikes is therefore known by how it came and by what its row held.

import { type Action, isFieldRole, isRecordKind, type SeriesEvidence, type Target, type Twin } from '@engram/protocol';
import { gestureThatBrought } from '../changes.js';
import { holdsValue } from '../read/pieces.js';
import { isInput, isSelect, targetRole } from '../read/roles.js';
import { heldValue } from '../read/state.js';
import { formNameOf } from '../read/urls.js';
import { isVisible } from '../read/visibility.js';
import type { Container } from '../structure/containers.js';
import { recordOf, titleFieldOf } from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { declaredRecord, declaredRecordAround, otherRecords } from '../structure/records.js';
import { contains, lineage, queryAll } from '../tree.js';

const FIELD = 'input,textarea,select,[contenteditable]';
const UNTYPED = /^(?:hidden|checkbox|radio|button|submit|reset|image|file|range|color)$/;

const emptyAtFirst = new WeakMap<Element, boolean>();

function takesText(element: Element): boolean {
  return isInput(element) ? !UNTYPED.test(element.type) : element.matches('textarea,[contenteditable]');
}

function holdsContent(element: Element): boolean {
  if (isSelect(element)) return element.value !== '';
  return takesText(element) && heldValue(element).trim() !== '';
}

/** Call before a field is typed in, so that its row stays the spare row that it was. */
export function noteContent(field: Element): void {
  if (!emptyAtFirst.has(field)) emptyAtFirst.set(field, !holdsContent(field));
}

/** Whether a step has been taken on the field in this document. */
export function wasEdited(field: Element): boolean {
  return emptyAtFirst.has(field);
}

/** The most that lies around the element and around none of the others. */
export function rowAround(element: Element, alike: Element[]): Element {
  const others = alike.filter((other) => other !== element);
  if (others.length === 0) return declaredRecordAround(element) ?? element;
  const own = lineage(element).filter((at) => !others.some((other) => contains(at, other)));
  return own.find(declaredRecord) ?? own.at(-1) ?? element;
}

export function fieldsIn(row: Element): Element[] {
  return (row.matches(FIELD) ? [row] : queryAll(FIELD, row)).filter(isVisible);
}

function isBlank(row: Element): boolean {
  const fields = fieldsIn(row).filter(takesText);
  return fields.length > 0 && fields.every((field) => emptyAtFirst.get(field) ?? !holdsContent(field));
}

function inBlankRows(alike: Element[]): Element[] {
  return alike.filter((element) => isBlank(rowAround(element, alike)));
}

/** Those that a gesture brought one at a time, the latest first. A list that is drawn afresh says nothing. */
export function addedAmong(alike: Element[]): Element[] {
  const gestures = alike.map(gestureThatBrought);
  return alike
    .map((element, at) => ({ element, gesture: gestures[at] ?? 0 }))
    .filter(({ gesture }) => gesture > 0 && gestures.indexOf(gesture) === gestures.lastIndexOf(gesture))
    .sort((a, b) => b.gesture - a.gesture)
    .map(({ element }) => element);
}

export function numbersIn(text: string): number[] {
  return (text.match(/\d+/g) ?? []).map(Number);
}

function isIndexed(twin: Twin): boolean {
  return 'index' in twin || (/^(?:field|id|testId)$/.test(twin.attribute) && /\d/.test(twin.value));
}

function hasKeyedRecord({ owners }: Target): boolean {
  return owners.some(({ kind, keys }) => isRecordKind(kind) && keys.length > 0);
}

function isEmptyField(element: Element): boolean {
  return (takesText(element) || isSelect(element)) && !holdsContent(element);
}

/** "Line 3" may be a slot with a meaning of its own, so it is kept, but it may also be another record tomorrow. */
export function numberedEvidenceOf(
  element: Element,
  { owners }: Target,
  lookalikes: Element[],
): SeriesEvidence | undefined {
  const number = lookalikes.indexOf(element) + 1;
  const isNumbered = owners.some(
    ({ binds, keys }) => binds === 'apart' && keys.every(({ text }) => numbersIn(text).includes(number)),
  );
  return isNumbered && isEmptyField(element) ? { empty: true } : undefined;
}

/** Whether an element with no look-alike today is the first of a series. */
function startsSeries(element: Element): boolean {
  const row = declaredRecordAround(element);
  const isNumbered = isFieldRole(targetRole(element)) && /\d|\[\]/.test(formNameOf(element) ?? '');
  return isNumbered || (row !== undefined && fieldsIn(row).some(takesText));
}

/** `undefined` if more than an index says which element this is. `alike` has the element and its twins. */
export function seriesEvidenceOf(element: Element, target: Target, alike: Element[]): SeriesEvidence | undefined {
  const { twin } = target;
  const isKeyed = hasKeyedRecord(target);
  if (twin ? !isIndexed(twin) : isKeyed || (alike.length === 1 && !startsSeries(element))) return undefined;
  noteContent(element);
  const row = rowAround(element, alike);
  const [added, blank] = [addedAmong(alike).indexOf(element), inBlankRows(alike).indexOf(element)];
  // A larger number may be a record's id, and two lines of an address are no rows.
  const isCounted = !twin || 'index' in twin || !isKeyed || numbersIn(twin.value).some((n) => n <= alike.length);
  const isSpare = blank >= 0 && isCounted && (declaredRecord(row) !== undefined || fieldsIn(row).length > 1);
  if (!twin && added < 0 && !isSpare) return undefined;
  return {
    ...(added >= 0 && { added }),
    ...(isSpare && { spare: blank }),
    ...(isEmptyField(element) && { empty: true }),
    ...(twin && isCounted && alike.at(-1) === element && { last: true }),
  };
}

/** The element that came as the learned one did, whatever its index. `undefined` if the index is all there is. */
export function pickInSeries({ added, spare }: SeriesEvidence, alike: Element[]): Element[] | undefined {
  const blank = spare === undefined ? undefined : inBlankRows(alike);
  if (added === undefined) return spare === undefined ? undefined : blank?.slice(spare, spare + 1);
  const brought = addedAmong(alike)[added];
  if (brought) return !blank || blank.includes(brought) ? [brought] : [];
  // A page that draws the whole list afresh leaves no doubt if only one row is blank.
  return blank?.length === 1 && alike.every((element) => gestureThatBrought(element) > 0) ? blank : [];
}

/** A lone row of fields, in which only a control's icon says anything. That is no record's name. */
export function isLoneFormRow(record: Container, element: Element): boolean {
  const isIcon = ({ holder }: Field): boolean => holder.localName === 'img' && holder.closest('a,button') !== null;
  const texts = record.fields().filter(({ joined, holder }) => !joined && !contains(element, holder));
  return (
    isFieldRole(targetRole(element)) &&
    texts.length > 0 &&
    texts.every(isIcon) &&
    otherRecords(record.element, 1).length === 0
  );
}

/** A row that shows a title is a record, however blank its fields are. */
function isTitled(element: Element): boolean {
  const record = recordOf(element);
  const title = record && titleFieldOf(record);
  return record !== undefined && title !== undefined && !holdsValue(title.holder) && !isLoneFormRow(record, element);
}

/** Whether the element may be another record's than the learned one, by what it holds or where it stands. */
export function breaksSeries(target: Target, element: Element, alike: Element[], action?: Action): boolean {
  const { series, twin } = target;
  // What was stored without evidence may have been empty.
  const wasEmpty = series ? series.empty : twin && isIndexed(twin);
  if ((action === 'fill' || action === 'select') && wasEmpty && holdsContent(element)) return true;
  if (!series || series.added !== undefined) return false;
  if (series.spare !== undefined) return !hasKeyedRecord(target) && isTitled(element);
  return series.last === true && alike.at(-1) !== element;
}
