// Lists a task's writes. For a rehearsal, approval or the ledger, it also holds each one, and puts it to a `Reviewer`.
import { Call, type Redactor, type Variables, type WriteReport, type Wrote } from '@engram/base';
import type { Claim } from '@engram/cache';
import { type Driver, MESSAGE, type Write, type WriteHold } from '@engram/dom';
import { TIMEOUTS } from '@engram/protocol';
import type { Trace } from '../trace/trace.js';
import { BLANK, originOf } from '../trace/urls.js';
import { WEBSOCKET } from '../writes/shape.js';
import { Approval, type Approver } from './approval.js';
import { Journaling } from './journaling.js';
import { Rehearsal } from './rehearsal.js';
import type { Reviewer, Verdict } from './reviewer.js';
import { SupervisedCalls } from './supervised-calls.js';
import { WriteLog } from './write-log.js';

export interface SupervisionOptions {
  /** Replays up to the first write, and gives that in `writes`. It sends nothing, calls no agent and stores nothing. */
  rehearse?: boolean;
  /** Is asked before each write leaves. Anything but `true` fails the task as `write_declined`. */
  approve?: Approver;
}

export class WriteSupervisor {
  readonly calls: SupervisedCalls = new SupervisedCalls();
  /** A link that may have changed something has been followed, which no log of writes shows. */
  hasFollowedLink = false;
  readonly #log: WriteLog;
  readonly #reviewer: Reviewer | undefined;
  readonly #holds: WriteHold[] = [];
  #ending: Promise<void> | undefined;
  #hasLeft = false;

  constructor({ rehearse, approve }: SupervisionOptions, variables: Variables, redactor: Redactor, claim?: Claim) {
    this.#log = new WriteLog(redactor);
    const context = { log: this.#log, calls: this.calls, variables, redactor };
    const reviewer = rehearse ? new Rehearsal(context) : approve && new Approval(context, approve);
    this.#reviewer = claim ? new Journaling(context, claim, reviewer) : reviewer;
  }

  get reports(): WriteReport[] {
    const log = this.#log;
    return (this.#reviewer?.listed() ?? log.writes).map((write) => log.report(write));
  }

  /** Known once the pages have been left with their writes held, since no timer of theirs can write after that. */
  get provenWrote(): Wrote | undefined {
    return this.#hasLeft && !this.hasFollowedLink ? this.#log.sent : undefined;
  }

  /** Call for each tab but popups, before a replay adds its own judge, which is then asked first. */
  async cover(page: Driver): Promise<void> {
    if (this.#ending || this.#log.tabs.includes(page)) return;
    this.#log.follow(page);
    const hold = this.#reviewer && page.holdWrites((write) => this.#judge(write));
    if (hold) this.#holds.push(hold);
    await hold?.ready;
  }

  /** Call before a replay's gesture, and call what it returns once that has been made. */
  async beforeGesture(call: Call, page: Driver, trace: Trace, step: number): Promise<() => void> {
    await this.#reviewer?.onStep?.(trace, step);
    // A WebSocket message cannot be held, so the recorded one is judged in its place.
    const message = this.#reviewer && recordedMessage(trace, step, page);
    if (message && (await call.race(this.#judge(message))) === 'release') this.#log.forget(message);
    else if (message) message.fate = 'aborted';
    call.check();
    return this.calls.beginGesture();
  }

  /** Call before success is reported. */
  async conclude(call: Call): Promise<void> {
    await this.#reviewer?.conclude(call);
  }

  /** It may be called more than once, and never rejects. */
  end(outcome: 'done' | 'failed'): Promise<void> {
    this.#ending ??= this.#end(outcome);
    return this.#ending;
  }

  async #judge(write: Write): Promise<Verdict> {
    // A beacon that is sent as the page is left counts as a background write.
    return this.#ending || this.calls.isStopped ? 'abort' : (this.#reviewer as Reviewer).judge(write);
  }

  async #end(outcome: 'done' | 'failed'): Promise<void> {
    this.#log.end();
    this.#reviewer?.end?.();
    const mayRetry = outcome === 'failed' && this.#log.writes.some(({ fate }) => fate !== 'sent');
    if (this.#reviewer && (this.#reviewer.holdsUnsentChanges || this.calls.isStopped || mayRetry))
      this.#hasLeft = (await Promise.all(this.#log.tabs.map((tab, index) => leave(tab, index > 0)))).every(Boolean);
    for (const hold of this.#holds) hold.end();
  }
}

/**
 * Ends the page's scripts while its writes are still held, so that no retry, timer or unload handler sends what was stopped.
 * Says whether it could. A tab that it could not is closed.
 */
async function leave(tab: Driver, closes: boolean): Promise<boolean> {
  const inTime = (work: (call: Call) => Promise<void>): Promise<boolean> =>
    Call.run('task', { timeoutMs: TIMEOUTS.tabClose }, work).then(
      () => true,
      () => false,
    );
  await inTime(async (call) => tab.muteDocuments?.(call));
  const hasLeft = !tab.closed && (await inTime((call) => tab.goto(call, BLANK)));
  if (!tab.closed && (closes || !hasLeft)) await inTime((call) => tab.close(call));
  return hasLeft;
}

/** The recording keeps neither its content nor its URL. */
function recordedMessage({ writes = [] }: Trace, step: number, page: Driver): Write | undefined {
  if (!writes.some((write) => write.method === WEBSOCKET && write.step === step)) return undefined;
  const url = originOf(page.main.url).replace(/^http/, 'ws');
  const answer = async (): Promise<undefined> => undefined;
  return { method: MESSAGE, url, via: 'websocket', navigates: false, background: false, fate: 'held', answer };
}
