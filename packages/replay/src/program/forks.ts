// Two traces of a task are its branches if they begin alike, and part where a search has found different things.
import { placeholdersIn } from '@engram/base';
import type { Finding } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import { isDerived, type Trace, type TraceStep, writes } from '../trace/trace.js';

/** Where they part, as the number of steps that they share, and the variable whose record decides. */
export interface Fork {
  at: number;
  variable: string;
}

const PRESENT: Finding[] = ['exact', 'linked'];
const UNLISTED: Finding[] = ['partial', 'others', 'nothing'];

/** A template in which derived values are not told apart, since each demonstration names its own. */
function anonymous(template: string): string {
  return placeholdersIn(template)
    .filter(isDerived)
    .reduce((text, name) => text.replaceAll(`{{${name}}}`, '{{@}}'), template);
}

export const isToggle = ({ action }: TraceStep): boolean => action === 'check' || action === 'uncheck';

/** What a step acts on, and how. It leaves out what is entered, and how the element looked. */
export function identityOf(step: TraceStep): string {
  const { action, tab, target, values = [] } = step;
  const keys = target?.owners.flatMap(({ binds, keys: all }) =>
    binds ? all.map(({ part, text }) => part ?? text) : [],
  );
  const argument = action === 'goto' || action === 'press' ? values : [];
  return anonymous(
    JSON.stringify([isToggle(step) ? 'check' : action, tab, target?.role, target?.name, keys, argument]),
  );
}

export function isSameStep(a: TraceStep, b: TraceStep): boolean {
  const entered = ({ action, values, adds, spot, effects }: TraceStep): string =>
    anonymous(JSON.stringify([action, values, adds, spot?.optional ? undefined : spot?.part, effects?.dialogs]));
  return identityOf(a) === identityOf(b) && entered(a) === entered(b);
}

/** What a trace takes its screen to show of a variable after so many steps. It may not say, but act on that record. */
export function findingsAt(trace: Trace, at: number, variable: string): Finding[] | 'record' | undefined {
  const step = trace.steps[at];
  const { found, unlisted } = (step ?? trace.end).screen ?? {};
  if (found?.[variable]) return found[variable];
  if (unlisted?.includes(variable)) return UNLISTED;
  return step && namingParams([step]).includes(variable) ? 'record' : undefined;
}

/** Whether it is the branch for a record that is there. */
export function isForPresent(trace: Trace, { at, variable }: Fork): boolean {
  const findings = findingsAt(trace, at, variable);
  return findings === 'record' || PRESENT.some((each) => findings?.includes(each));
}

function areOpposed(findings: (Finding[] | 'record' | undefined)[]): boolean {
  const [first, second] = findings.map((each) => (each === 'record' ? PRESENT : each));
  return first !== undefined && second !== undefined && !first.some((finding) => second.includes(finding));
}

/** What it goes on to do: the steps that write, or that act on a variable's record. */
function courseOf({ steps }: Trace, at: number): string {
  return String(
    steps
      .slice(at)
      .filter((step) => writes(step) || namingParams([step]).length > 0)
      .map(identityOf),
  );
}

/** There is none where the agent did the same whatever it had found. */
export function forkOf(a: Trace, b: Trace): Fork | undefined {
  for (let at = 0; a.start === b.start; at++) {
    const isOpposed = (name: string): boolean => areOpposed([a, b].map((trace) => findingsAt(trace, at, name)));
    const variable = a.variables.find(({ name }) => isOpposed(name))?.name;
    if (variable !== undefined) return courseOf(a, at) === courseOf(b, at) ? undefined : { at, variable };
    const [first, second] = [a.steps[at], b.steps[at]];
    if (!first || !second || !isSameStep(first, second)) break;
  }
  return undefined;
}
