// Watches the DOM. Observing starts after the page has loaded, or with the first call, so that it loads at full speed.
import { TIMEOUTS } from '@engram/protocol';

/** The one attribute that Engram ever sets. That is no change to the page. */
export const MARK = 'data-engram';

const WATCHED: MutationObserverInit = { subtree: true, childList: true, attributes: true, characterData: true };
/** Attributes that pages animate, and that rarely bring an element or take one away. */
const COSMETIC = /^(?:style|d|transform|points|value|aria-value.*|data-.*)$/;

let observer: MutationObserver | undefined;
let wakers: (() => void)[] = [];
const restyled = new WeakMap<Node, number>();
/** The version at which each subtree was put into the page. */
const added = new WeakMap<Node, number>();

/** The version at which each element last had an attribute set, which may have revealed it. */
const altered = new WeakMap<Node, number>();

/** The version at each gesture in this document. */
const gestures: number[] = [];

const state = {
  /** Rises with every mutation. */
  version: 0,
  /** Rises when elements come or go. */
  structure: 0,
  /** When something last changed that could bring an element. Ticking text does not count. */
  busyAt: 0,
  changedAt: 0,
};

function holdsElement(nodes: NodeList): boolean {
  for (const node of nodes) if (node.nodeType === Node.ELEMENT_NODE) return true;
  return false;
}

function note(records: MutationRecord[]): void {
  if (records.every(({ attributeName }) => attributeName === MARK)) return;
  const now = performance.now();
  state.version++;
  state.changedAt = now;
  for (const { attributeName, target, addedNodes, removedNodes } of records) {
    if (attributeName === 'style') restyled.set(target, now);
    if (attributeName !== null) {
      altered.set(target, state.version);
      if (!COSMETIC.test(attributeName)) state.busyAt = now;
    } else if (holdsElement(addedNodes) || holdsElement(removedNodes)) {
      for (const node of addedNodes) added.set(node, state.version);
      state.structure++;
      state.busyAt = now;
    }
  }
  for (const wake of wakers) wake();
  wakers = [];
}

export function watch(root: Document | ShadowRoot): void {
  if (!observer) {
    observer = new MutationObserver(note);
    state.busyAt = performance.now();
  }
  observer.observe(root, WATCHED);
}

export function changes(): Readonly<typeof state> {
  if (observer) note(observer.takeRecords());
  else watch(document);
  return state;
}

function isMarkedAfter(marks: WeakMap<Node, number>, element: Element, version: number): boolean {
  changes();
  for (let at: Node | undefined = element; at; at = at.parentNode ?? (at as Partial<ShadowRoot>).host)
    if ((marks.get(at) ?? -1) > version) return true;
  return false;
}

/** Whether the element was put into the page after `version`. */
export function cameAfter(element: Element, version: number): boolean {
  return isMarkedAfter(added, element, version);
}

/** Call as a gesture begins, and gives the page's version. */
export function versionAtNewGesture(): number {
  const { version } = changes();
  if (gestures.at(-1) !== version) gestures.push(version);
  return version;
}

/** Numbers the gesture after which the element was put into the page, from 1. It is 0 if the element predates all. */
export function gestureThatBrought(element: Element): number {
  if (!cameAfter(element, gestures[0] ?? Infinity)) return 0;
  return gestures.findLastIndex((version) => cameAfter(element, version)) + 1;
}

/** Whether the element may have been hidden, or not there, at `version`. */
export function mayHaveShownAfter(element: Element, version: number): boolean {
  return [added, altered].some((marks) => isMarkedAfter(marks, element, version));
}

/** Whether a script has written the element's inline style within `ms`, as animations do. */
export function restyledWithin(element: Element, ms: number): boolean {
  return performance.now() - (restyled.get(element) ?? -Infinity) < ms;
}

let hasCallbacks: boolean | undefined;

/** False in the page's own world of a frame that is sandboxed without scripts. No listener or timer runs there. */
export function runsCallbacks(): boolean {
  if (hasCallbacks === undefined) {
    hasCallbacks = false;
    const target = document.createTextNode('');
    target.addEventListener('test', () => {
      hasCallbacks = true;
    });
    target.dispatchEvent(new Event('test'));
  }
  return hasCallbacks;
}

/** Resolves when the page differs from `version`, or after `ms`. */
export function nextChange(version: number, ms: number): Promise<void> {
  if (changes().version !== version || !runsCallbacks()) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      wakers = wakers.filter((other) => other !== wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    wakers.push(wake);
  });
}

let channel: MessageChannel | undefined;
const queued: (() => void)[] = [];

/** Lets the tasks that are already queued run, without the delay of a timer. */
export function nextTask(): Promise<void> {
  if (!runsCallbacks()) return Promise.resolve();
  // The scheduler's task is far cheaper than a message, but not every browser has it.
  if (typeof scheduler === 'object') return scheduler.postTask(() => {});
  channel ??= new MessageChannel();
  channel.port1.onmessage ??= () => queued.shift()?.();
  channel.port2.postMessage(0);
  return new Promise((resolve) => queued.push(resolve));
}

/** The next animation frame. A throttled frame gives none, so a timer stands behind it. */
export function nextFrame(): Promise<void> {
  if (!runsCallbacks()) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, TIMEOUTS.animationFrame);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
