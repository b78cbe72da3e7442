// Finds a target again. Identity decides; appearance only helps a heal.

import type { FindRequest } from '@engram/protocol';
import { familyOf, isFieldRole, isRecordKind, kinOf, type Owner, type Target } from '@engram/protocol';
import { shortDigest, spelledAlike, withoutCount, withoutTimes } from '@engram/protocol/text';
import { aliasesOf, excerptsOf, isUnlabelled, mayBeNamed, nameOf, stemOf } from '../read/names.js';
import { isControl, selectorFor, targetRole } from '../read/roles.js';
import { formNameOf, linkUrlOf } from '../read/urls.js';
import { isVisible, preferNotInert } from '../read/visibility.js';
import { type Container, containersOf, holds, isSameSection, recordOf } from '../structure/containers.js';
import { queryAll } from '../tree.js';
import { belongs, bindingFit, type Fit, isDirect, ownerFit } from './belonging.js';
import { isHeadingLike, isInClickable, queryByRole } from './candidates.js';
import { isRenumbered } from './numbers.js';
import { atPlace } from './places.js';
import { fitsScreen, judgedDigest } from './screens.js';
import { isSubmitter } from './submit.js';
import { membersNear, queryByText } from './text-search.js';
import { interchangeable, pickTwin } from './twins.js';
import { peerMark, weakerForms } from './weaker-forms.js';

const MANY_CONTROLS = 20;

export interface Match {
  element: Element;
  /** Why a weaker form was accepted. */
  healed?: string;
}

interface Fitted extends Match {
  fit: Fit;
}

function hasName(target: Target, element: Element): boolean {
  if (target.place?.list?.seat) return true;
  if (target.alias && target.name === '') return isUnlabelled(element);
  const same = (name: string): boolean => (target.loose ? spelledAlike(name, target.name) : name === target.name);
  if (target.alias) return [nameOf(element), stemOf(element), ...aliasesOf(element), ...excerptsOf(element)].some(same);
  return (target.loose || mayBeNamed(element, target.name)) && same(nameOf(element));
}

/** Plain text does not stand in for text that could be clicked, nor a heading for a list's item. */
function sameSortOfText({ role, look, otherValues }: Target, element: Element): boolean {
  if (role !== 'text' || !look) return true;
  if (otherValues && look.type !== 'clickable' && look.tag !== element.localName) return false;
  return look.type === 'clickable'
    ? isInClickable(element)
    : look.type === 'heading' || isInClickable(element) || !isHeadingLike(element);
}

/** The elements, hidden ones too, that have the target's role and name. */
export function namesakes(target: Target, scope?: Element): Element[] {
  return queryByRole(familyOf(target.role), scope).filter(
    (element) => hasName(target, element) && sameSortOfText(target, element),
  );
}

