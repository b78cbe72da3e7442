import { EngramReplayError } from '@engram/base';
import type { EngramMemory, EntryDetails } from '@engram/core';
import { requirementsOf, type TaskRequirements, type TaskVariables } from '@engram/replay';
import { badInput } from '../failure.js';
import { notRemembered, onlyOne } from '../memory/find.js';

/** `undefined` if the task is known only for sites other than that of `url`. */
export async function recall(
  memory: EngramMemory,
  name: string,
  url?: string,
  site?: string,
): Promise<EntryDetails | undefined> {
  const found = await memory.list({ kind: 'task', instruction: name, site: url ?? site });
  if (found.length > 0) return memory.get(onlyOne(name, found).id);
  // The URL may lead on to another site, where the task is remembered.
  if (url !== undefined && (await memory.list({ kind: 'task', instruction: name })).length > 0) return undefined;
  throw await notRemembered(memory, name, { kind: 'task', site });
}

export function requirementsIn(entry: EntryDetails, name: string, variables: TaskVariables): TaskRequirements {
  const stored = requirementsOf(entry.value, variables);
  if (stored) return stored;
  throw new EngramReplayError('not_remembered', `what is stored for ${JSON.stringify(name)} is not valid`, {
    remedy: 'Record it again.',
  });
}

export function noWholeUrl(name: string): Error {
  return badInput(
    `the recording of ${JSON.stringify(name)} does not hold the whole address at which it starts`,
    'Pass --url.',
  );
}
