// A page's open requests and navigations. Its driver reports each.

import { type NetworkWork, THRESHOLDS } from '@engram/protocol';
import { Condition } from './condition.js';
import type { NetworkRequest, PageEvent, Write } from './port.js';
import { Searches } from './searches.js';
import { isIncidental, isWrite } from './writes.js';

export interface OpenRequest {
  frameId: string | undefined;
  /** Tells the document that sent it from the frame's next one. */
  loaderId: string;
  /** The URL without its query, by which a long poll is known the next time. */
  endpoint: string;
  /** In lower case: `fetch`, `script` and the like. */
  type: string;
  startedAt: number;
  /** How many requests to its endpoint ran just before it, one after another, with no step between. */
  streak: number;
  /** A step has waited for it in vain. */
  overdue: boolean;
  /** What listeners were given of it. Absent for a script or a stylesheet. */
  reported?: NetworkRequest;
}

/** A request as a driver first sees it. */
interface SentRequest extends Pick<OpenRequest, 'frameId' | 'loaderId' | 'type' | 'reported'> {
  method: string;
  url: string;
}

/** What can change what a page shows or does. */
const AWAITED_TYPES = new Set(['xhr', 'fetch', 'document', 'script', 'stylesheet']);
/** A request that has been repeated this often, each time soon after the last, is a poll. */
const POLL_STREAK = 2;
const FILE_TYPE = /octet-stream|pdf|csv|zip|officedocument|ms-excel/;

export class NetworkTracker {
  readonly changed = new Condition();
  readonly searches = new Searches();
  readonly requests = new Map<string, OpenRequest>();
  /** Frames between the request for a navigation and its new document being parsed, or its being given up. */
  readonly navigating = new Map<string, number>();
  /** The requests whose bodies the page has left unread. */
  readonly unread: WeakSet<NetworkRequest> = new WeakSet();
  /** A count of what has started, for telling what a step caused. */
  started = 0;
  /** Responses to scripts that look like files to save. */
  files = 0;

  /** Input has been sent to the document that is shown. */
  hadInput = false;
  readonly #endless = new Set<string>();
  #route: string | undefined;
  #stepAt = 0;
  #inputAt = 0;
  readonly #emit: (event: PageEvent) => void;
  readonly #lastEnded = new Map<string, { at: number; request: OpenRequest }>();
  readonly #unread = new Map<string, { timer: NodeJS.Timeout; bytesLeft: number }>();
  readonly mainFrameId: string;

  constructor(mainFrameId: string, emit: (event: PageEvent) => void) {
    this.#emit = emit;
    this.mainFrameId = mainFrameId;
  }

  has(work: NetworkWork): boolean {
    const isInitialData = ({ reported, startedAt }: OpenRequest): boolean =>
      reported?.navigates === false && performance.now() - startedAt < THRESHOLDS.initialData;
    switch (work) {
      case 'navigation':
        return this.navigating.has(this.mainFrameId);
      case 'request':
        return this.has('navigation') || this.#some((request) => !this.#isLateFrame(request));
      case 'script':
        return this.#some(({ type }) => type === 'script');
      case 'overdueRequest':
        return this.#some(({ overdue }) => overdue);
      case 'initialData':
        return !this.hadInput && this.#some(isInitialData);
      case 'slowFrame':
        return this.#some((request) => this.#isLateFrame(request));
    }
  }

