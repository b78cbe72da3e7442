// Is this the element that the query means?
import { familyOf, kinOf } from '../target/families.js';
import { judgeContext } from './context.js';
import { allOf, containerIn, type Evidence, isVetoed, type Match, needsHeal, prefer, type Rules } from './evidence.js';
import type { Candidate, ContainerFacts, Rivals } from './facts.js';
import { missingValues } from './keys.js';
import { hasName, judgeName } from './names.js';
import { judgeBindings, judgeOwner } from './owners.js';
import { isNamedOwner, type OwnerQuery, type Query, wantsRecord } from './query.js';

/** Whether a key is only some of the words of its field. */
function isPartial({ verdict, reason, field }: Evidence): boolean {
  return verdict === 'weak' && field !== undefined && !reason;
}

/** The container that stands for one owner, if the candidate has all the owners that bind. */
function boundContainer(query: Query, candidate: Candidate, owner?: OwnerQuery): ContainerFacts | undefined {
  const evidence = judgeBindings(query, candidate);
  return isVetoed(evidence) ? undefined : containerIn(evidence.filter((each) => !owner || each.owner === owner));
}

/** Heard for the one candidate that is left. Is another as likely? */
const RIVAL_RULES: Rules<Match & { query: Query; rivals: Rivals }> = {
  /** Some of a name identifies an owner only if no other owner answers to it, with or without the control. */
  'contested-name'({ query, candidate, evidence, rivals }) {
    const isContested = ({ rule, owner, container: own }: Evidence): boolean => {
      // A page about one thing names it in its breadcrumbs and menus too. Only another section rivals its heading.
      const isHeading = own?.kind === 'section' && (rule === 'labelled-value' || own.isMainHeading);
      const showing = owner?.keys.flatMap(({ part }) => (part === undefined ? [] : rivals.byText(part))) ?? [];
      return showing
        .flatMap((rival) => boundContainer(query, rival, owner) ?? [])
        .some(
          (other) => !other.holds(candidate) && (!isHeading || (other.kind === 'section' && !other.isSameSection(own))),
        );
    };
    return evidence.filter(isPartial).some(isContested) && 'veto';
  },

  /**
   * A second owner with the key may have the control under another name: after a heal, or where a field's name is only
   * the data beside it.
   */
  'second-owner'({ query, candidate, evidence, rivals }) {
    const isHeal = query.tolerance === 'heal';
    const named = query.owners.find(isNamedOwner);
    const own = named && containerIn(evidence.filter(({ owner }) => owner === named));
    if (!own || query.place || !(isHeal || candidate.isUnlabelled)) return undefined;
    const isInSecond = (rival: Candidate): boolean => {
      const other = rival.isVisible && !own.holds(rival) ? boundContainer(query, rival) : undefined;
      return other !== undefined && other.certainty !== 'bare' && !other.holds(own) && !own.holds(other);
    };
    // Those with the very name have been judged already.
    const isUnjudged = (rival: Candidate): boolean => !hasName(query, rival) && (candidate.isInert || !rival.isInert);
    const rival = isHeal
      ? rivals.byRole(familyOf(candidate.role)).find(isInSecond)
      : rivals.unlabelled(candidate).find((each) => isInSecond(each) && isUnjudged(each));
    return rival && { rival };
  },

  /** A guessed key proves nothing in a record that lacks the other values, while another record has them. */
  'values-elsewhere'({ query, candidate, rivals }) {
    const owner = query.owners.find(({ guessed, others }) => guessed && others?.length);
    const own = owner && containerIn(judgeOwner(owner, candidate));
    const lacksValue = (container: ContainerFacts | undefined): boolean =>
      !!owner && missingValues(owner, container)[0] === owner.others?.[0];
    if (!own || !lacksValue(own)) return undefined;
    const hasValue = (rival: Candidate): boolean =>
      rival.isVisible && !own.holds(rival) && !lacksValue(rival.findContainer(({ kind }) => kind === own.kind));
    const rival = rivals.byRole(familyOf(candidate.role)).find(hasValue);
    return rival && { rival };
  },

  /** A counter is no part of identity, so the same control in a second owner with the key is an equal match. */
  'other-count'({ query, evidence, rivals }) {
    const own = containerIn(evidence);
    if (!own || query.look?.stem === undefined || query.tolerance === 'heal') return undefined;
    const counted = weakerMatches(query, rivals).find(
      (other) =>
        containerIn(other.evidence)?.element !== own.element && other.evidence.some(({ rule }) => rule === 'counter'),
    );
    return counted && { rival: counted.candidate };
  },
};

/** Whether the candidate is where the query says, whatever its name. */
export function judgePlace(query: Query, candidate: Candidate): Evidence[] {
  const bindings = judgeBindings(query, candidate);
  return isVetoed(bindings) ? bindings : [...judgeContext(query, candidate), ...bindings];
}

/** All the evidence for and against a candidate. Rivals are costly, so a search gives them only for the last one left. */
export function judge(query: Query, candidate: Candidate, rivals?: Rivals): Evidence[] {
  const name = judgeName(query, candidate);
  if (isVetoed(name)) return name;
  if (!candidate.isVisible) return [{ rule: 'hidden', verdict: 'veto' }];
  const evidence = [...name, ...judgePlace(query, candidate)];
  if (!rivals || isVetoed(evidence)) return evidence;
  return [...evidence, ...allOf(RIVAL_RULES, { query, candidate, evidence, rivals })];
}

function matchesAmong(query: Query, candidates: Candidate[]): Match[] {
  return candidates.flatMap((candidate) => {
    const evidence = judge(query, candidate);
    return isVetoed(evidence) ? [] : { candidate, evidence };
  });
}

/** Those that need no heal. A second record that has the key in a slightly different place is as likely as they are. */
export function exactMatches(query: Query, candidates: Candidate[]): Match[] {
  const matches = matchesAmong(query, candidates);
  const isShifted = ({ reason, owner, container }: Evidence): boolean =>
    reason?.change === 'key-moved' && container?.certainty === 'firm' && !!owner?.keys.some(({ column }) => !column);
  const exact = matches.filter(({ evidence }) => !needsHeal(evidence));
  return exact.length > 0 ? [...exact, ...matches.filter(({ evidence }) => evidence.some(isShifted))] : [];
}

/** Every element of a kindred role that matches in some form. */
export function weakerMatches(query: Query, rivals: Rivals): Match[] {
  const candidates = kinOf(query.role).flatMap((family) => rivals.byRole(family));
  return matchesAmong({ ...query, tolerance: 'heal' }, candidates);
}

const MATCH_PREFERENCES: Rules<Match & { query: Query }, boolean> = {
  'whole-key': ({ evidence }) => !evidence.some(isPartial),

  'not-inert': ({ candidate }) => !candidate.isInert,

  /** It stands right under the target's heading. Two rows with one key stay ambiguous wherever they stand. */
  'nearest-heading'({ query: { place, twin, series, owners }, evidence }) {
    if (place || twin || series || owners.some((owner) => owner.binds && wantsRecord(owner))) return false;
    return evidence.some(({ owner, container }) => owner?.kind === 'section' && !owner.binds && container?.isDirect);
  },
};

/** Of several matches, those that the query means rather than the others. */
export function preferredMatches(query: Query, matches: Match[]): Match[] {
  const cases = matches.map((match) => ({ ...match, query }));
  return prefer(MATCH_PREFERENCES, cases);
}
