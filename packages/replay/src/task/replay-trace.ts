// Replays one trace, and turns what the player did into a result or a divergence. It does not touch the store.

import { asEngramError, type Call, type EngramError, type StepReport, type Wrote } from '@engram/base';
import type { RevisionCause } from '@engram/cache';
import { type Driver, mostWritten, type ResponseCopy, waitUntil } from '@engram/dom';
import type { TaskEnvironment } from '../environment.js';
import { withoutDoubts } from '../learn/narrowing.js';
import type { Course } from '../play/course.js';
import { diagnose } from '../play/diagnosis.js';
import { isDivergence, Player } from '../play/player.js';
import { mismatch, ReplaySession } from '../play/session.js';
import type { ReplayVariables } from '../play/variables.js';
import type { RecordingOptions, ResumedReplay } from '../record/compile.js';
import { RecordingSession } from '../record/recording-session.js';
import type { Divergence } from '../trace/miss.js';
import { awaitsFirstRun, confirmsLink, inOrder, type Trace, type TraceStep } from '../trace/trace.js';
import { BLANK } from '../trace/urls.js';
import { reportOf, stepsInWords } from '../trace/wording.js';
import type { Opening } from './first-page.js';
import { Recovery } from './recovery.js';
import { failureOf } from './replay-failure.js';
import { copiesOf, startAfresh } from './start-afresh.js';
import type { PartialResult } from './state.js';

interface ReplayRequest extends RecordingOptions {
  name: string;
  page: Driver;
  course: Course;
  inputs: ReplayVariables;
  /** Whether an agent could take over from a replay that has written, or from one that has not. */
  hasFallback(wrote: boolean): boolean;
  rehearse?: boolean;
  opening: Opening;
  /** The ledger must know whether writes that left were turned away. */
  hasLedger: boolean;
}

/** The trace as it should be stored from now on. */
interface TraceUpdate {
  trace: Trace;
  cause: RevisionCause;
}

interface Replayed {
  kind: 'replayed';
  result: PartialResult;
  update?: TraceUpdate;
}

export interface Diverged {
  kind: 'diverged';
  miss: Divergence;
  /** The failure of the step. */
  error: EngramError;
  done: StepReport[];
  wrote: Wrote;
  /** Present if the first page has been opened again for an agent: the responses to the links that were followed. */
  afresh?: ResponseCopy[];
  /** What a recording needs in order to carry on from here. */
  replay: ResumedReplay;
}

/** Throws, with `done` and `wrote`, for a failure that is not the page's, such as a lost browser. */
export async function replayTrace(
  call: Call,
  request: ReplayRequest,
  environment: TaskEnvironment,
): Promise<Replayed | Diverged> {
  const { page, start, course, inputs, expect, hasFallback, rehearse } = request;
  const session = new ReplaySession(page, start, course, inputs, environment);
  session.opening = request.opening.requests;
  // An imported flow has selectors and no targets, so its first run is recorded, and the recording replaces it.
  const recording =
    awaitsFirstRun(course.line) && !rehearse ? new RecordingSession(page, request, environment) : undefined;
  const replay = new Player(session);
  const recovery = new Recovery(replay, page, request.opening.url);
  session.hasFallback = () => recovery.mayPause || hasFallback(session.ledger.wrote !== 'no');
  const play = (): Promise<void> =>
    replay.run(expect).catch(async (error: unknown) => {
      // A rehearsal ends well by being stopped at its first write.
      const refusal = rehearse ? environment.supervisor.calls.refusal : undefined;
      if (refusal?.code === 'write_declined') return;
      if (refusal || recording || !(await recovery.from(call, error))) throw refusal ?? error;
      return play();
    });
  try {
    await recording?.start();
    await play();
    const recorded = recording && (await environment.inTime((step) => firstRunOf(step, recording)));
    const downloads = await call.race(Promise.all(session.downloads));
    const healed = healsOf(call, request.name, replay);
    const result: PartialResult = {
      source: healed ? 'healed' : 'memory',
      ...(healed && { miss: healed.cause.heal }),
      steps: replay.done,
      ...(rehearse ? { unreached: unreachedBy(replay) } : { tokensSaved: course.program.tokens ?? 0 }),
      data: Object.fromEntries(replay.data),
      dialogs: replay.dialogs,
      downloads,
      pages: session.opened,
    };
    return { kind: 'replayed', result, update: recorded ?? healed };
  } catch (error) {
    recording?.stop();
    return await divergenceOf(asEngramError('task', error), request, replay, recovery);
  } finally {
    recording?.stop();
    session.end();
  }
}

function unreachedBy({ session, reached, data }: Player): StepReport[] {
  const { trace, inputs, environment } = session;
  return environment.redactor.data(stepsInWords(trace, inputs.shown, reportOf).slice(reached + data.size));
}

/** `undefined` if the run cannot be saved. The next run is then a first run again. */
async function firstRunOf(call: Call, recording: RecordingSession): Promise<TraceUpdate | undefined> {
  const { compiled, unsaved, failure } = await recording.finish(call);
  // An imported flow may well end by signing out, and has no `expect` to say so.
  if (failure && failure.kind !== 'ending') throw mismatch(failure.why);
  if (!compiled) return void call.log.warn('the imported flow ran, but gained no targets', { why: unsaved });
  if (compiled.required.length > 0)
    call.log.warn(
      'the imported flow held a secret, which later runs need as a variable. Forget the task, and import it with --secret, to remove the value from its history',
      { variables: compiled.required },
    );
  return { trace: withoutDoubts(compiled.trace), cause: { reason: 'gained its targets on its first run' } };
}

