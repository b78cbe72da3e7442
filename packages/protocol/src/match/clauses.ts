// Which candidates does a clause such as "in the Alice row" leave? The owner's rules are those of a stored target, but
// words do not say which container they mean, so the claims of all containers are compared.
import { isRecordKind } from '../target/target.js';
import { isVetoed, type Match, prefer, type Rules } from './evidence.js';
import type { Candidate, ContainerFacts, Rivals } from './facts.js';
import { hasHeader, judgeContainer } from './owners.js';
import type { OwnerQuery } from './query.js';

interface Narrowed {
  candidates: Candidate[];
  /** Whether the page has such an owner at all. */
  exists: boolean;
  /** The words were not the owner's whole title. */
  loose: boolean;
}

/** A container around a candidate answers to the words. */
interface Claim extends Match {
  owner: OwnerQuery;
  container: ContainerFacts;
}

const TITLE_PREFERENCES: Rules<Claim, boolean> = {
  'said-kind': ({ owner, container }) =>
    owner.kind === 'any' || isRecordKind(container.kind) === (owner.kind === 'record'),
};

function claimsOf(owner: OwnerQuery, candidates: Candidate[]): Claim[] {
  return candidates.flatMap((candidate) =>
    candidate.containers.flatMap((container) => {
      const evidence = judgeContainer(owner, container, candidate);
      return evidence ? { owner, container, candidate, evidence } : [];
    }),
  );
}

function byText(byTitle: OwnerQuery, text: string, candidates: Candidate[], rivals: Rivals): Narrowed {
  // A record that lacks the control still answers to its name, and must not leave it to a near one.
  const bystanders = rivals.byText(text).filter(({ isVisible }) => isVisible);
  const isRecord = ({ container }: Claim): boolean =>
    container.certainty === 'firm' && isRecordKind(container.kind) && !container.isHeaderRow;
  const answering = (owner: OwnerQuery): Claim[] => [
    ...claimsOf(owner, candidates),
    ...claimsOf(owner, bystanders).filter(isRecord),
  ];
  const stands = ({ evidence }: Claim): boolean => !isVetoed(evidence);

  const titled = answering(byTitle);
  const loose = !titled.some(stands);
  const claims = loose
    ? answering({ ...byTitle, keys: [{ text, part: text, loose: true }] }).filter(stands)
    : prefer(TITLE_PREFERENCES, titled.filter(stands));
  const claimed = new Set(claims.map(({ candidate }) => candidate.element));
  const left = candidates.filter(({ element }) => claimed.has(element));
  const [only] = left.length === 1 ? left : [];
  const isContested = loose && only !== undefined && claims.some(({ container }) => !container.holds(only));
  return { candidates: isContested ? [] : left, exists: claims.length + titled.length > 0, loose };
}

export function narrowToOwner(owner: OwnerQuery, candidates: Candidate[], rivals: Rivals): Narrowed {
  const text = owner.keys[0]?.text;
  if (text === undefined) {
    const inside = candidates.filter((candidate) => claimsOf(owner, [candidate]).length > 0);
    return { candidates: inside, exists: inside.length > 0, loose: false };
  }
  const inColumn = (): Candidate[] => candidates.filter(({ headers }) => hasHeader(headers, text));
  if (owner.said?.noun === 'column') {
    if (inColumn().length > 0) return { candidates: inColumn(), exists: true, loose: false };
    // In a table, only a header names a column. Elsewhere a heading does, as on a board.
    const untabled = candidates.filter(({ headers }) => !headers);
    const headed = byText(owner, text, untabled, rivals);
    return { ...headed, exists: headed.exists || hasHeader(rivals.headers(), text) };
  }
  const owned = byText(owner, text, candidates, rivals);
  // "Buy for Pro" may mean a column, if nothing else has that name.
  const under = owned.exists || owner.kind !== 'any' ? [] : inColumn();
  return under.length > 0 ? { candidates: under, exists: true, loose: true } : owned;
}
