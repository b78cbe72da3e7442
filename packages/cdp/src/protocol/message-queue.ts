/**
 * Runs deliveries in order, one a macrotask, so the code that awaits a reply resumes before the next event fires.
 * A delivery with nothing ahead of it runs at once.
 */
export class MessageQueue {
  readonly #waiting: (() => void)[] = [];
  #busy = false;

  push(delivery: () => void): void {
    if (this.#busy) this.#waiting.push(delivery);
    else this.#run(delivery);
  }

  #run(delivery: () => void): void {
    this.#busy = true;
    // A tick queued from a microtask runs once every microtask has, however long the chain of awaits.
    void Promise.resolve().then(() => process.nextTick(() => this.#advance()));
    delivery();
  }

  #advance(): void {
    const next = this.#waiting.shift();
    if (next) setImmediate(() => this.#run(next));
    else this.#busy = false;
  }
}
