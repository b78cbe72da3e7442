// Does this name mean this record? A key must match the text of one of its fields, and that field must be where a name stands.
import type { HealReason } from '../target/heal-reason.js';
import type { OwnerKey } from '../target/target.js';
import {
  changingParts,
  fold,
  hasPhrase,
  isSameKey,
  shortDigest,
  spelledAlike,
  withoutCount,
  withoutCounter,
  withoutTimes,
  words,
} from '../text/text.js';
import { PEER_COLUMN, RELATION_COLUMN } from '../words/columns.js';
import { CODE, isByline } from './bylines.js';
import { type Evidence, firstOf, isExact, needsHeal, type Rules } from './evidence.js';
import type { ContainerFacts, FieldText } from './facts.js';
import { type OwnerQuery, wantsRecord } from './query.js';

interface KeyCase {
  owner: OwnerQuery;
  key: OwnerKey;
  container: ContainerFacts;
  field: FieldText;
}

/** The sort of value that a text is. */
export function shapeOfText(text: string): string {
  if (text.includes('@')) return 'email';
  return /\d/.test(text) ? text.replace(/\d+/g, '0').replace(/\p{L}+/gu, 'a') : 'words';
}

/** A title, and the name beside a title that is a number, such as the customer beside an order's id. */
function namesOf({ fields }: ContainerFacts): FieldText[] {
  const single = fields.filter((field) => !field.joined);
  const title = single.find((field) => field.title);
  const beside = title && /\d/.test(title.text) ? single.find((field) => !/\d/.test(field.text)) : undefined;
  return [title, beside].filter((field) => field !== undefined);
}

/** Whether the key is words that someone gave, and stands among the field's own. */
function isPartOfField({ key, field, container }: KeyCase): boolean {
  return key.part === key.text && (!field.joined || container.isMainHeading) && hasPhrase(field.text, key.text);
}

