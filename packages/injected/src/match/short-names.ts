// When some words of an owner's name are enough to name it. Memory and the rules ask here, so that they agree.

import type { OwnerKey } from '@engram/protocol';
import { familyOf } from '@engram/protocol';
import { hasPhrase, spelledAlike, words } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { nameOf } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { isControl, roleOf } from '../read/roles.js';
import { isVisible } from '../read/visibility.js';
import { type Container, containersOf, rowOf } from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { siblingRecords } from '../structure/records.js';
import { queryByRole } from './candidates.js';

const MOST_PEERS = 50;

/** The `7` of "Order 7", or the `Alice` of "Alice Smith". */
export type Part = 'labelled' | 'short';

/** A title, or the name beside a title that is a number, such as the customer beside an order's id. */
export function namesOf(holder: Container): Field[] {
  const fields = holder.fields().filter((field) => !field.joined);
  const title = fields.find((field) => field.title);
  const beside = title && /\d/.test(title.text) ? fields.find((field) => !/\d/.test(field.text)) : undefined;
  return [title, beside].filter((field) => field !== undefined);
}

/** One element from each record of the owner's list. */
export function samplesBeside(holder: Container): Element[] {
  return siblingRecords(holder.element)
    .slice(0, MOST_PEERS)
    .flatMap((sibling) => piecesIn(sibling, 1)[0]?.holder ?? []);
}

/**
 * "Alice" is short for "Alice Smith" only where nobody has so short a name. Among "Kestrel Print" and
 * "Fjord Foods North", "Fjord Foods" is a whole name, and it is missing.
 */
export function isShortFor(text: string, field: Field, holder: Container, peers: Container[]): boolean {
  const names = peers
    .filter((peer) => peer.kind === holder.kind)
    .flatMap((peer) => namesOf(peer).filter((name) => name.title === field.title));
  const shortest = names.reduce((least, name) => Math.min(least, words(name.text).length), words(field.text).length);
  const isSetOff = field.text.split(/, | \(| [-–—|·] |: /).some((part) => spelledAlike(part, text));
  return isSetOff || (words(text).length < shortest && (words(text).length === 1 || names.length > 1));
}

const visibleMembers = memo((family: string): Element[] => queryByRole(family).filter(isVisible));

/** The owners that this one is read among: those of its list, and any other that has the same control. */
function peersOf(holder: Container, element: Element): Container[] {
  const controls = isControl(element) ? visibleMembers(familyOf(roleOf(element))) : [];
  const alike = controls.filter((control) => nameOf(control) === nameOf(element));
  return ownersLike(holder, [...alike, ...samplesBeside(holder)]);
}

/** The owners of the same kind that the samples stand in. */
export function ownersLike(holder: Container, samples: Element[]): Container[] {
  const peers = samples.flatMap(
    (sample) =>
      (holder.kind === 'row' ? rowOf(sample) : containersOf(sample).find(({ kind }) => kind === holder.kind)) ?? [],
  );
  return [...new Map(peers.map((peer) => [peer.element, peer])).values()];
}

/** Whether the learned key's other words only label the value, as in "Order 7", and are no more of a name. */
function isLabelled({ text, whole }: OwnerKey, field: Field, others: Container[]): boolean {
  if (whole === undefined || !spelledAlike(field.text, whole)) return false;
  const rivals = others.flatMap((other) =>
    other.fields().filter((each) => !each.joined && each.column === field.column && each.title === field.title),
  );
  if (rivals.some((rival) => hasPhrase(rival.text, text))) return false;
  // Words that only follow the value may make it another thing, as "Pro" does, unless every record has them.
  const after = words(whole).slice(words(text).length).join(' ');
  return words(whole)[0] !== words(text)[0] || rivals.every((rival) => hasPhrase(rival.text, after));
}

/** How a parameter's new value, which is some of the field's words, names the element's owner, if it does. */
export function partOf(key: OwnerKey, field: Field, holder: Container, element: Element): Part | undefined {
  const peers = peersOf(holder, element);
  const others = peers.filter((peer) => peer.element !== holder.element);
  if (isLabelled(key, field, others)) return 'labelled';
  return namesOf(holder).includes(field) && isShortFor(key.text, field, holder, peers) ? 'short' : undefined;
}
