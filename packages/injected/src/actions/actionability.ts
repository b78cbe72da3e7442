// Checks that an element can take an action, makes it ready, and arms the guard.

import type {
  Action,
  Actionability,
  Actionable,
  ActionIntent,
  Blocked,
  FieldFacts,
  GestureEnd,
  GestureResult,
  Handle,
  TypedCheck,
} from '@engram/protocol';
import { bareValue, familyOf, nounFor, setsField } from '@engram/protocol';
import { digest, squash } from '@engram/protocol/text';
import { nextFrame, nextTask, runsCallbacks } from '../changes.js';
import { forgetReadings } from '../memo.js';
import { ignoresKeys, markGesture, pendingTimers } from '../probe/client.js';
import { showsChoiceBeside } from '../read/comboboxes.js';
import { decimalMarkFor } from '../read/decimal-mark.js';
import { drawsText, hasEditContext, wholeText } from '../read/editors.js';
import { pageStatus } from '../read/messages.js';
import { formattingIn, typedText } from '../read/rich-text.js';
import { isInput, isSelect, roleOf, targetRole } from '../read/roles.js';
import { holdsTypedSecret, isSecretField } from '../read/secret-fields.js';
import { checkedState, heldValue, isDisabled, isReadOnly } from '../read/state.js';
import { linkUrlOf } from '../read/urls.js';
import { boxOf, isBackdrop, isInert, isVisible, openModal, visibleProxyOf } from '../read/visibility.js';
import { closest, contains, elementAt, focused, lineage, queryAll } from '../tree.js';
import { leaveFieldFor, leaveFieldToEnable } from './blur.js';
import { isGridCell } from './cells.js';
import { arm, disarm, type GuardOptions, gestureEnd, lonePress } from './guard.js';
import {
  afterStep,
  beforeSetting,
  clearedFields,
  forgetFields,
  mayBeEarly,
  noteGesture,
  predatesClick,
} from './history.js';
import { blocked, coverInWords, mayBeMoving, pointFor, pointInView } from './hit-test.js';
import { findPart } from './parts.js';
import { isFading, stopWatchingRedraw, watchRedraw } from './redraw.js';
import { type Aim, aimAt } from './spots.js';
import { isInPostForm } from './submissions.js';
import {
  beforeTyping,
  forgetChangedBy,
  forgetTyped,
  forgetTypedFor,
  mayBeSuggestion,
  noteTyped,
  refuseReplaced,
  takeFieldsToRetype,
  typedValues,
} from './typed-fields.js';

const ASSIGNED_TYPES = /^(?:date|time|datetime-local|month|week|color|range)$/;

interface StepInProgress {
  element: Element;
  handle: Handle;
  action: Action;
  wasCleared: Set<Handle>;
  /** What the typed fields held before it, and which element had the focus. */
  typedBefore: Map<Element, string>;
  hadFocus: Element | null;
  secret?: boolean;
  redraws?: boolean;
}

let current: StepInProgress | undefined;

/** What the action means for this kind of control. */
function methodFor(element: Element, action: Action): Actionable['how'] | Blocked {
  const family = familyOf(roleOf(element));
  const wrongKind = (wanted: string): Blocked =>
    blocked('wrong_kind', `It is a ${nounFor(targetRole(element))}, and ${action} needs ${wanted}.`);
  switch (action) {
    case 'fill':
      if (isAssigned(element)) return 'assign';
      if (
        family === 'textbox' &&
        (element.matches('input,textarea,:read-write,[contenteditable]') || hasEditContext(element))
      )
        return 'type';
      if (family === 'textbox' && element.role === 'group') return 'segments';
      if (isGridCell(element)) return 'cell';
      if (family === 'combobox') return isSelect(element) ? 'choose' : 'dropdown';
      return element.hasAttribute('aria-valuenow') ? 'slide' : wrongKind('a field');
    case 'select':
      if (isSelect(element)) return 'choose';
      if (isAssigned(element)) return 'assign';
      if (element.role === 'group') return 'segments';
      return isInput(element) && element.list ? 'type' : 'dropdown';
    case 'check':
    case 'uncheck': {
      const state = checkedState(element);
      if (state === undefined) return wrongKind('a checkbox, a switch or a radio button');
      if (state === (action === 'check')) return 'done';
      return family === 'radio' && action === 'uncheck'
        ? blocked('wrong_kind', 'A radio button is turned off by choosing another.')
        : 'pointer';
    }
    case 'upload':
      return family === 'file' ? 'files' : 'pointer';
    case 'press':
      return 'keys';
    case 'scroll':
      return 'done';
    default:
      return 'pointer';
  }
}

