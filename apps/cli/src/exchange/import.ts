import { createReadStream } from 'node:fs';
import type { JsonFlag, StoreFlags } from '../commands/declare.js';
import { badInput, EXIT } from '../failure.js';
import { textsFrom } from '../job/variables.js';
import { changeMemory } from '../store.js';
import { counted, note, print, printable, printJson } from '../terminal.js';
import { absentFrom } from './absent.js';
import { type FileImport, importFile } from './formats.js';

interface Flags extends JsonFlag, StoreFlags {
  name?: string;
  var?: string[];
  secret?: string[];
  skip?: number[];
  trustPositions?: true;
}

const MOST_MEGABYTES = 100;

async function bytesOf(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MOST_MEGABYTES * 1e6) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw badInput(`${path} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}`, 'Check its path.');
  }
  if (size > MOST_MEGABYTES * 1e6)
    throw badInput(`the file is over ${MOST_MEGABYTES} MB`, 'Export it a site at a time.');
  return Buffer.concat(chunks);
}

function inWords({ format, task, site, imported, unchanged }: FileImport): string {
  if (task === undefined)
    return `Imported ${counted(imported, 'entry', 'entries')}${unchanged > 0 ? `; ${unchanged} unchanged` : ''}.`;
  const which = `${JSON.stringify(task)} for ${site}`;
  if (imported === 0) return unchanged > 0 ? `The task ${which} is unchanged.` : 'Nothing was imported.';
  return `Imported the task ${which}.${format === 'recorder' ? ' It gains its targets on its first replay.' : ''}`;
}

function checkVariables(file: Buffer, variables: Record<string, string>, { skip, trustPositions }: Flags): void {
  for (const name of absentFrom(file, variables, skip)) {
    const problem = `the flow does not hold the value of the variable "${name}"`;
    // A row that the flow knows by its position has its name only on the page.
    if (trustPositions) note(`Note that ${problem}. It can change only if it names a row that a step picks.`, 'yellow');
    else
      throw badInput(
        problem,
        'Nothing was imported. Give the value that was recorded, or leave it out. If it names a row that the flow picks by position, pass --trust-positions.',
      );
  }
}

export async function runImport(path: string, flags: Flags): Promise<void> {
  const { name, skip, trustPositions } = flags;
  const secrets = textsFrom({ secret: flags.secret });
  const variables = textsFrom({ var: flags.var });
  const file = await bytesOf(path);
  if (variables) checkVariables(file, variables, flags);
  const options = { name, skip, trustPositions, secrets, variables };
  const result = await changeMemory(flags, (memory) => importFile(memory, file, options));
  for (const { text } of result.remarks) note(text, 'yellow');
  for (const { id, why } of result.skipped) note(`Not imported: ${id}, since ${why}.`, 'red');
  if (flags.json) printJson(result);
  else print(printable(inWords(result)));
  if (result.skipped.length > 0) process.exitCode = EXIT.failed;
}
