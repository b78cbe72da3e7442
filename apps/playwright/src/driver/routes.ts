// Pauses a page's requests with Playwright's routes, and does with each what the page's gate says.
import { isWrite, type ResponseCopy } from '@engram/dom';
import type { Request, Route } from 'playwright-core';
import { pageOf, type RequestingPage } from './context-requests.js';
import { bodyOf, frameOf } from './describe-request.js';
import { firstRoutesOf } from './first-route.js';
import { despiteFrozenFrames } from './frozen-frames.js';

export class Routes {
  readonly #driver: RequestingPage;
  /** A request that the page's route lets pass comes to the context's too. */
  readonly #seen = new WeakSet<Request>();
  #isRouting = false;
  #applied: Promise<unknown> = Promise.resolve();

  constructor(driver: RequestingPage) {
    this.#driver = driver;
  }

  /**
   * The page's route comes before the caller's own, which may continue a request at once. Only the context's sees a
   * service worker's requests and a popup's first. Resolves once it applies, and never rejects.
   */
  pause(isWanted: boolean): Promise<unknown> {
    if (isWanted === this.#isRouting) return this.#applied;
    this.#isRouting = isWanted;
    const { page } = this.#driver;
    const changes = [page, page.context()].map((scope) =>
      isWanted ? firstRoutesOf(scope).add(this.#handle) : firstRoutesOf(scope).remove(this.#handle),
    );
    this.#applied = despiteFrozenFrames(page, Promise.allSettled(changes));
    return this.#applied;
  }

  /** It fails if the page closes meanwhile. */
  readonly #handle = (route: Route): Promise<void> => this.#decide(route).catch(() => {});

  async #decide(route: Route): Promise<void> {
    const [driver, request] = [this.#driver, route.request()];
    const { gate, page, requests } = driver;
    if (this.#seen.has(request) || pageOf(page.context(), request) !== driver) return route.fallback();
    this.#seen.add(request);
    const navigates = request.isNavigationRequest();
    if (navigates) await gate.whenDecided();

    const write = requests.reportOf(request);
    if (write && isWrite(write)) {
      write.body = bodyOf(request) ?? write.body;
      if (await gate.admits(write)) return route.fallback();
      if (navigates && !frameOf(request)) driver.popupAbandoned();
      return route.abort('aborted');
    }
    const isLink = request.method() === 'GET' && (navigates || request.serviceWorker() !== null);
    const copy = isLink && gate.takeCopy(request.url());
    return copy ? route.fulfill(this.#fulfilment(copy)) : route.fallback();
  }

  /** Playwright does not route the next leg of a redirect, so one that has a copy too is reached by script. */
  #fulfilment({ url, status, headers, body }: ResponseCopy): Parameters<Route['fulfill']>[0] {
    const next = status >= 300 && status < 400 && headers.location && new URL(headers.location, url).href;
    if (!next || !this.#driver.gate.hasCopy(next.split('#')[0] as string))
      return { status, headers, body: Buffer.from(body) };
    return { contentType: 'text/html', body: `<script>location.replace(${JSON.stringify(next)})</script>` };
  }
}
