// Finds the response status of each document, XHR and fetch request.
import type { NetworkRequest } from '@engram/dom';
import { describeRequest } from '@engram/dom/driver';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { scriptAuthor } from './script-origin.js';

const REPORTED_TYPES = new Set(['XHR', 'Fetch', 'Document', 'Ping']);
const MAX_KEPT = 500;
const NOT_MODIFIED = 304;

export class ResponseStatuses {
  readonly #open = new Map<string, { request: NetworkRequest; loaderId: string }>();
  /** Statuses from the browser process that arrived before a busy renderer had reported the request. */
  readonly #early = new Map<string, number>();
  /** Redirects that the renderer has yet to report. Until it has, a status belongs to a later request in the chain. */
  readonly #unreportedRedirects = new Map<string, number>();

  readonly #described = new Map<string, NetworkRequest>();

  /** A request may be paused before or after it is reported. Both get the same object. */
  describe(session: Session, requestId: string, sent: Protocol.Network.Request, type: string): NetworkRequest {
    const { method, url, headers, postDataEntries = [] } = sent;
    const known = this.#described.get(requestId) ?? this.#open.get(requestId)?.request;
    if (known?.url === url && known.method === method) return known;
    const bytes = Buffer.concat(postDataEntries.map((entry) => Buffer.from(entry.bytes ?? '', 'base64')));
    const contentType = Object.entries(headers).find(([name]) => /^content-type$/i.test(name))?.[1] ?? '';
    const answer = (): Promise<unknown> =>
      session
        .send('Network.getResponseBody', { requestId })
        .then(({ body }) => JSON.parse(body))
        .catch(() => undefined);
    const via = type === 'Document' ? 'form' : type === 'Ping' ? 'beacon' : 'script';
    const body = { type: contentType, bytes };
    const request = describeRequest({ method, url, navigates: type === 'Document', via, body, answer });
    this.#described.set(requestId, request);
    return request;
  }

  listen(session: Session, onRequest: (request: NetworkRequest) => void): void {
    const end = (requestId: string, status: number): void => {
      const request = this.#open.get(requestId)?.request;
      if (request) request.status = status;
      this.#open.delete(requestId);
    };
    const countRedirect = (requestId: string, change: number): void => {
      if (this.#unreportedRedirects.size > MAX_KEPT) this.#unreportedRedirects.clear();
      const count = (this.#unreportedRedirects.get(requestId) ?? 0) + change;
      if (count === 0) this.#unreportedRedirects.delete(requestId);
      else this.#unreportedRedirects.set(requestId, count);
    };
    session.on('Network.requestWillBeSent', ({ requestId, loaderId, type = '', redirectResponse, ...event }) => {
      const { url } = event.request;
      if (event.redirectHasExtraInfo) countRedirect(requestId, -1);
      if (redirectResponse) end(requestId, redirectResponse.status);
      if (!REPORTED_TYPES.has(type) || !url.startsWith('http')) return;
      const scripted = scriptAuthor(event.initiator.stack?.callFrames);
      const request = Object.assign(this.describe(session, requestId, event.request, type), { scripted });
      this.#described.delete(requestId);
      for (const [id] of this.#open) if (this.#open.size > MAX_KEPT) end(id, -1);
      this.#open.set(requestId, { request, loaderId });
      const early = this.#early.get(requestId);
      if (early !== undefined && !redirectResponse) end(requestId, early);
      onRequest(request);
    });
    session.on('Network.responseReceivedExtraInfo', ({ requestId, statusCode }) => {
      if (statusCode === NOT_MODIFIED) return;
      if (statusCode >= 300 && statusCode < 400) return countRedirect(requestId, 1);
      if ((this.#unreportedRedirects.get(requestId) ?? 0) > 0) return;
      if (this.#early.size > MAX_KEPT) this.#early.clear();
      if (this.#open.has(requestId)) end(requestId, statusCode);
      else this.#early.set(requestId, statusCode);
    });
    session.on('Network.responseReceived', ({ requestId, response }) => end(requestId, response.status));
    session.on('Network.loadingFailed', ({ requestId, canceled }) => end(requestId, canceled ? -1 : 0));
    // The old document's requests are dropped with no event.
    session.on('Page.frameNavigated', ({ frame }) => {
      for (const [id, { loaderId }] of frame.parentId ? [] : this.#open) if (loaderId !== frame.loaderId) end(id, -1);
    });
  }
}
