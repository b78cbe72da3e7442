import type { Write, WriteJudge } from './port.js';

/** The judges that hold a page's writes. */
export class WriteGate {
  readonly #holds = new Set<{ judge: WriteJudge }>();

  get isHolding(): boolean {
    return this.#holds.size > 0;
  }

  /** Returns the function that removes the judge. */
  add(judge: WriteJudge): () => void {
    const hold = { judge };
    this.#holds.add(hold);
    return () => void this.#holds.delete(hold);
  }

  /** Asks the judges about a paused write, and sets its fate. Returns whether it may leave. */
  async admits(write: Write): Promise<boolean> {
    write.fate = 'held';
    const isReleased = await this.#allRelease(write).catch(() => false);
    write.fate = isReleased ? 'sent' : 'aborted';
    return isReleased;
  }

  async #allRelease(write: Write): Promise<boolean> {
    for (const { judge } of [...this.#holds].reverse()) if ((await judge(write)) !== 'release') return false;
    return true;
  }
}
