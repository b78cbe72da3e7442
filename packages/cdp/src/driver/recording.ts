// Has the runtime listen in every document of a page, and tells the agent's doings from the page's own.

import { setTimeout as sleep } from 'node:timers/promises';
import { Call } from '@engram/base';
import type { PageEvent } from '@engram/dom';
import { credited } from '@engram/dom/driver';
import { recordingHooks } from '@engram/injected';
import type { RecorderMessage } from '@engram/protocol';
import { TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import type { Frames } from './frames.js';
import { precedes } from './history.js';
import { agentIn } from './script-origin.js';
import { WORLD } from './world.js';

const BINDING = `${WORLD}Heard`;
const HOOKS = recordingHooks(BINDING);
const ignore = (): void => {};

interface Scripts {
  hooks: Promise<string | undefined>;
  listener: Promise<string | undefined>;
}

export class CdpRecording {
  readonly #frames: Frames;
  readonly #tell: (event: PageEvent) => void;
  readonly #scripts = new Map<Session, Scripts>();
  readonly #stops: (() => void)[] = [];
  #given: readonly string[];
  /** The address that the page itself last asked for, or `history` if it is going back or forward. */
  #asked: string | undefined;
  #started: Protocol.Page.FrameStartedNavigatingEvent | undefined;
  #address: string;

  /** A popup's first address is its opener's doing. */
  constructor(frames: Frames, given: readonly string[], tell: (event: PageEvent) => void, isNewPopup: boolean) {
    this.#frames = frames;
    this.#address = frames.main.url;
    this.#given = given;
    this.#tell = tell;
    this.#asked = isNewPopup ? 'opener' : undefined;
  }

  /** Sends a session's set-up without awaiting, as a paused target answers nothing. */
  attach(session: Session): Promise<unknown> {
    let author: ReturnType<typeof agentIn>;
    const { main } = this.#frames;
    this.#stops.push(
      session.on('Runtime.consoleAPICalled', ({ args, stackTrace: { callFrames = [] } = {} }) => {
        if (args[0]?.value === BINDING)
          author = agentIn(callFrames.filter(({ scriptId }) => scriptId !== callFrames[0]?.scriptId));
      }),
      session.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
        if (name === BINDING) this.#heard(JSON.parse(payload), session, executionContextId, author);
      }),
      session.on('Page.frameRequestedNavigation', ({ frameId, url, disposition }) => {
        if (frameId === main.id && disposition === 'currentTab') this.#asked = url;
      }),
      session.on('Page.frameStartedNavigating', (event) => {
        if (event.frameId === main.id) this.#started = event;
      }),
      session.on('Page.frameNavigated', ({ frame }) => {
        // A runtime that has outlived a blank document learns of the new one when it is next called.
        if (this.#frames.frame(frame.id)?.world) this.give(this.#given);
        if (!frame.parentId) this.#arrived(session, frame.url);
        this.#address = main.url;
      }),
      session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
        if (frameId === main.id && /samedocument/i.test(this.#started?.navigationType ?? ''))
          this.#arrived(session, url);
        this.#address = main.url;
      }),
      session.onEnd(() => this.#scripts.delete(session)),
    );
    session.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD }).catch(ignore);
    const scripts = { hooks: addScript(session, { source: HOOKS }), listener: this.#addListener(session) };
    this.#scripts.set(session, scripts);
    if (session === this.#frames.session) return scripts.listener;
    // A frame that has frozen takes up its commands when it wakes, and can have no input before that.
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

  #heard(
    { top, ...report }: RecorderMessage,
    session: Session,
    contextId: number,
    author: ReturnType<typeof agentIn>,
  ): void {
    const frame = top ? this.#frames.main : this.#frames.withWorld(session, contextId);
    if (report.kind === 'traversal' && !author) this.#asked = 'history';
    const heard = credited(report, author);
    if (!frame && heard?.kind === 'gesture') this.#unclear('it acted in a frame that had already gone');
    if (!frame || !heard) return;
    // Closed roots that were there before the hooks, or that the parser made, are found by a search.
    if (heard.kind === 'parsed')
      Call.run('pierceClosedRoots', {}, (call) => frame.pierceClosedRoots(call)).catch(ignore);
    this.#tell({ ...heard, frame, address: this.#address });
  }

  #unclear(why: string): void {
    this.#tell({ kind: 'unclear', why, frame: this.#frames.main, address: this.#address });
  }

  /** A navigation that the page did not ask for is the agent's own. By its end, the page has surely had its say. */
  #arrived(session: Session, address: string): void {
    const [asked, started] = [this.#asked, this.#started];
    if (address === 'about:blank' && (asked === 'opener' || !started)) return;
    this.#asked = this.#started = undefined;
    const { url = address, navigationType = '' } = started ?? {};
    const isTraversal = /^(?:history|restore)/.test(navigationType);
    if (asked === 'opener' || (asked && !started) || asked === (isTraversal ? 'history' : url)) return;
    const where = { frame: this.#frames.main, address: this.#address };
    if (navigationType.startsWith('reload')) this.#tell({ kind: 'reload', ...where });
    else
      this.#tell({ kind: 'goto', url, wentBack: isTraversal ? precedes(session, this.#address) : undefined, ...where });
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