function fitted(target: Target, elements: Element[]): Fitted[] {
  return elements.flatMap((element) => {
    const fit = isVisible(element) && belongs(target, element);
    return fit ? { element, fit } : [];
  });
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

/** In a long list, starts from the owner's text and not from every row's button. */
function exactMatches(target: Target): Fitted[] {
  const exactAmong = (elements: Element[]): Fitted[] => {
    const all = fitted(target, elements);
    const exact = all.filter(({ fit }) => !fit.weaker);
    // A second record with the key in a slightly different place is as likely to be the one.
    return exact.length > 0 ? [...exact, ...all.filter(({ fit }) => fit.moved)] : [];
  };
  const key = keyToStartFrom(target);
  const near = key && membersNear(key, familyOf(target.role), (element) => hasName(target, element));
  const matches = near ? exactAmong(near) : [];
  const sameOwner = matches.flatMap(({ fit }) =>
    fit.holder && fit.holder.kind !== 'line' ? namesakes(target, fit.holder.element) : [],
  );
  const isComplete =
    matches.length > 0 && sameOwner.every((element) => matches.some((match) => match.element === element));
  const found = isComplete ? matches : exactAmong(namesakes(target));
  const isNamed = target.owners.some(({ binds }) => binds === 'named');
  if (found.length !== 1 || !isNamed || !isUnlabelled((found[0] as Fitted).element)) return found;
  // The name of a bare field may be only the data beside it, which differs in a second record with the same key.
  const family = familyOf(target.role);
  const rivals = near && isComplete && isOneOfMany(family) ? membersNear(key, family, isUnlabelled) : undefined;
  return withOwnersDoubles(target, found, rivals ?? queryByRole(family).filter(isUnlabelled));
}

/** Some of a name identifies an owner only if no other owner answers to it, with or without the control. */
function withoutDoubtfulParts(target: Target, matches: Fitted[]): Fitted[] {
  const whole = matches.filter(({ fit }) => !fit.partial);
  const [only] = matches;
  if (whole.length > 0 || matches.length !== 1 || !only) return whole.length > 0 ? whole : matches;
  const texts = target.owners.flatMap((owner) => owner.keys.flatMap((key) => key.part ?? []));
  const claimed = texts.flatMap(queryByText).map((holder) => bindingFit(target, holder)?.holder);
  // A page about one thing names it in its breadcrumbs and menus too. Only another section rivals its heading.
  const isHeadedSo = only.fit.partial === 'labelled' && only.fit.holder?.kind === 'section';
  const isRival = (owner: Container | undefined): boolean =>
    owner !== undefined &&
    !holds(owner, only.element) &&
    (!isHeadedSo || (owner.kind === 'section' && !isSameSection(owner, only.fit.holder)));
  return claimed.some(isRival) ? [] : matches;
}

/** Among equals, those that stand just where the target stood: under the same nearest heading, in the same landmark. */
function closestKept(target: Target, matches: Fitted[]): Fitted[] {
  let kept = matches;
  for (const owner of target.owners) {
    if (kept.length < 2 || isRecordKind(owner.kind) || owner.binds) continue;
    const inPlace = kept.filter(({ element }) => {
      const holder = ownerFit(owner, element)?.holder;
      return holder && (owner.kind === 'landmark' || isDirect(holder, element));
    });
    // Two rows with one key stay ambiguous wherever they stand.
    if (inPlace.length > 0 && !target.owners.some((each) => each.binds && isRecordKind(each.kind))) kept = inPlace;
  }
  return kept;
}

function narrowed(target: Target, all: Fitted[]): Fitted[] {
  let matches = preferNotInert(withoutDoubtfulParts(target, all), ({ element }) => element);
  const keep = (elements: Element[]): Fitted[] =>
    elements.map((element) => matches.find((match) => match.element === element) ?? { element, fit: {} });
  const elements = (): Element[] => matches.map(({ element }) => element);
  if (target.place) return keep(atPlace(target.place, target.role, elements()));
  matches = target.twin ? keep(pickTwin(target.twin, elements())) : closestKept(target, matches);
  return matches.length > 1 && interchangeable(elements()) ? matches.slice(0, 1) : matches;
}

/** Every visible element of a kindred role that matches in some form, with those forms. */
export function weakerMatches(target: Target): (Fitted & { forms: ReturnType<typeof weakerForms> })[] {
  return kinOf(target.role)
    .flatMap((family) => queryByRole(family))
    .flatMap((element) => {
      const forms = weakerForms(target, element);
      const fit = forms.length > 0 && isVisible(element) && sameSortOfText(target, element) && belongs(target, element);
      return fit ? { element, fit, forms } : [];
    });
}

function healedMatches(target: Target): Fitted[] {
  const { shared = [], peers = [], href, field } = target.look ?? {};
  const weaker = weakerMatches(target);
  const alike = weaker.map(({ element }) => element);
  const graded = weaker.flatMap(({ element, fit, forms }) => {
    if (isRenumbered(target, element, alike)) return [];
    const form = forms.find(({ id }) => id === 'name' || (!shared.includes(id) && !peers.includes(peerMark(element))));
    // One change at a time: a new name under a new heading could be anything.
    if (
      !form ||
      (fit.weaker?.includes('heading') && !['name', 'role', 'spelling', 'counter', 'alias', 'href'].includes(form.id))
    )
      return [];
    const healed = [...form.reasons, fit.weaker].filter(Boolean).join(', and ');
    const agrees =
      (href !== undefined && href === linkUrlOf(element)) || (field !== undefined && field === formNameOf(element));
    return { element, fit, healed, agrees, isText: !isControl(element), rank: form.rank };
  });
  const controls = graded.some(({ isText }) => !isText) ? graded.filter(({ isText }) => !isText) : graded;
  const strongest = Math.min(...controls.map(({ rank }) => rank));
  const best = controls.filter(({ rank }) => rank === strongest);
  // When the name points one way and the address or field name another, neither is clear.
  const agreeing = controls.filter(({ agrees }) => agrees);
  // An address cannot say which of two rows with one key is meant.
  const inOneRecord = new Set(best.map(({ element }) => recordOf(element)?.element)).size === 1;
  const both =
    inOneRecord && !target.owners.some((owner) => owner.binds === 'named') ? best.filter(({ agrees }) => agrees) : [];
  return narrowed(target, both.length > 0 ? both : [...new Set([...best, ...agreeing])]);
}

/** A counter is no part of identity, so the same control in a second owner with the key is an equal match. */
function countedDoubles(target: Target, match: Fitted): Fitted[] {
  return weakerMatches(target).filter(
    ({ fit, forms }) => fit.holder?.element !== match.fit.holder?.element && forms.some(({ id }) => id === 'counter'),
  );
}

/** A weaker match is clear only if no second owner has the key. If one does, a control of its own stands for it. */
function withOwnersDoubles(target: Target, matches: Fitted[], rivals?: Element[]): Fitted[] {
  const owner = target.owners.find(({ binds }) => binds === 'named');
  const own = owner && matches[0] && ownerFit(owner, matches[0].element)?.holder;
  if (!own || target.place) return matches;
  const isDouble = (element: Element): boolean => {
    const other = isVisible(element) && !holds(own, element) ? bindingFit(target, element)?.holder : undefined;
    return other !== undefined && other.evidence !== 'bare' && !holds(other, own.element) && !holds(own, other.element);
  };
  const double = (rivals ?? queryByRole(familyOf(targetRole((matches[0] as Fitted).element)))).find(isDouble);
  return double ? [...matches, { element: double, fit: {} }] : matches;
}

/** A guessed key proves nothing in a record that lacks the other values, while another record has them. */
function withTrueOwner(target: Target, matches: Fitted[]): Fitted[] {
  const owner = target.owners.find(({ guessed, others }) => guessed && others);
  const own = owner && matches.length === 1 ? ownerFit(owner, (matches[0] as Fitted).element)?.holder : undefined;
  const lacking = (holder: Container | undefined): string[] =>
    (owner?.others ?? []).filter((other) => !holder?.fields().some(({ text }) => shortDigest(text) === other));
  const missing = own ? lacking(own) : [];
  if (!own || missing.length === 0 || missing[0] !== owner?.others?.[0]) return matches;
  const recordAround = (element: Element): Container | undefined =>
    containersOf(element).find(({ kind }) => kind === own.kind);
  const rival = queryByRole(familyOf(targetRole((matches[0] as Fitted).element))).find(
    (element) =>
      isVisible(element) && !holds(own, element) && !lacking(recordAround(element)).includes(missing[0] as string),
  );
  return rival ? [...matches, { element: rival, fit: {} }] : matches;
}

function hasKinNamesake(target: Target): boolean {
  const others = [...kinOf(target.role), ...(isFieldRole(target.role) ? [] : ['checkbox', 'radio'])].filter(
    (role) => role !== 'text' && role !== familyOf(target.role),
  );
  return others.some((role) => fitted(target, namesakes({ ...target, role })).length > 0);
}

/** The elements that the target could mean. Anything but exactly one is a miss. */
export function matchesOf(
  target: Target,
  { screen, heal, exclusive, settled }: Pick<FindRequest, 'screen' | 'heal' | 'exclusive' | 'settled'> = {},
): Match[] {
  const named = target.owners.some((owner) => owner.binds === 'named');
  const applies = ({ element }: Match): boolean => {
    if (target.judged !== undefined && target.judged !== judgedDigest(element)) return false;
    if (target.submits && !isSubmitter(element)) return false;
    return !screen || named || fitsScreen(screen, element);
  };
  const exact = withTrueOwner(target, narrowed(target, exactMatches(target)));
  const [only] = exact;
  // The owner whose whole name this is may still be on its way.
  if (only?.fit.partial === 'short' && settled === false) return [];
  const doubles =
    only && exact.length === 1 && target.look?.stem !== undefined && only.fit.holder
      ? countedDoubles(target, only)
      : [];
  if (doubles.length > 0) return [...exact, ...doubles];
  if (exclusive && exact.length === 1 && hasKinNamesake(target)) return [];
  if (exact.length > 0 || !heal || target.judged !== undefined || target.place?.list?.seat)
    return exact.filter(applies);
  // The element is there but hidden, so whatever resembles it is something else.
  const hidden = namesakes(target).some(
    (element) => !isVisible(element) && belongs(target, element) && isSameNode(target, element),
  );
  const healed = hidden ? [] : healedMatches(target);
  return (healed.length === 1 ? withTrueOwner(target, withOwnersDoubles(target, healed)) : healed).filter(applies);
}

function isSameNode({ look }: Target, element: Element): boolean {
  return look?.tag === element.localName && look.id !== undefined && look.id === element.id;
}
