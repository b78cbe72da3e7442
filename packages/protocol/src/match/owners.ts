// Which of the containers around an element may stand for an owner?
import { isRecordKind } from '../target/target.js';
import { spelledAlike, withoutCount } from '../text/text.js';
import { allOf, type Evidence, firstOf, isExact, isVetoed, type Rules } from './evidence.js';
import type { Candidate, ContainerFacts, FieldText } from './facts.js';
import { judgeKeys, strongest } from './keys.js';
import { type OwnerQuery, wantsRecord } from './query.js';

interface OwnerCase {
  owner: OwnerQuery;
  container: ContainerFacts;
  candidate: Candidate;
}

/** Whether a container that only its text suggests is near enough to the element for its words to be about it. */
export function isWithinReach(
  { kind, certainty, level }: Pick<ContainerFacts, 'kind' | 'certainty' | 'level'>,
  reach = certainty === 'likely' ? 2 : 1,
): boolean {
  return certainty === 'firm' || kind === 'item' || level <= reach;
}

/** Applied before any text is read. The first rule decides. */
const CONTAINER_RULES: Rules<OwnerCase> = {
  /** An owner whose text could not be stored is any container of its kind. */
  keyless: ({ owner, container }) =>
    !owner.said && owner.keys.length === 0 && (container.kind === owner.kind ? 'exact' : 'veto'),

  'other-kind': ({ owner: { kind, said }, container }) =>
    (kind === 'landmark' || (said && kind === 'dialog')) && container.kind !== kind && 'veto',

  landmark: ({ owner: { kind, said }, container }) =>
    container.kind === 'landmark' && (said ? kind === 'record' : kind !== 'landmark') && 'veto',

  'whole-page': ({ owner: { kind, said }, container }) =>
    container.kind === 'block' && (said ? kind === 'record' : kind !== 'block') && container.isPage && 'veto',

  indirect: ({ owner, container }) => owner.direct && !container.isDirect && 'veto',

  /** A learned owner may be as far away as it was. A block one line high is a row however its text is nested. */
  'out-of-reach': ({ owner, container }) =>
    !(owner.said ? isWithinReach(container) || container.isOneLine : isWithinReach(container, owner.level ?? 1)) &&
    'veto',

  'distant-section': ({ owner, container }) =>
    !owner.said &&
    wantsRecord(owner) &&
    !isRecordKind(container.kind) &&
    container.level > (owner.level ?? 1) &&
    !container.isDirect &&
    'veto',
};

function mayBeRecord({ kind, said }: OwnerQuery): boolean {
  return said !== undefined && !said.nested && (kind === 'record' || kind === 'any');
}

/** Applied once the keys are found in `fields`. */
const NESTING_RULES: Rules<OwnerCase & { fields: FieldText[] }> = {
  /** A row, or a record that was learned, does not reach through any record that is nested in it. */
  'record-inside': ({ owner, container }) =>
    (owner.said ? mayBeRecord(owner) && owner.said.noun === 'row' : wantsRecord(owner) && !owner.outer) &&
    container.hasRecordInside &&
    'veto',

  /** A record that is nested in another of its sort keeps its own controls: a file's Delete is not its folder's. */
  'same-sort-inside'({ owner, candidate, fields: [field] }) {
    if (!mayBeRecord(owner)) return undefined;
    const records = candidate.containers.filter(({ kind }) => isRecordKind(kind));
    const outer = records.find(({ fields }) => fields.some(({ text }) => text === field?.text));
    const isOwnRecord = (inner: ContainerFacts): boolean =>
      inner.title !== undefined && !(owner.said?.named && inner.isSelfTitled) && !!outer && inner.isSameSort(outer);
    return outer && records.slice(0, records.indexOf(outer)).some(isOwnRecord) && 'veto';
  },

  /**
   * What stands under a record's heading, such as its manager, does not stand in for a record's name. A record with
   * several of the control is a group, though, and its parts are the records.
   */
  'under-heading'({ owner, container: part, candidate }) {
    if (owner.said || part.kind === owner.kind || !wantsRecord(owner) || !owner.keys.some((key) => key.title))
      return undefined;
    const isRecord = ({ kind, certainty }: ContainerFacts): boolean =>
      certainty === 'firm' ? isRecordKind(kind) : certainty === 'likely' && kind === 'card' && owner.kind === 'card';
    const record = candidate.findContainer((each) => isRecord(each) && each.holds(part));
    if (!record || record.title === part.title || (part.kind !== 'section' && record.kind !== owner.kind))
      return undefined;
    const isHeaded = candidate.findContainer(({ kind, title }) => kind === 'section' && title === record.title);
    return isHeaded && !record.repeatsControl && 'veto';
  },

  'dialog-inlined': ({ owner, candidate }) =>
    owner.kind === 'dialog' &&
    !candidate.findContainer(({ kind }) => kind === 'dialog') && { change: 'dialog-inlined' },
};

function claim(owner: OwnerQuery, container: ContainerFacts, evidence: Evidence[]): Evidence[] {
  return [{ rule: 'owner', verdict: 'exact' } as const, ...evidence].map((each) => ({ ...each, owner, container }));
}

/** `undefined` if the container does not answer to the owner. If it does, the element may still be another's. */
export function judgeContainer(
  owner: OwnerQuery,
  container: ContainerFacts,
  candidate: Candidate,
): Evidence[] | undefined {
  if (firstOf(CONTAINER_RULES, { owner, container, candidate })?.verdict === 'veto') return undefined;
  const keys = judgeKeys(owner, container);
  const fields = keys?.flatMap(({ field }) => field ?? []) ?? [];
  const nesting = fields.length > 0 ? allOf(NESTING_RULES, { owner, container, candidate, fields }) : [];
  return keys && claim(owner, container, [...keys, ...nesting]);
}

/** Whether one of the headers is the text. A column is known by its header, so it is followed when columns move. */
export function hasHeader(headers: string[][] | undefined, text: string): boolean {
  return headers?.flat().some((name) => spelledAlike(name, text) || spelledAlike(withoutCount(name), text)) ?? false;
}

const NO_OWNER: Evidence[] = [{ rule: 'no-owner', verdict: 'veto' }];

/** The strongest evidence that the candidate belongs to the owner. Containers are read only until one is exact. */
export function judgeOwner(owner: OwnerQuery, candidate: Candidate): Evidence[] {
  if (owner.kind === 'column')
    return owner.keys.every(({ text }) => hasHeader(candidate.headers, text)) ? [] : NO_OWNER;
  const row = owner.kind === 'row' && !owner.outer && owner.keys.length > 0 ? candidate.row : undefined;
  if (row) {
    const keys = judgeKeys(owner, row);
    return keys ? claim(owner, row, keys) : NO_OWNER;
  }
  const claims: Evidence[][] = [];
  candidate.findContainer((container) => {
    const evidence = judgeContainer(owner, container, candidate);
    if (evidence && !isVetoed(evidence)) claims.push(evidence);
    return evidence !== undefined && isExact(evidence);
  });
  return strongest(claims) ?? NO_OWNER;
}

/** The evidence from the owners that bind. */
export function judgeBindings({ owners }: { owners: OwnerQuery[] }, candidate: Candidate): Evidence[] {
  return owners.flatMap((owner) => (owner.binds ? judgeOwner(owner, candidate) : []));
}
