// JSON Lines: an object on each line.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { isRecord, parseJson } from '@engram/base';
import { badInput } from '../failure.js';
import type { Table } from './delimited.js';
import type { RowsText } from './text.js';

async function* objectsIn(text: RowsText): AsyncGenerator<[line: number, object: Record<string, unknown>]> {
  let line = 0;
  for await (const source of createInterface({
    input: Readable.from(text.chunks(), { highWaterMark: 1 }),
    crlfDelay: Infinity,
  })) {
    line++;
    if (source.trim() === '') continue;
    const value = parseJson(source.trim());
    if (!isRecord(value))
      throw badInput(
        `${text.path}:${line}: this line is not a whole JSON object`,
        'Put each row on one line, with no brackets or commas around the rows.',
      );
    yield [line, value];
  }
}

/** A line may leave out a key, so all are read for the headings. */
export async function jsonLinesTable(text: RowsText): Promise<Table> {
  const keys = new Set<string>();
  for await (const [, object] of objectsIn(text)) for (const key of Object.keys(object)) keys.add(key);
  const headings = [...keys];
  async function* records(): ReturnType<Table['records']> {
    for await (const [line, object] of objectsIn(text))
      yield { line, cells: headings.map((key) => (Object.hasOwn(object, key) ? object[key] : undefined)) };
  }
  return { headings, records };
}
