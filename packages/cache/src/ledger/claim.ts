// One attempt at a job. Of the attempts that race for it, in any number of processes, only one is let write.
import { randomUUID } from 'node:crypto';
import { EngramReplayError, type Log } from '@engram/base';
import type { JobKey, LedgerRecord, LedgerRecords, StoredRecord } from './records.js';

/** What the entry says of the job, whatever becomes of it. Its `key` is for people, and so may be masked. */
export type JobDetails = Pick<LedgerRecord, 'id' | 'key' | 'run' | 'row' | 'digests'>;

const isOpen = (record: LedgerRecord | undefined): boolean => record === undefined || record.status === 'failed';

export function unfinished({ id, key, error, writtenAt }: StoredRecord): EngramReplayError {
  const summary = `${JSON.stringify(key)} of ${JSON.stringify(id)} was begun at ${new Date(writtenAt).toISOString()}, and its outcome is not known`;
  return new EngramReplayError('unfinished', summary, {
    seen: error ? [`It ended so: ${error}`] : [],
    remedy: 'It was not repeated. Look on the site, and say whether it was done with memory.ledger.mark.',
    facts: { id, key },
  });
}

export class Claim {
  /** The entry as it was last seen. */
  record: StoredRecord | undefined;
  readonly #records: LedgerRecords;
  readonly #job: JobKey;
  readonly #details: JobDetails;
  readonly #log: Log | undefined;
  readonly #attempt = randomUUID();
  #beginning: Promise<void> | undefined;

  constructor(
    records: LedgerRecords,
    { job, details, log }: { job: JobKey; details: JobDetails; log?: Log },
    record: StoredRecord | undefined,
  ) {
    this.#log = log;
    this.#records = records;
    this.#job = job;
    this.#details = details;
    this.record = record;
  }

  /** Whether the entry is this attempt's. */
  get isOwn(): boolean {
    return this.record?.attempt === this.#attempt;
  }

  /** Resolves once the entry is durable, and only then may a write leave. Throws if another attempt was first. */
  readonly begin = (): Promise<void> => {
    this.#beginning ??= this.#write({ status: 'unknown' }, () => isOpen(this.record)).then(() => {
      if (!this.isOwn) throw unfinished(this.record as StoredRecord);
    });
    return this.#beginning;
  };

  /**
   * `failed` lets the job be tried again, so it is only for an attempt that is known to have changed nothing. It never
   * rejects: an entry that cannot be written stays `unknown`, which is safe.
   */
  async end(outcome: Pick<LedgerRecord, 'status' | 'data' | 'error'>): Promise<void> {
    try {
      // A write that got no reply may still have taken effect.
      await this.#beginning?.catch(async () => {
        this.record = await this.#records.get(this.#job);
      });
      await this.#write(outcome, () => outcome.status === 'done' || this.isOwn || isOpen(this.record));
    } catch (error) {
      this.#log?.warn('the outcome of a job could not be written to the ledger', {
        ...this.#details,
        digests: undefined,
        status: outcome.status,
        error: String(error),
      });
    }
  }

  /** Says what became of an earlier attempt, unless the entry has changed since it was read. */
  async settle(isDone: boolean): Promise<void> {
    const { digests, row, data, revision } = this.record ?? {};
    const settled = {
      ...this.#details,
      digests,
      row,
      data,
      run: undefined,
      status: isDone ? 'done' : 'failed',
    } as const;
    this.record = (await this.#records.put(this.#job, settled, revision)) ?? (await this.#records.get(this.#job));
  }

  /** Compare-and-set, for as long as `mayWrite` holds of the entry that is there. */
  async #write(outcome: Pick<LedgerRecord, 'status' | 'data' | 'error'>, mayWrite: () => boolean): Promise<void> {
    const next = { ...this.#details, attempt: this.#attempt, ...outcome };
    while (mayWrite()) {
      const written = await this.#records.put(this.#job, next, this.record?.revision);
      this.record = written ?? (await this.#records.get(this.#job));
      if (written) return;
    }
  }
}
