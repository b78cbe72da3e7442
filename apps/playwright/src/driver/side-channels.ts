// Playwright calls that change the site or the login with no page involved. No event reports them, so they are wrapped.
import type { BrowserContext } from 'playwright-core';

type Listener = (why: string) => void;

const READS = /^(?:GET|HEAD|OPTIONS)$/i;

const listenersOf = new WeakMap<BrowserContext, Set<Listener>>();

/** The wrappers stay, since someone else's may have been put around them. */
function wrapCalls(context: BrowserContext): Set<Listener> {
  const listeners = new Set<Listener>();
  const report = (why: string): void => {
    for (const listener of listeners) listener(why);
  };
  // `post`, `put` and the rest all call `fetch`.
  const { request } = context;
  const [fetch, addCookies] = [request.fetch.bind(request), context.addCookies.bind(context)];
  request.fetch = (target, options) => {
    const method = options?.method ?? (typeof target === 'string' ? 'GET' : target.method());
    if (!READS.test(method)) report(`it sent a ${method.toUpperCase()} with Playwright's request API`);
    return fetch(target, options);
  };
  context.addCookies = (cookies) => {
    report('it set a cookie');
    return addCookies(cookies);
  };
  listenersOf.set(context, listeners);
  return listeners;
}

/** `listener` gets a clause about the caller. Returns a function that unsubscribes. */
export function onSideChannel(context: BrowserContext, listener: Listener): () => void {
  const listeners = listenersOf.get(context) ?? wrapCalls(context);
  listeners.add(listener);
  return () => listeners.delete(listener);
}
