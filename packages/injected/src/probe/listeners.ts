// Notes where the page listens for events, which no script can ask afterwards.

const KEY_EVENTS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'textInput'];
/** A framework listens for everything on the app's root, which says nothing of any one element. */
const MANY_KINDS = 40;

/** Gives the listeners for queries that are dispatched on an element. Each is cancelled if no listener would get the event there. */
export function watchListeners(channel: string): Record<string, (event: Event) => void> {
  // Scripts that have already run may listen anywhere.
  if (document.querySelector('script, body *')) return {};
  const { apply, get } = Reflect;
  const listening = new WeakMap<object, Set<string>>();
  const { prototype } = EventTarget;
  prototype.addEventListener = new Proxy(prototype.addEventListener, {
    apply(original, self, args) {
      apply(original, self, args);
      const target = self ?? window;
      if (args[2]?.[channel] !== true) listening.set(target, (listening.get(target) ?? new Set<string>()).add(args[0]));
    },
  });

  const mayListen = (target: EventTarget, types: string[]): boolean =>
    types.some((type) => listening.get(target)?.has(type) || typeof get(target, `on${type}`) === 'function') ||
    // A closed root's listeners are left out of an event's path.
    (target instanceof Element && target.localName.includes('-') && !target.shadowRoot);
  const answer = (
    event: Event,
    path: EventTarget[],
    types = (event as CustomEvent<string>).detail.split(' '),
  ): void => {
    if (!path.some((target) => mayListen(target, types))) event.preventDefault();
  };
  const isSpecific = (target: EventTarget): boolean => (listening.get(target)?.size ?? 0) < MANY_KINDS;
  const isNear = (target: EventTarget): boolean =>
    target instanceof Node && target !== document && target !== document.body && isSpecific(target);
  return {
    [`${channel}:keys`](event) {
      const path = event.composedPath();
      if (path[0] instanceof HTMLInputElement || path[0] instanceof HTMLTextAreaElement)
        answer(event, path, KEY_EVENTS);
    },
    [`${channel}:any`]: (event) => answer(event, event.composedPath()),
    [`${channel}:specific`]: (event) => answer(event, event.composedPath().filter(isSpecific)),
    [`${channel}:near`]: (event) => answer(event, event.composedPath().filter(isNear)),
  };
}
