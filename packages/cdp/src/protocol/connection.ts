import { type Log, parseJson } from '@engram/base';
import {
  type ChromeError,
  commandFailed,
  disconnected,
  type EndError,
  NO_SUCH_SESSION,
  pageClosed,
  pageCrashed,
} from './errors.js';
import { MessageQueue } from './message-queue.js';
import { type RawListener, type RawSession, RawSessions } from './raw-sessions.js';
import { Session } from './session.js';
import type { CloseReason, Transport } from './transport.js';

/** A reply if it has an `id`, else an event. */
interface Message {
  id?: number;
  result?: unknown;
  error?: ChromeError;
  method?: string;
  params?: { sessionId?: string; targetInfo?: { type?: string } };
  sessionId?: string;
}

interface PendingCommand {
  method: string;
  sessionId: string | undefined;
  resolve(result: unknown): void;
  reject(error: Error): void;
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
  /** One table serves every session, since some replies name none. */
  readonly #pending = new Map<number, PendingCommand>();
  readonly #rawSessions: RawSessions;
  readonly #taps = new Set<Tap>();
  readonly #attached = new Map<string, { session: Session; parent: Session; restarts?: boolean }>();
  #lastId = 0;
  #closing: Promise<void> | undefined;

  constructor(transport: Transport, log: Log) {
    this.#transport = transport;
    this.#log = log;
    this.#rawSessions = new RawSessions({
      write: (...command) => this.#write(...command),
      activeChanged: () => this.#updateKeepAlive(),
    });
    this.root = this.#newSession(undefined);

    const queue = new MessageQueue();
    transport.listen({
      message: (text) => {
        this.#notifyTaps('received', text);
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
        this.#pending.set(this.#write(method, params, sessionId), { method, sessionId, resolve, reject });
        this.#updateKeepAlive();
      });
    return new Session(sessionId, send, this.#log);
  }

  #updateKeepAlive(): void {
    this.#transport.keepProcessAlive(this.#pending.size > 0 || this.#rawSessions.isActive);
  }

  #takePending(id: number): PendingCommand | undefined {
    const command = this.#pending.get(id);
    if (this.#pending.delete(id)) this.#updateKeepAlive();
    return command;
  }

  #write(method: string, params: unknown, sessionId: string | undefined): number {
    const id = ++this.#lastId;
    const text = JSON.stringify({ id, method, params, sessionId });
    this.#transport.send(text);
    this.#notifyTaps('sent', text);
    return id;
  }

  #notifyTaps(direction: 'sent' | 'received', text: string): void {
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
    const call = this.#takePending(id);
    if (!call) return;
    if (!error) {
      call.resolve(result);
    } else if (error.code === NO_SUCH_SESSION.code && call.sessionId !== undefined) {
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
      // A shared worker or a service worker reports a crash whenever it stops, and starts again in the same session.
      const restarts = params.targetInfo?.type?.endsWith('_worker');
      this.#attached.set(child, { session: this.#newSession(child), parent: session, restarts });
    } else if (event === 'Target.detachedFromTarget' && child !== undefined) {
      this.#detach(child, pageClosed);
    } else if (
      event === 'Inspector.targetCrashed' &&
      sessionId !== undefined &&
      !this.#attached.get(sessionId)?.restarts
    ) {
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
    for (const [id, { sessionId }] of this.#pending)
      if (sessionId === session.id) this.#takePending(id)?.reject(ending());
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
