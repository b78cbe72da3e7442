// Whether the last gesture has left a dialog of the page's own open.
import type { Handle } from '@engram/protocol';
import { isOfThisDocument, lastNodeOf } from '../handles.js';
import { DIALOG, hasVisibleBox, isBackdrop, openModal } from '../read/visibility.js';
import { closest, contains, elementAt, focused, queryAll } from '../tree.js';
import { cameSinceGesture } from './history.js';

/** `actedOn` is the gesture's element, or the frame that holds it. It could not have been reached behind a modal layer. */
export function raisedDialog(actedOn: Handle | null): boolean {
  if (actedOn !== null && !isOfThisDocument(actedOn)) return false;
  const element = actedOn === null ? undefined : lastNodeOf(actedOn);
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  // An app's own frame may be such a layer too, and stays when a step takes its element away.
  const layer = middle && closest(middle, (at) => isBackdrop(at) && (element?.isConnected || cameSinceGesture(at)));
  const isNew = (dialog: Element): boolean =>
    hasVisibleBox(dialog) &&
    (cameSinceGesture(dialog) || dialog.matches('[role=alertdialog]') || contains(dialog, focused() ?? document.body));
  return [openModal(), layer, ...queryAll(`${DIALOG},:popover-open`).filter(isNew)].some(
    (dialog) => dialog && !(element && contains(dialog, element)),
  );
}
