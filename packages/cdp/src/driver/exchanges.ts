// Follows each request for a document or for data to its answer.
import type { NetworkRequest } from '@engram/dom';
import type { Session } from '../protocol/session.js';
import { agentIn } from './script-origin.js';

const TOLD_TYPES = new Set(['XHR', 'Fetch', 'Document']);
const MAX_KEPT = 500;
const NOT_MODIFIED = 304;

export class Exchanges {
  readonly #open = new Map<string, { exchange: NetworkRequest; loaderId: string }>();
  /** The browser tells of an answer before a busy page does, and even before it names the request. */
  readonly #early = new Map<string, number>();
  /** How many of a request's redirects the page has yet to tell of. Until it has, an answer is that of a later leg. */
  readonly #untold = new Map<string, number>();

  listen(session: Session, began: (exchange: NetworkRequest) => void): void {
    const end = (requestId: string, status: number): void => {
      const exchange = this.#open.get(requestId)?.exchange;
      if (exchange) exchange.status = status;
      this.#open.delete(requestId);
    };
    const countRedirect = (requestId: string, change: number): void => {
      if (this.#untold.size > MAX_KEPT) this.#untold.clear();
      const untold = (this.#untold.get(requestId) ?? 0) + change;
      if (untold === 0) this.#untold.delete(requestId);
      else this.#untold.set(requestId, untold);
    };
    session.on(
      'Network.requestWillBeSent',
      ({
        requestId,
        loaderId,
        request: { method, url },
        type = '',
        initiator,
        redirectResponse,
        redirectHasExtraInfo,
      }) => {
        if (redirectHasExtraInfo) countRedirect(requestId, -1);
        if (redirectResponse) end(requestId, redirectResponse.status);
        if (!TOLD_TYPES.has(type) || !url.startsWith('http')) return;
        const exchange: NetworkRequest = {
          method,
          url,
          navigates: type === 'Document',
          scripted: agentIn(initiator.stack?.callFrames),
        };
        for (const [id] of this.#open) if (this.#open.size > MAX_KEPT) end(id, -1);
        this.#open.set(requestId, { exchange, loaderId });
        const early = this.#early.get(requestId);
        if (early !== undefined && !redirectResponse) end(requestId, early);
        began(exchange);
      },
    );
    session.on('Network.responseReceivedExtraInfo', ({ requestId, statusCode }) => {
      if (statusCode === NOT_MODIFIED) return;
      if (statusCode >= 300 && statusCode < 400) return countRedirect(requestId, 1);
      if ((this.#untold.get(requestId) ?? 0) > 0) return;
      if (this.#early.size > MAX_KEPT) this.#early.clear();
      if (this.#open.has(requestId)) end(requestId, statusCode);
      else this.#early.set(requestId, statusCode);
    });
    session.on('Network.responseReceived', ({ requestId, response }) => end(requestId, response.status));
    session.on('Network.loadingFailed', ({ requestId, canceled }) => end(requestId, canceled ? -1 : 0));
    // The old document's requests are dropped without a word.
    session.on('Page.frameNavigated', ({ frame }) => {
      for (const [id, { loaderId }] of frame.parentId ? [] : this.#open) if (loaderId !== frame.loaderId) end(id, -1);
    });
  }
}
