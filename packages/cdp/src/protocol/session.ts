import type { EngramBrowserError, Log } from '@engram/base';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { EndError } from './errors.js';

export type Method = keyof ProtocolMapping.Commands;
export type Params<M extends Method> = ProtocolMapping.Commands[M]['paramsType'];
export type MethodResult<M extends Method> = ProtocolMapping.Commands[M]['returnType'];
export type EventName = keyof ProtocolMapping.Events;
export type EventParams<E extends EventName> = ProtocolMapping.Events[E][0];

type Listener = (value: never) => unknown;

type Send = (method: string, params: unknown) => Promise<unknown>;

const END = 'the end of the session';

/** A session with one target: a page, an out-of-process frame, a worker, or the browser itself. */
export class Session {
  /** Undefined for the browser's root session. */
  readonly id: string | undefined;

  readonly #send: Send;
  readonly #log: Log;
  readonly #listeners = new Map<string, Set<Listener>>();
  #ending: EndError | undefined;

  constructor(id: string | undefined, send: Send, log: Log) {
    this.id = id;
    this.#send = send;
    this.#log = log;
  }

  /** Why the session is over: `page_closed`, `page_crashed` or `disconnected`. */
  get ended(): EngramBrowserError | undefined {
    return this.#ending?.();
  }

  /** Writes the command before it returns, so commands sent without awaiting arrive in order. */
  send<M extends Method>(method: M, ...[params]: Params<M>): Promise<MethodResult<M>> {
    if (this.#ending) return Promise.reject(this.#ending());
    return this.#send(method, params) as Promise<MethodResult<M>>;
  }

  /** Like `send`, but gives `undefined` if it fails, as any command may when its target goes away. */
  sendMayFail<M extends Method>(method: M, ...params: Params<M>): Promise<MethodResult<M> | undefined> {
    return this.send(method, ...params).catch(() => undefined);
  }

  /** Returns the function that unsubscribes. */
  on<E extends EventName>(event: E, listener: (params: EventParams<E>) => void): () => void {
    return this.#subscribe(event, listener);
  }

  /** Calls `listener` once, in a microtask if the session is over already. Returns the function that unsubscribes. */
  onEnd(listener: (why: EngramBrowserError) => void): () => void {
    const ending = this.#ending;
    if (ending) queueMicrotask(() => this.#announce(ending));
    return this.#subscribe(END, listener);
  }

  /** @internal Called by the connection. */
  dispatch(event: string, params: unknown): void {
    this.#emit(event, () => params);
  }

  /** @internal Called by the connection. The first reason stands. */
  end(ending: EndError): void {
    if (this.#ending) return;
    this.#ending = ending;
    this.#announce(ending);
  }

  #announce(ending: EndError): void {
    this.#emit(END, ending);
    this.#listeners.delete(END);
  }

  #subscribe(event: string, listener: Listener): () => void {
    const listeners = this.#listeners.get(event) ?? new Set<Listener>();
    // Wrapped, so that a function that subscribes twice has two subscriptions.
    const subscription: Listener = (value) => listener(value);
    this.#listeners.set(event, listeners.add(subscription));
    return () => void listeners.delete(subscription);
  }

  #emit(event: string, value: () => unknown): void {
    const listeners = this.#listeners.get(event);
    if (!listeners) return;
    const report = (error: unknown): void =>
      this.#log.error('a protocol listener threw', { event, error: String(error) });

    for (const listener of [...listeners]) {
      if (!listeners.has(listener)) continue;
      try {
        const outcome = listener(value() as never);
        if (outcome instanceof Promise) outcome.catch(report);
      } catch (error) {
        report(error);
      }
    }
  }
}
