// Records clicks and drags. A click is reported at the press, since the page may be gone by the release.
import { type DragState, familyOf, type Gesture, type Point, showsMove, THRESHOLDS } from '@engram/protocol';
import { isAssigned } from '../actions/actionability.js';
import { dragState, dragStateNow } from '../actions/drops.js';
import { isBlank, reaches } from '../actions/hit-test.js';
import { PressWatch } from '../actions/press.js';
import { nextTask } from '../changes.js';
import { isInClickable } from '../match/candidates.js';
import { isHeard } from '../probe/client.js';
import { isControl, isInput, isSelect, roleOf } from '../read/roles.js';
import { checkedState, heldValue, isDisabled, isReadOnly } from '../read/state.js';
import { boxOf } from '../read/visibility.js';
import { closest, contains, focused } from '../tree.js';
import { dropTargetOf, gestureTargetOf, hitOf } from './event-targets.js';
import { hoversBefore } from './hovers.js';
import { intactFieldsNow, trackField } from './intact-fields.js';
import { wasTracked, watchReads } from './position-reads.js';
import {
  hearingOf,
  isField,
  MOVED_ACROSS,
  PRESS_EVENTS,
  proofOf,
  type RecordedClick,
  watchPosition,
} from './proofs.js';
import { amend, descriptionOf, emit, isDomUnchanged, report, unsupported } from './reports.js';
import { Landing } from './spots.js';
import { followToggle, forgetToggle } from './toggles.js';

/** A press that is released further away is a drag. */
const DRAG_PIXELS = 8;

interface RecordedPress extends RecordedClick {
  event: MouseEvent;
  /** What would move if this became a drag, and where that was. */
  source: Element;
  box: DOMRect;
  /** The last thing that the pointer passed over, other than what it is dragging. */
  over?: Element;
  /** The page before it heard the first move. */
  before?: DragState;
  /** What the page does while the left button is down. */
  watch?: PressWatch;
  /** The release did not reach what was pressed. */
  isLone?: boolean;
  /** The browser began a drag of its own, and the page heard that. */
  isLifted?: boolean;
}

let press: RecordedPress | undefined;
let previous: RecordedPress | undefined;
let propagatedPress: Event | undefined;
/** The release of a drag that was left out, since nothing heard it. */
let idleRelease: MouseEvent | undefined;
let lastClick: Gesture | undefined;
let scriptedPress: { element: Element | undefined; gesture: Gesture } | undefined;
/** The click that opened each input's chooser. It is recorded as the upload, since the input may be hidden or gone. */
export const openers: WeakMap<Element, Gesture> = new WeakMap();

const isHeardApart = (node: Element): boolean => isHeard(node, PRESS_EVENTS, 'specific');
const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });

/** Reports a click on an element, as the action that it amounts to. `flipped`: the browser has already toggled a native checkbox. */
export function reportClick(
  element: Element | undefined,
  more: Partial<Gesture>,
  scripted = false,
  flipped = false,
): Gesture | undefined {
  // These are recorded from their `change` event.
  if (element && (isSelect(element) || isAssigned(element) || roleOf(element) === 'file' || isDisabled(element)))
    return undefined;
  const state = element && checkedState(element);
  if (element && state !== undefined && !element.hasAttribute('aria-pressed')) {
    const isOn = familyOf(roleOf(element)) === 'radio' || (state === true) === flipped;
    const gesture = report(isOn ? 'check' : 'uncheck', element, more, scripted);
    trackField(gesture, element);
    return gesture;
  }
  const isPlain = !element || !(isControl(element) || isInClickable(element));
  const enters = isField(element) && !isReadOnly(element);
  lastClick = report('click', element, { ...more, sort: isPlain ? 'plain' : enters ? 'focus' : undefined }, scripted);
  return lastClick;
}

