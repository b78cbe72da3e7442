// Proves that a replay's pointer would land on the very node that the agent's did, and says what the step must store for that.
import { CORNER_OFFSET, familyOf, type Point, type Spot } from '@engram/protocol';
import { DISMISS_LABEL, WRITE_VERB } from '@engram/protocol/words';
import { zoneFor, zonePoint } from '../actions/drops.js';
import { blankSpot, isBlank, pointInView, reaches } from '../actions/hit-test.js';
import { branchOf, describePart, findPart, hasWords, scopeOf, standInARow, traitsOf } from '../actions/parts.js';
import { barePointOf, hasOwnAction, pictureOf, positionIn } from '../actions/spots.js';
import { purposeOf } from '../read/icons.js';
import { looksClickable, nameOf } from '../read/names.js';
import { isControl, roleOf } from '../read/roles.js';
import { boxOf, isBackdrop } from '../read/visibility.js';
import { childrenOf, closest, contains, elementAt, lineage, parentOf } from '../tree.js';
import { isIconSized } from './event-targets.js';

/** The whole of such a control does one thing. A tab or a tree item often has a button of sorts inside. */
const SINGLE_ACTION = /^(?:button|link|menuitem|checkbox|radio|combobox|file)$/;

/** What the node under the pointer and its ancestors were marked with before the page reacted to the hover. */
let unhovered: { node: Element; traits: string[] } | undefined;

export function noteArrival(node: Element): void {
  if (unhovered?.node !== node) unhovered = { node, traits: traitsOf(node, document.documentElement) };
}

/** Whether nothing suggests that `node` does anything other than what `element` does. */
function isOrdinary(element: Element | undefined, node: Element): boolean {
  if (!element)
    return (
      node.matches('html,body') || (isBlank(node) && (isBackdrop(node) || hasWords(node)) && !looksClickable(node))
    );
  const scope = scopeOf(element, node);
  const branch = branchOf(node, scope);
  const isSingle = SINGLE_ACTION.test(familyOf(roleOf(element)));
  const apart = isControl(element) ? branch : [...branch, ...branchOf(element, scope)];
  if (apart.some((at) => (isSingle ? at.matches('[onclick]:not(label)') : looksClickable(at) || purposeOf(at))))
    return false;
  const outermost = branch.findLast((at) => !hasWords(at));
  if (!outermost || isIconSized(scope) || roleOf(node) === 'cell') return true;

  const icon = closest(node, (at) => at.localName === 'svg' && isIconSized(at)) ?? node;
  const pictures = (at: Element): number => childrenOf(parentOf(at) ?? at).filter((each) => !hasWords(each)).length;
  const isAlone = branchOf(icon, parentOf(outermost) ?? scope).every((at) => pictures(at) === 1);
  if (!hasWords(scope)) return isAlone;
  if (isSingle) return true;
  // An icon before a label illustrates it. One after it is more often a button.
  const leads = !outermost.previousElementSibling && !outermost.previousSibling?.textContent?.trim();
  return isAlone && leads && ![WRITE_VERB, DISMISS_LABEL].some((verb) => verb.test(nameOf(outermost)));
}

/** The same for a drop. A replay passes over an optional part if the element has an action of its own. */
function isInZone(element: Element, node: Element): boolean {
  return (contains(zoneFor(element), node) || contains(node, element)) && !hasOwnAction(element, node);
}

/** Whether an exported flow's click would reach the element. A round button has no corner, and a card may have a checkbox there. */
export function takesCornerClick(element: Element): boolean {
  const { left, top } = boxOf(element);
  const hit = elementAt(left + CORNER_OFFSET.x, top + CORNER_OFFSET.y);
  return hit !== null && reaches(hit, element) && isOrdinary(element, hit);
}

function offsetIn(element: Element, { x, y }: Point): Point {
  const { left, top } = boxOf(element);
  return { x: Math.round(x - left), y: Math.round(y - top) };
}

/** What a key's step needs in order to focus a node that is known by `element`. */
export function focusSpot(element: Element, node: Element): Spot | undefined {
  return node === element ? {} : partSpot(element, node, false);
}

function partSpot(element: Element | undefined, node: Element, isOptional: boolean, hit = node): Spot | undefined {
  const lasts = (trait: string): boolean => unhovered?.node !== hit || unhovered.traits.includes(trait);
  const { part, rivals } = describePart(element, node, lasts);
  const isSound =
    findPart(element, part) === node &&
    (!part.place || isOptional || (part.up === 0 && isControl(element as Element)) || standInARow(rivals));
  return isSound ? { part, optional: isOptional || undefined } : undefined;
}

/** One place that the pointer was, read before the page could react. */
export class Landing {
  readonly element: Element | undefined;
  readonly hit: Element;
  readonly #point: Point | undefined;
  /** Where a replay would point with no spot. */
  readonly #usual: Point | undefined;
  /** The same, from the element's corner. */
  readonly offset: Point | undefined;
  readonly #isOrdinary: boolean;
  readonly #boxes: Map<Element, DOMRect>;
  readonly #picture: string | undefined;

  /** `element` is what the step is known by. A script's click has no `point`. */
  constructor(element: Element | undefined, hit: Element, point: Point | undefined, kind: 'press' | 'drop' = 'press') {
    this.element = element;
    this.hit = hit;
    this.#point = point;
    const isDrop = element && kind === 'drop';
    const usual = isDrop ? zonePoint(element) : element ? pointInView(element) : blankSpot()?.point;
    this.#usual = usual instanceof Element ? undefined : usual;
    this.offset = element && this.#usual && offsetIn(element, this.#usual);
    this.#isOrdinary = isDrop ? isInZone(element, hit) : isOrdinary(element, hit);
    this.#boxes = new Map(lineage(hit).map((at) => [at, boxOf(at)]));
    this.#picture = point && hit.matches('canvas,[usemap]') ? pictureOf(elementAt(point.x, point.y) ?? hit) : undefined;
  }

  /** The spot that reaches the same node. It is empty if the usual point does, and `undefined` if none can be stored. */
  spot(): Spot | undefined {
    const { element, hit } = this;
    const usual = this.#usual;
    if (usual && elementAt(usual.x, usual.y) === hit && (this.#isOrdinary || hit === element)) return {};
    if (this.#point && !barePointOf(hit)) return this.spotWithPosition(hit, false);
    // A script can click what no pointer reaches, such as a covered button. The replay then waits for it as usual.
    if (!this.#point && hit === element) return {};
    return partSpot(element, hit, this.#isOrdinary);
  }

  /** The spot that reaches the same place in `surface`, which is the node or one around it. `isCertain`: the page used that place. */
  spotWithPosition(surface: Element, isCertain: boolean, point: Point | undefined = this.#point): Spot | undefined {
    const [box, usual] = [this.#boxes.get(surface), this.#usual];
    if (!point || !box) return isCertain ? undefined : this.spot();
    const isOptional = this.#isOrdinary && (!isCertain || hasWords(surface));
    if (isOptional && usual && Math.hypot(usual.x - point.x, usual.y - point.y) < 1) return {};
    const spot =
      surface === this.element
        ? { optional: isOptional || undefined }
        : partSpot(this.element, surface, isOptional, this.hit);
    return spot && { ...spot, position: positionIn(box, point), picture: this.#picture };
  }
}