/** Reports the replay's heals, and returns the trace with them. */
function healsOf(call: Call, name: string, replay: Player): TraceUpdate | undefined {
  const { heals, session } = replay;
  const { trace, environment } = session;
  if (heals.size === 0) return undefined;
  for (const { form: _, ...heal } of heals.values()) environment.onHeal?.(name, heal);
  const heal = environment.redactor.text(
    [...heals].map(([step, { reason }]) => `step ${inOrder(trace).indexOf(step) + 1}: ${reason}`).join('; '),
  );
  call.log.info('healed', { reason: heal });
  const { course } = session;
  const forms = new Map([...heals].map(([step, { form }]) => [course.storedOf(step), form]));
  // A loop's step is healed for one item, and the stored one must hold for all.
  const steps = course.program.steps.map((step) => ({
    ...step,
    healed: (!step.each && forms.get(step)) || step.healed,
  }));
  return { trace: { ...course.program, steps }, cause: { reason: `healed: ${heal}`, heal } };
}

function healedSteps({ session, heals }: Player): TraceStep[] {
  return session.trace.steps.map((step) => ({
    ...step,
    stored: undefined,
    healed: heals.get(step)?.form ?? step.healed,
  }));
}

/** What a replay that has diverged has written. If that is nothing, and an agent can start afresh, the page is made ready. */
async function stopWriting(
  error: EngramError,
  { page, start, hasFallback, rehearse }: ReplayRequest,
  { session, done, reached }: Player,
): Promise<Pick<Diverged, 'wrote' | 'afresh'>> {
  const { ledger, environment } = session;
  const wasConfirmed =
    session.trace.steps.slice(0, reached).some(confirmsLink) && session.unexpectedDialogs.length === 0;
  const linked = wasConfirmed || session.actionLinks.length > 0 ? 'maybe' : 'no';
  environment.supervisor.hasFollowedLink ||= linked === 'maybe';
  // An agent that follows a link with a query gets the replay's copy, so that it is not sent twice.
  const mayRepeatLink = wasConfirmed || session.actionLinks.some((url) => !new URL(url).search);
  const hasActed = done.length > 0 || ledger.hadInput;
  // A write that is about to leave is the step's, and the page may be half way through what it belongs to.
  if (hasActed && !rehearse && ledger.wrote === 'no')
    await environment.inTime((call) => waitUntil(call, page, 'answered'));
  const mayStartAfresh =
    hasActed && !mayRepeatLink && mostWritten(ledger.wrote, error.wrote) === 'no' && hasFallback(false);
  const open = (url: string): Promise<Wrote> => environment.inTime((call) => startAfresh(call, session, page, url));
  const afresh = mayStartAfresh ? await copiesOf(session) : undefined;
  if (afresh && ledger.wrote === 'no') return { afresh, wrote: await open(start) };
  // A page may try a stopped write again, and nothing holds it once the replay has ended.
  const mustLeave = !rehearse && !hasFallback(true) && ledger.writes.some(({ fate }) => fate === 'aborted');
  const wrote = mustLeave ? await open(BLANK) : await ledger.finalWrote();
  return { wrote: mostWritten(wrote, linked, mayStartAfresh ? 'maybe' : error.wrote) };
}

async function divergenceOf(
  error: EngramError,
  request: ReplayRequest,
  replay: Player,
  recovery: Recovery,
): Promise<Diverged> {
  const { session, done, data, reached, confirmed } = replay;
  const { trace, environment, opened, ledger } = session;
  const hasDiverged = isDivergence(error, session);
  const diagnosis = hasDiverged ? await diagnose(session, confirmed, error.summary) : undefined;
  const isFinal = !hasDiverged || !request.hasFallback(ledger.wrote !== 'no');
  if (isFinal) await environment.onFailure?.(failureOf(replay));
  if (isFinal && request.hasLedger && (await recovery.provesUnchanged())) error.facts.turnedAway = true;
  if (isFinal && request.hasLedger && error.wrote === 'maybe' && (await recovery.provesOnlyTyped())) error.wrote = 'no';
  if (!diagnosis) throw Object.assign(error, { done, wrote: mostWritten(await ledger.finalWrote(), error.wrote) });
  const { seen, asksPassword } = diagnosis;
  const { wrote, afresh } = await stopWriting(error, request, replay).catch((other: unknown) => {
    throw Object.assign(asEngramError('task', other), { done, wrote: mostWritten(ledger.wrote, 'maybe') });
  });
  Object.assign(error, { done, wrote });

  const miss: Divergence = {
    kind: 'diverged',
    step: confirmed + data.size + 1,
    stepCount: inOrder(trace).length,
    atEnd: confirmed >= trace.steps.length,
    ...environment.redactor.data({ summary: error.summary, seen: [...error.seen, ...seen] }),
    ...(asksPassword && { asksPassword }),
    ...(recovery.obstacle?.kind === 'signed_out' && recovery.obstacle.certain && { isSignedOut: true }),
  };
  const steps = healedSteps(replay)
    .slice(0, reached)
    .map((step, index) => (index < confirmed ? step : withoutExpectations(step)));
  const tabs = session.tabs.map((tab) => tab?.page);
  const { captured } = session.inputs;
  return { kind: 'diverged', miss, error, done, wrote, afresh, replay: { trace, steps, captured, data, tabs, opened } };
}

/** A step whose effects did not come stays in a resumed trace, but no longer waits for them. */
function withoutExpectations(step: TraceStep): TraceStep {
  const { dialogs, requests } = step.effects ?? {};
  return { ...step, effects: { dialogs, requests: requests?.map(({ method, address }) => ({ method, address })) } };
}
