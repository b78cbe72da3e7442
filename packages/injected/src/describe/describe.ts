// Writes down what an element is, so that it can be found again.

import type { DescribeHints, Description, Look, Owner, Target } from '@engram/protocol';
import { familyOf, isFieldRole, kinOf, targetInWords } from '@engram/protocol';
import { peerMark, weakerMatches } from '@engram/protocol/match';
import { hasLetters, hasPhrase, mentions, shortDigest, spelledAlike, words } from '@engram/protocol/text';
import { ICON_MENTION, WRITE_VERB } from '@engram/protocol/words';
import { gridCells, isGridCell } from '../actions/cells.js';
import { inWords } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { choiceOf, MOST_SEEN } from '../match/choice.js';
import { candidateOf, PAGE_RIVALS } from '../match/facts.js';
import { findOwner, hasBoundOwners, hasOwner, matchesOf, queryByName } from '../match/find.js';
import { judgedDigest } from '../match/judged.js';
import { withSampledLists } from '../match/long-lists.js';
import { positionOf } from '../match/positions.js';
import { currentScreen, neededWords } from '../match/screens.js';
import { addedAmong, fieldsIn, numberedEvidenceOf, numbersIn, rowAround, seriesEvidenceOf } from '../match/series.js';
import { interchangeable, twinOf } from '../match/twins.js';
import { accessibleName } from '../read/accessible-name.js';
import { humanised, isGenerated } from '../read/icons.js';
import { aliasesOf, excerptsOf, isUnlabelled, listLabelOf, nameOf, opensList, stemOf } from '../read/names.js';
import { holdsValue, piecesIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { boxOf, hasVisibleBox, isVisible, preferNotInert } from '../read/visibility.js';
import { headersOver } from '../structure/columns.js';
import { recordOf, rowOf, titleOf } from '../structure/containers.js';
import { otherRecords } from '../structure/records.js';
import { isBoilerplate } from '../structure/sections.js';
import { contains, isSealed } from '../tree.js';
import { chooseOwners } from './choose-owners.js';

const PEERS_KEPT = 16;

function visibleByName(target: Target): Element[] {
  return preferNotInert(queryByName(target).filter(isVisible));
}

/** Whether a bare field's name is only the value that happens to stand next to it in its record. */
function isNamedByData(field: Element, said: string): boolean {
  const record = isUnlabelled(field) && !mentions(said, nameOf(field)) ? recordOf(field) : undefined;
  if (!record || record.kind === 'line') return false;
  const bareIn = (scope: Element): Element[] => queryByRole(familyOf(targetRole(field)), scope).filter(isUnlabelled);
  const others = otherRecords(record.element, 8).flatMap(bareIn);
  return bareIn(record.element).length === 1 && others.some((other) => nameOf(other) !== nameOf(field));
}

/** The element's name, or the label that the instruction used for it if that is another. */
function chooseName(element: Element, { said, action, ...hints }: DescribeHints): Pick<Target, 'name' | 'alias'> {
  const given = hints.name === undefined ? hints.given : [hints.name];
  const name = nameOf(element);
  const role = targetRole(element);
  const record = recordOf(element);
  // A record's title names the record, whatever stands next to it.
  const others = [...excerptsOf(element).toSorted((a, b) => b.length - a.length), ...aliasesOf(element)].filter(
    (other) => other !== titleOf(record),
  );
  const count = (text: string, alias?: true): number => visibleByName({ role, name: text, alias, owners: [] }).length;
  // A dropdown's button shows its value, which is about to change.
  const label =
    action === 'select' && opensList(element) && element.localName !== 'select' ? listLabelOf(element) : undefined;
  if (label && label !== name) return { name: label, alias: true };
  if (given.some((text) => spelledAlike(text, name))) return { name };
  if (isNamedByData(element, said)) return { name: '', alias: true };
  const quoted = [stemOf(element), ...others].find((other) => given.some((text) => spelledAlike(text, other)));
  const spoken = mentions(said, name)
    ? undefined
    : others.find((other) => hasLetters(other) && mentions(said, other) && count(other, true) <= count(name));
  const isLabelled = isFieldRole(role) && !record;
  const distinct =
    isLabelled && count(name) > 1 ? aliasesOf(element).find((other) => count(other, true) === 1) : undefined;
  const alias = quoted ?? spoken ?? distinct;
  return alias === undefined ? { name } : { name: alias, alias: true };
}

/** Its name, if it has one, is for screen readers. */
function showsNoWords(element: Element): boolean {
  if (isFieldRole(targetRole(element))) return false;
  return piecesIn(element, 4).every(({ text, holder }) => !hasLetters(text) || !hasVisibleBox(holder));
}

/** A stored target has only the fields that say something. */
function withoutEmpty(fields: object): object {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => (Array.isArray(value) ? value.length : value)),
  );
}

