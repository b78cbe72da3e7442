// Whether some pages have written since a moment. It says `no` only when that is proved.
import { Call, type Wrote } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import { DETACHED, type Driver, type Frame, type PageEvent, type Write } from './port.js';
import { isWrite, MESSAGE } from './writes.js';

type FollowedPage = Pick<Driver, 'main' | 'network' | 'listen'>;

/** The most that any of the answers admits. */
export function mostWritten(...answers: (Wrote | undefined)[]): Wrote {
  return (['yes', 'maybe'] as const).find((answer) => answers.includes(answer)) ?? 'no';
}

function wroteBy({ fate, via, method }: Write): Wrote {
  if (fate === 'aborted') return 'no';
  // What a worker did with a message was not seen.
  return fate === 'held' || (method === MESSAGE && via === 'worker') ? 'maybe' : 'yes';
}

export class WriteLedger {
  readonly #all: Write[] = [];
  /** The pages that have had input, each with the frames that it reached. */
  readonly #touched = new Map<FollowedPage, Set<Frame>>();
  readonly #stops = new Map<FollowedPage, () => void>();
  /** A page that had input has closed, crashed or been disconnected, so what it sent last was not seen. */
  #isLost = false;

  /** Oldest first, without those in the background. */
  get writes(): Write[] {
    return this.#all.filter(({ background }) => !background);
  }

  get hadInput(): boolean {
    return this.#touched.size > 0;
  }

  /** By the writes alone. */
  get sent(): Wrote {
    return mostWritten(...this.writes.map(wroteBy));
  }

  /** So far. The pages may yet write: see `finalWrote`. */
  get wrote(): Wrote {
    return mostWritten(this.sent, this.#isLost ? 'maybe' : 'no');
  }

  /** Follows a page, and the popups that it opens. */
  follow(page: FollowedPage): void {
    if (this.#stops.has(page)) return;
    const stop = page.listen((event) => this.#note(page, event));
    this.#stops.set(page, stop);
  }

  /** `wrote`, or `maybe` while a timer or a response that input set off may yet lead to a write. It never rejects. */
  async finalWrote(): Promise<Wrote> {
    if (this.wrote !== 'no' || !this.hadInput) return this.wrote;
    const options = { timeoutMs: TIMEOUTS.owedTimers };
    const mayWrite = await Call.run('finalWrote', options, (call) => this.#mayYetWrite(call)).catch(() => true);
    return mostWritten(this.wrote, mayWrite ? 'maybe' : 'no');
  }

  end(): void {
    for (const stop of this.#stops.values()) stop();
  }

  #note(page: FollowedPage, event: PageEvent): void {
    if (event.kind === 'request' && isWrite(event.request) && !event.request.background) this.#all.push(event.request);
    else if (event.kind === 'popup') this.follow(event.page);
    else if (event.kind === 'closed') this.#isLost ||= this.#touched.has(page);
    else if (event.kind === 'input' || event.kind === 'gesture')
      this.#touched.set(page, (this.#touched.get(page) ?? new Set([page.main])).add(event.frame ?? page.main));
  }

  async #mayYetWrite(call: Call): Promise<boolean> {
    const owesTimer = async (page: FollowedPage, frame: Frame): Promise<boolean> => {
      const activity = await frame.invoke(call, 'activity', -1, 0);
      return activity === DETACHED ? frame === page.main : activity.pending.includes('owedTimer');
    };
    const touched = [...this.#touched];
    const timers = await Promise.all(touched.flatMap(([page, all]) => [...all].map((frame) => owesTimer(page, frame))));
    return timers.includes(true) || touched.some(([{ network }]) => network.has('request'));
  }
}
