// Notes the requests that scripts send. Playwright reports one late if it has a route, and a socket only if it is new.
import { author } from './authors.js';
import { intercept } from './intercept.js';
import type { Notify } from './notices.js';

const MOST_KEPT = 50;

/** Gives the function that takes the URLs that have been asked for since it was last called. */
export function watchRequests(notify: Notify, isRecorded: () => boolean): () => string[] {
  let sent: string[] = [];
  const note = (given: unknown): void => {
    if (!URL.canParse(String(given), document.baseURI)) return;
    const [url = ''] = new URL(String(given), document.baseURI).href.split('#');
    if (!url.startsWith('http')) return;
    sent = [...sent, url].slice(-MOST_KEPT);
    const by = isRecorded() ? author() : undefined;
    if (by) notify({ kind: 'scriptedRequest', url, author: by });
  };

  intercept(window, 'fetch', (proceed, [input]) => {
    note(input instanceof Request ? input.url : input);
    return proceed();
  });
  const opened = new WeakMap<object, unknown>();
  intercept<object>(XMLHttpRequest.prototype, 'open', (proceed, [, url], request) => {
    opened.set(request, url);
    return proceed();
  });
  intercept<object>(XMLHttpRequest.prototype, 'send', (proceed, _, request) => {
    note(opened.get(request));
    return proceed();
  });
  intercept(globalThis.WebSocket?.prototype, 'send', (proceed) => {
    notify({ kind: 'wrote' });
    return proceed();
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer']) {
    intercept<Response>(Response.prototype, name, (proceed, _, { url, headers }) => {
      if (headers.get('cache-control')?.includes('no-store')) notify({ kind: 'readingBody', url });
      return proceed();
    });
  }
  return () => sent.splice(0);
}
