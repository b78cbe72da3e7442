// Rules stand in tables, by id. These few functions are all that runs them.
import type { HealReason } from '../target/heal-reason.js';
import type { Candidate, ContainerFacts, FieldText } from './facts.js';
import type { OwnerQuery } from './query.js';

export interface Evidence {
  /** The rule's key in its table. */
  rule: string;
  /** There are no weights: a veto rules out what the rule's table judges. */
  verdict: 'exact' | 'weak' | 'veto';
  /** For a weak verdict: the page has changed in this way, so only a heal may accept the candidate. */
  reason?: HealReason;
  /** For a veto: the candidate that is as likely, which makes the query ambiguous. */
  rival?: Candidate;
  /** For evidence about an owner: which one, and what stands for it on the page. */
  owner?: OwnerQuery;
  container?: ContainerFacts;
  field?: FieldText;
}

export interface Match {
  candidate: Candidate;
  evidence: Evidence[];
}

/** A reason is a weak verdict, and a rival a veto. Evidence from other rules is passed on. Falsy is no opinion. */
type Ruling = Evidence['verdict'] | HealReason | { rival: Candidate } | Evidence[] | false | undefined;

export type Rules<Case, Answer = Ruling> = Readonly<Record<string, (facts: Case) => Answer>>;

function toEvidence(rule: string, ruling: NonNullable<Exclude<Ruling, false>>): Evidence[] {
  if (Array.isArray(ruling)) return ruling;
  if (typeof ruling === 'string') return [{ rule, verdict: ruling }];
  return ['rival' in ruling ? { rule, verdict: 'veto', ...ruling } : { rule, verdict: 'weak', reason: ruling }];
}

/** For a table in which the first rule that has something to say decides. */
export function firstOf<Case>(rules: Rules<Case>, facts: Case): Evidence | undefined {
  for (const rule in rules) {
    const ruling = rules[rule]?.(facts);
    if (ruling) return toEvidence(rule, ruling)[0];
  }
  return undefined;
}

/** For a table in which every rule is applied, up to the first veto. */
export function allOf<Case>(rules: Rules<Case>, facts: Case): Evidence[] {
  const evidence: Evidence[] = [];
  for (const rule in rules) {
    const ruling = rules[rule]?.(facts);
    if (!ruling) continue;
    evidence.push(...toEvidence(rule, ruling));
    if (isVetoed(evidence)) break;
  }
  return evidence;
}

/** Each preference in turn keeps the items that pass it, unless none does. */
export function prefer<Case>(preferences: Rules<Case, boolean>, items: Case[]): Case[] {
  let kept = items;
  for (const rule in preferences) {
    const passing = kept.length > 1 ? kept.filter((item) => preferences[rule]?.(item)) : [];
    if (passing.length > 0) kept = passing;
  }
  return kept;
}

export function isVetoed(evidence: Evidence[]): boolean {
  return evidence.some(({ verdict }) => verdict === 'veto');
}

export function isExact(evidence: Evidence[]): boolean {
  return evidence.every(({ verdict }) => verdict === 'exact');
}

export function needsHeal(evidence: Evidence[]): boolean {
  return evidence.some(({ reason }) => reason);
}

/** The container that stands for the last owner that was judged. */
export function containerIn(evidence: Evidence[]): ContainerFacts | undefined {
  return evidence.findLast(({ container }) => container)?.container;
}
