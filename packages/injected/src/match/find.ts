// Finds a target again. This file chooses which elements to read; `@engram/protocol/match` judges them.

import type { FindRequest, HealReason, Owner, Target } from '@engram/protocol';
import { familyOf, followsRow, isFieldRole, isRecordKind, kinOf } from '@engram/protocol';
import type { Candidate, Match, Query, Rivals } from '@engram/protocol/match';
import * as rules from '@engram/protocol/match';
import { withoutCount, withoutTimes } from '@engram/protocol/text';
import { isUnlabelled } from '../read/names.js';
import { selectorFor } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { isVisible } from '../read/visibility.js';
import type { Container } from '../structure/containers.js';
import { queryAll } from '../tree.js';
import { queryByRole } from './candidates.js';
import { isAsChosen } from './choice.js';
import { candidateOf, containerOf, elementIn, PAGE_RIVALS } from './facts.js';
import { judgedDigest } from './judged.js';
import { atPosition } from './positions.js';
import { fitsScreen } from './screens.js';
import { breaksSeries, pickInSeries } from './series.js';
import { isSubmitter } from './submit.js';
import { queryNearText } from './text-search.js';
import { interchangeable, leadToSamePlace, pickTwin } from './twins.js';

const MANY_CONTROLS = 20;

/** The elements that a target could mean. Anything but exactly one is a miss. */
export interface TargetMatches {
  elements: Element[];
  /** What had changed, if the one element was found by a heal. */
  healed?: HealReason[];
  /** The element is there, but a model chose it on a page that was otherwise. */
  outdated?: true;
  /** Its look-alikes are there, but none is new, empty or last as it was. */
  displaced?: true;
}

type MatchOptions = Pick<FindRequest, 'screen' | 'heal' | 'exclusive' | 'settled' | 'intent'>;

/** The container around the element that stands for the owner. */
export function findOwner(owner: Owner, element: Element): Container | undefined {
  const container = rules.containerIn(rules.judgeOwner(owner, candidateOf(element)));
  return container && containerOf(container);
}

export function hasOwner(owner: Owner, element: Element): boolean {
  return !rules.isVetoed(rules.judgeOwner(owner, candidateOf(element)));
}

export function hasBoundOwners(target: Target, element: Element): boolean {
  return !rules.isVetoed(rules.judgeBindings(target, candidateOf(element)));
}

/** Whether the element is where the target was, or could be after a heal. */
export function isInPlace(target: Target, element: Element): boolean {
  return !rules.isVetoed(rules.judgePlace(target, candidateOf(element)));
}

/** The elements, hidden ones too, that have the target's role and name. */
export function queryByName(target: Target, scope?: Element): Element[] {
  return queryByRole(familyOf(target.role), scope).filter(
    (element) => !rules.isVetoed(rules.judgeName(target, candidateOf(element))),
  );
}

function isOneOfMany(role: string): boolean {
  const selector = selectorFor(familyOf(role));
  return selector !== undefined && queryAll(selector).length > MANY_CONTROLS;
}

/** The text of an owner's key, if every record that answers to the key must show that very text. */
function keyToStartFrom({ owners, role }: Target): string | undefined {
  // A card is often known by its heading. A heading's count or time may differ from the key's.
  const isOneOfManyHeaded = ({ kind, keys: [key] }: Owner): boolean =>
    kind === 'section' && key !== undefined && withoutCount(withoutTimes(key.text)) === key.text && isOneOfMany(role);
  const binding = owners.filter(({ binds }) => binds);
  const key = (binding.find(({ kind }) => isRecordKind(kind)) ?? binding.find(isOneOfManyHeaded))?.keys[0];
  return key && !key.loose && key.part === undefined ? key.text : undefined;
}

/** In a long list, starts from the owner's text and not from every row's button. `undefined` if that is not enough. */
function searchFromKey(target: Target): { matches: Match[]; rivals: Rivals } | undefined {
  const [key, family] = [keyToStartFrom(target), familyOf(target.role)];
  const near = (test: (element: Element) => boolean): Candidate[] =>
    (key === undefined ? [] : queryNearText(key, family, test)).map(candidateOf);
  const named = near((element) => rules.hasName(target, candidateOf(element)));
  const matches = rules.exactMatches(target, named);
  const inSameOwner = matches.flatMap(({ evidence }) => {
    const container = rules.containerIn(evidence);
    return container && container.kind !== 'line' ? queryByName(target, elementIn(container)) : [];
  });
  const isFound = (element: Element): boolean => matches.some(({ candidate }) => candidate.element === element);
  if (matches.length === 0 || !inSameOwner.every(isFound)) return undefined;
  const unlabelled: Rivals['unlabelled'] = (candidate) =>
    isOneOfMany(family) ? near(isUnlabelled) : PAGE_RIVALS.unlabelled(candidate);
  return { matches, rivals: { ...PAGE_RIVALS, unlabelled } };
}

