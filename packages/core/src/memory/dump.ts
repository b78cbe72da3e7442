// Entries as one JSON file, by which they move from any store to any other. `docs/team.md` describes it.
import { type Call, decodeText, EngramConfigError, EngramError, EngramStoreError, isRecord } from '@engram/base';
import { checkFormat, type Entry } from '@engram/cache';
import { idOf, READERS, type ScopeEntries } from './entries.js';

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

interface Dumped {
  site: string;
  kind: string;
  id: string;
  value: unknown;
}

export function toDump(entries: Entry[]): string {
  const dumped = entries.map(({ key: { site, kind, id }, value }): Dumped => ({ site, kind, id, value }));
  return `${JSON.stringify({ engram: 'memory', format: FORMAT, entries: dumped }, null, 2)}\n`;
}

function badFile(problem: string, cause?: unknown): EngramConfigError {
  return new EngramConfigError('invalid_argument', `the file ${problem}`, {
    remedy: 'Nothing was imported. Pass the text that memory.export() gave, and not a path.',
    cause,
  });
}

function textOf(file: string | Uint8Array): string {
  if (typeof file === 'string') return file.replace(/^\uFEFF/, '');
  if (!(file instanceof Uint8Array)) throw badFile('is neither text nor bytes');
  const text = decodeText(file);
  if (text !== undefined) return text;
  throw new EngramConfigError('invalid_argument', 'the file is not UTF-8 or UTF-16 text', {
    remedy: 'Nothing was imported. Save it as UTF-8.',
  });
}

/** The entries, not yet checked. `undefined` for what may be a `.vcr` file, whose every line has a type. */
export function fromDump(file: string | Uint8Array): unknown[] | undefined {
  const text = textOf(file);
  if (!/"engram"\s*:\s*"memory"/.test(text)) {
    if (/"type"\s*:/.test(text)) return undefined;
    throw badFile('is neither an export nor a .vcr file');
  }
  let dump: unknown;
  try {
    dump = JSON.parse(text);
  } catch (error) {
    throw badFile('is not valid JSON, and may have been cut short', error);
  }
  checkFormat(dump, FORMAT, 'this export');
  if (!isRecord(dump) || dump.format !== FORMAT || !Array.isArray(dump.entries)) throw badFile('is not a whole export');
  return dump.entries;
}

function isEntry(each: unknown): each is Dumped {
  return isRecord(each) && [each.site, each.kind, each.id].every((part) => typeof part === 'string' && part !== '');
}

/** A page with no origin has its scheme for a site. No page would ever look under anything else. */
function isSite(site: string): boolean {
  return URL.canParse(site) && [new URL(site).origin, new URL(site).protocol].includes(site);
}

/** Says whether it wrote. Throws an `EngramError` for a value that is not valid, or that would replace a later release's. */
async function take(call: Call, { store, scope }: ScopeEntries, { value: given, ...where }: Dumped): Promise<boolean> {
  const key = { scope, site: where.site, kind: where.kind, id: where.id };
  if (!isSite(key.site)) throw badFile('has an entry whose site is not an origin, such as https://example.com');
  const read = READERS.get(key.kind);
  const value = read?.(given);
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

export async function takeIn(call: Call, entries: ScopeEntries, dumped: unknown[]): Promise<ImportResult> {
  const result: ImportResult = { imported: 0, unchanged: 0, skipped: [] };
  for (const [index, each] of dumped.entries()) {
    if (!isEntry(each)) {
      result.skipped.push({ id: `entry ${index + 1}`, why: 'the file has an entry with no site, kind or id' });
      continue;
    }
    try {
      result[(await take(call, entries, each)) ? 'imported' : 'unchanged']++;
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
