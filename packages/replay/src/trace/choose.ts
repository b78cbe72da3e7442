// Chooses, among a task's traces, the one that holds for a run's variables and first page.
import { placeholdersIn, plainText, type Variables } from '@engram/base';
import type { TaskMiss } from './miss.js';
import { type Trace, variablesIn } from './trace.js';
import { matchUrl, originOf } from './urls.js';
import { sha } from './values.js';

export type TraceChoice = { trace: Trace; miss?: undefined } | { trace?: undefined; miss: TaskMiss };

/** `undefined` if the trace holds for these values. */
export function missOf(trace: Trace, variables: Variables, url: string): TaskMiss | undefined {
  const inSteps = variablesIn(trace.steps, trace.readings);
  const textOf = (name: string): string | undefined => plainText(variables[name]);
  for (const { name, pin } of trace.variables) {
    // A variable that a step needs and that was left out is reported as missing, and not as a miss.
    const isMissing = !Object.hasOwn(variables, name) && inSteps.includes(name);
    if (pin && !isMissing && sha(textOf(name) ?? null) !== pin.digest)
      return { kind: 'pinned', variable: name, why: pin.why };
  }
  const unknown = Object.keys(variables).find(
    (name) => textOf(name) !== undefined && !trace.variables.some((each) => each.name === name),
  );
  if (unknown !== undefined) return { kind: 'unknown_variable', variable: unknown };
  const onlyInStart = placeholdersIn(trace.start).find((name) => !inSteps.includes(name));
  if (onlyInStart !== undefined && !matchUrl(trace.start, url, originOf(url), textOf))
    return { kind: 'other_start', variable: onlyInStart };
  return undefined;
}

export function startsAt({ start }: Trace, url: string): boolean {
  return matchUrl(start, url, originOf(url), () => undefined) !== undefined;
}

/** Prefers a trace that began at this URL. If none holds, the miss is that of the best one. */
export function chooseTrace(traces: Trace[], variables: Variables, url: string): TraceChoice {
  const ordered = traces.toSorted((a, b) => Number(startsAt(b, url)) - Number(startsAt(a, url)));
  const misses = ordered.map((trace) => missOf(trace, variables, url));
  const trace = ordered[misses.indexOf(undefined)];
  return trace ? { trace } : { miss: misses[0] ?? { kind: 'unknown_task' } };
}
