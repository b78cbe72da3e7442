// Reads a flow or a schema file as text.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '@engram/base';
import { badInput, unreadable } from '../failure.js';

const MAX_BYTES = 256 * 1024;

export async function readText(path: string): Promise<string> {
  // One byte past the limit is read, and no more, since a pipe has no size to ask for.
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES })).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  if (bytes.length > MAX_BYTES)
    throw badInput(
      `${path} is over the limit of ${MAX_BYTES / 1024} KB`,
      'Check that it is the right file, or split it.',
    );
  // YAML 1.2, section 5.2: with no byte order mark, a zero in the first character means UTF-16.
  const text = decodeText(bytes, bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0 ? 'utf-16be' : 'utf-8');
  if (text === undefined) throw badInput(`${path} is not UTF-8 or UTF-16 text`, 'Save it as UTF-8.');
  return text.replace(/\r\n?/g, '\n');
}
