// The only code that runs in the page's own world. It notes what the page sets up, and changes nothing else.
import { watchListeners } from './listeners.js';
import { watchRoots } from './roots.js';
import { watchTimers } from './timers.js';

export function install(channel: string): void {
  const add = addEventListener.bind(window);
  const listeners = Object.entries({ ...watchTimers(channel), ...watchListeners(channel), ...watchRoots(channel) });
  const listen = (): void => {
    for (const [type, listener] of listeners) add(type, listener, true);
  };
  listen();
  // `document.open()` removes every listener, along with the root element. Adding one again does nothing.
  new MutationObserver(listen).observe(document, { childList: true });
}
