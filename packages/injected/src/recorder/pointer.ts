// Records clicks and drags. A click is reported at the press, since the page may be gone by the release.
import { familyOf, type Gesture, THRESHOLDS } from '@engram/protocol';
import { isAssigned } from '../actions/actionability.js';
import { isBlank } from '../actions/hit-test.js';
import { nextTask } from '../changes.js';
import { isInClickable } from '../match/candidates.js';
import { isControl, isInput, isSelect, roleOf } from '../read/roles.js';
import { checkedState, heldValue, isDisabled, isReadOnly } from '../read/state.js';
import { boxOf } from '../read/visibility.js';
import { closest, contains, focused } from '../tree.js';
import { dropTargetOf, gestureTargetOf, hitOf } from './event-targets.js';
import { hoversBefore } from './hovers.js';
import { intactFieldsNow, trackField } from './intact-fields.js';
import { amend, descriptionOf, emit, isDomUnchanged, report, unsupported } from './reports.js';

/** A press that is released further away is a drag. */
const DRAG_PIXELS = 8;
const SURFACE_PIXELS = 100;

interface RecordedPress {
  gesture: Gesture;
  element: Element | undefined;
  event: MouseEvent;
  box: DOMRect | undefined;
  /** The last thing that the pointer passed over, other than what it is dragging. */
  over?: Element;
}

let press: RecordedPress | undefined;
let previous: RecordedPress | undefined;
let propagatedPress: Event | undefined;
let lastClick: Gesture | undefined;
let scriptedPress: { element: Element; gesture: Gesture } | undefined;
/** The click that opened each input's chooser. It is recorded as the upload, since the input may be hidden or gone. */
export const openers: WeakMap<Element, Gesture> = new WeakMap();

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
  const enters = element && familyOf(roleOf(element)) === 'textbox' && !isReadOnly(element);
  lastClick = report('click', element, { ...more, sort: isPlain ? 'plain' : enters ? 'focus' : undefined }, scripted);
  return lastClick;
}

/** On a bare bar or pad, such as a rating or a seek bar, the position of the click matters, and a replay would click the centre. */
function isSpotOnSurface(element: Element, { clientX, clientY }: MouseEvent): boolean {
  const isUnlabelled = !element.firstElementChild && !element.textContent?.trim() && !element.shadowRoot;
  if (!isUnlabelled || !element.matches('div,span,progress,meter')) return false;
  if (element.matches('[aria-valuenow],[contenteditable],[draggable=true]')) return false;
  const { left, top, width, height } = boxOf(element);
  const isOff = (at: number, size: number): boolean => size > SURFACE_PIXELS && Math.abs(at - size / 2) > size / 10;
  return isControl(element) && (isOff(clientX - left, width) || isOff(clientY - top, height));
}

