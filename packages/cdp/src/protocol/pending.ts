import type { EndError } from './errors.js';

export interface PendingCall {
  method: string;
  sessionId: string | undefined;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** The commands that await a reply. One table serves every session, since some replies name none. */
export class PendingCalls {
  readonly #calls = new Map<number, PendingCall>();
  readonly #onWaiting: (waiting: boolean) => void;

  /** `onWaiting` is called when the table stops being empty, and when it is empty again. */
  constructor(onWaiting: (waiting: boolean) => void) {
    this.#onWaiting = onWaiting;
  }

  add(id: number, call: PendingCall): void {
    this.#calls.set(id, call);
    if (this.#calls.size === 1) this.#onWaiting(true);
  }

  take(id: number): PendingCall | undefined {
    const call = this.#calls.get(id);
    if (this.#calls.delete(id) && this.#calls.size === 0) this.#onWaiting(false);
    return call;
  }

  rejectAll(sessionId: string | undefined, ending: EndError): void {
    for (const [id, call] of this.#calls) if (call.sessionId === sessionId) this.take(id)?.reject(ending());
  }
}
