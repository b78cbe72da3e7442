// Owners that do not bind still say where a target was. In another such place, it is another element.
import { isFieldRole } from '../target/families.js';
import { followsRow, isRecordKind, type OwnerKind } from '../target/target.js';
import { words } from '../text/text.js';
import { allOf, type Evidence, isVetoed, type Rules } from './evidence.js';
import type { Candidate, ContainerFacts } from './facts.js';
import { judgeKeys } from './keys.js';
import type { Pairing } from './names.js';
import { judgeOwner } from './owners.js';
import { isNamedOwner, type OwnerQuery, type Query, wantsRecord } from './query.js';

/** A page's footer has fields of its own, as for a newsletter. None of them is one that was learned in the content. */
export function isFootersOwn({ role, look }: Query, candidate: Candidate): boolean {
  if (!look || look.zone === 'around' || !isFieldRole(role) || look.id === candidate.id) return false;
  return candidate.isBoilerplate && candidate.isInFooter;
}

/** `Sign in` and `Sign in to continue` may head the same section. `Order 1` and `Order 1 of 2` may not. */
function isReworded(section: OwnerQuery, { fields }: ContainerFacts): boolean {
  const [before, now] = [words(section.keys[0]?.text ?? ''), words(fields[0]?.text ?? '')];
  const [short, long] = before.length < now.length ? [before, now] : [now, before];
  const holdsAt = (start: number): boolean =>
    long.every((word, index) =>
      index >= start && index < start + short.length ? word === short[index - start] : !/\d/.test(word),
    );
  return short.length > 0 && (holdsAt(0) || (short.length > 1 && holdsAt(long.length - short.length)));
}

/** With other values than it was learned with, a target says almost nothing of its surroundings. */
const OTHER_VALUES_RULES: Rules<Pairing> = {
  'other-month': ({ candidate }) => candidate.isDayOfOtherMonth && 'veto',
};

const PAGE_PART_RULES: Rules<Pairing> = {
  'footer-field': ({ query, candidate }) => isFootersOwn(query, candidate) && 'veto',

  /** A site's header, menus and footer are another place than its content, whatever names they share. */
  zone({ query: { look, owners }, candidate }) {
    if (!look?.zone || (look.zone === 'around') === candidate.isBoilerplate || owners.some(isNamedOwner))
      return undefined;
    const isSame = (look.href !== undefined && look.href === candidate.href) || look.id === candidate.id;
    return isSame || candidate.zone === undefined ? { change: 'zone' } : 'veto';
  },

  /** A dialog with no title is known by its first words, which may be anything. */
  'same-dialog'({ query: { look, owners }, candidate }) {
    const dialog = owners.find(({ kind }) => kind === 'dialog');
    if (!dialog || dialog.binds) return undefined;
    const evidence = judgeOwner(dialog, candidate);
    if (!isVetoed(evidence)) return evidence;
    return dialog.untitled && look?.id === candidate.id ? { change: 'dialog-text' } : 'veto';
  },

  'new-dialog': ({ query: { owners }, candidate }) =>
    !owners.some(({ kind, binds }) => kind === 'dialog' || (binds && kind !== 'landmark')) &&
    candidate.isInDialog &&
    'veto',
};

/** Within an owner that the instruction names, only markup is proof enough of a record. */
function countsAsRecord(kind: OwnerQuery['kind'], { owners }: Query): boolean {
  return kind === 'row' || kind === 'item' || (isRecordKind(kind as OwnerKind) && !owners.some(isNamedOwner));
}

function recordAround({ query, candidate: { record } }: Pairing): ContainerFacts | undefined {
  return record && countsAsRecord(record.kind, query) ? record : undefined;
}

/** For a target that is bound to no record and to no position. `record` is the one that it stood in. */
const NEIGHBOURHOOD_RULES: Rules<Pairing & { record: OwnerQuery | undefined }> = {
  /** A block was only a guess at an owner, so its loss says little, unless another has taken its place. */
  'same-record'({ query, candidate, record }) {
    const evidence = record && judgeOwner(record, candidate);
    if (!evidence || !isVetoed(evidence) || record.kind !== 'block') return evidence;
    const isOtherBlock = (other: ContainerFacts): boolean =>
      other.certainty === 'likely' && other.level <= (record.level ?? 1) && !other.isSelfTitled;
    const isReplaced = recordAround({ query, candidate }) || candidate.containers.some(isOtherBlock);
    return isReplaced ? 'veto' : { change: 'adjacent-text-lost' };
  },

  /** A section that has gained siblings like itself is now a card, and still the same owner. */
  'new-record'({ query, candidate, record }) {
    const now = record || followsRow(query) ? undefined : recordAround({ query, candidate });
    const isKnown = (owner: OwnerQuery): boolean =>
      owner.kind !== 'landmark' && owner.kind !== 'column' && owner.keys.length > 0 && !!now && !!judgeKeys(owner, now);
    return now && !query.owners.some(isKnown) && now.title !== query.name && 'veto';
  },

  'same-section'({ query, candidate, record }) {
    const sections = query.owners.filter(({ kind }) => kind === 'section');
    const [section] = sections;
    if (record || !section || sections.some(({ binds }) => binds)) return undefined;
    const evidence = judgeOwner(section, candidate);
    if (!isVetoed(evidence)) return evidence;
    const now = candidate.containers.filter(
      (each) => each.kind === 'section' && !each.isMainHeading && each.fields.length > 0,
    );
    if (now.length === 0) return { change: 'heading-lost' };
    return now.some((each) => isReworded(section, each)) ? { change: 'heading-reworded' } : 'veto';
  },
};

const AMONG_RULES: Rules<Pairing> = {
  'no-day': ({ query, candidate }) => query.among === 'day' && !candidate.isOwnDay && 'veto',

  'no-popup': ({ query, candidate }) => query.among === 'popup' && !candidate.isInPopup && 'veto',
};

export function judgeContext(query: Query, candidate: Candidate): Evidence[] {
  if (query.among) return allOf(query.among === 'any' ? PAGE_PART_RULES : AMONG_RULES, { query, candidate });
  if (query.otherValues) return allOf(OTHER_VALUES_RULES, { query, candidate });
  const evidence = allOf(PAGE_PART_RULES, { query, candidate });
  const isAnchored = query.place || query.owners.some((owner) => owner.binds && wantsRecord(owner) && !owner.outer);
  if (isAnchored || isVetoed(evidence)) return evidence;
  const record = query.owners.find(({ kind, binds }) => !binds && countsAsRecord(kind, query));
  return [...evidence, ...allOf(NEIGHBOURHOOD_RULES, { query, candidate, record })];
}
