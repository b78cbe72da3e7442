import { EXTRACTIONS } from '@engram/extract';
import { TASK_READERS } from '@engram/replay';
import { INSTRUCTION_READERS } from '@engram/resolve';

const READERS = new Map(
  Object.entries({ ...INSTRUCTION_READERS, ...TASK_READERS, [EXTRACTIONS.kind]: EXTRACTIONS.read }),
);

/** An entry's value in its kind's format. `undefined` if it is not valid. */
export function readStored(kind: string, value: unknown): unknown {
  return READERS.get(kind)?.(value);
}