/** Typing needs no pointer, so only a layer over the whole page blocks it. */
function modalLayerOver(element: Element): Element | undefined {
  const inertLayer = isInert(element) && (openModal() ?? closest(element, '[inert]'));
  if (inertLayer) return inertLayer;
  const hit = elementAt(innerWidth / 2, innerHeight / 2);
  const layer = hit && closest(hit, isBackdrop);
  if (!layer || contains(layer, element)) return undefined;
  const box = boxOf(visibleProxyOf(element) ?? element);
  const onTop = elementAt(box.left + box.width / 2, box.top + box.height / 2);
  const isFloating = lineage(element).some((at) => getComputedStyle(at).position === 'fixed');
  return (onTop ? contains(layer, onTop) : !isFloating) ? layer : undefined;
}

/** Whether the control takes no typing, and has its value set as its picker would. */
export function isAssigned(element: Element): boolean {
  return isInput(element) && ASSIGNED_TYPES.test(element.type);
}

/** The one-character boxes of the code that this one is part of. */
export function boxesAround(field: Element): Element[] | undefined {
  if ((field as HTMLInputElement).maxLength !== 1) return undefined;
  return lineage(field)
    .slice(1, 4)
    .map((at) => queryAll('input[maxlength="1"]', at))
    .find((found) => found.length > 1);
}

function boxesFrom(field: Element): Element[] | undefined {
  const boxes = boxesAround(field);
  return boxes?.slice(boxes.indexOf(field));
}

function takeFocus(element: Element, selectAll: boolean): boolean {
  const holds = (): boolean => contains(element, focused() ?? document.documentElement);
  if (!holds()) (element as HTMLElement).focus();
  if (selectAll && holds() && (element as HTMLInputElement).value !== '' && !drawsText(element)) {
    if (element.matches('input,textarea')) (element as HTMLInputElement).select();
    else getSelection()?.selectAllChildren(element);
  }
  forgetReadings();
  return holds();
}

function fieldFacts(field: Element, boxes?: Element[]): FieldFacts {
  const { maxLength = -1 } = field as HTMLInputElement;
  return {
    secret: isSecretField(field),
    holdsTypedSecret: holdsTypedSecret(field),
    empty: typedText(field) === '',
    multiline: !isInput(field),
    rich: !field.matches('input,textarea'),
    drawn: drawsText(field),
    showsChoice: showsChoiceBeside(field) || undefined,
    maxLength: maxLength < 0 ? undefined : maxLength,
    boxes: boxes?.length,
    ignoresKeys: ignoresKeys(field),
  };
}

async function isMoving(element: Element): Promise<boolean> {
  const place = async (): Promise<string> => {
    await nextFrame();
    return JSON.stringify((visibleProxyOf(element) ?? element).getBoundingClientRect());
  };
  const before = await place();
  const moved = before !== (await place());
  forgetReadings();
  return moved;
}

/** Whether the action may send the fields that were filled. */
function submits(element: Element, action: Action): boolean {
  return (
    action === 'press' ||
    (action === 'click' && ['button', 'link', 'text'].includes(targetRole(element)) && !element.matches('[type=reset]'))
  );
}

/** Whether the gesture must not go ahead with a typed value that the page has replaced. A link only leads elsewhere. */
export function sendsTyped(element: Element, action: Action): boolean {
  if (action === 'press') return isInput(element) && familyOf(roleOf(element)) === 'textbox';
  return submits(element, action) && linkUrlOf(element) === undefined;
}

