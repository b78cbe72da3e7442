// Finds the wrapped page that each request of a context belongs to.
import type { Write } from '@engram/dom';
import { type OutgoingRequest, ownerOf } from '@engram/dom/driver';
import type { BrowserContext, Frame, Request, Response } from 'playwright-core';
import type { PlaywrightPage } from './page.js';

const wrapped = new WeakMap<BrowserContext, Set<PlaywrightPage>>();
const owners = new WeakMap<Request, PlaywrightPage | undefined>();

/** Playwright throws for a service worker's request, and for a popup's first. */
export function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/** Playwright leaves out files, and has no body for a blob unless the request is routed. */
export function bodyOf(request: Request): Write['body'] {
  const [type = '', bytes] = [request.headers()['content-type'], request.postDataBuffer()];
  return bytes?.length || type === '' ? { type, bytes: bytes ?? new Uint8Array() } : undefined;
}

export function describeRequest(request: Request): OutgoingRequest {
  const [navigates, worker, headers] = [request.isNavigationRequest(), request.serviceWorker(), request.headers()];
  const isBeacon = /^(?:ping|beacon)$/.test(request.resourceType());
  return {
    method: request.method(),
    url: request.url(),
    navigates,
    via: worker ? 'worker' : navigates ? 'form' : isBeacon ? 'beacon' : 'script',
    body: bodyOf(request),
    senderUrl: worker?.url() ?? frameOf(request)?.url() ?? headers.origin ?? headers.referer,
    sender: worker ? 'serviceWorker' : undefined,
    isAuthorized: 'authorization' in headers,
  };
}

export function pageOf(context: BrowserContext, request: Request): PlaywrightPage | undefined {
  if (owners.has(request)) return owners.get(request);
  const [pages, frame, before] = [[...(wrapped.get(context) ?? [])], frameOf(request), request.redirectedFrom()];
  const find = (): PlaywrightPage | undefined =>
    frame ? pages.find(({ page }) => page === frame.page()) : ownerOf(pages, describeRequest(request));
  owners.set(request, before ? pageOf(context, before) : find());
  return owners.get(request);
}

/** Gives a page its requests, with those of its service workers and its new popups. Returns the function that stops. */
export function followRequests(driver: PlaywrightPage): () => void {
  const context = driver.page.context();
  const { requests } = driver;
  const pages = wrapped.get(context) ?? new Set();
  wrapped.set(context, pages.add(driver));
  const ifOwn = (listener: (request: Request) => void) => (request: Request) => {
    if (pageOf(context, request) === driver) listener(request);
  };
  const [sent, finished, failed] = [ifOwn(requests.sent), ifOwn(requests.finished), ifOwn(requests.failed)];
  const responded = (response: Response): void => ifOwn(() => requests.responded(response))(response.request());
  context.on('request', sent).on('response', responded).on('requestfinished', finished).on('requestfailed', failed);
  return () => {
    pages.delete(driver);
    context
      .off('request', sent)
      .off('response', responded)
      .off('requestfinished', finished)
      .off('requestfailed', failed);
  };
}