function lookOf(element: Element, name: string, said: string): Look {
  const facts = candidateOf(element);
  const { role, stem, formName } = facts;
  // A number that the instruction gave is no counter, unless it is in brackets on something that only leads somewhere.
  const isAmount = !/[([]/.test(name) || WRITE_VERB.test(name);
  const counted = stem !== name && !(isAmount && (name.match(/\d+/g) ?? []).some((number) => mentions(said, number)));
  const textType = facts.isInClickable ? 'clickable' : facts.isHeadingLike ? 'heading' : undefined;
  // A toggle that is named by plain text beside it may be one of a list, each submitted under the same name.
  const isOneOfList =
    facts.isToggle &&
    !facts.hasAccessibleName &&
    !words(humanised(formName ?? '')).some((word) => hasPhrase(name, word));
  const iconMention = ICON_MENTION.exec(said.toLowerCase().replace(/\b(?:the|an?) /g, '. '));
  const look = {
    tag: element.localName,
    type: role === 'text' ? textType : formName && facts.type,
    testId: facts.testId,
    id: isGenerated(element.id) ? undefined : element.id,
    field: isOneOfList ? undefined : formName,
    href: facts.href,
    aliases: [nameOf(element), ...aliasesOf(element)].filter((alias) => alias !== name).slice(0, 8),
    stem: counted && name === nameOf(element) ? stem : undefined,
    beside: [...new Set(facts.wordsBeside.map(shortDigest))],
    zone: facts.zone,
    called: showsNoWords(element) ? iconMention?.slice(1).find(Boolean) : undefined,
    picture: facts.picture,
    informal: (role !== 'text' || element.localName === 'img') && name !== accessibleName(element),
    sealed: isSealed(element),
  };
  return withoutEmpty(look) as Look;
}

/** Tries each weaker form today. One that already matches something else can never prove anything. */
function withRivals(target: Target, element: Element): Look {
  const rivals = weakerMatches(target, PAGE_RIVALS).filter(({ candidate }) => candidate.element !== element);
  const forms = new Set(rivals.flatMap(({ evidence }) => evidence.map(({ rule }) => rule)));
  const shared = [...forms].filter((rule) => rule === 'counter' || rule === 'field');
  const { top, left } = boxOf(element);
  const distance = (other: Element): number => Math.hypot(boxOf(other).top - top, boxOf(other).left - left);
  const kin = kinOf(target.role).filter((family) => family !== 'text' || target.role === 'text');
  const nearest = kin
    .flatMap((family) => queryByRole(family))
    .filter((other) => other !== element && isVisible(other) && hasBoundOwners(target, other))
    .map((other) => ({ other, away: distance(other) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, PEERS_KEPT)
    .map(({ other }) => candidateOf(other));
  const peers = new Set([...rivals.slice(0, PEERS_KEPT).map(({ candidate }) => candidate), ...nearest].map(peerMark));
  peers.delete(peerMark(candidateOf(element)));
  return { tag: element.localName, ...target.look, ...withoutEmpty({ peers: [...peers], shared }) };
}

function hasLookalikeFrame(frame: Element): boolean {
  const source = (each: Element): string => each.getAttribute('src')?.split(/[?#]/)[0] ?? '';
  return queryByRole('iframe').some((other) => other !== frame && isVisible(other) && source(other) === source(frame));
}

/** The owners that say nothing of a row that was just added: they are its number, or its fields' default values. */
function ownersOfNewRow(element: Element, owners: Owner[], lookalikes: Element[]): Owner[] {
  if (!addedAmong(lookalikes).includes(element)) return [];
  const row = rowAround(element, lookalikes);
  if (fieldsIn(row).length === 0) return [];
  return owners.filter((owner) => {
    const container = owner.binds === 'named' || owner.kind === 'column' ? undefined : findOwner(owner, element);
    if (!container || !contains(row, container.element)) return false;
    const isValue = (key: string): boolean =>
      container.fields().some(({ text, holder }) => text === key && holdsValue(holder));
    return owner.keys.every(({ text }) => isValue(text) || numbersIn(text).includes(lookalikes.indexOf(element) + 1));
  });
}

/** A grid's cell is known by its column if it is given a value, or if an agent goes to it in the row of a variable. */
function cellNameOf(element: Element, { action, recorded, given }: DescribeHints): string | undefined {
  if (!isGridCell(element) || !gridCells().includes(element)) return undefined;
  const keys = recorded
    ? (rowOf(element)?.fields() ?? []).filter(({ text }) => given.some((each) => spelledAlike(each, text)))
    : [];
  const isOfNamedRow = keys.length > 0 && !keys.some(({ holder }) => contains(element, holder));
  return action === 'fill' || isOfNamedRow ? headersOver(element)?.at(-1)?.[0] : undefined;
}

function draft(element: Element, hints: DescribeHints): Omit<Description, 'sound'> {
  const column = cellNameOf(element, hints);
  const role = column ? 'cell' : targetRole(element);
  const naming = column
    ? { name: column }
    : hints.pick === 'position'
      ? { name: nameOf(element) }
      : chooseName(element, hints);
  const look = column ? { tag: element.localName, informal: true as const } : lookOf(element, naming.name, hints.said);
  const target: Target = { role, ...naming, owners: [], look };
  const lookalikes = visibleByName(target);
  const isRival = (other: Element): boolean =>
    other !== element && isBoilerplate(other) === isBoilerplate(element) && !interchangeable([element, other]);
  const { owners, twins } = chooseOwners(element, naming.name, lookalikes.filter(isRival), hints);
  target.owners = owners;
  if (hints.submits && role !== 'iframe') target.submits = true;
  if (role === 'iframe')
    target.binds = mentions(hints.said, naming.name) ? 'named' : hasLookalikeFrame(element) ? 'apart' : undefined;

  if (hints.pick === 'position') {
    const owned = (others: Element[]): Element[] =>
      others.filter((other) => isVisible(other) && hasBoundOwners(target, other));
    target.place = positionOf(element, owned(lookalikes), owned(queryByRole(familyOf(role))), hints);
    // The name, URL and neighbours are those of whatever is in that position today.
    const { tag, type, sealed } = look;
    target.look = { tag, type: role === 'text' ? type : undefined, sealed };
    if (target.place.list?.seat) target.name = '';
  } else {
    const idle = hints.recorded && !hints.pinned ? ownersOfNewRow(element, owners, lookalikes) : [];
    target.owners = owners.filter((owner) => !idle.includes(owner));
    const isTwin = (other: Element): boolean =>
      idle.length === 0
        ? twins.includes(other)
        : target.owners.every((owner) => !owner.binds || hasOwner(owner, other));
    const alike = lookalikes.filter((other) => other === element || isTwin(other));
    if (alike.length > 1) target.twin = twinOf(element, alike);
    if (target.twin || hints.recorded) target.series = seriesEvidenceOf(element, target, alike);
    target.series ??= numberedEvidenceOf(element, target, lookalikes);
    if (hints.pinned) target.series &&= { empty: target.series?.empty };
    if (hints.pick === 'content') target.judged = judgedDigest(element);
    else if (!column) target.look = withRivals(target, element);
  }

  if (hints.byModel && hints.pick !== 'content' && role !== 'iframe') {
    const choice = choiceOf(element, target, hints);
    // "The first unpaid one" is no place if it is the third.
    const isCounted = !target.place || hints.ordinal === undefined || hints.ordinal === target.place.index;
    if (!isCounted || (choice && choice.seen.length > MOST_SEEN)) return draft(element, { ...hints, pick: 'content' });
    target.choice = choice;
  }

  const screen = currentScreen();
  if (hints.pick === 'label') {
    const keys = owners.flatMap((owner) => owner.keys.map((key) => key.text));
    const needs = neededWords(hints.said, [naming.name, ...keys].join(' '));
    if (needs.length > 0) screen.needs = needs;
    if (mentions(hints.said, target.look?.stem ?? naming.name)) screen.named = true;
  }
  return { target, screen, label: column ? `the ${targetInWords(target)}` : inWords(element) };
}

/** A suggestion's neighbours, and its namesakes under the popup, are others for the next value. */
function asOffered(element: Element, { said }: DescribeHints): Omit<Description, 'sound'> {
  const name = nameOf(element);
  const target: Target = {
    role: targetRole(element),
    name,
    owners: [],
    among: 'popup',
    look: lookOf(element, name, said),
  };
  return { target, screen: currentScreen(), label: inWords(element) };
}

/** Tries the target against the whole page, and leaves out anything that a secret field holds. */
export function describeSafely(element: Element, hints: DescribeHints): Description {
  const tried = ({ target, screen, label }: Omit<Description, 'sound'>): Description => {
    const found = matchesOf(target, { screen }).elements;
    const sound = found.length === 1 && (found[0] === element || interchangeable([element, ...found]));
    return { target, screen, label, sound };
  };
  const isGiven = hints.recorded && hints.given.some((text) => spelledAlike(text, nameOf(element)));
  const offered = isGiven && candidateOf(element).isInPopup ? tried(asOffered(element, hints)) : undefined;
  if (offered?.sound) return mask(offered);
  const quick = hints.pick === 'label' ? withSampledLists(element, () => draft(element, hints)) : undefined;
  const first = quick && tried(quick);
  return mask(first?.sound ? first : tried(draft(element, hints)));
}