export function onPress(event: PointerEvent): void {
  const hit = hitOf(event);
  refuseLifted();
  press?.watch?.discard();
  [previous, press] = [press, undefined];
  if (event.pointerType !== 'mouse')
    return void unsupported(`it used ${event.pointerType || 'unknown'} input, and a replay has only a mouse`);
  if (!hit) return;
  const isOnScrollbar = hit.clientWidth > 0 && hit.scrollHeight > hit.clientHeight && event.offsetX > hit.clientWidth;
  // The Back and Forward buttons are recorded as the navigations that they cause.
  if (isOnScrollbar || event.button > 2) return;
  if (event.button === 1) return void unsupported('it clicked with the middle button');
  const element = gestureTargetOf(hit);
  const held = (['Alt', 'Control', 'Meta', 'Shift'] as const).filter((key) => event.getModifierState(key));
  const id = hoversBefore(element ?? hit);
  const landing = new Landing(element, hit, pointOf(event));
  const more = { ...(id !== undefined && { id }), ...proofOf(landing), isDown: true };
  // With a key held, a click on a box may tick a whole range, and so is no mere check.
  const gesture =
    event.button === 2 || held.length > 0
      ? report(event.button === 2 ? 'rightClick' : 'click', element, {
          ...more,
          ...(held.length > 0 && { values: held }),
        })
      : reportClick(element, more);
  if (!gesture && id !== undefined) emit({ kind: 'cancelled', id });
  const source = closest(hit, '[draggable=true],li,tr') ?? (element && contains(element, hit) ? element : hit);
  press = gesture && { gesture, landing, event, source, box: boxOf(source) };
  if (!press) return;
  if (event.button === 0) press.watch = new PressWatch(element ?? hit);
  watchPosition(press);
}

/** Said before the release, which no listener hears if the page replaces the node that it is aimed at too. */
export function onMutations(): void {
  if (!press?.watch || press.isLone !== undefined || press.landing.hit.isConnected) return;
  press.isLone = true;
  amend(press.gesture, { lonePress: 'silent' });
}

/** As in a replay, what follows the move of the focus is not put down to the press. */
export function onBlur(): void {
  press?.watch?.stop();
}

/** A control is the same whatever it draws inside. In anything else, a replay holds to the very node. */
const isStillOn = ({ hit, element }: Landing, node: Element | undefined): boolean =>
  node !== undefined &&
  (contains(hit, node) || (element !== undefined && isControl(element) && reaches(node, element)));

/** A press that is `taken` shows by itself that it was the action, and must do so in a replay too. */
function lonePressOf({ isLone, watch }: RecordedPress): Gesture['lonePress'] {
  if (!isLone || !watch) return false;
  const { effect = 'silent' } = watch.report();
  return effect === 'taken' ? false : effect;
}

/** Listens on the document. A press that the agent's own hit-target check cancels never gets that far. */
export function onPressPropagated(event: Event): void {
  propagatedPress = event;
}

/** By the `click`, the page has handled the blur of the last field, so its value is final. A field that kept the focus is skipped. */
export function onClick(event: MouseEvent, hit: Element): void {
  // The browser clicks what holds both ends of a drag, and that may act with no listener.
  if (event.timeStamp === idleRelease?.timeStamp && closest(hit, 'label,a[href],button,summary'))
    unsupported(MOVED_ACROSS);
  if (event.detail === 0 || !press) return;
  const { gesture, landing } = press;
  if (press.isLone && isStillOn(landing, hitOf(event))) amend(gesture, { lonePress: false });
  if (gesture.action === 'click') amend(gesture, intactFieldsNow(focused()));
}

/** The browser aims this event anew, at a whole pixel, which at a shape's edge may be on another node than the press was. */
export function onContextMenu(event: MouseEvent): void {
  if (event.button !== 2 || !press || !isDomUnchanged()) return;
  const { gesture, landing } = press;
  if (hitOf(event) !== landing.hit) amend(gesture, { flaw: 'it clicked on the very edge between two nodes' });
}

/** A button that says whether it is pressed may be a toggle, or may only mark the chosen one of several. */
function watchToggle({ gesture, landing: { element } }: RecordedPress): void {
  const before = element?.getAttribute('aria-pressed');
  if (!element || !before || gesture.action !== 'click' || gesture.values) return;
  void nextTask().then(() => {
    const now = element.getAttribute('aria-pressed');
    if (now !== before && now !== null) amend(gesture, { action: now === 'true' ? 'check' : 'uncheck' });
  });
}

export function onDragStart(_: Event, source: Element): void {
  if (press) press.isLifted = isHeard(source, 'dragstart', 'specific');
}

/** A drag that is let go at once may have no `dragend`, and is still no click. */
function refuseLifted(): void {
  if (press?.isLifted) amend(press.gesture, { isDown: false, heard: 'near', flaw: MOVED_ACROSS });
}

