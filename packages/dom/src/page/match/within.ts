// Reads "in the 'Alice' row": which owners on the page the words mean.
import type { Within } from '../../messages.js';
import { isRecordKind } from '../../target/target.js';
import { hasPhrase, spelledAlike, withoutCounter } from '../../target/text.js';
import type { Field } from '../owners/fields.js';
import { type Holder, ownersOf } from '../owners/owners.js';
import { isVisible } from '../read/visibility.js';
import { contains } from '../tree.js';
import { recordsInside } from './belonging.js';
import { holdersOf } from './candidates.js';
import { listedRecord, listsOf, recordAt } from './places.js';

const LANDMARK_WORDS: Record<string, string> = {
  header: 'banner',
  footer: 'contentinfo',
  sidebar: 'complementary',
  navigation: 'navigation',
  nav: 'navigation',
};

/** How an owner answers to some words, the closest first. */
const TITLE = 0;
const OTHERWISE = 1;

function isOfKind({ kind }: Within, holder: Holder): boolean {
  if (kind === 'dialog' || kind === 'landmark') return holder.kind === kind;
  if (
    holder.evidence !== 'firm' &&
    holder.level > 1 &&
    holder.kind !== 'item' &&
    !(holder.evidence === 'likely' && holder.level === 2)
  )
    return false;
  return kind !== 'record' || holder.kind !== 'landmark';
}

/** The name of a thing whose title is a number, such as the customer beside an order's id. */
function isNameLike(field: Field, fields: Field[]): boolean {
  if (field.title) return true;
  const title = fields.find((each) => each.title);
  return (
    title !== undefined &&
    /\d/.test(title.text) &&
    fields.find((each) => !each.joined && !/\d/.test(each.text)) === field
  );
}

function answer(text: string, holder: Holder): { grade: number; field: Field } | undefined {
  const fields = holder.fields();
  const equal = fields.filter(
    (field) => spelledAlike(field.text, text) || (field.title && spelledAlike(withoutCounter(field.text), text)),
  );
  const title = equal.find((field) => field.title);
  if (title) return { grade: TITLE, field: title };
  const field =
    equal[0] ?? fields.find((each) => !each.joined && isNameLike(each, fields) && hasPhrase(each.text, text));
  return field && { grade: OTHERWISE, field };
}

/** A column such as Manager holds the titles of other rows, so a name in it is not the row's own. */
function refersToOthers(column: string | undefined, holders: Holder[]): boolean {
  const fields = holders.flatMap((holder) => holder.fields());
  const titles = new Set(fields.filter((field) => field.title).map((field) => field.text));
  return (
    column !== undefined &&
    (/manager|boss|reports to|parent|refer|invited/i.test(column) ||
      fields.some((field) => !field.title && field.column === column && titles.has(field.text)))
  );
}

export interface Scoped {
  elements: Element[];
  /** Whether the page has such an owner at all. */
  exists: boolean;
  /** The words were not the owner's whole title. */
  loose: boolean;
}

function byPlace(index: number, { noun }: Within, candidates: Element[]): Scoped {
  const lists = listsOf(candidates);
  const tables = lists.filter((list) => list.sample.matches('tr,[role=row]'));
  const records = (noun === 'row' && tables.length > 0 ? tables : lists).map((list) => recordAt(list, index));
  return {
    elements: candidates.filter((element) => records.includes(listedRecord(element) ?? element)),
    exists: records.some(Boolean),
    loose: true,
  };
}

/** The candidates that lie in the owner that `within` names. */
export function scoped(within: Within, candidates: Element[]): Scoped {
  if (within.ordinal !== undefined) return byPlace(within.ordinal, within, candidates);
  const text = within.kind === 'landmark' ? LANDMARK_WORDS[within.noun ?? ''] : within.text;
  const holdersFor = (element: Element): Holder[] => ownersOf(element).filter((holder) => isOfKind(within, holder));
  if (text === undefined) {
    const elements = candidates.filter((element) => holdersFor(element).length > 0);
    return { elements, exists: elements.length > 0, loose: false };
  }

  const claimsOf = (element: Element) =>
    holdersFor(element).flatMap((holder) => {
      const found = answer(text, holder);
      // A row's title does not reach through the rows nested in it.
      const nested =
        found && within.kind === 'record' && within.noun === 'row' && recordsInside(holder, element).length > 0;
      return found && !nested ? { ...found, element, holder, inner: recordsInside(holder, element).length } : [];
    });
  // An owner that lacks the control still answers to its name, and must not leave it to a near one.
  const bystanders = holdersOf(text)
    .filter(isVisible)
    .flatMap(claimsOf)
    .filter(({ holder }) => holder.evidence === 'firm' && isRecordKind(holder.kind));
  let claims = [...candidates.flatMap(claimsOf), ...bystanders];
  const preferred = claims.filter(({ holder }) => isRecordKind(holder.kind) === (within.kind === 'record'));
  if (within.kind !== undefined && preferred.some(({ grade }) => grade === TITLE)) claims = preferred;
  const grade = Math.min(...claims.map((claim) => claim.grade));
  claims = claims.filter((claim) => claim.grade === grade);
  const exact = claims.filter(({ field }) => field.text === text);
  if (grade === TITLE && exact.length > 0) claims = exact;

  if (grade === OTHERWISE) {
    claims = claims.filter(
      ({ field }) =>
        field.title ||
        !refersToOthers(
          field.column,
          candidates.flatMap((element) => holdersFor(element).slice(0, 1)),
        ),
    );
    const [first] = claims;
    const several =
      first &&
      claims.some(
        ({ holder }) => !contains(holder.element, first.element) && !contains(first.holder.element, holder.element),
      );
    const own = claims.filter(({ element }) => candidates.includes(element));
    if (several && own.length <= 1) return { elements: [], exists: true, loose: true };
  }
  claims =
    claims.filter(({ element }) => candidates.includes(element)).length > 0
      ? claims.filter(({ element }) => candidates.includes(element))
      : claims;
  const direct = claims.filter(({ inner, holder }) => inner === 0 && isRecordKind(holder.kind));
  const elements = [...new Set((direct.length > 0 ? direct : claims).map(({ element }) => element))].filter((element) =>
    candidates.includes(element),
  );
  return { elements, exists: claims.length > 0, loose: grade !== TITLE };
}
