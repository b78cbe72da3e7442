// Says why a search found nothing, and what the page shows instead.
import type { FindRequest, Miss, Owner, Screen, Target } from '@engram/protocol';
import { familyOf, followsRow, isRecordKind, kinOf, nounFor, ownerInWords } from '@engram/protocol';
import { hasHeader, isFootersOwn, shapeOfText } from '@engram/protocol/match';
import { fold, quote, spelledAlike, squash, words } from '@engram/protocol/text';
import { changes } from '../changes.js';
import { handleOf, inWords } from '../handles.js';
import { nameOf } from '../read/names.js';
import { ANY_CONTROL, isControl } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { boxOf, hasVisibleBox, isVisible, openModal } from '../read/visibility.js';
import { headersShown } from '../structure/columns.js';
import { type Container, containersOf, recordOf, siblingsOf, titleOf } from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { sectionsOf } from '../structure/nesting.js';
import { declaredRecord, hintsAtRecord } from '../structure/records.js';
import { closest, queryAll } from '../tree.js';
import { queryByRole } from './candidates.js';
import { candidateOf } from './facts.js';
import { hasBoundOwners, hasOwner, isInPlace, queryByName } from './find.js';
import { isSameScreen } from './screens.js';
import { queryByText } from './text-search.js';

const LISTED = 8;

export function miss(code: Miss['code'], seen: string[] = []): Miss {
  return { found: false, code, seen, version: changes().version };
}

/** The texts that share most with `wanted` come first. */
export function listed(texts: string[], wanted = ''): string {
  const closeness = (text: string): number =>
    Number(wanted !== '' && (fold(text).includes(fold(wanted)) || fold(wanted).includes(fold(text)))) * 10 +
    words(text).filter((word) => words(wanted).includes(word)).length;
  const distinct = [...new Set(texts.filter(Boolean))];
  const list = (shown: string[]): string => shown.map(mask).map(quote).join(', ');
  if (distinct.length <= LISTED) return list(distinct);
  const scored = distinct.map((text) => ({ text, score: closeness(text) })).sort((a, b) => b.score - a.score);
  return `${list(scored.slice(0, LISTED).map(({ text }) => text))} and ${distinct.length - LISTED} more`;
}

export function ambiguous(elements: Element[]): Miss {
  const lines = elements.slice(0, LISTED).map((element, index) => `${index + 1}. ${inWords(element)}`);
  return miss('ambiguous', elements.length > LISTED ? [...lines, `and ${elements.length - LISTED} more`] : lines);
}

/** What the page has of the wanted sort. */
export function controlsSeen(
  families: readonly string[],
  name: string,
  keep: (element: Element) => boolean = () => true,
): string[] {
  return families
    .filter((family) => family !== 'text')
    .flatMap((family) => {
      const members = queryByRole(family).filter((element) => isVisible(element) && keep(element));
      const same = members.filter((element) => nameOf(element) === name);
      if (same.length > 0) return `There is ${same.slice(0, 3).map(inWords).join(', and ')}.`;
      return members.length > 0 && members.some(nameOf)
        ? `The ${nounFor(family).replace(/x$/, 'xe')}s there are ${listed(members.map(nameOf), name)}.`
        : [];
    });
}

/** Why a record that shows the very text is not named by it. `column` is the one that the key was learned in. */
function passedOver(containers: Container[], wanted: string, column: string | undefined): string[] {
  const isIt = (field: Field): boolean =>
    !field.title && field.column !== undefined && field.column !== column && spelledAlike(field.text, wanted);
  const container = containers.find((each) => each.fields().some(isIt));
  const under = container?.fields().find(isIt)?.column;
  if (!container || under === undefined) return [];
  const owner = ownerInWords({ kind: container.kind, keys: [{ text: mask(titleOf(container) ?? '') }] });
  const why =
    column === undefined ? 'That column refers to other records' : `This step was learned under ${quote(column)}`;
  return [`${quote(wanted)} stands under ${quote(mask(under))} in ${owner}. ${why}, so give that one’s own name.`];
}

export function ownersSeen(containers: Container[], wanted: string, column?: string): string[] {
  const distinct = [...new Map(containers.map((container) => [container.element, container])).values()];
  const texts = distinct.map(
    (container) =>
      (column && container.fields().find((field) => field.column === column)?.text) || (titleOf(container) ?? ''),
  );
  const [first] = distinct;
  if (!first) return [];
  const noun = first.kind === 'line' ? 'row' : first.kind;
  return [
    `The page has ${distinct.length} ${noun}${distinct.length === 1 ? '' : 's'}: ${listed(texts, wanted)}.`,
    ...passedOver(distinct, wanted, column),
  ];
}

export function columnsSeen(wanted: string): string[] {
  const headers = headersShown().flatMap((names) => names.slice(0, 1));
  return headers.length > 0 ? [`The columns there are ${listed(headers, wanted)}.`] : [];
}

/** The record, or else the section, of each element that has one. */
export function nearestOwners(elements: Element[], areRecords: boolean): Container[] {
  const recordAround = (element: Element): Container | undefined =>
    recordOf(element) ?? containersOf(element).find(({ kind }) => isRecordKind(kind));
  return elements.flatMap((element) => (areRecords ? recordAround(element) : sectionsOf(element)[0]) ?? []);
}

