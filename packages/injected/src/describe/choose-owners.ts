// Chooses the owners that a target records: those that are named, those that tell it apart, and its context.
import type { DescribeHints } from '@engram/protocol';
import { isFieldRole, isRecordKind, type Owner } from '@engram/protocol';
import { isWithinReach, mentionedOwners, mentionedParts } from '@engram/protocol/match';
import { clockTimesIn, hasPhrase } from '@engram/protocol/text';
import { candidateOf, containerFacts, containerOf } from '../match/facts.js';
import { hasOwner } from '../match/find.js';
import { targetRole } from '../read/roles.js';
import { type Container, containersOf, holds, isSelfTitled, titleOf } from '../structure/containers.js';
import { couldBeTitle, type Field } from '../structure/fields.js';
import { hasRecordInside, isDirect, sectionsOf } from '../structure/nesting.js';
import { otherRecords } from '../structure/records.js';
import { contains } from '../tree.js';
import { columnApart, columnOfValue, isOwnersText, namedColumns } from './columns.js';
import { type Choice, Choices, climbedRecordOf, isLasting, toOwner, withEvidence } from './keys.js';

/** Surest first: what markup or repetition shows, then what is likely, then mere text nearby. */
function bySureness(holders: Container[]): Container[] {
  const sureness = ({ kind, certainty: evidence, isMainHeading: headline }: Container): number => {
    if (kind === 'landmark') return 3;
    if (evidence === 'bare') return 4;
    return headline ? 2 : evidence === 'firm' || kind === 'line' ? 0 : 1;
  };
  // A card with a heading is a section too, and is better known as a card.
  const cards = holders.filter((holder) => holder.certainty === 'firm' && isRecordKind(holder.kind));
  const isCardsHeading = (holder: Container): boolean =>
    holder.kind === 'section' &&
    cards.some((card) => contains(card.element, holder.element) && titleOf(card) === titleOf(holder));
  return holders.filter((holder) => !isCardsHeading(holder)).toSorted((a, b) => sureness(a) - sureness(b));
}

function bindMentioned(
  choices: Choices,
  eligible: Container[],
  element: Element,
  name: string,
  hints: DescribeHints,
): void {
  const containers = eligible.map((container) => containerFacts(container, element));
  for (const { container, field, part } of mentionedOwners({
    hints,
    name,
    containers,
    candidate: candidateOf(element),
  }))
    choices.add(containerOf(container), field as Field | undefined, 'named', part);
}

/** Binds further owners and keys until no look-alike is left, and gives those that remain. */
function tellApart(choices: Choices, holders: Container[], element: Element, lookalikes: Element[]): Element[] {
  const survivors = (choice: Choice, among: Element[]): Element[] => {
    const owner = toOwner(choice, element);
    return among.filter((rival) => hasOwner(owner, rival));
  };
  let rivals = [...choices.all.values()].reduce((among, choice) => survivors(choice, among), lookalikes);
  for (const holder of holders) {
    if (rivals.length === 0) break;
    if ((holder.kind === 'card' || holder.kind === 'block') && rivals.every((rival) => holds(holder, rival))) continue;
    if (!isWithinReach(containerFacts(holder, element))) continue;
    const usable = holder
      .fields()
      .filter(
        (field) =>
          !contains(element, field.holder) &&
          (!field.joined || (field.title && isRecordKind(holder.kind))) &&
          (!isRecordKind(holder.kind) || isLasting(field, holder)),
      );
    const ranked = usable.toSorted(
      (a, b) => Number(b.title) - Number(a.title) || Number(couldBeTitle(b)) - Number(couldBeTitle(a)),
    );
    const trial: Choice = {
      holder,
      keys: new Map(choices.all.get(holder)?.keys),
      fixed: choices.all.get(holder)?.fixed,
    };
    let left = rivals;
    for (const field of ranked) {
      if (left.length === 0 || trial.keys.has(field)) continue;
      trial.keys.set(field, undefined);
      const fewer = survivors(trial, left);
      // The title stays even if others share it: it is still what the owner is called.
      if (fewer.length === left.length && !(field.title && trial.keys.size === 1)) trial.keys.delete(field);
      left = fewer;
    }
    if (left.length > 0 && trial.keys.size > 0 && !isRecordKind(holder.kind) && isDirect(holder, element)) {
      const fewer = survivors({ ...trial, direct: true }, left);
      if (fewer.length < left.length) [left, trial.direct] = [fewer, true];
    }
    if (left.length > 0 && trial.keys.size > 0) {
      // Headings that differ only in their clock times are known by them.
      const fixed = [...new Set([...clockTimesIn(titleOf(holder) ?? '').keys(), ...(trial.fixed ?? [])])];
      const fewer = fixed.length > 0 ? survivors({ ...trial, fixed }, left) : left;
      if (fewer.length < left.length) [left, trial.fixed] = [fewer, fixed];
    }
    if (left.length === rivals.length) continue;
    for (const field of trial.keys.keys())
      Object.assign(choices.add(holder, field, 'apart'), { direct: trial.direct, fixed: trial.fixed });
    rivals = left;
  }
  return rivals;
}

