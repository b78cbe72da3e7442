// Hits and tallies are summed in the process and written in batches, so that no step waits for them.

import { createHash } from 'node:crypto';
import { DAY_MS, dayOf } from '../days.js';
import { serialiseKey } from '../revision.js';
import type { HitCount, Key, Tally } from '../store.js';
import type { Backend } from './backend.js';

/** What a tally is about. `subject` is any text, and only its digest is stored. */
export type TallySubject = Pick<Tally, 'scope' | 'site' | 'subject'>;

type Sums = TallySubject & { time: number; amounts: Record<string, number> };

const FLUSH_AFTER_MS = 5000;
const MAX_KEYS = 5000;

export class Counters {
  readonly #backend: () => Backend | undefined;
  readonly #flushAfterMs: number;
  readonly #hits = new Map<string, HitCount & { key: Key }>();
  readonly #sums = new Map<string, Sums>();
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  /** `backend` gives `undefined` during an outage. A hit renews an entry's TTL, so a short TTL shortens the wait. */
  constructor(backend: () => Backend | undefined, ttlSeconds = Infinity) {
    this.#backend = backend;
    this.#flushAfterMs = Math.min(FLUSH_AFTER_MS, (ttlSeconds * 1000) / 10);
  }

  hit(key: Key): void {
    const id = serialiseKey(key);
    this.#hits.set(id, { key: { ...key }, hits: (this.#hits.get(id)?.hits ?? 0) + 1, lastHitAt: Date.now() });
    if (this.#hits.size >= MAX_KEYS) void this.flush();
    else this.#flushSoon();
  }

  tally(about: TallySubject, amounts: Record<string, number>): void {
    const time = Date.now();
    const id = JSON.stringify([about.scope, about.site, about.subject, Math.floor(time / DAY_MS)]);
    const sums = this.#sums.get(id) ?? { ...about, time, amounts: {} };
    for (const [name, amount] of Object.entries(amounts)) sums.amounts[name] = (sums.amounts[name] ?? 0) + amount;
    this.#sums.set(id, sums);
    this.#flushSoon();
  }

  /** Never rejects. A batch that fails is not sent again, since the store may have counted it. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [hits, tallies] = [[...this.#hits.values()], [...this.#sums.values()].flatMap(talliesOf)];
    this.#hits.clear();
    this.#sums.clear();
    this.#writing = this.#writing.then(() => {
      const backend = this.#backend();
      return Promise.allSettled([
        hits.length > 0 && backend?.write((store) => store.addHits?.(hits)),
        tallies.length > 0 && backend?.write((store) => store.addTallies?.(tallies)),
      ]);
    });
    await this.#writing;
  }

  #flushSoon(): void {
    this.#timer ??= setTimeout(() => this.flush(), this.#flushAfterMs).unref();
  }
}

function talliesOf({ scope, site, subject, time, amounts }: Sums): Tally[] {
  const digest = createHash('sha256').update(subject).digest('hex').slice(0, 16);
  return Object.entries(amounts)
    .map(([name, amount]) => ({ scope, day: dayOf(time), site, subject: digest, name, amount: Math.round(amount) }))
    .filter(({ amount }) => amount > 0);
}
