// Writes in words for the client. All their text comes from a page, so each part is quoted.
import { fateInWords, type WriteReport, writeInWords } from '@engram/base';
import { quoted } from './reply.js';

const MAX_LISTED = 5;

function briefly(write: WriteReport): string {
  const fate = fateInWords(write);
  return quoted(`${writeInWords(write)}${fate && ` (${fate})`}`).slice(1, -1);
}

/** One line, or none. */
export function writesInWords(writes: WriteReport[] = []): string | undefined {
  const earlier = writes.length > MAX_LISTED ? `${writes.length - MAX_LISTED} earlier ones; ` : '';
  return writes.length > 0 ? `Writes: ${earlier}${writes.slice(-MAX_LISTED).map(briefly).join('; ')}` : undefined;
}

/** With every field, uncut, for whoever must judge it. */
export function writeInFull(write: WriteReport): string {
  const fields = write.fields?.map(({ name, value }) => `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  return [writeInWords(write), ...(fields ?? ['  Its content cannot be read.'])].join('\n');
}
