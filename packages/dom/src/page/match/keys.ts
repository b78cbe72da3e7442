// Chooses the owners that a target records, and the text that names each.
import type { Hints } from '../../messages.js';
import { isFieldRole } from '../../target/families.js';
import { isRecordKind, type Owner, type OwnerKey } from '../../target/target.js';
import {
  escaped,
  hasPhrase,
  mentions,
  shortDigest,
  spelledAlike,
  tellingWords,
  timeless,
  words,
} from '../../target/text.js';
import { couldBeTitle, type Field, fieldMark } from '../owners/fields.js';
import { type Holder, holds, isSelfTitled, ownersOf, recordOf, titleOf } from '../owners/owners.js';
import { recordsBeside } from '../owners/records.js';
import { HEADING } from '../owners/sections.js';
import { textIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { closest, contains } from '../tree.js';
import { isDirect, ownerFit, recordsInside, sectionsOf } from './belonging.js';

const OTHERS_KEPT = 3;
const SIBLINGS_COMPARED = 50;

interface Choice {
  holder: Holder;
  keys: Map<Field, string | undefined>;
  binds?: Owner['binds'];
  direct?: true;
}

/** A row's number is its position, and a time changes by itself. Neither says which row it is. */
function isLasting(field: Field, holder: Holder): boolean {
  if (timeless(field.text) !== field.text) return false;
  return (
    !/^#?\d+\.?$/.test(field.text) ||
    Number(field.text.replace(/\D/g, '')) !== recordsBeside(holder.element).indexOf(holder.element) + 1
  );
}

function toOwner({ holder, keys, binds, direct }: Choice, element: Element): Owner {
  const isRecord = isRecordKind(holder.kind);
  const toKey = ([field, part]: [Field, string | undefined]): OwnerKey => ({
    text: field.text,
    ...(field.column === undefined ? {} : { column: field.column }),
    ...(field.title ? { title: true } : {}),
    ...(isRecord && field.column === undefined ? { mark: fieldMark(field) } : {}),
    ...(part === undefined ? {} : { part }),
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
  if (isRecord && recordsInside(holder, element).length > 0) owner.outer = true;
  return owner;
}

/** Adds what will show, after a redesign, that a record with the key somewhere else is still this one. */
function withEvidence(choice: Choice, element: Element): Owner {
  const owner = toOwner(choice, element);
  const { holder } = choice;
  if (!isRecordKind(holder.kind)) return owner;
  const columns = [...new Set(holder.fields().flatMap((field) => field.column ?? []))];
  const siblings =
    holder.kind === 'line'
      ? []
      : recordsBeside(holder.element)
          .filter((sibling) => sibling !== holder.element)
          .slice(0, SIBLINGS_COMPARED)
          .map((sibling) => textIn(sibling));
  const others = holder
    .fields()
    .filter(
      (field) =>
        !field.joined &&
        !choice.keys.has(field) &&
        !contains(element, field.holder) &&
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

/** Surest first: what markup or repetition shows, then what is likely, then mere text nearby. */
function bySureness(holders: Holder[]): Holder[] {
  const sureness = ({ kind, evidence, headline }: Holder): number => {
    if (kind === 'landmark') return 3;
    if (evidence === 'bare') return 4;
    return headline ? 2 : evidence === 'firm' || kind === 'line' ? 0 : 1;
  };
  // A card with a heading is a section too, and is better known as a card.
  const cards = holders.filter((holder) => holder.evidence === 'firm' && isRecordKind(holder.kind));
  const isCardsHeading = (holder: Holder): boolean =>
    holder.kind === 'section' &&
    cards.some((card) => contains(card.element, holder.element) && titleOf(card) === titleOf(holder));
  return holders.filter((holder) => !isCardsHeading(holder)).toSorted((a, b) => sureness(a) - sureness(b));
}

function holdsText(text: string, given: string): boolean {
  return mentions(text, given) || new RegExp(`(?<![\\p{L}\\p{N}])${escaped(given)}(?![\\p{L}\\p{N}])`, 'iu').test(text);
}

class Choices {
  readonly all = new Map<Holder, Choice>();

  add(holder: Holder, field: Field | undefined, binds?: Owner['binds'], part?: string): Choice {
    const choice: Choice = this.all.get(holder) ?? { holder, keys: new Map() };
    if (field && !choice.keys.has(field)) choice.keys.set(field, part);
    choice.binds ??= binds;
    this.all.set(holder, choice);
    return choice;
  }

  get texts(): string {
    return [...this.all.values()].flatMap(({ keys }) => [...keys.keys()].map((field) => field.text)).join(' ');
  }
}

/** The element's record, as one of `ownersOf`. */
function climbedRecordOf(element: Element): Holder | undefined {
  const record = recordOf(element);
  return ownersOf(element).find((holder) => holder.element === record?.element && holder.kind === record.kind);
}

/** Binds the owners that the instruction speaks of. */
function chooseNamed(
  choices: Choices,
  holders: Holder[],
  element: Element,
  name: string,
  { given, said, kinds = [], name: called }: Hints,
): void {
  const foreign = (holder: Holder): Field[] =>
    holder
      .fields()
      .filter((field) =>
        targetRole(element) === 'text' ? field.holder !== element : !contains(element, field.holder),
      );
  for (const text of given) {
    const inName = called === undefined && holdsText(name, text);
    const eligible = holders.filter(
      (holder) =>
        !inName ||
        (holder.element === recordOf(element)?.element && isRecordKind(holder.kind) && !spelledAlike(name, text)),
    );
    const tests = [
      (field: Field) => spelledAlike(field.text, text),
      (field: Field) => !field.joined && holdsText(field.text, text),
    ];
    const sure = eligible.filter((holder) => holder.evidence !== 'bare');
    const [found] = [sure, eligible].flatMap((group) =>
      tests.flatMap((test) =>
        group.flatMap((holder) =>
          foreign(holder)
            .filter(test)
            .sort((a, b) => Number(b.title) - Number(a.title))
            .map((field) => ({ holder, field })),
        ),
      ),
    );
    if (found)
      choices.add(
        found.holder,
        found.field,
        'named',
        !spelledAlike(found.field.text, text) && hasPhrase(found.field.text, text) ? text : undefined,
      );
  }

  for (const holder of kinds.flatMap((kind) => ownersOf(element).find((each) => each.kind === kind) ?? [])) {
    // "In the dialog" means any dialog, so its title is only context.
    if (holder.kind === 'landmark') choices.add(holder, holder.fields().at(-1), 'named');
  }
  if (called !== undefined) return;
  // "Edit Alice" holds its row's key in its name, and the row is still what is meant.
  const record = climbedRecordOf(element);
  const title = record?.fields().find((field) => field.title);
  if (
    record &&
    title &&
    !hasPhrase(choices.texts, title.text) &&
    mentions(said, title.text) &&
    tellingWords(title.text).length > 0
  )
    choices.add(record, title, 'named');

  const open = (): string[] => tellingWords(said).filter((word) => !words(`${name} ${choices.texts}`).includes(word));
  const near = holders.filter(
    (holder) =>
      !holder.headline &&
      holder.kind !== 'landmark' &&
      (holder.evidence === 'firm' ||
        holder.level <= 1 ||
        hasPhrase(said, holder.fields().find((field) => field.title)?.text ?? '')),
  );
  for (const holder of near) {
    for (const field of foreign(holder).toSorted((a, b) => b.text.length - a.text.length)) {
      const isNew = words(field.text).some(
        (word) => open().includes(word) || (!said.includes(' ') && !choices.texts.includes(word)),
      );
      if (isNew && mentions(said, field.text)) choices.add(holder, field, 'named');
    }
  }
  // "Remove Alice", where the row says "Alice Smith".
  for (const holder of near.filter(({ kind, evidence }) => isRecordKind(kind) && evidence !== 'bare')) {
    const isNamed = (field: Field): boolean =>
      !field.joined &&
      words(field.text).length <= 6 &&
      words(field.text).some((word) => open().includes(word) && (word.length > 2 || /\d/.test(word)));
    const field =
      choices.all.size > 0
        ? undefined
        : foreign(holder).find((each) => isNamed(each) && (each.title || words(each.text).length <= 3));
    if (field && (holder.evidence === 'firm' || field.title)) choices.add(holder, field, 'named');
  }
}

/** Binds further owners and keys until no look-alike is left, and gives those that remain. */
function tellApart(choices: Choices, holders: Holder[], element: Element, lookalikes: Element[]): Element[] {
  const survivors = (choice: Choice, among: Element[]): Element[] => {
    const owner = toOwner(choice, element);
    return among.filter((rival) => ownerFit(owner, rival));
  };
  let rivals = [...choices.all.values()].reduce((among, choice) => survivors(choice, among), lookalikes);
  for (const holder of holders) {
    if (rivals.length === 0) break;
    if ((holder.kind === 'card' || holder.kind === 'block') && rivals.every((rival) => holds(holder, rival))) continue;
    if (holder.evidence !== 'firm' && holder.kind !== 'item' && holder.level > (holder.evidence === 'bare' ? 1 : 2))
      continue;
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
    const trial: Choice = { holder, keys: new Map(choices.all.get(holder)?.keys) };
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
    if (left.length === rivals.length) continue;
    for (const field of trial.keys.keys()) choices.add(holder, field, 'apart').direct = trial.direct;
    rivals = left;
  }
  return rivals;
}

/** Records where the element stands even when nothing turns on it today. */
function chooseContext(choices: Choices, element: Element): void {
  const holders = ownersOf(element);
  const lone = isFieldRole(targetRole(element))
    ? undefined
    : holders.find(
        (holder) =>
          holder.evidence === 'likely' &&
          holder.kind === 'block' &&
          holder.level === 1 &&
          !isSelfTitled(holder, element),
      );
  const context = [
    climbedRecordOf(element) ?? (sectionsOf(element).length > 0 ? undefined : lone),
    sectionsOf(element)[0],
    ...(['dialog', 'landmark'] as const).map((kind) => holders.find((holder) => holder.kind === kind)),
  ];
  // One element may be a card or a dialog, and the section under its own heading as well.
  const isRepeat = (holder: Holder): boolean =>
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
  hints: Hints,
): { owners: Owner[]; twins: Element[] } {
  const choices = new Choices();
  const byPosition = hints.pick === 'position';
  const all = ownersOf(element);
  const holders = bySureness(all).filter(
    (holder) => !byPosition || !isRecordKind(holder.kind) || recordsInside(holder, element).length > 0,
  );
  if (hints.pick !== 'content') chooseNamed(choices, holders, element, name, hints);
  const twins = byPosition ? [] : tellApart(choices, holders, element, lookalikes);
  chooseContext(choices, element);
  const kept = [...choices.all.values()].filter(
    ({ binds, holder }) => binds || !byPosition || holder.kind === 'dialog',
  );
  return {
    owners: kept
      .sort((a, b) => all.indexOf(a.holder) - all.indexOf(b.holder))
      .map((choice) => withEvidence(choice, element)),
    twins,
  };
}
