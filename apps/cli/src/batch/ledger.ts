// `engram ledger`.
import type { LedgerEntry, OpenMemory } from '@engram/core';
import type { JsonFlag, StoreFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { missingStore, readMemory } from '../store.js';
import { counted, note, printJson, printTable } from '../terminal.js';

interface LedgerFlags extends StoreFlags, JsonFlag {
  done?: string[];
  notDone?: string[];
  all?: true;
  prune?: number;
}

function printBatches(entries: LedgerEntry[], json: boolean): void {
  const batches = new Map<string, Record<LedgerEntry['status'], number>>();
  for (const { id, status } of entries) {
    const counts = batches.get(id) ?? { done: 0, failed: 0, unknown: 0 };
    counts[status]++;
    batches.set(id, counts);
  }
  if (json) printJson([...batches].map(([id, counts]) => ({ id, ...counts })));
  else if (batches.size === 0) note('The ledger is empty.');
  else
    printTable(
      ['BATCH', 'DONE', 'FAILED', 'UNKNOWN'],
      [...batches].map(([id, counts]) => [id, ...Object.values(counts)]),
    );
}

function printRows(entries: LedgerEntry[], { all, json }: LedgerFlags): void {
  const shown = entries.filter(({ status }) => all || status !== 'done');
  if (json) {
    printJson(shown);
    return;
  }
  const cells = shown.map(({ row = '', key, status, writtenAt, error = '' }) => [
    row,
    key,
    status,
    writtenAt.toISOString().replace(/\.\d+/, ''),
    error,
  ]);
  if (shown.length > 0) printTable(['ROW', 'KEY', 'STATUS', 'AT', 'ERROR'], cells);
  if (!all) note(`${counted(entries.length - shown.length, 'row is', 'rows are')} done.`, 'dim');
  if (shown.some(({ status }) => status === 'unknown'))
    note('Look for each unknown row on the site. Then add --done KEY or --not-done KEY to this command.', 'yellow');
}

async function mark(
  { ledger: book }: OpenMemory,
  id: string,
  entries: LedgerEntry[],
  { done = [], notDone = [] }: LedgerFlags,
): Promise<void> {
  const [both, absent] = [
    done.find((key) => notDone.includes(key)),
    [...done, ...notDone].find((key) => !entries.some((each) => each.key === key)),
  ];
  if (both !== undefined)
    throw badInput(`${JSON.stringify(both)} is given as both done and not done`, 'Nothing was changed. Leave one out.');
  if (absent !== undefined)
    throw badInput(
      `the batch has no row with the key ${JSON.stringify(absent)}`,
      'Nothing was changed. Take the key from its list.',
    );
  for (const key of done) await book.mark(id, key, 'done');
  for (const key of notDone) await book.mark(id, key, 'not_done');
  note(
    `Marked ${counted(done.length + notDone.length, 'row')}. The next run skips what is done, and does what is not.`,
  );
}

export async function ledger(id: string | undefined, flags: LedgerFlags): Promise<void> {
  const isMarking = (flags.done ?? flags.notDone) !== undefined;
  if (isMarking && id === undefined)
    throw badInput('no batch is named', 'Give its id, as in `engram ledger refund --done 1044`.');
  await readMemory(flags, async (memory) => {
    if (flags.prune !== undefined) {
      const removed = missingStore(flags) ? 0 : await memory.ledger.prune({ id, olderThanDays: flags.prune });
      return flags.json
        ? printJson({ removed })
        : note(`Removed ${counted(removed, 'entry', 'entries')}. A row that has none would be done again.`);
    }
    const entries = missingStore(flags) ? [] : await memory.ledger.list({ id });
    if (id === undefined) return printBatches(entries, flags.json === true);
    if (entries.length === 0)
      throw badInput(`the ledger has no batch ${JSON.stringify(id)}`, '`engram ledger` lists those that it has.');
    if (isMarking) await mark(memory, id, entries, flags);
    printRows(isMarking ? await memory.ledger.list({ id }) : entries, flags);
  });
}
