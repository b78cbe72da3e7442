// `forget`, `rollback` and `prune`. Each looks first, so that a mistake changes nothing and makes no store.
import type { MemoryEntry } from '@engram/core';
import type { EntryFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { savingsOf } from '../savings.js';
import { changeMemory, missingStore, readMemory } from '../store.js';
import { counted, note, print, printable, printJson } from '../terminal.js';
import { entriesCalled, onlyOne } from './find.js';
import { printEntries } from './list.js';

interface RemovalFlags extends EntryFlags {
  dryRun?: true;
}

/** `count` may be more than the entries, since one with a bad signature is never listed. */
function printRemoval(entries: MemoryEntry[], count: number, { json, dryRun }: RemovalFlags): void {
  if (json) printJson({ removed: dryRun ? 0 : count, entries });
  else printEntries(entries);
  note(`${dryRun ? 'Would remove' : 'Removed'} ${counted(count, 'entry', 'entries')}.`);
}

export async function forget(name: string | undefined, flags: RemovalFlags & { all?: true }): Promise<void> {
  const { site, kind, all, dryRun } = flags;
  if (name === undefined && !all) throw badInput('nothing is named', 'Name an entry, or pass --all.');
  const entries = await readMemory(flags, (memory) =>
    name === undefined ? memory.list({ site, kind }) : entriesCalled(memory, name, flags),
  );
  // What was learned for particular values goes with its instruction, so those entries count as one.
  const distinct = new Map(entries.map((entry) => [`${entry.site} ${entry.kind}`, entry]));
  if (name !== undefined && !all) onlyOne(name, [...distinct.values()], 'Give an id, --site or --kind, or pass --all.');
  if (dryRun || missingStore(flags)) return printRemoval(entries, entries.length, flags);
  const count = await changeMemory(flags, async (memory) => {
    if (name === undefined) return memory.forget({ all, site, kind });
    let removed = 0;
    for (const { id } of entries) removed += await memory.forget(id);
    return removed;
  });
  printRemoval(entries, count, flags);
}

export async function rollback(name: string, flags: EntryFlags & { to?: number }): Promise<void> {
  const { id, history } = await readMemory(flags, async (memory) => {
    const { id } = onlyOne(name, await entriesCalled(memory, name, flags), 'Give the id of one.');
    return { id, history: (await memory.get(id))?.history ?? [] };
  });
  const earlier = history.slice(1).map(({ revision }) => revision);
  const revision = flags.to ?? earlier[0];
  if (revision === undefined || !earlier.includes(revision))
    throw badInput(
      `${JSON.stringify(name)} has no earlier revision${flags.to ? ` ${flags.to}` : ''}`,
      earlier.length > 0
        ? `Those that are kept are ${earlier.join(', ')}.`
        : 'If the store is a folder of files, its history is in version control.',
    );
  const entry = await changeMemory(flags, (memory) => memory.rollback(id, { revision }));
  if (flags.json) return printJson(entry);
  const which = `Revision ${revision} of ${JSON.stringify(entry.instruction)}`;
  print(printable(`${which} is back, as revision ${entry.revision}.`));
}

export async function prune(flags: RemovalFlags & { days: number; force?: true }): Promise<void> {
  const { site, kind, days, dryRun, force } = flags;
  const [entries, { counted: countsUses }] = await readMemory(flags, (memory) =>
    Promise.all([memory.list({ site, kind }), savingsOf(memory)]),
  );
  if (missingStore(flags)) return printRemoval([], 0, flags);
  if (!countsUses && !force && !dryRun)
    throw badInput(
      'this store counts no uses, so entries that are in daily use would go too',
      'See them with --dry-run, and pass --force to remove them.',
    );
  const ids = new Set(await changeMemory(flags, (memory) => memory.prune({ site, kind, unusedForDays: days, dryRun })));
  const removed = entries.filter(({ id }) => ids.has(id));
  printRemoval(removed, ids.size, flags);
}
