// Feeds Playwright's request events to a page's `NetworkTracker`.
import { isUtf8 } from 'node:buffer';
import type { Call } from '@engram/base';
import type { NetworkRequest, ResponseCopy, ScriptAuthor } from '@engram/dom';
import { type BaseDriver, isSafeMethod } from '@engram/dom/driver';
import { TIMEOUTS } from '@engram/protocol';
import type { Frame, Request, Response } from 'playwright-core';
import { describeRequest, frameOf } from './describe-request.js';

const MAX_KEPT = 200;
const DATA_TYPE = /^(?:fetch|xhr|ping|beacon)$/;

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
  /** By URL, what takes the companion script's copy of the answer to a write. */
  readonly #awaitedAnswers = new Map<string, (body: Buffer) => void>();
  #count = 0;

  constructor(driver: BaseDriver, idOf: (frame: Frame) => string) {
    this.#driver = driver;
    this.#idOf = idOf;
  }

  readonly sent = (request: Request): void => {
    const { network, reporter } = this.#driver;
    const [id, type, method, url] = [String(++this.#count), request.resourceType(), request.method(), request.url()];
    const [frame, navigates, before] = [frameOf(request), request.isNavigationRequest(), request.redirectedFrom()];
    // No step waits for a worker's reads.
    if (request.serviceWorker() && isSafeMethod(method) && !before) return;
    const [isData, frameId] = [DATA_TYPE.test(type), frame && this.#idOf(frame)];
    const known = {
      frameId,
      scripted: this.#scripted.get(url),
      redirectedFrom: before ? this.reportOf(before) : undefined,
    };
    const reported =
      (navigates || isData) && url.startsWith('http')
        ? reporter.report({ ...describeRequest(request), ...known, response: () => this.#copyOf(request) })
        : undefined;
    this.#scripted.delete(url);
    this.#open.set(request, { id, reported });
    if (navigates && frame) this.#pendingNavigation.set(frame, request);
    if (navigates && !before && frameId === network.mainFrameId) network.startNavigation(frameId);
    network.sent(id, { frameId, loaderId: id, method, url, type, reported });
    if (before) network.ended(this.#open.get(before)?.id ?? '');
    else if (isData) this.#unclaimed = [...this.#unclaimed, url].slice(-MAX_KEPT);
    network.changed.notify();
  };

  /** What listeners were given of a request. */
  reportOf(request: Request): NetworkRequest | undefined {
    return this.#open.get(request)?.reported;
  }

  readonly responded = (response: Response): void => {
    const request = response.request();
    const { id = '', reported } = this.#open.get(request) ?? {};
    const [status, headers] = [response.status(), response.headers()];
    // It stays open until the next in its chain is sent, or the page would seem idle in between.
    if (isRedirect(response)) {
      if (reported?.navigates) this.#driver.reporter.answered(reported, status);
      return;
    }
    for (let link: Request | null = request; link; link = link.redirectedFrom()) {
      this.#end(this.reportOf(link), link.existingResponse()?.status());
    }
    const header = (name: string): string => headers[name] ?? '';
    if (reported) this.#driver.reporter.responded(reported, status, header);
    this.#driver.network.responded(id, request.resourceType(), status, header);
  };

  readonly finished = (request: Request): void => {
    const response = request.existingResponse();
    if (!response || !isRedirect(response)) this.#driver.network.ended(this.#open.get(request)?.id ?? '');
  };

  readonly failed = (request: Request): void => {
    const { network } = this.#driver;
    const { id = '', reported } = this.#open.get(request) ?? {};
    const wasAborted = /abort|cancel/i.test(request.failure()?.errorText ?? '');
    this.#end(reported, wasAborted ? -1 : 0);
    network.ended(id);
    const frame = frameOf(request);
    if (!frame || this.#pendingNavigation.get(frame) !== request || !wasAborted) return;
    this.#pendingNavigation.delete(frame);
    // A response that is not shown is a download, which Playwright announces a moment later.
    const response = request.existingResponse();
    if (response && response.status() !== 204 && response.status() !== 205) this.#driver.downloadRequested();
    network.endNavigation(this.#idOf(frame));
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
      if (!frame.parentFrame() || frameId === this.#idOf(frame)) this.#end(reported, -1);
    this.#driver.committed(this.#idOf(frame), this.#open.get(last)?.id ?? '');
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

  keepAnswer(url: string, text: string): void {
    this.#awaitedAnswers.get(url)?.(Buffer.from(text));
    this.#awaitedAnswers.delete(url);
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

  /** The browser drops a body with its document, so the companion script's copy of a write's answer may be the only one. */
  #copyOf(request: Request): Promise<ResponseCopy | undefined> {
    if (isSafeMethod(request.method()) || request.isNavigationRequest()) return copyOf(request);
    const url = request.url();
    if (this.#awaitedAnswers.size > MAX_KEPT) this.#awaitedAnswers.clear();
    // Two writes to one URL may be answered in either order.
    const isAmbiguous = [...this.#driver.network.requests.values()].some(({ reported }) => reported?.url === url);
    this.#awaitedAnswers.delete(url);
    if (isAmbiguous) return copyOf(request);
    const copied = new Promise<Buffer>((resolve) => this.#awaitedAnswers.set(url, resolve));
    return copyOf(request, (response) => Promise.any([response.body(), copied]));
  }

  #end(reported: NetworkRequest | undefined, status: number | undefined): void {
    if (reported && reported.status === undefined && status !== undefined)
      this.#driver.reporter.answered(reported, status);
  }
}

async function copyOf(
  request: Request,
  bodyOf = (response: Response): Promise<Buffer> => response.body(),
): Promise<ResponseCopy | undefined> {
  const response = await request.response();
  if (!response) return undefined;
  const copy = { url: request.url(), status: response.status(), headers: { ...response.headers() } };
  if (isRedirect(response) || copy.status === 204) return { ...copy, body: new Uint8Array() };
  const body = await bodyOf(response);
  // Chromium has decoded text, whatever its charset was.
  const [type = ''] = copy.headers['content-type']?.split(';') ?? [];
  if (type.startsWith('text/') && isUtf8(body)) copy.headers['content-type'] = `${type}; charset=utf-8`;
  return { ...copy, body };
}

function isRedirect(response: Response): boolean {
  return response.status() >= 300 && response.status() < 400 && 'location' in response.headers();
}
