// `engram worker`: takes rows from the queue, and puts each through the ledger as a local batch would.
import { once } from 'node:events';
import { EngramConfigError, EngramError, type Variables } from '@engram/base';
import type { Engram, EngramContext } from '@engram/core';
import { configure, hostOf } from '@engram/core/host';
import { FailureStreak, RowRunner } from '@engram/core/jobs';
import { planOf, rowJobOf } from '../batch/plan.js';
import { errorInWords } from '../batch/results.js';
import type { BatchRunner } from '../batch/types.js';
import type { BatchFlags, JobFlags } from '../commands/declare.js';
import { launch } from '../job/job.js';
import { variablesFrom } from '../job/variables.js';
import { interruption } from '../signals.js';
import { optionsFrom } from '../store.js';
import { note } from '../terminal.js';
import { connect, loadBullmq, type QueueConnection, redisUrlOf } from './connection.js';
import { type Outcome, type QueuedBatch, type ResultMessage, type RowMessage, resultOf, rowIn } from './messages.js';
import { oneAtATime } from './sign-ins.js';

type WorkerFlags = JobFlags & Pick<BatchFlags, 'concurrency'>;

/** A row whose worker has died is given to another within the sum of these. */
const LOCK = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 5 };
/** A batch's tabs and login are kept for so long after its latest row. */
const IDLE_MS = 5 * 60_000;

/** Another try, or another worker, may fare better. */
const isPassing = (error: unknown): boolean =>
  error instanceof EngramError && /^(?:store_unavailable|disconnected)$/.test(error.code);

/** One run of a batch. It has a context of its own, since another batch may sign in as someone else. */
interface ActiveBatch {
  context: EngramContext;
  runner: BatchRunner;
  streak: FailureStreak;
  /** Why no more of its rows are tried. The command stops the batch too, if it is still there. */
  stoppedBy?: Error;
}

class RowWorker {
  readonly #engram: Engram;
  readonly #flags: WorkerFlags;
  readonly #secrets: Variables;
  readonly #connection: QueueConnection;
  readonly #batches = new Map<string, { opening: Promise<ActiveBatch>; rows: number; idle?: NodeJS.Timeout }>();

  constructor(engram: Engram, flags: WorkerFlags, secrets: Variables, connection: QueueConnection) {
    this.#engram = engram;
    this.#flags = flags;
    this.#secrets = secrets;
    this.#connection = connection;
  }

  /** It throws if the queue should give the row out again. */
  async process(message: RowMessage): Promise<ResultMessage> {
    const outcome = await this.#outcomeOf(message).catch((error: Error): Outcome => {
      // What is wrong with the batch or with this worker is wrong for every row.
      const { summary = error.message, seen, remedy = '' } = error as Partial<EngramError>;
      return {
        key: '',
        status: 'failed',
        error: isPassing(error)
          ? error
          : new EngramConfigError('invalid_option', summary, { seen: seen && [...seen], remedy }),
      };
    });
    if (outcome.status !== 'done' && isPassing(outcome.error)) throw outcome.error;
    return hostOf(this.#engram).host.redactor.data(resultOf(outcome));
  }

  async #outcomeOf(message: RowMessage): Promise<Outcome> {
    const { batch, row, index } = rowIn(message, this.#connection.signingKeys);
    const entry = this.#batches.get(batch.run) ?? { opening: this.#open(batch), rows: 0 };
    this.#batches.set(batch.run, entry);
    clearTimeout(entry.idle);
    entry.rows++;
    try {
      const active = await entry.opening;
      if (active.stoppedBy) return { key: await active.runner.keyOf(row), status: 'failed', error: active.stoppedBy };
      const outcome = (await active.runner.run(row, index)) as NonNullable<Awaited<ReturnType<BatchRunner['run']>>>;
      if (!isPassing(outcome.error)) active.stoppedBy ??= active.streak.add(outcome);
      if (outcome.error) note(`${batch.id}, row ${index + 1}: ${errorInWords(outcome.error)}`, 'yellow');
      return outcome;
    } catch (error) {
      if (isPassing(error)) this.#batches.delete(batch.run);
      throw error;
    } finally {
      if (--entry.rows === 0) entry.idle = setTimeout(() => this.#close(batch.run), IDLE_MS).unref();
    }
  }

  async #open({ id, run, source, flags: shared, keys, secrets: names }: QueuedBatch): Promise<ActiveBatch> {
    const [engram, { host }, { store, scope, option, totp = [] }] = [this.#engram, hostOf(this.#engram), this.#flags];
    const missing = names.find((name) => !Object.hasOwn(this.#secrets, name));
    if (missing !== undefined)
      throw new EngramConfigError('missing_variable', `a worker does not have the secret ${missing}`, {
        remedy: `Start each worker with --secret ${missing} or --totp ${missing}.`,
      });
    const flags = { ...shared, store, scope, option };
    const plan = await planOf(
      source,
      flags,
      Object.fromEntries(Object.entries(this.#secrets).filter(([name]) => names.includes(name))),
    );
    const { storageState, httpCredentials } = host.config;
    const context = await engram.newContext({ storageState, httpCredentials });
    const job = rowJobOf(
      plan,
      engram,
      flags,
      oneAtATime(
        host,
        this.#connection,
        run,
        totp.some((name) => names.includes(name)),
      ),
    );
    const options = {
      id,
      run,
      key: keys.length > 0 ? keys : undefined,
      timeoutMs: flags.timeout,
      signIn: plan.signIn,
      lookUp: plan.lookUp,
    };
    note(`Working on ${id}.`);
    return {
      context,
      runner: new RowRunner(host, context, job, options),
      streak: new FailureStreak(flags.maxFailures),
    };
  }

  #close(run: string): void {
    void this.#batches
      .get(run)
      ?.opening.then(({ context }) => context.close())
      .catch(() => {});
    this.#batches.delete(run);
  }
}

export async function work(flags: WorkerFlags): Promise<void> {
  const [secrets, { concurrency = 4 }] = [variablesFrom(flags), flags];
  redisUrlOf(configure(optionsFrom(flags)));
  await loadBullmq();
  const signal = interruption({ patient: true });
  const engram = await launch(flags, {});
  try {
    const connection = await connect(hostOf(engram).host);
    const rows = new RowWorker(engram, flags, secrets, connection);
    const worker = new connection.bullmq.Worker(connection.name, ({ data }) => rows.process(data), {
      ...connection.options,
      ...LOCK,
      concurrency,
    });
    // It connects again by itself.
    worker.on('error', () => {});
    const lost = new Promise<Error>((resolve) =>
      worker.on('failed', (_, error) => hostOf(engram).browser.isGone && resolve(error)),
    );
    await worker.waitUntilReady();
    note(`Waiting for rows, ${concurrency} at a time. Ctrl-C finishes those in flight.`);
    const ending = signal.aborted ? undefined : await Promise.race([once(signal, 'abort'), lost]);
    await worker.close();
    connection.options.connection.disconnect();
    if (ending instanceof Error) throw ending;
  } finally {
    await engram.close();
  }
}