export function onPress(event: MouseEvent): void {
  const hit = hitOf(event);
  [previous, press] = [press, undefined];
  if (!hit || event.button > 2) return;
  const isOnScrollbar = hit.clientWidth > 0 && hit.scrollHeight > hit.clientHeight && event.offsetX > hit.clientWidth;
  if (isOnScrollbar) return;
  const element = gestureTargetOf(hit);
  const id = hoversBefore(element ?? hit);
  const mayAct = (): boolean =>
    isInClickable(hit) || hit.matches('canvas,object,embed,video,area') || hit.localName.includes('-');
  if (!element && !isBlank(hit) && mayAct())
    return void unsupported(`it clicked a <${hit.localName}> that has nothing to be known by`);
  if (event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
    return void unsupported('it clicked with the middle button, or with a key held down');
  const more = id === undefined ? {} : { id };
  const gesture = event.button === 2 ? element && report('rightClick', element, more) : reportClick(element, more);
  if (!gesture && id !== undefined) emit({ kind: 'cancelled', id });
  press = gesture && { gesture, element, event, box: element && boxOf(element) };
}

/** Listens on the document. A press that the agent's own hit-target check cancels never gets that far. */
export function onPressPropagated(event: Event): void {
  propagatedPress = event;
}

/** By the `click`, the page has handled the blur of the last field, so its value is final. A field that kept the focus is skipped. */
export function onClick({ detail }: MouseEvent): void {
  if (detail > 0 && press?.gesture.action === 'click') amend(press.gesture, intactFieldsNow(focused()));
}

/** A button that says whether it is pressed may be a toggle, or may only mark the chosen one of several. */
function watchToggle({ gesture, element }: RecordedPress): void {
  const before = element?.getAttribute('aria-pressed');
  if (!element || !before || gesture.action !== 'click') return;
  void nextTask().then(() => {
    const now = element.getAttribute('aria-pressed');
    if (now !== before && now !== null) amend(gesture, { action: now === 'true' ? 'check' : 'uncheck' });
  });
}

function draggedElement({ element }: RecordedPress): Element | undefined {
  return element && (closest(element, '[draggable=true],li,tr') ?? element);
}

export function onDragMove(event: MouseEvent): void {
  const source = press && draggedElement(press);
  if (!press || !source) return;
  const isGhost = (under: Element): boolean => contains(source, under) || under.textContent === source.textContent;
  const stack = document.elementsFromPoint(event.clientX, event.clientY);
  const under = stack.find((each) => !isGhost(each));
  // A list that makes room as the pointer moves has the item itself under the pointer at the end.
  const isOwnPlace =
    stack.includes(source) &&
    under !== undefined &&
    contains(under, source) &&
    !/fixed|absolute/.test(getComputedStyle(source).position);
  if (under && !isOwnPlace) press.over = under;
}

export function onDrop(event: MouseEvent): void {
  if (!press) return;
  onDragMove(event);
  const { gesture, over } = press;
  press = undefined;
  const target = over && dropTargetOf(over);
  if (target) amend(gesture, { action: 'drag', sort: undefined, to: descriptionOf(target, 'hover') });
  else if (isDomUnchanged()) emit({ kind: 'cancelled', id: gesture.id });
  else unsupported('it dragged something to a place that has no name');
}

export function onRelease(event: MouseEvent): void {
  if (!press) return;
  const { gesture, element, event: down, box } = press;
  if (propagatedPress !== down && down.defaultPrevented) return void emit({ kind: 'cancelled', id: gesture.id });
  if (element?.hasAttribute('aria-valuenow') && !isInput(element))
    return void nextTask().then(() => amend(gesture, { action: 'fill', values: [heldValue(element)] }));
  const { clientX: x, clientY: y } = event;
  const stayed = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  if (stayed || Math.hypot(x - down.clientX, y - down.clientY) <= DRAG_PIXELS) {
    if (!element || gesture.action !== 'click' || gesture.sort) return void watchToggle(press);
    if (event.timeStamp - down.timeStamp > THRESHOLDS.longPress) unsupported('it pressed and held a control');
    else if (isSpotOnSurface(element, down)) unsupported('it clicked a spot on a bar that has no parts');
    return void watchToggle(press);
  }
  const isSelecting = gesture.sort !== undefined && isDomUnchanged();
  if (isSelecting) emit({ kind: 'cancelled', id: gesture.id });
  else if (element) onDrop(event);
  else unsupported('it dragged something that has no name');
}

export function onDoubleClick(): void {
  if (!press || !previous || press.element !== previous.element || !press.element) return;
  if (press.gesture.action !== 'click' || press.gesture.sort === 'focus') return;
  emit({ kind: 'cancelled', id: press.gesture.id });
  amend(previous.gesture, { action: 'doubleClick' });
}

/** A click that follows a script's press on the same element is the same gesture. */
function cancelScriptedPress(element: Element | undefined): void {
  if (scriptedPress && scriptedPress.element === element)
    emit({ kind: 'cancelled', id: scriptedPress.gesture.id }, true);
  scriptedPress = undefined;
}

/** Some widgets act on the press alone, so a script may send nothing else. */
export function onScriptedPress(_: Event, hit: Element): void {
  const element = gestureTargetOf(hit);
  cancelScriptedPress(element);
  const gesture = element && !isInput(element) ? reportClick(element, {}, true) : undefined;
  scriptedPress = element && gesture && { element, gesture };
}

/** A click, a double click or a context menu that a script dispatched. */
export function onScriptedClick(event: Event, hit: Element): void {
  const element = gestureTargetOf(hit);
  cancelScriptedPress(element);
  if (!element) return void unsupported('its script clicked something that has no name', true);
  if (event.type === 'click') reportClick(element, intactFieldsNow(focused()), true, hit === element && isInput(hit));
  else report(event.type === 'dblclick' ? 'doubleClick' : 'rightClick', element, {}, true);
}

export function forgetPresses(): void {
  press = previous = propagatedPress = lastClick = scriptedPress = undefined;
}

/** The last click made the page open a file chooser. */
export function onChooser(input: Element): void {
  if (lastClick) openers.set(input, lastClick);
}
