// CSV and TSV, as spreadsheets save them.
import { pipeline, Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { badInput } from '../failure.js';
import { looseName } from './names.js';
import type { RowsText } from './text.js';

export interface Table {
  headings: string[];
  /** Each with a value for each heading, or `undefined` where a line of JSON has none. */
  records(): AsyncGenerator<{ line: number; cells: unknown[] }>;
}

interface Parsed {
  record: string[];
  info: { lines: number };
}

const DELIMITERS = [',', ';', '\t', '|'];
/** A title may take so many lines above the header. */
const SAMPLED_RECORDS = 30;
const MAX_RECORD_BYTES = 2 ** 20;
const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  skip_records_with_empty_values: true,
  max_record_size: MAX_RECORD_BYTES,
};

const filled = (cells: string[]): number => cells.filter((cell) => cell !== '').length;

/** Excel writes booleans in capitals, and keeps the zeros of `007` only in a formula. A quote guards what looks like one. */
function textIn(cell: string): string {
  if (cell === 'TRUE' || cell === 'FALSE') return cell.toLowerCase();
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell.replace(/^'(?=[=+@-]|\d+$)/, '');
}

/** The header is the first record that holds the most of the `known` names, or with none of them, the first that is full. */
function layoutBy(
  delimiter: string,
  start: string,
  known: string[],
): { delimiter: string; at: number; headings: string[]; score: number } {
  const sample: string[][] = parseAll(start, {
    ...DIALECT,
    delimiter,
    to: SAMPLED_RECORDS,
    skip_records_with_error: true,
  });
  const names = new Set(known.map(looseName));
  const hits = sample.map((cells) => new Set(cells.map(looseName).filter((name) => names.has(name))).size);
  const [mostHits, widest] = [Math.max(0, ...hits), Math.max(0, ...sample.map(filled))];
  const isFull = (cells: string[]): boolean => filled(cells) + Number(cells[0] === '') >= widest;
  // A title may be the very name of a column.
  const widestHit = Math.max(0, ...sample.filter((_, at) => hits[at] === mostHits).map(filled));
  const at = sample.findIndex((cells, index) =>
    mostHits > 0 ? hits[index] === mostHits && filled(cells) === widestHit : isFull(cells),
  );
  const headings = sample[at] ?? [];
  const alike = headings.length > 1 ? sample.slice(at).filter((cells) => cells.length === headings.length).length : 0;
  return { delimiter, at, headings, score: mostHits * 1000 + alike + Math.min(headings.length, 99) / 100 };
}

/** `start` is the beginning of the text. */
export function delimitedTable(text: RowsText, start: string, known: string[]): Table {
  const declared = /^"?sep=(.)"?\s*$/im.exec(start.split(/[\r\n]/, 1)[0] ?? '')?.[1];
  const layouts = (declared ? [declared] : DELIMITERS).map((each) => layoutBy(each, start, known));
  const { delimiter, at, headings } = layouts.reduce((best, each) => (each.score > best.score ? each : best));
  const width = headings.findLastIndex((heading) => heading !== '') + 1;

  async function* records(): ReturnType<Table['records']> {
    let [count, lastParsed] = [0, 0];
    // The parser is ahead of this loop, and its error overtakes the records that wait.
    const on_record: Options['on_record'] = (record, { lines }) => {
      lastParsed = lines;
      return record;
    };
    const parser = pipeline(
      Readable.from(text.chunks(), { highWaterMark: 1 }),
      parse({ ...DIALECT, delimiter, info: true, on_record }),
      () => {},
    );
    try {
      for await (const { record, info } of parser as AsyncIterable<Parsed>) {
        const line = info.lines;
        // Files that were joined repeat their header.
        if (count++ <= at || record.every((cell, index) => cell === headings[index])) continue;
        if (record.length < width || filled(record.slice(width)) > 0)
          throw badInput(
            `${text.path}:${line}: this row has ${record.length} ${record.length === 1 ? 'cell' : 'cells'}, and the header has ${width}`,
            record.length < width
              ? 'Complete the row, or remove it if it is a note.'
              : `Put double quotes around a value that holds ${JSON.stringify(delimiter)}.`,
          );
        yield { line, cells: record.slice(0, width).map(textIn) };
      }
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      // The parser's own message would quote the cell, which may be a secret.
      const problem =
        error.code === 'CSV_MAX_RECORD_SIZE'
          ? 'a row is over the limit of 1 MB, or a quote is not closed'
          : 'a quote is not closed, or text follows it';
      throw badInput(`${text.path}: after line ${lastParsed}, ${problem}`, 'Inside quotes, write a quote twice.');
    }
  }
  return { headings: headings.slice(0, width).map((heading) => heading.replace(/\s+/g, ' ')), records };
}
