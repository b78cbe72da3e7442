// Holds each write of a replay, pairs it with a recorded one, and releases it only if the two agree.

import type { Call, EngramReplayError } from '@engram/base';
import {
  DETACHED,
  type Driver,
  isOwnSite,
  type Located,
  type StepValues,
  type Write,
  type WriteHold,
} from '@engram/dom';
import { entersData } from '@engram/protocol';
import type { ReplaySession } from '../play/session.js';
import { inOrder, type TraceStep } from '../trace/trace.js';
import { compareBoxes } from './boxes.js';
import { compareWrite } from './compare.js';
import { allFields, type KeyedField } from './fields.js';
import { enteredForms, type RunData, type StepData } from './run-data.js';
import type { RecordedWrite } from './shape.js';
import { boxInTheWay, type WriteMismatch, writeStopped } from './wording.js';

/** What a write lists as unchecked if its body cannot be read. */
const UNREADABLE = 'body';
/** To send one of these again changes nothing more. */
const IDEMPOTENT = new Set(['PUT', 'DELETE']);

type Verdict = { unchecked?: string[] } | { mismatch: WriteMismatch };

export class WriteCheck {
  /** The first write that was stopped. No later one leaves. */
  #failure: EngramReplayError | undefined;
  readonly #session: ReplaySession;
  readonly #recorded: RecordedWrite[];
  readonly #steps: StepData[] = [];
  /** The write that has been released for each recorded one. */
  readonly #paired = new Map<RecordedWrite, Write>();
  readonly #holds: WriteHold[] = [];
  /** The step that is running. */
  #current = -1;
  #isExcused = false;

  constructor(session: ReplaySession) {
    this.#session = session;
    this.#recorded = session.trace.writes ?? [];
  }

  get failure(): EngramReplayError | undefined {
    return this.#failure;
  }

