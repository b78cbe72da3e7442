// Notes where the page listens for events, which no script can ask afterwards.
import type { ListenerDistance } from '@engram/dom';
import { intercept } from './intercept.js';

/** Frameworks listen for everything on the app's root, which says nothing of any one element. */
const MANY_KINDS = 12;

export interface Listeners {
  distance(element: Element | undefined, events: string[]): ListenerDistance;
  /** Runs Engram's own code, whose listeners do not count. */
  untracked<T>(work: () => T): T;
}

/** `isLate`: the page's scripts have already run, so it may listen anywhere. */
export function watchListeners(isLate: boolean): Listeners {
  const byNode = new WeakMap<object, Set<string>>();
  const anywhere = new Set<string>();
  let isOurs = false;

  intercept<unknown>(EventTarget.prototype, 'addEventListener', (proceed, [type], self) => {
    const owner = self ?? window;
    if (!isOurs && (owner instanceof Node || owner === window)) {
      byNode.set(owner, (byNode.get(owner) ?? new Set<string>()).add(String(type)));
      if (owner !== window) anywhere.add(String(type));
    }
    return proceed();
  });

  const hasListener = (target: EventTarget, events: string[]): boolean =>
    events.some((type) => byNode.get(target)?.has(type) || typeof Reflect.get(target, `on${type}`) === 'function');

  const nearest = (start: Node | null | undefined, events: string[]): Node | null | undefined => {
    let node = start;
    while (node && !hasListener(node, events))
      node = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host;
    return node;
  };
  return {
    distance(element, events) {
      const node = nearest(element, events);
      if (node && node === element) return 'self';
      const isRoot = node === document || node === document.body || node === document.documentElement;
      if (node) return isRoot || (byNode.get(node)?.size ?? 0) > MANY_KINDS ? 'root' : 'near';
      if (isLate && document.scripts.length > 0) return 'root';
      return events.some((type) => anywhere.has(type) || document.querySelector(`[on${type}]`)) ? 'elsewhere' : 'none';
    },
    untracked(work) {
      isOurs = true;
      try {
        return work();
      } finally {
        isOurs = false;
      }
    },
  };
}
