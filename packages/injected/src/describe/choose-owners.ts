// Chooses the owners that a target records: those that are named, those that tell it apart, and its context.

import { type DescribeHints, isFieldRole, isRecordKind, type Owner } from '@engram/protocol';
import { isWithinReach, mentionedOwners, mentionedParts } from '@engram/protocol/match';
import { clockTimesIn, hasLetters, hasPhrase, mentions, spelledAlike } from '@engram/protocol/text';
import { isNamedByValue } from '../match/choice.js';
import { candidateOf, containerFacts, containerOf } from '../match/facts.js';
import { hasOwner } from '../match/find.js';
import { isLoneFormRow, wasEdited } from '../match/series.js';
import { twinOf } from '../match/twins.js';
import { holdsValue } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { type Container, containersOf, holds, isSelfTitled, titleFieldOf, titleOf } from '../structure/containers.js';
import { couldBeTitle, type Field } from '../structure/fields.js';
import { hasRecordInside, isDirect, sectionsOf } from '../structure/nesting.js';
import { otherRecords } from '../structure/records.js';
import { contains } from '../tree.js';
import { columnApart, columnOfValue, isOwnersText, isUnder, namedColumns } from './columns.js';
import { climbedRecordOf, isLasting, type OwnerDraft, OwnerDrafts, toOwner, withEvidence } from './keys.js';

/** Surest first: what markup or repetition shows, then what is likely, then mere text nearby. */
function bySureness(containers: Container[]): Container[] {
  const sureness = ({ kind, certainty, isMainHeading }: Container): number => {
    if (kind === 'landmark') return 3;
    if (certainty === 'bare') return 4;
    if (isMainHeading) return 2;
    return certainty === 'firm' || kind === 'line' ? 0 : 1;
  };
  // A card with a heading is a section too, and is better known as a card.
  const cards = containers.filter((container) => container.certainty === 'firm' && isRecordKind(container.kind));
  const isCardsHeading = (container: Container): boolean =>
    container.kind === 'section' &&
    cards.some((card) => contains(card.element, container.element) && titleOf(card) === titleOf(container));
  return containers.filter((container) => !isCardsHeading(container)).toSorted((a, b) => sureness(a) - sureness(b));
}

/** The look-alikes that have the chosen owner too. */
function sharing(draft: OwnerDraft, element: Element, lookalikes: Element[]): Element[] {
  const owner = toOwner(draft, element);
  return lookalikes.filter((rival) => hasOwner(owner, rival));
}

/** The container's fields that could be keys, the most name-like first. */
function possibleKeys(container: Container, element: Element): Field[] {
  const isRecord = isRecordKind(container.kind);
  return container
    .fields()
    .filter((field) => !contains(element, field.holder) && (!field.joined || (field.title && isRecord)))
    .filter((field) => !isRecord || isLasting(field, container))
    .sort((a, b) => Number(b.title) - Number(a.title) || Number(couldBeTitle(b)) - Number(couldBeTitle(a)));
}

/** Adds to a draft whatever rules out more look-alikes, and gives those that are left. */
function tighten(draft: OwnerDraft, element: Element, lookalikes: Element[]): Element[] {
  const { container, keys } = draft;
  let left = lookalikes;
  // What a look-alike holds says nothing of this one.
  for (const field of possibleKeys(container, element).filter(({ holder }) => !lookalikes.includes(holder))) {
    if (left.length === 0 || keys.has(field)) continue;
    keys.set(field, undefined);
    // A key that would not find the element itself rules nothing out.
    const fewer = hasOwner(toOwner(draft, element), element) ? sharing(draft, element, left) : left;
    // The title stays even if others share it: it is still what the owner is called.
    if (fewer.length === left.length && !(field.title && keys.size === 1)) keys.delete(field);
    left = fewer;
  }
  const tryWith = (stricter: Partial<OwnerDraft>): void => {
    const fewer = keys.size > 0 ? sharing({ ...draft, ...stricter }, element, left) : left;
    if (fewer.length < left.length) Object.assign(draft, stricter);
    left = fewer;
  };
  if (!isRecordKind(container.kind) && isDirect(container, element)) tryWith({ direct: true });
  // Headings that differ only in their clock times are known by them.
  const times = [...clockTimesIn(titleOf(container) ?? '').keys()];
  if (times.length > 0) tryWith({ fixed: [...new Set([...times, ...(draft.fixed ?? [])])] });
  return left;
}

