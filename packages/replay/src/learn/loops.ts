// Folds the steps that were repeated for each item of a list into a loop.

import { literal, placeholder, placeholdersIn, plainText, type Variables } from '@engram/base';
import { namingParams } from '@engram/protocol/stored';
import { isWorded } from '@engram/protocol/text';
import { range, screensOf, withoutSteps } from '../program/arrange.js';
import { identityOf, isSameStep } from '../program/forks.js';
import { RECORDS } from '../program/gathering.js';
import { CURRENT, itemName, itemOf, itemsOf, listsIn, withItem } from '../program/lists.js';
import { holdsSeparator } from '../program/sources.js';
import { UNEXPLAINED } from '../record/variable-matcher.js';
import { type Trace, type TraceStep, variablesIn, writes } from '../trace/trace.js';
import { sha } from '../trace/values.js';
import type { CarriedValue, RecordedWrite } from '../writes/shape.js';

/** Rounds of equal length, the last of which ends before `end`. The rounds before `from` are steps of their own. */
interface Repetition {
  lists: string[];
  count: number;
  length: number;
  end: number;
  from: number;
}

const itemsIn = (step: TraceStep | undefined) =>
  [...variablesIn(step ? [step] : []), ...namingParams(step ? [step] : [])].flatMap((name) => itemOf(name) ?? []);

function roundOf({ count, length, end, from }: Repetition, index: number): number | undefined {
  const round = count - Math.floor((end - 1 - index) / length);
  return index < end && round >= from ? round : undefined;
}

function isAlike(a: TraceStep, b: TraceStep): boolean {
  const shapeOf = (step: TraceStep): string =>
    JSON.stringify([writes(step), step.when, step.checkedIf, step.until, step.ifAsked, step.derives, step.each]);
  return isSameStep(a, b) && shapeOf(a) === shapeOf(b);
}

/** The first round may lack its beginning, as where a form has its first row already. */
function repetitionOf(steps: TraceStep[], list: string, variables: Variables): Repetition | undefined {
  const count = itemsOf(variables, list).length;
  const uses =
    (number: number) =>
    (step: TraceStep): boolean =>
      itemsIn(step).some((item) => item.list === list && item.number === number);
  const last = steps.findIndex(uses(count));
  const length = last - steps.findIndex(uses(count - 1));
  if (count < 2 || last < 0 || length <= 0 || length > last) return undefined;
  const lists = listsIn(Object.keys(variables)).filter((each) => itemsOf(variables, each).length === count);
  const fits = (index: number, round: number): boolean => {
    const [step, other] = [steps[index], steps[index - (count - round) * length]];
    if (!step || !other || itemsIn(step).some((item) => lists.includes(item.list) && item.number !== count))
      return false;
    return isAlike(withItem(step, lists, count, CURRENT), withItem(other, lists, round, CURRENT));
  };
  const fitsAll = (index: number, from: number): boolean => range(from, count + 1).every((round) => fits(index, round));
  const end = range(last, last + length).find((index) => !fitsAll(index, 1)) ?? last + length;
  const body = range(end - length, end);
  const from = [1, 2].find((first) => end > last && body.every((index) => fitsAll(index, first)));
  const used = lists.filter((each) =>
    steps
      .slice(end - length, end)
      .flatMap(itemsIn)
      .some((item) => item.list === each),
  );
  return from === undefined ? undefined : { lists: used, count, length, end, from };
}

/** What a later step says of the last round it says of all, so only what it said of every round is kept. */
function forEveryRound<T>(items: T[], loop: Repetition, placeOf: (item: T) => { round?: number; gist: string }): T[] {
  const places = items.map(placeOf);
  const isEverywhere = (gist: string): boolean =>
    range(loop.from, loop.count + 1).every((round) =>
      places.some((each) => each.round === round && each.gist === gist),
    );
  return items.filter((_, at) => {
    const { round, gist } = places[at] as ReturnType<typeof placeOf>;
    return round === undefined || (round === loop.count && isEverywhere(gist));
  });
}

function afterLoop({ steps, writes: recorded }: Trace, loop: Repetition): Pick<Trace, 'steps' | 'writes'> {
  const placeOf = (index: number) => ({ round: roundOf(loop, index), gist: String((loop.end - index) % loop.length) });
  const generalWrite = (write: RecordedWrite): RecordedWrite => {
    const values = forEveryRound(write.values ?? [], loop, ({ source, fields }) => {
      const item = source.kind === 'variable' ? itemOf(source.name) : undefined;
      if (item && loop.lists.includes(item.list)) return { round: item.number, gist: `${item.list} ${fields}` };
      const { round, gist } = 'step' in source ? placeOf(source.step) : { round: undefined, gist: '' };
      return { round, gist: `${gist} ${source.kind} ${fields}` };
    });
    // A field that was all of the last round's text has held each earlier round's too.
    const isPartOf = ({ source, fields }: CarriedValue): boolean =>
      write.values?.some(
        (other) =>
          other.match === 'contains' && other.source.kind === source.kind && String(other.fields) === String(fields),
      ) ?? false;
    return { ...write, values: values.map((value) => (isPartOf(value) ? { ...value, match: 'contains' } : value)) };
  };
  const generalStep = (step: TraceStep, index: number): TraceStep => ({
    ...step,
    holds: step.holds && forEveryRound(step.holds, loop, (back) => placeOf(index - back)),
  });
  return {
    steps: steps.map((step, index) => (index >= loop.end ? generalStep(step, index) : step)),
    writes: recorded?.map((write) => ((write.step ?? 0) >= loop.end ? generalWrite(write) : write)),
  };
}

