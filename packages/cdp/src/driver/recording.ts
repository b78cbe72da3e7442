// Starts the recorder's listeners in every document of a page, and tells the agent's navigations from the page's own.
import { setTimeout as sleep } from 'node:timers/promises';
import { withTimeout } from '@engram/base';
import type { ScriptAuthor } from '@engram/dom';
import { type BaseDriver, BaseRecording } from '@engram/dom/driver';
import { recordingHooks } from '@engram/injected';
import { POLL_INTERVALS, type RecorderMessage, TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import type { FrameTree } from './frame-tree.js';
import { scriptAuthor } from './script-origin.js';
import { addScript, runtimeCall, WORLD } from './world.js';

const BINDING = `${WORLD}Recorded`;
const HOOKS = recordingHooks(BINDING);
const HISTORY_TRIES = 20;

type ScriptId = Promise<string | undefined>;

export class CdpRecording extends BaseRecording {
  readonly #frames: FrameTree;
  readonly #scripts = new Map<Session, { hooks: ScriptId; listener: ScriptId }>();
  readonly #stops: (() => void)[] = [];
  /** The URL that the page itself last requested, or `history` if it is going back or forward. */
  #requested: string | undefined;
  #started: Protocol.Page.FrameStartedNavigatingEvent | undefined;

  /** A popup's first navigation is caused by its opener, and not by the agent. */
  constructor(page: BaseDriver, knownValues: readonly string[], frames: FrameTree, isNewPopup: boolean) {
    super(page, knownValues);
    this.#frames = frames;
    this.#requested = isNewPopup ? 'opener' : undefined;
  }

  /** Sends a session's set-up without awaiting, as a paused target answers nothing. */
  attach(session: Session): Promise<unknown> {
    let author: ScriptAuthor;
    const { main } = this.#frames;
    this.#stops.push(
      session.on('Runtime.consoleAPICalled', ({ args, stackTrace: { callFrames = [] } = {} }) => {
        if (args[0]?.value === BINDING)
          author = scriptAuthor(callFrames.filter(({ scriptId }) => scriptId !== callFrames[0]?.scriptId));
      }),
      session.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
        if (name !== BINDING) return;
        const message: RecorderMessage = JSON.parse(payload);
        if (message.kind === 'traversal' && !author) this.#requested = 'history';
        this.forward(message, author, message.top ? main : this.#frames.withWorld(session, executionContextId));
      }),
      session.on('Page.frameRequestedNavigation', ({ frameId, url, disposition }) => {
        if (frameId === main.id && disposition === 'currentTab') this.#requested = url;
      }),
      session.on('Page.frameStartedNavigating', (event) => {
        if (event.frameId === main.id) this.#started = event;
      }),
      session.on('Page.frameNavigated', ({ frame }) => {
        // A runtime that has outlived a blank document learns of the new one when it is next called.
        if (this.#frames.frame(frame.id)?.world) this.setKnownValues(this.knownValues);
        if (!frame.parentId) this.#onNavigated(session, frame.url);
        this.url = main.url;
      }),
      session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
        if (frameId === main.id && /samedocument/i.test(this.#started?.navigationType ?? ''))
          this.#onNavigated(session, url);
        this.url = main.url;
      }),
      session.onEnd(() => this.#scripts.delete(session)),
    );
    void session.sendMayFail('Runtime.addBinding', { name: BINDING, executionContextName: WORLD });
    const scripts = {
      hooks: addScript(session, HOOKS),
      listener: callEverywhere(session, 'startListening', BINDING, this.knownValues),
    };
    this.#scripts.set(session, scripts);
    // A frozen frame runs its commands when it resumes, and can receive no input before that.
    return session === main.session ? scripts.listener : withTimeout(scripts.listener, TIMEOUTS.frameSetUp);
  }

  setKnownValues(texts: readonly string[]): void {
    this.knownValues = texts;
    for (const [session, scripts] of this.#scripts) {
      removeScript(session, scripts.listener);
      scripts.listener = callEverywhere(session, 'startListening', BINDING, this.knownValues);
    }
  }

  stop(): void {
    for (const stop of this.#stops) stop();
    for (const [session, { hooks, listener }] of this.#scripts) {
      for (const script of [hooks, listener, callEverywhere(session, 'stopListening')]) removeScript(session, script);
      void session.sendMayFail('Runtime.removeBinding', { name: BINDING });
    }
    this.#scripts.clear();
  }

  /** A navigation that the page did not request is the agent's. Requests are reported before the commit. */
  #onNavigated(session: Session, committedUrl: string): void {
    const [requested, started] = [this.#requested, this.#started];
    if (committedUrl === 'about:blank' && (requested === 'opener' || !started)) return;
    this.#requested = this.#started = undefined;
    const { url = committedUrl, navigationType = '' } = started ?? {};
    const isTraversal = /^(?:history|restore)/.test(navigationType);
    if (requested === 'opener' || (requested && !started) || requested === (isTraversal ? 'history' : url)) return;
    if (navigationType.startsWith('reload')) this.emit({ kind: 'reload' });
    else this.emit({ kind: 'goto', url, wentBack: isTraversal ? isNextInHistory(session, this.url) : undefined });
  }
}

/** Adding a script is the one command that reaches every document of a session, in order with the rest. */
function callEverywhere(session: Session, method: string, ...args: unknown[]): ScriptId {
  return addScript(session, `globalThis.${WORLD}?.${runtimeCall(method, args)}`, WORLD);
}

function removeScript(session: Session, script: ScriptId): void {
  void script.then((identifier = '') =>
    session.sendMayFail('Page.removeScriptToEvaluateOnNewDocument', { identifier }),
  );
}

async function isNextInHistory(session: Session, url: string): Promise<boolean> {
  for (let tries = 0; tries < HISTORY_TRIES; tries++) {
    const history = await session.sendMayFail('Page.getNavigationHistory');
    if (history) return history.entries[history.currentIndex + 1]?.url === url;
    await sleep(POLL_INTERVALS.history);
  }
  return false;
}
