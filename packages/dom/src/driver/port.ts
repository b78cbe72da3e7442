import type { Call, Wrote } from '@engram/base';
import type { PageApi } from '@engram/injected';
import type { Handle, Modifier, NetworkWork, Point, RecorderEvent, WaitPolicies } from '@engram/protocol';

export type PageMethod = keyof PageApi;
export type PageArgs<M extends PageMethod> = Parameters<PageApi[M]>;
export type PageResult<M extends PageMethod> = Awaited<ReturnType<PageApi[M]>>;

/** What `Frame.invoke` gives when the document went away first. After a read, look again. After input, never resend. */
export const DETACHED: unique symbol = Symbol.for('engram.lost');
export type Detached = typeof DETACHED;

/** Where a script listens for an event: on the element, around it, on the app's root, or elsewhere in the document. */
export type ListenerDistance = 'self' | 'near' | 'root' | 'elsewhere' | 'none';

/** Whose script is running: the agent's `directly`, the agent's `through` a function of the page's, or the page's own. */
export type ScriptAuthor = 'directly' | 'through' | undefined;

/** One frame of a page, across its navigations. */
export interface Frame {
  readonly url: string;
  readonly hasChildren: boolean;
  /** How many gestures its guard has seen arrive. That is known even of a document that has gone since. */
  readonly deliveries: number;
  /** Calls the page-side runtime in the frame's current document. */
  invoke<M extends PageMethod>(call: Call, method: M, ...args: PageArgs<M>): Promise<PageResult<M> | Detached>;
  /** Disarms the guard after a failure, without waiting for the page. */
  disarmGuard(): void;
  /** The frame that an `iframe` element shows. */
  child(call: Call, iframe: Handle): Promise<Frame | undefined>;
  /**
   * Lets the runtime into the frame's closed shadow roots, where the driver can. Says whether it found new ones, and
   * gives `undefined` if there may be some that it cannot reach.
   */
  pierceClosedRoots(call: Call): Promise<boolean | undefined>;
  /**
   * Whether the document may have closed roots that no script was seen to attach. It looks once for each document, in one
   * round trip. Absent if the driver cannot reach those.
   */
  mayHaveUnseenRoots?(call: Call): Promise<boolean>;
  /** The nearest listener for any of the events. Of an element that has left the page, only what left with it is known. */
  listens(call: Call, element: Handle, events: readonly string[]): Promise<ListenerDistance>;
  /** Gives files to a file input, or to the chooser that `input` opens. Says whether anything took them. */
  upload(call: Call, input: Handle | (() => Promise<void>), paths: readonly string[]): Promise<boolean>;
}

/** The element that a gesture is for. The guard is armed on it. */
export interface InputTarget {
  frame: Frame;
  /** The element in words. */
  label: string;
}

/** Real input events. A driver may send them to the page as a whole, or by way of the element that they are `on`. */
export interface Input {
  move(call: Call, point: Point, on?: InputTarget): Promise<void>;
  click(
    call: Call,
    point: Point,
    options?: { button?: 'left' | 'right'; count?: number; modifiers?: Modifier[]; on?: InputTarget },
  ): Promise<void>;
  /** Presses at `from`. If `destination` then gives a point, drags there. Releases in any case. */
  drag(call: Call, from: Point, destination: () => Promise<Point | undefined>): Promise<void>;
  /** Inserts `pasted` at once, then types `keyed` with an event for each key. With `on`, that is the field's whole text. */
  type(call: Call, pasted: string, keyed: string, on?: InputTarget): Promise<void>;
  press(call: Call, chord: string, on?: InputTarget): Promise<void>;
}

export type DialogAnswer = 'accept' | 'dismiss' | { text: string };

export interface DialogReport {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
  accepted: boolean;
}

export interface Download {
  path: string;
  name: string;
  url: string;
}

export type DialogAnswerer = (dialog: Omit<DialogReport, 'accepted'>) => DialogAnswer | undefined;

/** The answers for a call's dialogs: in order, or by a function that is given each and may have none. */
export type DialogAnswers = readonly DialogAnswer[] | DialogAnswerer;

/** A request for a document or for data. It is filled in as its response comes. */
export interface NetworkRequest {
  method: string;
  url: string;
  /** Absent until it has ended. 0 if it failed, and -1 if the page left or cancelled it. */
  status?: number;
  /** It loads a document. */
  navigates: boolean;
  /** The response's Content-Type. */
  answerType?: string;
  scripted?: ScriptAuthor;
  /** It reports to another site, and nothing shows that the app depends on that site. No step waits for it. */
  telemetry?: boolean;
  /** It is a write that a 307 or 308 sent on. Its `status` is the last answer's. */
  redirected?: boolean;
  /** The next leg, once it has been sent. */
  redirectedTo?: NetworkRequest;
  /** What the response's `Retry-After` asks for. */
  retryAfterMs?: number;
  /** Its document sent it while unloading. The browser may drop such a request, or send it unreported. */
  parting?: true;
}

/** A request that may change something, or a WebSocket message. It is filled in as it goes. */
export interface Write extends NetworkRequest {
  via: 'form' | 'script' | 'beacon' | 'worker' | 'websocket';
  /** `type` is the Content-Type. A write with no body has no bytes. Absent if the body cannot be read. */
  body?: { type: string; bytes: Uint8Array };
  /** A GraphQL mutation's name. */
  operation?: string;
  /** It belongs to no step: a poll, a lock's renewal, or part of loading the page. */
  background: boolean;
  fate: 'held' | 'sent' | 'aborted';
  /** The response's JSON, or `undefined`. It never rejects or hangs. */
  answer(): Promise<unknown>;
  /** Set by a replay that has compared it: the fields that it could not check. */
  unchecked?: string[];
}