/** The last round becomes the loop's body. `undefined` if something was read in a round that would go. */
function folded(trace: Trace, loop: Repetition): Trace | undefined {
  const { lists, count, length, end, from } = loop;
  const start = end - (count - from + 1) * length;
  const dropped = range(start, end - length);
  const wereRead = trace.steps.flatMap((step, index) => (dropped.includes(index) ? [] : screensOf(step, index)));
  const extractsWithin = trace.readings?.some(({ after }) => after > start && after < end);
  if (extractsWithin || wereRead.some((index) => dropped.includes(index))) return undefined;

  const general = afterLoop(trace, loop);
  const each = { loop: start, of: lists, ...(from > 1 && { from }) };
  const { route, query, shape } = trace.steps[start]?.screen ?? {};
  const steps = general.steps.map((step, index) => {
    if (roundOf(loop, index) !== count) return step;
    const screen = index === end - length && route ? { ...step.screen, route, query, shape } : step.screen;
    return { ...withItem(step, lists, count, CURRENT), screen: withItem(screen, lists, count, CURRENT), each };
  });
  const rewritten = general.writes?.map((write) =>
    (write.step ?? 0) >= start ? withItem(write, lists, count, CURRENT) : write,
  );
  return withoutSteps({ ...trace, steps, writes: rewritten }, dropped);
}

/** All the items in one field with a separator between them, or as the options or files of one step. */
function withWholeList(step: TraceStep, list: string, texts: string[], earlier?: Trace): TraceStep {
  const count = texts.length;
  const items = range(1, count + 1).map((number) => placeholder(itemName(list, number)));
  const [first = '', second = ''] = items;
  const { values = [], action } = step;
  const old = earlier?.steps.find(
    (each) =>
      !each.each && identityOf(each) === identityOf(step) && variablesIn([each]).includes(itemName(list, CURRENT)),
  );
  if (count < 2)
    return old && values[0]?.includes(first) ? { ...step, values: old.values, derives: old.derives } : step;
  if (String(values) === String(items) && values.length === count)
    return { ...step, values: [placeholder(itemName(list, CURRENT))] };
  const [text = ''] = values;
  const joinedBy = text.slice(text.indexOf(first) + first.length, text.indexOf(second));
  if (action !== 'fill' || !text.includes(items.join(joinedBy)) || isWorded(joinedBy) || literal(joinedBy) !== joinedBy)
    return step;
  const wasUnquoted = old?.derives?.some(({ source }) => source.from === 'variable' && source.unquoted);
  const unquoted = wasUnquoted || holdsSeparator(texts, joinedBy) || undefined;
  const name = `@items${step.derives?.length ?? ''}:${list}`;
  return {
    ...step,
    values: [text.replace(items.join(joinedBy), () => placeholder(name))],
    derives: [...(step.derives ?? []), { name, source: { from: 'variable', name: list, joinedBy, unquoted } }],
  };
}

/** What speaks of single items outside a loop is said of all of them, or else goes. */
function withoutSingleItems(trace: Trace, list: string): Trace {
  const isItem = (name: string): boolean => itemOf(name)?.list === list && itemOf(name)?.number !== CURRENT;
  const all = itemName(list, CURRENT);
  const steps = trace.steps.map(({ screen, about, ...step }) => ({
    ...step,
    about: about?.filter((name) => !isItem(name)),
    screen: screen && {
      ...screen,
      found: screen.found && Object.fromEntries(Object.entries(screen.found).filter(([name]) => !isItem(name))),
      unlisted: screen.unlisted && [...new Set(screen.unlisted.map((name) => (isItem(name) ? all : name)))],
    },
  }));
  const recorded = trace.writes?.map((write) => ({
    ...write,
    values: write.values?.filter(({ source }) => source.kind !== 'variable' || !isItem(source.name)),
  }));
  const signs = trace.end.signs?.filter(({ texts }) => !texts.flatMap(placeholdersIn).some(isItem));
  const variables = trace.variables.flatMap((each) =>
    itemOf(each.name)?.list !== list ? each : itemOf(each.name)?.number === 1 ? { name: all } : [],
  );
  return {
    ...trace,
    steps,
    writes: recorded,
    variables,
    end: { ...trace.end, signs: signs?.length ? signs : undefined },
  };
}

