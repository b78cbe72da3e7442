import {
  badOption,
  type Call,
  type CallOptions,
  invalidArgument,
  invalidOption,
  isRecord,
  type OptionKind,
} from '@engram/base';
import { DAY_MS, type Entry } from '@engram/cache';
import { boolean, number, oneOf, text } from '../config/kinds.js';
import type { Host } from '../host/host.js';
import { HOSTS } from '../hosts.js';
import type { ImportResult } from './dump.js';
import type { MemoryEntry, ScopeEntries } from './entries.js';
import { checkNarrows, FILTER, type MemoryFilter } from './filter.js';
import { EngramLedger } from './ledger.js';

export interface ExportOptions extends MemoryFilter, CallOptions {
  /** Only the task of this name. */
  task?: string;
  /** `json` by default. A `vcr` file holds one task. */
  format?: 'json' | 'vcr';
}

export interface EntryDetails extends MemoryEntry {
  /** As it is stored. Its form may change from release to release. */
  value: unknown;
  /** The revisions that are kept, newest first. */
  history: (Pick<MemoryEntry, 'revision' | 'reason' | 'writtenAt'> & { value: unknown })[];
}

const WRITING_CALLS: ReadonlySet<string> = new Set(['forget', 'rollback', 'prune', 'resign', 'import', 'revise']);

async function withHistory(call: Call, entries: ScopeEntries, entry: Entry): Promise<EntryDetails> {
  const revisions = await call.race(entries.store.direct.history(entry.key));
  const history = revisions.map(({ revision, reason, writtenAt, value }) => {
    return { revision, reason, writtenAt: new Date(writtenAt), value };
  });
  return structuredClone({ ...(await entries.described(entry)), value: entry.value, history });
}

function withEntries<T>(
  host: Host,
  name: string,
  options: object,
  kinds: Record<string, OptionKind>,
  work: (call: Call, entries: ScopeEntries) => Promise<T>,
): Promise<T> {
  return host.calls.run(name, options, kinds, async (call) => {
    const { store, config, settings } = host;
    if (!store || (config.mode === 'frozen' && WRITING_CALLS.has(name)))
      throw invalidOption(`that cannot be done in the mode ${config.mode}`, "Use mode: 'auto'.");
    // It validates every stored format, and so loads most of Engram.
    const { ScopeEntries } = await import('./entries.js');
    return call.race(work(call, new ScopeEntries(store, config.scope, settings.siteOf)));
  });
}

/** What an instance remembers, in its scope. These calls go straight to the store, and fail if it is down. */
export class EngramMemory {
  readonly ledger: EngramLedger;
  readonly #host: Host;

  /** @internal Use `engram.memory`. */
  constructor(host: Host) {
    this.ledger = new EngramLedger(host);
    this.#host = host;
    HOSTS.set(this, host);
  }

  list(options: MemoryFilter & CallOptions = {}): Promise<MemoryEntry[]> {
    return withEntries(this.#host, 'list', options, FILTER, async (call, entries) =>
      call.race(Promise.all((await entries.matching(call, options)).map((entry) => entries.described(entry)))),
    );
  }