/** Within a pixel of an edge, the event's own hit test may differ from a script's. */
function uncapturedTarget(event: MouseEvent): Element[] {
  const { target } = event;
  const isHit =
    event instanceof PointerEvent && target instanceof Element && !target.hasPointerCapture(event.pointerId);
  return isHit ? [target] : [];
}

/** Says whether the pointer is over something to drop on. */
export function onDragMove(event: MouseEvent): boolean {
  if (!press) return false;
  const { source, landing } = press;
  press.before ??= dragStateNow(landing.element);
  const isCopy = ({ textContent }: Element): boolean =>
    Boolean(textContent?.trim()) && textContent === source.textContent;
  const isGhost = (under: Element): boolean => contains(source, under) || (isCopy(under) && !contains(under, source));
  const stack = document.elementsFromPoint(event.clientX, event.clientY);
  const under = [...uncapturedTarget(event), ...stack].find((each) => !isGhost(each));
  // A list that makes room as the pointer moves has the item itself under the pointer at the end.
  const isOwnPlace =
    stack.includes(source) &&
    under !== undefined &&
    contains(under, source) &&
    !/fixed|absolute/.test(getComputedStyle(source).position);
  if (!under || isOwnPlace) return false;
  press.over = under;
  return true;
}

export function onDrop(event: MouseEvent): void {
  if (!press)
    return void (event.type === 'drop' && unsupported('it dropped something that came from outside the page'));
  const isOver = onDragMove(event);
  press.watch?.discard();
  const { gesture, landing, over, surface, before } = press;
  press = undefined;
  const { hit } = landing;
  if (gesture.values)
    return void amend(gesture, { isDown: false, heard: 'near', flaw: 'it dragged with a key held down' });
  // The browser began a drag of its own, as of a link, and nothing took it.
  const isAbandoned = event.type === 'dragend' && isDomUnchanged() && !isHeard(hit, 'dragend');
  const target = over && !isAbandoned && (isOver || !isDomUnchanged()) ? dropTargetOf(over) : undefined;
  if (!over || !target || !landing.element || gesture.action === 'rightClick') {
    const wasHeard = isAbandoned ? isHeard(hit, 'pointerdown mousedown dragstart', 'specific') : gesture.heard;
    idleRelease = !wasHeard && isDomUnchanged() ? event : undefined;
    if (idleRelease) emit({ kind: 'cancelled', id: gesture.id });
    else amend(gesture, { isDown: false, heard: 'near', flaw: 'it dragged from or to a place that has no name' });
    return;
  }
  const drop = isOver ? new Landing(target, over, pointOf(event), 'drop') : undefined;
  const toSpot = drop ? drop.spot() : {};
  const flaw = toSpot ? undefined : 'it dropped something on a place that has nothing to be known by';
  amend(gesture, { action: 'drag', isDown: false, to: descriptionOf(target, 'hover'), toSpot, flaw });
  void dragState(landing.element).then((now) => before && showsMove(before, now) && amend(gesture, { moves: true }));
  // A page that follows the pointer may act on how far it went, or on which half of an item it ended in.
  const [from, to] = [surface ? undefined : landing, drop].map((each) => each?.spotWithPosition(each.hit, false));
  watchReads(() => drop && wasTracked() && amend(gesture, { spot: from, toSpot: to }));
}

/** Why a press and its release on one element are not the click that a replay would send. */
function flawOfClick({ gesture, landing, event: down, surface }: RecordedPress, up: MouseEvent): string | undefined {
  if (gesture.sort === 'focus') return undefined;
  if (up.timeStamp - down.timeStamp > THRESHOLDS.longPress && gesture.heard) return 'it pressed and held a control';
  const distance = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
  const { hit, element } = landing;
  const end = hitOf(up);
  const isSameNode = end === hit || distance === 0 || !hit.isConnected;
  // A slip from a button's icon to its label is the same click, unless a listener may tell the two apart.
  const isSameControl =
    element && end && isControl(element) && contains(element, end) && ![hit, end].some(isHeardApart);
  const isSlip = distance <= DRAG_PIXELS && (isSameNode || isSameControl);
  const isIdle = isSameNode && !surface && !wasTracked();
  return isSlip || isIdle ? undefined : MOVED_ACROSS;
}

/** Whether a drag did nothing but select text. One that began in a field may overshoot it. */
function onlySelected({ gesture: { sort }, landing: { hit } }: RecordedPress, end: Element): boolean {
  if (!isDomUnchanged()) return false;
  if (sort === 'focus') return isBlank(end) || !isHeard(end, 'pointerup mouseup', 'specific');
  const isUnheard = ![hit, end].some(isHeardApart);
  return sort === 'plain' && !getSelection()?.isCollapsed && isUnheard;
}

