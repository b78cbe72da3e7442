// Turns what a driver sees of a request into what the page's listeners are told.
import { unescape as percentDecode } from 'node:querystring';
import { lazily, withTimeout } from '@engram/base';
import { THRESHOLDS, TIMEOUTS } from '@engram/protocol';
import { BackgroundWrites } from './background-writes.js';
import type { NetworkTracker } from './network-tracker.js';
import { isOwnSite } from './own-site.js';
import type { Frame, NetworkRequest, PageEvent, ResponseCopy, Write } from './port.js';
import type { WriteGate } from './write-gate.js';
import { asWrite, isOneWay, isSafeMethod, isWrite, jsonOf, MESSAGE } from './writes.js';

/** What a driver knows of a request as it is sent. */
export interface OutgoingRequest extends NetworkRequest, Pick<Write, 'via' | 'body'> {
  frameId?: string;
  /** The URL of the document or the worker that sends it. */
  senderUrl?: string;
  /** A service worker may be passing on a request of the page's. A document that is unloading hears no answer. */
  sender?: 'serviceWorker' | 'unloading';
  /** It has an `Authorization` header. */
  isAuthorized?: boolean;
  redirectedFrom?: NetworkRequest;
  /** Resolves once the response is complete, if it ever is. */
  response?(): Promise<ResponseCopy | undefined>;
}

interface ReportedPage {
  readonly main: Frame;
  readonly network: NetworkTracker;
  readonly gate: WriteGate;
  emit(event: PageEvent): void;
}

type Link = PageEvent & { kind: 'link' };

