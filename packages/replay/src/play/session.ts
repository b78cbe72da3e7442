// The tabs of one replay, and what has happened in them.

import { type Call, EngramReplayError } from '@engram/base';
import {
  type Download,
  type Driver,
  type Frame,
  type Missed,
  missError,
  type NetworkRequest,
  type NoMatch,
  poll,
  type ResponseCopy,
  StepExecutor,
  type WorkTracker,
  WriteLedger,
} from '@engram/dom';
import { type Obstacle, obstacleOn } from '@engram/dom/outcome';
import type { PageStatus } from '@engram/protocol';
import type { TaskEnvironment } from '../environment.js';
import { type Dismissal, type Expectation, hadPassword, type Trace, type TraceStep } from '../trace/trace.js';
import { matchUrl, originOf } from '../trace/urls.js';
import { WriteCheck } from '../writes/check.js';
import type { Course } from './course.js';
import type { ReplayVariables } from './variables.js';

/** The page did not do what it did when the task was recorded. `TaskRun` adds the remedy, which depends on what was written. */
export function mismatch(summary: string): EngramReplayError {
  return new EngramReplayError('diverged', summary, { remedy: '' });
}

export interface ReplayTab {
  page: Driver;
  executor: StepExecutor;
  /** The last of its URLs that a step accounted for. */
  url: string;
}

export interface MessageCheck {
  /** A message has come in the markup of the recorded success. */
  readonly isConfirmed: boolean;
  /** The server has sent the tab back to the very URL that it was at. */
  readonly hasReturned: boolean;
  /**
   * One look at the page's messages, unless the caller has just read them. Throws if they show that the write failed, and
   * says whether they need no further look.
   */
  checkMessages(call: Call, page: WorkTracker, status?: PageStatus[]): Promise<boolean>;
}

export class ReplaySession {
  readonly environment: TaskEnvironment;
  readonly course: Course;
  readonly inputs: ReplayVariables;
  readonly origin: string;
  readonly writeCheck: WriteCheck;
  readonly tabs: (ReplayTab | undefined)[] = [];
  /** Every tab that the replay has opened. */
  readonly opened: Driver[] = [];
  readonly requests: NetworkRequest[] = [];
  /** The requests that a step has accounted for. */
  readonly claimed = new Set<NetworkRequest>();
  /** Dialogs that were dismissed, since no answer was recorded for them. */
  readonly unexpectedDialogs: string[] = [];
  readonly downloads: Promise<Download>[] = [];
  readonly alerts: string[] = [];
  /** The frame of the latest step's element. */
  latest: { frame?: Frame } = {};
  /** The last step's messages are compared along with the end state. */
  lastOutcome: MessageCheck | undefined;
  /** What the caller expects of this run. */
  given: Expectation | undefined;
  /** The latest step's requests for data that the server has refused. */
  failedReads: NetworkRequest[] = [];
  readonly ledger = new WriteLedger();
  /** The responses to links with a query, which may have changed something. They are kept only for an agent. */
  readonly links: Promise<ResponseCopy | undefined>[] = [];
  /** The URLs of the links that the server answered by sending the tab back. Such a link is there to change something. */
  readonly actionLinks: string[] = [];
  /** How the site's popups are dismissed. It is read when one is first in the way. */
  dismissals: Dismissal[] | undefined;
  /** Whether something else can take over, so that a page that is quiet and wrong need not be watched to the deadline. */
  hasFallback: () => boolean = () => false;
  /** The requests that opened the first page. */
  opening: NetworkRequest[] = [];
  stepAtHand: () => number = () => 0;
  #since = 0;
  readonly #stops: (() => void)[] = [];

  constructor(page: Driver, start: string, course: Course, inputs: ReplayVariables, environment: TaskEnvironment) {
    this.environment = environment;
    this.course = course;
    this.inputs = inputs;
    this.origin = originOf(start);
    this.writeCheck = new WriteCheck(this);
    this.writeCheck.hold(page);
    this.#listen(page);
    this.#assign(0, page);
  }

  /** The steps of this run, as far as they are known. Those that have been done never change. */
  get trace(): Trace {
    return this.course.line;
  }

