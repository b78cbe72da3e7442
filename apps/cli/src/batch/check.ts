// Reads the whole file before anything is done, so that no mistake in it is met halfway through the night.
import { EngramError, isSecret } from '@engram/base';
import { keyOfRow } from '@engram/core/jobs';
import { badInput } from '../failure.js';
import type { FileRow, RowsFile } from '../rows/rows-file.js';
import type { BatchPlan } from './types.js';

export interface CheckedRows {
  count: number;
  /** The variables whose values are secret in any row. */
  secrets: Set<string>;
}

export function keyOf(row: FileRow, plan: BatchPlan, keys: string[]): string {
  return keyOfRow(row, keys.length > 0 ? keys : undefined, plan.inputFor(row).variables);
}

export async function checkRows(file: RowsFile, plan: BatchPlan): Promise<CheckedRows> {
  const { path } = file.text;
  const used = file.columns.filter(({ variable }) => variable !== undefined);
  const twice = used.find(({ variable = '' }) => plan.given.includes(variable));
  if (twice) throw badInput(`"${twice.variable}" is both a column of ${path} and a flag`, 'Leave one out.');
  if (used.length === 0)
    throw badInput(
      `nothing uses any column of ${path}`,
      `Name the columns as the variables are named: ${plan.optional?.join(', ') || 'it has none'}.`,
    );

  const [lines, secrets] = [new Map<string, number>(), new Set<string>()];
  let last: { line: number; cells: unknown[] } | undefined;
  for await (const { line, row, cells } of file.rows()) {
    last = { line, cells };
    try {
      for (const [name, value] of Object.entries(plan.inputFor(row).variables))
        if (name in row && isSecret(value)) secrets.add(name);
      const secretKey = file.keys.find((name) => secrets.has(name));
      if (secretKey)
        throw badInput(`"${secretKey}" is a secret, which the ledger cannot hold`, 'Give another column as --key.');
      const key = keyOf(row, plan, file.keys);
      const first = lines.get(key);
      if (first !== undefined && file.keys.length > 0)
        throw badInput(
          `this row has the same key as line ${first}, ${JSON.stringify(key)}`,
          'Remove one. If both are meant, add a --key for a column in which they differ.',
        );
      if (first !== undefined)
        throw badInput(
          `this row is the same job as line ${first}`,
          'Remove one. If both are meant, give as --key a column in which they differ.',
        );
      lines.set(key, line);
    } catch (error) {
      throw error instanceof EngramError ? error.amend({ summary: `${path}:${line}: ${error.summary}` }) : error;
    }
  }
  if (
    last?.cells.includes('') &&
    /^(?:grand )?(?:totals?|sum):?$/i.test(String(last.cells.find((cell) => cell !== '')))
  )
    throw badInput(`${path}:${last.line}: this is a row of totals`, 'Remove it.');
  return { count: lines.size, secrets };
}
