// Every wait on a page, and every threshold in time that one rests on. All figures are milliseconds.

/** Work that the driver sees on the network. */
export const NETWORK_WORK = [
  /** The page itself is between two documents. */
  'navigation',
  /** A navigation, or a recent request that is no poll. */
  'request',
  'script',
  /** A request that a step started, and that outlasted the step's wait. */
  'overdueRequest',
  /** A request for data, by a page that has had no input yet. */
  'initialData',
  /** A frame's document that is too slow to count as a `request`. */
  'slowFrame',
] as const;
export type NetworkWork = (typeof NETWORK_WORK)[number];

/** Pending timeouts. One timeout may be of several kinds. */
export type TimerWork =
  | 'timer'
  /** Includes those that are too long to count as a `timer`. */
  | 'longTimer'
  /** Set before the first gesture. */
  | 'startupTimer'
  /** Set since the last gesture. */
  | 'gestureTimer'
  | 'briefGestureTimer'
  /** Set as typed text was handled. */
  | 'debounce'
  /** Set as an edited field lost the focus. An animation frame that was asked for then counts too. */
  | 'blurTimer'
  /** Set since the first gesture, and no clock from before it. It may be an interval, or as long as an undo timer. */
  | 'owedTimer';

/** Work that the page reports. An `animation` counts only where it may end by replacing the screen. */
export type PageWork = TimerWork | 'parsing' | 'animation';

/** Something that may yet change a page. A `mutation` is pending until the DOM has been quiet for the policy's `quietMs`. */
export type PendingWork = NetworkWork | PageWork | 'mutation';

export interface WaitPolicy {
  /** The work that it waits for, each kind with the longest that it may hold things up. */
  awaits: Partial<Record<PendingWork, number>>;
  quietMs?: number;
  /** No work holds things up for more than this share of the time that the call had left. */
  share: number;
}

const LOADING = { parsing: 10_000, request: 10_000, timer: 5000 };

const POLICIES = {
  /** The page has finished what it was doing. From here on a search may heal, scroll, or call an element ambiguous. */
  settled: { awaits: { ...LOADING, mutation: 2000 }, quietMs: 120, share: 0.5 },
  /** Nothing that the page has set going is still to come, such as a slow autosave. */
  drained: { awaits: { ...LOADING, mutation: 2000, longTimer: 10_000 }, quietMs: 120, share: 0.5 },
  /** It has also been quiet for long enough to have heard from a WebSocket. Only now is a lost element replaced. */
  idle: { awaits: { ...LOADING, mutation: 2200, longTimer: 10_000, slowFrame: 10_000 }, quietMs: 2200, share: 0.5 },
  /** A form that its page is about to fill would lose what is entered. */
  initialData: { awaits: { initialData: 3000 }, share: 0.7 },
  /** A page on which nothing listens yet would lose the gesture. */
  hydrated: { awaits: { startupTimer: 10_000, script: 10_000 }, share: 0.7 },
  /** The last gesture's timers have run, and the requests that follow them are answered. */
  answered: { awaits: { gestureTimer: 5000, request: 5000 }, share: 0.7 },
  /** The last gesture's timers have run, and its own slow requests are answered. Other requests are not waited for. */
  flushed: { awaits: { gestureTimer: 3000, overdueRequest: 3000 }, share: 0.7 },
  /** A step has shown nothing yet, and its request, which no earlier run has seen answered, may be slow or a long poll. */
  awaitingData: { awaits: { overdueRequest: 10_000 }, share: 0.9 },
  /** A step that is known to replace the screen late. */
  redrawn: { awaits: { gestureTimer: 3000, animation: 3000 }, share: 0.7 },
  /** A new step, which may turn out to do so. */
  observed: { awaits: { briefGestureTimer: 1300, animation: 1300 }, share: 0.7 },
} satisfies Record<string, WaitPolicy>;

export type PolicyName = keyof typeof POLICIES;

export interface WaitPolicies extends Readonly<Record<PolicyName, WaitPolicy>> {
  /** A step that has been held up for this long on a still page fails at once. Without it, it waits for its deadline. */
  readonly giveUpAfterMs?: number;
}

/** What a driver's `waitPolicies` are, unless its owner replaces them. */
export const WAIT_POLICIES: WaitPolicies = POLICIES;

