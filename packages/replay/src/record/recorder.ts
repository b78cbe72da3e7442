// Listens to a task's tabs while an agent works, and records each action as a draft step.

import { Call, type Redactor } from '@engram/base';
import {
  type Driver,
  type DriverRecording,
  describeFramePath,
  type Frame,
  type FramePath,
  inFrames,
  isWrite as isHeldWrite,
  type NetworkRequest,
  type PageEvent,
  type StepObserver,
  scopesOf,
  type Write,
  WriteLedger,
} from '@engram/dom';
import { messageOfAlert } from '@engram/dom/outcome';
import { type Description, type Gesture, type Sighting, setsField, THRESHOLDS, TIMEOUTS } from '@engram/protocol';
import { contentsOf } from '../frames.js';
import { endpointOf, isWrite } from '../trace/requests.js';
import { MIN_DISTINCTIVE_LENGTH } from '../trace/values.js';
import { type DraftStep, draftInWords, flawOf, hadEffects, isBlur, isPointing, moveEffects, wrote } from './draft.js';
import { RecordedMessages } from './messages.js';
import { hasOwnSpot, mayBeNoise } from './noise.js';

/** Protocol commands by which an agent changes a page or its session without acting on it, or sends input that no step sends. */
const UNRECORDED_COMMANDS =
  /^(?:(?:Network|Storage)\.(?:setCookies?|deleteCookies|clear(?:Browser)?Cookies)|Fetch\.fulfillRequest|DOMStorage\.(?:set|remove|clear)|Page\.setDocumentContent|DOM\.(?:setOuterHTML|setNodeValue|removeNode)|Input\.(?!dispatch(?:Mouse|Key|Drag)Event|insertText|imeSet|set|cancelDragging|synthesizeScroll))/;

export interface RecordedTab {
  page: Driver;
  isPopup: boolean;
  recording: DriverRecording;
  stop(): void;
}

export class Recorder {
  readonly drafts: DraftStep[] = [];
  /** By number. A task that is resumed keeps the numbers that its trace gave. */
  readonly tabs: (RecordedTab | undefined)[] = [];
  /** Requests that the page made before the agent did anything, and so makes by itself. */
  readonly background = new Set<string>();
  readonly writes: Write[] = [];
  readonly ledger = new WriteLedger();
  /** Downloads that a link has asked for, and that have not begun. */
  requestedDownloads = 0;
  /** The paths that the agent has given to file inputs. */
  readonly files: string[] = [];
  readonly #redactor: Redactor;
  readonly #framePaths = new WeakMap<Frame, Promise<FramePath | undefined>>();
  readonly #pending = new Set<Promise<unknown>>();
  readonly #messages = new RecordedMessages();
  /** By tab: the page that it last left, unless a step has been made since. */
  readonly #left = new Map<number, Sighting>();
  readonly #onUnrepeatable: (why: string) => void;
  #unrepeatable: string | undefined;
  /** The latest request for a document. It comes before the event that makes a step of it. */
  #navigation: NetworkRequest | undefined;
  #authorsToCheck: { request: NetworkRequest; followsScript: boolean }[] = [];
  #given: string[];
  /** The step that `act` is running. `act` describes it, so the page's events only add detail. */
  #actStep: DraftStep | undefined;

  /** `given` are the texts by which the page should prefer to identify an element's row or card. */
  constructor(given: string[], redactor: Redactor, onUnrepeatable: (why: string) => void) {
    this.#given = given;
    this.#redactor = redactor;
    this.#onUnrepeatable = onUnrepeatable;
  }

  /** The first thing that was done that no step can repeat, and at which step. */
  get unrepeatable(): string | undefined {
    this.#checkAuthors();
    return this.#unrepeatable;
  }