/** One item shows no repetition, but its steps may be a round of an earlier program's loop. */
function onlyRoundOf(steps: TraceStep[], list: string, earlier: Trace): Repetition | undefined {
  const [{ each } = {}, ...rest] = earlier.steps.filter((step) => step.each?.of.includes(list));
  const body = earlier.steps.filter((step) => step.each?.loop === each?.loop);
  if (!each || each.from || rest.length >= body.length) return undefined;
  const isRound = (_: TraceStep, start: number): boolean =>
    body.every(
      (old, at) =>
        steps[start + at] &&
        !steps[start + at]?.each &&
        isSameStep(withItem(old, each.of, CURRENT, 1), steps[start + at] as TraceStep),
    );
  const start = steps.findIndex(isRound);
  return start < 0 ? undefined : { lists: each.of, count: 1, length: body.length, end: start + body.length, from: 1 };
}

function withEveryLoop(trace: Trace, list: string, variables: Variables, earlier?: Trace): Trace | undefined {
  const isSingle = itemsOf(variables, list).length === 1;
  const loop = isSingle
    ? earlier && onlyRoundOf(trace.steps, list, earlier)
    : repetitionOf(trace.steps, list, variables);
  // One row has no look-alikes, so only the earlier loop knows how its elements are told from those of other rounds.
  const body = isSingle ? earlier?.steps.filter(({ each }) => each?.of.includes(list)) : undefined;
  const steps = trace.steps.map((step, at) => {
    const old = loop && body?.[at - loop.end + loop.length];
    return old ? { ...step, target: withItem(old.target, loop.lists, CURRENT, 1), learnedWith: old.learnedWith } : step;
  });
  const program = loop && folded({ ...trace, steps }, loop);
  return loop ? program && withEveryLoop(program, list, variables) : trace;
}

/** Items that were used in another order may have been sorted. Those of a later run may then be in order by chance. */
function isReordered({ steps }: Trace, list: string, earlier?: Trace): boolean {
  const order = [...new Set(steps.flatMap(itemsIn).flatMap((item) => (item.list === list ? item.number : [])))];
  const wasReordered = earlier?.variables.some(
    ({ name, unexplained }) => itemOf(name)?.list === list && unexplained?.why === UNEXPLAINED.reordered,
  );
  return wasReordered || order.some((number, at) => number < (order[at - 1] ?? 0));
}

function onlyForTheseItems(trace: Trace, list: string, variables: Variables): Trace {
  const doubted = (name: string) => ({
    digests: [sha(plainText(variables[name]) ?? null)],
    why: UNEXPLAINED.reordered,
  });
  return {
    ...trace,
    variables: trace.variables.map((each) =>
      itemOf(each.name)?.list === list ? { ...each, unexplained: doubted(each.name) } : each,
    ),
  };
}

function withList(trace: Trace, list: string, variables: Variables, earlier?: Trace): Trace {
  if (list !== RECORDS && isReordered(trace, list, earlier)) return onlyForTheseItems(trace, list, variables);
  const program = withEveryLoop(
    { ...trace, steps: trace.steps.map((step) => withWholeList(step, list, itemsOf(variables, list), earlier)) },
    list,
    variables,
    earlier,
  );
  const mayStay = (number: number): boolean =>
    number === CURRENT || (number === 1 && program?.steps.some(({ each }) => each?.from === 2) === true);
  const left = program?.steps.flatMap(itemsIn).filter((item) => item.list === list && !mayStay(item.number));
  const isDoubted = trace.variables.some(({ name, unexplained }) => unexplained && itemOf(name)?.list === list);
  return program && left?.length === 0 && !isDoubted ? withoutSingleItems(program, list) : trace;
}

/** Controls that are named by a list's items may share one row, which is then the record of none of them. */
function withoutOtherItems(step: TraceStep): TraceStep {
  const itemsOfText = (text: string) => placeholdersIn(text).flatMap((name) => itemOf(name) ?? []);
  const [own] = itemsOfText(step.target?.name ?? '');
  if (!step.target || !own) return step;
  const namesOther = ({ text }: { text: string }): boolean =>
    itemsOfText(text).some(({ list, number }) => list === own.list && number !== own.number);
  return {
    ...step,
    target: { ...step.target, owners: step.target.owners.filter(({ keys }) => !keys.some(namesOther)) },
  };
}

/** A list that cannot be folded keeps a variable for each item, and so holds for other lists of its length. */
export function withLoops(trace: Trace, variables: Variables, earlier?: Trace): Trace {
  const lists = listsIn(Object.keys(variables));
  const line = lists.length > 0 ? { ...trace, steps: trace.steps.map(withoutOtherItems) } : trace;
  return lists.reduce((program, list) => withList(program, list, variables, earlier), line);
}
