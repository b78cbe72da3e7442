// Reports the requests of a page's sessions, or of a worker that pages share, to the page that they belong to.
import { withTimeout } from '@engram/base';
import { isWrite, type NetworkRequest, type ResponseCopy } from '@engram/dom';
import { type BaseDriver, isSafeMethod, jsonOf, type OutgoingRequest } from '@engram/dom/driver';
import { THRESHOLDS, TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { copyOf, fetchRequestBody, headerOf, requestBody } from './bodies.js';
import { ResponseStatuses, type StatusListener } from './response-statuses.js';
import { scriptAuthor } from './script-origin.js';

/** What a session is attached to. */
export interface RequestSource {
  session: Session;
  /** Absent for a page or a frame. */
  worker?: Pick<Protocol.Target.TargetInfo, 'type' | 'url'>;
}

/** One leg of a request. */
interface Exchange {
  page: BaseDriver;
  request: NetworkRequest;
  response?: Protocol.Network.Response;
  /** Call once the response is complete, with the means to copy it. */
  finish(copy?: () => Promise<ResponseCopy | undefined>): void;
}

type Sent = Pick<OutgoingRequest, 'frameId' | 'senderUrl' | 'sender' | 'scripted' | 'redirectedFrom'> & {
  request: Protocol.Network.Request;
  type: string;
};

export const DATA_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const;
const MAX_KEPT = 500;
/** The browser keeps responses for a write's `answer` and for the copy of a link. */
const BUFFERS = { maxTotalBufferSize: 16_000_000, maxResourceBufferSize: 8_000_000 };

export class CdpRequests {
  readonly #ownerOf: (outgoing: OutgoingRequest) => BaseDriver | undefined;
  readonly #statuses = new ResponseStatuses();
  /** By network id. */
  readonly #exchanges = new Map<string, Exchange>();
  readonly #awaited = new Map<string, () => void>();
  /** Absent for a shared worker. A page also waits for requests that have no exchange, such as scripts. */
  readonly #page: BaseDriver | undefined;

  /** `owner` is a page, or finds the page for each request. */
  constructor(owner: BaseDriver | ((outgoing: OutgoingRequest) => BaseDriver | undefined)) {
    this.#page = typeof owner === 'function' ? undefined : owner;
    this.#ownerOf = typeof owner === 'function' ? owner : () => owner;
  }

  /** Sends the session's set-up without awaiting, as a paused target answers nothing. */
  listen(source: RequestSource): Promise<unknown> {
    const { session } = source;
    this.#statuses.listen(session, (event) => this.#sent(source, event));
    session.on('Network.responseReceived', ({ requestId, type, response }) => {
      const exchange = this.#exchanges.get(requestId);
      if (exchange) exchange.response = response;
      const header = (name: string): string => headerOf(response.headers, name);
      exchange?.page.reporter.responded(exchange.request, response.status, header);
      if (exchange && isWrite(exchange.request) && !exchange.request.navigates)
        setTimeout(() => this.#readUnfinished(session, requestId), THRESHOLDS.unreadBody / 2).unref();
      this.#pageOf(requestId)?.network.responded(requestId, type.toLowerCase(), response.status, header);
    });
    session.on('Network.responseReceivedExtraInfo', ({ requestId }) =>
      this.#pageOf(requestId)?.network.changed.notify(),
    );
    session.on('Network.dataReceived', ({ requestId, dataLength, encodedDataLength }) => {
      const isAll = encodedDataLength === lengthAsLastChunk(dataLength);
      this.#pageOf(requestId)?.network.receiving(requestId, dataLength, isAll);
    });
    session.on('Network.loadingFinished', ({ requestId }) => this.#ended(requestId, session));
    session.on('Network.loadingFailed', ({ requestId }) => this.#ended(requestId));
    this.#listenToSockets(source);
    // Durable bodies outlast their document, which may move on as soon as it has an answer.
    return session.send('Network.enable', { ...BUFFERS, enableDurableMessages: !source.worker });
  }

  /** The renderer reports a request after the gesture that sent it, whereas the browser may pause it before both. */
  async whenReported({ networkId }: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    if (!networkId || this.#exchanges.has(networkId)) return;
    await withTimeout(new Promise<void>((resolve) => this.#awaited.set(networkId, resolve)), TIMEOUTS.requestReport);
    this.#awaited.delete(networkId);
  }

  /** A request may be paused before it is reported, or after. One of a document that is unloading is never reported. */
  paused(source: RequestSource, event: Protocol.Fetch.RequestPausedEvent): Exchange | undefined {
    const { networkId, request, resourceType: type, frameId } = event;
    const known = this.#exchanges.get(networkId ?? '');
    const sender = networkId || source.worker ? undefined : 'unloading';
    const exchange = known ?? this.#report(source, networkId, { request, type, frameId, sender });
    if (exchange && isWrite(exchange.request)) exchange.request.body = requestBody(request) ?? exchange.request.body;
    return exchange;
  }

  /** For a response that was read while it was paused. */
  finished(networkId: string | undefined, copy: ResponseCopy): void {
    this.#exchanges.get(networkId ?? '')?.finish(async () => copy);
  }

  /** The page that a paused read is for. */
  pageFor({ worker }: RequestSource, { method, url }: Protocol.Network.Request): BaseDriver | undefined {
    return this.#ownerOf({ method, url, navigates: false, via: 'worker', senderUrl: worker?.url });
  }

  #pageOf(requestId: string): BaseDriver | undefined {
    return this.#page ?? this.#exchanges.get(requestId)?.page;
  }

  #sent(source: RequestSource, event: Protocol.Network.RequestWillBeSentEvent): StatusListener | undefined {
    const { requestId, request, frameId, redirectResponse, type = '' } = event;
    const { method, url } = request;
    const before = this.#exchanges.get(requestId);
    this.#awaited.get(requestId)?.();
    if (redirectResponse) before?.finish(() => copyOf(redirectResponse));
    // No step waits for a worker's reads.
    if (source.worker && isSafeMethod(method) && !before) return undefined;

    const scripted = source.worker ? undefined : scriptAuthor(event.initiator.stack?.callFrames);
    const sent = { request, type, frameId, scripted, senderUrl: event.documentURL, redirectedFrom: before?.request };
    const exchange = before && !redirectResponse ? before : this.#report(source, requestId, sent);
    const reported = exchange && Object.assign(exchange.request, scripted && { scripted });
    // A dedicated worker's write is paused in its page's session, which may be the first to hear of it.
    if (source.worker && before && reported && isWrite(reported)) reported.via = 'worker';
    const loaderId = source.worker ? requestId : event.loaderId;
    this.#pageOf(requestId)?.network.sent(requestId, {
      frameId,
      loaderId,
      method,
      url,
      type: type.toLowerCase(),
      reported,
    });
    if (reported && isWrite(reported) && !reported.body)
      void fetchRequestBody(source.session, requestId, request).then((body) => (reported.body ??= body));
    return exchange && ((status) => exchange.page.reporter.answered(exchange.request, status));
  }

  #report({ worker }: RequestSource, id: string | undefined, { request, type, ...known }: Sent): Exchange | undefined {
    const { method, url, headers } = request;
    if (!(DATA_TYPES as readonly string[]).includes(type) || !url.startsWith('http')) return undefined;
    let finish: Exchange['finish'] = () => {};
    const finished = new Promise<Parameters<Exchange['finish']>[0]>((resolve) => (finish = resolve));
    const outgoing: OutgoingRequest = {
      ...known,
      method,
      url,
      navigates: type === 'Document',
      via: worker ? 'worker' : type === 'Document' ? 'form' : type === 'Ping' ? 'beacon' : 'script',
      body: requestBody(request),
      senderUrl: worker?.url ?? known.senderUrl ?? headerOf(headers, 'origin'),
      sender: worker?.type === 'service_worker' ? 'serviceWorker' : known.sender,
      isAuthorized: headerOf(headers, 'authorization') !== '',
      response: async () => (await finished)?.(),
    };
    const page = this.#exchanges.get(id ?? '')?.page ?? this.#ownerOf(outgoing);
    const exchange = page && { page, request: page.reporter.report(outgoing), finish };
    for (const [oldest] of this.#exchanges) if (this.#exchanges.size > MAX_KEPT) this.#exchanges.delete(oldest);
    if (exchange && id) this.#exchanges.set(id, exchange);
    return exchange;
  }

  /** `session` has the body, unless the request has failed. A navigation to an empty response fails too. */
  #ended(requestId: string, session?: Session): void {
    const { response, finish } = this.#exchanges.get(requestId) ?? {};
    const isWhole = session !== undefined || response?.status === 204;
    finish?.(response && isWhole ? () => copyOf(response, session && { session, requestId }) : undefined);
    this.#pageOf(requestId)?.network.ended(requestId);
    // A write that its page has cancelled may still be paused after this, and must be known then.
    const request = this.#exchanges.get(requestId)?.request;
    if (session || !request || !isWrite(request)) this.#exchanges.delete(requestId);
  }

  /** An answer is never said to have finished if its page leaves it unread, or leaves. A JSON value shows that it is whole. */
  async #readUnfinished(session: Session, requestId: string): Promise<void> {
    const { response, finish } = this.#exchanges.get(requestId) ?? {};
    const copy = response && (await copyOf(response, { session, requestId }));
    if (copy && jsonOf(copy) !== undefined) finish?.(async () => copy);
  }

  #listenToSockets({ session, worker }: RequestSource): void {
    const urls = new Map<string, string>();
    session.on('Network.webSocketCreated', ({ requestId, url }) => urls.set(requestId, url));
    session.on('Network.webSocketClosed', ({ requestId }) => urls.delete(requestId));
    session.on('Network.webSocketFrameSent', ({ requestId, response: { opcode, payloadData } }) => {
      const page = this.#ownerOf({ method: '', url: '', navigates: false, via: 'websocket', senderUrl: worker?.url });
      const bytes = Buffer.from(payloadData, opcode === 1 ? 'utf8' : 'base64');
      // A socket that was open before the session was attached has no known URL.
      page?.reporter.reportMessage('websocket', urls.get(requestId) ?? page.main.url, bytes);
    });
  }
}

/** The size on the wire of one HTTP chunk, with the empty one that ends a body. */
function lengthAsLastChunk(bytes: number): number {
  return `${bytes.toString(16)}\r\n`.length + bytes + '\r\n0\r\n\r\n'.length;
}
