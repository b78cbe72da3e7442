// Turns a stored program into the straight line of steps that today's variables call for.

import { isLonePlaceholder, placeholder, placeholdersIn, type Variables } from '@engram/base';
import { shortDigest } from '@engram/protocol/text';
import type { Doubt } from '../trace/doubts.js';
import type { Trace, TraceStep } from '../trace/trace.js';
import type { CarriedValue } from '../writes/shape.js';
import { arranged, type Placement, range, withoutSteps } from './arrange.js';
import { verdictOf } from './conditions.js';
import { RECORDS } from './gathering.js';
import { CURRENT, itemName, itemOf, itemsOf, withItem } from './lists.js';

const WAS_EMPTY: Doubt = { from: 'field', held: shortDigest('') };

/** Only the first round of a task that begins with a loop is at the task's first address. */
function withoutAddress(step: TraceStep): TraceStep {
  return step.screen
    ? { ...step, screen: { ...step.screen, route: undefined, query: undefined, shape: undefined } }
    : step;
}

/** Outside a loop, what is said of its current item is said of every item. */
function forEveryItem(trace: Trace, variables: Variables): Trace {
  const every = (name: string): string[] => {
    const item = itemOf(name);
    if (item?.number !== CURRENT || itemsOf(variables, item.list).length === 0) return [name];
    return itemsOf(variables, item.list).map((_, at) => itemName(item.list, at + 1));
  };
  const steps = trace.steps.map(({ screen, values, ...step }) => ({
    ...step,
    values: values?.flatMap((value) =>
      isLonePlaceholder(value) ? placeholdersIn(value).flatMap(every).map(placeholder) : value,
    ),
    screen: screen && { ...screen, unlisted: screen.unlisted?.flatMap(every) },
  }));
  const writes = trace.writes?.map((write) => ({
    ...write,
    values: write.values?.flatMap(({ source, ...value }): CarriedValue | CarriedValue[] =>
      source.kind === 'variable'
        ? every(source.name).map((name) => ({ ...value, source: { ...source, name } }))
        : { ...value, source },
    ),
  }));
  return { ...trace, steps, writes };
}

/** Each loop's steps, once for each item. A loop over records stays as it is until those have been read. */
export function expanded(program: Trace, variables: Variables): Trace {
  const { steps } = program;
  const isOpen = ({ each }: TraceStep): boolean => each?.over !== undefined && itemsOf(variables, RECORDS).length === 0;
  if (!hasLists(program.variables) && steps.every((step) => !step.each || isOpen(step))) return program;
  const placements = steps.flatMap(({ each }, index): Placement[] => {
    if (!each || isOpen(steps[index] as TraceStep)) return [{ index }];
    if (steps[index - 1]?.each?.loop === each.loop) return [];
    const { loop, of: lists, from = 1 } = each;
    const body = range(index, steps.findLastIndex((step) => step.each?.loop === loop) + 1);
    return range(from, itemsOf(variables, lists[0] ?? '').length + 1).flatMap((number) =>
      body.map((at) => ({
        index: at,
        round: { loop, number },
        rewrite: (part) => withItem(part, lists, CURRENT, number),
      })),
    );
  });
  const line = arranged(program, placements);
  const plain = line.steps.map((step, at) => ({
    ...(at > 0 ? withoutAddress(step) : step),
    each: isOpen(step) ? step.each : undefined,
  }));
  return forEveryItem({ ...line, steps: plain }, variables);
}

/** A field that the agent left alone when it was empty might have been left or cleared, so it must be empty again. */
function settled({ when, checkedIf, mayClear, ...step }: TraceStep, variables: Variables): TraceStep {
  if (checkedIf) return { ...step, action: verdictOf(checkedIf, variables) ? 'check' : 'uncheck' };
  if (!when || !mayClear || verdictOf(when, variables)) return step;
  return { ...step, optional: true, effects: undefined, doubts: [WAS_EMPTY] };
}

/** The steps that would clear a field for a blank variable, which every demonstration had a value for. */
function untriedBlanks({ steps, variables: declared, demonstrations }: Trace, variables: Variables): TraceStep[] {
  const blanks = declared.filter(({ name, seen }) => demonstrations && !seen && variables[name] === '');
  return steps.filter(
    ({ action, adds, values = [] }) =>
      action === 'fill' && !adds && blanks.some(({ name }) => values[0] === placeholder(name)),
  );
}

const hasLists = (variables: Trace['variables']): boolean =>
  variables.some(({ name }) => itemOf(name)?.number === CURRENT);

function isProgram({ steps, variables }: Trace): boolean {
  return steps.some(({ when, checkedIf, ifAsked }) => when ?? checkedIf ?? ifAsked) || hasLists(variables);
}

/** The conditions must agree for these variables, as `missOf` sees to. */
export function unrolled(program: Trace, variables: Variables): Trace {
  const untried = untriedBlanks(program, variables);
  if (!isProgram(program) && untried.length === 0) return program;
  const steps = program.steps.map((step, stored) => ({
    ...step,
    stored,
    ...(untried.includes(step) && { doubts: [WAS_EMPTY] }),
  }));
  const line = expanded({ ...program, steps }, variables);
  const unwanted = line.steps.flatMap(({ when, mayClear }, index) =>
    when && !mayClear && !verdictOf(when, variables) ? index : [],
  );
  return withoutSteps({ ...line, steps: line.steps.map((step) => settled(step, variables)) }, unwanted);
}
