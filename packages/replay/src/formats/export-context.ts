// What the Playwright and Recorder exports share: the trace to write, its values, and the steps that do not fit.

import { randomUUID } from 'node:crypto';
import { type EngramConfigError, fill, invalidArgument, placeholdersIn, plainText, type Variables } from '@engram/base';
import { followsRow } from '@engram/protocol';
import { ReplayVariables } from '../play/variables.js';
import { type Fork, forkOf } from '../program/forks.js';
import { CURRENT, givenName, itemOf, withItems } from '../program/lists.js';
import { unrolled } from '../program/unroll.js';
import { placeholderInWords } from '../program/wording.js';
import { missOf } from '../trace/choose.js';
import { missInWords } from '../trace/miss.js';
import { variablesOf } from '../trace/summary.js';
import {
  asLastFound,
  awaitsFirstRun,
  conditionsOf,
  inOrder,
  isCaptured,
  isGiven,
  type StoredTask,
  type Trace,
  type TraceStep,
  variablesIn,
} from '../trace/trace.js';
import { sha } from '../trace/values.js';
import { reportOf, reportOfExtract } from '../trace/wording.js';
import { inItsSection } from './locators.js';
import { type StepWarning, UnsupportedStep } from './warnings.js';

export interface ScriptExportOptions {
  /** Values to write in. Never a secret's. */
  variables?: Record<string, string | string[]>;
  /** Where to start, in place of the recorded URL. */
  url?: string;
}

export interface ExportResult {
  text: string;
  remarks: StepWarning[];
  /** False if it stops at a step that could not be written. */
  complete: boolean;
}

export type TemplatePart = string | { variable: string };

export function cannotExport(problem: string, remedy: string): EngramConfigError {
  return invalidArgument(`the task ${problem}`, remedy);
}

/** The variables that decide which steps there are. */
export function shapingVariables({ steps, variables }: Trace): string[] {
  const lists = variables.flatMap(({ name }) => (itemOf(name)?.number === CURRENT ? givenName(name) : []));
  return [...new Set([...lists, ...conditionsOf(steps)])];
}

/** With values for its lists and conditions, a program is written out as a straight line. */
function shapedBy(trace: Trace, given: Variables): Trace {
  const names = shapingVariables(trace);
  const lacking = names.filter((name) => !Object.keys(given).map(givenName).includes(name));
  if (lacking.length === names.length) return trace;
  if (lacking.length > 0)
    throw cannotExport(
      `takes values for all of ${names.join(', ')}, or for none`,
      `Pass --var for ${lacking.join(', ')} too.`,
    );
  const miss = missOf(trace, given, { url: '' });
  if (miss?.kind === 'doubt' || miss?.kind === 'other_list')
    throw cannotExport(
      `cannot be written for these values: ${missInWords(miss)}`,
      'Run it with an agent and these values first.',
    );
  return unrolled(trace, given);
}

export class ExportContext {
  readonly trace: Trace;
  /** The task's other branches, and where each parts from `trace`. */
  readonly forks: (Fork & { branch: Trace })[];
  /** The origin that the trace's relative URLs start from. */
  readonly origin: string;
  /** The variables that are used, and have no value. */
  readonly unfilled = new Set<string>();
  readonly #warnings: StepWarning[] = [];
  #complete = true;
  readonly #values: ReadonlyMap<string, string>;
  readonly #url: string | undefined;
  #currentStep = { step: 0, what: '' };

  constructor({ traces }: StoredTask, { variables = {}, url }: ScriptExportOptions) {
    const given = withItems(variables);
    this.#url = url;
    const unmet = ({ variables: declared, steps }: Trace): string | undefined =>
      declared.find(
        ({ name, unexplained }) =>
          unexplained &&
          (Object.hasOwn(given, name) || variablesIn(steps).includes(name)) &&
          !unexplained.digests.includes(sha(plainText(given[name]) ?? null)),
      )?.name;
    const [trace, ...others] = traces.filter((each) => !unmet(each));
    if (!trace) {
      const name = givenName((traces[0] && unmet(traces[0])) ?? '');
      throw cannotExport(
        `holds only for the value of "${name}" that it was recorded with`,
        `Pass that value with --var ${name}=….`,
      );
    }
    if (awaitsFirstRun(trace))
      throw cannotExport('was imported, and has no targets yet', 'Replay it once, and then export it.');
    const names = variablesOf(trace).flatMap(({ name, secret }) => (secret ? [] : name));
    const unknown = Object.keys(variables).find((name) => !names.includes(name));
    if (unknown !== undefined)
      throw cannotExport(
        `has no plain variable "${unknown}"`,
        `It has ${names.join(', ') || 'none'}. A secret is never exported.`,
      );
    this.trace = shapedBy(trace, given);
    this.forks = others.flatMap((each) => {
      const branch = shapedBy(each, given);
      const fork = forkOf(this.trace, branch);
      return fork ? { ...fork, branch } : [];
    });
    for (const { start } of others.filter((each) => each.start !== trace.start))
      this.#warnings.push({ step: 0, what: '', says: `The recording that starts on ${start} is not written` });
    this.#values = new ReplayVariables(given, this.trace).plain;
    this.origin = url ? new URL(url).origin : trace.origin;
  }

