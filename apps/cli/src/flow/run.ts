// One run of a flow: its steps in turn, under the ledger or as a rehearsal, and an account of a failure.
import { EngramError, EngramReplayError, type StepReport, type WriteReport, type Wrote } from '@engram/base';
import { hostOf, loadReport } from '@engram/core/host';
import { mostWritten } from '@engram/dom';
import { type StepAccount, WriteSupervisor } from '@engram/replay';
import type { Job, JobResult, Supervision } from '../job/job.js';
import type { Learning } from './checks.js';
import type { Flow, FlowStep } from './flow.js';
import { FlowRecovery } from './recovery.js';
import { isUntouched, SOURCES, StepRunner, type StepSource } from './steps.js';
import type { FlowValues } from './values.js';

export interface StepOutcome {
  step: FlowStep;
  source: StepSource;
  ms: number;
  writes: WriteReport[];
}

interface FlowRunOptions extends Supervision {
  learning: Learning;
  onStep?(outcome: StepOutcome): void;
}

const reportOf = ({ kind, label }: FlowStep): StepReport => ({ action: kind, description: label });

export class FlowRun {
  readonly #job: Job;
  readonly #flow: Flow;
  readonly #values: FlowValues;
  readonly #options: FlowRunOptions;
  readonly #steps: StepRunner;
  readonly #recovery: FlowRecovery;
  /** It holds the writes, for the ledger or for a rehearsal. */
  readonly #supervisor: WriteSupervisor | undefined;
  /** Of the steps that are done, by their places. */
  readonly #outcomes: StepOutcome[] = [];
  readonly #paused = new Set<FlowStep>();
  #startedAt = 0;

  constructor(job: Job, flow: Flow, values: FlowValues, options: FlowRunOptions) {
    const { claim, rehearse } = options;
    const { redactor } = hostOf(job.page).host;
    const supervisor =
      claim || rehearse ? new WriteSupervisor({ rehearse }, values.variables, redactor, claim) : undefined;
    const stopped = new AbortController();
    void supervisor?.calls.stopped.then(() => stopped.abort());
    this.#job = { ...job, call: { ...job.call, signal: AbortSignal.any([job.call.signal, stopped.signal]) } };
    this.#flow = flow;
    this.#values = values;
    this.#options = options;
    this.#supervisor = supervisor;
    this.#steps = new StepRunner(this.#job, flow, values, options);
    this.#recovery = new FlowRecovery(this.#job, options, values.startUrl);
  }

