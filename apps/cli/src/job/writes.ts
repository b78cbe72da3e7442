// Writes on a terminal. All their text comes from a page, so none of it may start a line, or pass for other text.
import { fateInWords, type StepReport, type WriteReport, writeInWords } from '@engram/base';
import { counted, note } from '../terminal.js';

const MAX_LISTED = 10;
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** On one line, with each character that would not show written as its code. */
function escaped(text: string): string {
  return text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** A line for the write, and one for each field that it is reported with. */
export function writeInLines(write: WriteReport): string[] {
  const fate = fateInWords(write);
  return [
    `${writeInWords(write)}${fate && ` (${fate})`}`,
    ...(write.unreadable ? ['  Its content cannot be read.'] : []),
    ...(write.fields ?? []).map(({ name, value }) => `  ${name} = ${JSON.stringify(value)}`),
  ].map(escaped);
}

export function noteWrites(writes: WriteReport[], indent = '  '): void {
  if (writes.length > MAX_LISTED) note(indent + counted(writes.length - MAX_LISTED, 'earlier write'));
  for (const line of writes.slice(-MAX_LISTED).flatMap(writeInLines)) note(indent + line);
}

/** `reached` is how many steps were taken. */
export function noteRehearsal(writes: WriteReport[], unreached: StepReport[], reached: number): void {
  if (writes.length > 0) note('It would send:');
  noteWrites(writes);
  if (unreached.length > 0) note('Not reached:');
  for (const [index, { description }] of unreached.entries()) note(`  ${reached + index + 1}. ${description}`, 'dim');
}
