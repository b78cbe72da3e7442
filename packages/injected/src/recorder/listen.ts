// Listens to a document for as long as an agent is being recorded.
import { forgetReadings } from '../memo.js';
import { hasVisibleBox } from '../read/visibility.js';
import { adoptRootsOf, isSealedHost, queryAll, rescan, roots } from '../tree.js';
import { subjectOf } from './event-targets.js';
import { forgetShown } from './final-state.js';
import { forgetHovers, forgetScroll, onMove, onMutations, onScroll } from './hovers.js';
import { forgetSet } from './intact-fields.js';
import { checkOverlay } from './overlays.js';
import {
  forgetPresses,
  onChooser,
  onClick,
  onDoubleClick,
  onDragMove,
  onDrop,
  onPress,
  onPressPassedOn,
  onRelease,
  onScriptedClick,
  onScriptedPress,
  reportClick,
} from './pointer.js';
import { forgetReports, recording, report, tell } from './reports.js';
import { forgetNotices, noticesMayHaveChanged, watchNotices } from './status-messages.js';
import { catchUp, endTyping, onBeforeInput, onKey, onLeaving, onValue } from './typing.js';

type Handler = (event: never, target: Element) => void;

const OBSERVED: MutationObserverInit = { subtree: true, childList: true, attributes: true };

let stopping: AbortController | undefined;
let observer: MutationObserver | undefined;
let heard = new WeakSet<object>();
/** The last event that was heard. While it is being dispatched, whatever a script does is the page's answer to it. */
let cause: Event | undefined;
/** The script that is running has made a gesture, so the navigation or submission that follows is that gesture's. */
let scriptHasActed = false;
let marker: Node | undefined;

function onSubmit(_: Event, form: Element): void {
  if (scriptHasActed) return;
  const buttons = queryAll('button:not([type=button],[type=reset]),input[type=submit]', form).filter(hasVisibleBox);
  if (buttons.length === 1) reportClick(buttons[0], {}, true);
  else tell({ kind: 'unclear', why: 'its script submitted a form that has no single submit button' }, true);
}

function onScriptedHover(_: Event, hit: Element): void {
  const subject = subjectOf(hit);
  if (subject) report('hover', subject, {}, true);
}

const REAL: Record<string, Handler> = {
  pointermove: (event: MouseEvent) => (event.buttons === 0 ? onMove(event) : onDragMove(event)),
  // This comes before the move, and before the page hears that the pointer has entered.
  pointerover: (event: MouseEvent) => event.buttons === 0 && onMove(event),
  pointerdown(event: MouseEvent) {
    endTyping();
    onPress(event);
  },
  pointerup: onRelease,
  dblclick: onDoubleClick,
  dragover: onDragMove,
  drop: onDrop,
  dragend: onDrop,
  scroll: onScroll,
  keydown: onKey,
  beforeinput: onBeforeInput,
  paste: onBeforeInput,
  input: onValue,
  change(event: Event, target: Element) {
    onValue(event, target);
    if (cause === event) onLeaving(target);
  },
  blur: (event: Event, target: Element) => cause === event && onLeaving(target),
  click: onClick,
  // This is heard only so that what the page does in answer is known to be the page's.
  submit() {},
};

const SCRIPTED: Record<string, Handler> = {
  mousedown: onScriptedPress,
  pointerdown: onScriptedPress,
  click: onScriptedClick,
  dblclick: onScriptedClick,
  contextmenu: onScriptedClick,
  mouseover: onScriptedHover,
  mouseenter: onScriptedHover,
  keydown: onKey,
  input: onValue,
  change: onValue,
  submit: onSubmit,
  drop: () => tell({ kind: 'unclear', why: 'its script imitated a drop' }, true),
};

function isAnswer(): boolean {
  return cause !== undefined && cause.eventPhase !== Event.NONE;
}

function hear(event: Event, handler = (event.isTrusted ? REAL : SCRIPTED)[event.type]): void {
  const path = event.composedPath();
  const target = path[0] instanceof Element ? path[0] : document.documentElement;
  // `change` stays inside a shadow root, and what happens in a closed one is seen only from within.
  for (const node of path) if (node instanceof ShadowRoot) listenTo(node);
  if (!handler || heard.has(event) || (isSealedHost(target) && !(event.isTrusted && event instanceof MouseEvent)))
    return;
  heard.add(event);

  if (!event.isTrusted && isAnswer()) return;
  if (!isAnswer()) cause = event;
  if (/^(?:key|input)/.test(event.type)) forgetScroll();
  try {
    forgetReadings();
    catchUp();
    handler(event as never, target);
  } catch (error) {
    tell({ kind: 'unclear', why: `the recorder failed on a ${event.type} event (${error})` }, !event.isTrusted);
  } finally {
    forgetReadings();
  }
  if (event.isTrusted || !/click|submit|keydown/.test(event.type)) return;
  scriptHasActed = true;
  queueMicrotask(() => {
    scriptHasActed = false;
  });
}

