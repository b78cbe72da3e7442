// Feeds Playwright's request events to a page's `NetworkTracker`.
import type { Call } from '@engram/base';
import type { NetworkRequest, ScriptAuthor } from '@engram/dom';
import { type BaseDriver, describeRequest } from '@engram/dom/driver';
import { TIMEOUTS } from '@engram/protocol';
import type { Frame, Request, Response } from 'playwright-core';

const MAX_KEPT = 200;

/** The request behind a frame's new document. */
export interface CommittedNavigation {
  /** The first request, before any redirect. */
  request: Request;
  isRedirected: boolean;
}

const withoutFragment = (url: string): string => url.split('#')[0] as string;

export class Requests {
  readonly #driver: BaseDriver;
  readonly #idOf: (frame: Frame) => string;
  readonly #open = new WeakMap<Request, { id: string; reported?: NetworkRequest }>();
  /** By frame, the latest request for a document that has not been shown yet. */
  readonly #pendingNavigation = new WeakMap<Frame, Request>();
  readonly #scripted = new Map<string, ScriptAuthor>();
  /** URLs that Playwright has reported, and that the companion script has not. */
  #unclaimed: string[] = [];
  #count = 0;

  constructor(driver: BaseDriver, idOf: (frame: Frame) => string) {
    this.#driver = driver;
    this.#idOf = idOf;
  }

  readonly sent = (request: Request): void => {
    const { network } = this.#driver;
    const [id, type, method, url] = [String(++this.#count), request.resourceType(), request.method(), request.url()];
    const [frame, navigates, before] = [request.frame(), request.isNavigationRequest(), request.redirectedFrom()];
    const isData = type === 'fetch' || type === 'xhr';
    const reported =
      (navigates || isData) && url.startsWith('http')
        ? describeRequest({
            method,
            url,
            navigates,
            scripted: this.#scripted.get(url),
            via: navigates ? 'form' : 'script',
            body: {
              type: request.headers()['content-type'] ?? '',
              bytes: request.postDataBuffer() ?? new Uint8Array(),
            },
            answer: async () =>
              request
                .existingResponse()
                ?.json()
                .catch(() => undefined),
          })
        : undefined;
    this.#scripted.delete(url);
    this.#open.set(request, { id, reported });
    if (reported) this.#driver.emit({ kind: 'request', request: reported });
    if (navigates) this.#pendingNavigation.set(frame, request);
    if (navigates && !before && !frame.parentFrame()) network.startNavigation(this.#idOf(frame));
    network.sent(id, { frameId: this.#idOf(frame), loaderId: id, method, url, type, reported });
    if (before) network.ended(this.#open.get(before)?.id ?? '');
    else if (isData) this.#unclaimed = [...this.#unclaimed, url].slice(-MAX_KEPT);
    network.changed.notify();
  };

  readonly responded = (response: Response): void => {
    const request = response.request();
    const { id = '', reported } = this.#open.get(request) ?? {};
    const [status, headers] = [response.status(), response.headers()];
    // It stays open until the next in its chain is sent, or the page would seem idle in between.
    if (isRedirect(response)) {
      if (reported?.navigates) reported.status = status;
      return;
    }
    for (let link: Request | null = request; link; link = link.redirectedFrom()) {
      const leg = this.#open.get(link)?.reported;
      if (leg) leg.status ??= link.existingResponse()?.status();
    }
    this.#driver.network.responded(id, request.resourceType(), status, (name) => headers[name] ?? '');
  };

  readonly finished = (request: Request): void => {
    const response = request.existingResponse();
    if (!response || !isRedirect(response)) this.#driver.network.ended(this.#open.get(request)?.id ?? '');
  };

  readonly failed = (request: Request): void => {
    const { network } = this.#driver;
    const { id = '', reported } = this.#open.get(request) ?? {};
    const wasAborted = /abort|cancel/i.test(request.failure()?.errorText ?? '');
    if (reported) reported.status ??= wasAborted ? -1 : 0;
    network.ended(id);
    if (this.#pendingNavigation.get(request.frame()) !== request || !wasAborted) return;
    this.#pendingNavigation.delete(request.frame());
    // A response that is not shown is a download, which Playwright announces a moment later.
    const response = request.existingResponse();
    if (response && response.status() !== 204 && response.status() !== 205) this.#driver.downloadRequested();
    network.endNavigation(this.#idOf(request.frame()));
  };

  /** Call when a frame has a new URL. Gives the request for its document, if that is new too. */
  navigated(frame: Frame): CommittedNavigation | undefined {
    const { network } = this.#driver;
    const last = this.#pendingNavigation.get(frame);
    const isShown =
      last && (last.failure() || (last.existingResponse() && withoutFragment(frame.url()) === last.url()));
    if (!last || !isShown) return void network.navigatedWithinDocument(this.#idOf(frame), frame.url());
    this.#pendingNavigation.delete(frame);
    for (const { reported, frameId } of network.requests.values())
      if (reported && (!frame.parentFrame() || frameId === this.#idOf(frame))) reported.status ??= -1;
    network.committed(this.#idOf(frame), this.#open.get(last)?.id ?? '');
    // Playwright says only of the main frame when it has been parsed.
    if (frame.parentFrame()) network.endNavigation(this.#idOf(frame));
    let request = last;
    for (let before = last.redirectedFrom(); before; before = before.redirectedFrom()) request = before;
    return { request, isRedirected: request !== last };
  }

  /** The caller's own script is about to send this. */
  expectScripted(url: string, author: ScriptAuthor): void {
    if (this.#scripted.size > MAX_KEPT) this.#scripted.clear();
    this.#scripted.set(url, author);
  }

  readingBody(url: string): void {
    const { network } = this.#driver;
    for (const [id, { reported }] of network.requests) if (reported?.url === url) network.receiving(id);
  }

  /** Waits until Playwright has reported the requests that the page says it has sent. */
  async awaitReports(call: Call, urls: string[]): Promise<void> {
    if (urls.length === 0) return;
    const unreported = [...urls];
    const claim = (): boolean => {
      for (const url of unreported.splice(0)) {
        const index = this.#unclaimed.indexOf(url);
        if (index < 0) unreported.push(url);
        else this.#unclaimed.splice(index, 1);
      }
      return unreported.length === 0;
    };
    await this.#driver.network.changed.until(call, claim, TIMEOUTS.requestReport);
  }
}

function isRedirect(response: Response): boolean {
  return response.status() >= 300 && response.status() < 400 && 'location' in response.headers();
}
