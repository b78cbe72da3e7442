// Which fields still hold what the agent put in them. A replay checks the same fields before it submits them.
import { type Gesture, holdsTyped } from '@engram/protocol';
import { readBack } from '../actions/actionability.js';
import { heldValue } from '../read/state.js';

const MOST_KEPT = 200;

/** By the id of the gesture that set each. */
type Tracked = Map<number, { field: Element; holds: () => boolean }>;

const fields: Tracked = new Map();
/** Kept apart, since the script may be the page's own, whose many assignments must not push out what the agent typed. */
const assigned: Tracked = new Map();

function track(tracked: Tracked, { id, action }: Gesture, field: Element, text: string): void {
  const holds = (): boolean => {
    const read = readBack(field, action);
    return read.text ? holdsTyped(text, read.text) : read.holds === true;
  };
  tracked.set(id, { field, holds });
  for (const [oldest] of tracked) if (tracked.size > MOST_KEPT) tracked.delete(oldest);
}

/** Call whenever a gesture has set a field. `text` is what a fill or a choice left in it. */
export function trackField(gesture: Gesture, field: Element, text: string = heldValue(field)): void {
  track(fields, gesture, field, text);
}

/** Call whenever a script has put text in a field. */
export function trackAssigned(gesture: Gesture, field: Element): void {
  track(assigned, gesture, field, gesture.values?.[0] ?? heldValue(field));
}

/** For a click or a key press: the ids of the gestures whose fields still hold their values. */
export function intactFieldsNow(except?: Element | null): { intactFields: number[] } {
  const all = [...fields, ...assigned];
  return { intactFields: all.flatMap(([id, { field, holds }]) => (field !== except && holds() ? id : [])) };
}

export function forgetFields(): void {
  fields.clear();
  assigned.clear();
}