export async function checkActionability(
  element: Element,
  handle: Handle,
  intent: ActionIntent,
  stillOwned?: () => boolean,
): Promise<Actionability> {
  const { action, motion, resume } = intent;
  const how = methodFor(element, action);
  if (typeof how !== 'string') return how;
  if (!runsCallbacks())
    return blocked('wrong_kind', 'Its frame may run no script, so this driver cannot see where a gesture lands in it.');
  if (!isVisible(element)) return blocked('hidden');
  const timers = pendingTimers();
  // An element that is checked a second time, with no gesture between, has not been acted on.
  const isUntouched = resume || current?.element === element;
  if ((intent.overdue || timers.gestureTimer) && !isUntouched && mayBeEarly(element)) return blocked('busy');
  if (intent.onNewScreen && !isUntouched && predatesClick(element) && (timers.gestureTimer || isFading([element])))
    return blocked('busy');
  // The page may not have processed what was typed, or filtered by it.
  if (timers.debounce && !resume && submits(element, action)) {
    if (action === 'click') leaveFieldFor(element);
    return blocked('busy');
  }
  if (timers.blurTimer && sendsTyped(element, action)) return blocked('busy');
  if (how === 'done') return { how, ...(action !== 'scroll' && { starting: false }) };
  if (action !== 'hover' && isDisabled(element)) {
    if (action === 'click') leaveFieldToEnable(element);
    return blocked('disabled');
  }

  const hadFocus = focused();
  const sends = sendsTyped(element, action);
  // A key leaves the last field now. A press leaves it later, and the guard looks again then.
  if (sends && how === 'keys' && !modalLayerOver(element) && takeFocus(element, false) && pendingTimers().blurTimer)
    return blocked('busy');
  if (sends) forgetTypedFor(element);
  // A replaced field is typed once more, unless the press is under way.
  const replaced = sends && !resume ? takeFieldsToRetype() : [];
  if (replaced.length > 0) return { how: 'done', replaced };
  const refusal = sends && refuseReplaced();
  if (refusal) return refusal;
  const cleared = resume ? [] : clearedFields();
  if (cleared.length > 0 && submits(element, action)) {
    forgetFields(cleared);
    return { how: 'done', cleared };
  }
  const ready: Actionable = { how, ...(action.endsWith('check') && { mixed: checkedState(element) === 'mixed' }) };
  const guard: GuardOptions = { element, kind: 'click', resume, stillOwned, mayLeave: intent.lonePress !== undefined };
  if (sends && hadFocus?.matches('input,textarea,:read-write') && !mayBeSuggestion(element, hadFocus))
    guard.leaves = hadFocus;
  if (how === 'pointer') {
    if (motion !== 'ignore' && (motion === 'watch' || mayBeMoving(element))) {
      const stale = (await isMoving(element)) || !element.isConnected || stillOwned?.() === false;
      if (stale) return blocked('moving');
    }
    const aim: Aim | Blocked =
      (intent.spot && aimAt(element, intent.spot, intent.isHovered)) || pointFor(element, intent.anywhere);
    if ('how' in aim) return aim;
    // A grid that is scrolled gives its nodes to other cells, and until then takes a click for the wrong one.
    if (aim.scrolled && closest(element, '[aria-rowcount],[aria-colcount]')) {
      await nextFrame().then(nextFrame);
      return blocked('moving');
    }
    Object.assign(ready, { point: aim.point, scrolled: aim.scrolled });
    Object.assign(guard, { point: aim.point, part: aim.part });
    guard.kind = action === 'hover' ? 'hover' : action === 'drag' ? 'press' : 'click';
  } else {
    const layer = modalLayerOver(element);
    if (layer) return blocked('covered', coverInWords(layer, element));
  }
  if (how === 'type' || how === 'keys') {
    if (how === 'type') beforeTyping();
    if (intent.spot?.part) guard.group = [findPart(element, intent.spot.part) ?? []].flat();
    const [focus] = guard.group ?? [element];
    if (!focus) return blocked('spotless');
    if (!takeFocus(focus, how === 'type')) return blocked('unfocusable');
    // Some fields are read-only until they have focus, to keep autofill out.
    if (how === 'type' && isReadOnly(element)) return blocked('disabled', 'It is read-only.');
    guard.kind = how === 'type' ? 'text' : 'key';
    if (how === 'type') guard.group = boxesFrom(element);
  }
  if (how === 'assign' && isReadOnly(element)) return blocked('disabled', 'It is read-only.');
  if (familyOf(roleOf(element)) === 'textbox' && !(how === 'dropdown' && isReadOnly(element)))
    ready.field = fieldFacts(element, guard.group);
  if (action !== 'hover' && !element.matches('a[href]:not([href="#"])')) ready.starting = timers.startupTimer === true;
  if (how !== 'type' && action !== 'hover' && isInPostForm(element)) ready.status = pageStatus();
  if (how === 'dropdown' || how === 'slide' || how === 'cell' || how === 'segments') return ready;

  if (setsField(action)) beforeSetting(element, handle, action);
  current = {
    element,
    handle,
    action,
    wasCleared: new Set(cleared),
    typedBefore: typedValues(),
    hadFocus,
    secret: ready.field?.secret,
    redraws: intent.redraws,
  };
  stopWatchingRedraw();
  noteGesture(element, action === 'click' || action === 'press');
  arm(guard);
  return ready;
}

