// Notes the requests that scripts send. Playwright reports one late if it has a route, and a socket only if it is new.
import { afterCopy, copyAnswer, copyAnswerOnLoad } from './answers.js';
import { author } from './authors.js';
import { intercept } from './intercept.js';
import type { Notify } from './notices.js';

const MOST_KEPT = 50;

const isRead = (method: unknown): boolean => /^(?:GET|HEAD)$/i.test(String(method));

export interface WatchedRequests {
  /** Takes the URLs that have been asked for since it was last called. */
  take(): string[];
  /** From now on, scripts send nothing. */
  mute(): void;
}

export function watchRequests(notify: Notify, isRecorded: () => boolean): WatchedRequests {
  let isMuted = false;
  let sent: string[] = [];
  const note = (given: unknown): void => {
    if (!URL.canParse(String(given), document.baseURI)) return;
    const [url = ''] = new URL(String(given), document.baseURI).href.split('#');
    if (!url.startsWith('http')) return;
    sent = [...sent, url].slice(-MOST_KEPT);
    const by = isRecorded() ? author() : undefined;
    if (by) notify({ kind: 'scriptedRequest', url, author: by });
  };

  intercept(window, 'fetch', (proceed, [input, init]) => {
    if (isMuted) return new Promise(() => {});
    note(input instanceof Request ? input.url : input);
    const method = (init as RequestInit | undefined)?.method ?? (input instanceof Request ? input.method : 'GET');
    const reply = proceed() as Promise<Response>;
    return isRead(method) ? reply : reply.then((response) => copyAnswer(response, notify));
  });
  const opened = new WeakMap<object, unknown>();
  intercept<XMLHttpRequest>(XMLHttpRequest.prototype, 'open', (proceed, [method, url], request) => {
    opened.set(request, url);
    if (!isRead(method)) copyAnswerOnLoad(request, notify);
    return proceed();
  });
  intercept<object>(XMLHttpRequest.prototype, 'send', (proceed, _, request) => {
    if (isMuted) return undefined;
    note(opened.get(request));
    return proceed();
  });
  intercept(Navigator.prototype, 'sendBeacon', (proceed, [url]) => {
    if (isMuted) return true;
    note(url);
    return proceed();
  });
  intercept<WebSocket>(globalThis.WebSocket?.prototype, 'send', (proceed, [data], { url }) => {
    notify({ kind: 'message', via: 'websocket', url, text: typeof data === 'string' ? data : undefined });
    return proceed();
  });
  watchSharedWorkers(notify);
  for (const name of ['json', 'text', 'blob', 'arrayBuffer']) {
    intercept<Response>(Response.prototype, name, (proceed, _, response) => {
      const { url, headers } = response;
      if (headers.get('cache-control')?.includes('no-store')) notify({ kind: 'readingBody', url });
      return afterCopy(response, proceed() as Promise<unknown>);
    });
  }
  return { take: () => sent.splice(0), mute: () => (isMuted = true) };
}

function watchSharedWorkers(notify: Notify): void {
  if (!globalThis.SharedWorker) return;
  globalThis.SharedWorker = new Proxy(SharedWorker, {
    construct(original, args, target) {
      const worker: SharedWorker = Reflect.construct(original, args, target);
      const url = new URL(args[0], document.baseURI).href;
      intercept(worker.port, 'postMessage', (proceed) => {
        notify({ kind: 'message', via: 'worker', url });
        return proceed();
      });
      return worker;
    },
  });
}
