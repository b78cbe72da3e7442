// Many debounced fields hand their value over as they lose the focus, which spares waiting for their timers.
import { forgetReadings } from '../memo.js';
import { targetRole } from '../read/roles.js';
import { isVisible, styleOf } from '../read/visibility.js';
import { recordOf } from '../structure/containers.js';
import { closest, contains, focused } from '../tree.js';
import { wasFilled } from './history.js';

/** Whether the button may be part of a popup, such as suggestions, that closes when the field loses the focus. */
function mayNeedFocusOn(field: Element, button: Element): boolean {
  const isPopup = (at: Element): boolean =>
    !contains(at, field) && (at.matches('[role=listbox],[role=menu]') || /absolute|fixed/.test(styleOf(at).position));
  const record = recordOf(button)?.element;
  return closest(button, isPopup) !== undefined || (record !== undefined && !contains(record, field));
}

/** Moves the focus from a field to the button that is about to be clicked, as the press would. */
export function leaveFieldFor(button: Element): void {
  const field = focused();
  if (!field?.matches('input,textarea') || targetRole(button) !== 'button' || mayNeedFocusOn(field, button)) return;
  (button as HTMLElement).focus({ preventScroll: true });
  forgetReadings();
  if (!isVisible(button)) (field as HTMLElement).focus({ preventScroll: true });
}

/** Some forms check a field only as it is left. A press on their disabled button would leave it too. */
export function leaveFieldToEnable(button: Element): void {
  const field = focused();
  if (field?.matches('input,textarea') && wasFilled(field) && !mayNeedFocusOn(field, button))
    (field as HTMLElement).blur();
}
