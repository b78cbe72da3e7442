// Records which jobs have been done, so that none is done twice.
import { invalidArgument, type Log } from '@engram/base';
import type { BackendOptions } from '../shared/backend.js';
import { Claim, type JobDetails } from './claim.js';
import { type JobKey, LedgerRecords, type StoredRecord } from './records.js';

const PROBE: JobKey = { id: '', key: '' };

export class Ledger {
  readonly #records: LedgerRecords;
  readonly #log: Log | undefined;
  #isDurable = false;

  /** It opens the store for itself, on first use, and writes to it whatever the memory's mode. */
  constructor(backend: BackendOptions, scope: string, log?: Log) {
    this.#records = new LedgerRecords(backend, scope, log);
    this.#log = log;
  }

  /** Throws unless the store would keep an entry. */
  async checkDurable(): Promise<void> {
    if (this.#isDurable) return;
    await this.#records.put(PROBE, { ...PROBE, status: 'failed' });
    await this.#records.delete(PROBE);
    this.#isDurable = true;
  }

  /** Reads a job's entry, for an attempt at it. */
  async claim(job: JobKey, details: JobDetails): Promise<Claim> {
    await this.checkDurable();
    return new Claim(this.#records, { job, details, log: this.#log }, await this.#records.get(job));
  }

  async *list(id?: string): AsyncIterable<StoredRecord> {
    for await (const [record] of this.#records.list(id)) if (record.id !== PROBE.id) yield record;
  }

  /** Settles a job by hand. One that is not done is tried again by the next run. */
  async mark(job: JobKey, isDone: boolean): Promise<void> {
    const found = await this.#records.get(job);
    const name = `${JSON.stringify(job.key)} of ${JSON.stringify(job.id)}`;
    if (!found)
      throw invalidArgument(`the ledger has no entry ${name}`, 'Nothing was changed. Take both from its list.');
    const claim = new Claim(this.#records, { job, details: { id: found.id, key: found.key } }, found);
    await claim.settle(isDone);
    if (claim.record?.status !== (isDone ? 'done' : 'failed'))
      throw invalidArgument(
        `the entry ${name} has just changed`,
        'Nothing was changed. Wait until its batch has ended.',
      );
  }

  /** Removes the entries from before a time, but none whose outcome is unknown. Gives how many. */
  async prune({ id, before, dryRun }: { id?: string; before: number; dryRun?: boolean }): Promise<number> {
    let count = 0;
    for await (const [{ status, writtenAt }, remove] of this.#records.list(id))
      if (status !== 'unknown' && writtenAt <= before && (dryRun || (await remove()))) count++;
    return count;
  }

  close(): Promise<void> {
    return this.#records.close();
  }
}
