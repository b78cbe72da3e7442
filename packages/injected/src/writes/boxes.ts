// The checkboxes that a write may send.

import type { BoxState } from '@engram/protocol';
import { quote, shortDigest } from '@engram/protocol/text';
import { nameOf } from '../read/names.js';
import { labelsOf } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { checkedState } from '../read/state.js';
import { type Container, recordOf, rowOf, titleOf } from '../structure/containers.js';
import { otherRecords } from '../structure/records.js';
import { closest, queryAll } from '../tree.js';
import { idsOf } from './ids.js';

const BOX = 'input[type=checkbox],[role=checkbox],[role=switch]';
/** Of more boxes than this, only the ticked ones are read. */
const MOST_BOXES = 60;
const MOST_TICKED = 200;

/** A widget may wrap a native box in an element with the role, and the two are one box. */
function boxesIn(scope: Element): Element[] {
  return queryAll(BOX, scope).filter((box) => !box.querySelector(BOX));
}

function isShown(box: Element): boolean {
  return [box, ...labelsOf(box)].some((part) => part.checkVisibility());
}

/** The record that a box may select. In a table of settings, each row's box has a name of its own. */
function selectedBy(box: Element): Container | undefined {
  const record = recordOf(box) ?? rowOf(box);
  const stemOf = (each: Element): string => each.getAttribute('name')?.replace(/\[.*|\d+/g, '') ?? '';
  const neighbours = record ? otherRecords(record.element, 2).flatMap(boxesIn) : [];
  return neighbours.length === 0 || neighbours.some((other) => stemOf(other) === stemOf(box)) ? record : undefined;
}

/** A record's box is known by the record, since its own label often says only whether it is ticked. */
function keyOf(box: Element): string {
  const title = titleOf(selectedBy(box));
  const field = `${box.getAttribute('name') ?? ''} ${title ?? box.getAttribute('value') ?? ''}`;
  return shortDigest(title === undefined ? `${field} ${nameOf(box)}` : field);
}

function stateOf(box: Element): BoxState {
  const title = titleOf(selectedBy(box));
  const checked = checkedState(box) === true;
  const label = title === undefined ? `the ${quote(mask(nameOf(box)))} box` : `the box for ${quote(mask(title))}`;
  return {
    key: keyOf(box),
    label,
    checked,
    ids: title === undefined ? undefined : checked ? idsOf(box, 'distinctive') : {},
  };
}

export function boxStatesIn(scope: Element): BoxState[] {
  const all = boxesIn(scope);
  const read = all.length > MOST_BOXES ? all.filter((box) => checkedState(box) === true) : all;
  return read.length > MOST_TICKED ? [] : read.filter(isShown).map(stateOf);
}

/** The key of the box that a click on the element toggles: itself, its label's, or the only one of its record. */
export function keyOfBoxAt(element: Element): string | undefined {
  const carrier = closest(element, `${BOX},label`) ?? recordOf(element)?.element ?? element;
  const control = carrier instanceof HTMLLabelElement && carrier.control?.matches(BOX) ? [carrier.control] : [];
  const inner = [...control, ...boxesIn(carrier)];
  const [box, another] = new Set(inner.length === 0 && carrier.matches(BOX) ? [carrier] : inner);
  return box && !another ? keyOf(box) : undefined;
}