function narrowed(target: Target, preferred: Element[]): Element[] {
  if (target.place) return atPosition(target.place, target.role, preferred);
  const inSeries = target.series && pickInSeries(target.series, preferred);
  const elements = inSeries ?? (target.twin ? pickTwin(target.twin, preferred) : preferred);
  const areAlike = (): boolean => (target.among === 'any' ? leadToSamePlace(elements) : interchangeable(elements));
  return elements.length > 1 && areAlike() ? elements.slice(0, 1) : elements;
}

/** A parameter's new value may as well be the name of a control of another role. */
function hasKinWithName(target: Target): boolean {
  return [...kinOf(target.role), ...(isFieldRole(target.role) ? [] : ['checkbox', 'radio'])]
    .filter((role) => role !== 'text' && role !== familyOf(target.role))
    .some((role) => queryByName({ ...target, role }).some((each) => isVisible(each) && isInPlace(target, each)));
}

/** If the very element is there but hidden, whatever resembles it is something else. */
function isHidden(target: Target): boolean {
  const isSame = (element: Element): boolean => target.look?.id === element.id && target.look.tag === element.localName;
  return queryByName(target).some((element) => isSame(element) && !isVisible(element) && isInPlace(target, element));
}

/** What a target asks of the page as a whole: the same screen, the same judged text, the same form to submit. */
function suitsPage(target: Target, element: Element, screen: FindRequest['screen']): boolean {
  if (target.judged !== undefined && target.judged !== judgedDigest(element)) return false;
  if (target.submits && !isSubmitter(element)) return false;
  return !screen || target.owners.some(rules.isNamedOwner) || fitsScreen(screen, element);
}

function withMaskedName(reason: HealReason): HealReason {
  return 'name' in reason ? { ...reason, name: mask(reason.name) } : reason;
}

export function matchesOf(target: Target, options: MatchOptions = {}): TargetMatches {
  const { screen, heal, exclusive, settled, intent } = options;
  /** `undefined` if no match stands, so that a heal may be tried. */
  const decide = (query: Query, matches: Match[], rivals: Rivals): TargetMatches | undefined => {
    const alike = rules.preferredMatches(target, matches).map(({ candidate }) => elementIn(candidate));
    const left = narrowed(target, alike);
    if (followsRow(target) && alike.length > 0 && left.length === 0) return { elements: [], displaced: true };
    const elements = left.filter((element) => suitsPage(target, element, screen));
    if (left.length === 0) return undefined;
    if (elements.length > 1 || !elements[0]) return { elements };
    if (breaksSeries(target, elements[0], alike, intent?.action)) return { elements: [], displaced: true };

    const evidence = rules.judge(query, candidateOf(elements[0]), rivals);
    const rival = evidence.at(-1)?.rival;
    if (rival) return { elements: [...elements, elementIn(rival)] };
    if (rules.isVetoed(evidence)) return undefined;
    // The owner whose whole name this is may still be on its way.
    if (settled === false && evidence.some(({ rule }) => rule === 'short-name')) return { elements: [] };
    if (!isAsChosen(elements[0], target)) return { elements: [], outdated: true };
    if (query.tolerance !== 'heal') return { elements: exclusive && hasKinWithName(target) ? [] : elements };
    const reasons = rules.healReasons(query, evidence).map(withMaskedName);
    return { elements, healed: reasons.length > 0 ? reasons : undefined };
  };

  const near = searchFromKey(target);
  const matches = near?.matches ?? rules.exactMatches(target, PAGE_RIVALS.byRole(familyOf(target.role)));
  const exact = decide(target, matches, near?.rivals ?? PAGE_RIVALS);
  if (exact || !heal || target.judged !== undefined || target.place?.list?.seat || isHidden(target))
    return exact ?? { elements: [] };
  const weaker = rules.healedMatches(target, rules.weakerMatches(target, PAGE_RIVALS));
  return decide({ ...target, tolerance: 'heal' }, weaker, PAGE_RIVALS) ?? { elements: [] };
}
