// The file of `--each`, as rows of variables. It is streamed, so its size costs no memory.
import { closestName, EngramConfigError } from '@engram/base';
import { badInput } from '../failure.js';
import { delimitedTable, type Table } from './delimited.js';
import { jsonLinesTable } from './json-lines.js';
import { looseName, variableFor } from './names.js';
import { RowsText } from './text.js';

export type FileRow = Record<string, string | string[]>;

export interface WantedColumns {
  required: string[];
  /** `undefined` if every column is a variable, as for a task that has yet to be taught. */
  optional?: string[];
  /** As they were typed. */
  keys: string[];
}

export interface Column {
  heading: string;
  /** Absent if nothing uses it. */
  variable?: string;
}

/** What a spreadsheet shows in place of a value. */
const LOST_VALUES: [RegExp, string, string][] = [
  [
    /^-?\d[.,]\d+E\+(?:1[1-9]|[2-9]\d)$/,
    'is a long number that a spreadsheet has rounded',
    'Format the column as text, enter the numbers again, and save it.',
  ],
  [
    /^#(?:N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|ERROR!|##+)$/,
    "is a spreadsheet's error",
    'Put the value there, or remove the row.',
  ],
];

async function tableOf(text: RowsText, known: string[]): Promise<Table> {
  const { value: start = '' } = await text.chunks().next();
  const isJson = /^\s*(?:\[\s*)?\{/.test(start) || (/\.(?:jsonl|ndjson)$/i.test(text.path) && /^\s*\{/m.test(start));
  return isJson ? jsonLinesTable(text) : delimitedTable(text, start, known);
}

export class RowsFile {
  readonly text: RowsText;
  readonly columns: Column[];
  /** The variables of the key columns. */
  readonly keys: string[];
  readonly #table: Table;
  readonly #required: Set<string>;

  private constructor(text: RowsText, table: Table, { required, optional, keys }: WantedColumns) {
    const known = [...required, ...(optional ?? [])];
    const isKey = (heading: string): boolean =>
      keys.some((key) => key === heading || (looseName(key) || key) === looseName(heading));
    this.text = text;
    this.#table = table;
    this.columns = table.headings.map((heading, index) => {
      const variable = variableFor(heading, known) ?? (isKey(heading) ? `column_${index + 1}` : undefined);
      return !optional || isKey(heading) || known.includes(variable ?? '') ? { heading, variable } : { heading };
    });
    this.keys = keys.map((key) =>
      this.#columnOf(key, (column) => column.heading === key || looseName(column.heading) === (looseName(key) || key)),
    );
    for (const name of required) this.#columnOf(name, ({ variable }) => variable === name);
    this.#required = new Set([...required, ...this.keys]);
    for (const [index, { heading, variable }] of this.columns.entries()) {
      const twin = variable && this.columns.slice(0, index).find((each) => each.variable === variable);
      if (twin)
        throw badInput(
          `${text.path} has two columns for "${variable}": "${twin.heading}" and "${heading}"`,
          'Rename or remove one.',
        );
    }
  }

  static async open(path: string, wanted: WantedColumns): Promise<RowsFile> {
    const text = await RowsText.open(path);
    try {
      const table = await tableOf(text, [...wanted.required, ...(wanted.optional ?? []), ...wanted.keys]);
      if (table.headings.length === 0) throw badInput(`${path} is empty`, 'Its first row must name the columns.');
      return new RowsFile(text, table, wanted);
    } catch (error) {
      await text.close();
      throw error;
    }
  }

  /** `cells` has a value for each column, used or not. */
  async *rows(): AsyncGenerator<{ line: number; row: FileRow; cells: unknown[] }> {
    for await (const { line, cells } of this.#table.records()) {
      const entries = this.columns.flatMap(({ heading, variable }, index) => {
        if (variable === undefined || (cells[index] === undefined && !this.#required.has(variable))) return [];
        return [[variable, this.#valueOf(cells[index], `${this.text.path}:${line}: "${heading}"`)]];
      });
      yield { line, row: Object.fromEntries(entries), cells };
    }
  }

  #columnOf(name: string, fits: (column: Column) => boolean): string {
    const found = this.columns.find(fits)?.variable;
    if (found !== undefined) return found;
    const headings = this.columns.map(({ heading }) => heading).filter(Boolean);
    const near = closestName(name, headings);
    throw new EngramConfigError('missing_variable', `${this.text.path} has no column "${name}"`, {
      seen: [`Its columns are: ${headings.map((heading) => JSON.stringify(heading.slice(0, 40))).join(', ')}.`],
      remedy: `${near ? `Did you mean "${near}"? ` : ''}Name a column so, or give one value for all rows with --var or --secret.`,
      facts: { variable: name },
    });
  }

  #valueOf(cell: unknown, where: string): string | string[] {
    if (Array.isArray(cell) && !cell.some(Array.isArray)) return cell.flatMap((item) => this.#valueOf(item, where));
    if (cell === undefined) throw badInput(`${where} is missing`, 'Give it a value. Empty text is "".');
    if (typeof cell === 'object' && cell !== null)
      throw badInput(`${where} has values inside it`, 'Give each a key of its own.');
    if (typeof cell === 'number' && Math.abs(cell) > Number.MAX_SAFE_INTEGER)
      throw badInput(`${where} is too long for a JSON number to keep its digits`, 'Put quotes around it.');
    const text = String(cell ?? '');
    const [, problem, remedy = ''] = LOST_VALUES.find(([pattern]) => pattern.test(text)) ?? [];
    if (problem) throw badInput(`${where} ${problem} (${text})`, remedy);
    return text;
  }
}
