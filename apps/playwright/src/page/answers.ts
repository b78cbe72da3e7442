// Passes on the answers to a script's writes. The page may move on before Playwright can ask the browser for one.
import { intercept } from './intercept.js';
import type { Notify } from './notices.js';

/** An answer that reports a failure is short. */
const MAX_LENGTH = 64 * 1024;
const copies = new WeakMap<Response, Promise<unknown>>();

/** The answers that are being copied, or are on their way to Node. */
const underWay = new Set<Promise<unknown>>();

function track(passing: Promise<unknown> | undefined): void {
  if (!passing) return;
  underWay.add(passing);
  void passing.then(() => underWay.delete(passing));
}

/** Playwright drops the notices of a page that has closed, as a popup may on its answer. */
export function closeAfterCopies(): void {
  const closeWhenPassed = (close: () => unknown): unknown =>
    underWay.size > 0 ? void Promise.all(underWay).then(() => closeWhenPassed(close)) : close();
  if (opener) intercept(window, 'close', closeWhenPassed);
}

/** Gives the response back. A stream of unknown length is left alone, unless it is one JSON value. */
export function copyAnswer(response: Response, notify: Notify): Response {
  const { url, headers } = response;
  const isJson = /[/+]json\b/.test(headers.get('content-type') ?? '');
  const length = Number(headers.get('content-length') ?? (isJson ? 0 : Infinity));
  if (length > MAX_LENGTH) return response;
  const copy = response
    .clone()
    .text()
    .then(
      (text) => pass(url, text, notify),
      () => {},
    );
  copies.set(response, copy);
  track(copy);
  return response;
}

function pass(url: string, text: unknown, notify: Notify): void {
  if (typeof text === 'string' && text.length <= MAX_LENGTH) track(notify({ kind: 'answer', url, text }));
}

/** The page gets a body only once its copy has been passed on. */
export function afterCopy(response: Response, body: Promise<unknown>): Promise<unknown> {
  return copies.get(response) ? Promise.all([body, copies.get(response)]).then(([read]) => read) : body;
}

export function copyAnswerOnLoad(request: XMLHttpRequest, notify: Notify): void {
  const onLoad = (): void => {
    const { responseURL, responseType, response } = request;
    pass(responseURL, responseType === 'json' ? JSON.stringify(response) : response, notify);
  };
  request.addEventListener('load', onLoad, { once: true });
}
