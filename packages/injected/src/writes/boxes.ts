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

export function tickedIn(scope: Element): Element[] {
  return boxesIn(scope).filter((box) => checkedState(box) === true);
}

function isShown(box: Element): boolean {
  return [box, ...labelsOf(box)].some((part) => part.checkVisibility());
}

function stemOf(box: Element): string {
  return box.getAttribute('name')?.replace(/\[.*|\d+/g, '') ?? '';
}

/** The record that a box may select. In a table of settings, each row's box has a name of its own. */
function selectedBy(box: Element): Container | undefined {
  const record = recordOf(box) ?? rowOf(box);
  const neighbours = record ? otherRecords(record.element, 2).flatMap(boxesIn) : [];
  const isListed = neighbours.length === 0 || neighbours.some((other) => stemOf(other) === stemOf(box));
  return isListed && titleOf(record) !== undefined ? record : undefined;
}

/** A record's box is known by the record, since its own label often says only whether it is ticked. */
function identityOf(box: Element): Pick<BoxState, 'key' | 'column'> {
  const record = selectedBy(box);
  const key = shortDigest(`${box.getAttribute('name') ?? ''} ${box.getAttribute('value') ?? ''} ${nameOf(box)}`);
  if (!record) return { key, column: key };
  const column = shortDigest(stemOf(box) || `box ${boxesIn(record.element).indexOf(box)}`);
  return { key: shortDigest(`${column} of ${titleOf(record)}`), column };
}

function stateOf(box: Element): BoxState {
  const title = titleOf(selectedBy(box));
  const checked = checkedState(box) === true;
  if (title === undefined) return { ...identityOf(box), checked, label: `the ${quote(mask(nameOf(box)))} box` };
  const name = box.getAttribute('name');
  return {
    ...identityOf(box),
    checked,
    label: `the ${name ? `${quote(name)} ` : ''}box for ${quote(mask(title))}`,
    record: { ids: checked ? idsOf(box, 'distinctive') : {}, isField: /\d/.test(name ?? '') },
  };
}

export function boxStatesIn(scope: Element): BoxState[] {
  const all = boxesIn(scope);
  const read = all.length > MOST_BOXES ? tickedIn(scope) : all;
  return read.length > MOST_TICKED ? [] : read.filter(isShown).map(stateOf);
}

/** The key of the box that a click on the element toggles: itself, its label's, or the only one of its record. */
export function keyOfBoxAt(element: Element): string | undefined {
  const carrier = closest(element, `${BOX},label`) ?? recordOf(element)?.element ?? element;
  const control = carrier instanceof HTMLLabelElement && carrier.control?.matches(BOX) ? [carrier.control] : [];
  const inner = [...control, ...boxesIn(carrier)];
  const [box, another] = new Set(inner.length === 0 && carrier.matches(BOX) ? [carrier] : inner);
  return box && !another ? identityOf(box).key : undefined;
}
