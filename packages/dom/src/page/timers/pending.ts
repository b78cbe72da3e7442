// Asks the probe in the page's own world. DOM events are all that the two worlds share.
import type { Pending } from './probe.js';

const NONE: Pending = { any: 0, gesture: 0, startup: 0, typing: 0, long: 0 };

let channel = '';
let answer = NONE;

function hear(event: Event): void {
  answer = JSON.parse((event as CustomEvent<string>).detail);
}

export function useChannel(name: string): void {
  channel = name;
  addEventListener(`${channel}:answer`, hear);
}

export function markGesture(): void {
  dispatchEvent(new Event(`${channel}:gesture`));
}

/** All zero in a document that was loaded before the probe could be. */
export function pendingTimers(): Pending {
  answer = NONE;
  dispatchEvent(new Event(`${channel}:ask`));
  return answer;
}
