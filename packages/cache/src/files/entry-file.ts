// An entry's file, which is meant to be committed. It holds no timestamp, so two branches that learn the same thing
// write the same bytes.

import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, fsyncSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { lineOfJsonError } from '@engram/base';
import { corrupt } from '../errors.js';
import { unlessMissing } from '../fs.js';
import { entryInRecord, RECORD_FORMAT } from '../record.js';
import type { Entry } from '../store.js';

const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7})/;
const WIDEST_ITEM = 100;
/** Drops a byte order mark. JSON itself takes CRLF as white space. */
const UTF8 = new TextDecoder();

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** Formats JSON for small diffs: a list of primitives, or a short list item, takes one line. */
function laidOut(value: unknown, indent: string, isItem = false): string {
  if (isPlain(value)) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const parts = Object.entries(value as object).map(
    ([name, part]) => (isList ? '' : `${JSON.stringify(name)}: `) + laidOut(part, inner, isList),
  );
  const line = isList ? `[${parts.join(', ')}]` : parts.length > 0 ? `{ ${parts.join(', ')} }` : '{}';
  const isShort = (isList || isItem) && line.length <= WIDEST_ITEM && !line.includes('\n');
  if (isShort || parts.length === 0 || (isList && value.every(isPlain))) return line;
  return `${line[0]}\n${parts.map((part) => inner + part).join(',\n')}\n${indent}${line.at(-1)}`;
}

export function textOf({ key, revision, reason, signature, value }: Entry): string {
  const json = JSON.stringify({ format: RECORD_FORMAT, key, revision, reason, signature, value });
  return `${laidOut(JSON.parse(json), '')}\n`;
}

/** `undefined` if there is no such file. Throws for one that is not an entry. */
export function readEntryFile(path: string): Entry | undefined {
  const file = unlessMissing(() => openSync(path, 'r'));
  if (file === undefined) return undefined;
  try {
    return entryIn(path, readFileSync(file), Math.floor(fstatSync(file).mtimeMs));
  } finally {
    closeSync(file);
  }
}

/** Syncs the file, so that a power cut after a rename cannot leave it empty. Returns its modification time. */
export function writeEntryFile(path: string, entry: Entry): number {
  const file = openSync(path, 'w');
  try {
    writeFileSync(file, textOf(entry));
    fsyncSync(file);
    return Math.floor(fstatSync(file).mtimeMs);
  } finally {
    closeSync(file);
  }
}

function entryIn(path: string, bytes: Buffer, writtenAt: number): Entry {
  if (!isUtf8(bytes)) throw damaged(path, 'is not in UTF-8');
  const entry = entryInRecord(parse(path, UTF8.decode(bytes)), { writtenAt }, `the file ${path}`);
  if (!entry) throw damaged(path, 'is not an entry: it needs a format, a key, a revision, a reason and a value');
  return entry;
}

function parse(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const marker = text.split('\n').findIndex((line) => CONFLICT_MARKER.test(line));
    if (marker >= 0) throw conflicted(path, marker + 1);
    const line = lineOfJsonError(text, error);
    throw damaged(path, `is not valid JSON${line ? ` on line ${line}` : ''}`);
  }
}

function conflicted(path: string, line: number): Error {
  const remedy = 'Keep the whole of one side, or delete the file so that the step is learned again.';
  const facts = { path, line, reason: 'merge_conflict' };
  return corrupt(`the file ${path} has a merge conflict marker on line ${line}`, remedy, { facts });
}

function damaged(path: string, problem: string): Error {
  const remedy = 'Mend it, restore it from version control, or delete it to learn the step again.';
  return corrupt(`the file ${path} ${problem}`, remedy, { facts: { path, reason: 'damaged' } });
}