/** What to rest the pointer on so that a hidden element shows: its row, or the menu that it drops from. */
export function revealerOf(hidden: Element[]): Pick<Miss, 'reveal'> {
  const [only] = hidden;
  if (!only || hidden.length > 1 || closest(only, 'dialog,[role=dialog],[role=tabpanel]')) return {};
  const shown = closest(only, hasVisibleBox);
  if (!shown || shown === document.body) return {};
  const record = closest(shown, (at) => declaredRecord(at) !== undefined || hintsAtRecord(at));
  const isSmall = boxOf(shown).height <= 160;
  return record || isSmall ? { reveal: handleOf(shown) } : {};
}

/** A value of another sort than the key's column holds (an email address for a name) is meant for another column. */
function isOtherSortOfKey(target: Target, { keys: [key] }: Owner, containers: Container[]): boolean {
  if (!target.otherValues || !key) return false;
  if (!queryByText(key.text).some((element) => squash(element.textContent ?? '') === key.text)) return false;
  return containers
    .flatMap((container) => container.fields())
    .filter((field) => (key.column ? field.column === key.column : field.title === Boolean(key.title)))
    .every((field) => shapeOfText(field.text) !== shapeOfText(key.text));
}

function isElsewhere(target: Target, screen: Screen | undefined): boolean {
  if (target.judged !== undefined || (screen && !isSameScreen(screen))) return true;
  if (target.place) return false;
  const modal = openModal();
  const dialog = target.owners.find((owner) => owner.kind === 'dialog');
  const inside = modal && queryAll(ANY_CONTROL, modal).find(isVisible);
  if (inside && !(dialog && hasOwner(dialog, inside))) return true;
  return (
    !target.owners.some((owner) => owner.binds) &&
    !target.twin &&
    queryByName(target).some((element) => isVisible(element) && !isFootersOwn(target, candidateOf(element)))
  );
}

/** The records of the owner's kind, if there are any, with those of their lists that lack the control. */
function listsOf(containers: Container[], { kind }: Owner): Container[] {
  const ofKind = containers.filter((container) => container.kind === kind);
  if (!isRecordKind(kind) || ofKind.length === 0) return containers;
  const oneOfEachList = new Map(ofKind.map((container) => [container.element.parentNode, container]));
  return [...ofKind, ...[...oneOfEachList.values()].flatMap((container) => siblingsOf(container))];
}

export function outdatedMiss(): Miss {
  const seen = ['The model chose it among others, and those or their states have changed since.'];
  return { ...miss('not_found', seen), elsewhere: true, outdated: true };
}

export function displacedMiss(target: Target): Miss {
  const { series } = target;
  const evidence = [
    series?.added !== undefined && 'had just been added',
    (!series || series.empty || series.spare !== undefined) && 'was empty',
    series?.last && !followsRow(target) && 'came last',
  ].filter(Boolean);
  const learned = series ? `the one that ${evidence.join(' and ') || 'had its index'}` : 'an index alone';
  const today = series ? 'None is like that now' : 'The one at that index holds content';
  const seen = [`It is one of several alike, and was learned as ${learned}. ${today}, so it may be another record’s.`];
  return { ...miss('not_found', seen), elsewhere: true, outdated: true };
}

export function missFor({ target, screen, settled, explain }: FindRequest): Miss {
  // Another form is in hand, and its button is no change to this one.
  if (target.submits) return { ...miss('not_found'), elsewhere: true };
  const owner = target.judged === undefined ? target.owners.find((each) => each.binds) : undefined;
  const reveal = revealerOf(queryByName(target).filter((element) => !isVisible(element) && isInPlace(target, element)));
  if (!settled && !explain) return { ...miss(owner ? 'owner_missing' : 'not_found'), ...reveal };

  const inOwner = (element: Element): boolean => !owner || hasBoundOwners(target, element);
  const controls = queryAll(ANY_CONTROL).filter((element) => isControl(element) && isVisible(element));
  const keyTexts = owner?.keys.flatMap((key) => queryByText(key.text)).filter(isVisible) ?? [];
  const same = owner ? queryByName(target).filter(isVisible) : [];
  if (!owner || [...keyTexts, ...controls, ...same].some(inOwner)) {
    const changed =
      target.judged === undefined ? [] : ['It was chosen by its content, and the page or the date has changed since.'];
    const family = familyOf(target.role);
    const families = [...new Set([family, ...kinOf(family)])].slice(0, 2);
    const seen = explain ? [...changed, ...controlsSeen(families, target.name, inOwner)] : [];
    return { ...miss('not_found', seen), ...reveal, elsewhere: isElsewhere(target, screen) };
  }
  const lost = target.owners
    .flatMap(({ kind, keys }) => (kind === 'column' ? keys : []))
    .find(({ text }) => !hasHeader(headersShown(), text));
  if (lost || owner.kind === 'column')
    return miss(lost ? 'owner_missing' : 'not_found', explain ? columnsSeen(lost?.text ?? '') : []);
  const containers = nearestOwners(same.length > 0 ? same : controls, isRecordKind(owner.kind));
  if (isOtherSortOfKey(target, owner, containers)) return { ...miss('not_found'), foreign: true, elsewhere: true };
  return miss(
    'owner_missing',
    explain ? ownersSeen(listsOf(containers, owner), owner.keys[0]?.text ?? '', owner.keys[0]?.column) : [],
  );
}
