// Pauses one session's requests, and does with each what its page's gate says.
import { isWrite } from '@engram/dom';
import { isSafeMethod } from '@engram/dom/driver';
import type { Protocol } from 'devtools-protocol';
import { copyOfPaused } from './bodies.js';
import { type CdpRequests, DATA_TYPES, type RequestSource } from './requests.js';

/** A pattern cannot name a method, so reads are paused too. A password is asked for only on a request that was paused. */
const SCOPES = {
  data: { patterns: DATA_TYPES.map((resourceType) => ({ resourceType })) },
  all: { handleAuthRequests: true },
} satisfies Record<string, Protocol.Fetch.EnableRequest>;

export type PauseScope = keyof typeof SCOPES | 'none';

interface PausedPage {
  readonly isOffline: boolean;
  readonly isRecording: boolean;
  readonly isPopup: boolean;
}

export class PausedRequests {
  readonly #page: PausedPage | undefined;
  readonly #source: RequestSource;
  readonly #requests: CdpRequests;
  /** The requests that were answered from a copy. */
  readonly #copied = new Set<string>();
  #scope: PauseScope = 'none';
  #applied: Promise<unknown> = Promise.resolve();

  /** The requests of a page that `isOffline` are left to another listener. */
  constructor(source: RequestSource, requests: CdpRequests, page?: PausedPage) {
    this.#page = page;
    this.#source = source;
    this.#requests = requests;
    source.session.on('Fetch.requestPaused', (event) => page?.isOffline || this.#decide(event));
  }

  /** Resolves once it applies. It never rejects. */
  pause(scope: PauseScope): Promise<unknown> {
    const { session } = this.#source;
    if (scope === this.#scope) return this.#applied;
    this.#scope = scope;
    this.#applied =
      scope === 'none' ? session.sendMayFail('Fetch.disable') : session.sendMayFail('Fetch.enable', SCOPES[scope]);
    return this.#applied;
  }

  async #decide(event: Protocol.Fetch.RequestPausedEvent): Promise<unknown> {
    const { session } = this.#source;
    const { requestId, request, redirectedRequestId } = event;
    if (event.responseStatusCode ?? event.responseErrorReason) return this.#keepAnswer(event);
    if (isSafeMethod(request.method)) return this.#answerRead(event);
    // Until an agent's gesture is known, its write would pass for the step before's, or for part of loading.
    if (this.#page?.isRecording) await this.#requests.whenReported(event);
    // A redirect repeats a write that has been released.
    const exchange = redirectedRequestId ? undefined : this.#requests.paused(this.#source, event);
    if (event.resourceType === 'Document') await exchange?.page.gate.whenDecided();
    if (exchange && isWrite(exchange.request) && !(await exchange.page.gate.admits(exchange.request)))
      return session.sendMayFail('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    const interceptResponse =
      this.#page?.isPopup && exchange && isWrite(exchange.request) && exchange.request.via === 'script';
    return session.sendMayFail('Fetch.continueRequest', { requestId, ...(interceptResponse && { interceptResponse }) });
  }

  /** A popup may close itself on an answer, whose body goes with it. So that is read before the popup has it. */
  async #keepAnswer(event: Protocol.Fetch.RequestPausedEvent): Promise<unknown> {
    const { session } = this.#source;
    const copy = await copyOfPaused(session, event);
    if (copy) this.#requests.finished(event.networkId, copy);
    return session.sendMayFail('Fetch.continueResponse', { requestId: event.requestId });
  }

  async #answerRead({
    requestId,
    request,
    resourceType,
    redirectedRequestId,
  }: Protocol.Fetch.RequestPausedEvent): Promise<unknown> {
    const { session, worker } = this.#source;
    const gate = this.#requests.pageFor(this.#source, request)?.gate;
    if (resourceType === 'Document') await gate?.whenDecided();
    // A service worker may be passing a navigation on. Where the server redirects to, it wants to be asked afresh.
    const isLink = request.method === 'GET' && (resourceType === 'Document' || worker !== undefined);
    const copy =
      isLink && (!redirectedRequestId || this.#copied.has(redirectedRequestId)) && gate?.takeCopy(request.url);
    if (!copy) return session.sendMayFail('Fetch.continueRequest', { requestId });
    this.#copied.add(requestId);
    return session.sendMayFail('Fetch.fulfillRequest', {
      requestId,
      responseCode: copy.status,
      // The protocol joins the values of a repeated header with line breaks.
      responseHeaders: Object.entries(copy.headers).flatMap(([name, all]) =>
        all.split('\n').map((value) => ({ name, value })),
      ),
      body: Buffer.from(copy.body).toString('base64'),
    });
  }
}
