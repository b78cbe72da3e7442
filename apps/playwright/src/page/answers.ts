// Passes on the answers to a script's writes. The page may move on before Playwright can ask the browser for one.
import type { Notify } from './notices.js';

/** An answer that reports a failure is short. */
const MAX_LENGTH = 64 * 1024;
const copies = new WeakMap<Response, Promise<unknown>>();

/** Gives the response back. A stream of unknown length is left alone, unless it is one JSON value. */
export function copyAnswer(response: Response, notify: Notify): Response {
  const { url, headers } = response;
  const isJson = /[/+]json\b/.test(headers.get('content-type') ?? '');
  const length = Number(headers.get('content-length') ?? (isJson ? 0 : Infinity));
  const pass = (text: string): unknown => text.length <= MAX_LENGTH && notify({ kind: 'answer', url, text });
  if (length <= MAX_LENGTH)
    copies.set(
      response,
      response
        .clone()
        .text()
        .then(pass, () => {}),
    );
  return response;
}

/** The page gets a body only once its copy has been passed on. */
export function afterCopy(response: Response, body: Promise<unknown>): Promise<unknown> {
  return copies.get(response) ? Promise.all([body, copies.get(response)]).then(([read]) => read) : body;
}

export function copyAnswerOnLoad(request: XMLHttpRequest, notify: Notify): void {
  const pass = (): void => {
    const { responseURL: url, responseType, response } = request;
    const text: unknown = responseType === 'json' ? JSON.stringify(response) : response;
    if (typeof text === 'string' && text.length <= MAX_LENGTH) notify({ kind: 'answer', url, text });
  };
  request.addEventListener('load', pass, { once: true });
}