function listenTo(root: Window | ShadowRoot): void {
  if (!stopping || heard.has(root)) return;
  heard.add(root);
  const options = { capture: true, passive: true, signal: stopping.signal };
  for (const type of new Set([...Object.keys(REAL), ...Object.keys(SCRIPTED)]))
    root.addEventListener(type, (event) => hear(event), options);
  root.addEventListener(`${recording.binding}:set`, (event) => hear(event, onValue), options);
  root.addEventListener(`${recording.binding}:submit`, (event) => hear(event, onSubmit), options);
  if (root instanceof ShadowRoot) observer?.observe(root, OBSERVED);
}

function onNavigate({ navigationType, destination, userInitiated, downloadRequest, formData }: NavigateEvent): void {
  if (
    userInitiated ||
    isAnswer() ||
    scriptHasActed ||
    navigationType === 'traverse' ||
    formData ||
    downloadRequest !== null
  )
    return;
  if (window !== top) tell({ kind: 'unclear', why: 'its script sent a frame to another address' }, true);
  else tell(navigationType === 'reload' ? { kind: 'reload' } : { kind: 'goto', url: destination.url }, true);
}

/** What the hooks in the page's own world have to say. */
function listenToHooks(signal: AbortSignal): void {
  const on = (name: string, listener: (event: Event) => void): void =>
    addEventListener(`${recording.binding}:${name}`, listener, { signal });
  on('traversal', () => tell({ kind: 'traversal' }, true));
  on(
    'stored',
    () =>
      isAnswer() ||
      scriptHasActed ||
      tell({ kind: 'unclear', why: 'its script wrote a cookie or local storage' }, true),
  );
  on('marker', (event) => {
    marker = (event as FocusEvent).relatedTarget as Node;
  });
  on('chooser', (event) => {
    const input = (event as FocusEvent).relatedTarget;
    if (!(input instanceof HTMLInputElement)) return;
    onChooser(input);
    // An input that is not in the document tells nobody else.
    input.addEventListener('change', (change) => hear(change), { signal, capture: true });
  });
  on('root', () => {
    const root = marker?.getRootNode();
    if (marker) adoptRootsOf(marker);
    rescan();
    if (root instanceof ShadowRoot) listenTo(root);
    marker = undefined;
  });
}

export function listenToRoots(): void {
  for (const root of roots()) if (root instanceof ShadowRoot) listenTo(root);
}

/** Starts listening, or only takes new `given` texts. The parameters are those of `recording`. */
export function startListening(binding: string, given: string[], seesStack = false): void {
  Object.assign(recording, { binding, given, seesStack });
  forgetReports();
  if (stopping) return;
  stopping = new AbortController();
  const { signal } = stopping;
  observer = new MutationObserver((records) => {
    if (document.readyState === 'loading') return;
    forgetReadings();
    checkOverlay();
    onMutations(records);
    noticesMayHaveChanged();
    forgetReadings();
  });
  listenTo(window);
  listenToHooks(signal);
  globalThis.navigation?.addEventListener('navigate', onNavigate, { signal });
  listenToDocument();
}

export function listenToDocument(): void {
  if (!stopping) return;
  const { signal } = stopping;
  observer?.observe(document, OBSERVED);
  document.addEventListener('pointerdown', onPressPassedOn, { capture: true, signal });
  const parsed = (): void => {
    listenToRoots();
    tell({ kind: 'parsed' });
    watchNotices(() => tell({ kind: 'complained' }));
  };
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', parsed, { signal });
  else parsed();
}

export function stopListening(): void {
  dispatchEvent(new Event(`${recording.binding}:stop`));
  stopping?.abort();
  observer?.disconnect();
  stopping = observer = cause = undefined;
  heard = new WeakSet();
  for (const forget of [endTyping, forgetPresses, forgetHovers, forgetNotices, forgetReports, forgetSet, forgetShown])
    forget();
}
