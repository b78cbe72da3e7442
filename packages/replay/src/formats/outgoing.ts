// What the exports to other players share: the trace to write, its values, and the steps that do not fit.
import { randomUUID } from 'node:crypto';
import { EngramConfigError, fill, placeholder, placeholdersIn } from '@engram/base';
import type { Owner, Target } from '@engram/protocol';
import {
  asLastFound,
  awaitsFirstRun,
  isCaptured,
  type StoredTask,
  type Trace,
  type TraceStep,
  variablesIn,
} from '../trace/trace.js';
import { sha } from '../trace/values.js';
import { reportOf, reportOfExtract } from '../trace/wording.js';
import { type StepWarning, UnsupportedStep } from './warnings.js';

export interface ExportRequest {
  /** Values to write in. Never a secret's. */
  variables?: Record<string, string>;
  /** Where to start, in place of the recorded address. */
  url?: string;
}

export interface Exported {
  text: string;
  remarks: StepWarning[];
  /** False if it stops at a step that could not be written. */
  complete: boolean;
}

export type Piece = string | { variable: string };

/** A landmark that has no label is known by one of these roles. */
export const LANDMARKS = /^(?:banner|contentinfo|complementary|main|navigation|search|form)$/;

export function cannotExport(problem: string, remedy: string): EngramConfigError {
  return new EngramConfigError('invalid_argument', `the task ${problem}`, { remedy });
}

/** The owners that say whose the element is, outermost first. A dialog sets it apart from the page behind. */
export function bindingOwners({ owners, judged, place, look }: Target): Owner[] {
  if (judged) throw new UnsupportedStep('picks its element by what the page said, which takes a model');
  if (place?.list) throw new UnsupportedStep('picks its element by its place in a list that no selector names');
  if (look?.sealed) throw new UnsupportedStep('acts inside a closed shadow root');
  const scopes = owners.filter(({ binds, kind }) => binds || kind === 'dialog').reverse();
  if (scopes.some(({ kind }) => kind === 'line' || kind === 'column'))
    throw new UnsupportedStep('knows its element by a line or column of a grid, which no selector names');
  if (scopes.some(({ kind, keys }) => keys.length === 0 && kind !== 'dialog'))
    throw new UnsupportedStep('belongs to something whose name could not be stored');
  return scopes;
}

export class Outgoing {
  readonly trace: Trace;
  /** The origin on which its paths lie. */
  readonly home: string;
  readonly remarks: StepWarning[] = [];
  /** The variables that are used, and have no value. */
  readonly asked = new Set<string>();
  complete = true;
  readonly #values: Map<string, string>;
  readonly #url: string | undefined;
  #at = { step: 0, what: '' };

  constructor({ traces }: StoredTask, { variables = {}, url }: ExportRequest) {
    this.#values = new Map(Object.entries(variables));
    this.#url = url;
    const pinnedIn = (trace: Trace): string | undefined =>
      trace.variables.find(
        ({ name, pin }) =>
          pin &&
          (this.#values.has(name) || variablesIn(trace.steps).includes(name)) &&
          sha(this.#values.get(name) ?? null) !== pin.digest,
      )?.name;
    const trace = traces.find((each) => !pinnedIn(each));
    if (!trace) {
      const name = traces[0] && pinnedIn(traces[0]);
      throw cannotExport(
        `holds only for the value of "${name}" that it was recorded with`,
        `Pass that value with --var ${name}=….`,
      );
    }
    if (awaitsFirstRun(trace))
      throw cannotExport('was imported, and has no targets yet', 'Replay it once, and then export it.');
    const odd = [...this.#values.keys()].find(
      (name) => !trace.variables.some((each) => each.name === name && !each.secret),
    );
    if (odd !== undefined) {
      const names = trace.variables.flatMap(({ name, secret }) => (secret ? [] : name));
      throw cannotExport(
        `has no plain variable "${odd}"`,
        `It has ${names.join(', ') || 'none'}. A secret is never exported.`,
      );
    }
    this.trace = trace;
    this.home = url ? new URL(url).origin : trace.origin;
  }

  /** The template of the first address. `undefined` if the first step opens one. */
  get start(): string | undefined {
    const { start, url, steps } = this.trace;
    if (this.#url) return this.#url.replaceAll('{', '%7B');
    if (steps[0]?.action === 'goto') return undefined;
    if (url) return url;
    if (start.startsWith('/') && !start.includes('*') && this.home !== 'null') return start;
    throw cannotExport(`starts on a page of which only ${start} is known`, 'Pass its address with --url.');
  }

  isSecret(name: string): boolean {
    return this.trace.variables.some((each) => each.name === name && each.secret);
  }

  /** A template's text, with the given values written in, and the variables that remain. */
  pieces(template: string, encode: (value: string) => string = String): Piece[] {
    if (placeholdersIn(template).some(isCaptured))
      throw new UnsupportedStep('needs an id that the run itself produces');
    for (const name of placeholdersIn(template)) if (!this.#values.has(name)) this.asked.add(name);
    const fence = randomUUID();
    const text = fill(template, (name) =>
      this.#values.has(name) ? encode(this.#values.get(name) as string) : fence + name + fence,
    );
    return text.split(fence).flatMap<Piece>((part, index) => (index % 2 === 1 ? { variable: part } : part || []));
  }

  remark(says: string): void {
    this.remarks.push({ ...this.#at, says });
  }

  /** Writes the steps in order. `missing` stands in for one that cannot be written; a reading's absence `stops` nothing. */
  write<T>(written: (step: TraceStep, what: string) => T[], missing: (why: StepWarning, stops: boolean) => T[]): T[] {
    const { steps, readings = [] } = this.trace;
    const textOf = (name: string): string => this.#values.get(name) ?? placeholder(name);
    const lacking = (says: string, stops: boolean): T[] => {
      this.remark(says);
      this.complete &&= !stops;
      return missing({ ...this.#at, says }, stops);
    };
    const readAfter = (count: number): T[] =>
      readings
        .filter(({ after }) => after === count)
        .flatMap((reading) => {
          this.#at = { step: this.#at.step + 1, what: reportOfExtract(reading, textOf).description };
          return lacking('reads data, which only Engram can', false);
        });
    const one = (stored: TraceStep): T[] => {
      const step = asLastFound(stored);
      this.#at = { step: this.#at.step + 1, what: reportOf(step, textOf).description };
      try {
        return written(step, this.#at.what);
      } catch (error) {
        if (error instanceof UnsupportedStep) return lacking(error.message, !step.optional);
        throw error;
      }
    };
    return [...readAfter(0), ...steps.flatMap((step, index) => [...one(step), ...readAfter(index + 1)])];
  }
}