  /** The open requests that began after `since`, but for those to an endpoint that is known not to respond. */
  openSince(since: number, unansweredOnly = false): OpenRequest[] {
    const isAnswered = ({ reported }: OpenRequest): boolean =>
      reported?.navigates === false && reported.status !== undefined;
    return [...this.requests.values()]
      .filter((request) => !(unansweredOnly && isAnswered(request)))
      .filter((request) => request.startedAt >= since && !request.overdue && !this.#isBackground(request));
  }

  sent(id: string, { method, url, ...request }: SentRequest): void {
    const { type, loaderId, reported } = request;
    const isAwaited = AWAITED_TYPES.has(type)
      ? !reported?.telemetry
      : reported && isWrite(reported) && !isIncidental(reported);
    // A worker's script has no loader, and finishes where we do not listen.
    if (!isAwaited || !url.startsWith('http') || loaderId === '') return;
    const [endpoint, startedAt] = [`${method} ${url.split('?')[0]}`, performance.now()];
    const streak = this.#streakOf(endpoint, startedAt);
    if (streak < POLL_STREAK) this.started++;
    if (request.reported) this.searches.sent(request.reported, this.#inputAt);
    this.requests.set(id, { ...request, endpoint, startedAt, streak, overdue: false });
  }

  /** A response's headers have come. */
  responded(id: string, type: string, status: number, header: (name: string) => string): void {
    const mimeType = header('content-type');
    const { reported } = this.requests.get(id) ?? {};
    if (reported) reported.answerType = mimeType;
    const isFile = header('content-disposition').startsWith('attachment') || FILE_TYPE.test(mimeType);
    if ((type === 'fetch' || type === 'xhr') && isFile) this.files++;
    // A document's body is followed by its frame's events.
    if (/event-stream|x-mixed-replace/.test(mimeType) || status === 204 || type === 'document') this.ended(id);
    else if (type === 'fetch' && header('cache-control').includes('no-store'))
      this.#endUnread(id, (!header('content-encoding') && Number(header('content-length'))) || Infinity);
    this.changed.notify();
  }

  /** Some of a response's body has reached the page. `isAll` where the driver can tell that no more will. */
  receiving(id: string, bytes = 0, isAll = false): void {
    const body = this.#unread.get(id);
    if (!body) return;
    clearTimeout(body.timer);
    body.bytesLeft -= bytes;
    if (isAll || body.bytesLeft <= 0) this.#endUnread(id, 0);
  }

  ended(id: string): void {
    const request = this.requests.get(id);
    clearTimeout(this.#unread.get(id)?.timer);
    this.#unread.delete(id);
    if (!request) return;
    // It answers after all, so it is slow and not endless.
    if (performance.now() - request.startedAt < THRESHOLDS.request && request.type !== 'document')
      this.#endless.delete(request.endpoint);
    if (this.#lastEnded.size > 200) this.#lastEnded.clear();
    this.#lastEnded.set(request.endpoint, { at: performance.now(), request });
    this.requests.delete(id);
    this.searches.ended(request.reported);
    this.changed.notify();
  }

  /** The judges have decided on a write. The time for which they held it does not count against it. */
  decided(write: Write): void {
    for (const [id, request] of this.requests) {
      if (request.reported !== write) continue;
      Object.assign(request, { startedAt: performance.now(), overdue: false });
      if (write.fate !== 'aborted') continue;
      this.ended(id);
      if (write.navigates) this.endNavigation(request.frameId ?? '');
    }
  }

  beginStep(): void {
    this.#stepAt = performance.now();
  }

  /** Call just before each gesture. */
  noteInput(text?: string): void {
    this.#inputAt = performance.now();
    this.hadInput = true;
    this.#emit({ kind: 'input', text });
  }

  /** A frame has been asked to show another document. */
  startNavigation(frameId: string): void {
    this.navigating.set(frameId, performance.now());
    this.started++;
  }

  /** Its new document has been parsed, or was given up, as for a download or at a leave-page dialog. */
  endNavigation(frameId: string): void {
    if (this.navigating.delete(frameId)) this.changed.notify();
  }

  /** A frame has a new document. The old one's requests are dropped with no event. */
  committed(frameId: string, loaderId: string): void {
    const isMain = frameId === this.mainFrameId;
    for (const [id, request] of this.requests)
      if (request.loaderId !== loaderId && (isMain || request.frameId === frameId)) this.ended(id);
    if (!isMain) return;
    for (const id of this.navigating.keys()) if (id !== frameId) this.navigating.delete(id);
    this.hadInput = false;
    this.searches.clear();
  }

  /** A frame has a new URL, and the same document. */
  navigatedWithinDocument(frameId: string, url: string): void {
    const requests = [...this.requests.values()];
    if (!requests.some((request) => request.type === 'document' && request.frameId === frameId))
      this.endNavigation(frameId);
    const [route] = url.split('?');
    // An app's new route is a new page, whose form may be yet to fill itself.
    if (frameId === this.mainFrameId && route !== this.#route) this.hadInput = false;
    if (frameId === this.mainFrameId && route !== (this.#route ?? route)) this.searches.clear();
    this.#route = route;
    // The page has moved on without these, so they are no part of any step.
    for (const request of requests) if (request.overdue) this.#endless.add(request.endpoint);
  }

  frameDetached(frameId: string): void {
    for (const [id, request] of this.requests) if (request.frameId === frameId) this.ended(id);
    this.endNavigation(frameId);
  }

  /** Chrome never finishes a `no-store` body that the page does not read, so silence counts as its end. */
  #endUnread(id: string, bytesLeft: number): void {
    const end = (): void => {
      const reported = this.requests.get(id)?.reported;
      if (reported) this.unread.add(reported);
      this.ended(id);
    };
    this.#unread.set(id, { timer: setTimeout(end, THRESHOLDS.unreadBody).unref(), bytesLeft });
  }

  #streakOf(endpoint: string, now: number): number {
    const last = this.#lastEnded.get(endpoint);
    if (!last || last.at <= Math.max(this.#stepAt, this.#inputAt) || now - last.at >= THRESHOLDS.repeatGap) return 0;
    // A request for each key, answered just after the next key, comes as regularly as a poll.
    const { startedAt, streak } = last.request;
    const isBetweenGestures = startedAt > this.#stepAt && startedAt < this.#inputAt;
    return isBetweenGestures ? streak : streak + 1;
  }

  #isLateFrame({ type, frameId, startedAt }: OpenRequest): boolean {
    return type === 'document' && frameId !== this.mainFrameId && performance.now() - startedAt > THRESHOLDS.slowFrame;
  }

  #isBackground({ endpoint, streak }: OpenRequest): boolean {
    return streak >= POLL_STREAK || this.#endless.has(endpoint);
  }

  #some(test: (request: OpenRequest) => boolean): boolean {
    const recent = performance.now() - THRESHOLDS.request;
    for (const request of this.requests.values()) {
      const isHeld = request.reported && isWrite(request.reported) && request.reported.fate === 'held';
      if ((isHeld || request.startedAt > recent) && !this.#isBackground(request) && test(request)) return true;
    }
    return false;
  }
}