/** How long one event is waited for. */
export const TIMEOUTS = {
  /** A step's requests. A stream or a long poll holds it up no longer. */
  request: 3000,
  /** A navigation that was asked for starts within moments, or never. */
  navigationStart: 1000,
  /** The load event. One slow picture does not hold up a page that has been parsed. */
  load: 3000,
  /** A popup that was asked for appears, and then loads. */
  popup: 5000,
  popupLoad: 10_000,
  /** A script that has fetched a file takes a moment to offer it. */
  fetchedFile: 1000,
  download: 20_000,
  fileChooser: 3000,
  /** A child frame that has no document yet, or that a script has frozen, does not hold up the page. */
  frame: 3000,
  /** The same, for a frame that has let that pass once. */
  silentFrame: 30,
  /** A frame, or a whole tab, that is only being set up or torn down, and that may be frozen. */
  frameSetUp: 1000,
  tabSetUp: 2000,
  tabClose: 5000,
  /** A new document's isolated world. One that has run no script has none until it is asked for. */
  isolatedWorld: 30,
  /** A request is reported within moments of a script sending it, unless the browser itself refused it. */
  requestReport: 250,
  /** A worker handles a gesture's message. One that is busy does not hold up the page. */
  worker: 100,
  /** After a failure, a page says whether a timer of its own may yet write. */
  owedTimers: 2000,
  /** A gesture through a locator, once its document has been replaced. */
  stalledGesture: 1500,
  /** An element that pulses for ever is then clicked all the same. The guard still stands. */
  motion: 1500,
  /** Input that went to another frame never comes up in the guarded one. */
  strayInput: 50,
  /** The guard lifts itself, so that a person gets the page back if Node goes away in mid-gesture. */
  guard: 30_000,
  /** A throttled frame gives no animation frames. */
  animationFrame: 100,
  /** A virtualised list begins to answer a scroll, draws the rows, or first fetches them. */
  rowsScrolled: 150,
  rowsDrawn: 400,
  rowsFetched: 5000,
  /** A spinner that may have nothing to do with the data that is being read. */
  spinner: 4000,
  /** A page settles before it is shown to a model that can ask again. */
  view: 2500,
  /** The `giveUpAfterMs` of such a model's steps. It is longer than a page takes to be `idle`. */
  toolStep: 2500,
  /** The answer to the last step of a recording. */
  lastAnswer: 5000,
  /** That answer and the end state, while an agent's command to close its tab is held back. */
  endState: 6000,
  /** All that a page still owes as it is closed. */
  flush: 4500,
} as const;

/** How often a page is looked at, since styles and other frames change without a mutation. */
export const POLL_INTERVALS = {
  busy: 40,
  settled: 250,
  /** Playwright's overlay handlers are run this often while a step waits. */
  overlayHandlers: 250,
  /** A gesture through a locator that takes this long may be waiting for an element that has left. */
  stalledGesture: 150,
  /** Chrome refuses to list a tab's history while it swaps documents. */
  history: 10,
  /** A recording reads the status messages of a page that is changing. */
  statusMessages: 100,
} as const;

/** What sorts timers and requests into kinds of `PendingWork`. */
export const THRESHOLDS = {
  /** Longer timeouts mostly hide a toast or end a session. */
  timer: 2500,
  /** A shorter timeout only yields to the event loop. */
  shortestTimer: 5,
  briefTimer: 1200,
  longTimer: 10_000,
  /** A write may be held back for an undo for this long. A longer timeout ends a session. */
  owedTimer: 60_000,
  /** A write that follows input this soon was sent by its handler. A poll rests for longer after each answer. */
  inputHandler: 50,
  /** A debounce is short, and is set this soon after the input. */
  debounce: 1000,
  debounceSetWithin: 50,
  /** A field that hands its value over later than this after it is left would fail a person too. */
  blurTimer: 500,
  /** A timeout or a request that repeats this soon after the last is a clock or a poll. */
  repeatGap: 1100,
  /** On a busy machine a timer runs late. One that is later than this belongs to a clock that has been stopped. */
  lateTimer: 1000,
  /** A longer animation is decoration. */
  animation: 2500,
  /** A request that is open for longer is a stream or a long poll. */
  request: 10_000,
  /** A page's reactions to two answers that come closer together cannot be told apart. */
  distinctAnswers: 150,
  initialData: 2000,
  slowFrame: 3000,
  /** A `no-store` body never finishes unless the page reads it. It is unread if none of it has been by then. */
  unreadBody: 50,
  /** In a recording, a request that starts later than this after a step may have nothing to do with it. */
  causedRequest: 1500,
  /** A write that leaves this soon after a gesture was sent by it, and not by a timer. */
  promptWrite: 250,
  /** One that follows an agent's scripted gesture this soon is the page's answer to it. */
  scriptedRequest: 250,
  /** A page that has never changed is read this soon, without settling. */
  untouchedPage: 20,
  /** An element that was checked longer ago than this is checked again. */
  staleCheck: 20,
  /** A script that has written an element's style this recently may be animating it. */
  scriptedMotion: 40,
  /** What a rich editor takes to lay out a thousand inserted lines. */
  thousandLines: 1000,
  /** A recorded pointer that moves this soon after a small step is still gliding. */
  glide: 100,
  /** A recorded press that lasts longer is no click. */
  longPress: 600,
} as const;
