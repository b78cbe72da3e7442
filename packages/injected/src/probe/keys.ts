// Notes where the page listens for keys, which no script can ask afterwards.

const KEY_EVENTS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'textInput'];

/** Gives the listener for a query that is dispatched on a field. It cancels the event if no listener would get a key there. */
export function watchKeyListeners(channel: string): Record<string, (event: Event) => void> {
  // Scripts that have already run may listen anywhere.
  if (document.querySelector('script, body *')) return {};
  const { apply, get } = Reflect;
  const listening = new WeakSet<object>();
  const { prototype } = EventTarget;
  prototype.addEventListener = new Proxy(prototype.addEventListener, {
    apply(original, self, args) {
      apply(original, self, args);
      const isEngrams = (): boolean => args[2]?.[channel] === true;
      if (KEY_EVENTS.includes(args[0]) && !isEngrams()) listening.add(self ?? window);
    },
  });

  const mayListen = (target: EventTarget): boolean =>
    listening.has(target) ||
    KEY_EVENTS.some((type) => typeof get(target, `on${type}`) === 'function') ||
    // A closed root's listeners are left out of an event's path.
    (target instanceof Element && target.localName.includes('-') && !target.shadowRoot);
  return {
    [`${channel}:keys`](event) {
      const path = event.composedPath();
      const isPlain = path[0] instanceof HTMLInputElement || path[0] instanceof HTMLTextAreaElement;
      if (isPlain && !path.some(mayListen)) event.preventDefault();
    },
  };
}
