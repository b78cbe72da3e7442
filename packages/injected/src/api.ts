// Everything that Node can ask of a page. Arguments and results are plain JSON.

import type {
  Actionability,
  ActionIntent,
  Blocked,
  ExpectedLine,
  FinalPageState,
  FindOptions,
  FindRequest,
  Found,
  GestureEnd,
  GestureResult,
  Handle,
  Miss,
  Named,
  PageActivity,
  PageStatus,
  Phrase,
  SetValueResult,
  Target,
  TypedCheck,
  Within,
} from '@engram/protocol';
import { targetInWords } from '@engram/protocol';
import { isFootersOwn, isOtherField, peerMark } from '@engram/protocol/match';
import type { PageContent, ScreenCheck, ScreenDifference } from '@engram/protocol/screens';
import { CONSENT_TEXT } from '@engram/protocol/words';
import {
  beforeKey,
  checkActionability,
  disarmGuard,
  finishGesture,
  focusBox,
  moveToEnd,
  readBack,
  wholeTextOf,
} from './actions/actionability.js';
import { editorOfCell, isActiveCell, placeOfCell } from './actions/cells.js';
import { raisedDialog } from './actions/dialogs.js';
import {
  beforeOpening,
  filterOf,
  findOption,
  isExpanded,
  suggestionFor,
  suggestions,
  tookOption,
} from './actions/dropdowns.js';
import { dragState, dropPoint, nativeDrag } from './actions/drops.js';
import { isHovered, noMoreInput } from './actions/guard.js';
import { hasChangedSinceGesture, predatesClick, takeClearedFields, wasPutBack } from './actions/history.js';
import { blankSpot, throughFrame } from './actions/hit-test.js';
import { mark, markStatus } from './actions/mark.js';
import { checkTypedFields, leaveOtherFrames, replacedHandles } from './actions/other-frames.js';
import { raisedQuestion } from './actions/questions.js';
import { redrawState, watchRedraw } from './actions/redraw.js';
import {
  loadLazyFrames,
  scroll,
  scrollSideways,
  scrollWindow,
  sidewaysScroller,
  windowedScrollers,
} from './actions/scrolling.js';
import { isInPostForm } from './actions/submissions.js';
import { forgetReplaced, forgetTyped } from './actions/typed-fields.js';
import { assign, attach, choose, prefill } from './actions/values.js';
import { changes, nextChange, nextFrame, nextTask } from './changes.js';
import { describeSafely } from './describe/describe.js';
import { elementOf, handleOf, isOfThisDocument, lastingHandleOf, lastNodeOf, nodeOf } from './handles.js';
import { findBySelectors } from './imported-selectors/find.js';
import { refineLocator } from './locator/refine.js';
import { queryByRole } from './match/candidates.js';
import { candidateOf } from './match/facts.js';
import { hasBoundOwners, matchesOf } from './match/find.js';
import { judgedDigest } from './match/judged.js';
import { ambiguous, displacedMiss, miss, missFor, outdatedMiss } from './match/misses.js';
import { findByPhrase, inScope } from './match/phrases.js';
import { realigned } from './match/realign.js';
import { currentScreen } from './match/screens.js';
import { screenDifference } from './match/step-screens.js';
import { forgetReadings } from './memo.js';
import { observeApi } from './observe/api.js';
import { pendingTimers } from './probe/client.js';
import { accessibleName } from './read/accessible-name.js';
import { hasOpenPicker } from './read/calendars.js';
import { dateInSegments, focusSegment } from './read/date-segments.js';
import { pasteInto } from './read/editors.js';
import { failureOnPage } from './read/load-failure.js';
import { showsLoading } from './read/loading.js';
import { asksPassword, notices, pageStatus } from './read/messages.js';
import { aliasesOf, nameOf } from './read/names.js';
import { monthButton, nextPageControl } from './read/pagers.js';
import { pictured } from './read/pictured.js';
import { textIn } from './read/pieces.js';
import { markSecret } from './read/secret-fields.js';
import { signInSigns } from './read/sign-in.js';
import { isDisabled, isOpen, isUnfolded } from './read/state.js';
import { isInert, isVisible, openModal } from './read/visibility.js';
import { mayStandForOther } from './recorder/event-targets.js';
import { countShown, headingsNow, newTexts, showsText } from './recorder/final-state.js';
import { identifyingValues } from './recorder/identifying-values.js';
import { intactFieldsNow } from './recorder/intact-fields.js';
import { listenToRoots, startListening, stopListening } from './recorder/listen.js';
import { checkOverlay, overlayOf } from './recorder/overlays.js';
import { isDomUnchanged } from './recorder/reports.js';
import { checkSelection } from './recorder/selections.js';
import { readMessages } from './recorder/status-messages.js';
import { flushTyping } from './recorder/typing.js';
import { snapshot } from './snapshot/snapshot.js';
import { readWholeContent } from './structure/content.js';
import { adoptRootsOf, catchUpWithRoots, focused, rescan, roots } from './tree.js';
import { gestureDataOf } from './writes/gesture-data.js';

