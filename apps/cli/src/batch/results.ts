// The file of `--out`: each row as it was given, with what came of it. It grows as the rows finish, in their order.
import { closeSync, mkdirSync, openSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { EngramError, MASK } from '@engram/base';
import type { RowResult } from '@engram/core';
import { isSecretColumn } from '@engram/core/jobs';
import { stringify } from 'csv-stringify/sync';
import { badInput } from '../failure.js';
import { looseName } from '../rows/names.js';
import type { FileRow, RowsFile } from '../rows/rows-file.js';

interface Outcome {
  status: RowResult['status'] | 'pending';
  error?: string;
  data?: Record<string, unknown>;
}

const DELIMITERS: Record<string, string> = { '.csv': ',', '.tsv': '\t' };
/** The rest of what an error saw is on its failure page. */
const SEEN_LINES = 2;
/** Without it, Excel takes UTF-8 for the system's own encoding. */
const BOM = '\ufeff';

/** A spreadsheet runs a cell that starts with one of these signs, unless a quote comes first. A number is safe. */
function asCell(value: unknown): string {
  const text = typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
  return /^\s*[=+@\-＝＋＠－]|^[\t\r]/.test(text) && !/^-\d+(?:[.,]\d+)?$/.test(text) ? `'${text}` : text;
}

export function errorInWords(error: Error): string {
  if (!(error instanceof EngramError)) return error.message;
  const { code, summary, seen, facts } = error;
  return `${code}: ${[summary, ...seen.filter((line) => !line.startsWith('Done: ')).slice(0, SEEN_LINES)].join('. ').replaceAll('.. ', '. ')}${facts.report ? ` (see ${facts.report})` : ''}`;
}

export function checkResultsPath(path: string, { text }: RowsFile): void {
  if (!/\.(?:csv|tsv|jsonl|ndjson)$/i.test(path))
    throw badInput('--out names no format that can be written', 'End it with .csv, .tsv or .jsonl.');
  const { ino, dev } = statSync(path, { throwIfNoEntry: false }) ?? {};
  if (ino === text.stats.ino && dev === text.stats.dev)
    throw badInput('--out would overwrite the rows', 'Name another file.');
}

export class ResultsFile {
  readonly #descriptor: number;
  /** Absent for JSON Lines. */
  readonly #delimiter: string | undefined;
  readonly #headings: string[];
  readonly #extracts: string[];
  readonly #isMasked: boolean[];
  readonly #rows: ReturnType<RowsFile['rows']>;
  /** Of the rows that have finished before an earlier one. */
  readonly #waiting = new Map<number, Outcome>();
  #written = 0;

  constructor(path: string, file: RowsFile, extracts: string[], secrets: Set<string>) {
    const headings = file.columns.map(({ heading }) => heading);
    const free = (name: string): string =>
      headings.some((each) => looseName(each) === looseName(name)) ? free(`result_${name}`) : name;
    for (const name of ['status', 'error', ...extracts]) headings.push(free(name));
    this.#headings = headings;
    this.#extracts = extracts;
    this.#isMasked = file.columns.map(({ heading, variable = '' }) => secrets.has(variable) || isSecretColumn(heading));
    this.#delimiter = DELIMITERS[extname(path).toLowerCase()];
    this.#rows = file.rows();
    try {
      mkdirSync(dirname(path), { recursive: true });
      this.#descriptor = openSync(path, 'w');
    } catch (error) {
      throw badInput(
        `${path} cannot be written (${(error as NodeJS.ErrnoException).code})`,
        'Close it if it is open, or name another file.',
      );
    }
    if (this.#delimiter) writeFileSync(this.#descriptor, BOM + this.#lineOf(headings));
  }

  async add({ index, status, error, run }: RowResult<FileRow, Pick<Outcome, 'data'>>): Promise<void> {
    this.#waiting.set(index, { status, error: error && errorInWords(error), data: run?.data });
    while (this.#waiting.has(this.#written)) await this.#writeNext();
  }

  /** The rows that have no result are `pending`. */
  async close(): Promise<void> {
    try {
      while (await this.#writeNext());
    } finally {
      closeSync(this.#descriptor);
    }
  }

  async #writeNext(): Promise<boolean> {
    const next = await this.#rows.next();
    const { status, error, data = {} } = this.#waiting.get(this.#written) ?? ({ status: 'pending' } as Outcome);
    this.#waiting.delete(this.#written++);
    if (next.done) return false;
    const given = next.value.cells.map((cell, index) => (cell && this.#isMasked[index] ? MASK : cell));
    writeFileSync(
      this.#descriptor,
      this.#lineOf([...given, status, error, ...this.#extracts.map((name) => data[name])]),
    );
    return true;
  }

  #lineOf(cells: unknown[]): string {
    // Where the list separator is a semicolon, what follows one would start a cell.
    if (this.#delimiter)
      return stringify([cells.map(asCell)], { delimiter: this.#delimiter, quoted_match: /[;,\r\n]/ });
    return `${JSON.stringify(Object.fromEntries(this.#headings.map((heading, index) => [heading, cells[index]])))}\n`;
  }
}
