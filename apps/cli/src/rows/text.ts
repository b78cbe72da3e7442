// A file of rows as a stream of text, which can be read again and again for as long as the file stays the same.
import type { Stats } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { decoderFor } from '@engram/base';
import { badInput, unreadable } from '../failure.js';

const MAX_MEGABYTES = 100;
const CHUNK_BYTES = 64 * 1024;

export class RowsText {
  readonly path: string;
  readonly stats: Stats;
  readonly #file: FileHandle;

  private constructor(path: string, file: FileHandle, stats: Stats) {
    this.path = path;
    this.#file = file;
    this.stats = stats;
  }

  static async open(path: string): Promise<RowsText> {
    const file = await open(path).catch((error: unknown) => {
      throw unreadable(path, error);
    });
    const stats = await file.stat();
    if (stats.isFile() && stats.size <= MAX_MEGABYTES * 2 ** 20) return new RowsText(path, file, stats);
    await file.close();
    if (stats.isFile()) throw badInput(`${path} is over the limit of ${MAX_MEGABYTES} MB`, 'Split it.');
    throw badInput(`${path} is not a file`, 'The rows are read twice, so save them in one.');
  }

  async *chunks(): AsyncGenerator<string> {
    let decoder: ReturnType<typeof decoderFor> | undefined;
    for (let position = 0; position < this.stats.size; position += CHUNK_BYTES) {
      const { buffer, bytesRead } = await this.#file.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, position);
      const { size, mtimeMs } = await this.#file.stat();
      // Half of a row may be a valid row, with another amount.
      if (size !== this.stats.size || mtimeMs !== this.stats.mtimeMs)
        throw badInput(`${this.path} was changed while the batch ran`, 'Run it again: what is done is skipped.');
      decoder ??= decoderFor(buffer);
      yield this.#decode(decoder, buffer.subarray(0, bytesRead), position + CHUNK_BYTES < size);
    }
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  #decode(decoder: ReturnType<typeof decoderFor>, bytes: Buffer, stream: boolean): string {
    try {
      const text = decoder.decode(bytes, { stream });
      if (!text.includes('\0')) return text;
    } catch {}
    throw badInput(
      `${this.path} is not UTF-8 text, nor UTF-16 with a byte order mark`,
      'In a spreadsheet, save it as "CSV UTF-8".',
    );
  }
}
