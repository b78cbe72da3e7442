// Where a stored task starts, for a caller that has only its name.
import { fillUrl, placeholdersIn, plainText } from '@engram/base';
import { givenName, type TaskVariables, withItems } from '../program/lists.js';
import { chooseTrace } from './choose.js';
import { readTask } from './schema.js';
import { type Trace, variablesIn } from './trace.js';
import { BLANK } from './urls.js';

export interface TaskRequirements {
  /** Absent if the recording does not hold the whole URL, or a variable in it has no plain value. */
  url?: string;
  /** The variables without which it cannot be replayed from there. */
  required: { name: string; secret: boolean; onlyInUrl: boolean }[];
  /** All the variables that it was recorded with. */
  declared: string[];
  /** The names of what it extracts. */
  extracts: string[];
}

function startTemplateOf({ origin, start, url }: Trace): string | undefined {
  if (start === 'about:') return BLANK;
  // A pattern has `*` in place of an id, and no scheme for another host, so such a one cannot be opened.
  const template = url ?? (start.startsWith('/') && !start.includes('*') ? start : undefined);
  return template?.startsWith('/') ? origin + template : template;
}

/** Of the trace that holds for these values, or else the newest. `undefined` if the value is not a valid task. */
export function requirementsOf(stored: unknown, given: TaskVariables): TaskRequirements | undefined {
  const variables = withItems(given);
  const traces = readTask(stored)?.traces ?? [];
  const trace = chooseTrace(traces, variables, { url: '' }).trace ?? traces[0];
  if (!trace) return undefined;
  const template = startTemplateOf(trace);
  const inUrl = placeholdersIn(template ?? '');
  const inSteps = variablesIn(trace.steps, trace.readings).map(givenName);
  const textOf = (name: string): string | undefined => plainText(variables[name]);
  const isKnown = template !== undefined && inUrl.every((name) => textOf(name) !== undefined);
  return {
    url: isKnown ? fillUrl(template, (name) => textOf(name) ?? '') : undefined,
    required: [...new Set([...inSteps, ...inUrl])].map((name) => ({
      name,
      secret: trace.variables.some((each) => each.name === name && each.secret),
      onlyInUrl: !inSteps.includes(name),
    })),
    declared: [...new Set(trace.variables.map(({ name }) => givenName(name)))],
    extracts: (trace.readings ?? []).map(({ as }) => as),
  };
}
