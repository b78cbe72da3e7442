// Records keys. Those that go to a field are for `typing.ts`.

import type { Gesture } from '@engram/protocol';
import { isAssigned } from '../actions/actionability.js';
import { nextTask } from '../changes.js';
import { isHeard } from '../probe/client.js';
import { drawsText } from '../read/editors.js';
import { isControl, isSelect } from '../read/roles.js';
import { contains, focused } from '../tree.js';
import { onKeyInEditor } from './drawn-typing.js';
import { fieldAt, gestureTargetOf } from './event-targets.js';
import { intactFieldsNow } from './intact-fields.js';
import { reportClick } from './pointer.js';
import { report } from './reports.js';
import { focusSpot } from './spots.js';
import { leaveByKey, onKeyInField } from './typing.js';

const NO_KEY = /^(?:Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Fn|Dead|Process|Unidentified)$/;
const BUTTONS =
  'button,summary,input:is([type=submit],[type=button],[type=reset],[type=image],[type=checkbox],[type=radio])';

/** What the pointer or the page last put the focus on, as they will again in a replay. */
let replayedFocus: Element | undefined;

export function noteReplayedFocus(node: Element | undefined): void {
  replayedFocus = node;
}

function chordOf({ key, ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent): string {
  const held = {
    Control: ctrlKey,
    Alt: altKey,
    Meta: metaKey,
    Shift: shiftKey && (key.length > 1 || ctrlKey || metaKey || altKey),
  };
  const modifiers = Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? name : []));
  return [...modifiers, key === ' ' ? 'Space' : key].join('+');
}

/** A key for something that is no control. If Tab or the agent's script took the focus there, the step must do so itself. */
function reportKeyOn(active: Element | undefined, more: Partial<Gesture>, scripted: boolean): void {
  const isReplayed =
    !active || active.matches('html,body') || (!scripted && replayedFocus && contains(active, replayedFocus));
  const element = isReplayed ? undefined : gestureTargetOf(active);
  const spot = isReplayed ? {} : element && focusSpot(element, active);
  const flaw = spot ? undefined : 'it pressed a key on something that has nothing to be known by';
  report('press', element, { ...more, spot, flaw }, scripted);
}

export function onKey(event: KeyboardEvent): void {
  if (NO_KEY.test(event.key ?? 'Unidentified') || event.isComposing) return;
  const [chord, scripted] = [chordOf(event), !event.isTrusted];
  const node = scripted ? event.composedPath()[0] : focused();
  const active = node instanceof Element ? node : undefined;
  const isTab = /^(?:Shift\+)?Tab$/.test(chord);
  const isEditor = active !== undefined && drawsText(active);
  if (isEditor && !scripted && onKeyInEditor(active, chord)) return;
  const field = active && !isEditor ? fieldAt(active) : undefined;
  if (field && !scripted) return void onKeyInField(event, field, chord);
  // A script that imitates typing sends the text with an input event.
  if (field && [...event.key].length === 1) return;
  const control = active && isControl(active) ? active : undefined;
  const more = { values: [chord] };
  if (!scripted) leaveByKey();
  // Each step takes the focus for itself, so Tab is one only where the page has another use for it.
  if (isTab) return void nextTask().then(() => event.defaultPrevented && report('press', control, more));
  // These are recorded from their `change` event.
  if (control && (isSelect(control) || isAssigned(control))) return;
  if (control?.matches('[type=radio]') && chord.startsWith('Arrow')) return;
  const isToggle = control?.matches('[type=checkbox],[type=radio]');
  const clicks =
    chord === 'Space'
      ? control?.matches(BUTTONS)
      : chord === 'Enter' && !isToggle && control?.matches(`${BUTTONS},a[href]`);
  // A replay would click it with the pointer, which is the same only if nothing around it listens for the key.
  if (clicks && !scripted && (isToggle || !isHeard(control as Element, 'keydown keyup keypress', 'near')))
    reportClick(control, intactFieldsNow());
  else if (control)
    report(
      'press',
      chord === 'Escape' && replayedFocus && contains(control, replayedFocus) ? undefined : control,
      { ...more, ...(clicks && intactFieldsNow()) },
      scripted,
    );
  else reportKeyOn(active, more, scripted);
}