const GONE: Blocked = { how: 'blocked', why: 'gone' };
const LOST: SetValueResult = { ok: false, why: 'gone', detail: 'It left the page.' };

/** Makes a call that takes a handle out of a function of an element. `otherwise` stands in for a missing result. */
function byHandle(resolve: (handle: Handle) => Element | undefined) {
  return <Args extends unknown[], Result, Otherwise = undefined>(
    work: (element: Element, ...args: Args) => Result,
    otherwise?: Otherwise,
  ) =>
    (handle: Handle, ...args: Args): NonNullable<Result> | Otherwise => {
      const element = resolve(handle);
      return (element && work(element, ...args)) ?? (otherwise as Otherwise);
    };
}

const onElement = byHandle(elementOf);
/** For an element whose name may have changed by our own doing. */
const onNode = byHandle(nodeOf);

function handleIfAny(element: Element | undefined): Handle | undefined {
  return element && handleOf(element);
}

async function setValue(
  handle: Handle,
  set: (field: Element) => SetValueResult,
  check?: TypedCheck,
): Promise<SetValueResult> {
  const result = onElement(set, LOST)(handle);
  if (result.ok) await finishGesture(0, check);
  else disarmGuard();
  return result;
}

export const api = {
  // Finding

  async find(search: FindRequest): Promise<Found | Miss> {
    const { intent, settled, heal, stepScreen } = search;
    if (catchUpWithRoots(search.pierced) === 'sealed') return { ...miss('not_found'), sealed: true };
    if (settled) rescan();
    const target = realigned(search.target);
    const { elements, healed, outdated, displaced } = matchesOf(target, { ...search, heal: heal && settled });
    const [element] = elements;
    if (outdated) return outdatedMiss();
    if (displaced) return displacedMiss(target);
    if (elements.length > 1) return ambiguous(elements);
    const difference = stepScreen && (element || settled) ? screenDifference(stepScreen, target, element) : undefined;
    if (!element) return { ...missFor({ ...search, target }), ...(difference && { elsewhere: true }) };
    if (difference) return { ...miss('not_found'), elsewhere: true, difference };
    const handle = handleOf(element);
    const found: Found = { found: true, handle, label: `the ${targetInWords(target)}`, healed };
    const stillOwned = (): boolean => hasBoundOwners(target, element);
    return intent && !healed
      ? { ...found, actionability: await checkActionability(element, handle, intent, stillOwned) }
      : found;
  },

  findByPhrase(phrases: Phrase[], options: FindOptions): Named | Miss {
    rescan();
    return findByPhrase(phrases, options);
  },

  describe: onElement(describeSafely),

  /** How an element stands to a remembered target, for judging a replacement that the model proposes. */
  compare: onElement((element, target: Target): { owned: boolean; isOther: boolean } => {
    const candidate = candidateOf(element);
    const isNeighbour = target.look?.peers?.includes(peerMark(candidate));
    return {
      owned: hasBoundOwners(realigned(target), element),
      isOther: isNeighbour || isFootersOwn(target, candidate) || isOtherField({ query: target, candidate }),
    };
  }),

  /** The visible frames, each with its names and with which of the clauses it lies within. */
  frames: (clauses: Within[] = []): { handle: Handle; names: string[]; within: boolean[] }[] => {
    const frames = queryByRole('iframe').filter(isVisible);
    const scopes = clauses.map((clause) => inScope([clause], frames).elements);
    return frames.map((frame) => ({
      handle: handleOf(frame),
      names: [nameOf(frame), ...aliasesOf(frame)],
      within: scopes.map((scope) => scope.includes(frame)),
    }));
  },

  focused: (): Handle | undefined => {
    const element = focused();
    return element && element !== document.body ? handleOf(element) : undefined;
  },

  /** A step that has a spot of its own needs no empty space, only something to start from. */
  blank: (hasSpot = false): Handle | undefined => handleIfAny(hasSpot ? document.body : blankSpot()?.element),

  state: onNode((element): { disabled: boolean; behind: boolean; now: number } => ({
    disabled: isDisabled(element),
    behind: isInert(element),
    now: Number(element.getAttribute('aria-valuenow')),
  })),

  /** Whether the open modal dialog asks for consent, which no step may give by accident. */
  asksConsent: (): boolean => CONSENT_TEXT.test(textIn(openModal() ?? document.createElement('p'), 30)),

  raisedDialog,
  raisedQuestion,

  screen: currentScreen,
  snapshot,
  judged: (): string => judgedDigest(),
  refineLocator: onElement((element, target: Target, description: string) =>
    refineLocator(element, realigned(target), description),
  ),
  findBySelectors,
  ...observeApi,
  loadFailure: failureOnPage,

  // Acting

  async checkActionability(handle: Handle, intent: ActionIntent): Promise<Actionability> {
    const element = elementOf(handle);
    return element ? checkActionability(element, handle, intent) : GONE;
  },
  throughFrame: onNode(throughFrame, GONE),
  isHovered,
  noMoreInput,
  /** In another document than the gesture's, there is nothing left to read. */
  finishGesture: async (handle: Handle, end: GestureEnd, check: TypedCheck): Promise<GestureResult | undefined> =>
    isOfThisDocument(handle) ? finishGesture(end, check) : undefined,

  /** Concludes a gesture and, if it left its control as wanted, goes on to the next step's element. */
  async finishGestureAndFind(
    handle: Handle,
    end: GestureEnd,
    check: TypedCheck,
    typed: string | null,
    search: FindRequest,
  ): Promise<GestureResult | undefined> {
    const outcome = await api.finishGesture(handle, end, check);
    const isDone = outcome?.gesture === 'landed' && (outcome.holds ?? outcome.text?.exact === typed);
    return isDone ? { ...outcome, next: await api.find(search) } : outcome;
  },
  focusBox: onNode(focusBox),
  wholeText: onNode(wholeTextOf),
  moveToEnd: onNode(moveToEnd),
  pasteInto: onElement(pasteInto, false),
  hasOpenPicker: onNode(hasOpenPicker, false),
  focusSegment: onNode(focusSegment, false),
  dateInSegments: onNode(dateInSegments),
  editorOfCell: onNode((cell, place: string) => handleIfAny(editorOfCell(cell, place))),
  placeOfCell: onElement(placeOfCell),
  isActiveCell: onNode(isActiveCell, false),
  isOpen: onNode(isOpen, false),
  prefill: onElement(prefill, false),
  markSecret: onNode(markSecret),
  disarmGuard,
  beforeKey,
  watchRedraw,
  readBack: onNode(readBack, {} as ReturnType<typeof readBack>),
  assign: (handle: Handle, text: string, check: TypedCheck) =>
    setValue(handle, (field) => assign(field as HTMLInputElement, text), check),
  choose: (handle: Handle, texts: string[]) => setValue(handle, (list) => choose(list as HTMLSelectElement, texts)),
  wasPutBack: onNode(wasPutBack, false),
  dropPoint: onNode(dropPoint),
  nativeDrag,
  dragState: (dragged: Handle | null): ReturnType<typeof dragState> =>
    dragState(dragged === null ? undefined : nodeOf(dragged)),
  takeClearedFields,
  leaveOtherFrames(handle: Handle, action: ActionIntent['action']): boolean {
    const element = nodeOf(handle);
    return element !== undefined && leaveOtherFrames(element, action);
  },
  checkTypedFields,
  replacedHandles,
  forgetReplaced,
  forgetTyped,
  scroll: (handle: Handle | null, way: string): Promise<void> =>
    scroll(handle === null ? undefined : nodeOf(handle), way),
  loadLazyFrames,
  windowedScrollers: (): Handle[] => windowedScrollers().map(lastingHandleOf),
  scrollWindow: onNode(scrollWindow),
  sidewaysScroller(): Handle | undefined {
    const scroller = sidewaysScroller();
    return scroller && lastingHandleOf(scroller);
  },
  scrollSideways: onNode(scrollSideways),

  beforeOpening: onNode(beforeOpening, false),
  isExpanded: onNode(isExpanded, false),
  findOption: (control: Handle, text: string, settled: boolean): ReturnType<typeof findOption> =>
    findOption(nodeOf(control) ?? document.createElement('p'), text, settled),
  filterOf: onNode((control) => handleIfAny(filterOf(control))),
  leaveField: onNode((field) => (field as HTMLElement).blur()),
  tookOption: (control: Handle, option: Handle, text: string): boolean =>
    tookOption(nodeOf(control), nodeOf(option), text),

  // Recording and replaying

  startListening,
  stopListening,
  overlayOf: onNode(overlayOf),
  identifyingValues: onNode(identifyingValues, []),
  gestureData: onNode(gestureDataOf),
  mayStandForOther: onNode(mayStandForOther, false),
  predatesClick: onNode(predatesClick, false),
  /** Whether the page still has the headings that it had at the last click. */
  showsClickedScreen: (): boolean => predatesClick(document.documentElement),
  isUnfolded: onNode(isUnfolded, false),
  suggests: (): boolean => suggestions().length > 0,
  monthButton: (way: 'later' | 'earlier'): Handle | undefined => handleIfAny(monthButton(way)),
  nextPage(): { handle: Handle; posts: boolean } | undefined {
    const control = nextPageControl();
    return (
      control && {
        handle: handleOf(control),
        posts: isInPostForm(control) && control.matches('button:not([type=button])'),
      }
    );
  },
  suggestionFor: (text: string): Handle | undefined => handleIfAny(suggestionFor(text)),
  /** For a step that has no element, or whose element was not found by `find`. */
  screenDifference: (check: ScreenCheck, found?: { target: Target; handle: Handle }): ScreenDifference | undefined =>
    screenDifference(check, found?.target, found && nodeOf(found.handle)),
  content: (wanted: string[]): PageContent => readWholeContent(wanted),
  headings: headingsNow,
  showsText,
  ending(): FinalPageState {
    flushTyping();
    checkSelection();
    checkOverlay();
    readMessages();
    return {
      headings: headingsNow(),
      still: isDomUnchanged(),
      fresh: isDomUnchanged() ? [] : newTexts(),
      messages: notices(),
      asksPassword: asksPassword(),
    };
  },
  status: pageStatus,
  signInSigns,
  pictured,
  intactFields: (): number[] => intactFieldsNow().intactFields,
  /** Lets the page handle the answers that it has had, and then compares it with a recorded end. */
  async standing(signs: ExpectedLine[]): Promise<{ shown: number; status?: PageStatus; asksPassword: boolean }> {
    await nextTask();
    forgetReadings();
    const hasChanged = hasChangedSinceGesture();
    return {
      shown: countShown(signs),
      status: hasChanged ? pageStatus() : undefined,
      asksPassword: hasChanged && asksPassword(),
    };
  },

  // Waiting

  ping: (): true => true,

  /** Waits up to `ms` for the page to differ from `version`, then says how busy it is. */
  async activity(version: number, ms: number): Promise<PageActivity> {
    await (ms > 0 ? nextChange(version, ms) : nextTask());
    forgetReadings();
    const { version: now, busyAt, changedAt } = changes();
    const timers = pendingTimers();
    const { fading, redrawn } = redrawState();
    const work = { ...timers, animation: fading, parsing: document.readyState === 'loading' };
    const pending = (Object.keys(work) as (keyof typeof work)[]).filter((kind) => work[kind]);
    const [quietMs, unchangedMs] = [performance.now() - busyAt, performance.now() - changedAt];
    return { version: now, quietMs, unchangedMs, pending, redrawn };
  },
  /** Whether the last gesture has brought nothing yet, or only a sign of loading. */
  awaitsData: (): boolean => !hasChangedSinceGesture() || showsLoading(),
  nextFrame,
};

/** For drivers, which pass real nodes. */
export const nodes = {
  get: nodeOf,
  last: lastNodeOf,
  /** The known shadow roots that a search for their first children would find. */
  rootCount: (): number => roots().filter((root) => root !== document && root.firstElementChild).length,
  adopt(...found: Node[]): boolean {
    const fresh = found.map(adoptRootsOf).includes(true);
    listenToRoots();
    return fresh;
  },
  attach,
  accessibleName,
  mark,
  markStatus,
};

export type PageApi = typeof api;

/** Runs one call, from JSON text to JSON text. Readings of the page do not outlast it. */
export async function call(method: keyof PageApi, args: string): Promise<string | undefined> {
  try {
    forgetReadings();
    return JSON.stringify(await (api[method] as (...all: unknown[]) => unknown)(...JSON.parse(args)));
  } finally {
    forgetReadings();
  }
}