/** Does the field show the key? The first rule decides. */
const TEXT_RULES: Rules<KeyCase> = {
  'same-text': ({ key, field }) => field.text === key.text && 'exact',

  'key-spelling': ({ key, field }) =>
    isSameKey(field.text, key.text) && (key.loose ? 'exact' : { change: 'key-spelling' }),

  'title-counter': ({ owner, key, field }) =>
    owner.said && field.title && isSameKey(withoutCounter(field.text), key.text) && 'exact',

  /** The `7` of "Order 7": the learned key's other words only label the value. */
  'labelled-value'(facts) {
    const { key, field, container } = facts;
    if (key.whole === undefined || !isPartOfField(facts) || !spelledAlike(field.text, key.whole)) return undefined;
    const rivals = container.peers
      .filter((peer) => peer.element !== container.element)
      .flatMap((peer) => peer.fields)
      .filter((each) => !each.joined && each.column === field.column && each.title === field.title);
    if (rivals.some((rival) => hasPhrase(rival.text, key.text))) return undefined;
    // Words that only follow the value may make it another thing, as "Pro" does, unless every record has them.
    const [whole, value] = [words(key.whole), words(key.text)];
    const after = whole.slice(value.length).join(' ');
    return (whole[0] !== value[0] || rivals.every((rival) => hasPhrase(rival.text, after))) && 'weak';
  },

  /** The page's own title, such as "Eye clinic 11", is another text for the next number, which stands at the same end. */
  'numbered-title'({ owner, key, field, container }) {
    if (key.whole === undefined || wantsRecord(owner) || !field.title || !/\d/.test(key.text)) return undefined;
    const [learned, shown, value] = [words(key.whole), words(field.text), String(words(key.text))];
    const { length } = words(key.text);
    const isAtSameEnd = [[0, length], [-length]].some((end) =>
      [learned, shown].every((each) => String(each.slice(...end)) === value),
    );
    return key.part === key.text && isAtSameEnd && container.isMainHeading && 'weak';
  },

  /**
   * "Alice" is short for "Alice Smith" only where nobody has so short a name. Among "Kestrel Print" and
   * "Fjord Foods North", "Fjord Foods" is a whole name, and it is missing.
   */
  'short-name'(facts) {
    const { key, field, container } = facts;
    if (!isPartOfField(facts) || !namesOf(container).includes(field)) return undefined;
    if (field.text.split(/, | \(| [-–—|·] |: /).some((part) => spelledAlike(part, key.text))) return 'weak';
    const names = container.peers.flatMap(namesOf).filter((name) => name.title === field.title);
    const { length } = words(key.text);
    const isShortest = [field, ...names].every((name) => words(name.text).length > length);
    return isShortest && (length === 1 || names.length > 1) && 'weak';
  },

  /** A heading's time or count may change, unless it says which owner this is. */
  'changing-parts'({ owner, key, field }) {
    if (owner.said || wantsRecord(owner) || !field.title || key.numbered) return undefined;
    const isKept = (at: number): boolean =>
      fold(changingParts(key.text)[at] ?? '') === fold(changingParts(field.text)[at] ?? '');
    const stem = (text: string): string => withoutCount(withoutTimes(text));
    return isSameKey(stem(field.text), stem(key.text)) && (key.fixed ?? []).every(isKept) && 'exact';
  },
};

/** For a key from an instruction: could the field be what the record is called? The first rule decides. */
const SAID_FIELD_RULES: Rules<KeyCase> = {
  'said-title': ({ key, field }) => (field.title ? 'exact' : key.title && 'veto'),

  'peer-column': ({ field }) => PEER_COLUMN.test(field.column ?? '') && 'veto',

  /** A column that holds the keys of other rows does not hold the row's own, whatever it is called. */
  'reference-column'({ field: { column }, container }) {
    const fields = container.peers.flatMap((peer) => peer.fields);
    const keys = new Set(
      RELATION_COLUMN.test(column ?? '')
        ? fields
            .filter((each) => each.column !== column)
            .flatMap(({ text }) => (/\d/.test(text) ? [text, shapeOfText(text)] : text))
        : fields.flatMap(({ title, text }) => (title ? text : [])),
    );
    const refers = (each: FieldText): boolean =>
      !each.title && each.column === column && (keys.has(each.text) || keys.has(shapeOfText(each.text)));
    return fields.some(refers) && 'veto';
  },

  'said-field': () => 'weak',
};

function isUnder({ column }: FieldText, wanted: string | undefined): boolean {
  return column !== undefined && wanted !== undefined && fold(withoutCount(column)) === fold(withoutCount(wanted));
}

/** The digests in `Owner.others` that the container does not show. */
export function missingValues({ others = [] }: OwnerQuery, container: ContainerFacts | undefined): string[] {
  return others.filter((other) => !container?.fields.some(({ text }) => shortDigest(text) === other));
}

function showsOtherValues({ owner, container }: KeyCase): boolean {
  return owner.others !== undefined && missingValues(owner, container).length === 0;
}

/** Neither the key nor the field has a column, so only markup can say that they are in the same place. */
function isHeaderless({ key, field }: KeyCase): boolean {
  return key.column === undefined && field.column === undefined;
}

/** The only field whose element has the key's tag and classes. */
function onlyMarked(facts: KeyCase): FieldText | undefined {
  const { key, field, container } = facts;
  const marked = container.fields.filter((each) => each.joined === field.joined && container.markOf(each) === key.mark);
  return isHeaderless(facts) && marked.length === 1 ? marked[0] : undefined;
}

function moved({ owner, container }: KeyCase): HealReason {
  return container.kind === owner.kind
    ? { change: 'key-moved' }
    : { change: 'container', from: owner.kind, to: container.kind };
}

/**
 * For a key that was learned: does the field stand where the key stood? Bob's row is not Alice's because she is his
 * manager. The first rule decides.
 */
const LEARNED_FIELD_RULES: Rules<KeyCase> = {
  byline(facts) {
    const { key, field, container } = facts;
    return key.title && isUnder(field, key.column) && isByline(field, container) && !showsOtherValues(facts) && 'veto';
  },

  'same-column': ({ key, field }) => isUnder(field, key.column) && 'exact',

  /** The key's column still exists, so the same text in another column, such as Manager, does not count. */
  'column-still-there': ({ key, container }) => container.fields.some((each) => isUnder(each, key.column)) && 'veto',

  'other-known-column': ({ owner, field }) => owner.columns?.some((known) => isUnder(field, known)) && 'veto',

  'marked-class'(facts) {
    const marked = facts.key.mark?.includes('.') ? onlyMarked(facts) : undefined;
    return marked && (marked === facts.field ? 'exact' : 'veto');
  },

  /** A tag with no class says less, unless it is one that sets a name off. */
  'marked-tag'(facts) {
    const { key, field, container } = facts;
    const setsOff = /^(?:a|b|strong|h\d)$/.test(key.mark ?? '') && container.certainty !== 'bare';
    return onlyMarked(facts) === field && (setsOff || Boolean(key.title) === field.title) && 'exact';
  },

  'still-title': (facts) => facts.key.title && facts.field.title && (isHeaderless(facts) ? 'exact' : moved(facts)),

  'column-became-title'(facts) {
    const { owner, key, field } = facts;
    const wasOwnColumn = key.column !== undefined && !RELATION_COLUMN.test(key.column);
    return field.title && wasOwnColumn && owner.keys.length === 1 && moved(facts);
  },

  /** Any text near an element may hold the key somewhere. */
  'nearby-text': ({ key, container }) =>
    (key.title || key.column !== undefined) && container.certainty === 'bare' && 'veto',

  'other-values'(facts) {
    const isInPlace = isHeaderless(facts) && facts.container.markOf(facts.field) === facts.key.mark;
    return showsOtherValues(facts) && (isInPlace ? 'exact' : moved(facts));
  },

  /** An email address or a code is its own column. */
  code(facts) {
    const { key, container } = facts;
    const alike = container.fields.filter((each) => !each.joined && shapeOfText(each.text) === shapeOfText(key.text));
    return !key.title && CODE.test(key.text) && alike.length === 1 && (isHeaderless(facts) ? 'exact' : moved(facts));
  },
};

/** An exact one, or else one that needs no heal. */
export function strongest(options: Evidence[][]): Evidence[] | undefined {
  return options.find(isExact) ?? options.find((evidence) => !needsHeal(evidence)) ?? options[0];
}

function judgeField(facts: KeyCase): Evidence[] | undefined {
  const text = firstOf(TEXT_RULES, facts);
  const place = text && firstOf(facts.owner.said ? SAID_FIELD_RULES : LEARNED_FIELD_RULES, facts);
  return place && place.verdict !== 'veto' ? [{ ...text, field: facts.field }, place] : undefined;
}

/** The evidence that the container has every one of the owner's keys, if it does. */
export function judgeKeys(owner: OwnerQuery, container: ContainerFacts): Evidence[] | undefined {
  const evidence: Evidence[] = [];
  for (const key of owner.keys) {
    const fields = container.fields.map((field) => judgeField({ owner, key, container, field }));
    const best = strongest(fields.filter((each) => each !== undefined));
    if (!best) return undefined;
    evidence.push(...best);
  }
  return evidence;
}