  get(id: string, options: CallOptions = {}): Promise<EntryDetails | undefined> {
    return withEntries(this.#host, 'get', options, {}, async (call, entries) => {
      const entry = await entries.withId(call, id);
      return entry && withHistory(call, entries, entry);
    });
  }

  /** Removes an entry, or all that pass a filter, with their history. Gives how many. */
  forget(which: string | (MemoryFilter & CallOptions & { all?: boolean }), options: CallOptions = {}): Promise<number> {
    if (typeof which === 'string')
      return withEntries(this.#host, 'forget', options, {}, async (call, entries) =>
        entries.remove(call, await entries.familyOf(call, which)),
      );
    const filter = isRecord(which as unknown) ? { ...options, ...which } : {};
    return withEntries(this.#host, 'forget', filter, { ...FILTER, all: boolean }, async (call, entries) => {
      if (!filter.all) checkNarrows(filter);
      if (filter.instruction !== undefined) return entries.remove(call, await entries.matching(call, filter));
      // Pruning also takes the entries that are not trusted, and so are never listed.
      return (await entries.prune(call, Infinity, filter)).length;
    });
  }

  /** Brings back an earlier revision, by default the one before the newest, as a new revision. */
  rollback(id: string, options: CallOptions & { revision?: number } = {}): Promise<MemoryEntry> {
    const kinds = { revision: number(1, Infinity, true) };
    return withEntries(this.#host, 'rollback', options, kinds, async (call, entries) => {
      const entry = await entries.withId(call, id);
      if (!entry) throw invalidArgument(`no entry has the id ${id}`, 'Take one from memory.list(), in the same scope.');
      return entries.described(await call.race(entries.store.rollBack(entry.key, options.revision)));
    });
  }

  /** Removes the entries that have been neither used nor written for so long. Gives their ids. */
  prune(
    options: Omit<MemoryFilter, 'instruction'> & CallOptions & { unusedForDays: number; dryRun?: boolean },
  ): Promise<string[]> {
    const kinds = { site: FILTER.site, kind: FILTER.kind, unusedForDays: number(0, 100_000), dryRun: boolean };
    return withEntries(this.#host, 'prune', options ?? {}, kinds, async (call, entries) => {
      if (options?.unusedForDays === undefined)
        throw badOption('unusedForDays', 'is missing', 'Pass { unusedForDays: 90 }.');
      return entries.prune(call, Date.now() - options.unusedForDays * DAY_MS, options);
    });
  }

  /** Signs with the first `signingKey` what another of the keys has signed. Gives how many entries that was. */
  resign(options: CallOptions = {}): Promise<number> {
    return withEntries(this.#host, 'resign', options, {}, (call, { store, scope }) => {
      if (this.#host.config.signingKey === undefined)
        throw badOption('signingKey', 'is missing', 'Pass [newKey, oldKey].');
      return call.race(store.resign({ scope }));
    });
  }

  /** The text of a file that `import` takes, in any store and scope. */
  export(options: ExportOptions = {}): Promise<string> {
    const kinds = { ...FILTER, task: text, format: oneOf('json', 'vcr') };
    return withEntries(this.#host, 'export', options, kinds, async (call, entries) =>
      (await import('./dump.js')).exportEntries(call, entries, options),
    );
  }

  /** Takes in an export. Each entry is checked, and becomes a new revision of any that is there. */
  import(file: string | Uint8Array, options: CallOptions = {}): Promise<ImportResult> {
    return withEntries(this.#host, 'import', options, {}, async (call, entries) =>
      (await import('./dump.js')).importFile(call, entries, file),
    );
  }
}

/** A memory that was opened with no browser. */
export class OpenMemory extends EngramMemory implements AsyncDisposable {
  close(): Promise<void> {
    return (HOSTS.get(this) as Host).closeStore();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** The public memory for a host whose store is open. */
export function memoryOf(host: Host): EngramMemory {
  return new EngramMemory(host);
}

/** As `memory.get` for each entry of `memory.list`, in one pass over the store. */
export function listWithHistory(host: Host, filter: MemoryFilter = {}): Promise<EntryDetails[]> {
  return withEntries(host, 'list', filter, FILTER, async (call, entries) =>
    Promise.all((await entries.matching(call, filter)).map((entry) => withHistory(call, entries, entry))),
  );
}

/** Gives an entry a new value, and fails if it has changed since it was read. */
export function reviseEntry(host: Host, { id, revision }: MemoryEntry, value: unknown, reason: string): Promise<void> {
  return withEntries(host, 'revise', {}, {}, async (call, entries) => {
    const entry = await entries.withId(call, id);
    if (entry && (await call.race(entries.store.direct.put(entry.key, { value, reason, after: revision })))) return;
    throw invalidArgument('the entry has changed since it was read', 'Nothing was changed. Try again.');
  });
}