  /** The template of the first URL. `undefined` if the first step opens one. */
  get start(): string | undefined {
    const { start, url, steps } = this.trace;
    if (this.#url) return this.#url.replaceAll('{', '%7B');
    if (steps[0]?.action === 'goto') return undefined;
    if (url) return url;
    if (start.startsWith('/') && !start.includes('*') && this.origin !== 'null') return start;
    throw cannotExport(`starts on a page of which only ${start} is known`, 'Pass its address with --url.');
  }

  isSecret(name: string): boolean {
    return this.trace.variables.some((each) => each.name === name && each.secret);
  }

  /** A template's text, with the given values written in, and the variables that remain. */
  pieces(template: string, encode: (value: string) => string = String): TemplatePart[] {
    if (placeholdersIn(template).some(isCaptured))
      throw new UnsupportedStep('needs an id that the run itself produces');
    for (const name of placeholdersIn(template)) if (!this.#values.has(name) && isGiven(name)) this.unfilled.add(name);
    const delimiter = randomUUID();
    const text = fill(template, (name) =>
      this.#values.has(name) ? encode(this.#values.get(name) as string) : delimiter + name + delimiter,
    );
    return text
      .split(delimiter)
      .flatMap<TemplatePart>((part, index) => (index % 2 === 1 ? { variable: part } : part || []));
  }

  hasValue(name: string): boolean {
    return this.#values.has(name);
  }

  warn(says: string): void {
    this.#warnings.push({ ...this.#currentStep, says });
  }

  /**
   * Writes the steps in order. `writeMissing` stands in for one that the format cannot hold. The export `stops` there,
   * unless the step is optional or only reads data. The last argument picks a stretch of the trace, or of a branch.
   */
  writeSteps<T>(
    write: (step: TraceStep, description: string, later: TraceStep[]) => T[],
    writeMissing: (why: StepWarning, stops: boolean, step?: TraceStep) => T[],
    { trace = this.trace, from = 0, to = Infinity }: { trace?: Trace; from?: number; to?: number } = {},
  ): T[] {
    const textOf = (name: string): string => this.#values.get(name) ?? placeholderInWords(name);
    const steps = trace.steps.map(asLastFound);
    return inOrder({ ...trace, steps }).flatMap((step, index) => {
      const at = 'intent' in step ? step.after : steps.indexOf(step);
      if (at < from || at >= to) return [];
      const { description: what } = 'intent' in step ? reportOfExtract(step, textOf) : reportOf(step, textOf);
      this.#currentStep = { step: index + 1, what };
      try {
        if ('intent' in step) throw new UnsupportedStep('reads data, which only Engram can');
        if (step.each?.over) throw new UnsupportedStep('is done for each of some records, which only Engram can find');
        if (step.doubts) this.warn('enters what the agent may have taken from the page, whatever the page now shows');
        if (step.screen?.found && !this.forks.some((fork) => fork.at === at))
          this.warn('goes on whatever the search before it has found');
        if (!step.each && step.target?.twin && followsRow(step.target))
          this.warn('goes by its row’s index, where Engram takes the row that is new or blank');
        return write(inItsSection(step), what, steps.slice(at + 1));
      } catch (error) {
        if (!(error instanceof UnsupportedStep)) throw error;
        const stops = !('intent' in step || step.optional);
        this.warn(error.message);
        this.#complete &&= !stops;
        return writeMissing({ ...this.#currentStep, says: error.message }, stops, 'intent' in step ? undefined : step);
      }
    });
  }

  result(text: string): ExportResult {
    return { text: `${text}\n`, remarks: this.#warnings, complete: this.#complete };
  }
}