/** Binds further owners and keys until no look-alike is left, and gives those that remain. */
function tellApart(drafts: OwnerDrafts, containers: Container[], element: Element, lookalikes: Element[]): Element[] {
  let rivals = [...drafts.all.values()].reduce((among, draft) => sharing(draft, element, among), lookalikes);
  for (const container of containers) {
    if (rivals.length === 0) break;
    const holdsAll = ['card', 'block'].includes(container.kind) && rivals.every((rival) => holds(container, rival));
    if (holdsAll || !isWithinReach(container)) continue;
    const { keys, fixed } = drafts.all.get(container) ?? {};
    const trial: OwnerDraft = { container, keys: new Map(keys), fixed };
    const left = tighten(trial, element, rivals);
    if (left.length === rivals.length) continue;
    for (const field of trial.keys.keys())
      Object.assign(drafts.add(container, field, 'apart'), { direct: trial.direct, fixed: trial.fixed });
    rivals = left;
  }
  return rivals;
}

/** Where nothing else tells rows of fields apart, what the first field was given as the page came is the row's name. */
function tellByFirstField(drafts: OwnerDrafts, element: Element, rivals: Element[]): Element[] {
  const record = rivals.length > 0 && !twinOf(element, [element, ...rivals]) ? climbedRecordOf(element) : undefined;
  const first = record?.fields().find(({ holder }) => holder.matches('input'));
  if (!record || !first || first.holder === element || wasEdited(first.holder)) return rivals;
  const left = sharing({ container: record, keys: new Map([[first, undefined]]) }, element, rivals);
  if (!left.every((rival) => holds(record, rival))) return rivals;
  drafts.all.delete(record);
  drafts.add(record, first, 'apart');
  return left;
}

/** A model's record binds even with no other beside it: a search's lone hit may be another record tomorrow. */
function bindRecord(drafts: OwnerDrafts, element: Element, typed: string[]): void {
  const searchedIn = (container: Container): Field | undefined =>
    possibleKeys(container, element).find(
      ({ text, holder }) => !holdsValue(holder) && typed.some((each) => mentions(text, each)),
    );
  const isLoneHit = (each: Container): boolean => isRecordKind(each.kind) && each.level <= 1 && !!searchedIn(each);
  const record = climbedRecordOf(element) ?? containersOf(element).find(isLoneHit);
  if (!record || drafts.all.get(record)?.binds) return;
  const searched = searchedIn(record);
  const part = typed.find((each) => searched && hasPhrase(searched.text, each) && !spelledAlike(searched.text, each));
  const key = searched ?? possibleKeys(record, element)[0];
  if (key) drafts.add(record, key, searched ? 'named' : 'apart', part);
}

/** One of a list's records, though no other has this control. */
function isListed(container: Container, element: Element): boolean {
  if (container.kind !== 'card' || otherRecords(container.element, 1).length === 0) return false;
  const isData = ({ joined, holder }: Field): boolean =>
    !joined && !contains(element, holder) && !holder.closest('label');
  const data = container.fields().filter(isData);
  return data.length > 2 && data.some(({ text }) => hasLetters(text)) && !isSelfTitled(container, element);
}