const MAX_KEPT = 20;
/** Shorter text turns up in any body by chance. */
const MIN_TYPED_LENGTH = 3;
const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '');
const hasQuery = (url: string): boolean => /^[^#]*\?[^#]/.test(url);

/** `Retry-After` is a number of seconds, or a date. */
function delayIn(retryAfter: string): number | undefined {
  const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}

export class RequestReporter {
  readonly background = new BackgroundWrites();
  /** How many writes there have been, other than in the background. */
  writeCount = 0;

  readonly #page: ReportedPage;
  /** The hosts from which the page has read data, and that are therefore part of the app. */
  readonly #backEnds = new Set<string>();
  /** Each later leg of a redirect that repeats a write, with that write. */
  readonly #repeats = new WeakMap<NetworkRequest, Write>();
  /** The navigations that have no query, in case they are redirected to one. */
  readonly #plainLinks = new WeakMap<NetworkRequest, Link[]>();
  /** Writes that either the page or its service worker has reported, and that the other may report too. */
  #unpaired: { write: Write; isWorkers: boolean; at: number }[] = [];
  /** What has lately been typed. A write that holds some of it may be how the app saves, whatever its form. */
  #typed: string[] = [];
  #formAction: string | undefined;

  constructor(page: ReportedPage) {
    this.#page = page;
  }

  noteInput(text = ''): void {
    this.background.noteInput();
    if (text.length < MIN_TYPED_LENGTH) return;
    // A recording reports a field again with each key.
    this.#typed = [...this.#typed.filter((earlier) => !text.startsWith(earlier)), text].slice(-MAX_KEPT);
  }

  /** Call before the form's request is reported. */
  formSubmitted(action: string): void {
    this.#formAction = withoutQuery(action);
  }

  /** Tells the listeners of a request, and gives the object that they got. */
  report(outgoing: OutgoingRequest): NetworkRequest {
    const { method, url, navigates, scripted, redirectedFrom } = outgoing;
    const request: NetworkRequest = { method, url, navigates, scripted, telemetry: redirectedFrom?.telemetry };
    const kind = redirectedFrom ? undefined : asWrite(outgoing);
    if (kind) return this.#paired(outgoing) ?? this.#reportWrite({ ...request, ...kind }, outgoing);

    if (redirectedFrom) redirectedFrom.redirectedTo = request;
    const repeated = redirectedFrom && (isWrite(redirectedFrom) ? redirectedFrom : this.#repeats.get(redirectedFrom));
    if (repeated && !isSafeMethod(method)) {
      this.#repeats.set(request, Object.assign(repeated, { redirected: true, status: undefined }));
      this.#readAnswer(repeated, outgoing);
    } else if (navigates && method === 'GET') this.#reportLink(request, outgoing);
    else if (!navigates && outgoing.via !== 'beacon') this.#backEnds.add(new URL(url).host);
    if (outgoing.via !== 'beacon') this.#page.emit({ kind: 'request', request });
    return request;
  }

  /** Reports a message, which has left by then. */
  reportMessage(via: 'websocket' | 'worker', url: string, bytes?: Uint8Array): void {
    const body = bytes && { type: 'text/plain', bytes };
    const request = { method: MESSAGE, url, navigates: false };
    this.answered(this.#reportWrite({ ...request, status: -1 }, { ...request, via, body }), -1);
  }

  /** A site that lets the page read its answer is one that the page may depend on. */
  responded(request: NetworkRequest, status: number, header: (name: string) => string): void {
    const isReadable = status !== 204 && header('access-control-allow-origin') !== '';
    if (isReadable && isWrite(request) && request.via !== 'beacon') request.telemetry &&= false;
    if (status === 429) request.retryAfterMs = delayIn(header('retry-after'));
  }

  /** A request has its status, or has ended without one. */
  answered(request: NetworkRequest, status: number): void {
    const write = isWrite(request) ? request : this.#repeats.get(request);
    if (write?.fate === 'aborted') return;
    if (request !== write) request.status = status;
    // The driver may hear of a redirect after it has reported the next leg.
    if (!write || (write.redirected && (status === 307 || status === 308))) return;
    write.status = status;
    if (!this.#page.gate.undecided.has(write)) write.fate = 'sent';
    this.background.noteAnswer(write);
  }

  /** Whether the page has sent this very write, which a service worker is now passing on. */
  hasSent(outgoing: OutgoingRequest): boolean {
    return this.#twinOf(outgoing) !== undefined;
  }

  #reportWrite(request: NetworkRequest, outgoing: OutgoingRequest): Write {
    const { via, body, sender } = outgoing;
    const telemetry = this.#isTelemetry(outgoing) || undefined;
    const isHeld = this.#page.gate.hasJudges && request.method !== MESSAGE;
    const write: Write = {
      ...request,
      via,
      body,
      telemetry,
      background: telemetry === true && via === 'beacon',
      fate: isHeld ? 'held' : 'sent',
      answer: async () => undefined,
    };
    if (sender === 'unloading') Object.assign(write, { status: -1, parting: true });
    this.background.classify(write, sender === 'unloading');
    this.#readAnswer(write, outgoing);
    if (!write.background) this.writeCount++;
    const entry = { write, isWorkers: sender === 'serviceWorker', at: performance.now() };
    this.#unpaired = [...this.#unpaired.filter((each) => this.#mayPair(each)), entry].slice(-MAX_KEPT);
    this.#page.emit({ kind: 'request', request: write });
    return write;
  }

  #readAnswer(write: Write, { response }: OutgoingRequest): void {
    if (!response) return;
    const json = lazily(() =>
      response()
        .then((copy) => copy && jsonOf(copy))
        .catch(() => undefined),
    );
    // The browser drops the body when the page moves on, which it may do at once.
    if (!write.background && !write.telemetry && !write.navigates) void json();
    write.answer = async () => {
      if (write.fate === 'aborted') return undefined;
      const mayCome = write.status !== -1 && !this.#page.network.unread.has(write);
      return withTimeout(json(), mayCome ? TIMEOUTS.request : THRESHOLDS.unreadBody);
    };
  }

  #isTelemetry(outgoing: OutgoingRequest): boolean {
    const { url, senderUrl = '', isAuthorized = false } = outgoing;
    if (!isOneWay(outgoing, isAuthorized) || this.#backEnds.has(new URL(url).host)) return false;
    if (isOwnSite(outgoing, this.#page.main.url) || isOwnSite(outgoing, senderUrl)) return false;
    const sent = `${new URL(url).search} ${new TextDecoder().decode(outgoing.body?.bytes)}`;
    const decoded = percentDecode(sent.replaceAll('+', ' '));
    return !this.#typed.some((text) => sent.includes(text) || decoded.includes(text));
  }

  /** A request that a service worker answers with its own `fetch` is reported by both, in either order. */
  #paired(outgoing: OutgoingRequest): Write | undefined {
    const twin = this.#twinOf(outgoing);
    if (!twin) return undefined;
    this.#unpaired = this.#unpaired.filter(({ write }) => write !== twin);
    // A worker does not keep the body that it passes on.
    if (outgoing.sender !== 'serviceWorker') this.#readAnswer(twin, outgoing);
    return twin;
  }

  #twinOf({ method, url, body, sender }: OutgoingRequest): Write | undefined {
    const isSame = (write: Write): boolean =>
      write.method === method &&
      write.url === url &&
      (!write.body || !body || Buffer.compare(write.body.bytes, body.bytes) === 0);
    return this.#unpaired.find(
      (each) => each.isWorkers !== (sender === 'serviceWorker') && this.#mayPair(each) && isSame(each.write),
    )?.write;
  }

  /** Playwright may report the page's request only once the worker has answered it. */
  #mayPair({ write, isWorkers, at }: { write: Write; isWorkers: boolean; at: number }): boolean {
    return write.status === undefined || (isWorkers && at > this.background.inputAt);
  }

  /** A link may change something, and only its query hints at that. A GET form searches, and a frame's `src` only loads. */
  #reportLink(request: NetworkRequest, { frameId, redirectedFrom, response }: OutgoingRequest): void {
    const { navigating, mainFrameId } = this.#page.network;
    const isForm = this.#formAction === withoutQuery(request.url);
    if (isForm) this.#formAction = undefined;
    if (isForm || !response || (frameId !== undefined && frameId !== mainFrameId && !navigating.has(frameId))) return;
    const before = (redirectedFrom && this.#plainLinks.get(redirectedFrom)) ?? [];
    const links: Link[] = [...before, { kind: 'link', copy: () => response().catch(() => undefined) }];
    if (hasQuery(request.url)) for (const link of links) this.#page.emit(link);
    else this.#plainLinks.set(request, links);
  }
}
