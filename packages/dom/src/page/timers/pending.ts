// Asks the probe in the page's own world. DOM events are all that the two worlds share.
import type { Pending } from './probe.js';

let channel = '';

export function useChannel(name: string): void {
  channel = name;
}

export function markGesture(): void {
  dispatchEvent(new Event(`${channel}:gesture`));
}

/** All zero in a document that was loaded before the probe could be. */
export function pendingTimers(): Pending {
  let pending: Pending = { any: 0, gesture: 0, startup: 0, long: 0 };
  const listen = (event: Event): void => {
    pending = JSON.parse((event as CustomEvent<string>).detail);
  };
  addEventListener(`${channel}:answer`, listen);
  dispatchEvent(new Event(`${channel}:ask`));
  removeEventListener(`${channel}:answer`, listen);
  return pending;
}
