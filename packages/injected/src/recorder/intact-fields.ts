// Which fields still hold what the agent put in them. A replay checks the same fields before it submits them.
import { type Gesture, holdsTyped } from '@engram/protocol';
import { readBack } from '../actions/actionability.js';
import { heldValue } from '../read/state.js';

const MOST_KEPT = 200;

/** By the id of the gesture that set each. */
const fields = new Map<number, { field: Element; holds: () => boolean }>();

/** Call whenever a gesture has set a field. `text` is what a fill or a choice left in it. */
export function trackField({ id, action }: Gesture, field: Element, text: string = heldValue(field)): void {
  const holds = (): boolean => {
    const read = readBack(field, action);
    return read.text ? holdsTyped(text, read.text) : read.holds === true;
  };
  fields.set(id, { field, holds });
  for (const [oldest] of fields) if (fields.size > MOST_KEPT) fields.delete(oldest);
}

/** For a click or a key press: the ids of the gestures whose fields still hold their values. */
export function intactFieldsNow(except?: Element | null): { intactFields: number[] } {
  return { intactFields: [...fields].flatMap(([id, { field, holds }]) => (field !== except && holds() ? id : [])) };
}

export function forgetFields(): void {
  fields.clear();
}
