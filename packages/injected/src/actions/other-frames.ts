// A field may be sent by a gesture in another frame, as an editor in an iframe is by its form's button.
import type { Action, Blocked, Handle } from '@engram/protocol';
import { nextFrame, nextTask } from '../changes.js';
import { handleOf } from '../handles.js';
import { forgetReadings } from '../memo.js';
import { pendingTimers } from '../probe/client.js';
import { closest, focused } from '../tree.js';
import { sendsTyped } from './actionability.js';
import { forgetTypedFor, refuseReplaced, replacedFields, takeFieldsToRetype } from './typed-fields.js';

/** These work on the field that has the focus, and may go once it is left. */
const FIELD_TOOLS = '[role=listbox],[role=option],[role=menu],[role=toolbar]';

/** Takes the focus from the other frames, as the gesture would. Says whether the gesture may send their fields. */
export function leaveOtherFrames(element: Element, action: Action): boolean {
  const isTool = closest(element, FIELD_TOOLS) || (element.closest('li') && !element.closest('button,input'));
  const isFocusElsewhere = !document.hasFocus() || focused()?.matches('iframe,frame');
  if (isFocusElsewhere && !isTool) window.focus();
  return sendsTyped(element, action);
}

async function afterBlur(): Promise<void> {
  await nextTask();
  while (pendingTimers().blurTimer) await nextFrame();
  forgetReadings();
}

/** The fields to type once more, or else the refusal of one that has had its second try. */
export async function checkTypedFields(): Promise<Handle[] | Blocked> {
  await afterBlur();
  const field = document.hasFocus() && focused();
  if (field) forgetTypedFor(field);
  const due = takeFieldsToRetype();
  return due.length > 0 ? due : (refuseReplaced() ?? []);
}

export async function replacedHandles(): Promise<Handle[]> {
  await afterBlur();
  return replacedFields().map(handleOf);
}
