// Takes one row through the ledger: skips it, looks it up, or lets it be done. A batch and a queue's worker both use this.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { fillUrl, invalidArgument, plainText, type Variable } from '@engram/base';
import { type Claim, unfinished } from '@engram/cache';
import { isOwnSite, type NetworkRequest } from '@engram/dom';
import type { TaskVariables } from '@engram/replay';
import type { Host } from '../host/host.js';
import { type EngramPage, pageHostOf } from '../page.js';
import { differenceFrom, digestsOf, keyOfRow } from './identity.js';
import { lookUp } from './look-up.js';
import type { BatchOptions, Row, RowResult } from './options.js';
import { TabPool, type TabSource } from './tabs.js';
import { Throttle } from './throttle.js';

export interface RowRun {
  source: string;
  data: Record<string, unknown>;
  pages?: EngramPage[];
}

export interface RowInput {
  variables: TaskVariables;
  url?: string;
}

/** What a batch does with each row: a task, or a flow. */
export interface RowJob<R extends Row, Run extends RowRun> {
  name: string;
  /** The variables that the row gives the job, and where that starts. */
  inputFor(row: R): RowInput | Promise<RowInput>;
  /** It must `begin` the claim before anything can be written, and `end` it if it fails. A rehearsal has none. */
  perform(tab: EngramPage, row: R, input: RowInput & { claim?: Claim; throttle: Throttle }): Promise<Run>;
  /** The result of a row that an earlier run has done. */
  skipped(data: Run['data']): Run;
}

export interface RowOutcome<R extends Row, Run> extends RowResult<R, Run> {
  /** The browser was used for it. */
  wasTried?: boolean;
  /** An earlier run had failed at it too. */
  failedBefore?: boolean;
}

export type RunnerOptions = Pick<
  BatchOptions,
  'id' | 'key' | 'rowsPerMinute' | 'lookUp' | 'signIn' | 'rehearse' | 'timeoutMs'
> & {
  /** Tells this run of the batch from others. The workers of a queue share it. */
  run?: string;
};

function filled(url: string | undefined, variables: TaskVariables): string | undefined {
  return url && fillUrl(url, (name) => plainText(variables[name] as Variable) ?? '');
}

export class RowRunner<R extends Row, Run extends RowRun> {
  readonly id: string;
  readonly #host: Host;
  readonly #job: RowJob<R, Run>;
  readonly #options: RunnerOptions;
  readonly #run: string;
  readonly #tabs: TabPool;
  readonly #stopped = new AbortController();
  readonly #throttle: Throttle;
  /** The row of each key that is in flight. */
  readonly #inFlight = new Map<string, number>();

  constructor(host: Host, context: TabSource, job: RowJob<R, Run>, options: RunnerOptions) {
    this.id = options.id ?? job.name;
    this.#host = host;
    this.#job = job;
    this.#options = options;
    this.#run = options.run ?? randomUUID();
    this.#tabs = new TabPool(context);
    this.#throttle = new Throttle(options.rowsPerMinute, this.#stopped.signal);
  }

