import type { BatchFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';

const NEED_ROWS = ['key', 'id', 'concurrency', 'rate', 'maxFailures', 'out', 'lookUp', 'queue'] as const;

/** Without `--each`, such a flag would quietly do nothing. */
export function refuseBatchFlags(flags: BatchFlags): void {
  const name = flags.each === undefined && NEED_ROWS.find((each) => flags[each] !== undefined);
  if (!name) return;
  const flag = `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
  throw badInput(
    `${flag} is for a batch`,
    name === 'key' ? 'Add --each FILE. For a single job, use --idempotency-key.' : 'Add --each FILE.',
  );
}