/** Reads what `checkActionability` and `finishGesture` read, and changes nothing. */
export function warmUpActionability(element: Element): void {
  const how = methodFor(element, 'fill');
  pendingTimers();
  isDisabled(element);
  modalLayerOver(element);
  focused();
  if (how === 'type') fieldFacts(element, boxesFrom(element));
  else if (!mayBeMoving(element)) pointInView(element);
  readBack(element, how === 'type' && !drawsText(element) ? 'fill' : 'check');
}

/** Moves to one of a code's boxes, whether or not the page does so itself. */
export function focusBox(first: Element, index: number): void {
  const box = boxesFrom(first)?.[index];
  if (box) takeFocus(box, true);
}

/** All of a field's text, which an editor that draws it has to be asked for. */
export function wholeTextOf(field: Element): string {
  return drawsText(field) ? wholeText(field) : typedText(field);
}

/** `wholeTextOf` has left the caret there in an editor that draws its text. */
export function moveToEnd(field: Element): Promise<void> | undefined {
  if (drawsText(field)) return undefined;
  // A field of a type such as `email` has no selection range, but the document's selection reaches it.
  getSelection()?.modify('move', 'forward', 'documentboundary');
  // An editor learns of its selection from an event.
  return nextFrame();
}

/** For a key that goes wherever the focus is. */
export async function beforeKey(chord: string): Promise<Blocked | undefined> {
  if (/(?:enter|return)$/i.test(chord)) {
    while (pendingTimers().blurTimer) await nextFrame();
    forgetReadings();
    forgetTypedFor(focused() ?? document.body);
    // None is typed again, since that would take the focus from where the key is meant to go.
    takeFieldsToRetype();
    const refusal = refuseReplaced();
    if (refusal) return refusal;
  }
  if (!/tab$/i.test(chord)) forgetTyped();
  markGesture();
  forgetFields();
  stopWatchingRedraw();
  return undefined;
}

/** Disarms the guard without a gesture. */
export function disarmGuard(): void {
  disarm();
  current = undefined;
}

/** Waits for the gesture to end, disarms the guard, and reads what the gesture did. */
export async function finishGesture(end: GestureEnd = 0, check: TypedCheck = 'content'): Promise<GestureResult> {
  const step = current;
  await gestureEnd(end);
  // Frameworks render, and revert what they do not accept, in a task of their own.
  await nextTask();
  if (current !== step) return { gesture: 'unseen' };
  current = undefined;
  const press = lonePress();
  const { element, group, gesture, key } = disarm();
  forgetReadings();
  if (!step || !element) return { gesture };
  if (step.redraws) watchRedraw();
  if (gesture === 'landed' && submits(element, step.action)) forgetFields();
  else afterStep(element, step.wasCleared);
  if (step.action === 'fill' && (gesture === 'landed' || isAssigned(element))) noteTyped(element, step.handle, check);
  else if (gesture === 'landed') {
    if (submits(element, step.action) && key !== 'Tab') forgetTyped();
    else forgetChangedBy(element, step.typedBefore, step.hadFocus);
  }
  return { gesture, press, ...readBack(element, step.action, group, step.secret) };
}

export function readBack(
  element: Element,
  action: Action,
  group: Element[] = [element],
  secret?: boolean,
): Omit<GestureResult, 'gesture'> {
  if (!element.isConnected) return {};
  if (action === 'check' || action === 'uncheck') return { holds: checkedState(element) === (action === 'check') };
  if (action !== 'fill' && action !== 'select') return {};
  const raw = drawsText(element) ? wholeText(element) : group.map(heldValue).join('');
  const value =
    element.matches('input,textarea') || drawsText(element)
      ? raw
      : raw.split('\n').map(squash).filter(Boolean).join('\n');
  return {
    text: {
      exact: digest(value),
      bare: digest(bareValue(value)),
      ...((secret ?? isSecretField(element)) ? {} : { value }),
      ...(formattingIn(element).length > 0 && { isFormatted: true }),
      // Loading a language's formats takes a moment, and only a number like this needs them.
      ...(/\d[.,]\d/.test(value) && { decimal: decimalMarkFor(element) }),
    },
  };
}
