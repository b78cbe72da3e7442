// Holds each write of a replay, and releases it only if it agrees with a recorded one.

import type { Call, EngramReplayError, Redactor } from '@engram/base';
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
import { inOrder, type Trace, type TraceStep } from '../trace/trace.js';
import { compareBoxes } from './boxes.js';
import { allFields, type KeyedField } from './fields.js';
import { type PairingResult, WritePairing } from './pairing.js';
import { enteredForms, type RunData, type StepData } from './run-data.js';
import type { RecordedWrite } from './shape.js';
import { boxInTheWay, writeStopped } from './wording.js';

/** What a write lists as unchecked if its body cannot be read. */
const UNREADABLE = 'body';

const wildcardsOf = ({ address }: RecordedWrite): number => address.split('*').length;

function drawsOnForm({ values = [], controls, boxes, selects }: RecordedWrite): boolean {
  const isInForm = values.some(({ source: { kind } }) => kind === 'control' || kind === 'page' || kind === 'selection');
  return isInForm || (controls ?? boxes ?? selects) !== undefined;
}

/** What the check needs of a replay. */
interface Replay {
  readonly trace: Trace;
  readonly inputs: { plain: RunData['variables'] };
  readonly environment: { redactor: Redactor };
  /** Those of its first page, its tabs and the frame that it is working in. */
  readonly urls: string[];
  fits(pattern: string, url: string): boolean;
}

export class WriteCheck {
  /** The first write that was stopped. No later one leaves. */
  #failure: EngramReplayError | undefined;
  readonly #replay: Replay;
  readonly #steps: StepData[] = [];
  readonly #pairing = new WritePairing();
  readonly #holds: WriteHold[] = [];
  /** The step that is running. */
  #current = -1;
  #hasInput = false;
  #isExcused = false;

  constructor(replay: Replay) {
    this.#replay = replay;
  }

  get failure(): EngramReplayError | undefined {
    return this.#failure;
  }

  /** What the steps have typed so far. */
  get typed(): string[] {
    return this.#replay.trace.steps.flatMap(({ action }, at) => (action === 'fill' && this.#steps[at]?.texts) || []);
  }

  /** A trace that keeps no writes has nothing to compare. A tab's hold covers its popups. */
  hold(page: Driver): void {
    if (this.#replay.trace.writes) this.#holds.push(page.holdWrites((write) => this.#judge(write)));
  }

  end(): void {
    for (const hold of this.#holds.splice(0)) hold.end();
  }

  /** For a replay that goes back to an earlier step, on a fresh page. The site has `turnedAway` these, so they may be sent again. */
  forget(turnedAway: ReadonlySet<Write>): void {
    this.#pairing.forget(turnedAway);
    this.#failure = undefined;
  }

  /** A step's element is looked for while the holds come into force. */
  async begin(call: Call, step: TraceStep): Promise<void> {
    if (!step.target) await this.#ready(call);
    this.#current = this.#replay.trace.steps.indexOf(step);
    // A field takes the focus as it is found, and the one that loses it may be saved then.
    this.#hasInput = !step.target || step.action === 'fill';
  }

  /** Notes what a step enters. `unchanged`: its field holds that already. */
  entered(step: TraceStep, { texts, secret }: StepValues, unchanged: boolean): void {
    if (!entersData(step.action)) return;
    const data = this.#dataOf(this.#replay.trace.steps.indexOf(step));
    data.texts = enteredForms({ texts, page: data.page }, step.action);
    data.secret = secret;
    data.unchanged = unchanged;
  }

  /** Reads from the page what a write will be compared with, since a held write may freeze the page. */
  async beforeInput(call: Call, { scope, handle }: Located): Promise<void> {
    await this.#ready(call);
    this.#hasInput = true;
    const step = this.#current;
    const own = this.#recorded.filter((write) => write.step === step);
    const withForm = own.some(drawsOnForm);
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

  #ready(call: Call): Promise<unknown> {
    return call.race(Promise.all(this.#holds.map(({ ready }) => ready)));
  }

  get #recorded(): RecordedWrite[] {
    return this.#replay.trace.writes ?? [];
  }

  get #action(): string {
    return this.#replay.trace.steps[this.#current]?.action ?? '';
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
    return { steps: this.#steps, variables: this.#replay.inputs.plain, form: this.#steps[step]?.page?.form };
  }

  async #judge(write: Write): Promise<'release' | 'abort'> {
    if (write.background || this.#isExcused) return 'release';
    if (this.#failure) return 'abort';
    const { fields, isReadable } = await allFields(write);
    const verdict = this.#pair(write, fields);
    if (!('mismatch' in verdict)) {
      write.unchecked = verdict.unchecked && [...verdict.unchecked, ...(isReadable ? [] : [UNREADABLE])];
      return 'release';
    }
    if (verdict.isUnasked && (this.#wasOutrun(write) || this.#onlyTidiesUp(write))) return 'abort';
    const { trace, environment } = this.#replay;
    this.#failure ??= writeStopped(write, verdict.mismatch, {
      steps: this.#steps,
      numberOf: (step) => inOrder(trace).indexOf(trace.steps[step] as TraceStep) + 1,
      mask: (text) => environment.redactor.text(text),
    });
    return 'abort';
  }

  /**
   * Typing may set off a check or a draft, which a quick agent had outrun. The server never had that, and need not now,
   * since what was typed has yet to be sent by a recorded write.
   */
  #wasOutrun({ navigates }: Write): boolean {
    const { steps } = this.#replay.trace;
    const latest = this.#hasInput ? this.#current : this.#current - 1;
    const sendsIt = ({ step = -1, timing, values = [] }: RecordedWrite): boolean =>
      step > latest &&
      timing !== 'paced' &&
      values.some(({ source }) => source.kind === 'entered' && source.step === latest);
    return !navigates && steps[latest]?.action === 'fill' && this.#recorded.some(sendsIt);
  }

  /** A page may drop its draft or its lock as its form leaves, which the recording may not have seen. */
  #onlyTidiesUp({ parting }: Write): boolean {
    const latest = this.#hasInput ? this.#current : this.#current - 1;
    return parting === true && this.#recorded.some(({ step, navigates }) => step === latest && navigates);
  }

  #pair(write: Write, fields: KeyedField[]): PairingResult {
    const fitting = this.#recorded.filter((recorded) => this.#isSameEndpoint(recorded, write));
    // `/users/search` is not one of `/users/*`.
    const fewest = Math.min(...fitting.map(wildcardsOf));
    const kin = fitting.filter((recorded) => wildcardsOf(recorded) === fewest);
    const isAtHome = write.navigates || this.#replay.urls.some((url) => isOwnSite(write, url));
    if (kin.length === 0) return isAtHome ? { mismatch: 'unrecorded', isUnasked: true } : {};
    const runFor = (recorded: RecordedWrite): RunData => this.#runFor(recorded);
    return this.#pairing.pair(write, fields, kin, {
      step: this.#current,
      hasInput: this.#hasInput,
      isTyping: this.#action === 'fill',
      runFor,
    });
  }

  #isSameEndpoint({ method, address, operation, navigates }: RecordedWrite, write: Write): boolean {
    const isSameKind =
      method === write.method && operation === write.operation && Boolean(navigates) === write.navigates;
    return isSameKind && this.#replay.fits(address, write.url);
  }
}
