// Starts the recorder's listeners in every document of a page, and tells the agent's actions from the page's own.

import { setTimeout as sleep } from 'node:timers/promises';
import { Call } from '@engram/base';
import type { PageEvent } from '@engram/dom';
import { attributeToAgent } from '@engram/dom/driver';
import { recordingHooks } from '@engram/injected';
import { type RecorderMessage, TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import type { FrameTree } from './frame-tree.js';
import { precedes } from './history.js';
import { agentInvolvement } from './script-origin.js';
import { WORLD } from './world.js';

const BINDING = `${WORLD}Heard`;
const HOOKS = recordingHooks(BINDING);
const ignore = (): void => {};

interface Scripts {
  hooks: Promise<string | undefined>;
  listener: Promise<string | undefined>;
}

export class CdpRecording {
  readonly #frames: FrameTree;
  readonly #emit: (event: PageEvent) => void;
  readonly #scripts = new Map<Session, Scripts>();
  readonly #stops: (() => void)[] = [];
  #given: readonly string[];
  /** The URL that the page itself last requested, or `history` if it is going back or forward. */
  #requested: string | undefined;
  #started: Protocol.Page.FrameStartedNavigatingEvent | undefined;
  #url: string;

  /** A popup's first navigation is caused by its opener, and not by the agent. */
  constructor(frames: FrameTree, given: readonly string[], emit: (event: PageEvent) => void, isNewPopup: boolean) {
    this.#frames = frames;
    this.#url = frames.main.url;
    this.#given = given;
    this.#emit = emit;
    this.#requested = isNewPopup ? 'opener' : undefined;
  }

  /** Sends a session's set-up without awaiting, as a paused target answers nothing. */
  attach(session: Session): Promise<unknown> {
    let byAgent: ReturnType<typeof agentInvolvement>;
    const { main } = this.#frames;
    this.#stops.push(
      session.on('Runtime.consoleAPICalled', ({ args, stackTrace: { callFrames = [] } = {} }) => {
        if (args[0]?.value === BINDING)
          byAgent = agentInvolvement(callFrames.filter(({ scriptId }) => scriptId !== callFrames[0]?.scriptId));
      }),
      session.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
        if (name === BINDING) this.#onMessage(JSON.parse(payload), session, executionContextId, byAgent);
      }),
      session.on('Page.frameRequestedNavigation', ({ frameId, url, disposition }) => {
        if (frameId === main.id && disposition === 'currentTab') this.#requested = url;
      }),
      session.on('Page.frameStartedNavigating', (event) => {
        if (event.frameId === main.id) this.#started = event;
      }),
      session.on('Page.frameNavigated', ({ frame }) => {
        // A runtime that has outlived a blank document learns of the new one when it is next called.
        if (this.#frames.frame(frame.id)?.world) this.give(this.#given);
        if (!frame.parentId) this.#onNavigated(session, frame.url);
        this.#url = main.url;
      }),
      session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
        if (frameId === main.id && /samedocument/i.test(this.#started?.navigationType ?? ''))
          this.#onNavigated(session, url);
        this.#url = main.url;
      }),
      session.onEnd(() => this.#scripts.delete(session)),
    );
    session.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD }).catch(ignore);
    const scripts = { hooks: addScript(session, { source: HOOKS }), listener: this.#addListener(session) };
    this.#scripts.set(session, scripts);
    if (session === this.#frames.session) return scripts.listener;
    // A frozen frame runs its commands when it resumes, and can receive no input before that.
    return Promise.race([scripts.listener, sleep(TIMEOUTS.frameSetUp, undefined, { ref: false })]);
  }

  give(texts: readonly string[]): void {
    this.#given = texts;
    for (const [session, scripts] of this.#scripts) {
      removeScript(session, scripts.listener);
      scripts.listener = this.#addListener(session);
    }
  }

  stop(): void {
    for (const stop of this.#stops) stop();
    const source = `globalThis.${WORLD}?.call('stopListening', '[]')`;
    for (const [session, { hooks, listener }] of this.#scripts) {
      // Adding a script is the one command that reaches every document of a session, in order with the rest.
      for (const script of [hooks, listener, addScript(session, { source, worldName: WORLD })])
        removeScript(session, script);
      session.send('Runtime.removeBinding', { name: BINDING }).catch(ignore);
    }
    this.#scripts.clear();
  }

  #addListener(session: Session): Promise<string | undefined> {
    const args = JSON.stringify(JSON.stringify([BINDING, this.#given]));
    return addScript(session, { source: `globalThis.${WORLD}?.call('startListening', ${args})`, worldName: WORLD });
  }

  #onMessage(
    { top, ...report }: RecorderMessage,
    session: Session,
    contextId: number,
    byAgent: ReturnType<typeof agentInvolvement>,
  ): void {
    const frame = top ? this.#frames.main : this.#frames.withWorld(session, contextId);
    if (report.kind === 'traversal' && !byAgent) this.#requested = 'history';
    const heard = attributeToAgent(report, byAgent);
    if (!frame && heard?.kind === 'gesture') this.#unsupported('it acted in a frame that had already gone');
    if (!frame || !heard) return;
    // Closed roots that were there before the hooks, or that the parser made, are found by a search.
    if (heard.kind === 'parsed')
      Call.run('pierceClosedRoots', {}, (call) => frame.pierceClosedRoots(call)).catch(ignore);
    this.#emit({ ...heard, frame, address: this.#url });
  }

  #unsupported(why: string): void {
    this.#emit({ kind: 'unsupported', why, frame: this.#frames.main, address: this.#url });
  }

  /** A navigation that the page did not request is the agent's. Requests are reported before the commit. */
  #onNavigated(session: Session, address: string): void {
    const [requested, started] = [this.#requested, this.#started];
    if (address === 'about:blank' && (requested === 'opener' || !started)) return;
    this.#requested = this.#started = undefined;
    const { url = address, navigationType = '' } = started ?? {};
    const isTraversal = /^(?:history|restore)/.test(navigationType);
    if (requested === 'opener' || (requested && !started) || requested === (isTraversal ? 'history' : url)) return;
    const where = { frame: this.#frames.main, address: this.#url };
    if (navigationType.startsWith('reload')) this.#emit({ kind: 'reload', ...where });
    else this.#emit({ kind: 'goto', url, wentBack: isTraversal ? precedes(session, this.#url) : undefined, ...where });
  }
}

function addScript(session: Session, script: { source: string; worldName?: string }): Promise<string | undefined> {
  return session.send('Page.addScriptToEvaluateOnNewDocument', { ...script, runImmediately: true }).then(
    ({ identifier }) => identifier,
    () => undefined,
  );
}

function removeScript(session: Session, script: Promise<string | undefined>): void {
  script.then((identifier = '') =>
    session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(ignore),
  );
}
