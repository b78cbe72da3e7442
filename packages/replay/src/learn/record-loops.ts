// The same steps on exactly the records that share a variable's value become a loop over those records.

import { fill, placeholder, type Variables } from '@engram/base';
import { isRecordKind, type Owner } from '@engram/protocol';
import { gathered, RECORDS } from '../program/gathering.js';
import { CURRENT, itemName, withItems } from '../program/lists.js';
import type { Demonstration, ShownStep } from '../record/evidence/demonstration.js';
import { listSourcesOn } from '../record/evidence/sweeps.js';
import { UNEXPLAINED } from '../record/variable-matcher.js';
import type { ListSource } from '../trace/doubts.js';
import { digestOfRecords, recordsIn } from '../trace/doubts.js';
import { digestOfValues } from '../trace/stored-target.js';
import { type Trace, type TraceStep, variablesIn } from '../trace/trace.js';
import { isSameData } from '../trace/values.js';
import { withLoops } from './loops.js';

/** Steps that went through some of a list's records in order, and the sources that give exactly those. */
interface RecordRun {
  first: ShownStep;
  items: string[];
  sources: ListSource[];
  keysOf(step: TraceStep): string[];
}

const recordOf = ({ target }: TraceStep): Owner | undefined =>
  target?.owners.find(({ kind, binds }) => binds && isRecordKind(kind));

function recordRunIn({ steps, values }: Demonstration): RecordRun | undefined {
  const textOf = (name: string): string => values.get(name) ?? '';
  const keysOf = (step: TraceStep): string[] => recordOf(step)?.keys.map(({ text }) => fill(text, textOf)) ?? [];
  for (const first of steps.filter(({ step }) => recordOf(step))) {
    const [content] = first.contents;
    const isAlike = ({ index, step }: ShownStep): boolean =>
      index >= first.index && step.action === first.step.action && step.target?.name === first.step.target?.name;
    const rounds = steps.filter(isAlike).map(({ step }) => keysOf(step));
    if (!content || content.hasMore || rounds.length < 2) continue;
    const fitting = listSourcesOn(content, values).flatMap((source) => {
      const items = gathered(source, content, textOf);
      const fits = new Set(items).size === rounds.length && items.length === rounds.length;
      return fits && items.every((item, at) => rounds[at]?.includes(item)) ? { source, items } : [];
    });
    const { items } = fitting.find(({ source }) => source.of ?? source.holds) ?? {};
    if (items) return { first, items, keysOf, sources: fitting.map(({ source }) => source) };
  }
  return undefined;
}

function sourcesIn({ steps }: Trace): ListSource[] {
  return steps.flatMap(({ doubts = [], each }) => [
    ...doubts.flatMap((doubt) => (doubt.from === 'list' && doubt.loops) || []),
    ...(each?.over ?? []),
  ]);
}

/** The step as it is for one item of `RECORDS`, which alone then names its record. */
function forItem(step: TraceStep, { items, keysOf }: RecordRun): TraceStep {
  const [record, keys] = [recordOf(step), keysOf(step)];
  const number = items.findIndex((item) => keys.includes(item)) + 1;
  const key = record?.keys[keys.indexOf(items[number - 1] ?? '')];
  if (!step.target || !record || !key) return step;
  const named: Owner = {
    ...record,
    binds: 'named',
    guessed: undefined,
    keys: [{ ...key, text: placeholder(itemName(RECORDS, number)), part: undefined }],
  };
  const target = { ...step.target, owners: step.target.owners.map((owner) => (owner === record ? named : owner)) };
  return { ...step, target, doubts: undefined, learnedWith: digestOfValues(target, new Map()) };
}

/**
 * After one demonstration the agent may have chosen the records by anything, so the first step only gains a doubt.
 * `kin` is the earlier program.
 */
export function withRecordLoop(trace: Trace, demonstration: Demonstration, kin: Trace | undefined): Trace {
  const run = recordRunIn(demonstration);
  const content = run?.first.contents[0];
  const start = trace.steps.findIndex(({ target }) => target === run?.first.step.target);
  if (!run || !content || start < 0) return trace;
  const over = run.sources.filter((source) => kin && sourcesIn(kin).some((old) => isSameData(old, source)));
  const doubted = (step: TraceStep): TraceStep => ({
    ...step,
    doubts: [
      ...(step.doubts ?? []),
      { from: 'list', back: [0], listed: digestOfRecords(recordsIn(content)), loops: run.sources },
    ],
  });
  const unrolled = { ...trace, steps: trace.steps.map((step, at) => (at === start ? doubted(step) : step)) };
  if (!over.some(({ of, holds }) => of ?? holds)) return unrolled;

  const items: Variables = withItems({ [RECORDS]: run.items });
  const program = withLoops(
    { ...trace, steps: trace.steps.map((step, at) => (at >= start ? forItem(step, run) : step)) },
    items,
  );
  const body = program.steps.filter(({ each }) => each?.of.includes(RECORDS));
  if (body.length === 0 || !JSON.stringify(body[0]?.target).includes(itemName(RECORDS, CURRENT))) return unrolled;
  const steps = program.steps.map((step) =>
    step.each && body.includes(step) ? { ...step, each: { ...step.each, over } } : step,
  );
  const naming = variablesIn(program.steps.map(({ action, target }) => ({ action, target })));
  const variables = trace.variables.map((each) =>
    each.unexplained?.why === UNEXPLAINED.specific && !naming.includes(each.name)
      ? { ...each, unexplained: undefined }
      : each,
  );
  return { ...program, steps, variables };
}
