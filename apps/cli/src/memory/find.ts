// From what the user calls an entry to the entry.
import { closestName, EngramReplayError, fill } from '@engram/base';
import type { EngramMemory, MemoryEntry, MemoryFilter } from '@engram/core';
import { templateOf } from '@engram/resolve';
import { badInput } from '../failure.js';

const MAX_LISTED = 10;

function lineOf({ id, kind, site, instruction }: MemoryEntry): string {
  return `${id}  ${kind}  ${site}  ${instruction}`.trimEnd();
}

export async function notRemembered(memory: EngramMemory, name: string, filter: MemoryFilter): Promise<Error> {
  const known = (await memory.list(filter)).map(({ instruction }) => instruction);
  const near = closestName(name, known);
  const summary = `${JSON.stringify(name)} is not remembered${filter.site ? ` for ${filter.site}` : ''}`;
  return new EngramReplayError('not_remembered', summary, {
    remedy: near
      ? `Did you mean ${JSON.stringify(near)}?`
      : '`engram ls` lists what is. Check --store and --scope too.',
  });
}

/** At least one. `name` is an id, a task's name, or an instruction with any values. */
export async function entriesCalled(memory: EngramMemory, name: string, filter: MemoryFilter): Promise<MemoryEntry[]> {
  const { site, kind } = filter;
  const all = await memory.list({ site, kind });
  const exact = all.filter(({ id, instruction }) => name !== '' && (id === name || instruction === name));
  if (exact.length > 0) return exact;
  const same = await memory.list({ site, kind, instruction: name });
  if (same.length > 0) return same;
  // A quoted value may stand where the entry has a named variable.
  const blanked = (template: string): string => fill(template, () => '{{}}');
  const alike = all.filter(
    (entry) => entry.kind !== 'task' && blanked(entry.instruction) === blanked(templateOf(name)),
  );
  if (alike.length > 0) return alike;
  throw await notRemembered(memory, name, { site, kind });
}

export function onlyOne(name: string, found: MemoryEntry[], remedy = 'Say which, with --site.'): MemoryEntry {
  if (found[0] && found.length === 1) return found[0];
  const lines = found.slice(0, MAX_LISTED).map(lineOf);
  throw badInput(`${found.length} entries are called ${JSON.stringify(name)}`, remedy, lines);
}
