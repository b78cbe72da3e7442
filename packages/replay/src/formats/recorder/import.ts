// Turns a Chrome DevTools Recorder flow into a task. Its steps keep the flow's selectors until their first run.
import { EngramConfigError } from '@engram/base';
import { type DeclaredVariable, FORMAT, normalName, type StoredTask } from '../../trace/trace.js';
import { originOf } from '../../trace/urls.js';
import { sha } from '../../trace/values.js';
import { type StepWarning, warningInWords } from '../warnings.js';
import { FlowConverter, type FlowImportOptions, flowStep, isHttpUrl } from './converter.js';

export interface ImportedFlow {
  site: string;
  task: StoredTask;
  /** The steps that were changed or left out. */
  remarks: StepWarning[];
}

const MOST_STEPS = 2000;

function badFlow(problem: string, remedy: string, seen?: string[]): EngramConfigError {
  return new EngramConfigError('invalid_argument', `this Recorder flow ${problem}`, {
    seen,
    remedy: `Nothing was imported. ${remedy}`,
  });
}

export function isRecorderFlow(value: unknown): value is { title?: unknown; steps: unknown[] } {
  return typeof value === 'object' && value !== null && Array.isArray((value as { steps?: unknown }).steps);
}

/** Throws, and names them all, if any step cannot be imported. */
export function taskFromRecorder(
  flow: { title?: unknown; steps: unknown[] },
  options: FlowImportOptions,
): ImportedFlow {
  const { name = flow.title, variables = {}, secrets = {}, skip = [] } = options;
  if (typeof name !== 'string' || name.trim() === '') throw badFlow('has no title', 'Name the task with --name.');
  if (flow.steps.length > MOST_STEPS) throw badFlow(`has more than ${MOST_STEPS} steps`, 'Split it.');
  const beyond = skip.find((number) => number > flow.steps.length);
  if (beyond) throw badFlow(`has no step ${beyond} to skip`, `It has ${flow.steps.length}.`);
  const start = flow.steps
    .map((step, index) => (skip.includes(index + 1) ? undefined : flowStep.safeParse(step).data))
    .find((step) => step?.type === 'navigate' && isHttpUrl(step.url))?.url;
  if (!start) throw badFlow('opens no http or https address, so it has no site', 'Add a "navigate" step at its start.');

  const converter = new FlowConverter(start, options);
  const unsupported = flow.steps.flatMap((step, index) => converter.convert(step, index + 1) ?? []);
  if (unsupported.length > 0) {
    const numbers = [...skip, ...unsupported.map(({ step }) => step)].sort((a, b) => a - b).join(',');
    const count = unsupported.length === 1 ? 'a step' : `${unsupported.length} steps`;
    throw badFlow(
      `has ${count} that cannot be imported`,
      `If the task is whole without, pass --skip ${numbers}.`,
      unsupported.map(warningInWords),
    );
  }
  const { declared } = converter.variables;
  const unused = Object.keys(secrets).find((each) => !declared.has(each));
  if (unused) throw badFlow(`never types the secret "${unused}"`, 'Give it the value that the flow holds.');

  const why = 'an imported flow must have its first run with the values that it holds';
  const fixed = Object.keys(variables)
    .filter((each) => !declared.has(each))
    .map((each): DeclaredVariable => ({ name: each, unexplained: { digests: [sha(variables[each])], why } }));
  const pattern = converter.pattern(start);
  const trace = {
    origin: originOf(start),
    // Its first step opens the exact URL.
    start: pattern.includes('*') || new URL(start).hash ? '/' : pattern,
    variables: [...declared.values(), ...fixed],
    steps: converter.steps(),
    popups: Object.keys(converter.popups).length > 0 ? converter.popups : undefined,
    end: {},
  };
  const task = normalName(name);
  return { site: options.siteOf(start), task: { format: FORMAT, task, traces: [trace] }, remarks: converter.warnings };
}
