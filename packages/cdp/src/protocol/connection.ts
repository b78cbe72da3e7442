import { type Log, parseJson } from '@engram/base';
import {
  type ChromeError,
  commandFailed,
  disconnected,
  type EndError,
  isSessionGone,
  pageClosed,
  pageCrashed,
} from './errors.js';
import { MessageQueue } from './message-queue.js';
import { PendingCalls } from './pending.js';
import { type RawListener, type RawSession, RawSessions } from './raw-sessions.js';
import { Session } from './session.js';
import type { CloseReason, Transport } from './transport.js';

/** A reply if it has an `id`, else an event. */
interface Message {
  id?: number;
  result?: unknown;
  error?: ChromeError;
  method?: string;
  params?: { sessionId?: string };
  sessionId?: string;
}

type Tap = (direction: 'sent' | 'received', text: string) => void;

/**
 * Routes one transport's messages to flat sessions. It keeps Node running only while a command awaits its reply or a
 * raw session is open, so a script that forgets to close still exits. To wait for an event, use a `Call`: its timer
 * keeps Node running.
 */
export class Connection {
  /** The session with the browser itself. It ends when the connection does. */
  readonly root: Session;

  readonly #transport: Transport;
  readonly #log: Log;
  readonly #pending: PendingCalls;
  readonly #rawSessions: RawSessions;
  readonly #taps = new Set<Tap>();
  readonly #attached = new Map<string, { session: Session; parent: Session }>();
  #lastId = 0;
  #closing: Promise<void> | undefined;

  constructor(transport: Transport, log: Log) {
    this.#transport = transport;
    this.#log = log;
    const needs = { waiting: false, rawSessions: false };
    const need = (reason: keyof typeof needs, holds: boolean): void => {
      needs[reason] = holds;
      transport.keepProcessAlive(needs.waiting || needs.rawSessions);
    };
    this.#pending = new PendingCalls((waiting) => need('waiting', waiting));
    this.#rawSessions = new RawSessions({
      write: (...command) => this.#write(...command),
      activeChanged: (isActive) => need('rawSessions', isActive),
    });
    this.root = this.#newSession(undefined);

    const queue = new MessageQueue();
    transport.listen({
      message: (text) => {
        this.#show('received', text);
        if (!this.#rawSessions.claim(text)) queue.push(() => this.#receive(text));
      },
      // Queued too, so that the last replies of a closing browser are still delivered.
      closed: (reason) => queue.push(() => void this.#shutDown(reason)),
    });
  }

  /** An attached session. It is here before the listeners of `Target.attachedToTarget` run. */
  session(id: string): Session | undefined {
    return this.#attached.get(id)?.session;
  }

  /** Passes `listener` every message as text, typed secrets included. Returns the function that unsubscribes. */
  tap(listener: Tap): () => void {
    // Wrapped, so that a function that subscribes twice has two subscriptions.
    const tap: Tap = (direction, text) => listener(direction, text);
    this.#taps.add(tap);
    return () => void this.#taps.delete(tap);
  }

  /** @internal Opens a browser session whose messages go to `listener`, and to none of this connection's listeners. */
  openRawSession(listener: RawListener): Promise<RawSession> {
    return this.#rawSessions.open(listener);
  }

  /** Ends every session as `disconnected`. A browser on a pipe then exits; one on a socket stays open. */
  close(): Promise<void> {
    return this.#shutDown({ reason: 'it was closed from this side' });
  }

  #newSession(sessionId: string | undefined): Session {
    const send = (method: string, params: unknown): Promise<unknown> =>
      new Promise((resolve, reject) => {
        this.#pending.add(this.#write(method, params, sessionId), { method, sessionId, resolve, reject });
      });
    return new Session(sessionId, { log: this.#log, send });
  }

  #write(method: string, params: unknown, sessionId: string | undefined): number {
    const id = ++this.#lastId;
    const text = JSON.stringify({ id, method, params, sessionId });
    this.#transport.send(text);
    this.#show('sent', text);
    return id;
  }

  #show(direction: 'sent' | 'received', text: string): void {
    if (this.#taps.size === 0) return;
    for (const tap of this.#taps) {
      try {
        tap(direction, text);
      } catch (error) {
        this.#log.error('a protocol tap threw', { error: String(error) });
      }
    }
  }

  #receive(text: string): void {
    if (this.#closing) return;
    const message = parseJson(text) as Message | null | undefined;
    if (typeof message !== 'object' || !message)
      void this.#shutDown({ reason: 'it sent something that is not the DevTools protocol' });
    else if (message.id !== undefined) this.#settle(message.id, message);
    else if (message.method !== undefined) this.#route(message.method, message);
  }

  #settle(id: number, { result, error }: Message): void {
    const call = this.#pending.take(id);
    if (!call) return;
    if (!error) {
      call.resolve(result);
    } else if (isSessionGone(error) && call.sessionId !== undefined) {
      call.reject(pageClosed());
      this.#detach(call.sessionId, pageClosed);
    } else {
      call.reject(commandFailed(call.method, error));
    }
  }

  #route(event: string, { sessionId, params = {} }: Message): void {
    const session = sessionId === undefined ? this.root : this.session(sessionId);
    if (!session) return;

    const child = params.sessionId;
    if (event === 'Target.attachedToTarget' && child !== undefined) {
      this.#attached.set(child, { session: this.#newSession(child), parent: session });
    } else if (event === 'Target.detachedFromTarget' && child !== undefined) {
      this.#detach(child, pageClosed);
    } else if (event === 'Inspector.targetCrashed' && sessionId !== undefined) {
      this.#end(session, pageCrashed);
    }
    session.dispatch(event, params);
  }

  #detach(id: string, ending: EndError): void {
    const session = this.session(id);
    this.#attached.delete(id);
    if (session) this.#end(session, ending);
  }

  #end(session: Session, ending: EndError): void {
    session.end(ending);
    this.#pending.rejectAll(session.id, ending);
    // Chrome does not always report the sessions that go down with their parent.
    for (const [id, { parent }] of this.#attached) if (parent === session) this.#detach(id, ending);
  }

  #shutDown(reason: CloseReason): Promise<void> {
    if (this.#closing) return this.#closing;
    this.#closing = this.#transport.close();
    const ending: EndError = () => disconnected(reason);
    this.#end(this.root, ending);
    this.#rawSessions.end(ending);
    return this.#closing;
  }
}