/** Stores where the element stands even when nothing depends on it today, so that a move shows later. */
function chooseContext(drafts: OwnerDrafts, element: Element, recorded = false): void {
  const containers = containersOf(element);
  const [section] = sectionsOf(element);
  const isLoneBlock = (each: Container): boolean =>
    each.certainty === 'likely' && each.kind === 'block' && each.level === 1 && !isSelfTitled(each, element);
  const record = climbedRecordOf(element);
  const context = [
    (record && isLoneFormRow(record, element) ? undefined : record) ??
      (recorded ? containers.find((container) => isListed(container, element)) : undefined) ??
      (section || isFieldRole(targetRole(element)) ? undefined : containers.find(isLoneBlock)),
    section,
    ...(['dialog', 'landmark'] as const).map((kind) => containers.find((container) => container.kind === kind)),
  ];
  // One element may be a card or a dialog, and the section under its own heading as well.
  const isRepeat = (container: Container): boolean =>
    container.kind === 'section' &&
    [...drafts.all.keys(), ...context].some(
      (other) =>
        other !== container &&
        other?.element === container.element &&
        other.kind !== 'landmark' &&
        titleOf(other) === titleOf(container),
    );
  for (const container of context)
    if (container && !drafts.all.has(container) && !isRepeat(container)) drafts.add(container, titleFieldOf(container));
}

/** A page's content may look like a card among its header and footer. If its heading has a value, that says whose it is. */
function withoutWholePage(containers: Container[], { recorded, given }: DescribeHints): Container[] {
  const titles = containers.find(({ isMainHeading }) => isMainHeading)?.fields() ?? [];
  const isNamed = recorded && titles.some(({ text }) => given.some((value) => mentions(text, value)));
  const isPage = ({ kind, element }: Container): boolean =>
    kind === 'card' && titles.some(({ holder }) => contains(element, holder));
  return isNamed ? containers.filter((each) => !isPage(each)) : containers;
}

/** The owners for a target, and the look-alikes that no owner tells from the element. */
export function chooseOwners(
  element: Element,
  name: string,
  lookalikes: Element[],
  hints: DescribeHints,
): { owners: Owner[]; twins: Element[] } {
  const drafts = new OwnerDrafts();
  const byPosition = hints.pick === 'position';
  const all = containersOf(element);
  const containers = bySureness(withoutWholePage(all, hints)).filter(
    (container) => !byPosition || !isRecordKind(container.kind) || hasRecordInside(container, element),
  );
  const columns = hints.pick === 'content' ? [] : namedColumns(element, name, hints);
  const isColumns = (text: string): boolean =>
    columns.some(({ keys }) => keys[0]?.text === text) && !isOwnersText(text, element);
  const given = hints.given.filter((text) => !isColumns(text));
  if (hints.pick !== 'content') {
    const facts = containers.map((each) => containerFacts(each, element));
    const page = { candidate: candidateOf(element), containers: facts };
    for (const { container, field, part } of mentionedOwners({ ...page, name, hints: { ...hints, given } }))
      drafts.add(containerOf(container), field as Field | undefined, 'named', part);
  }
  for (const draft of drafts.all.values()) draft.fixed = mentionedParts(titleOf(draft.container) ?? '', hints);
  const inColumns = (rival: Element): boolean => columns.every((column) => hasOwner(column, rival));
  const rivals = byPosition
    ? []
    : tellByFirstField(drafts, element, tellApart(drafts, containers, element, lookalikes.filter(inColumns)));
  const isValue =
    hints.recorded &&
    columns.length === 0 &&
    !isUnder(name, element) &&
    !hints.given.some((text) => hasPhrase(name, text));
  const apart = columnApart(element, rivals) ?? (isValue ? columnOfValue(element, name) : undefined);
  if (apart) columns.push(apart);
  if (hints.byModel && !byPosition && !isNamedByValue(name, hints)) bindRecord(drafts, element, hints.byModel.typed);
  chooseContext(drafts, element, hints.recorded);
  const kept = [...drafts.all.values()].filter(
    ({ binds, container }) => binds || !byPosition || container.kind === 'dialog',
  );
  const owners = kept
    .sort((a, b) => all.indexOf(a.container) - all.indexOf(b.container))
    .map((draft) => withEvidence(draft, element));
  return { owners: [...owners, ...columns], twins: rivals.filter(inColumns) };
}
