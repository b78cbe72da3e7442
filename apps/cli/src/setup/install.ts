// `engram mcp install`: one entry is edited into the text, so that all else stays, comments and layout too.

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isRecord } from '@engram/base';
import { faultInFlags } from '@engram/mcp';
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import type { JsonFlag } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { note, print, printJson } from '../terminal.js';
import { CLIENTS } from './clients.js';

const NAME = 'engram';
const MEND_IT = 'The file was left as it is. Mend it, and run this again.';

type Json = Record<string, unknown>;

function objectIn(value: unknown, what: string, file: string): Json {
  if (value === undefined) return {};
  if (isRecord(value)) return value;
  throw badInput(`${what} in ${file} is not an object`, MEND_IT);
}

function entryIn(text: string, file: string, key: string): Json {
  const errors: ParseError[] = [];
  const all: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [fault] = errors;
  if (!fault)
    return objectIn(objectIn(objectIn(all, 'the JSON', file)[key], `"${key}"`, file)[NAME], `"${NAME}"`, file);
  const line = text.slice(0, fault.offset).split('\n').length;
  throw badInput(`${file}:${line}: this is not valid JSON (${printParseErrorCode(fault.error)})`, MEND_IT);
}

/** The server's flags in an entry that is there already. */
function flagsIn({ command, args }: Json): string[] {
  const words = [command, ...(Array.isArray(args) ? args : [])].map(String);
  const program = words.findIndex((each) => /^mcp$|engram-mcp(?:\.\w+)?$|mcp[/\\]dist[/\\]bin\.js$/.test(each));
  return words.slice(Math.max(program, 0) + 1);
}

/** The given flags, or else the entry's. They are checked here, since a client shows only that a server is down. */
function checkedFlags(given: string[], old: Json): string[] {
  const flags = given.length > 0 ? given : flagsIn(old);
  const fault = faultInFlags(flags);
  if (fault === undefined) return flags;
  throw badInput(
    `the server would not start with ${given.length > 0 ? 'these flags' : 'the flags that its entry has'}`,
    'Nothing was written. Give the right ones after --. `engram mcp -- --help` lists them.',
    fault.split(/\n */),
  );
}

/** Replaces the file atomically, since a client may be reading it. */
function replace(path: string, text: string): void {
  const file = existsSync(path) ? realpathSync(path) : path;
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, text, { mode: 0o600 });
    if (existsSync(file)) chmodSync(draft, statSync(file).mode);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function onFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const remedy = 'Check that it is UTF-8 text which you may write, or name another with --config.';
    throw badInput(`${file} cannot be changed (${(error as NodeJS.ErrnoException).code})`, remedy);
  }
}

export function install(
  client: keyof typeof CLIENTS,
  serverFlags: string[],
  flags: JsonFlag & { config?: string; dryRun?: true },
): void {
  const { file: own, key } = CLIENTS[client];
  const file = resolve(flags.config ?? own);
  const stored = onFile(file, () =>
    existsSync(file) ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file)) : '',
  );
  const bom = stored.startsWith('\ufeff') ? '\ufeff' : '';
  const before = stored.slice(bom.length).trim() === '' ? '{}\n' : stored.slice(bom.length);
  const old = entryIn(before, file, key);

  // A desktop app does not have the shell's PATH, so both paths are absolute.
  const program = realpathSync(process.argv[1] as string);
  const entry = { command: process.execPath, args: [program, 'mcp', ...checkedFlags(serverFlags, old)] };
  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? '  ';
  const formattingOptions = indent.includes('\t')
    ? { insertSpaces: false, tabSize: 4 }
    : { insertSpaces: true, tabSize: indent.length };
  let after = before;
  for (const [name, value] of Object.entries(entry))
    if (JSON.stringify(old[name]) !== JSON.stringify(value))
      after = applyEdits(after, modify(after, [key, NAME, name], value, { formattingOptions }));

  const changed = after !== before && !flags.dryRun;
  if (changed) onFile(file, () => replace(file, bom + after));
  if (/[/\\]_npx[/\\]/.test(program))
    note('This copy is in npx’s cache, which may be cleared. Install Engram, and run this again from there.', 'yellow');
  if (flags.json) printJson({ file, changed, entry });
  else if (flags.dryRun) print(`${file} would have:\n${JSON.stringify({ [key]: { [NAME]: entry } }, undefined, 2)}`);
  else print(changed ? `Added "${NAME}" to ${file}. Restart ${client} to load it.` : `${file} has this entry already.`);
}
