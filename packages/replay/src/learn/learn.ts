// Makes a program of a demonstration and of those before it. `docs/tasks.md` says what is learned.

import type { Variables } from '@engram/base';
import { findingOf } from '@engram/protocol/screens';
import { withoutSteps } from '../program/arrange.js';
import { forkOf, isSameStep } from '../program/forks.js';
import { expanded } from '../program/unroll.js';
import type { CompiledTrace, DerivedValue } from '../record/compile.js';
import { UnrepeatableError } from '../record/draft.js';
import { type Trace, type TraceStep, variablesIn } from '../trace/trace.js';
import { mergeWrites } from '../writes/merge.js';
import { noteEmptyFields } from './additions.js';
import { align, hasSameIdentity, hasSameName, hasSameRecord, hasSameRole } from './align.js';
import { type Comparison, derivedValuesOf, markUnexplained } from './derived-values.js';
import { detoursIn } from './detours.js';
import { withLoops } from './loops.js';
import { merged } from './merge.js';
import { narrow } from './narrowing.js';
import { withRecordLoop } from './record-loops.js';
import { dropFindingsOfFields, markSearches } from './searches.js';
import { changedFlags, followNamedBoxes, otherValued, reconciled } from './variables.js';

export interface LearnedProgram extends CompiledTrace {
  /** The earlier trace of which it holds all. */
  subsumes?: Trace;
}

/** An earlier trace as it is stored, and with its loops written out for today's lists. */
interface Earlier {
  stored: Trace;
  line: Trace;
}

/** An agent that only looked at a list, and stopped where an earlier one went on, has found the record there. */
function noteFinding({ trace, demonstration: { values, last } }: CompiledTrace, earlier: Earlier[]): void {
  const shared = earlier.filter(({ line }) =>
    trace.steps.every((step, at) => line.steps[at] && isSameStep(step, line.steps[at])),
  );
  for (const name of shared.flatMap(({ line }) => line.steps[trace.steps.length]?.screen?.unlisted ?? [])) {
    const finding = last && findingOf(last, values.get(name) ?? '');
    if (finding === 'exact' || finding === 'linked')
      trace.end.screen = { ...trace.end.screen, found: { ...trace.end.screen?.found, [name]: [finding] } };
  }
}

/** The earlier trace that today's demonstration is another run of. Another branch is none. */
function kinOf(trace: Trace, earlier: Earlier[], variables: Variables): Earlier | undefined {
  const nearness = ({ line }: Earlier): number =>
    align(line.steps, trace.steps, hasSameIdentity).size -
    otherValued(line, variables).length / (line.variables.length + 1);
  return earlier.filter(({ line }) => !forkOf(line, trace)).sort((a, b) => nearness(b) - nearness(a))[0];
}

function comparisonOf({ trace, demonstration }: CompiledTrace, kin: Trace | undefined): Comparison {
  const pairs = align(
    kin?.steps ?? [],
    trace.steps,
    isSameStep,
    hasSameIdentity,
    hasSameName,
    hasSameRecord,
    hasSameRole,
  );
  return { trace, demonstration, kin, pairs };
}

/** The recording, compiled again with each derived value as one more variable. */
async function withDerivedValues(
  first: CompiledTrace,
  kin: Trace | undefined,
  compile: (derived: DerivedValue[]) => Promise<CompiledTrace>,
): Promise<{ compiled: CompiledTrace; comparison: Comparison }> {
  const comparison = comparisonOf(first, kin);
  const derived = derivedValuesOf(comparison);
  const second = derived.length > 0 ? await compile(derived) : undefined;
  if (!second || second.isSpecific) return { compiled: first, comparison };
  const sameStep = (step: TraceStep): TraceStep => second.trace.steps[first.trace.steps.indexOf(step)] as TraceStep;
  const pairs = new Map([...comparison.pairs].map(([step, old]) => [sameStep(step), old]));
  return { compiled: second, comparison: { trace: second.trace, demonstration: second.demonstration, kin, pairs } };
}

/** `compile` makes a trace of the recording, and may be called twice. `known` are the task's traces from this page. */
export async function learn(
  compile: (derived: DerivedValue[]) => Promise<CompiledTrace>,
  known: Trace[],
  variables: Variables,
): Promise<LearnedProgram> {
  const earlier = known.flatMap((stored) =>
    stored.demonstrations ? { stored, line: expanded(stored, variables) } : [],
  );
  const first = await compile([]);
  noteFinding(first, earlier);
  if (first.trace.steps.length === 0 && !first.trace.readings && !earlier.some(({ line }) => forkOf(line, first.trace)))
    throw new UnrepeatableError('it did nothing to the page');

  const { stored, line: kin } = kinOf(first.trace, earlier, variables) ?? {};
  const { compiled, comparison } = await withDerivedValues(first, kin, compile);
  const { trace, demonstration } = compiled;
  // One that only the steps of both runs use is explained now, and accounts for no other difference.
  const isExplained = (name: string): boolean => {
    const users = trace.steps.filter((step) => variablesIn([{ ...step, checkedIf: undefined }]).includes(name));
    return (
      users.length > 0 &&
      users.every((step) => comparison.pairs.has(step)) &&
      !trace.variables.some((each) => each.name === name && each.unexplained)
    );
  };
  const differing = kin ? otherValued(kin, variables) : [];
  if (kin) {
    narrow(kin, trace, comparison.pairs);
    if (differing.length === 0) markUnexplained(comparison);
  }
  noteEmptyFields(comparison);
  followNamedBoxes(trace, variables);
  dropFindingsOfFields(trace);
  const detours = detoursIn(comparison);
  const line = withoutSteps(trace, [...detours, ...markSearches(comparison, detours)]);
  const withAllLoops = (straight: Trace): Trace =>
    withLoops(withRecordLoop(straight, demonstration, stored), variables, stored);
  if (!kin) return { ...compiled, trace: withAllLoops(line) };

  // Where another variable differs too, nothing says which of them the steps follow.
  const changed = changedFlags(kin, variables);
  const both = merged(
    kin,
    line,
    variables,
    demonstration,
    differing.every((name) => changed.includes(name) || isExplained(name)) ? changed : [],
  );
  const others = known.filter((each) => each !== stored);
  const program = both
    ? { ...both.trace, variables: reconciled(both, { kin, others, variables, demonstration }) }
    : line;
  // A box that differed may have followed a variable that differed, unless the two runs have become one program.
  const writes =
    kin.writes && program.writes && (both || differing.length === 0)
      ? mergeWrites(kin.writes, program.writes)
      : program.writes;
  const learned = withAllLoops({ ...program, writes });
  const isWhole = both?.isWhole || learned.steps.some(({ each }) => each?.over);
  return { ...compiled, trace: learned, subsumes: isWhole ? stored : undefined };
}
