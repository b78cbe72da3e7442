// The calls that work on a task's tabs. They stand still while a person is asked, and fail once the task is stopped.
import type { Call, EngramError } from '@engram/base';

export class SupervisedCalls {
  /** Each call in progress, with the function that ends its pause. */
  readonly #calls = new Map<Call, (() => void) | undefined>();
  #isPaused = false;
  #isInGesture = false;
  #refusal: (() => EngramError) | undefined;
  #onStop = (): void => {};
  /** Resolves at `stop`. */
  readonly stopped: Promise<void> = new Promise((resolve) => {
    this.#onStop = resolve;
  });

  get isStopped(): boolean {
    return this.#refusal !== undefined;
  }

  /** Why the task was stopped. Each caller gets an error of its own, since it adds to it. */
  get refusal(): EngramError | undefined {
    return this.#refusal?.();
  }

  async run<T>(call: Call, work: () => Promise<T>): Promise<T> {
    if (this.#refusal) throw this.#refusal();
    this.#calls.set(call, this.#isPaused ? call.pause() : undefined);
    try {
      if (this.#isPaused) await call.race(Promise.resolve());
      return await work();
    } finally {
      this.#calls.get(call)?.();
      this.#calls.delete(call);
      this.#isInGesture = false;
    }
  }

  /** One `question` at a time. */
  async pausedFor<T>(question: () => Promise<T>): Promise<T> {
    this.#isPaused = true;
    for (const call of this.#calls.keys()) this.#calls.set(call, call.pause());
    try {
      return await question();
    } finally {
      this.#isPaused = false;
      for (const resume of this.#calls.values()) resume?.();
    }
  }

  /** The first refusal stands. */
  stop(refusal: () => EngramError): void {
    this.#refusal ??= refusal;
    this.#onStop();
    this.#failIfStopped();
  }

  /** A write may be stopped before its gesture has been read back. The call then fails after that, so that the step is listed. */
  beginGesture(): () => void {
    this.#isInGesture = true;
    return () => {
      this.#isInGesture = false;
      this.#failIfStopped();
    };
  }

  #failIfStopped(): void {
    if (this.#refusal && !this.#isInGesture) for (const call of this.#calls.keys()) call.fail(this.#refusal());
  }
}
