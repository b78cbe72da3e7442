// A page's open requests and navigations, across all its sessions.
import { type Exchange, isNoise, type News } from '@engram/dom';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { Exchanges } from './exchanges.js';
import { Signal } from './signal.js';

export interface Request {
  frameId: string | undefined;
  loaderId: string;
  /** The address without its query, by which a long poll is known the next time. */
  endpoint: string;
  type: Protocol.Network.ResourceType;
  startedAt: number;
  /** How many requests to its endpoint ran just before it, one after another, with no step between. */
  streak: number;
  /** A step has waited for it in vain. */
  overdue: boolean;
  /** Absent for a script or a stylesheet. */
  exchange?: Exchange;
}

/** What can change what a page shows or does. */
const AWAITED_TYPES = new Set(['XHR', 'Fetch', 'Document', 'Script', 'Stylesheet']);
const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
/** A request that is open for longer is taken for a stream or a long poll. */
const LONGEST_REQUEST_MS = 10_000;
/** A body that may not be stored never finishes unless the page reads it. One that has not begun by now is unread. */
const UNREAD_BODY_MS = 50;
/** A request that has been repeated this often, each time this soon after the last, is a poll. */
const POLL_STREAK = 2;
const POLL_GAP_MS = 1100;
/** A page's first requests are waited for this long. A long poll can hold up its first step no longer. */
const FIRST_DATA_MS = 2000;
const FILE_TYPE = /octet-stream|pdf|csv|zip|officedocument|ms-excel/;

export class Traffic {
  readonly changed = new Signal();
  readonly requests = new Map<string, Request>();
  /** Frames between the request for a navigation and its new document being parsed, or its being given up. */
  readonly navigating = new Map<string, number>();
  /** Counts of what has started, for telling what a step caused. */
  started = 0;
  writes = 0;
  /** Answers to scripts that look like files to save. */
  files = 0;
  /** When a step last began, or sent input. */
  stepAt = 0;

  /** Input has been sent to the document that is shown. */
  touched = false;
  readonly #endless = new Set<string>();
  #route: string | undefined;
  readonly #exchanges = new Exchanges();
  readonly #tell: (news: News) => void;
  readonly #lastEnded = new Map<string, { at: number; streak: number }>();
  readonly #unread = new Map<string, NodeJS.Timeout>();
  readonly mainFrameId: string;

  constructor(mainFrameId: string, tell: (news: News) => void) {
    this.#tell = tell;
    this.mainFrameId = mainFrameId;
  }

  get navigates(): boolean {
    return this.navigating.has(this.mainFrameId);
  }

  get loading(): boolean {
    return this.navigates || this.#some(() => true);
  }

  get scripts(): boolean {
    return this.#some(({ type }) => type === 'Script');
  }

  get fetchesFirstData(): boolean {
    const recent = performance.now() - FIRST_DATA_MS;
    return (
      !this.touched &&
      this.#some(({ exchange, startedAt }) => exchange?.navigates === false && startedAt > recent && !isNoise(exchange))
    );
  }

  get overdue(): boolean {
    return this.#some((request) => request.overdue);
  }

