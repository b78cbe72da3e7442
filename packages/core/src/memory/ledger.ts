import { badOption, type CallOptions, invalidArgument } from '@engram/base';
import { DAY_MS, type LedgerRecord } from '@engram/cache';
import { boolean, number, oneOf, text } from '../config/kinds.js';
import type { Host } from '../host/host.js';

export interface LedgerEntry extends Pick<LedgerRecord, 'id' | 'key' | 'status' | 'row' | 'data' | 'error'> {
  writtenAt: Date;
}

/** What has been done by batches, and by tasks with an `idempotencyKey`, in one scope. */
export class EngramLedger {
  readonly #host: Host;

  /** @internal Use `engram.memory.ledger`. */
  constructor(host: Host) {
    this.#host = host;
  }

  /** `id` is a batch's, or a task's name. */
  list(options: CallOptions & { id?: string; status?: LedgerEntry['status'] } = {}): Promise<LedgerEntry[]> {
    const kinds = { id: text, status: oneOf('done', 'failed', 'unknown') };
    return this.#host.calls.run('list', options, kinds, async (call) => {
      const found: LedgerEntry[] = [];
      for await (const { id, key, status, row, data, error, writtenAt } of this.#host.ledger.list(options.id)) {
        call.check();
        if (status === (options.status ?? status))
          found.push({ id, key, status, row, data, error, writtenAt: new Date(writtenAt) });
      }
      return found.sort((a, b) => a.id.localeCompare(b.id) || (a.row ?? 0) - (b.row ?? 0));
    });
  }

  /** Says what became of a job. One that is `not_done` is tried by the next run. */
  mark(id: string, key: string, outcome: 'done' | 'not_done', options: CallOptions = {}): Promise<void> {
    return this.#host.calls.run('mark', options, {}, async (call) => {
      if (!text.accepts(id) || !text.accepts(key) || !oneOf('done', 'not_done').accepts(outcome))
        throw invalidArgument(
          'mark takes an id, a key and an outcome',
          "Call it as in mark('refund', '1044', 'not_done').",
        );
      await call.race(this.#host.ledger.mark({ id, key }, outcome === 'done'));
    });
  }

  /** Removes old entries, whose jobs can then be done again, but none that is `unknown`. Gives how many. */
  prune(options: CallOptions & { olderThanDays: number; id?: string; dryRun?: boolean }): Promise<number> {
    const kinds = { olderThanDays: number(0, 100_000), id: text, dryRun: boolean };
    return this.#host.calls.run('prune', options ?? {}, kinds, async (call) => {
      if (options?.olderThanDays === undefined)
        throw badOption('olderThanDays', 'is missing', 'Pass { olderThanDays: 90 }.');
      return call.race(this.#host.ledger.prune({ ...options, before: Date.now() - options.olderThanDays * DAY_MS }));
    });
  }
}
