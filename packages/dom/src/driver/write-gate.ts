// Decides what becomes of a page's paused requests.
import type { NetworkTracker } from './network-tracker.js';
import type { ResponseCopy, Write, WriteHold, WriteJudge } from './port.js';

interface Hold {
  judge?: WriteJudge;
  copies?: ResponseCopy[];
  /** The page's, and those of the popups that have opened since. */
  gates: Set<WriteGate>;
}

export class WriteGate {
  /** The paused writes on which the judges have yet to decide. */
  readonly undecided = new Set<Write>();
  readonly #holds = new Set<Hold>();
  readonly #verdicts = new WeakMap<Write, Promise<boolean>>();
  readonly #network: NetworkTracker;
  readonly #intercept: () => Promise<unknown>;
  #waiting: (() => void)[] = [];

  /** `intercept` starts or stops the pausing of requests, to follow `isActive`. It never rejects. */
  constructor(network: NetworkTracker, intercept: () => Promise<unknown>) {
    this.#network = network;
    this.#intercept = intercept;
  }

  /** Whether requests must be paused. To stop while a write is undecided would release it. */
  get isActive(): boolean {
    return this.#holds.size > 0 || this.undecided.size > 0;
  }

  get hasJudges(): boolean {
    return [...this.#holds].some(({ judge }) => judge);
  }

  add(what: Omit<Hold, 'gates'>): WriteHold {
    const hold = { ...what, gates: new Set<WriteGate>([this]) };
    this.#holds.add(hold);
    const end = (): void => {
      for (const gate of hold.gates) if (gate.#holds.delete(hold)) gate.#changed();
    };
    return { ready: this.#intercept(), end };
  }

  /** A popup is held by whatever holds its opener as it opens. The driver must then start to intercept. */
  inherit(opener: WriteGate): void {
    for (const hold of opener.#holds) {
      this.#holds.add(hold);
      hold.gates.add(this);
    }
  }

  /** Whether a paused write may leave. The judges are asked once, however often it is paused. */
  admits(write: Write): Promise<boolean> {
    const verdict = this.#verdicts.get(write) ?? this.#judge(write);
    this.#verdicts.set(write, verdict);
    return verdict;
  }

  /** A paused navigation waits for this, since leaving the page would cancel a write that was sent before it. */
  async whenDecided(): Promise<void> {
    while (this.undecided.size > 0 && this.hasJudges) await new Promise<void>((wake) => this.#waiting.push(wake));
  }

  hasCopy(url: string): boolean {
    return [...this.#holds].some(({ copies }) => copies?.some((copy) => copy.url === url));
  }

  /** The answer to a paused GET, if there is one. It is given once. */
  takeCopy(url: string): ResponseCopy | undefined {
    for (const { copies = [] } of this.#holds) {
      const index = copies.findIndex((copy) => copy.url === url);
      if (index >= 0) return copies.splice(index, 1)[0];
    }
    return undefined;
  }

  async #judge(write: Write): Promise<boolean> {
    write.fate = 'held';
    this.undecided.add(write);
    this.#network.changed.notify();
    const isReleased = await this.#allRelease(write).catch(() => false);
    write.fate = isReleased ? 'sent' : 'aborted';
    if (!isReleased) write.status = -1;
    this.#network.decided(write);
    // The driver sends the verdict first.
    setImmediate(() => this.undecided.delete(write) && this.#changed());
    return isReleased;
  }

  async #allRelease(write: Write): Promise<boolean> {
    const judges = new Set([...this.#holds].reverse().flatMap(({ judge }) => judge ?? []));
    for (const judge of judges) if ((await judge(write)) !== 'release') return false;
    return true;
  }

  #changed(): void {
    for (const wake of this.#waiting.splice(0)) wake();
    this.#network.changed.notify();
    if (!this.isActive) void this.#intercept();
  }
}