  /** The open requests that began after `since`, but for those to an address that is known not to answer. */
  openSince(since: number, unansweredOnly = false): Request[] {
    const isAnswered = ({ exchange }: Request): boolean =>
      exchange?.navigates === false && exchange.status !== undefined;
    return [...this.requests.values()]
      .filter((request) => !(unansweredOnly && isAnswered(request)))
      .filter((request) => request.startedAt >= since && !request.overdue && !this.#isBackground(request));
  }

  /** The page has moved on without these, so they are no part of any step. */
  dismissOverdue(): void {
    for (const request of this.requests.values()) if (request.overdue) this.#endless.add(request.endpoint);
  }

  listen(session: Session): Promise<unknown> {
    const close = ({ requestId }: { requestId: string }): void => {
      const request = this.requests.get(requestId);
      clearTimeout(this.#unread.get(requestId));
      this.#unread.delete(requestId);
      if (!request) return;
      // It answers after all, so it is slow and not endless.
      if (performance.now() - request.startedAt < LONGEST_REQUEST_MS && request.type !== 'Document')
        this.#endless.delete(request.endpoint);
      if (this.#lastEnded.size > 200) this.#lastEnded.clear();
      this.#lastEnded.set(request.endpoint, { at: performance.now(), streak: request.streak });
      this.requests.delete(requestId);
      this.changed.raise();
    };
    const arrive = ({ frameId }: { frameId: string }): void => {
      if (this.navigating.delete(frameId)) this.changed.raise();
    };
    const depart = (frameId: string): void => {
      this.navigating.set(frameId, performance.now());
      this.started++;
    };

    const wrote = (): void => {
      this.writes++;
      this.#tell({ kind: 'wrote' });
    };
    let exchange: Exchange | undefined;
    this.#exchanges.listen(session, (began) => {
      exchange = began;
      this.#tell({ kind: 'request', exchange });
    });
    session.on('Network.requestWillBeSent', ({ requestId, loaderId, frameId, request, type = 'Other' }) => {
      if (!SAFE_METHODS.has(request.method) && type !== 'Ping' && type !== 'CSPViolationReport') wrote();
      // A worker's script is asked for here, and finishes where we do not listen.
      if (!AWAITED_TYPES.has(type) || !request.url.startsWith('http') || loaderId === '') return;
      const [endpoint, startedAt] = [`${request.method} ${request.url.split('?')[0]}`, performance.now()];
      const last = this.#lastEnded.get(endpoint);
      const streak = last && last.at > this.stepAt && startedAt - last.at < POLL_GAP_MS ? last.streak + 1 : 0;
      if (streak < POLL_STREAK) this.started++;
      this.requests.set(requestId, {
        frameId,
        loaderId,
        endpoint,
        type,
        startedAt,
        streak,
        overdue: false,
        exchange: exchange?.url === request.url ? exchange : undefined,
      });
    });
    session.on('Network.responseReceived', (event) => {
      const { mimeType, status, headers } = event.response;
      const isUnbuffered = Object.entries(headers).some(
        ([name, value]) => /^cache-control$/i.test(name) && value.includes('no-store'),
      );
      const isAttachment = Object.entries(headers).some(
        ([name, value]) => /^content-disposition$/i.test(name) && value.startsWith('attachment'),
      );
      if ((event.type === 'Fetch' || event.type === 'XHR') && (isAttachment || FILE_TYPE.test(mimeType))) this.files++;
      // A document's body is followed by its frame's events.
      if (/event-stream|x-mixed-replace/.test(mimeType) || status === 204 || event.type === 'Document') close(event);
      else if (event.type === 'Fetch' && isUnbuffered)
        this.#unread.set(event.requestId, setTimeout(() => close(event), UNREAD_BODY_MS).unref());
    });
    session.on('Network.responseReceivedExtraInfo', () => this.changed.raise());
    session.on('Network.dataReceived', ({ requestId }) => clearTimeout(this.#unread.get(requestId)));
    session.on('Network.loadingFinished', close);
    session.on('Network.loadingFailed', close);
    session.on('Network.webSocketFrameSent', wrote);

    session.on('Page.frameRequestedNavigation', ({ frameId, disposition, reason, url }) => {
      if (reason.startsWith('formSubmission')) wrote();
      if (disposition === 'currentTab' && /^(?:https?|file|about|blob):/.test(url)) depart(frameId);
    });
    session.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
      if (frameId === this.mainFrameId && !/samedocument/i.test(navigationType)) depart(frameId);
    });
    session.on('Page.frameNavigated', ({ frame, type }) => {
      // The old document's requests are dropped without a word.
      for (const [id, request] of this.requests) {
        if (request.loaderId !== frame.loaderId && (request.frameId === frame.id || !frame.parentId))
          close({ requestId: id });
      }
      if (!frame.parentId) for (const id of this.navigating.keys()) if (id !== frame.id) this.navigating.delete(id);
      if (!frame.parentId) this.touched = false;
      if (type === 'BackForwardCacheRestore') arrive({ frameId: frame.id });
    });
    session.on('Page.lifecycleEvent', (event) => event.name === 'DOMContentLoaded' && arrive(event));
    session.on('Page.navigatedWithinDocument', (event) => {
      if (![...this.requests.values()].some(({ type, frameId }) => type === 'Document' && frameId === event.frameId))
        arrive(event);
      // An app's new route is a new page, whose form may be yet to fill itself.
      if (event.frameId === this.mainFrameId && event.url.split('?')[0] !== this.#route) this.touched = false;
      this.#route = event.url.split('?')[0];
      this.dismissOverdue();
    });
    session.on('Page.frameStoppedLoading', arrive);
    session.on('Page.frameDetached', (event) => {
      if (event.reason !== 'remove') return;
      for (const [id, request] of this.requests) if (request.frameId === event.frameId) close({ requestId: id });
      arrive(event);
    });
    session.onEnd(() => this.changed.raise());
    // Bodies are never read, so the browser need not keep them.
    return Promise.all([
      session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 }),
      session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
    ]);
  }

  /** A navigation that a leave-page dialog stopped, or that turned into a download, ends with no event of its own. */
  abandon(frameId: string): void {
    if (this.navigating.delete(frameId)) this.changed.raise();
  }

  #isBackground({ endpoint, streak }: Request): boolean {
    return streak >= POLL_STREAK || this.#endless.has(endpoint);
  }

  #some(test: (request: Request) => boolean): boolean {
    const recent = performance.now() - LONGEST_REQUEST_MS;
    for (const request of this.requests.values()) {
      if (request.startedAt > recent && !this.#isBackground(request) && test(request)) return true;
    }
    return false;
  }
}