/** One of a list's records, though no other has this control. */
function isListed(holder: Container, element: Element): boolean {
  const data = (): Field[] =>
    holder
      .fields()
      .filter((field) => !field.joined && !contains(element, field.holder) && !field.holder.closest('label'));
  return (
    holder.kind === 'card' &&
    otherRecords(holder.element, 1).length > 0 &&
    data().length > 2 &&
    !isSelfTitled(holder, element)
  );
}

/** Records where the element stands even when nothing turns on it today. */
function chooseContext(choices: Choices, element: Element, recorded = false): void {
  const holders = containersOf(element);
  const lone = isFieldRole(targetRole(element))
    ? undefined
    : holders.find(
        (holder) =>
          holder.certainty === 'likely' &&
          holder.kind === 'block' &&
          holder.level === 1 &&
          !isSelfTitled(holder, element),
      );
  const context = [
    climbedRecordOf(element) ??
      (recorded ? holders.find((holder) => isListed(holder, element)) : undefined) ??
      (sectionsOf(element).length > 0 ? undefined : lone),
    sectionsOf(element)[0],
    ...(['dialog', 'landmark'] as const).map((kind) => holders.find((holder) => holder.kind === kind)),
  ];
  // One element may be a card or a dialog, and the section under its own heading as well.
  const isRepeat = (holder: Container): boolean =>
    holder.kind === 'section' &&
    [...choices.all.keys(), ...context].some(
      (other) =>
        other !== holder &&
        other?.element === holder.element &&
        other.kind !== 'landmark' &&
        titleOf(other) === titleOf(holder),
    );
  for (const holder of context) {
    if (!holder || choices.all.has(holder) || isRepeat(holder)) continue;
    const title = holder.fields().find((field) => field.title);
    choices.add(holder, title);
  }
}

/** The owners for a target, and the look-alikes that no owner tells from the element. */
export function chooseOwners(
  element: Element,
  name: string,
  lookalikes: Element[],
  hints: DescribeHints,
): { owners: Owner[]; twins: Element[] } {
  const choices = new Choices();
  const byPosition = hints.pick === 'position';
  const all = containersOf(element);
  const holders = bySureness(all).filter(
    (holder) => !byPosition || !isRecordKind(holder.kind) || hasRecordInside(holder, element),
  );
  const columns = hints.pick === 'content' ? [] : namedColumns(element, name, hints);
  const isColumns = (text: string): boolean =>
    columns.some(({ keys }) => keys[0]?.text === text) && !isOwnersText(text, element);
  const given = hints.given.filter((text) => !isColumns(text));
  if (hints.pick !== 'content') bindMentioned(choices, holders, element, name, { ...hints, given });
  for (const choice of choices.all.values()) choice.fixed = mentionedParts(titleOf(choice.holder) ?? '', hints);
  const inColumns = (rival: Element): boolean => columns.every((column) => hasOwner(column, rival));
  const rivals = byPosition ? [] : tellApart(choices, holders, element, lookalikes.filter(inColumns));
  const isValue = hints.recorded && columns.length === 0 && !hints.given.some((text) => hasPhrase(name, text));
  const apart = columnApart(element, rivals) ?? (isValue ? columnOfValue(element, name) : undefined);
  if (apart) columns.push(apart);
  chooseContext(choices, element, hints.recorded);
  const kept = [...choices.all.values()].filter(
    ({ binds, holder }) => binds || !byPosition || holder.kind === 'dialog',
  );
  const owners = kept
    .sort((a, b) => all.indexOf(a.holder) - all.indexOf(b.holder))
    .map((choice) => withEvidence(choice, element));
  return { owners: [...owners, ...columns], twins: rivals.filter(inColumns) };
}
