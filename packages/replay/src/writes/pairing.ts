// Decides which recorded write a replay's write stands for, or that it stands for none.
import type { Write } from '@engram/dom';
import { compareWrite, type FieldMismatch } from './compare.js';
import { type KeyedField, leadingKeys } from './fields.js';
import type { RunData } from './run-data.js';
import type { RecordedWrite } from './shape.js';

export type WriteMismatch = FieldMismatch | 'unrecorded' | 'repeated';

/** Without `unchecked`, the write may leave but was not compared. It `isUnasked` if no recorded write is due. */
export type PairingResult = { unchecked?: string[] } | { mismatch: WriteMismatch; isUnasked?: boolean };

/** Where a replay stands as a write comes. */
export interface Progress {
  step: number;
  /** That step's input is on its way. Until then, a write is an earlier step's. */
  hasInput: boolean;
  isTyping: boolean;
  runFor(recorded: RecordedWrite): RunData;
}

/** To send one of these again changes nothing more. */
const IDEMPOTENT = new Set(['PUT', 'DELETE']);

/** A step that sent one for each of several records may send more today, and so may a page that reports its use. */
function mayRepeat(recorded: RecordedWrite, kin: RecordedWrite[]): boolean {
  const isOneOfMany = kin.some((other) => other !== recorded && (other.step === recorded.step || !recorded.values));
  return recorded.timing !== undefined || IDEMPOTENT.has(recorded.method) || isOneOfMany;
}

/** It carries what a step that has not run yet was to give it. */
function isPremature({ values = [] }: RecordedWrite, step: number): boolean {
  return values.some(({ source }) => 'step' in source && source.step > step);
}

/** A later step is to send what has just been typed. That it was slow to do so makes it no timer's. */
function awaitsItsStep({ timing, step = 0, values = [] }: RecordedWrite, progress: Progress): boolean {
  const latest = progress.hasInput ? progress.step : progress.step - 1;
  const sendsLatest = values.some(({ source }) => source.kind === 'entered' && source.step === latest);
  return timing === 'delayed' && step > latest && sendsLatest;
}

/** Those whose fields are about as like the write's as any. */
function likest(recorded: RecordedWrite[], keys: string[]): RecordedWrite[] {
  const likeness = ({ fields = keys }: RecordedWrite): number => {
    const all = new Set([...fields, ...keys]).size;
    return all === 0 ? 1 : fields.filter((key) => keys.includes(key)).length / all;
  };
  const best = Math.max(...recorded.map(likeness));
  return recorded.filter((each) => likeness(each) >= best / 2);
}

export class WritePairing {
  /** The write that has been released for each recorded one. */
  readonly #released = new Map<RecordedWrite, Write>();

  /** `toEndpoint` are the recorded writes to the same endpoint. */
  pair(write: Write, fields: KeyedField[], toEndpoint: RecordedWrite[], progress: Progress): PairingResult {
    const kin = likest(toEndpoint, leadingKeys(fields));
    const unsent = kin.filter((recorded) => recorded.timing !== 'paced' && !this.#isSent(recorded));
    // An earlier step's that has not come may never come, where the page also sends such writes at its own pace.
    const isPaced = kin.some(({ timing }) => timing === 'paced');
    const isDue = ({ step = 0, timing }: RecordedWrite): boolean =>
      step === progress.step ? progress.hasInput : step < progress.step && (timing === 'delayed' || !isPaced);
    const due = unsent.filter(isDue).sort((a, b) => (b.step ?? 0) - (a.step ?? 0));
    // With none due, it is early, since an agent may outrun a page, or it is one that may be sent again.
    const repeatable = kin.filter((recorded) => !unsent.includes(recorded) && mayRepeat(recorded, kin));
    const comparisons = (due.length > 0 ? due : [...unsent, ...repeatable]).map((recorded) => {
      const { mismatch, unchecked } = compareWrite(recorded, fields, progress.runFor(recorded));
      return {
        recorded,
        unchecked,
        mismatch: isPremature(recorded, progress.step) ? ('unrecorded' as const) : mismatch,
      };
    });
    const [best] = comparisons
      .filter(({ mismatch }) => !mismatch)
      .sort((a, b) => a.unchecked.length - b.unchecked.length);
    if (best) {
      this.#released.set(best.recorded, write);
      return { unchecked: best.unchecked };
    }
    // What a timer sends holds whatever the page had by then. But a field that saves itself is saved to its own record.
    const astray = comparisons.find(
      ({ recorded, mismatch }) =>
        progress.isTyping &&
        recorded.step === progress.step &&
        typeof mismatch === 'object' &&
        mismatch.source.kind === 'record',
    );
    if (due.length === 0 && !astray && kin.some((each) => each.timing && !awaitsItsStep(each, progress))) return {};
    return { mismatch: (astray ?? comparisons[0])?.mismatch ?? 'repeated', isUnasked: due.length === 0 && !astray };
  }

  forget(writes: ReadonlySet<Write>): void {
    for (const [recorded, write] of this.#released) if (writes.has(write)) this.#released.delete(recorded);
  }

  /** One that failed may be tried again, as after a login was renewed. */
  #isSent(recorded: RecordedWrite): boolean {
    const write = this.#released.get(recorded);
    return write !== undefined && write.status !== 0 && (write.status ?? 0) < 400;
  }
}
