// What a caller must know of a remembered task in order to run it.
import { fill, placeholder, placeholdersIn } from '@engram/base';
import { entersData, isRecordKind } from '@engram/protocol';
import { givenName, itemOf } from '../program/lists.js';
import { readTask } from './schema.js';
import type { Trace, TraceStep } from './trace.js';

export interface VariableSummary {
  name: string;
  secret?: true;
  list?: true;
  /** Why it is not known what another value would change. */
  unexplained?: string;
}

export interface TaskSummary {
  name: string;
  /** The pattern of the first page's URL, or the template of the URL that its first step opens. */
  start: string;
  /** The first page's URL had a query too. */
  queried: boolean;
  variables: VariableSummary[];
  /** It begins by opening its site, and so needs no URL. */
  opensItself: boolean;
  /** What it types and chooses, and the rows that it acts in, whatever its variables are. */
  constants: string[];
}

function constantsOf({ action, values = [], target }: TraceStep): string[] {
  const record = target?.owners.find(({ kind, binds }) => binds && isRecordKind(kind));
  const keys = record?.keys.map(({ text }) => text) ?? [];
  const toggled = action === 'check' && !record ? [target?.name ?? ''] : [];
  const isFixed = (text: string): boolean => text !== '' && placeholdersIn(text).length === 0;
  const hasOwnWords = (text: string): boolean => isFixed(text) || /[\p{L}\p{N}]/u.test(fill(text, () => ''));
  const shown = (text: string): string => fill(text, placeholder);
  // The key of a field's row is usually just the field's label, so only the values count for such a step.
  if (entersData(action)) return values.filter(hasOwnWords).map(shown);
  return keys.every(isFixed) ? [...keys, ...toggled].filter(isFixed).map(shown) : [];
}

/** As the caller gives them, so a list is one. */
export function variablesOf({ variables }: Trace): VariableSummary[] {
  return [...new Set(variables.map(({ name }) => givenName(name)))].map((name) => {
    const own = variables.filter((each) => givenName(each.name) === name);
    const list = own.some((each) => itemOf(each.name)) || undefined;
    return { name, secret: own[0]?.secret, list, unexplained: own.find((each) => each.unexplained)?.unexplained?.why };
  });
}

export function summaryOfTrace(name: string, trace: Trace): TaskSummary {
  const { origin, start, queried, steps } = trace;
  const [first] = steps;
  const opens = start === 'about:' && first?.action === 'goto' ? first.values?.[0] : undefined;
  return {
    name,
    start: opens ?? (start.startsWith('/') ? origin + start : start),
    queried: queried === true,
    opensItself: opens !== undefined,
    constants: [...new Set(steps.flatMap(constantsOf))],
    variables: variablesOf(trace),
  };
}

/** Of a stored task's latest recording. None if the value is not a valid task. */
export function summarise(stored: unknown): TaskSummary[] {
  const task = readTask(stored);
  return task?.traces[0] ? [summaryOfTrace(task.task, task.traces[0])] : [];
}
