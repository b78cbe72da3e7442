// Chooses, among a task's traces, those that hold for a run's variables and first page.
import { unescape as percentDecode } from 'node:querystring';
import { placeholdersIn, plainText, type Variables } from '@engram/base';
import { LATIN_OR_DIGIT, occurrences } from '@engram/protocol/text';
import { conditionsInWords, verdictOf } from '../program/conditions.js';
import { CURRENT, givenName, itemOf, itemsOf, listsIn, nameInWords } from '../program/lists.js';
import { readVariable, sourceInWords } from '../program/sources.js';
import { unrolled } from '../program/unroll.js';
import { disagreementInWords } from './doubts.js';
import type { TaskMiss } from './miss.js';
import { inOrder, type Trace, type TraceStep, variablesIn } from './trace.js';
import { matchUrl, originOf } from './urls.js';
import { sha } from './values.js';

/** `others` hold too, and may be branches of `trace`. */
export type TraceChoice = { trace: Trace; others: Trace[]; miss?: undefined } | { trace?: undefined; miss: TaskMiss };

/** The first page's URL, and the one that was opened to get there. */
export interface Start {
  url: string;
  opened?: string;
}

function holdsValue(url: string, value: string): boolean {
  const [text = '', part = ''] = [url, value].map((each) => percentDecode(each).replaceAll('+', ' '));
  return occurrences(text, part, { apartFrom: LATIN_OR_DIGIT }).length > 0;
}

function listMiss({ variables: declared, steps }: Trace, variables: Variables): TaskMiss | undefined {
  const items = declared.flatMap(({ name }) => itemOf(name) ?? []);
  const given = Object.keys(variables).map(givenName);
  for (const variable of listsIn(declared.map(({ name }) => name)).filter((list) => given.includes(list))) {
    const numbers = items.flatMap(({ list, number }) => (list === variable ? number : []));
    const [partner] = steps.find(({ each }) => each?.of.includes(variable))?.each?.of ?? [];
    const length = numbers.includes(CURRENT) ? partner && itemsOf(variables, partner).length : numbers.length;
    const count = itemsOf(variables, variable).length;
    if (count === 0 || (length && count !== length))
      return { kind: 'other_list', variable, length: length || undefined };
  }
  return undefined;
}

function variableMiss(trace: Trace, variables: Variables, { url, opened = url }: Start): TaskMiss | undefined {
  const inSteps = variablesIn(trace.steps, trace.readings);
  const textOf = (name: string): string | undefined => plainText(variables[name]);
  for (const { name, unexplained, inUrl } of trace.variables) {
    // A variable that a step needs and that was left out is reported as missing, and not as a miss.
    const isMissing = !Object.hasOwn(variables, name) && inSteps.includes(name);
    if (unexplained && !isMissing && !unexplained.digests.includes(sha(textOf(name) ?? null)))
      return { kind: 'unexplained', variable: nameInWords(name), why: unexplained.why };
    if (inUrl && opened !== '' && !holdsValue(opened, textOf(name) ?? ''))
      return { kind: 'other_start', variable: name };
  }
  const declared = trace.variables.map(({ name }) => givenName(name));
  const unknown = Object.keys(variables).find(
    (name) => textOf(name) !== undefined && !declared.includes(givenName(name)),
  );
  if (unknown !== undefined) return { kind: 'unknown_variable', variable: givenName(unknown) };
  const onlyInStart = placeholdersIn(trace.start).find((name) => !inSteps.includes(name));
  if (onlyInStart !== undefined && !matchUrl(trace.start, url, originOf(url), textOf))
    return { kind: 'other_start', variable: onlyInStart };
  const isScalar = (list: string): boolean =>
    itemsOf(variables, list).length > 0 && trace.variables.some(({ name, needless }) => name === list && !needless);
  const list = listsIn(Object.keys(variables)).find(isScalar);
  return list === undefined ? undefined : { kind: 'unknown_variable', variable: `${list}[]` };
}

/** Why the variables alone leave open what a step does. Those that are missing are reported later. */
function disagreementAt(
  { when, checkedIf, doubts = [], derives = [] }: TraceStep,
  variables: Variables,
): string | undefined {
  const open = [when, checkedIf].find((conditions) => conditions && verdictOf(conditions, variables) === undefined);
  if (open) return `what the agent did followed whether ${conditionsInWords(open)}, and only some of that holds now`;
  const doubt = doubts.find(
    (each) => each.from === 'unknown' || (each.from === 'variable' && readVariable(each, variables) !== each.part),
  );
  if (doubt) return disagreementInWords(doubt);
  const forms = derives.flatMap(({ name, source }) =>
    source.from === 'variable' && Object.keys(variables).some((each) => givenName(each) === givenName(source.name))
      ? { name, source, text: readVariable(source, variables) }
      : [],
  );
  for (const { name, source, text } of forms) {
    const rival = forms.find((other) => other.name === name && other.text !== text);
    if (text === undefined) return `${sourceInWords(source)} cannot be made of today's value`;
    if (rival) return `it may enter ${sourceInWords(source)} or ${sourceInWords(rival.source)}, which now differ`;
  }
  return undefined;
}

function doubtMiss(trace: Trace, variables: Variables): TaskMiss | undefined {
  const isUndecided = trace.steps.some((step) => disagreementAt({ ...step, doubts: [], derives: [] }, variables));
  const steps = inOrder(isUndecided ? trace : unrolled(trace, variables));
  for (const [index, step] of steps.entries()) {
    const why =
      'intent' in step
        ? undefined
        : disagreementAt(isUndecided ? { ...step, doubts: [], derives: [] } : step, variables);
    if (why) return { kind: 'doubt', step: index + 1, why };
  }
  return undefined;
}

/** `undefined` if the trace holds for these values. */
export function missOf(trace: Trace, variables: Variables, start: Start): TaskMiss | undefined {
  return listMiss(trace, variables) ?? variableMiss(trace, variables, start) ?? doubtMiss(trace, variables);
}

export function startsAt({ start }: Trace, url: string): boolean {
  return matchUrl(start, url, originOf(url), () => undefined) !== undefined;
}

/** Prefers a trace that began at this URL, and then one that was shown with these very values. If none holds, the miss is that of the best one. */
export function chooseTrace(traces: Trace[], variables: Variables, start: Start): TraceChoice {
  const ordered = traces.toSorted((a, b) => Number(startsAt(b, start.url)) - Number(startsAt(a, start.url)));
  const misses = ordered.map((trace) => missOf(trace, variables, start));
  const rank = (trace: Trace): number =>
    Number(startsAt(trace, start.url)) * 2 + Number(trace.variables.some(({ unexplained }) => unexplained));
  const [trace, ...others] = ordered.filter((_, at) => !misses[at]).sort((a, b) => rank(b) - rank(a));
  return trace ? { trace, others } : { miss: misses[0] ?? { kind: 'unknown_task' } };
}
