// Finds a scope's entries by a filter or an id, and describes them for people.
import { createHash } from 'node:crypto';
import { type Call, invalidArgument, isRecord } from '@engram/base';
import type { Entry, Key, SharedStore } from '@engram/cache';
import { EXTRACTIONS } from '@engram/extract';
import { fitsParts } from '@engram/protocol/text';
import { normalName, TASK_READERS, TaskStore } from '@engram/replay';
import { INSTRUCTION_READERS, templateOf } from '@engram/resolve';
import type { MemoryFilter } from './filter.js';

export const READERS: ReadonlyMap<string, (value: unknown) => unknown> = new Map(
  Object.entries({ ...INSTRUCTION_READERS, ...TASK_READERS, [EXTRACTIONS.kind]: EXTRACTIONS.read }),
);

export interface MemoryEntry {
  /** The same in every store and scope. */
  id: string;
  site: string;
  kind: string;
  /** Its template, or a task's name. */
  instruction: string;
  revision: number;
  /** Why this revision was written. */
  reason: string;
  writtenAt: Date;
  /** 0 on a store that counts nothing, as files do. */
  hits: number;
  lastHitAt?: Date;
}

const ID_LENGTH = 12;

export function idOf({ site, kind, id }: Omit<Key, 'scope'>): string {
  const parts = JSON.stringify([site, kind, id]);
  return createHash('sha256').update(parts).digest('hex').slice(0, ID_LENGTH);
}

function instructionOf({ value }: Pick<Entry, 'value'>): string {
  return isRecord(value) ? String(value.instruction ?? value.task ?? '') : '';
}

/** A stored template has `…` where the instruction spelled out what it typed. */
function isFor(entry: Entry, asked: string): boolean {
  const stored = instructionOf(entry);
  if (entry.key.kind === 'task') return stored === normalName(asked);
  return fitsParts(templateOf(asked), stored.split('…'), 1);
}

/** One scope of a store. */
export class ScopeEntries {
  readonly store: SharedStore;
  readonly scope: string;
  readonly tasks: TaskStore;
  readonly siteOf: (url: string) => string;

  constructor(store: SharedStore, scope: string, siteOf: (url: string) => string) {
    this.store = store;
    this.scope = scope;
    this.tasks = new TaskStore(store, scope);
    this.siteOf = siteOf;
  }

  keysFor({ site, kind }: MemoryFilter): Partial<Key> {
    // `localhost:3000` parses, with its host for a scheme.
    if (site !== undefined && (!URL.canParse(site) || /^[^:/]+:\d+(?:[/?#]|$)/.test(site)))
      throw invalidArgument('the site is not a whole address', "Write it as in 'https://example.com'.");
    return { scope: this.scope, ...(site && { site: this.siteOf(site) }), ...(kind && { kind }) };
  }

  /** By site, kind and instruction. */
  async matching(call: Call, filter: MemoryFilter): Promise<Entry[]> {
    const found: Entry[] = [];
    for await (const entry of this.store.direct.list(this.keysFor(filter))) {
      call.check();
      if (filter.instruction === undefined || isFor(entry, filter.instruction)) found.push(entry);
    }
    const orderOf = (entry: Entry): string =>
      [entry.key.site, entry.key.kind, instructionOf(entry), entry.key.id].join('\n');
    return found
      .map((entry) => ({ entry, order: orderOf(entry) }))
      .sort((a, b) => (a.order < b.order ? -1 : 1))
      .map(({ entry }) => entry);
  }

  async withId(call: Call, id: string): Promise<Entry | undefined> {
    if (typeof id !== 'string' || id.length !== ID_LENGTH || /[^\da-f]/.test(id))
      throw invalidArgument("that is not an entry's id", 'Take one from memory.list().');
    for await (const entry of this.store.direct.list({ scope: this.scope })) {
      call.check();
      if (idOf(entry.key) === id) return entry;
    }
    return undefined;
  }

  /** The entry with this id, and what was learned for particular values of its instruction. */
  async familyOf(call: Call, id: string): Promise<Entry[]> {
    const head = (await this.withId(call, id))?.key;
    if (!head) return [];
    const ofItsKind = await this.matching(call, { kind: head.kind } as MemoryFilter);
    return ofItsKind.filter(({ key }) => key.site === head.site && `${key.id}-`.startsWith(`${head.id}-`));
  }

  /** Gives how many there were. */
  async remove(call: Call, entries: Entry[]): Promise<number> {
    for (const { key } of entries) await call.race(this.store.direct.delete(key));
    return entries.length;
  }

  /** Removes those that have been neither used nor written since `before`, whether or not they are trusted. Gives their ids. */
  async prune({ signal }: Call, before: number, filter: MemoryFilter & { dryRun?: boolean }): Promise<string[]> {
    return (await this.store.prune({ before, filter: this.keysFor(filter), dryRun: filter.dryRun, signal })).map(idOf);
  }

  async described(entry: Entry): Promise<MemoryEntry> {
    const { key, revision, reason, writtenAt } = entry;
    const usage = await this.store.usage(key);
    return {
      ...{ id: idOf(key), site: key.site, kind: key.kind, instruction: instructionOf(entry), revision, reason },
      writtenAt: new Date(writtenAt),
      hits: usage?.hits ?? 0,
      ...(usage && { lastHitAt: new Date(usage.lastHitAt) }),
    };
  }
}
