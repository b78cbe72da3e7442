// Queries the probe in the page's own world. DOM events are all that the two worlds share.
import type { TimerWork } from '@engram/protocol';

type PendingTimers = Partial<Record<TimerWork, boolean>>;

let channel = '';
let answer: PendingTimers = {};

function onAnswer(event: Event): void {
  answer = JSON.parse((event as CustomEvent<string>).detail);
}

export function useChannel(name: string): void {
  channel = name;
}

/** Options for a listener of ours. Where the two share a world, the probe does not take it for the page's. */
export function ahead(more?: AddEventListenerOptions): AddEventListenerOptions {
  return { ...more, capture: true, [channel]: true };
}

/** Listens ahead of the page. */
export function listenAhead(types: readonly string[], listener: (event: Event) => void): void {
  for (const type of types) addEventListener(type, listener, ahead());
}

/** Whether it is certain that no listener would get a key that is pressed in the field. */
export function ignoresKeys(field: Element): boolean {
  return !field.dispatchEvent(new Event(`${channel}:keys`, { cancelable: true, composed: true }));
}

/**
 * Whether a listener may get one of these events from the node. A `specific` one is not a framework's, which listens for
 * everything, and a `near` one is also not the whole document's.
 */
export function isHeard(node: Element, types: string, by: 'any' | 'specific' | 'near' = 'any'): boolean {
  return node.dispatchEvent(new CustomEvent(`${channel}:${by}`, { detail: types, cancelable: true, composed: true }));
}

/** Whether the page has attached a shadow root of this kind since the last query. */
export function hasNewRoot(mode: ShadowRootMode): boolean {
  return !dispatchEvent(new Event(`${channel}:${mode}`, { cancelable: true }));
}

export function markGesture(): void {
  dispatchEvent(new Event(`${channel}:gesture`));
}

/** Empty in a document that was loaded before the probe could be. */
export function pendingTimers(): PendingTimers {
  answer = {};
  // `document.open()` may have removed it.
  addEventListener(`${channel}:answer`, onAnswer);
  dispatchEvent(new Event(`${channel}:timers`));
  return answer;
}