  async all(): Promise<JobResult> {
    const { learning, rehearse } = this.#options;
    const tab = hostOf(this.#job.page);
    try {
      await this.#supervisor?.cover(tab.driver);
      const [{ steps }, done] = [this.#flow, this.#outcomes];
      while (done.length < steps.length) await this.#take(steps[done.length] as FlowStep);
      // The tab is about to be closed or used again, and a save may wait behind a timer.
      await tab.run('flush', this.#job.call, {}, async (call) => {
        await tab.flush(call);
        await this.#supervisor?.conclude(call);
      });
      if (this.#supervisor?.calls.refusal) throw this.#supervisor.calls.refusal;
      await (rehearse ? this.#leave() : this.#supervisor?.end('done'));
      if (!rehearse) await learning.keep();
      return this.#result(this.#steps.writes);
    } catch (thrown) {
      learning.drop();
      const error = this.#supervisor?.calls.refusal ?? thrown;
      if (!rehearse || !(error instanceof EngramError) || error.code !== 'write_declined')
        throw await this.#failure(error);
      await this.#leave();
      return this.#result(error.writes ?? this.#supervisor?.reports ?? []);
    } finally {
      this.#recovery.end();
    }
  }

  /** If the step meets an obstacle, the flow may be put back to an earlier one. */
  async #take(step: FlowStep): Promise<void> {
    const [steps, recovery, index] = [this.#steps, this.#recovery, this.#outcomes.length];
    const [earlier, opensPage] = [steps.writes.length, step.kind === 'goto' && !step.condition];
    this.#startedAt = performance.now();
    recovery.beforeStep(index, opensPage);
    try {
      const source = await steps.run(step).finally(() => step.kind === 'act' && recovery.noteLinks());
      if (step.kind !== 'task' && (await recovery.isInVain(opensPage))) throw this.#turnedAway();
      recovery.afterStep(index);
      // A step that did the wrong thing shows only in what follows it, so what it learned is stored after the next check.
      if (step.kind === 'expect' && source !== 'skipped' && !this.#options.rehearse)
        await this.#options.learning.keep();
      const outcome = { step, source, ms: performance.now() - this.#startedAt, writes: steps.writes.slice(earlier) };
      this.#outcomes.push(outcome);
      this.#options.onStep?.(outcome);
    } catch (error) {
      // A task gets past obstacles by itself.
      if (!(error instanceof EngramError) || this.#job.call.signal.aborted || step.kind === 'task') throw error;
      const from = await recovery.recover();
      if (from !== undefined) this.#outcomes.length = from;
      else if (!(await this.#wasHelped(step, error))) throw error;
    }
  }

  #turnedAway(): EngramError {
    const isLimited = this.#recovery.obstacle?.kind === 'rate_limited';
    return new EngramReplayError('diverged', isLimited ? 'the site answered with 429' : 'the site asked to sign in', {
      remedy: isLimited
        ? 'Run it again later, or with a lower --rate.'
        : 'Check that the login works. With --sign-in, Engram renews it.',
    });
  }

  /** A step that has done nothing is tried once more after a person's help. */
  async #wasHelped(step: FlowStep, error: EngramError): Promise<boolean> {
    if (!this.#options.pause || this.#paused.has(step) || !isUntouched(error)) return false;
    this.#paused.add(step);
    return (await this.#options.pause({ why: error.summary })) === true;
  }

  /** Leaves the pages while their writes are still held, so that no timer of theirs sends one later. */
  async #leave(): Promise<void> {
    this.#supervisor?.calls.stop(() => new EngramError('aborted', 'the flow has ended', { remedy: '' }));
    await this.#supervisor?.end('failed');
  }

  #result(writes: WriteReport[]): JobResult {
    const source = SOURCES.findLast((each) => this.#outcomes.some((outcome) => outcome.source === each)) ?? 'memory';
    const result = { source, data: Object.fromEntries(this.#values.data), downloads: this.#steps.downloads, writes };
    if (!this.#options.rehearse) return result;
    return { ...result, unreached: this.#flow.steps.slice(this.#outcomes.length + 1).map(reportOf) };
  }

  async #failure(error: unknown): Promise<unknown> {
    const { driver: page, host, url } = hostOf(this.#job.activeTab());
    const [outcomes, { steps, path, name }, { obstacle }] = [this.#outcomes, this.#flow, this.#recovery];
    const [step = outcomes.at(-1)?.step ?? steps[0], ms] = [
      steps[outcomes.length],
      performance.now() - this.#startedAt,
    ];
    const isPictured = host.config.failureDir && !this.#job.call.signal.aborted;
    const report = isPictured ? await loadReport() : undefined;
    const picture = await report?.pictureOf(page, host.redactor, report.nameSoughtBy(error));
    await this.#leave();
    const own = error instanceof EngramError ? error : undefined;
    const wrote = this.#wrote(own);
    const why = host.redactor.text(own?.summary ?? String(error));
    const isVoid =
      this.#recovery.isUnchanged && this.#steps.wroteUnseen === 'no' && this.#supervisor?.provenWrote === 'yes';
    await this.#options.claim?.end({ status: wrote === 'no' || isVoid ? 'failed' : 'unknown', error: why });
    if (!own) return error;

    const lastWrites = [
      ...new Set([...this.#steps.writes.slice(outcomes.flatMap(({ writes }) => writes).length), ...(own.writes ?? [])]),
    ];
    const done = outcomes.filter(({ source }) => source !== 'skipped').map((each) => reportOf(each.step));
    Object.assign(own, {
      wrote,
      done: [...done, ...(own.done ?? [])],
      writes: [...outcomes.flatMap(({ writes }) => writes), ...lastWrites],
    });
    own.facts.line = step.line;
    if (obstacle?.kind === 'signed_out' && obstacle.certain && !this.#steps.hasTypedSecret)
      own.facts.reason ??= 'signed_out';
    const accounts = steps.map(({ label: description }, index): StepAccount => {
      const outcome = outcomes[index];
      if (outcome)
        return {
          description,
          state: outcome.source === 'skipped' ? 'unreached' : 'done',
          ms: outcome.ms,
          writes: outcome.writes,
        };
      return index === outcomes.length
        ? { description, state: 'failed', ms, writes: lastWrites }
        : { description, state: 'unreached', writes: [] };
    });
    own.amend({ remedy: own.remedy.replace('Nothing was done.', 'This step did nothing.') });
    await report?.reportFailure(host, name, own, {
      page,
      picture,
      url,
      steps: accounts,
      expected: [`Line ${step.line}: ${step.label}.`],
    });
    return own.amend({
      summary: `${path}:${step.line}: ${own.summary}`,
      seen: [`The step is: ${step.label}`, ...own.seen],
    });
  }

  #wrote(error: EngramError | undefined): Wrote {
    const { wrote, wroteUnseen } = this.#steps;
    const proven = this.#supervisor?.provenWrote;
    if (proven) return mostWritten(proven, wroteUnseen, this.#recovery.hasFollowedLink ? 'maybe' : 'no');
    return mostWritten(wrote, error?.wrote, !error || (this.#supervisor && !isUntouched(error)) ? 'maybe' : 'no');
  }
}
