// The same steps on exactly the records that share a variable's value become a loop over those records.

import { fill, placeholder, type Variables } from '@engram/base';
import { isRecordKind, type Owner } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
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

const nameOf = ({ target }: TraceStep): string => target?.name ?? '';

/** A control's name may end in that of its record, as "Select Ada" does. */
const beginsAlike = (a: string, b: string): boolean => a.split(' ')[0] === b.split(' ')[0];

/** The item that names the step's record, or else its control. */
function itemFor(step: TraceStep, items: string[], keysOf: RecordRun['keysOf']): string | undefined {
  const named = items.filter((item) => mentions(nameOf(step), item)).sort((a, b) => b.length - a.length);
  return items.find((item) => keysOf(step).includes(item)) ?? named[0];
}

function recordRunIn({ steps, values }: Demonstration): RecordRun | undefined {
  const textOf = (name: string): string => values.get(name) ?? '';
  const keysOf = (step: TraceStep): string[] => recordOf(step)?.keys.map(({ text }) => fill(text, textOf)) ?? [];
  for (const first of steps.filter(({ step }) => recordOf(step))) {
    const [content] = first.contents;
    const isAlike = ({ index, step }: ShownStep): boolean =>
      index >= first.index && step.action === first.step.action && beginsAlike(nameOf(step), nameOf(first.step));
    const rounds = steps.filter(isAlike).map(({ step }) => step);
    if (!content || content.hasMore || rounds.length < 2) continue;
    const fitting = listSourcesOn(content, values).flatMap((source) => {
      const items = gathered(source, content, textOf);
      if (new Set(items).size !== rounds.length || items.length !== rounds.length) return [];
      const isOf = (step: TraceStep, at: number): boolean => itemFor(step, items, keysOf) === items[at];
      const labels = new Set(rounds.map((step, at) => nameOf(step).replace(items[at] ?? '', '')));
      return labels.size === 1 && rounds.every(isOf) ? { source, items } : [];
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
  const [record, item] = [recordOf(step), itemFor(step, items, keysOf)];
  if (!step.target || !record || item === undefined) return step;
  const text = placeholder(itemName(RECORDS, items.indexOf(item) + 1));
  const key = record.keys[keysOf(step).indexOf(item)];
  const named: Owner = key
    ? { ...record, binds: 'named', guessed: undefined, keys: [{ ...key, text, part: undefined }] }
    : record;
  const owners = step.target.owners.map((owner) => (owner === record ? named : owner));
  const target = { ...step.target, name: nameOf(step).replace(item, text), owners };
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
