// Browser sessions for the relay. Their messages stay unparsed, and bypass the connection's queue and listeners.

import { withTimeout } from '@engram/base';
import type { Protocol } from 'devtools-protocol';
import { bodyOf, contentOf, type Envelope, readEnvelope } from './envelope.js';
import { type ChromeError, commandFailed, type EndError, NO_SUCH_SESSION } from './errors.js';
import type { Method, MethodResult, Params } from './session.js';

/** What raw sessions need of the connection. */
interface RawSessionHost {
  /** Writes a command under an id that no other has, and returns the id. */
  write(method: string, params: unknown, sessionId: string | undefined): number;
  /** Called whenever the first raw session may have opened, or the last may have closed. */
  activeChanged(): void;
}

/** Its methods are called as messages arrive, and must not throw. */
export interface RawListener {
  event(event: Envelope): void;
  /** Called once, when the session is closed or the browser is gone. */
  ended(): void;
}

/** A separate browser session, and every session that is attached beneath it. */
export interface RawSession {
  readonly sessionId: string;
  /** `reply` is called exactly once, with the reply's body, even if the session or the browser goes first. */
  send(sessionId: string, method: string, params: unknown, reply: (body: string) => void): void;
  call<M extends Method>(sessionId: string, method: M, ...params: Params<M>): Promise<MethodResult<M>>;
  /** Resumes the targets that are still paused for this session, and detaches every session. It never rejects. */
  close(): Promise<void>;
}

interface OwnedSession {
  listener: RawListener;
  parent: string | undefined;
  waitingForDebugger: boolean;
}

type Attachment = { params: Partial<Protocol.Target.AttachedToTargetEvent> };

const ATTACHED = 'Target.attachedToTarget';
const DETACHED = 'Target.detachedFromTarget';
const RESUME = 'Runtime.runIfWaitingForDebugger';
export const SESSION_GONE: string = bodyOf({ error: NO_SUCH_SESSION });

/** A frozen page or a silent browser delays `close` for no longer than this. */
const CLOSE_TIMEOUT_MS = 500;

export class RawSessions {
  readonly #host: RawSessionHost;
  readonly #sessions = new Map<string, OwnedSession>();
  readonly #calls = new Map<number, { sessionId: string | undefined; reply(body: string): void }>();
  #opening = 0;
  #ending: EndError | undefined;

  constructor(host: RawSessionHost) {
    this.#host = host;
  }

  async open(listener: RawListener): Promise<RawSession> {
    this.#opening++;
    this.#host.activeChanged();
    try {
      const { sessionId } = await this.#call(undefined, 'Target.attachToBrowserTarget');
      if (this.#ending) throw this.#ending();
      this.#sessions.set(sessionId, { listener, parent: undefined, waitingForDebugger: false });
      let closing: Promise<void> | undefined;
      return {
        sessionId,
        send: (...command) => this.#send(...command),
        call: (...command) => this.#call(...command),
        close: () => (closing ??= this.#close(sessionId, listener)),
      };
    } finally {
      this.#opening--;
      this.#host.activeChanged();
    }
  }

  /** Delivers a message if it belongs to a raw session, and returns whether it did. */
  claim(text: string): boolean {
    const message = this.isActive ? readEnvelope(text) : undefined;
    if (!message) return false;
    // Replies go by id alone, since one that says a session is gone may not name it.
    if (message.id !== undefined) return this.#settle(message.id, message.body);

    const { method, sessionId, body } = message;
    const listener = sessionId === undefined ? undefined : this.#sessions.get(sessionId)?.listener;
    if (!listener) return sessionId === undefined && this.#claimFromRoot(message);

    const child = method === ATTACHED || method === DETACHED ? contentOf<Attachment>(body).params : undefined;
    if (method === ATTACHED && child?.sessionId) {
      const waitingForDebugger = child.waitingForDebugger === true;
      this.#sessions.set(child.sessionId, { listener, parent: sessionId, waitingForDebugger });
    }
    listener.event(message);
    if (method === DETACHED && child?.sessionId) this.#forget(child.sessionId);
    return true;
  }

  /** The connection is over. */
  end(ending: EndError): void {
    this.#ending = ending;
    for (const sessionId of this.#sessions.keys()) this.#forget(sessionId);
    for (const id of this.#calls.keys()) this.#settle(id, SESSION_GONE);
  }

  get isActive(): boolean {
    return this.#opening > 0 || this.#sessions.size > 0;
  }

  /** Hides a raw session's attach and detach from the root's listeners, which would take it for a new target. */
  #claimFromRoot({ method, body }: Envelope): boolean {
    if (method !== ATTACHED && method !== DETACHED) return false;
    const { sessionId = '', targetInfo } = contentOf<Attachment>(body).params ?? {};
    return method === ATTACHED ? this.#opening > 0 && targetInfo?.type === 'browser' : this.#forget(sessionId);
  }

  #send(sessionId: string | undefined, method: string, params: unknown, reply: (body: string) => void): void {
    const session = sessionId === undefined ? undefined : this.#sessions.get(sessionId);
    if (this.#ending || (sessionId !== undefined && !session)) {
      reply(SESSION_GONE);
      return;
    }
    this.#calls.set(this.#host.write(method, params, sessionId), { sessionId, reply });
    if (session && method === RESUME) session.waitingForDebugger = false;
  }

  async #call<M extends Method>(
    sessionId: string | undefined,
    method: M,
    ...[params]: Params<M>
  ): Promise<MethodResult<M>> {
    const body = await new Promise<string>((resolve) => this.#send(sessionId, method, params, resolve));
    const { result, error } = contentOf<{ result: unknown; error: ChromeError }>(body);
    if (result === undefined) throw this.#ending?.() ?? commandFailed(method, error ?? {});
    return result as MethodResult<M>;
  }

  #settle(id: number, body: string): boolean {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    call?.reply(body);
    return call !== undefined;
  }

  async #close(sessionId: string, listener: RawListener): Promise<void> {
    // Detaching ends interception and breakpoints, but would leave a new worker paused.
    const paused = [...this.#sessions].filter(([, each]) => each.listener === listener && each.waitingForDebugger);
    await withTimeout(Promise.allSettled(paused.map(([id]) => this.#call(id, RESUME))), CLOSE_TIMEOUT_MS);
    if (!this.#sessions.has(sessionId)) return;
    // Registered under the raw session, so that `#forget` settles it if the browser never answers.
    const detached = new Promise((reply) => {
      this.#calls.set(this.#host.write('Target.detachFromTarget', { sessionId }, undefined), { sessionId, reply });
    });
    await withTimeout(detached, CLOSE_TIMEOUT_MS);
    this.#forget(sessionId);
  }

  #forget(sessionId: string): boolean {
    const session = this.#sessions.get(sessionId);
    if (!session) return false;
    this.#sessions.delete(sessionId);
    if (session.parent === undefined) session.listener.ended();
    // Chrome answers no command of a detached session, and does not always report the sessions beneath it.
    for (const [id, call] of this.#calls) if (call.sessionId === sessionId) this.#settle(id, SESSION_GONE);
    for (const [id, { parent }] of this.#sessions) if (parent === sessionId) this.#forget(id);
    this.#host.activeChanged();
    return true;
  }
}
