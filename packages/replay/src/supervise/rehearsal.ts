// Stops a replay at its first write, and lets none leave.
import { EngramError, EngramReplayError, writeInWords } from '@engram/base';
import type { Write } from '@engram/dom';
import { endpointOf } from '../trace/requests.js';
import type { Trace } from '../trace/trace.js';
import type { RecordedWrite } from '../writes/shape.js';
import { concernsTask, type ReviewContext, type Reviewer, type Verdict } from './reviewer.js';

export class Rehearsal implements Reviewer {
  /** A page that was only typed into may still save that, by a timer or as it is left. */
  holdsUnsentChanges = false;
  readonly #context: ReviewContext;
  readonly #analytics = new Set<Write>();
  #first: Write | undefined;
  #step = 0;
  #recorded: RecordedWrite[] = [];

  constructor(context: ReviewContext) {
    this.#context = context;
  }

  onStep(trace: Trace, step: number): void {
    this.#checkNothingLeft();
    [this.#recorded, this.#step, this.holdsUnsentChanges] = [trace.writes ?? [], step, true];
  }

  async judge(write: Write): Promise<Verdict> {
    const { log, calls } = this.#context;
    if (write.background) return write.telemetry ? 'abort' : 'release';
    if (await this.#isAnalytics(write)) this.#analytics.add(write);
    else if (!this.#first) {
      this.#first = write;
      await log.reportInFull(write);
      const reached = (): EngramError =>
        new EngramError('write_declined', 'the rehearsal has reached its first write', { remedy: '' });
      calls.stop(() => this.#failure() ?? reached());
    }
    return 'abort';
  }

  listed(): Write[] {
    if (this.#first && !this.#failure()) return [this.#first];
    return this.#context.log.writes.filter((write) => !this.#analytics.has(write));
  }

  async conclude(): Promise<void> {
    this.#checkNothingLeft();
  }

  /**
   * Analytics are dropped, and the rehearsal goes on. They are a POST to another site that holds none of the task's values,
   * and so is many a write to an API, which the recording and the request itself must therefore tell apart.
   */
  async #isAnalytics(write: Write): Promise<boolean> {
    if (write.navigates || write.method !== 'POST' || (await concernsTask(write, this.#context))) return false;
    const ahead = this.#recorded.filter(({ step = -1 }) => step >= this.#step);
    const essential = ahead.filter(({ timing }) => timing !== 'paced');
    if (essential.length > 0) return !essential.some(({ address }) => address.startsWith(new URL(write.url).origin));
    if (!write.telemetry) return false;
    const isRepeated = [...this.#analytics].some((each) => endpointOf(each) === endpointOf(write));
    return isRepeated || ahead.some(({ step }) => step !== this.#step);
  }

  /** A write has left all the same, as a WebSocket message does that the recording does not have. */
  #failure(): EngramError | undefined {
    const { log } = this.#context;
    const escaped = log.writes.find(({ fate }) => fate === 'sent');
    if (!escaped) return undefined;
    const summary = `the rehearsal could not stop ${writeInWords(log.report(escaped))}`;
    const remedy = 'Check what it did. If it is a WebSocket message, record the task again.';
    return new EngramReplayError('diverged', summary, { remedy });
  }

  #checkNothingLeft(): void {
    const failure = this.#failure();
    if (failure) throw failure;
  }
}