  /** The caller's, or else the one that it gave at the recording. */
  get expectation(): Expectation | undefined {
    const { expect } = this.trace.end;
    const [url, text] = [expect?.url, expect?.text].map((template) => template && this.inputs.fill(template));
    return this.given ?? (expect && { url, text });
  }

  get urls(): string[] {
    const frames = [this.latest.frame, ...[this.tabs[0]?.page, ...this.opened].map((page) => page?.main)];
    return [this.origin, ...frames.flatMap((frame) => frame?.url ?? [])];
  }

  get lastOpen(): ReplayTab {
    return this.tabs.findLast((tab) => tab && !tab.page.closed) ?? (this.tabs[0] as ReplayTab);
  }

  /** Whether a URL fits a pattern. If so, the ids that it captures are kept. */
  fits(pattern: string, url: string, leniently = false): boolean {
    const captured = matchUrl(pattern, url, this.origin, this.inputs.textOf, leniently);
    Object.assign(this.inputs.captured, captured);
    return captured !== undefined;
  }

  /** The tab that a step runs in. A popup is waited for, and known by its URL. */
  async tabFor(call: Call, { tab: number = 0 }: Pick<TraceStep, 'tab'>): Promise<ReplayTab> {
    const known = this.tabs[number];
    if (known) return known;
    const pattern = this.trace.popups?.[number];
    if (pattern === undefined) {
      const page = await this.environment.openTab(call);
      this.writeCheck.hold(page);
      this.#adopt(page);
      return this.#assign(number, page);
    }
    const refusal = (): EngramReplayError => mismatch(`no popup opened at ${pattern}`);
    call.blockedBy(refusal);
    return poll(call, this.lastOpen.page, ({ settled, idle }) => {
      const free = this.opened.filter((page) => !page.closed && !this.tabs.some((tab) => tab?.page === page));
      const page =
        free.find(({ main }) => this.fits(pattern, main.url)) ??
        free.find(({ main }) => settled && this.fits(pattern, main.url, true));
      if (!page && idle && this.hasFallback() && free.every(({ network }) => !network.has('request'))) throw refusal();
      return page && this.#assign(number, page);
    });
  }

  /** Nothing is an obstacle to a step that signs in but a rate limit. */
  async obstacle(call: Call): Promise<Obstacle | undefined> {
    const found = await obstacleOn(call, this.lastOpen.page, [...this.opening, ...this.requests.slice(this.#since)]);
    return found?.kind === 'signed_out' && hadPassword(this.trace, this.stepAtHand()) ? undefined : found;
  }

  /** Forgets what the steps had left open, since the screen has been changed by other means. */
  startOver(since: number): void {
    for (const request of this.requests) this.claimed.add(request);
    for (const [number, tab] of this.tabs.entries())
      if (tab?.page.closed) this.tabs[number] = undefined;
      else if (tab) this.#assign(number, tab.page);
    this.unexpectedDialogs.length = 0;
    [this.#since, this.opening, this.failedReads, this.latest, this.lastOutcome] = [since, [], [], {}, undefined];
  }

  /** A missing element is waited for until the deadline, unless an agent can take over. `wanted` is it in words. */
  noMatch(miss: Missed, wanted: string): NoMatch {
    const finalWhen = miss.code === 'ambiguous' ? 'settled' : this.hasFallback() ? 'idle' : undefined;
    return { misses: [miss], refusal: () => missError(miss, wanted), finalWhen };
  }

  end(): void {
    this.writeCheck.end();
    this.ledger.end();
    for (const stop of this.#stops) stop();
  }

  #assign(number: number, page: Driver): ReplayTab {
    const tab = { page, executor: new StepExecutor(page, this.environment), url: page.main.url };
    this.tabs[number] = tab;
    return tab;
  }

  #adopt(page: Driver): void {
    this.opened.push(page);
    this.#listen(page);
  }

  #listen(page: Driver): void {
    this.ledger.follow(page);
    const stop = page.listen((event) => {
      if (event.kind === 'link' && this.hasFallback()) this.links.push(event.copy());
      else if (event.kind === 'request') this.requests.push(event.request);
      else if (event.kind === 'download') this.downloads.push(event.saved);
      else if (event.kind === 'dialog' && event.dialog.type === 'alert') this.alerts.push(event.dialog.message);
      else if (event.kind === 'popup') this.#adopt(event.page);
    });
    this.#stops.push(stop);
  }
}