  /** A trace that keeps no writes has nothing to compare. A tab's hold covers its popups. */
  hold(page: Driver): void {
    if (this.#session.trace.writes) this.#holds.push(page.holdWrites((write) => this.#judge(write, page)));
  }

  end(): void {
    for (const hold of this.#holds.splice(0)) hold.end();
  }

  async begin(call: Call, step: TraceStep): Promise<void> {
    await call.race(Promise.all(this.#holds.map(({ ready }) => ready)));
    this.#current = this.#session.trace.steps.indexOf(step);
  }

  /** Notes what a step enters. `unchanged`: its field holds that already. */
  entered(step: TraceStep, { texts, secret }: StepValues, unchanged: boolean): void {
    if (!entersData(step.action)) return;
    const data = this.#dataOf(this.#session.trace.steps.indexOf(step));
    data.texts = enteredForms({ texts, page: data.page }, step.action);
    data.secret = secret;
    data.unchanged = unchanged;
  }

  /** Reads from the page what a write will be compared with, since a held write may freeze the page. */
  async beforeInput(call: Call, { scope, handle }: Located): Promise<void> {
    const step = this.#current;
    const own = this.#recorded.filter((write) => write.step === step);
    const withForm = own.some(({ values, controls, boxes, selects }) => values ?? controls ?? boxes ?? selects);
    if (!withForm && !this.#recorded.some((write) => this.#drawsOn(write, step))) return;
    const page = await scope.frame.invoke(call, 'gestureData', handle, withForm, 'all');
    if (page !== DETACHED) this.#dataOf(step).page = page;
    const [mismatch] = own.flatMap((write) => compareBoxes(write, this.#runFor(write)) ?? []);
    if (mismatch) throw boxInTheWay(mismatch);
  }

  /** Lets the writes of something that is no step of the task pass, such as a consent that closes a banner. */
  async excusing<T>(work: () => Promise<T>): Promise<T> {
    this.#isExcused = true;
    return work().finally(() => (this.#isExcused = false));
  }

  get #action(): string {
    return this.#session.trace.steps[this.#current]?.action ?? '';
  }

  #dataOf(step: number): StepData {
    this.#steps[step] ??= {};
    return this.#steps[step];
  }

  #drawsOn({ values = [], ticks = [] }: RecordedWrite, step: number): boolean {
    const isChoice = this.#action === 'select';
    const isSource = values.some(
      ({ source }) => 'step' in source && source.step === step && (source.kind === 'record' || isChoice),
    );
    return isSource || ticks.includes(step);
  }

  #runFor({ step = -1 }: RecordedWrite): RunData {
    return { steps: this.#steps, variables: this.#session.inputs.plain, form: this.#steps[step]?.page?.form };
  }

  async #judge(write: Write, page: Driver): Promise<'release' | 'abort'> {
    if (write.background || this.#isExcused) return 'release';
    if (this.#failure) return 'abort';
    const { fields, isReadable } = await allFields(write);
    const verdict = this.#pair(write, fields, page);
    if (!('mismatch' in verdict)) {
      write.unchecked = verdict.unchecked && [...verdict.unchecked, ...(isReadable ? [] : [UNREADABLE])];
      return 'release';
    }
    const { trace, environment } = this.#session;
    this.#failure ??= writeStopped(write, verdict.mismatch, {
      steps: this.#steps,
      numberOf: (step) => inOrder(trace).indexOf(trace.steps[step] as TraceStep) + 1,
      mask: (text) => environment.redactor.text(text),
    });
    return 'abort';
  }

  #pair(write: Write, fields: KeyedField[], page: Driver): Verdict {
    const kin = this.#recorded.filter((recorded) => this.#isSameEndpoint(recorded, write));
    if (kin.length === 0) return this.#isAtHome(write, page) ? { mismatch: 'unrecorded' } : {};
    const unsent = kin.filter((recorded) => recorded.timing !== 'paced' && !this.#isSent(recorded));
    const due = unsent.filter(({ step = 0 }) => step <= this.#current).sort((a, b) => (b.step ?? 0) - (a.step ?? 0));
    // With none due, it is early, since an agent may outrun a page, or it is one that may be sent again.
    const repeatable = kin.filter((recorded) => !unsent.includes(recorded) && this.#mayRepeat(recorded, kin));
    const comparisons = (due.length > 0 ? due : [...unsent, ...repeatable]).map((recorded) => {
      const { mismatch, unchecked } = compareWrite(recorded, fields, this.#runFor(recorded));
      return { recorded, unchecked, mismatch: this.#isPremature(recorded) ? ('unrecorded' as const) : mismatch };
    });
    const [best] = comparisons
      .filter(({ mismatch }) => !mismatch)
      .sort((a, b) => a.unchecked.length - b.unchecked.length);
    if (best) {
      this.#paired.set(best.recorded, write);
      return { unchecked: best.unchecked };
    }
    // What a timer sends holds whatever the page had by then. But a field that saves itself is saved to its own record.
    const astray = comparisons.find(
      ({ recorded, mismatch }) =>
        recorded.step === this.#current &&
        this.#action === 'fill' &&
        typeof mismatch === 'object' &&
        mismatch.source.kind === 'record',
    );
    if (due.length === 0 && !astray && kin.some(({ timing }) => timing)) return {};
    return { mismatch: (astray ?? comparisons[0])?.mismatch ?? 'repeated' };
  }

  #isSameEndpoint({ method, address, operation, navigates }: RecordedWrite, write: Write): boolean {
    const isSameKind =
      method === write.method && operation === write.operation && Boolean(navigates) === write.navigates;
    return isSameKind && this.#session.fits(address, write.url);
  }

  #isAtHome(write: Write, page: Driver): boolean {
    const { origin, latest, opened } = this.#session;
    const urls = [origin, latest.frame?.url, ...[page, ...opened].map(({ main }) => main.url)];
    return write.navigates || urls.some((url) => url !== undefined && isOwnSite(write, url));
  }

  /** One that failed may be tried again, as after a login was renewed. */
  #isSent(recorded: RecordedWrite): boolean {
    const write = this.#paired.get(recorded);
    return write !== undefined && write.status !== 0 && (write.status ?? 0) < 400;
  }

  /** A step that sent one for each of several records may send more today, and so may a page that reports its use. */
  #mayRepeat(recorded: RecordedWrite, kin: RecordedWrite[]): boolean {
    const isOneOfMany = kin.some((other) => other !== recorded && (other.step === recorded.step || !recorded.values));
    return recorded.timing !== undefined || IDEMPOTENT.has(recorded.method) || isOneOfMany;
  }

  /** It carries what a step that has not run yet was to give it. */
  #isPremature({ values = [] }: RecordedWrite): boolean {
    return values.some(({ source }) => 'step' in source && source.step > this.#current);
  }
}