  /** The run will not be saved. `why` is a clause about the agent, and `draft` is its step, if it made one. */
  refuse(why: string, draft?: DraftStep): void {
    if (this.#unrepeatable !== undefined) return;
    this.#unrepeatable = this.atStep(why, draft);
    this.#onUnrepeatable(this.#unrepeatable);
  }

  /** Steps are counted as the agent took them, with no regard to what is later dropped as noise. */
  atStep(why: string, draft?: DraftStep): string {
    const steps = this.drafts.filter((each) => each === draft || (each.action !== 'hover' && each.action !== 'scroll'));
    const last = steps.at(-1);
    if (draft) return `at step ${steps.indexOf(draft) + 1} (${draftInWords(draft)}), ${why}`;
    return last ? `at or after step ${steps.length} (${draftInWords(last)}), ${why}` : `at step 1, ${why}`;
  }

  /** Resolves once nothing that is done in the tab can be missed. */
  async add(page: Driver, isPopup = false, number = this.tabs.length): Promise<void> {
    if (this.numberOf(page) >= 0) return;
    this.ledger.follow(page);
    const unsubscribe = page.listen((event) => this.#onEvent(event, number));
    const recording = page.record(this.#given);
    const stop = (): void => {
      unsubscribe();
      recording.stop();
    };
    this.tabs[number] = { page, isPopup, recording, stop };
    await recording.ready;
  }

  numberOf(page: Driver): number {
    return this.tabs.findIndex((tab) => tab?.page === page);
  }

  /** Notes a CDP command that the agent sends. */
  command(method: string, params: Record<string, unknown>): void {
    if (UNRECORDED_COMMANDS.test(method)) this.refuse(`it sent ${method}`);
    if (method === 'DOM.setFileInputFiles' && Array.isArray(params.files)) this.files.push(...params.files.map(String));
  }

  /** For `act` on one of the tabs. */
  observerFor(page: Driver): StepObserver {
    return async ({ action, hasElement, describe }) => {
      const draft = this.#begin(action, this.numberOf(page), page.main.url, {
        ...(await describe(this.#given)),
        explicit: true,
      });
      if (hasElement && !draft.element) this.refuse('an element changed while it was being described', draft);
      this.#actStep = draft;
      return (done) => {
        this.#actStep = undefined;
        if (done)
          Object.assign(draft, {
            values: done.texts,
            kept: done.held,
            secret: done.isSecretField,
            sources: done.sources,
            byKey: done.traits.byKey,
            leaves: done.traits.leaves,
            site: done.traits.site,
          });
        if (done) this.#checkFlaw(draft);
        else if (hadEffects(draft)) this.refuse(`a ${action} step failed after it had reached the page`, draft);
        else this.#drop(draft);
      };
    };
  }

  /** Resolves when every event so far has been added to its draft. */
  async drained(): Promise<void> {
    await Promise.all(this.#pending);
    this.#close(this.drafts.at(-1));
  }

  stop(): void {
    this.#close(this.drafts.at(-1));
    this.ledger.end();
    for (const tab of this.tabs) tab?.stop();
  }

  get #lastWrite(): DraftStep | undefined {
    return this.drafts.findLast(wrote);
  }

  #onEvent(event: PageEvent, tab: number): void {
    this.#checkAuthors();
    const last = this.drafts.at(-1);
    const withId = (id: number): DraftStep | undefined => this.drafts.findLast((draft) => draft.id === id);
    switch (event.kind) {
      case 'gesture':
        return void this.#onGesture(event, tab, withId(event.gesture.id));
      case 'cancelled':
        return void (withId(event.id)?.explicit || this.#drop(withId(event.id)));
      case 'dismissed':
        return void Object.assign(withId(event.id) ?? {}, { dismissed: true });
      case 'status':
        return void this.#onStatus(event);
      case 'unsupported':
        if (!this.#actStep) this.refuse(event.why, event.id === undefined ? undefined : withId(event.id));
        return;
      case 'goto':
        return void this.#begin('goto', tab, event.address, {
          values: [event.url],
          scripted: event.scripted,
          wentBack: event.wentBack,
          opened: this.#navigation,
          seen: this.#left.get(tab),
        });
      case 'reload':
        return void this.#begin('reload', tab, event.address, { seen: this.#left.get(tab) });
      case 'leaving':
        return void this.#left.set(tab, event.seen);
      case 'parsed':
        return void this.#framePathOf(event.frame, tab);
      case 'request':
        return void this.#onRequest(event, last);
      case 'dialog':
        // The time that the dialog was open does not count towards the delay of the requests that follow it.
        if (last) last.at = performance.now();
        if (event.dialog.type === 'alert') last?.messages.push(messageOfAlert(event.dialog.message));
        return void last?.dialogs.push({ ...event.dialog, text: event.text });
      case 'downloadRequested':
        return void this.requestedDownloads++;
      case 'download':
        this.requestedDownloads = Math.max(0, this.requestedDownloads - 1);
        return void last?.downloads.push(event.saved);
      case 'popup':
        return void this.add(event.page, true);
    }
  }

  #onGesture(
    { gesture, frame, address, scripted }: PageEvent & { kind: 'gesture' },
    tab: number,
    known: DraftStep | undefined,
  ): void {
    const { id, overlay: layer, headings, still, isNew, unfolds, secret, intactFields, data } = gesture;
    if (this.#actStep) {
      // `act` moves the focus by script, which is part of its step.
      if (headings && !isBlur(gesture))
        Object.assign(this.#actStep, { id, layer, headings, still, isNew, unfolds, frame });
      if (!isBlur(gesture)) this.#actStep.data ??= data;
      this.#actStep.offset ??= gesture.offset;
      if (gesture.seen && !this.#actStep.seen) this.#noteSighting(this.#actStep, gesture.seen, frame);
      if (intactFields) this.#noteIntactFields(this.#actStep, intactFields, frame);
      return;
    }
    if (known?.explicit) return;
    // A secret that is overwritten or corrected must still be masked.
    if (known?.secret && !gesture.values?.[0]?.startsWith(known.values?.[0] ?? '')) this.#maskSecret(known);
    const draft =
      known ??
      (gesture.headings && this.#begin(gesture.action, tab, address, { frameUrl: frame.url, scripted, secret }));
    if (!draft) return;
    Object.assign(draft, gesture, { at: performance.now(), frame });
    if (gesture.seen) this.#noteSighting(draft, gesture.seen, frame);
    if (intactFields) this.#noteIntactFields(draft, intactFields, frame);
    if (frame !== this.tabs[tab]?.page.main) {
      this.#addFramePath(draft, gesture, frame);
      // A click with no element is replayed on the main frame's empty space.
      if (!draft.element && isPointing(draft) && (draft.heard === 'near' || hasOwnSpot(draft)))
        draft.flaw ??= 'it clicked something in a frame that has nothing to be known by';
    }
    this.#checkFlaw(draft);
  }

  /** Tells of a flaw at once, if its step is sure to stay. Any other is found when the trace is compiled. */
  #checkFlaw(draft: DraftStep): void {
    const flaw = !draft.isDown && !mayBeNoise(draft) && flawOf(draft);
    if (flaw) this.refuse(flaw, draft);
  }

  #onStatus({ frame, status }: PageEvent & { kind: 'status' }): void {
    // The draft of an `act` step exists before its input is sent, and has no gesture until then.
    const draft = this.drafts.findLast(
      (each) => each.action !== 'hover' && (each !== this.#actStep || each.id !== undefined),
    );
    this.#messages.note(frame, status, draft, this.#framesOf(draft));
  }

  /** The frames in which a message may be about a draft, which leaves out an advert's. */
  #framesOf(draft: DraftStep | undefined): (Frame | undefined)[] {
    return [this.tabs[0]?.page.main, this.tabs[draft?.tab ?? 0]?.page.main, draft?.frame];
  }

  /** What the agent enters may stand in another frame or tab, in which it made no gesture. */
  #noteSighting(draft: DraftStep, seen: Sighting, frame: Frame): void {
    draft.seen = seen;
    const pages = this.tabs.flatMap((tab) => tab?.page ?? []);
    if (!setsField(draft.action) || (pages.length === 1 && !pages[0]?.main.hasChildren)) return;
    const query = Call.run('record', { timeoutMs: TIMEOUTS.tabSetUp }, (call) =>
      contentsOf(call, pages, this.#given, frame),
    )
      .catch(() => undefined)
      .then((contents) => {
        draft.seenElsewhere = contents;
        this.#pending.delete(query);
      });
    this.#pending.add(query);
  }

  /** Each frame reports only its own fields, but a button may submit another frame's, so those frames are asked too. */
  #noteIntactFields(draft: DraftStep, intactFields: number[], frame: Frame): void {
    draft.intactFields = intactFields;
    const unsent = this.drafts.slice(this.#lastWrite ? this.drafts.indexOf(this.#lastWrite) : 0);
    const others = unsent.flatMap((each) => (each.tab === draft.tab && setsField(each.action) && each.frame) || []);
    for (const other of new Set(others.filter((each) => each !== frame))) {
      const query = Call.run('record', { timeoutMs: TIMEOUTS.tabSetUp }, (call) => other.invoke(call, 'intactFields'))
        .catch(() => undefined)
        .then((ids) => {
          if (Array.isArray(ids)) intactFields.push(...ids);
          this.#pending.delete(query);
        });
      this.#pending.add(query);
    }
  }

  /** Adds the frames that lead to a gesture's elements. */
  #addFramePath(draft: DraftStep, { element, to }: Gesture, frame: Frame): void {
    if (!element && !to) return;
    // The gesture may remove its own frame, and then the path that was found earlier is used.
    const before = this.#framePaths.get(frame);
    const placed = this.#framePathOf(frame, draft.tab).then(async (now) => {
      const path = now ?? (await before);
      const within = (description: Description): Description =>
        inFrames(description, path) ?? { ...description, sound: false };
      if (element) draft.element = within(element);
      if (to) draft.to = within(to);
      this.#checkFlaw(draft);
      this.#pending.delete(placed);
    });
    this.#pending.add(placed);
  }

  #framePathOf(frame: Frame, tab: number): Promise<FramePath | undefined> {
    const main = this.tabs[tab]?.page.main;
    if (!main || frame === main) return Promise.resolve(undefined);
    const before = this.#framePaths.get(frame);
    const path = Call.run('record', { timeoutMs: TIMEOUTS.tabSetUp }, async (call) => {
      for await (const scope of scopesOf(call, { frame: main }))
        if (scope.frame === frame)
          return describeFramePath(call, scope, { action: 'hover', pick: 'label', said: '', given: this.#given });
      return undefined;
    }).catch(() => undefined);
    this.#framePaths.set(
      frame,
      path.then((found) => found ?? before),
    );
    return path;
  }

  #onRequest({ request }: PageEvent & { kind: 'request' }, last: DraftStep | undefined): void {
    if (isHeldWrite(request)) this.writes.push(request);
    if (request.navigates) this.#navigation = request;
    const afterMs = performance.now() - (last?.at ?? 0);
    const followsScript = Boolean(last?.scripted || last?.explicit) && afterMs < THRESHOLDS.scriptedRequest;
    if (isWrite(request)) this.#authorsToCheck.push({ request, followsScript });
    this.#checkAuthors();
    if (!last) return void this.background.add(endpointOf(request));
    last.requests.push({ request, afterMs });
    if (isWrite(request)) this.#preferTypedText();
  }

  /** A write is reported as it is paused, and whose script sent it may be known only a moment later. */
  #checkAuthors(): void {
    for (const { request, followsScript } of this.#authorsToCheck) {
      const isAnswer = followsScript && (request.scripted === 'through' || request.navigates);
      if (request.scripted && !isAnswer) this.refuse(`its script sent a ${request.method} request`);
    }
    this.#authorsToCheck = this.#authorsToCheck.filter(({ request }) => request.status === undefined);
  }

  /** After a write, the first text that was typed becomes a preferred key. It identifies the new record, whose id will differ. */
  #preferTypedText(): void {
    const form = this.drafts.slice(this.drafts.slice(0, -1).findLastIndex(wrote) + 1);
    const texts = form.flatMap(({ action, values = [] }) => (action === 'fill' ? values : []));
    const fresh = texts.filter(
      (text) => text.length >= MIN_DISTINCTIVE_LENGTH && !this.#given.includes(text) && !this.#redactor.finds(text),
    );
    if (fresh.length === 0 || form.some(({ secret }) => secret)) return;
    this.#given = [...this.#given, ...fresh.slice(0, 1)];
    for (const tab of this.tabs) tab?.recording.setKnownValues(this.#given);
  }

  #begin(action: DraftStep['action'], tab: number, url: string, more: Partial<DraftStep>): DraftStep {
    this.#close(this.drafts.at(-1));
    const draft: DraftStep = {
      action,
      tab,
      url,
      frameUrl: url,
      at: performance.now(),
      messages: [],
      requests: [],
      dialogs: [],
      downloads: [],
      ...more,
    };
    this.drafts.push(draft);
    this.#left.delete(tab);
    return draft;
  }

  #close(draft: DraftStep | undefined): void {
    for (const each of draft?.requests ?? []) each.answeredInTime = each.request.status !== undefined;
    if (draft) draft.status = this.#messages.statusOf(this.#framesOf(draft));
    if (draft?.secret) this.#maskSecret(draft);
  }

  #maskSecret({ values: [text = ''] = [] }: DraftStep): void {
    if (text.length > 1) this.#redactor.add(text);
  }

  #drop(draft: DraftStep | undefined): void {
    const index = draft ? this.drafts.indexOf(draft) : -1;
    if (!draft || index < 0) return;
    this.drafts.splice(index, 1);
    moveEffects(draft, this.drafts[index - 1]);
  }
}
