// Finds the response status of each request.
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

/** Takes a request's status: 0 if it failed, and -1 if the page left or cancelled it. */
export type StatusListener = (status: number) => void;

const MAX_KEPT = 500;
const NOT_MODIFIED = 304;

export class ResponseStatuses {
  readonly #open = new Map<string, { onStatus: StatusListener; loaderId: string }>();
  /** Statuses from the browser process that arrived before a busy renderer had reported the request. */
  readonly #early = new Map<string, number>();
  /** Redirects that the renderer has yet to report. Until it has, a status belongs to a later request in the chain. */
  readonly #unreportedRedirects = new Map<string, number>();

  /** `onRequest` is called for each leg of a redirect, and gives a listener if it wants that leg's status. */
  listen(
    session: Session,
    onRequest: (event: Protocol.Network.RequestWillBeSentEvent) => StatusListener | undefined,
  ): void {
    const end = (requestId: string, status: number): void => {
      this.#open.get(requestId)?.onStatus(status);
      this.#open.delete(requestId);
    };
    const countRedirect = (requestId: string, change: number): void => {
      if (this.#unreportedRedirects.size > MAX_KEPT) this.#unreportedRedirects.clear();
      const count = (this.#unreportedRedirects.get(requestId) ?? 0) + change;
      if (count === 0) this.#unreportedRedirects.delete(requestId);
      else this.#unreportedRedirects.set(requestId, count);
    };
    session.on('Network.requestWillBeSent', (event) => {
      const { requestId, loaderId, redirectResponse } = event;
      if (event.redirectHasExtraInfo) countRedirect(requestId, -1);
      if (redirectResponse) end(requestId, redirectResponse.status);
      const onStatus = onRequest(event);
      if (!onStatus) return;
      for (const [id] of this.#open) if (this.#open.size > MAX_KEPT) end(id, -1);
      this.#open.set(requestId, { onStatus, loaderId });
      const early = this.#early.get(requestId);
      if (early !== undefined && !redirectResponse) end(requestId, early);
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
