// Finds the wrapped page that each request of a context belongs to.
import { type BaseDriver, ownerOf } from '@engram/dom/driver';
import type { BrowserContext, Page, Request, Response } from 'playwright-core';
import { describeRequest, frameOf } from './describe-request.js';
import type { Requests } from './requests.js';

export type RequestingPage = BaseDriver & { page: Page; requests: Requests; frameUrls: string[] };

const wrapped = new WeakMap<BrowserContext, Set<RequestingPage>>();
const owners = new WeakMap<Request, RequestingPage | undefined>();

export function pageOf(context: BrowserContext, request: Request): RequestingPage | undefined {
  if (owners.has(request)) return owners.get(request);
  const [pages, frame, before] = [[...(wrapped.get(context) ?? [])], frameOf(request), request.redirectedFrom()];
  const find = (): RequestingPage | undefined =>
    frame ? pages.find(({ page }) => page === frame.page()) : ownerOf(pages, describeRequest(request));
  owners.set(request, before ? pageOf(context, before) : find());
  return owners.get(request);
}

/** Gives a page its requests, with those of its service workers and its new popups. Returns the function that stops. */
export function followRequests(driver: RequestingPage): () => void {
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
