// When the next row of a batch may begin.
import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_BACK_OFF_MS = 1000;
/** A site that asks for a longer wait than this has used up its quota, and the row fails. */
const LONGEST_BACK_OFF_MS = 15 * 60_000;

export class Throttle {
  readonly #intervalMs: number;
  readonly #stopped: AbortSignal;
  #nextAt = 0;

  constructor(rowsPerMinute: number | undefined, stopped: AbortSignal) {
    this.#intervalMs = rowsPerMinute ? 60_000 / rowsPerMinute : 0;
    this.#stopped = stopped;
  }

  /** Waits for a row's turn. Gives `false` if the batch has stopped. */
  async turn(): Promise<boolean> {
    while (!this.#stopped.aborted && performance.now() < this.#nextAt)
      await sleep(this.#nextAt - performance.now(), undefined, { signal: this.#stopped }).catch(() => {});
    this.#nextAt = performance.now() + this.#intervalMs;
    return !this.#stopped.aborted;
  }

  /** The site has answered 429. No row begins for as long as it asked, or else for twice as long with each of the `tries`. */
  holdOff(askedMs: number | undefined, tries = 0): boolean {
    const ms = askedMs || FIRST_BACK_OFF_MS * 2 ** tries;
    if (ms <= LONGEST_BACK_OFF_MS) this.#nextAt = Math.max(this.#nextAt, performance.now() + ms);
    return ms <= LONGEST_BACK_OFF_MS;
  }

  /** Says whether the row that was turned away should try again, once it may. */
  async backOff(askedMs: number | undefined, tries: number): Promise<boolean> {
    return this.holdOff(askedMs, tries) && this.turn();
  }
}