export function onRelease(event: MouseEvent): void {
  if (!press) return;
  const { gesture, landing, event: down, box } = press;
  const { element } = landing;
  press.watch?.stop();
  if (propagatedPress !== down && down.defaultPrevented) return void emit({ kind: 'cancelled', id: gesture.id });
  // A slider that takes the focus is set by its value, which holds for any width.
  if (
    element?.matches('[aria-valuenow][tabindex]') &&
    !isInput(element) &&
    gesture.action === 'click' &&
    !gesture.values
  )
    return void nextTask().then(() => amend(gesture, { action: 'fill', isDown: false, values: [heldValue(element)] }));
  const { x, y } = pointOf(event);
  const stayed = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const hasMoved = Math.hypot(x - down.clientX, y - down.clientY) > DRAG_PIXELS;
  const end = hitOf(event) ?? landing.hit;
  gesture.heard ??= hearingOf(end);
  const isSelection = hasMoved && (gesture.sort !== 'focus' || !stayed) && onlySelected(press, end);
  if (isSelection) return void emit({ kind: 'cancelled', id: gesture.id });
  if (hasMoved && !stayed) return void onDrop(event);
  refuseLifted();
  press.hasMoved = hasMoved;
  if (x !== down.clientX || y !== down.clientY) press.slippedTo = { x, y };
  press.isLone = !landing.hit.isConnected || !isStillOn(landing, end);
  amend(gesture, { isDown: false, flaw: flawOfClick(press, event), lonePress: lonePressOf(press) });
  void followToggle(gesture, element);
  watchToggle(press);
}

export function onDoubleClick(_: Event, hit: Element): void {
  if (!press || press.gesture.sort === 'focus') return;
  // The first click may give the node another role or name, as when it selects a file.
  const isSame = previous?.landing.hit === press.landing.hit || previous?.landing.element === press.landing.element;
  if (
    previous?.gesture.action === 'click' &&
    isSame &&
    String(previous.gesture.values) === String(press.gesture.values)
  ) {
    emit({ kind: 'cancelled', id: press.gesture.id });
    amend(previous.gesture, { action: 'doubleClick' });
    press = previous;
    watchPosition(press);
  } else if (isHeard(hit, 'dblclick', 'specific'))
    unsupported('it double-clicked a toggle, or something that the first click had replaced');
}

/** A click that follows a script's press on the same element is the same gesture. */
function cancelScriptedPress(element: Element | undefined): void {
  if (scriptedPress && scriptedPress.element === element)
    emit({ kind: 'cancelled', id: scriptedPress.gesture.id }, true);
  scriptedPress = undefined;
}

function scriptedLanding(event: MouseEvent, hit: Element): Landing {
  const element = gestureTargetOf(hit);
  cancelScriptedPress(element);
  return new Landing(element, hit, event.clientX || event.clientY ? pointOf(event) : undefined);
}

/** Some widgets act on the press alone, so a script may send nothing else. */
export function onScriptedPress(event: MouseEvent, hit: Element): void {
  const landing = scriptedLanding(event, hit);
  const { element } = landing;
  const gesture = element && isInput(element) ? undefined : reportClick(element, proofOf(landing), true);
  scriptedPress = gesture && { element, gesture };
}

/** A click, a double click or a context menu that a script dispatched. */
export function onScriptedClick(event: MouseEvent, hit: Element): void {
  const landing = scriptedLanding(event, hit);
  const { element } = landing;
  const proof = proofOf(landing);
  const gesture =
    event.type === 'click'
      ? reportClick(element, { ...proof, ...intactFieldsNow(focused()) }, true, hit === element && isInput(hit))
      : report(event.type === 'dblclick' ? 'doubleClick' : 'rightClick', element, proof, true);
  if (!gesture) return;
  void followToggle(gesture, element);
  if (!(element && isControl(element))) watchPosition({ gesture, landing });
}

export function forgetPresses(): void {
  press?.watch?.discard();
  forgetToggle();
  press = previous = propagatedPress = idleRelease = lastClick = scriptedPress = undefined;
}

/** The last click made the page open a file chooser. */
export function onChooser(input: Element): void {
  if (lastClick) openers.set(input, lastClick);
}
