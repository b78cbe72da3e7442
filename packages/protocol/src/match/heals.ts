// When no element matches exactly, which of those that match in a weaker form is the target, changed?
import { familyOf } from '../target/families.js';
import type { HealReason } from '../target/heal-reason.js';
import { bracketedNumber, hasFixedNumber, shortDigest } from '../text/text.js';
import { type Evidence, firstOf, type Match, type Rules } from './evidence.js';
import type { Candidate } from './facts.js';
import { isSlightForm, rankOfForm } from './names.js';
import { isNamedOwner, type Query } from './query.js';

/** A weaker match, the form of its name that is relied on, and all the weaker matches. */
interface HealCase extends Match {
  query: Query;
  form: Evidence;
  alike: Match[];
}

/** Marks an element as one that was there already, and so is not the target in a new guise. */
export function peerMark({ role, name }: Candidate): string {
  return shortDigest(`${familyOf(role)} ${name}`);
}

/** The number in the name's brackets has changed. Is it a counter, or does it say which thing this is? */
const NUMBER_RULES: Rules<HealCase> = {
  'fixed-number': ({ query }) => hasFixedNumber(query.name) && 'veto',

  'number-by-url': ({ query: { look }, candidate: { href } }) =>
    look?.href !== undefined && href !== undefined && (look.href === href ? 'weak' : 'veto'),

  'given-number': ({ query }) => query.numbered && 'veto',

  /** Beside "Invoice (3)", "Invoice (2)" counts nothing. Each record may have a counter of its own, though. */
  'numbered-siblings'({ query, candidate, alike }) {
    const isSibling = ({ candidate: other }: Match): boolean =>
      other.record?.element === candidate.record?.element &&
      ![undefined, bracketedNumber(candidate.name)].includes(bracketedNumber(other.name));
    return bracketedNumber(query.name) !== undefined && alike.some(isSibling) && 'veto';
  },
};

const HEAL_RULES: Rules<HealCase> = {
  renumbered(heal) {
    const [before, now] = [heal.query.name, heal.candidate.name].map(bracketedNumber);
    if (before === now || (heal.query.alias && before === undefined)) return undefined;
    return firstOf(NUMBER_RULES, heal)?.verdict === 'veto' && 'veto';
  },

  /** An element that stood beside the target under this very name is not the target. */
  'known-neighbour': ({ query: { role, look }, candidate, form }) =>
    (form.reason !== undefined || familyOf(candidate.role) !== familyOf(role)) &&
    look?.peers?.includes(peerMark(candidate)) &&
    'veto',

  /** One change at a time: a new name under a new heading could be anything. */
  'two-changes': ({ evidence, form }) =>
    isSlightForm(form) &&
    evidence.some(({ reason }) => reason?.change === 'heading-lost' || reason?.change === 'heading-reworded') &&
    'veto',
};

/** A form that also matched some other element when the target was learned proves nothing. */
function formIn({ look }: Query, evidence: Evidence[]): Evidence | undefined {
  return evidence.find((each) => rankOfForm(each) >= 0 && !look?.shared?.includes(each.rule));
}

/** The strongest of the weaker matches, and any other that the target's URL or field name points to. */
export function healedMatches(query: Query, alike: Match[]): Match[] {
  const heals = alike.flatMap((match) => {
    const form = formIn(query, match.evidence);
    const heal = form && { ...match, query, form, alike };
    return heal && !firstOf(HEAL_RULES, heal) ? heal : [];
  });
  const rank = Math.min(...heals.map(({ form }) => rankOfForm(form)));
  const best = heals.filter(({ form }) => rankOfForm(form) === rank);
  const { href, field } = query.look ?? {};
  const agrees = ({ candidate }: Match): boolean =>
    (href !== undefined && href === candidate.href) || (field !== undefined && field === candidate.formName);
  // A URL cannot say which of two rows with one key is meant.
  const isOneRecord = new Set(best.map(({ candidate }) => candidate.record?.element)).size === 1;
  if (isOneRecord && !query.owners.some(isNamedOwner) && best.some(agrees)) return best.filter(agrees);
  return [...new Set([...best, ...heals.filter(agrees)])];
}

/** What changed: the role, the name, and the last of the element's surroundings. */
export function healReasons(query: Query, evidence: Evidence[]): HealReason[] {
  const role = evidence.find(({ rule }) => rule === 'role');
  const surroundings = evidence.findLast((each) => each.reason && each !== role && rankOfForm(each) < 0);
  return [role, formIn(query, evidence), surroundings].flatMap((each) => each?.reason ?? []);
}
