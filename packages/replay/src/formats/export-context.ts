// What the Playwright and Recorder exports share: the trace to write, its values, and the steps that do not fit.

import { randomUUID } from 'node:crypto';
import { type EngramConfigError, fill, invalidArgument, placeholder, placeholdersIn } from '@engram/base';
import { followsRow } from '@engram/protocol';
import {
  asLastFound,
  awaitsFirstRun,
  inOrder,
  isCaptured,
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
  variables?: Record<string, string>;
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

export class ExportContext {
  readonly trace: Trace;
  /** The origin that the trace's relative URLs start from. */
  readonly origin: string;
  /** The variables that are used, and have no value. */
  readonly unfilled = new Set<string>();
  readonly #warnings: StepWarning[] = [];
  #complete = true;
  readonly #values: Map<string, string>;
  readonly #url: string | undefined;
  #currentStep = { step: 0, what: '' };

  constructor({ traces }: StoredTask, { variables = {}, url }: ScriptExportOptions) {
    this.#values = new Map(Object.entries(variables));
    this.#url = url;
    const unmetPin = (trace: Trace): string | undefined =>
      trace.variables.find(
        ({ name, pin }) =>
          pin &&
          (this.#values.has(name) || variablesIn(trace.steps).includes(name)) &&
          sha(this.#values.get(name) ?? null) !== pin.digest,
      )?.name;
    const trace = traces.find((each) => !unmetPin(each));
    if (!trace) {
      const name = traces[0] && unmetPin(traces[0]);
      throw cannotExport(
        `holds only for the value of "${name}" that it was recorded with`,
        `Pass that value with --var ${name}=….`,
      );
    }
    if (awaitsFirstRun(trace))
      throw cannotExport('was imported, and has no targets yet', 'Replay it once, and then export it.');
    const unknown = [...this.#values.keys()].find(
      (name) => !trace.variables.some((each) => each.name === name && !each.secret),
    );
    if (unknown !== undefined) {
      const names = trace.variables.flatMap(({ name, secret }) => (secret ? [] : name));
      throw cannotExport(
        `has no plain variable "${unknown}"`,
        `It has ${names.join(', ') || 'none'}. A secret is never exported.`,
      );
    }
    this.trace = trace;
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
    for (const name of placeholdersIn(template)) if (!this.#values.has(name)) this.unfilled.add(name);
    const delimiter = randomUUID();
    const text = fill(template, (name) =>
      this.#values.has(name) ? encode(this.#values.get(name) as string) : delimiter + name + delimiter,
    );
    return text
      .split(delimiter)
      .flatMap<TemplatePart>((part, index) => (index % 2 === 1 ? { variable: part } : part || []));
  }

  warn(says: string): void {
    this.#warnings.push({ ...this.#currentStep, says });
  }

  /**
   * Writes the steps in order. `writeMissing` stands in for one that the format cannot hold. The export `stops` there,
   * unless the step is optional or only reads data.
   */
  writeSteps<T>(
    write: (step: TraceStep, description: string) => T[],
    writeMissing: (why: StepWarning, stops: boolean) => T[],
  ): T[] {
    const textOf = (name: string): string => this.#values.get(name) ?? placeholder(name);
    return inOrder({ ...this.trace, steps: this.trace.steps.map(asLastFound) }).flatMap((step, index) => {
      const { description: what } = 'intent' in step ? reportOfExtract(step, textOf) : reportOf(step, textOf);
      this.#currentStep = { step: index + 1, what };
      try {
        if ('intent' in step) throw new UnsupportedStep('reads data, which only Engram can');
        if (step.doubts) this.warn('enters what the agent may have taken from the page, whatever the page now shows');
        if (step.screen?.found) this.warn('goes on whatever the search before it has found');
        if (step.target?.twin && followsRow(step.target))
          this.warn('goes by its row’s index, where Engram takes the row that is new or blank');
        return write(inItsSection(step), what);
      } catch (error) {
        if (!(error instanceof UnsupportedStep)) throw error;
        const stops = !('intent' in step || step.optional);
        this.warn(error.message);
        this.#complete &&= !stops;
        return writeMissing({ ...this.#currentStep, says: error.message }, stops);
      }
    });
  }

  result(text: string): ExportResult {
    return { text: `${text}\n`, remarks: this.#warnings, complete: this.#complete };
  }
}
