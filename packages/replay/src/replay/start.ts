// Where a task begins, and how its first page is opened.
import { type Call, fillUrl, placeholdersIn, plainText, type Variables } from '@engram/base';
import type { Driver } from '@engram/dom';
import { readTask } from '../trace/schema.js';
import { type Trace, variablesIn } from '../trace/trace.js';
import { choose } from './inputs.js';

/** What a caller that has only a task's name must know in order to start it. */
export interface Outset {
  /** Absent if the recording does not tell it, or a variable in it has no plain value. */
  address?: string;
  /** The variables without which it cannot be replayed from there. */
  needs: { name: string; secret: boolean; inAddress: boolean }[];
  /** All that it was recorded with. */
  knows: string[];
}

function templateOfStart({ origin, start, url }: Trace): string | undefined {
  if (start === 'about:') return 'about:blank';
  // A pattern keeps no id, and of another host not even the scheme.
  const template = url ?? (start.startsWith('/') && !start.includes('*') ? start : undefined);
  return template?.startsWith('/') ? origin + template : template;
}

/** Of the trace that holds for these values, or else the newest. `undefined` if the value is not a valid task. */
export function outsetOf(stored: unknown, variables: Variables): Outset | undefined {
  const traces = readTask(stored)?.traces ?? [];
  const chosen = choose(traces, variables, '');
  const trace = typeof chosen === 'string' ? traces[0] : chosen;
  if (!trace) return undefined;
  const template = templateOfStart(trace);
  const inAddress = placeholdersIn(template ?? '');
  const inSteps = variablesIn(trace.steps, trace.readings);
  const textOf = (name: string): string | undefined => plainText(variables[name]);
  const isKnown = template !== undefined && inAddress.every((name) => textOf(name) !== undefined);
  return {
    address: isKnown ? fillUrl(template, (name) => textOf(name) ?? '') : undefined,
    needs: [...new Set([...inSteps, ...inAddress])].map((name) => ({
      name,
      secret: trace.variables.some((each) => each.name === name && each.secret),
      inAddress: !inSteps.includes(name),
    })),
    knows: trace.variables.map(({ name }) => name),
  };
}

/** A task must begin on a fresh page, and going to a part of the document that is showing loads nothing. */
export async function openAfresh(call: Call, page: Driver, address: string): Promise<void> {
  const staysLoaded = address.includes('#') && page.main.url.split('#')[0] === address.split('#')[0];
  await page.goto(call, address);
  if (staysLoaded) await page.reload(call);
}