/** Decides whether a write may leave. It cannot call into the page, which the paused request may have frozen. */
export type WriteJudge = (write: Write) => Promise<'release' | 'abort'>;

export interface WriteHold {
  /** Resolves once no write can slip past. It never rejects. */
  ready: Promise<unknown>;
  end(): void;
}

/** A response, with its body decoded. */
export interface ResponseCopy {
  url: string;
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: Uint8Array;
}

/** What happens on a page, as it happens. The recorder's events come only while the page is being recorded. */
export type PageEvent =
  /** `address` is the page's, just before. */
  | (Exclude<RecorderEvent, { kind: 'traversal' }> & { frame: Frame; address: string; scripted?: boolean })
  | { kind: 'request'; request: NetworkRequest }
  /** A link with a query is being followed, or a redirect to one. `copy` must be called at once, if at all. */
  | { kind: 'link'; copy(): Promise<ResponseCopy | undefined> }
  /** Input is being sent to the page, or has reached `frame`. `text` is what it types. */
  | { kind: 'input'; frame?: Frame; text?: string }
  | { kind: 'dialog'; dialog: DialogReport; text: string }
  /** A link has asked for a download, which has yet to begin. */
  | { kind: 'downloadRequested' }
  | { kind: 'download'; saved: Promise<Download> }
  | { kind: 'popup'; page: Driver }
  | { kind: 'closed' };

/** While a page is being recorded, dialogs that open outside a call are left for the agent to answer. */
export interface DriverRecording {
  /** Resolves once no action can be missed. */
  readonly ready: Promise<unknown>;
  /** Replaces the texts by which an element's owner is best known. */
  setKnownValues(texts: readonly string[]): void;
  /** Dismisses a dialog that the agent has left open. Says whether there was one. */
  dismissOpenDialog(): boolean;
  stop(): void;
}

export interface SettleOptions {
  /**
   * How far a request is followed: until its server has `answered`, until its body is `received`, or, by default,
   * until the page has `handled` it. After `answered` the rest is for the driver's next `catchUp`, and after
   * `received` it is for the caller to give the page its turn.
   */
  until?: 'answered' | 'received' | 'handled';
  /** No other request is waited for. */
  only?: (request: NetworkRequest) => boolean;
}

/** What the page has set off since a call began. */
export interface ActionEffects {
  readonly wrote: Wrote;
  /** Its writes and its popups', oldest first. Those in the background are left out. */
  readonly writes: readonly Write[];
  /** How many navigations and requests it has started. */
  readonly requests: number;
  readonly dialogs: readonly DialogReport[];
  readonly downloads: readonly Download[];
  readonly popups: readonly Driver[];
  /** Waits for navigations, downloads and popups, and for requests within a bound that long polls cannot hold up. */
  settle(call: Call, options?: SettleOptions): Promise<void>;
  /** For a call that has failed: `wrote`, or `maybe` if the page may yet write. It never rejects. */
  finalWrote(): Promise<Wrote>;
  /** Stops watching. */
  end(): void;
}

/** The reads that replace one another, as those of a search or a pager do. */
export interface SearchState {
  /** A read for the text that was typed last, or one that it has replaced, has no answer yet. */
  readonly isOpen: boolean;
  /** If one that had been replaced was answered last, the `performance.now()` of the two answers. */
  readonly lateAnswer: { wantedAt: number; lateAt: number } | undefined;
  noteTyped(text: string): void;
}

/** One page of some browser. The port sits above the protocol, so that a driver need not speak CDP. */
export interface Driver {
  readonly closed: boolean;
  readonly main: Frame;
  readonly input: Input;
  readonly network: { has(work: NetworkWork): boolean; readonly searches: SearchState };
  /** How long its steps wait: `WAIT_POLICIES`, unless its owner replaces them. */
  waitPolicies: WaitPolicies;

  /** Starts watching for what follows. `answers` go to the dialogs that ask something. */
  watch(answers?: DialogAnswers): ActionEffects;
  /**
   * Pauses each write of the page, its frames, popups and workers, and asks `judge`. Of several judges the latest is
   * asked first, and all must release it. One that throws aborts it. A WebSocket message cannot be held.
   */
  holdWrites(judge: WriteJudge): WriteHold;
  /** Answers the next GET of each copy's URL with that copy, so that the server does not see it. */
  answerOnce(copies: readonly ResponseCopy[]): WriteHold;
  /** Stops the page's documents from sending anything, where `holdWrites` cannot hold what they send as they unload. */
  muteDocuments?(call: Call): Promise<void>;
  /** Returns the function that unsubscribes. */
  listen(listener: (event: PageEvent) => void): () => void;
  /** Starts emitting to listeners what anyone does to the page. */
  record(knownValues: readonly string[]): DriverRecording;
  /** Lets the caller's own handlers clear overlays away. It is called while a step waits, with no gesture under way. */
  dismissOverlays?(call: Call): Promise<void>;
  /** Waits for whatever `settle({ until: 'answered' })` left. */
  catchUp(call: Call): Promise<void>;
  goto(call: Call, url: string): Promise<void>;
  reload(call: Call): Promise<void>;
  /** Goes to the page before in the tab's history. */
  back(call: Call): Promise<void>;
  /** Evaluates an expression in the page's own world. */
  evaluate(call: Call, expression: string): Promise<unknown>;
  screenshot(call: Call, options?: { fullPage?: boolean }): Promise<Uint8Array>;
  close(call: Call): Promise<void>;
}