  async keyOf(row: R): Promise<string> {
    const { key } = this.#options;
    return keyOfRow(row, key, key === undefined ? (await this.#job.inputFor(row)).variables : {});
  }

  async run(row: R, index: number): Promise<RowOutcome<R, Run> | undefined> {
    const known = { row, index, key: '' };
    try {
      const key = await this.keyOf(row);
      known.key = this.#host.redactor.text(key);
      if (this.#inFlight.has(key)) throw duplicate(known.key, this.#inFlight.get(key) ?? 0, index);
      this.#inFlight.set(key, index);
      const outcome = await this.#throughLedger(row, index, key).finally(() => this.#inFlight.delete(key));
      return outcome && { ...known, ...outcome };
    } catch (error) {
      return { ...known, status: 'failed', error: this.#host.redactor.error(error as Error) };
    }
  }

  stop(): void {
    this.#stopped.abort();
  }

  close(): Promise<void> {
    return this.#tabs.close();
  }

  async #throughLedger(
    row: R,
    index: number,
    key: string,
  ): Promise<Omit<RowOutcome<R, Run>, 'row' | 'index' | 'key'> | undefined> {
    const input = await this.#job.inputFor(row);
    if (this.#options.rehearse) return { status: 'rehearsed', run: await this.#perform(row, input), wasTried: true };
    const digests = digestsOf(input.variables, filled(input.url, input.variables));
    const claim = await this.#host.claim({ id: this.id, key }, { run: this.#run, row: index + 1, digests });
    const { run: earlierRun, row: earlierRow = 0 } = claim.record ?? {};
    if (earlierRun === this.#run && earlierRow !== index + 1) throw duplicate(key, earlierRow - 1, index);
    const doubt = claim.record?.status === 'unknown' ? await this.#lookUp(row, input, claim) : undefined;

    const { record } = claim;
    if (record?.status === 'unknown') return { status: 'unknown', error: doubt ?? unfinished(record) };
    if (record?.status === 'done') {
      const difference = differenceFrom(record.digests, digests);
      if (difference) throw doneOtherwise(key, this.id, difference);
      // A queue gives a row again if its worker died before reporting it.
      return { status: earlierRun === this.#run ? 'done' : 'skipped', run: this.#job.skipped(record.data ?? {}) };
    }
    if (!(await this.#throttle.turn())) return undefined;
    const tried = { wasTried: true, failedBefore: record !== undefined && earlierRun !== this.#run };
    try {
      const run = await this.#perform(row, input, claim);
      const data = this.#host.redactor.data(run.data);
      if (claim.record?.status !== 'done' || !isDeepStrictEqual(claim.record.data, data))
        await claim.end({ status: 'done', data });
      return { ...tried, status: 'done', run };
    } catch (thrown) {
      const { status = 'failed', data = {} } = claim.record ?? {};
      if (status === 'done' && !claim.isOwn) return { status: 'skipped', run: this.#job.skipped(data) };
      return { ...tried, status, error: thrown as Error };
    }
  }

  #perform(row: R, input: RowInput, claim?: Claim): Promise<Run> {
    return this.#tabs.use(async (tab) => {
      const { driver } = pageHostOf(tab);
      const sent: NetworkRequest[] = [];
      const stop = driver.listen((event) => event.kind === 'request' && sent.push(event.request));
      const run = await this.#job.perform(tab, row, { ...input, claim, throttle: this.#throttle }).finally(stop);
      // A 429 that the row did without is a warning for the next ones.
      const last = sent.findLast(({ status }) => status === 429);
      const isOver = sent.findLast(({ url }) => url === last?.url) !== last;
      if (last && !isOver && isOwnSite(last, driver.main.url)) this.#throttle.holdOff(last.retryAfterMs);
      return run;
    });
  }

  /** Settles the entry if it can, and otherwise gives the reason. */
  async #lookUp(row: R, input: RowInput, claim: Claim): Promise<Error | undefined> {
    const { lookUp: task, signIn, timeoutMs } = this.#options;
    if (!task) return undefined;
    const options = {
      signIn,
      timeoutMs,
      signal: this.#stopped.signal,
      variables: { ...row, ...input.variables },
      near: input.url,
    };
    return this.#tabs
      .use((tab) => lookUp(tab, task, claim, options))
      .then(
        () => undefined,
        (error: Error) => error,
      );
  }
}

export function duplicate(key: string, first: number, second: number): Error {
  return invalidArgument(
    `rows ${first + 1} and ${second + 1} have the same key, ${JSON.stringify(key)}`,
    'If both are meant, give each a value of its own in a column, and name that as the key.',
  );
}

function doneOtherwise(key: string, id: string, difference: string): Error {
  return invalidArgument(
    `the row ${JSON.stringify(key)} has been done in the batch ${JSON.stringify(id)}, but ${difference}`,
    'It was not done again. If this is a new job, give the batch another id.',
    { reason: 'done_otherwise' },
  );
}
