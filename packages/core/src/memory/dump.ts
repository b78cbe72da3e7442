// `memory.export` and `memory.import`, and the JSON file by which entries move between stores. `docs/team.md` describes it.
import {
  badOption,
  type Call,
  decodeText,
  EngramError,
  EngramReplayError,
  EngramStoreError,
  invalidArgument,
  isRecord,
  parseJson,
} from '@engram/base';
import { checkFormat, type Entry, type Key } from '@engram/cache';
import { taskFromVcr, taskToVcr } from '@engram/replay';
import { idOf, READERS, type ScopeEntries } from './entries.js';
import type { MemoryFilter } from './filter.js';

const FORMAT = 1;
const WRITE_TRIES = 5;

export interface ImportResult {
  /** How many entries got a new revision, and how many were there already. */
  imported: number;
  unchanged: number;
  skipped: { id: string; why: string }[];
  /** For a `.vcr` file. */
  task?: string;
  site?: string;
}

type Dumped = Omit<Key, 'scope'> & { value: unknown };

function toDump(entries: Entry[]): string {
  const dumped = entries.map(({ key: { site, kind, id }, value }): Dumped => ({ site, kind, id, value }));
  return `${JSON.stringify({ engram: 'memory', format: FORMAT, entries: dumped }, null, 2)}\n`;
}

function badFile(problem: string, remedy = 'Pass the text that memory.export() gave, and not a path.'): Error {
  return invalidArgument(`the file ${problem}`, `Nothing was imported. ${remedy}`);
}

function textOf(file: string | Uint8Array): string {
  if (typeof file === 'string') return file.replace(/^\uFEFF/, '');
  if (!(file instanceof Uint8Array)) throw badFile('is neither text nor bytes');
  const text = decodeText(file);
  if (text !== undefined) return text;
  throw badFile('is not UTF-8 or UTF-16 text', 'Save it as UTF-8.');
}

/** The entries, not yet checked. `undefined` for what may be a `.vcr` file, whose every line has a type. */
function fromDump(file: string | Uint8Array): unknown[] | undefined {
  const text = textOf(file);
  if (!/"engram"\s*:\s*"memory"/.test(text)) {
    if (/"type"\s*:/.test(text)) return undefined;
    throw badFile('is neither an export nor a .vcr file');
  }
  const dump = parseJson(text);
  if (dump === undefined) throw badFile('is not valid JSON, and may have been cut short');
  checkFormat(dump, FORMAT, 'this export');
  if (!isRecord(dump) || dump.format !== FORMAT || !Array.isArray(dump.entries)) throw badFile('is not a whole export');
  return dump.entries;
}

function isEntry(each: unknown): each is Dumped {
  return isRecord(each) && [each.site, each.kind, each.id].every((part) => typeof part === 'string' && part !== '');
}

/** A site is an origin, or the scheme of a page that has none. An entry under anything else would never be found. */
function isSite(site: string): boolean {
  return URL.canParse(site) && [new URL(site).origin, new URL(site).protocol].includes(site);
}

/** Returns whether it wrote. Throws an `EngramError` for a value that is not valid, or that would replace a later release's. */
async function importEntry(call: Call, { store, scope }: ScopeEntries, dumped: Dumped): Promise<boolean> {
  const key = { scope, site: dumped.site, kind: dumped.kind, id: dumped.id };
  if (!isSite(key.site)) throw badFile('has an entry whose site is not an origin, such as https://example.com');
  const read = READERS.get(key.kind);
  const value = read?.(dumped.value);
  if (!read || !value)
    throw badFile(read ? 'has an entry that is not valid' : 'has an entry of a kind that this release does not know');
  for (let tries = 0; tries < WRITE_TRIES; tries++) {
    const old = await call.race(store.direct.get(key));
    if (old && JSON.stringify(read(old.value)) === JSON.stringify(value)) return false;
    if (await call.race(store.direct.put(key, { value, reason: 'imported', after: old?.revision ?? 0 }))) return true;
  }
  throw new EngramStoreError('store_unavailable', 'an entry kept changing while it was being imported', {
    remedy: 'Import the file again.',
  });
}

async function importEntries(call: Call, entries: ScopeEntries, dumped: unknown[]): Promise<ImportResult> {
  const result: ImportResult = { imported: 0, unchanged: 0, skipped: [] };
  for (const [index, each] of dumped.entries()) {
    if (!isEntry(each)) {
      result.skipped.push({ id: `entry ${index + 1}`, why: 'the file has an entry with no site, kind or id' });
      continue;
    }
    try {
      result[(await importEntry(call, entries, each)) ? 'imported' : 'unchanged']++;
    } catch (error) {
      if (!(error instanceof EngramError && (error.code === 'invalid_argument' || error.code === 'store_too_new')))
        throw error;
      result.skipped.push({ id: idOf(each), why: error.summary });
    }
  }
  if (result.skipped.length > 0)
    call.log.warn('some entries were not imported', { count: result.skipped.length, first: result.skipped[0]?.why });
  return result;
}

export async function exportEntries(
  call: Call,
  entries: ScopeEntries,
  { task: name, format, ...filter }: MemoryFilter & { task?: string; format?: 'json' | 'vcr' },
): Promise<string> {
  if (name === undefined && format === 'vcr')
    throw badOption('task', 'is missing', "Pass { task: 'log in', format: 'vcr' }.");
  if (name === undefined) return toDump(await entries.matching(call, filter));

  const all = await entries.tasks.list(call, { name });
  const [found, another] = all.filter(({ site }) => filter.site === undefined || site === entries.siteOf(filter.site));
  if (!found || another) {
    const problem = found ? 'is remembered for several sites' : 'is not remembered';
    throw new EngramReplayError(found ? 'ambiguous' : 'not_remembered', `the task ${JSON.stringify(name)} ${problem}`, {
      seen: all.length > 0 ? [`It is remembered for ${all.map(({ site }) => site).join(', ')}.`] : [],
      remedy: 'Check its name and the scope, and pass site to say which one.',
    });
  }
  if (format === 'vcr') return taskToVcr(found);
  const named = await entries.matching(call, { kind: 'task', instruction: name });
  return toDump(named.filter(({ key }) => key.site === found.site));
}

export async function importFile(call: Call, entries: ScopeEntries, file: string | Uint8Array): Promise<ImportResult> {
  const dumped = fromDump(file);
  if (dumped) return importEntries(call, entries, dumped);
  const { site, task } = taskFromVcr(file);
  const entry = { ...entries.tasks.keyOf(site, task.task), value: task };
  return { ...(await importEntries(call, entries, [entry])), task: task.task, site };
}
