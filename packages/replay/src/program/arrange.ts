// Leaves out, repeats and reorders a trace's steps. Steps and writes refer to steps by number, and those numbers follow.
import type { Doubt } from '../trace/doubts.js';
import type { Trace, TraceStep } from '../trace/trace.js';
import type { CarriedValue, RecordedWrite } from '../writes/shape.js';

/** A step of the new trace. */
export interface Placement {
  /** Its number in the old one. */
  index: number;
  /** The number of another step for which it stands too. */
  alias?: number;
  /** For a loop's step: which round it is in. It refers to no step of that loop's other rounds. */
  round?: { loop: number; number: number };
  /** Is applied to the step, and to each of its writes. */
  rewrite?<T>(part: T): T;
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
}

/** The numbers of the steps whose screens a step's doubts are checked on. */
export function screensOf({ doubts = [] }: TraceStep, index: number): number[] {
  return doubts.flatMap((doubt) => ('back' in doubt ? [doubt.back].flat().map((back) => index - back) : []));
}

/** What refers to a step that is left out goes with it. But a doubt stays, and is checked at its own step. */
export function arranged(trace: Trace, placements: Placement[]): Trace {
  const places = new Map<number, number[]>();
  for (const [at, { index, alias }] of placements.entries())
    for (const old of alias === undefined ? [index] : [index, alias]) places.set(old, [...(places.get(old) ?? []), at]);

  const parts = placements.map(({ index, round, rewrite = (part) => part }, at) => {
    const isInReach = (other: number): boolean => {
      const theirs = placements[other]?.round;
      return other <= at && (theirs?.loop !== round?.loop || theirs?.number === round?.number);
    };
    const now = (old: number): number[] => places.get(old)?.filter(isInReach) ?? [];
    const back = (old: number): number => at - (now(index - old).at(-1) ?? at);
    const moved = (doubt: Doubt): Doubt => {
      if (doubt.from === 'page') return { ...doubt, back: back(doubt.back) };
      return 'back' in doubt ? { ...doubt, back: doubt.back.map(back) } : doubt;
    };
    const step = rewrite(trace.steps[index] as TraceStep);
    const holds = [...new Set(step.holds?.flatMap((old) => now(index - old)))].map((other) => at - other);
    const writes = (trace.writes ?? []).filter((write) => write.step === index).map(rewrite);
    return {
      step: { ...step, holds: holds.length > 0 ? holds : undefined, doubts: step.doubts?.map(moved) },
      writes: writes.map((write): RecordedWrite => {
        const values = write.values?.flatMap(({ source, ...value }): CarriedValue | CarriedValue[] =>
          'step' in source
            ? now(source.step).map((each) => ({ ...value, source: { ...source, step: each } }))
            : { ...value, source },
        );
        return { ...write, step: at, values, ticks: write.ticks && [...new Set(write.ticks.flatMap(now))] };
      }),
    };
  });

  const before = (count: number): number => {
    const at = placements.findIndex(({ index }) => index >= count);
    return at < 0 ? placements.length : at;
  };
  const unowned = trace.writes?.filter(({ step }) => step === undefined);
  return {
    ...trace,
    steps: parts.map(({ step }) => step),
    writes: unowned && [...parts.flatMap(({ writes }) => writes), ...unowned],
    readings: trace.readings?.map((reading) => ({ ...reading, after: before(reading.after) })),
  };
}

export function withoutSteps(trace: Trace, indexes: readonly number[]): Trace {
  if (indexes.length === 0) return trace;
  const kept = range(0, trace.steps.length).filter((index) => !indexes.includes(index));
  return arranged(
    trace,
    kept.map((index) => ({ index })),
  );
}
